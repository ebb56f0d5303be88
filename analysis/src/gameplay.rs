//! The teams, spawns and goals of a scene under given assumptions.

use maplint_formats::GameMode;
use maplint_formats::scene::{ObjectId, ObjectKind, Owner, Scene, SceneObject};

use crate::assumptions::Assumptions;
use crate::objectives::{ObjectiveRole, list_objectives};

/// A team's number, or `None` for all players of a game without teams.
pub(crate) type TeamId = Option<i32>;

/// What a team needs an object for. Objects with equal goals can substitute for each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Goal {
    role: ObjectiveRole,
    /// Set if the object has no substitute.
    unique_object: Option<ObjectId>,
}

/// A view of a scene that applies the assumptions.
#[derive(Clone, Copy)]
pub(crate) struct Gameplay<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) assumptions: &'a Assumptions,
}

impl<'a> Gameplay<'a> {
    pub(crate) fn new(scene: &'a Scene, assumptions: &'a Assumptions) -> Self {
        Self { scene, assumptions }
    }

    /// Iterates over the objects that are not ignored.
    pub(crate) fn iter_objects(self) -> impl Iterator<Item = &'a SceneObject> {
        self.scene.objects.iter().filter(move |object| !self.assumptions.ignored_objects.contains(&object.id))
    }

    /// Iterates over the spawns that at least one team uses.
    pub(crate) fn iter_spawns(self) -> impl Iterator<Item = &'a SceneObject> {
        self.iter_objects().filter(move |object| iter_teams(self.scene).any(|team| is_spawn_for(object, team)))
    }

    /// Whether `team` can score in principle.
    ///
    /// An XPilot team without a destination for balls cannot. Tournament maps use such a team for spectators.
    pub(crate) fn is_playing(self, team: TeamId) -> bool {
        let mut goals = self.iter_objects().filter_map(|object| self.find_goal(team, object));
        self.assumptions.mode != Some(GameMode::Team) || goals.any(|goal| goal.role == ObjectiveRole::Deliver)
    }

    /// Returns the reason why `team` must reach `object`, if there is one.
    pub(crate) fn find_goal(self, team: TeamId, object: &SceneObject) -> Option<Goal> {
        let objective = list_objectives(self.assumptions.mode?).iter().find(|objective| {
            objective.kind == object.kind && objective.destinations.matches(object.owner, team.unwrap_or(0))
        })?;
        let unique_object = (objective.role == ObjectiveRole::Visit).then_some(object.id);
        Some(Goal { role: objective.role, unique_object })
    }
}

/// Iterates over the teams of `scene`. Yields one `None` if it has no teams.
pub(crate) fn iter_teams(scene: &Scene) -> impl Iterator<Item = TeamId> {
    scene.teams.iter().map(|team| Some(team.number)).chain(scene.teams.is_empty().then_some(None))
}

/// Whether the ships of `team` can start at `object`.
pub(crate) fn is_spawn_for(object: &SceneObject, team: TeamId) -> bool {
    object.kind == ObjectKind::Spawn
        && team.is_none_or(|number| object.owner == Owner::Team(number) || object.owner == Owner::Neutral)
}
