//! Dijkstra's algorithm on the tangent graph. A corner can have several labels, one for each useful arrival angle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use maplint_formats::geometry::Point;

use super::cell_grid::RELATIVE_TOLERANCE;
use super::graph::{ANGLE_TOLERANCE, Node, NodeId, Turn};
use super::network::{Endpoint, Gate, Network, Side};
use crate::budget::{Budget, Budgeted};

/// The cost of one rank of an endpoint, in ship radii. It exceeds the length of any flight.
const RANK_PENALTY: f64 = 1e6;
const STEPS_PER_LABEL: usize = 16;

/// An index into the labels of a [`SearchTree`].
type LabelId = usize;

/// How a ship moves from the parent of a label to the label.
#[derive(Clone, Copy)]
pub(super) enum Step {
    /// It starts at the label, or arrives through a portal.
    Appear,
    /// It follows the parent's arc to `source_angle`, and then a tangent to a node that is `displacement` away.
    Fly { source_angle: f64, displacement: Point },
}

/// One way to arrive at a node.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub(super) node: NodeId,
    pub(super) angle: f64,
    pub(super) step: Step,
    /// The distance flown.
    pub(super) length: f64,
    /// The penalty for the rank of the endpoint at which the flight started.
    penalty: f64,
    turn: Turn,
    parent: Option<LabelId>,
    /// The previous label of the same node.
    sibling: Option<LabelId>,
}

impl Label {
    fn new(node: NodeId, penalty: f64) -> Self {
        Self { node, angle: 0.0, step: Step::Appear, length: 0.0, penalty, turn: 0, parent: None, sibling: None }
    }

    fn compute_cost(&self) -> f64 {
        self.penalty + self.length
    }

    /// Returns the length of the arc to `angle`, if a ship that arrives with this label reaches it by `turn`.
    fn measure_arc(&self, node: &Node, turn: Turn, angle: f64) -> Option<f64> {
        let rotation = f64::from(turn) * (angle - self.angle);
        (turn == self.turn && rotation >= -ANGLE_TOLERANCE).then(|| node.radius * rotation.max(0.0))
    }
}

/// The shortest flights from a set of endpoints to all nodes.
pub(super) struct SearchTree {
    labels: Vec<Label>,
    /// The most recent label of each node.
    last_labels: Vec<Option<LabelId>>,
}

impl SearchTree {
    /// Searches from `sources`. Portals are entered from `entry_side`, so [`Side::Exit`] searches backward in time.
    pub(super) fn new(
        network: &Network,
        sources: &[Endpoint],
        entry_side: Option<Side>,
        budget: &Budget,
    ) -> Budgeted<Self> {
        budget.spend(network.graph.nodes.len())?;
        let mut search = Search {
            network,
            budget,
            entry_side,
            tree: Self { labels: Vec::new(), last_labels: vec![None; network.graph.nodes.len()] },
            queue: BinaryHeap::new(),
            used_gates: vec![Vec::new(); network.portals.len()],
        };
        for source in sources {
            search.insert_label(Label::new(source.node, compute_penalty(network, source)))?;
        }
        while let Some(Reverse(entry)) = search.queue.pop() {
            search.expand_label(entry.label)?;
        }
        Ok(search.tree)
    }

    fn iter_labels(&self, node: NodeId) -> impl Iterator<Item = &Label> {
        let get_label = |id: Option<LabelId>| id.map(|id| &self.labels[id]);
        successors(get_label(self.last_labels[node]), move |label| get_label(label.sibling))
    }

    /// Returns the label of the shortest flight to the reachable `targets` of the lowest rank.
    pub(super) fn find_best_label(&self, network: &Network, targets: &[Endpoint]) -> Option<&Label> {
        let mut best_label = None;
        let mut min_cost = f64::INFINITY;
        for target in targets {
            for label in self.iter_labels(target.node) {
                let cost = label.compute_cost() + compute_penalty(network, target);
                if cost < min_cost {
                    min_cost = cost;
                    best_label = Some(label);
                }
            }
        }
        best_label
    }

    /// Returns the labels of a flight, from its source to `last_label`.
    pub(super) fn trace_labels<'a>(&'a self, last_label: &'a Label) -> Vec<&'a Label> {
        let mut labels: Vec<&Label> =
            successors(Some(last_label), |label| label.parent.map(|id| &self.labels[id])).collect();
        labels.reverse();
        labels
    }

    /// Returns the length of the shortest flight to `point`, a free point that need not be in the graph.
    pub(super) fn measure_point(&self, network: &Network, point: &Node, budget: &Budget) -> Budgeted<Option<f64>> {
        let graph = &network.graph;
        let tangents = graph.get_tangents(point, budget)?;
        budget.spend(tangents.len())?;
        let mut min_length = None;
        for tangent in tangents {
            let node = &graph.nodes[tangent.target];
            for label in self.iter_labels(tangent.target) {
                // The ship flies along `tangent` in reverse.
                let Some(arc) = label.measure_arc(node, -tangent.target_turn, tangent.target_angle) else { continue };
                let length = label.length + arc + tangent.length;
                if min_length.is_none_or(|min_length| length < min_length)
                    && graph.is_arc_clear(node, [label.angle, tangent.target_angle], budget)?
                    && graph.is_tangent_clear(point, tangent, budget)?
                {
                    min_length = Some(length);
                }
            }
        }
        Ok(min_length)
    }
}

fn compute_penalty(network: &Network, endpoint: &Endpoint) -> f64 {
    f64::from(endpoint.rank) * RANK_PENALTY * network.graph.grid.ship_radius
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueueEntry {
    /// Non-negative floats are ordered like their bits.
    cost_bits: u64,
    label: LabelId,
}

struct Search<'a> {
    network: &'a Network,
    budget: &'a Budget,
    entry_side: Option<Side>,
    tree: SearchTree,
    queue: BinaryHeap<Reverse<QueueEntry>>,
    /// The gates through which each portal has been entered.
    used_gates: Vec<Vec<Gate>>,
}

impl Search<'_> {
    fn find_entry_gate(&self, node: NodeId) -> Option<Gate> {
        self.network.get_gate(node).filter(|gate| Some(gate.side) == self.entry_side)
    }

    fn insert_label(&mut self, label: Label) -> Budgeted<()> {
        self.budget.spend(STEPS_PER_LABEL)?;
        let id = self.tree.labels.len();
        let sibling = self.tree.last_labels[label.node].replace(id);
        self.tree.labels.push(Label { sibling, ..label });
        // A shortest path never bends at a free point, so flying to one ends the path unless it is a gate.
        let can_continue = matches!(label.step, Step::Appear)
            || self.network.graph.nodes[label.node].is_corner()
            || self.find_entry_gate(label.node).is_some();
        if can_continue {
            self.queue.push(Reverse(QueueEntry { cost_bits: label.compute_cost().to_bits(), label: id }));
        }
        Ok(())
    }

    /// Whether another label reaches the point of `label` at a lower cost, or an equal one if `includes_ties`.
    fn is_dominated(&self, label: &Label, includes_ties: bool) -> Budgeted<bool> {
        let graph = &self.network.graph;
        let node = &graph.nodes[label.node];
        let tolerance = RELATIVE_TOLERANCE * graph.grid.ship_radius;
        for other in self.tree.iter_labels(label.node) {
            let saving = label.compute_cost() - other.compute_cost() - node.radius * (label.angle - other.angle).abs();
            let min_saving = if includes_ties && other.turn == label.turn { -tolerance } else { tolerance };
            if saving > min_saving && graph.is_arc_clear(node, [other.angle, label.angle], self.budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn expand_label(&mut self, id: LabelId) -> Budgeted<()> {
        let label = self.tree.labels[id];
        if self.is_dominated(&label, false)? {
            return Ok(());
        }
        if let Some(gate) = self.find_entry_gate(label.node) {
            return self.enter_portal(id, gate);
        }
        let graph = &self.network.graph;
        let node = &graph.nodes[label.node];
        let tangents = graph.get_tangents(node, self.budget)?;
        self.budget.spend(tangents.len())?;
        for tangent in tangents {
            let Some(arc) = label.measure_arc(node, tangent.source_turn, tangent.source_angle) else { continue };
            let successor = Label {
                node: tangent.target,
                angle: tangent.target_angle,
                step: Step::Fly { source_angle: tangent.source_angle, displacement: tangent.displacement },
                length: label.length + arc + tangent.length,
                turn: tangent.target_turn,
                parent: Some(id),
                ..label
            };
            if !self.is_dominated(&successor, true)?
                && graph.is_arc_clear(node, [label.angle, tangent.source_angle], self.budget)?
                && graph.is_tangent_clear(node, tangent, self.budget)?
            {
                self.insert_label(successor)?;
            }
        }
        Ok(())
    }

    fn enter_portal(&mut self, id: LabelId, gate: Gate) -> Budgeted<()> {
        // The first wormhole leads to all others, and the second also to the first. Later ones add nothing.
        let used_gates = &mut self.used_gates[gate.portal_index];
        if used_gates.len() == 2 || used_gates.iter().any(|used_gate| used_gate.wormhole == gate.wormhole) {
            return Ok(());
        }
        used_gates.push(gate);
        let label = self.tree.labels[id];
        let portal = &self.network.portals[gate.portal_index];
        for &node in if gate.side == Side::Entrance { &portal.exits } else { &portal.entrances } {
            let is_same_wormhole = gate.wormhole.is_some()
                && self.network.get_gate(node).is_some_and(|other| other.wormhole == gate.wormhole);
            if !is_same_wormhole {
                self.insert_label(Label { node, step: Step::Appear, parent: Some(id), ..label })?;
            }
        }
        Ok(())
    }
}
