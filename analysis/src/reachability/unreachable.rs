//! Finds the objectives that teams cannot reach.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use maplint_formats::scene::{ObjectId, SceneObject};

use super::bottleneck::BottleneckFinder;
use super::result::{InsideWall, ObjectRef, UnreachableObjectives};
use super::start::{Start, iter_team_points};
use crate::budget::{Budget, Budgeted};
use crate::gameplay::{Gameplay, Goal, TeamId, iter_teams};
use crate::region_graph::{NodeSet, RegionGraph};
use crate::space::free_space::RegionId;
use crate::space::gap::Gap;
use crate::terrain::FreePoint;

/// A playing team, and the nodes that it can reach from its spawns.
struct TeamReach {
    team: TeamId,
    reachable: NodeSet,
}

/// A goal of one team.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Task {
    /// An index into [`ObjectiveChecker::teams`].
    team_index: usize,
    goal: Goal,
}

/// An objective that at least one team needs and cannot reach.
struct MissedObjective {
    id: ObjectId,
    /// The nearest point from which a ship would touch the objective.
    contact_point: Option<FreePoint>,
    failed_tasks: Vec<Task>,
    is_reached_by_any_team: bool,
}

/// The outcome of all tasks.
#[derive(Default)]
struct TaskOutcomes {
    /// The tasks that a reachable objective outside the walls fulfills.
    fulfilled: HashSet<Task>,
    /// The tasks of objectives that are inside a wall, but that ships can still touch.
    touchable_in_wall: HashSet<Task>,
    missed_objectives: Vec<MissedObjective>,
}

/// Missed objectives with equal keys are one defect.
#[derive(PartialEq, Eq, Hash)]
struct DefectKey {
    region: Option<RegionId>,
    team_indices: Vec<usize>,
}

/// Reports an objective if no team that needs it can reach it, or if a team can reach neither it nor a substitute.
///
/// The objectives in `inside_walls` are skipped, because they are already reported.
pub(super) fn find_unreachable_objectives(
    gameplay: Gameplay,
    graph: &RegionGraph,
    starts: &[Start],
    inside_walls: &[InsideWall],
    bottleneck_finder: &BottleneckFinder,
    budget: &Budget,
) -> Budgeted<Vec<UnreachableObjectives>> {
    let checker = ObjectiveChecker::new(gameplay, graph, starts);
    let outcomes = checker.evaluate_tasks(inside_walls, budget)?;
    let mut defects = Vec::new();
    for (key, objectives) in outcomes.group_missed_objectives() {
        let bottleneck = checker.find_bottleneck(key.team_indices[0], objectives[0], bottleneck_finder);
        // Scanlines can miss a gap that is barely wide enough, so its exact width takes precedence.
        if bottleneck.is_some_and(|gap| gap.is_passable(gameplay.scene.ship_radius)) {
            continue;
        }
        defects.push(UnreachableObjectives {
            objectives: objectives.iter().map(|objective| objective.id).collect(),
            teams: key.team_indices.iter().filter_map(|&index| checker.teams[index].team).collect(),
            prevents_scoring: objectives.iter().any(|objective| outcomes.prevents_scoring(objective)),
            bottleneck,
        });
    }
    Ok(defects)
}

impl TaskOutcomes {
    /// Groups the objectives to report, in order of first appearance.
    fn group_missed_objectives(&self) -> IndexMap<DefectKey, Vec<&MissedObjective>> {
        let mut groups: IndexMap<DefectKey, Vec<&MissedObjective>> = IndexMap::new();
        for objective in &self.missed_objectives {
            let is_reported = |task: &&Task| !objective.is_reached_by_any_team || !self.fulfilled.contains(task);
            let team_indices: Vec<usize> =
                objective.failed_tasks.iter().filter(is_reported).map(|task| task.team_index).collect();
            if !team_indices.is_empty() {
                let region = objective.contact_point.map(|point| point.region);
                groups.entry(DefectKey { region, team_indices }).or_default().push(objective);
            }
        }
        groups
    }

    fn prevents_scoring(&self, objective: &MissedObjective) -> bool {
        let has_substitute = |task: &Task| self.fulfilled.contains(task) || self.touchable_in_wall.contains(task);
        !objective.failed_tasks.iter().all(has_substitute)
    }
}

struct ObjectiveChecker<'a> {
    gameplay: Gameplay<'a>,
    graph: &'a RegionGraph,
    starts: &'a [Start],
    /// The playing teams that have at least one start.
    teams: Vec<TeamReach>,
}

impl<'a> ObjectiveChecker<'a> {
    fn new(gameplay: Gameplay<'a>, graph: &'a RegionGraph, starts: &'a [Start]) -> Self {
        let mut teams = Vec::new();
        for team in iter_teams(gameplay.scene) {
            let mut regions = iter_team_points(gameplay.scene, starts, team).map(|point| point.region).peekable();
            if regions.peek().is_some() && gameplay.is_playing(team) {
                teams.push(TeamReach { team, reachable: graph.find_reachable_from(regions) });
            }
        }
        Self { gameplay, graph, starts, teams }
    }

    fn evaluate_tasks(&self, inside_walls: &[InsideWall], budget: &Budget) -> Budgeted<TaskOutcomes> {
        let wall_defects: HashMap<ObjectRef, &InsideWall> =
            inside_walls.iter().map(|defect| (defect.object, defect)).collect();
        let mut outcomes = TaskOutcomes::default();
        for object in self.gameplay.iter_objects() {
            let tasks = self.list_tasks(object);
            if tasks.is_empty() {
                continue;
            }
            match wall_defects.get(&ObjectRef::Object(object.id)) {
                Some(defect) if defect.is_touchable => outcomes.touchable_in_wall.extend(tasks),
                Some(_) => {}
                None => self.evaluate_objective(object, tasks, &mut outcomes, budget)?,
            }
        }
        Ok(outcomes)
    }

    fn list_tasks(&self, object: &SceneObject) -> Vec<Task> {
        let mut tasks = Vec::new();
        for (team_index, reach) in self.teams.iter().enumerate() {
            if let Some(goal) = self.gameplay.find_goal(reach.team, object) {
                tasks.push(Task { team_index, goal });
            }
        }
        tasks
    }

    /// Records in `outcomes` which of the `tasks` at `object` their teams can fulfill.
    fn evaluate_objective(
        &self,
        object: &SceneObject,
        tasks: Vec<Task>,
        outcomes: &mut TaskOutcomes,
        budget: &Budget,
    ) -> Budgeted<()> {
        let terrain = &self.graph.terrain;
        let can_reach = |task: &Task, region: RegionId| self.teams[task.team_index].reachable.contains(region);
        // Usually all teams reach the object's center, and the search for contact points is unnecessary.
        if let Some(region) = terrain.space.find_region(object.position)
            && tasks.iter().all(|task| can_reach(task, region))
        {
            outcomes.fulfilled.extend(tasks);
            return Ok(());
        }
        let contact_points = terrain.find_contact_points(object, budget)?;
        let mut failed_tasks = Vec::new();
        for &task in &tasks {
            if contact_points.iter().any(|point| can_reach(&task, point.region)) {
                outcomes.fulfilled.insert(task);
            } else {
                failed_tasks.push(task);
            }
        }
        if !failed_tasks.is_empty() {
            outcomes.missed_objectives.push(MissedObjective {
                id: object.id,
                contact_point: contact_points.first().copied(),
                is_reached_by_any_team: failed_tasks.len() < tasks.len(),
                failed_tasks,
            });
        }
        Ok(())
    }

    /// Returns the bottleneck between `objective` and the spawns and exits of the team at `team_index`.
    fn find_bottleneck(
        &self,
        team_index: usize,
        objective: &MissedObjective,
        finder: &BottleneckFinder,
    ) -> Option<Gap> {
        let scene = self.gameplay.scene;
        finder.budget.spend(self.starts.len() + scene.links.len()).ok()?;
        let TeamReach { team, reachable } = &self.teams[team_index];
        let spawn_points = iter_team_points(scene, self.starts, *team);
        let exit_points = self.graph.iter_exits(reachable).map(|exit| exit.point);
        let origins: Vec<_> = spawn_points.chain(exit_points).map(|point| point.position).collect();
        let goal = objective.contact_point.map_or(scene[objective.id].position, |point| point.position);
        finder.find_bottleneck(&origins, goal)
    }
}
