//! Playability analysis: the reachability rules and the reachable areas.

mod angles;
mod budget;
mod checked_map;
mod grids;
mod leaks;
mod levels;
mod polygon_maps;
mod symmetry;
mod symmetry_mutations;
mod templates;
