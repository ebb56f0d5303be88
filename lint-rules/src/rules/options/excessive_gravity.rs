//! Reports map-wide gravity that is at least as strong as a ship's thrust.

use maplint_formats::Target;
use maplint_formats::number::{format_f32, format_rounded};
use maplint_formats::options::{OptionId, Options};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "excessive-gravity",
    summary: "Gravity that is stronger than a ship's thrust",
    explanation: "A ship accelerates by its power divided by its mass, in pixels per frame squared like `gravity`. \
        The power is at most 55, plus 20% for each initial afterburner, and an initial emergency thrust counts as 15 \
        afterburners. The mass is `shipMass` plus 0.005 for each unit of fuel. By default a new ship therefore climbs \
        only if the size of `gravity` is below 2.2, or 2.56 in NG.\n\n\
        It is an error if even a ship with an empty tank cannot climb, which by default is from 2.75. Gravity blocks \
        are not counted, since maps use them as launchers.",
    examples: &[
        Example::xpilot("gravity: -14\n", "gravity: -0.14\n"),
        Example::xp2("<Option name=\"gravity\" value=\"-2.6\"/>\n", "<Option name=\"gravity\" value=\"-0.26\"/>\n"),
    ],
    phase: Phase::Quick,
    checks: &[Check::Options(check)],
};

const INPUT_OPTIONS: [OptionId; 9] = [
    OptionId::Gravity,
    OptionId::ShipMass,
    OptionId::InitialFuel,
    OptionId::MaxFuel,
    OptionId::InitialAfterburners,
    OptionId::MaxAfterburners,
    OptionId::InitialEmergencyThrusts,
    OptionId::MaxEmergencyThrusts,
    OptionId::AfterburnerPowerMult,
];
const MAX_POWER: f64 = 55.0;
const POWER_PER_AFTERBURNER: f64 = 11.0;
const EMERGENCY_THRUST_AFTERBURNER_COUNT: f64 = 15.0;
const MASS_PER_FUEL_UNIT: f64 = 0.005;
const MAIN_TANK_CAPACITY: f64 = 2600.0;
const DEFAULT_SHIP_MASS: f64 = 20.0;

fn check(context: &Context, options: &Options, sink: &mut FindingSink) {
    let gravity = options.get_number(OptionId::Gravity).abs();
    let ship_mass = options.get_number(OptionId::ShipMass);
    let fuel = options.get_number(OptionId::InitialFuel).clamp(0.0, MAIN_TANK_CAPACITY);
    let fuel_mass = MASS_PER_FUEL_UNIT * fuel;
    let power = compute_power(options);
    let loaded_thrust = power / (ship_mass + fuel_mass);
    let is_excessive = gravity > 0.0 && ship_mass > 0.0 && gravity >= loaded_thrust;
    if !is_excessive || INPUT_OPTIONS.into_iter().any(|id| context.taint().is_option_tainted(id)) {
        return;
    }

    // The finding is on the option that is unusual.
    let cause = if gravity >= MAX_POWER / (DEFAULT_SHIP_MASS + fuel_mass) {
        OptionId::Gravity
    } else if ship_mass > DEFAULT_SHIP_MASS {
        OptionId::ShipMass
    } else {
        OptionId::AfterburnerPowerMult
    };
    let Some(setting) = options.find_setting(cause) else { return };
    let empty_thrust = power / ship_mass;
    let comparison = format!(
        "gravity accelerates a ship by {} and full thrust by {}",
        format_f32(gravity),
        format_rounded(loaded_thrust)
    );
    let finding = if gravity >= empty_thrust {
        let empty_thrust = format_rounded(empty_thrust);
        let message = format_args!("{comparison}, or {empty_thrust} with an empty tank, so no ship can fly against it");
        sink.add_error(setting.value_span, message)
    } else {
        let excess_fuel = ((ship_mass + fuel_mass - power / gravity) / MASS_PER_FUEL_UNIT).round().max(1.0);
        let message = format_args!(
            "{comparison}, so a ship cannot fly against it until it has burned {excess_fuel} of its {fuel} fuel"
        );
        sink.add_warning(setting.value_span, message)
    };
    if cause != OptionId::Gravity {
        finding.with_labels(options.find_setting(OptionId::Gravity).map(|setting| setting.value_span), "the gravity");
    }
}

/// Returns the highest engine power of a new ship.
fn compute_power(options: &Options) -> f64 {
    let mut afterburner_count = options.get_number(OptionId::InitialAfterburners).max(0.0);
    if options.get_number(OptionId::InitialEmergencyThrusts) >= 1.0 {
        afterburner_count = afterburner_count.max(EMERGENCY_THRUST_AFTERBURNER_COUNT);
    }
    let power = MAX_POWER + POWER_PER_AFTERBURNER * afterburner_count;
    if options.target == Target::XpilotNg && afterburner_count > 0.0 {
        power * options.get_number(OptionId::AfterburnerPowerMult).abs()
    } else {
        power
    }
}
