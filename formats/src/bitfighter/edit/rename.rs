//! Rewrites a statement with an unknown keyword as its intended directive.

use crate::bitfighter::syntax::LevelGrammar;
use crate::bitfighter::{Level, Statement, StatementError};
use crate::text::lines::Grammar;
use crate::{Edit, Span};

/// An edit that gives a line its intended keyword, and translates its arguments where their layout differs.
pub struct Rename {
    /// Replaces the keyword, and any leading arguments that change.
    pub edit: Edit,
    /// What `edit` does to the arguments, as the end of a fix's title. Empty if it keeps them.
    pub argument_change: &'static str,
    /// The team that the line has afterwards, if it has one.
    pub team: Option<i32>,
}

impl Rename {
    /// Returns `None` if `statement` has no intended directive, or if that directive would misparse the arguments.
    pub fn from_statement(level: &Level, statement: &Statement) -> Option<Self> {
        let text = level.text();
        let name = statement.intended_directive()?.name;
        let keyword = statement.keyword_span();
        let first_token = statement.get_token_span(statement.tokens().first()?);
        let value_count =
            match statement.tokens().iter().position(|token| statement.get_token_text(token).starts_with(b"#")) {
                Some(comment_index) => comment_index.saturating_sub(1),
                None => statement.tokens().len() - 1,
            };
        let build_neutral_head = || [name.as_bytes(), &text[Span::new(keyword.end, first_token.end)], b" -1"].concat();
        let mut argument_change = "";
        let edit = match &text[keyword] {
            // `FootballZone points…` has no team.
            b"FootballZone" if value_count.is_multiple_of(2) => {
                argument_change = " and add the neutral team";
                Edit::replace(first_token, build_neutral_head())
            }
            // `RabbitFlagItem timer timer x y` has no team, and two values that are now on the game type's line.
            b"RabbitFlagItem" if value_count == 4 => {
                argument_change = " and replace the two timer values with the neutral team";
                Edit::replace(first_token.cover(statement.get_token_span(&statement.tokens()[2])), build_neutral_head())
            }
            _ => respell_keyword(level, statement, name),
        };

        let arguments = Span::new(edit.span.end, statement.span().end.max(edit.span.end));
        let renamed =
            LevelGrammar { target: level.target() }.parse_line(&[&edit.text, &text[arguments]].concat(), false);
        // A surplus value suggests that the arguments have another layout.
        let is_misparsed = renamed.is_misparsed || matches!(renamed.error, Some(StatementError::TooManyArguments(_)));
        (!is_misparsed).then_some(Self { edit, argument_change, team: renamed.team })
    }
}

/// Replaces the keyword of `statement` with `name`, and corrects an extra space in it or a missing space after it.
fn respell_keyword(level: &Level, statement: &Statement, name: &str) -> Edit {
    let span = statement.keyword_span();
    let keyword_text = &level.text()[span];
    if let Some(next) = statement.tokens().get(1)
        && [keyword_text, &statement.get_token_text(next)].concat().eq_ignore_ascii_case(name.as_bytes())
    {
        return Edit::replace(span.cover(statement.get_token_span(next)), name);
    }
    let joined_argument = match keyword_text.strip_prefix(name.as_bytes()) {
        Some([0xC2, 0xA0, rest @ ..] | [b':' | b'=', rest @ ..]) => rest,
        Some(rest) if rest.len() > 2 || rest.iter().any(|byte| !byte.is_ascii_alphabetic()) => rest,
        _ => match keyword_text.iter().position(|byte| byte.is_ascii_digit() || b"-\"".contains(byte)) {
            Some(start) if start > 2 => &keyword_text[start..],
            _ => &[],
        },
    };
    let separator: &[u8] = if joined_argument.is_empty() { b"" } else { b" " };
    Edit::replace(span, [name.as_bytes(), separator, joined_argument].concat())
}
