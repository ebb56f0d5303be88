//! The `unmounted-defense` rule: a turret or projector that snaps to no wall.

use maplint_formats::bitfighter::{Class, Level, MAX_SNAP_DISTANCE, MountFinder, edit};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unmounted-defense",
    summary: "A turret or projector that snaps to no wall",
    explanation: "The game snaps it as it reads the line, to a wall from an earlier line within 99.9 units. Otherwise \
        it floats where it was written, facing right. The level editor snaps again after loading, so the level can \
        look right there.",
    examples: &[Example::bitfighter(
        "Turret 0 100 130\nBarrierMaker 50 0 100 300 100\n",
        "BarrierMaker 50 0 100 300 100\nTurret 0 100 130\n",
    )],
    phase: Phase::Geometry,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    let defenses = level.iter_statements_of(Class::Turret).chain(level.iter_statements_of(Class::ForceFieldProjector));
    let mut defenses = defenses.filter(|defense| !defense.is_misparsed()).peekable();
    if defenses.peek().is_none() || context.taint().is_terrain_tainted {
        return;
    }
    let mount_finder = MountFinder::new(level);
    let last_wall_line = level.walls().next_back().map_or(0, |wall| wall.line);
    for defense in defenses {
        let Ok(mount) = mount_finder.find_mount(&defense) else { return context.mark_over_budget(&RULE) };
        if mount.wall.is_some() {
            continue;
        }
        let name = defense.name();
        let consequence = format_args!("it floats at {}, facing right", mount.position);
        if let Some(wall_line) = mount_finder.find_mount_before(&defense, usize::MAX).ok().and_then(|mount| mount.wall)
        {
            let message = format_args!("this {name} comes before its wall, so it does not snap: {consequence}");
            sink.add_warning(defense.span(), message)
                .with_label(level.statement(wall_line).keyword_span(), "this wall comes too late")
                .with_fix(Applicability::Unsafe, "Move it below the walls", || {
                    edit::move_statement(&defense, last_wall_line + 1)
                });
        } else {
            let message = format_args!(
                "none of the game's 16 rays finds a wall within {MAX_SNAP_DISTANCE} of this {name}, so {consequence}"
            );
            sink.add_warning(defense.span(), message);
        }
    }
}
