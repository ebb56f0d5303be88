//! Semantic tokens that show how the game parses each word. A word that the game ignores gets no token.

use maplint_formats::Span;
use maplint_formats::bitfighter::parameters::ParameterType;
use maplint_formats::bitfighter::{Level, Section};

use crate::features::{SemanticTokens, TokenKind};

/// Whether the line with index `line` is a valid comment.
pub(super) fn is_comment(level: &Level, line: usize) -> bool {
    let text = level.text();
    level.statement(line).tokens().is_empty() && text[text.line_content_span(line)].trim_ascii_start().starts_with(b"#")
}

pub(super) fn collect_tokens(level: &Level, range: Span, tokens: &mut SemanticTokens) {
    let text = level.text();
    for line in text.find_line_range(range) {
        let statement = level.statement(line);
        if tokens.is_full() {
            break;
        } else if is_comment(level, line) {
            tokens.push(text.trim(text.line_content_span(line)), TokenKind::Comment);
        }
        let Some(directive) = statement.directive() else { continue };
        let keyword = statement.keyword_span();
        let kind = match directive.section {
            Section::Preamble | Section::Header => TokenKind::Property,
            Section::GameType => TokenKind::Type,
            Section::Wall => TokenKind::Keyword,
            Section::Object => TokenKind::Function,
        };
        tokens.push(keyword, kind);
        tokens.push(statement.get_token_span_at(0), TokenKind::Macro);

        // Adjacent arguments of one kind are merged, so a wall of any length has two semantic tokens.
        let mut run_start = keyword.start;
        let line_end = text.line_content_span(line).end;
        for token in &statement.tokens()[1..] {
            let span = statement.get_token_span(token);
            let kind = match statement.get_parameter(token).map(|parameter| parameter.value_type) {
                Some(ParameterType::Team | ParameterType::Word(_)) => TokenKind::Constant,
                Some(ParameterType::Text) => TokenKind::String,
                Some(
                    ParameterType::Coordinate(_) | ParameterType::Points | ParameterType::Integer | ParameterType::Real,
                ) => TokenKind::Number,
                None => {
                    run_start = span.end;
                    continue;
                }
            };
            tokens.merge(Span::new(span.start, span.end.min(line_end)), kind, run_start);
        }
    }
}
