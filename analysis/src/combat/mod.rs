//! The effect of Bitfighter's turrets and force fields on ships, and of a spawn's surroundings.

pub(crate) mod confinement;
mod line_of_sight;
pub(crate) mod spawn_hazards;
pub(crate) mod turret;
