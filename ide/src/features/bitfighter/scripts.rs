//! Links and completions for the file of a `Script` statement.

use maplint_formats::bitfighter::{Class, Level, ParameterId, edit};

use crate::FileSystem;
use crate::features::{Completion, CompletionKind, DocumentLink};

/// The extensions that the game tries, in order, on a script name without a dot.
const SCRIPT_EXTENSIONS: [&str; 2] = [".levelgen", ".lua"];

pub(super) fn find_script_link(level: &Level) -> Option<DocumentLink> {
    let script = level.iter_statements_of(Class::Script).next_back()?;
    let span = script.get_token_span(script.find_argument(ParameterId::File)?);
    let name = script.get_text(ParameterId::File);
    let file_names = if name.contains('.') {
        vec![name]
    } else {
        SCRIPT_EXTENSIONS.map(|extension| name.clone() + extension).into()
    };
    Some(DocumentLink { span, file_names })
}

/// Lists the scripts in the level's directory, sorted by name.
pub(super) fn list_scripts(files: &dyn FileSystem) -> Vec<Completion> {
    let mut names = files.list_sibling_names();
    names.retain(|name| SCRIPT_EXTENSIONS.iter().any(|extension| name.ends_with(extension)));
    names.sort();
    let build_item = |name: String| {
        let insert_text = edit::format_text_argument(&name);
        Completion::new(CompletionKind::File, name).with_insert_text(insert_text)
    };
    names.into_iter().map(build_item).collect()
}
