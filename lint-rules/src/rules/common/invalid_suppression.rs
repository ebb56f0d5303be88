//! Reports suppression comments that are malformed or name an unknown rule.

use maplint_formats::spelling::format_suggestion;

use crate::engine::suppression::{Comment, Scope};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "invalid-suppression",
    summary: "A `maplint:` comment that maplint does not understand",
    explanation: "The comment silences nothing. It must read `maplint: ignore RULE, RULE` or \
        `maplint: ignore-file RULE`, and may end in `-- a reason` or `# a reason`. XML allows only the second.",
    examples: &[
        Example::xpilot(
            "# maplint: ignore unknwon-option\nweather: rain\n",
            "# maplint: ignore unknown-option\nweather: rain\n",
        ),
        Example::bitfighter(
            "# maplint: disable unquoted-string\nLevelName Small Yard\n",
            "# maplint: ignore unquoted-string\nLevelName Small Yard\n",
        ),
        Example::xp2(
            "<!-- maplint: ignore outside-mpa -->\n<Ball x=\"6400\" y=\"-6400\"/>\n",
            "<!-- maplint: ignore outside-map -->\n<Ball x=\"6400\" y=\"-6400\"/>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[Check::Suppressions(check_comments)],
};

fn check_comments(context: &Context, comments: &[Comment], phases: &[Phase], sink: &mut FindingSink) {
    if !phases.contains(&RULE.phase) {
        return;
    }
    for comment in comments {
        if let Scope::Invalid(reason) = comment.scope {
            sink.add_warning(comment.span, format_args!("this comment silences nothing: {reason}"));
            continue;
        }
        for entry in comment.entries.iter().filter(|entry| entry.rule.is_none()) {
            let name = context.text.format_excerpt(entry.span);
            let suggestion = if sink.is_full() { None } else { context.registry.suggest_rule_name(&name) };
            sink.add_warning(entry.span, format_args!("there is no rule `{name}`{}", format_suggestion(suggestion)))
                .with_suggestion(entry.span, suggestion);
        }
    }
}
