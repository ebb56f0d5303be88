//! The comparisons of teams that need flight distances. Each avoids the path search where it cannot find a defect.

use super::Analysis;
use crate::budget::{Budget, Budgeted, FINE_STEP_LIMIT};
use crate::distance::balance::{Imbalance, are_teams_equivalent, find_imbalance, needs_path_search};
use crate::distance::swapped::{SwappedObjectives, find_swapped_in_flight, find_swapped_in_line};
use crate::gameplay::Gameplay;

impl Analysis {
    /// Returns the teams that start at an opponent's flag, goal or core, both in a straight line and by flying.
    pub fn find_swapped_objectives(&self) -> Budgeted<Vec<SwappedObjectives>> {
        let gameplay = Gameplay::new(&self.scene, &self.assumptions);
        let mut defects = Vec::new();
        if self.has_certain_objectives() {
            for candidate in find_swapped_in_line(gameplay) {
                defects.extend(find_swapped_in_flight(gameplay, candidate.team, self.routes()?));
            }
        }
        Ok(defects)
    }

    /// Returns two teams whose trips are far from equal, unless another result of the analysis is the likely cause.
    pub fn find_imbalance(&self) -> Budgeted<Option<Imbalance<'_>>> {
        if self.scene.teams.len() < 2 || !self.has_certain_objectives() {
            return Ok(None);
        }
        if let Ok(symmetry) = self.symmetry() {
            let is_broken = !symmetry.grid_differences.is_empty() || !symmetry.shape_differences.is_empty();
            if is_broken || are_teams_equivalent(&self.scene, &symmetry.symmetries) {
                return Ok(None);
            }
        }
        let gameplay = Gameplay::new(&self.scene, &self.assumptions);
        if !needs_path_search(gameplay, &Budget::new(FINE_STEP_LIMIT))? || self.has_misplaced_objects()? {
            return Ok(None);
        }
        Ok(find_imbalance(&self.scene, self.trips()?))
    }

    /// Whether the scene has the mode, and all the spawns and objectives, that its author intended.
    fn has_certain_objectives(&self) -> bool {
        let assumptions = &self.assumptions;
        assumptions.is_complete && assumptions.mode == Some(self.scene.mode) && assumptions.ignored_objects.is_empty()
    }

    fn has_misplaced_objects(&self) -> Budgeted<bool> {
        let reachability = self.reachability()?;
        Ok(!reachability.inside_walls.is_empty()
            || !reachability.unreachable_objectives.is_empty()
            || reachability.isolated_spawns.iter().any(|spawns| !spawns.is_for_spectators)
            || !self.spawn_hazards()?.at_flags.is_empty()
            || !self.find_swapped_objectives()?.is_empty())
    }
}
