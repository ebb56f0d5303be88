//! The `maplint explain` command.

use std::io::Write;

use anyhow::{Result, bail};
use maplint_formats::spelling::format_suggestion;
use maplint_ide::reference;
use maplint_rules::RULES;

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule, block character, option, directive or element; without one, the rules are listed
    #[arg(allow_hyphen_values = true)]
    word: Option<String>,
}

/// Runs `maplint explain`.
pub fn run_explain(arguments: &Arguments) -> Result<()> {
    let text = match &arguments.word {
        Some(word) => explain_word(word)?,
        None => format_rule_list(),
    };
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}

fn explain_word(word: &str) -> Result<String> {
    let entries = reference::find_entries(word);
    if entries.is_empty() {
        let hint = format_suggestion(reference::suggest_name(word));
        bail!("`{word}` is not a rule, block, option, directive or element{hint}");
    }
    Ok(entries.join("\n"))
}

fn format_rule_list() -> String {
    let name_width = RULES.iter().map(|rule| rule.name.len()).max().unwrap_or_default();
    RULES.iter().map(|rule| format!("{:name_width$}  {}\n", rule.name, rule.summary)).collect()
}
