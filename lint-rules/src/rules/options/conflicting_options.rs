//! The `conflicting-options` rule.

use maplint_formats::Format;
use maplint_formats::bitfighter::{Class, Level};
use maplint_formats::options::edit::remove_setting;
use maplint_formats::options::{OptionId, Options};

use crate::rules::prelude::*;
use crate::trial::adds_game_mode_error;

pub(crate) static RULE: Rule = Rule {
    name: "conflicting-options",
    summary: "An option that another one cancels",
    explanation: "A race cannot have teams, gravity cannot swirl both ways, and an extra border stops ships from \
        wrapping round. The finding is on the option that loses. A level that wants more players than it \
        allows is never picked.",
    examples: &[
        Example::bitfighter("MinPlayers 8\nMaxPlayers 4\n", "MinPlayers 4\nMaxPlayers 8\n"),
        Example::xpilot("timing: yes\nteamPlay: yes\n", "timing: yes\n"),
        Example::xp2(
            "<Option name=\"timing\" value=\"yes\"/>\n<Option name=\"teamPlay\" value=\"yes\"/>\n",
            "<Option name=\"timing\" value=\"yes\"/>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[Check::Options(check), Check::Bitfighter(check_level)],
};

/// Two boolean options of which only one takes effect if both are on.
struct Conflict {
    overridden: OptionId,
    overriding: OptionId,
    /// The end of the message, which states the consequence.
    outcome: &'static str,
    /// Whether the two options have any effect in this map.
    applies: fn(Format, &Options) -> bool,
}

const CONFLICTS: [Conflict; 3] = [
    Conflict {
        overridden: OptionId::TeamPlay,
        overriding: OptionId::Timing,
        outcome: "the game drops teamPlay, and there are no teams",
        applies: |_, _| true,
    },
    Conflict {
        overridden: OptionId::GravityAnticlockwise,
        overriding: OptionId::GravityClockwise,
        outcome: "gravity swirls clockwise",
        applies: |_, options| {
            options.get_bool(OptionId::GravityPointSource) && options.get_number(OptionId::Gravity) != 0.0
        },
    },
    Conflict {
        overridden: OptionId::EdgeWrap,
        overriding: OptionId::ExtraBorder,
        outcome: "the ring of wall stops ships before they can wrap round",
        applies: |format, _| format == Format::Xpilot,
    },
];

fn check(context: &Context, options: &Options, sink: &mut FindingSink) {
    for Conflict { overridden, overriding, outcome, applies } in CONFLICTS {
        if !options.get_bool(overridden)
            || !options.get_bool(overriding)
            || !applies(context.document.format(), options)
        {
            continue;
        }
        let Some(overridden_setting) = options.find_setting(overridden) else { continue };
        let Some(overriding_setting) = options.find_setting(overriding) else { continue };
        let finding = sink
            .add_warning(overridden_setting.key_span, format_args!("{overriding} cancels {overridden}: {outcome}"))
            .with_label(overriding_setting.key_span, "this one wins")
            .with_fix(Applicability::Unsafe, format_args!("Remove {overridden}"), || {
                [remove_setting(context.text, overridden_setting)]
            });
        let removal = remove_setting(context.text, overriding_setting);
        if overriding != OptionId::Timing || !adds_game_mode_error(context, std::slice::from_ref(&removal)) {
            finding.with_fix(Applicability::Unsafe, format_args!("Remove {overriding}"), || [removal]);
        }
    }
}

fn check_level(_: &Context, level: &Level, sink: &mut FindingSink) {
    let min_count = level.get_player_limit(Class::MinPlayers);
    let max_count = level.get_player_limit(Class::MaxPlayers);
    if max_count <= 0 || max_count >= min_count {
        return;
    }
    let find_statement = |class| level.iter_statements_of(class).rfind(|statement| statement.tokens().len() > 1);
    let Some(min_statement) = find_statement(Class::MinPlayers) else { return };
    let Some(max_statement) = find_statement(Class::MaxPlayers) else { return };
    if min_statement.is_misparsed() || max_statement.is_misparsed() {
        return;
    }
    let message = format_args!(
        "MinPlayers is {min_count} but MaxPlayers is {max_count}, so level rotation always skips this level"
    );
    sink.add_warning(min_statement.span(), message).with_label(max_statement.span(), "the upper limit");
}
