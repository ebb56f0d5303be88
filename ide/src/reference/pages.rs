//! Generates the reference pages in `docs/`. `UPDATE_DOCS=1 cargo test docs_are_current` writes them.

use std::collections::BTreeMap;

use maplint_formats::Target;
use maplint_formats::bitfighter::directives::DIRECTIVES;
use maplint_formats::options::{OptionInfo, table};
use maplint_formats::xp2::elements::ELEMENTS;
use maplint_formats::xpilot::blocks::{BLOCKS, BlockInfo};
use maplint_rules::{RULES, Rule};

use super::entries::{format_directive_entry, format_element_entry, format_rule_entry};
use super::summaries::{summarize_option, summarize_option_in_target};

const NOTICE: &str = "<!-- Generated: edit the source, then run `UPDATE_DOCS=1 cargo test docs_are_current`. -->";

/// One generated page of the manual.
pub struct Page {
    /// The name of the file in `docs/`.
    pub file_name: &'static str,
    /// The content of the file.
    pub markdown: String,
}

/// Generates the pages for rules, blocks, options, directives and elements.
pub fn generate_pages() -> Vec<Page> {
    vec![
        Page { file_name: "rules.md", markdown: generate_rules_page() },
        Page { file_name: "blocks.md", markdown: generate_blocks_page() },
        Page { file_name: "options.md", markdown: generate_options_page() },
        Page { file_name: "directives.md", markdown: generate_directives_page() },
        Page { file_name: "elements.md", markdown: generate_elements_page() },
    ]
}

fn format_page(title: &str, introduction: &str, sections: impl IntoIterator<Item = String>) -> String {
    format!("{NOTICE}\n\n# {title}\n\n{introduction}\n\n{}", Vec::from_iter(sections).join("\n"))
}

fn generate_rules_page() -> String {
    let introduction = "Every rule is on by default, and `maplint explain RULE` prints its entry. A finding's severity \
        follows its consequence, so one rule can give several; [configuration](configuration.md) says how to change \
        that. The examples are fragments of a map.";
    let rows: String = RULES.iter().copied().map(format_rule_row).collect();
    let index = format!("| Rule | Finds | In |\n|---|---|---|\n{rows}");
    format_page("Rules", introduction, [index].into_iter().chain(RULES.iter().copied().map(format_rule_entry)))
}

fn format_rule_row(rule: &Rule) -> String {
    let extensions: Vec<_> = rule.formats().map(|format| format!("`{}`", format.extensions()[0])).collect();
    format!("| [{0}](#{0}) | {1} | {2} |\n", rule.name, rule.summary, extensions.join(" "))
}

fn generate_blocks_page() -> String {
    let introduction = "One byte of `mapData` is one block, 35 pixels wide. The first row is the top, and the game \
        counts x and y from 0 at the bottom left.";
    // The first element describes unknown characters, and is listed last.
    let rows: String = BLOCKS[1..].iter().chain(&BLOCKS[..1]).map(format_block_row).collect();
    format_page("XPilot blocks", introduction, [format!("| Character | Block | In the game |\n|---|---|---|\n{rows}")])
}

fn format_block_row(info: &BlockInfo) -> String {
    let characters = match info.characters.as_bytes() {
        [] => "any other".into(),
        b" ." => "space, `.`".into(),
        [first, .., last] => format!("`{}` to `{}`", char::from(*first), char::from(*last)),
        _ => format!("`{}`", info.characters),
    };
    format!("| {characters} | {} | {} |\n", info.name, info.effect)
}

fn generate_options_page() -> String {
    let introduction = "Keys ignore letter case and white space. Block maps write `key: value`, and polygon maps \
        `<Option name=\"key\" value=\"value\"/>`.";
    let mut rows_by_group: BTreeMap<&str, String> = BTreeMap::new();
    for option in table::list_options() {
        rows_by_group.entry(option.group).or_default().push_str(&format_option_row(option));
    }
    let mut sections = Vec::new();
    for (group, rows) in rows_by_group {
        let heading = group[..1].to_uppercase() + &group[1..];
        sections.push(format!("## {heading}\n\n| Option | Meaning | 4.5.5 | NG |\n|---|---|---|---|\n{rows}"));
    }
    format_page("XPilot options", introduction, sections)
}

fn format_option_row(option: &OptionInfo) -> String {
    let classic = summarize_option_in_target(option, Target::XpilotClassic);
    let ng = summarize_option_in_target(option, Target::XpilotNg);
    let ng = if ng == classic { "the same" } else { &ng };
    format!("| `{}` | {} | {classic} | {ng} |\n", option.name, summarize_option(option))
}

fn generate_directives_page() -> String {
    let introduction = "Lines take effect in order: `LevelFormat`, the game type, header lines, walls, then objects. \
        Object keywords and `Script` must be in exact case, and an object's keyword may end in `!id`. A comment is a \
        line whose first token is `#`. A ship is 48 units across.";
    let sections =
        DIRECTIVES.iter().map(|directive| format_directive_entry(directive).replacen(" (Bitfighter)", "", 1));
    format_page("Bitfighter directives", introduction, sections)
}

fn generate_elements_page() -> String {
    let introduction = "The file must start with `<XPilotMap`. Positions are in clicks, 64 to a pixel, from the bottom \
        left; the map's size is in pixels. Names of elements and attributes ignore letter case.";
    let sections =
        ELEMENTS.iter().map(|element| format_element_entry(element).replacen(" (polygon map element)", "", 1));
    format_page("XPilot NG polygon map elements", introduction, sections)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn docs_are_current() {
        for Page { file_name, markdown: expected } in generate_pages() {
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs").join(file_name);
            if std::env::var_os("UPDATE_DOCS").is_some() {
                std::fs::write(&path, &expected).unwrap();
            }
            let is_current = std::fs::read_to_string(&path).is_ok_and(|actual| actual == expected);
            assert!(is_current, "docs/{file_name} is out of date: run `UPDATE_DOCS=1 cargo test docs_are_current`");
        }
    }
}
