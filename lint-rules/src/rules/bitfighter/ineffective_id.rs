//! The `ineffective-id` rule: an `!id` by which a script will not find the object.

use foldhash::HashMap;
use maplint_formats::bitfighter::{Level, Section, StatementError};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "ineffective-id",
    summary: "An `!id` by which a script will not find the object",
    explanation: "An id is a positive whole number straight after an object's keyword. The game discards one on a \
        wall, a header line or a teleporter that is merged into another. Of two objects with the same id, a script \
        finds only the first.",
    examples: &[Example::bitfighter(
        "ResourceItem!7 0 100\nResourceItem!7 100 100\n",
        "ResourceItem!7 0 100\nResourceItem!8 100 100\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    let mut first_spans = HashMap::default();
    for statement in
        level.lint_candidates().filter(|statement| statement.error() != Some(StatementError::UnclosedQuote(0)))
    {
        let Some(id) = statement.id() else { continue };
        let Some(directive) = statement.directive() else { continue };
        let span = Span::new(statement.keyword_span().end, statement.get_token_span_at(0).end);
        let excerpt = context.text.format_excerpt(span);
        let first_span = *first_spans.entry((id, directive.section)).or_insert(span);
        if directive.section != Section::Object {
            let name = directive.name;
            sink.add_warning(span, format_args!("only objects have ids, so the game discards this one on {name}"));
        } else if id == 0 {
            sink.add_warning(span, format_args!("`{excerpt}` is read as 0, which means no id"));
        } else if id < 0 {
            sink.add_warning(span, "a negative id can clash with those that the game hands out");
        } else if first_span != span {
            sink.add_warning(span, format_args!("id {id} is taken, so a script finds only the first object"))
                .with_label(first_span, "first used here");
        } else if !excerpt[1..].trim_end_matches('"').bytes().all(|byte| byte.is_ascii_digit()) {
            sink.add_warning(span, format_args!("`{excerpt}` is read as id {id}"));
        }
    }
}
