//! Shortest flights for a ship of the real size.
//!
//! A shortest path of a disk consists of arcs around convex wall corners and of segments tangent to those arcs.
//! [`graph`] finds the tangents of a corner when a search first reaches it, and [`search`] runs Dijkstra's algorithm on
//! them. [`network`] maps the objects of a scene to that graph.

pub(crate) mod balance;
mod cell_grid;
pub(crate) mod flights;
mod graph;
mod network;
mod obstacles;
mod path;
pub(crate) mod result;
mod search;
pub(crate) mod swapped;
mod terminal;
pub(crate) mod territory;
#[cfg(test)]
mod tests;
mod trip;
mod visibility;
