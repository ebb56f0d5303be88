//! The geometric algorithms: free space, routes and gaps. They know nothing of teams or game modes.

pub(crate) mod block_space;
mod bucket_queue;
pub(crate) mod contour;
mod disjoint_sets;
pub(crate) mod free_space;
pub(crate) mod gap;
mod offset;
pub(crate) mod raster_grid;
pub(crate) mod resolution;
pub(crate) mod route;
mod run;
pub(crate) mod sweep;
pub(crate) mod wall_index;
