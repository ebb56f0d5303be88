//! Formats one rule, block, option, directive or element as a Markdown section.

use maplint_formats::Format;
use maplint_formats::bitfighter::Directive;
use maplint_formats::options::{OptionInfo, RetiredOption};
use maplint_formats::text::escape_control_chars;
use maplint_formats::xp2::elements::Element;
use maplint_formats::xpilot::blocks::{Block, BlockInfo};
use maplint_rules::Rule;

use super::summaries;

pub(super) fn format_rule_entry(rule: &Rule) -> String {
    let mut entry = format!("## {}\n\n{}.\n\n{}\n", rule.name, rule.summary, rule.explanation);
    for example in rule.examples {
        let title = example.format.title();
        entry += &format!("\n{title}, wrong:\n\n{}", format_code_block(example.bad));
        entry += &format!("\n{title}, right:\n\n{}", format_code_block(example.good));
    }
    entry
}

pub(super) fn format_block_entry(character: &str, info: &BlockInfo) -> String {
    let kind = if info.block == Block::Unknown { "not an XPilot block" } else { "XPilot block" };
    format!("## `{}` ({kind})\n\n{}: {}.\n", escape_control_chars(character), info.name, info.effect)
}

pub(super) fn format_option_entry(option: &OptionInfo) -> String {
    let mut entry = format!("## {} (XPilot option)\n\n{}\n\n", option.name, summaries::summarize_option(option));
    for &target in Format::Xpilot.targets() {
        entry += &format!("- {target}: {}\n", summaries::summarize_option_in_target(option, target));
    }
    entry
}

pub(super) fn format_directive_entry(directive: &Directive) -> String {
    let mut entry = format!(
        "## {} (Bitfighter)\n\n`{}`\n\n{}",
        directive.name,
        directive.format_signature(),
        directive.description
    );
    if directive.is_dev_only {
        entry += " Not in release 022.";
    }
    if !directive.aliases.is_empty() {
        entry += &format!(" Old names: {}.", directive.aliases.join(", "));
    }
    entry += "\n\n";
    for parameter in directive.parameters {
        entry += &format!("- `{}`: {}\n", parameter.name, summaries::summarize_parameter(parameter));
    }
    entry
}

pub(super) fn format_element_entry(element: &Element) -> String {
    let mut entry = format!("## {} (polygon map element)\n\n{}\n", element.name, element.summary);
    if !element.attributes.is_empty() {
        entry += "\n";
    }
    for attribute in element.attributes {
        entry +=
            &format!("- `{}` ({}): {}\n", attribute.name, summaries::summarize_attribute(attribute), attribute.summary);
    }
    entry
}

pub(super) fn format_retired_option_entry(retired: &RetiredOption) -> String {
    let advice = retired.replacement.map(|name| format!(" Use `{name}`.")).unwrap_or_default();
    format!("## {}\n\nNo current version of XPilot knows this key.{advice}\n", retired.name)
}

/// Formats `text` as a code block, with control characters, a BOM and CRLF terminators made visible.
fn format_code_block(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(|line| escape_control_chars(line).replace('\u{FEFF}', "<BOM>")).collect();
    let terminator = if text.contains("\r\n") { "␍\n" } else { "\n" };
    format!("```text\n{}\n```\n", lines.join(terminator))
}
