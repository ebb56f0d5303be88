//! Hover and completion for the rule names in `maplint: ignore` comments, which every format shares.

use maplint_formats::{Document, Span};
use maplint_rules::{RULES, Rule, find_rule_names_start};

use super::markdown::Markdown;
use super::types::{Completion, CompletionKind, Completions, Hover};

/// The words that end the list of rule names.
const LIST_TERMINATORS: [&str; 4] = ["at", "--", "-->", "#"];

/// Describes the rule whose name is at `offset`.
pub(crate) fn get_hover(document: &Document, offset: usize) -> Option<Hover> {
    let span = find_rule_name(document, offset)?;
    let rule = Rule::from_name(&document.text().decode_lossy(span))?;
    let mut text = Markdown::new(format!("**{}**: {}", rule.name, rule.summary));
    text.add_paragraph(rule.explanation);
    Some(Hover { span, text })
}

/// Lists the rules of the document's format, if `offset` is in a list of rule names.
pub(crate) fn get_completions(document: &Document, offset: usize) -> Option<Completions> {
    let span = find_rule_name(document, offset)?;
    let rules = RULES.iter().filter(|rule| rule.formats().any(|format| format == document.format()));
    Some(Completions { span, items: rules.map(|rule| create_completion(rule)).collect() })
}

fn create_completion(rule: &Rule) -> Completion {
    Completion::new(CompletionKind::Value, rule.name)
        .with_detail(rule.summary)
        .with_documentation(Markdown::new(rule.explanation))
}

/// Returns the rule name at `offset`. The span is empty if a name can start there.
fn find_rule_name(document: &Document, offset: usize) -> Option<Span> {
    let text = document.text();
    let line = text.line_span(text.find_line_index(offset));
    let line_prefix = text.decode_lossy(Span::new(line.start, offset));
    let (directive, names) = line_prefix.split_at(find_rule_names_start(&line_prefix)?);
    let (comment_start, _) = document.format().comment_delimiters();
    let has_list_ended = names.split(' ').rev().skip(1).any(|word| LIST_TERMINATORS.contains(&word));
    if !directive.contains(comment_start.trim()) || has_list_ended {
        return None;
    }
    let is_name_byte = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'-';
    let start = offset - names.as_bytes().iter().rev().take_while(is_name_byte).count();
    let end = offset + text[Span::new(offset, line.end)].iter().take_while(is_name_byte).count();
    Some(Span::new(start, end))
}
