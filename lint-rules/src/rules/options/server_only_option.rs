//! The `server-only-option` rule.

use maplint_formats::options::edit::remove_setting;
use maplint_formats::options::{OptionId, Options};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "server-only-option",
    summary: "An option that a map is not allowed to set",
    explanation: "Ports, file names, passwords and the like belong to whoever runs the server, who sets them on the \
        command line or in the defaults file. The game drops them from a map. \
        That is an info, unless the option changes the rules of play and the value is not its default.",
    examples: &[
        Example::xpilot("contactPort: 4000\ngravity: 0\n", "gravity: 0\n"),
        Example::xp2(
            "<Option name=\"contactPort\" value=\"4000\"/>\n<Option name=\"gravity\" value=\"0\"/>\n",
            "<Option name=\"gravity\" value=\"0\"/>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[Check::Options(check)],
};

/// The server-only options that affect gameplay. The others configure the server process.
const GAMEPLAY_OPTIONS: [OptionId; 2] = [OptionId::ShotHitFuelDrainUsesKineticEnergy, OptionId::ZeroSumScoring];

fn check(context: &Context, options: &Options, sink: &mut FindingSink) {
    for setting in &options.settings {
        let Some((option, variant)) = setting.name.resolve_in_target(options.target) else { continue };
        // An `expand` in the wrong letter case is reported as a macro error.
        if variant.is_settable_by_map || option.id == OptionId::Expand {
            continue;
        }
        let affects_gameplay = GAMEPLAY_OPTIONS.contains(&option.id) && !options.has_value(option, &setting.text);
        let severity = if affects_gameplay { Severity::Warning } else { Severity::Info };
        sink.add_finding(
            severity,
            setting.key_span,
            format_args!("a map may not set {}, so the game drops this setting", variant.name()),
        )
        .with_fix(Applicability::Unsafe, "Remove the setting", || [remove_setting(context.text, setting)]);
    }
}
