//! The line grammar of levels.

use super::binding::Binder;
use super::line::Line;
use super::statement_error::StatementError;
use super::{diagnosis, directives, tokens};
use crate::text::BOM;
use crate::text::lines::{Grammar, Lines};
use crate::{Target, Text};

/// The parsed lines of a level.
pub type Syntax = Lines<LevelGrammar>;

pub(crate) fn parse(text: Text, target: Target) -> Syntax {
    Lines::parse(LevelGrammar { target }, text)
}

/// The length of the leading run of bytes that occur in a UTF-8 byte-order mark, in any order.
pub fn measure_bom_run(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| BOM.contains(byte)).count()
}

/// How many leading bytes `target` skips: release 022 the whole run, the development version one complete mark.
pub(super) fn measure_skipped_bom(bytes: &[u8], target: Target) -> usize {
    match target {
        Target::Bitfighter022 => measure_bom_run(bytes),
        _ if bytes.starts_with(BOM) => BOM.len(),
        _ => 0,
    }
}

/// Parses the lines of a level as one version of the game does.
#[derive(Clone, Copy, Debug)]
pub struct LevelGrammar {
    /// The version of the game.
    pub target: Target,
}

impl Grammar for LevelGrammar {
    type Record = Line;

    fn parse_line(&self, line: &[u8], is_first: bool) -> Line {
        let start = if is_first { measure_skipped_bom(line, self.target) } else { 0 };
        let mut parsed = Line::new(tokens::split_tokens(line, start, self.target).into());
        let Some(first_token) = parsed.tokens.first().map(|token| token.text(line, self.target)) else { return parsed };
        let keyword = first_token.split(|&byte| byte == b'!').next().unwrap_or_default();
        if keyword == b"#" {
            parsed.tokens = Box::default();
            return parsed;
        }
        let keyword_match = directives::match_keyword(keyword);
        if let Some(directives::KeywordMatch { directive, .. }) = keyword_match
            && (!directive.is_dev_only || self.target != Target::Bitfighter022)
        {
            parsed.directive = Some(directive);
            parsed.binding = Binder { line, target: self.target, directive }.bind_arguments(&mut parsed.tokens[1..]);
            parsed.summarize_arguments();
        }
        diagnosis::diagnose_line(&mut parsed, line, self.target, keyword, keyword_match);
        if is_first && measure_bom_run(line) > start {
            parsed.error = Some(StatementError::MalformedBom);
            parsed.intended_directive = self.parse_line(&line[measure_bom_run(line)..], false).intended_directive;
        }
        parsed.is_lint_candidate |= parsed.error.is_some()
            || parsed
                .directive
                .is_some_and(|directive| directive.name.as_bytes() != &*first_token || directive.is_dev_only);
        parsed
    }
}
