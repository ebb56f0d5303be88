//! Finds the wormhole exits from which ships cannot return.

use foldhash::HashSet;
use maplint_formats::scene::{ObjectId, ObjectKind, WormholeKind};

use crate::budget::{Budget, Budgeted};
use crate::gameplay::Gameplay;
use crate::reachability::start::Start;
use crate::region_graph::RegionGraph;
use crate::space::free_space::RegionId;

/// The wormhole exits at which a ship is free to move.
#[derive(Default)]
pub(super) struct Exits {
    /// The exits whose region has no base and no entrance.
    pub(super) dead_ends: Vec<ObjectId>,
    /// Whether some exit is not in `dead_ends`.
    pub(super) has_other_exit: bool,
}

pub(super) fn classify_exits(
    gameplay: Gameplay,
    graph: &RegionGraph,
    starts: &[Start],
    budget: &Budget,
) -> Budgeted<Exits> {
    let base_regions: HashSet<RegionId> = starts.iter().map(|start| start.point.region).collect();
    let mut exits = Exits::default();
    for object in gameplay.iter_objects() {
        let is_exit = matches!(object.kind, ObjectKind::Wormhole(WormholeKind::Normal | WormholeKind::Out));
        if !is_exit || object.part_index > 0 {
            continue;
        }
        let Some(point) = graph.terrain.place_ship(object.position, budget)?.free_point() else { continue };
        if base_regions.contains(&point.region) || graph.has_entrance(point.region) {
            exits.has_other_exit = true;
        } else {
            exits.dead_ends.push(object.id);
        }
    }
    Ok(exits)
}
