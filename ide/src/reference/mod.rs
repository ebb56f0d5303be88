//! The reference for rules, blocks, options, directives and elements, generated as Markdown from their tables.
//!
//! `maplint explain` prints the result of [`find_entries`], and [`generate_pages`] produces the pages in `docs/`.

mod entries;
mod pages;
pub mod summaries;

use maplint_formats::bitfighter::{Directive, directives};
use maplint_formats::options::{OptionKey, table};
use maplint_formats::spelling;
use maplint_formats::xp2::elements::{ELEMENTS, Element};
use maplint_formats::xpilot::blocks;
use maplint_rules::{RULES, Rule};
pub use pages::{Page, generate_pages};

/// Shorter keyword arguments, such as `On`, are too ambiguous to identify a directive.
const MIN_KEYWORD_LENGTH: usize = 4;

/// Returns every entry for `name`, which can be in several tables.
pub fn find_entries(name: &str) -> Vec<String> {
    let mut matches = Vec::new();
    matches.extend(Rule::from_name(name).map(entries::format_rule_entry));
    match name.as_bytes() {
        b"space" => matches.push(entries::format_block_entry(name, blocks::get_block_info(b' '))),
        &[byte] => matches.push(entries::format_block_entry(name, blocks::get_block_info(byte))),
        _ => {}
    }
    match OptionKey::from_bytes(name.as_bytes()) {
        OptionKey::Known { option, .. } => matches.push(entries::format_option_entry(option)),
        OptionKey::RetiredOption(retired) => matches.push(entries::format_retired_option_entry(retired)),
        OptionKey::Unknown => {}
    }
    let directive = directives::DIRECTIVES.iter().find(|directive| matches_directive(directive, name));
    matches.extend(directive.map(entries::format_directive_entry));
    matches.extend(Element::from_name(name.as_bytes()).map(entries::format_element_entry));
    matches
}

/// Whether `name` is the name, an alias or a keyword argument of `directive`, in any letter case.
fn matches_directive(directive: &Directive, name: &str) -> bool {
    let keywords = directive.parameters.iter().flat_map(|parameter| parameter.words());
    let keywords = keywords.filter(|keyword| keyword.len() >= MIN_KEYWORD_LENGTH);
    [directive.name].iter().chain(directive.aliases).chain(keywords).any(|other| other.eq_ignore_ascii_case(name))
}

/// Returns the name of the rule, option, directive or element that is closest to the misspelled `name`.
pub fn suggest_name(name: &str) -> Option<&'static str> {
    let rule_names = RULES.iter().map(|rule| rule.name);
    let candidates = rule_names
        .chain(table::list_options().iter().map(|option| option.name))
        .chain(directives::DIRECTIVES.iter().map(|directive| directive.name))
        .chain(ELEMENTS.iter().map(|element| element.name));
    spelling::find_closest_match(name, candidates)
}
