//! What a team needs in order to score in each game mode.

use maplint_formats::GameMode;
use maplint_formats::scene::{ObjectKind, Owner};

/// The use that a game mode makes of one kind of object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Objective {
    /// The kind of object.
    pub kind: ObjectKind,
    /// What a team does there.
    pub role: ObjectiveRole,
    /// The objects of `kind` that a team flies to.
    pub destinations: OwnerFilter,
    /// If set, each team needs at least one object of `kind` to exist that passes this filter.
    pub required: Option<OwnerFilter>,
}

/// What a team does at an objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectiveRole {
    /// Picks up a flag or ball. Any one such objective is sufficient.
    Fetch,
    /// Delivers a flag or ball. Any one such objective is sufficient.
    Deliver,
    /// Passes or destroys the object. Every such objective is necessary.
    Visit,
}

/// Selects objects by the relation of their owner to a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnerFilter {
    /// All objects.
    Any,
    /// The team's own objects.
    Own,
    /// The team's own objects and neutral ones.
    OwnOrNeutral,
    /// The objects of other teams, and neutral and hostile ones.
    NotOwn,
    /// The objects of other teams.
    Opponent,
    /// The objects of other teams and neutral ones.
    OpponentOrNeutral,
}

impl OwnerFilter {
    /// Whether an object of `owner` passes the filter for the team that has `team_number`.
    pub fn matches(self, owner: Owner, team_number: i32) -> bool {
        let is_own = owner == Owner::Team(team_number);
        let is_neutral = owner == Owner::Neutral;
        let is_opponent = matches!(owner, Owner::Team(_)) && !is_own;
        match self {
            Self::Any => true,
            Self::Own => is_own,
            Self::OwnOrNeutral => is_own || is_neutral,
            Self::NotOwn => !is_own,
            Self::Opponent => is_opponent,
            Self::OpponentOrNeutral => is_opponent || is_neutral,
        }
    }
}

/// Returns the objectives of `mode`. The list is empty if only kills score.
pub const fn list_objectives(mode: GameMode) -> &'static [Objective] {
    use ObjectKind::{Ball, Checkpoint, Core, EmptyTreasure, Flag, GoalZone, NexusZone, Treasure};
    use ObjectiveRole::{Deliver, Fetch, Visit};
    use OwnerFilter::{Any, NotOwn, Opponent, OpponentOrNeutral, Own, OwnOrNeutral};

    const CARRIED_FLAG: Objective =
        Objective { kind: Flag, role: Fetch, destinations: OwnOrNeutral, required: Some(OwnOrNeutral) };
    match mode {
        GameMode::FreeForAll | GameMode::Bitmatch => &[],
        // Balls are optional, because kills score too. Block maps have treasures; polygon maps have balls and goals.
        GameMode::Team => &[
            Objective { kind: Treasure, role: Fetch, destinations: NotOwn, required: None },
            Objective { kind: Ball, role: Fetch, destinations: NotOwn, required: None },
            Objective { kind: Treasure, role: Deliver, destinations: Own, required: None },
            Objective { kind: EmptyTreasure, role: Deliver, destinations: Own, required: None },
            Objective { kind: GoalZone, role: Deliver, destinations: Own, required: None },
        ],
        GameMode::Race => &[Objective { kind: Checkpoint, role: Visit, destinations: Any, required: Some(Any) }],
        GameMode::Ctf => &[
            Objective { kind: Flag, role: Fetch, destinations: NotOwn, required: None },
            Objective { kind: Flag, role: Deliver, destinations: Own, required: Some(Own) },
        ],
        GameMode::Htf | GameMode::Retrieve => {
            &[CARRIED_FLAG, Objective { kind: GoalZone, role: Deliver, destinations: Own, required: Some(Own) }]
        }
        GameMode::ZoneControl => {
            &[CARRIED_FLAG, Objective { kind: GoalZone, role: Deliver, destinations: Any, required: Some(NotOwn) }]
        }
        GameMode::Rabbit => &[CARRIED_FLAG],
        GameMode::Nexus => &[Objective { kind: NexusZone, role: Deliver, destinations: Any, required: Some(Any) }],
        GameMode::Soccer => &[
            Objective { kind: Ball, role: Fetch, destinations: Any, required: Some(Any) },
            Objective { kind: GoalZone, role: Deliver, destinations: OpponentOrNeutral, required: Some(NotOwn) },
        ],
        // A team attacks the cores of its opponents, and is eliminated if it has none of its own.
        GameMode::Core => &[Objective { kind: Core, role: Visit, destinations: Opponent, required: Some(Own) }],
    }
}
