//! Gameplay analysis of XPilot and Bitfighter maps: where ships can fly, and what stops them.
//!
//! The crate reads only the format-neutral [`Scene`](maplint_formats::scene::Scene). Start at [`Analysis`].
//!
//! ```
//! use maplint_analysis::{Analysis, Assumptions};
//! use maplint_formats::scene::SceneDetail;
//! use maplint_formats::{Compression, Document, Format, LoadMode};
//!
//! let source = "LevelFormat 2
//! RabbitGameType 10 100 30 12
//! BarrierMaker 50  -500 -500  500 -500  500 500  -500 500  -500 -500
//! BarrierMaker 50  200 -500  200 430
//! Spawn 0 0 0
//! FlagItem -1 350 0
//! ";
//! let document = Document::parse(source.into(), Format::Bitfighter, None, Compression::Plain)?;
//! let scene = document.map(LoadMode::Recovered).build_scene(SceneDetail::Analysis);
//! let assumptions = Assumptions::from_scene(&scene);
//! let analysis = Analysis::new(scene, assumptions);
//!
//! // The flag is behind a gap of 45 units, and a ship is 48 units wide.
//! let unreachable = &analysis.reachability()?.unreachable_objectives[0];
//! assert_eq!(analysis.scene()[unreachable.objectives[0]].name, "FlagItem");
//! assert_eq!(unreachable.bottleneck.map(|gap| gap.width().round()), Some(45.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Method
//!
//! 1. Walls are offset by the ship's radius and intersected with scanlines. This yields the free space of the ship's
//!    center as runs, which are joined into connected regions. A block grid converts to runs directly.
//! 2. Teleporters and wormholes add directed edges between the regions.
//! 3. Spawns and objectives are located in that graph. [`list_objectives`] defines what each team must reach.
//! 4. For each defect, a route search finds the responsible [`Gap`] and measures it exactly.
//!
//! A conservative low-resolution pass runs first, and proves most maps free of defects at a fraction of the cost.
//! Every stage has a budget of steps, and returns [`OverBudget`] if it is exceeded.

#![warn(missing_docs, unreachable_pub)]

mod analysis;
mod areas;
mod assumptions;
mod base_hazards;
mod blocks;
mod budget;
mod combat;
mod distance;
mod gameplay;
mod objectives;
mod reachability;
mod region_graph;
mod space;
pub mod symmetry;
mod terrain;

pub use analysis::Analysis;
pub use areas::ReachableArea;
pub use assumptions::Assumptions;
pub use base_hazards::{AimedCannon, BaseHazards};
pub use blocks::Location;
pub use budget::{Budgeted, OverBudget};
pub use combat::confinement::Confinement;
pub use combat::spawn_hazards::{SpawnAtFlag, SpawnHazards, SpawnUnderFire};
pub use combat::turret::TurretCoverage;
pub use distance::balance::Imbalance;
pub use distance::result::{FlightPath, Route, RouteObjective, SpawnDistance, TeamShare, Territory, Trip, Trips};
pub use distance::swapped::{ObjectiveDistance, SwappedObjectives};
pub use objectives::{Objective, ObjectiveRole, OwnerFilter, list_objectives};
pub use reachability::access::{AccessResult, Obstruction, UnreachableLoadouts, UnreachableObjects};
pub use reachability::ball::UnreachableGoals;
pub use reachability::result::{
    FacilityDefects, Hole, InsideWall, IsolatedSpawns, Leak, ObjectRef, ReachabilityResult, UnreachableObjectives,
};
pub use space::gap::Gap;
