//! The regions of free space, joined by the directed edges of teleporters and wormholes.

use std::sync::Arc;

use maplint_formats::geometry::Point;
use maplint_formats::scene::{LinkId, ObjectId, ObjectKind, WormholeKind};

use crate::budget::{Budget, Budgeted};
use crate::gameplay::Gameplay;
use crate::space::free_space::RegionId;
use crate::terrain::{FreePoint, Placement, Terrain};

/// Nodes are numbered in this order: the regions, the scene's objects, and one hub that connects all wormholes.
type NodeId = usize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    source: NodeId,
    target: NodeId,
}

/// The nodes that a traversal visited.
pub(crate) struct NodeSet(Vec<bool>);

impl NodeSet {
    pub(crate) fn contains(&self, node: NodeId) -> bool {
        self.0[node]
    }
}

/// The destination of a link at which a ship is free to move.
#[derive(Clone, Copy)]
pub(crate) struct Exit {
    pub(crate) link: LinkId,
    pub(crate) point: FreePoint,
}

pub(crate) struct RegionGraph {
    pub(crate) terrain: Arc<Terrain>,
    exits: Vec<Exit>,
    /// Sorted, and without duplicates.
    edges: Vec<Edge>,
}

impl RegionGraph {
    pub(crate) fn new(terrain: Arc<Terrain>, gameplay: Gameplay, budget: &Budget) -> Budgeted<Self> {
        let mut graph = Self { terrain, exits: Vec::new(), edges: Vec::new() };
        for link in &gameplay.scene.links {
            if let Placement::Free(point) = graph.terrain.place_ship(link.destination, budget)? {
                graph.exits.push(Exit { link: link.id, point });
            }
        }
        for object in gameplay.iter_objects() {
            let hub = graph.get_wormhole_hub();
            let entrance_target = match object.kind {
                ObjectKind::Teleporter => Some(graph.get_object_node(object.id)),
                ObjectKind::Wormhole(WormholeKind::Normal | WormholeKind::In) => Some(hub),
                _ => None,
            };
            if let Some(target) = entrance_target {
                let points = graph.terrain.find_contact_points(object, budget)?;
                graph.edges.extend(points.iter().map(|point| Edge { source: point.region, target }));
            }
            if matches!(object.kind, ObjectKind::Wormhole(WormholeKind::Normal | WormholeKind::Out)) {
                graph.add_exit_edges(hub, object.position, budget)?;
            }
        }
        for link in &gameplay.scene.links {
            graph.add_exit_edges(graph.get_object_node(link.source), link.destination, budget)?;
        }
        graph.edges.sort_unstable();
        graph.edges.dedup();
        Ok(graph)
    }

    /// Connects `source` to each region that a ship may enter after it appears at `position`.
    fn add_exit_edges(&mut self, source: NodeId, position: Point, budget: &Budget) -> Budgeted<()> {
        if let Placement::Free(point) = self.terrain.place_ship(position, budget)? {
            self.edges.push(Edge { source, target: point.region });
        } else {
            let points = self.terrain.find_points_within(position, 4.0 * self.terrain.scene.ship_radius, budget)?;
            self.edges.extend(points.iter().map(|point| Edge { source, target: point.region }));
        }
        Ok(())
    }

    fn get_object_node(&self, id: ObjectId) -> NodeId {
        self.terrain.space.region_count() + id.index()
    }

    fn get_wormhole_hub(&self) -> NodeId {
        self.terrain.space.region_count() + self.terrain.scene.objects.len()
    }

    /// Returns the nodes that ships can reach from any of `regions`.
    pub(crate) fn find_reachable_from(&self, regions: impl IntoIterator<Item = RegionId>) -> NodeSet {
        self.traverse_graph(&self.edges, regions.into_iter().collect())
    }

    /// Returns the nodes from which ships can reach any of `regions`.
    pub(crate) fn find_leading_to(&self, regions: impl IntoIterator<Item = RegionId>) -> NodeSet {
        let reverse_edge = |edge: &Edge| Edge { source: edge.target, target: edge.source };
        let mut reversed_edges: Vec<Edge> = self.edges.iter().map(reverse_edge).collect();
        reversed_edges.sort_unstable();
        self.traverse_graph(&reversed_edges, regions.into_iter().collect())
    }

    /// Runs a depth-first search along the sorted `edges`, from the nodes in `stack`.
    fn traverse_graph(&self, edges: &[Edge], mut stack: Vec<NodeId>) -> NodeSet {
        let mut is_visited = vec![false; self.get_wormhole_hub() + 1];
        while let Some(node) = stack.pop() {
            if is_visited[node] {
                continue;
            }
            is_visited[node] = true;
            let first_index = edges.partition_point(|edge| edge.source < node);
            stack.extend(edges[first_index..].iter().take_while(|edge| edge.source == node).map(|edge| edge.target));
        }
        NodeSet(is_visited)
    }

    /// Whether ships in `region` can enter a teleporter or a wormhole.
    pub(crate) fn has_entrance(&self, region: RegionId) -> bool {
        self.edges.binary_search_by_key(&region, |edge| edge.source).is_ok()
    }

    /// Whether the traversal that visited `nodes` has entered a wormhole.
    pub(crate) fn contains_wormhole_entrance(&self, nodes: &NodeSet) -> bool {
        nodes.contains(self.get_wormhole_hub())
    }

    /// Iterates over the regions in `nodes`.
    pub(crate) fn iter_regions(&self, nodes: &NodeSet) -> impl Iterator<Item = RegionId> {
        (0..self.terrain.space.region_count()).filter(|&region| nodes.contains(region))
    }

    /// Iterates over the exits of the teleporters in `nodes`.
    pub(crate) fn iter_exits(&self, nodes: &NodeSet) -> impl Iterator<Item = Exit> {
        let is_used = |exit: &Exit| nodes.contains(self.get_object_node(self.terrain.scene[exit.link].source));
        self.exits.iter().copied().filter(is_used)
    }
}
