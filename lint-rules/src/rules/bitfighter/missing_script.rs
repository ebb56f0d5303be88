//! The `missing-script` rule: a `Script` whose file is not beside the level.

use maplint_formats::bitfighter::{Level, ParameterId};

use crate::rules::prelude::*;
use crate::script::{Script, ScriptStatus};

pub(crate) static RULE: Rule = Rule {
    name: "missing-script",
    summary: "A `Script` whose file is not beside the level",
    explanation: "The level then loads without whatever the script would add, and is checked as it stands.\n\n\
        A name with a dot is looked for only in the level's directory. One without may also be in the server's scripts \
        directory, which maplint cannot see, so that is an info.",
    examples: &[Example::bitfighter("Script absent.levelgen\n", "Script maze.levelgen\n")],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(context: &Context, _: &Level, sink: &mut FindingSink) {
    let Some(Script { statement, status }) = context.script() else { return };
    let span = statement.get_token_span_at(1);
    let name = maplint_formats::text::format_excerpt(statement.get_text(ParameterId::File).as_bytes());
    match status {
        ScriptStatus::Missing => {
            sink.add_warning(
                span,
                format_args!("there is no `{name}` beside the level, so it loads without the script"),
            );
        }
        ScriptStatus::NotLocal => {
            let message = format_args!(
                "there is no `{name}.levelgen` beside the level, so the script must be in the server's scripts directory"
            );
            sink.add_info(span, message);
        }
        ScriptStatus::Found | ScriptStatus::Unknown => {}
    }
}
