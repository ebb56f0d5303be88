//! The tangent graph of a scene, with the nodes of its spawns, objectives, teleporters and wormholes.

use maplint_formats::geometry::{Point, Rect};
use maplint_formats::scene::{Boundary, ObjectId, ObjectKind, SceneObject, WormholeKind};

use super::cell_grid::EdgeGrid;
use super::graph::{Graph, NodeId};
use super::obstacles::Obstacles;
use super::terminal::{Contact, ContactFinder};
use crate::budget::{Budget, Budgeted};
use crate::gameplay::Gameplay;

/// The index of the portal that all wormholes share.
const WORMHOLE_PORTAL: usize = 0;

/// The node of a [`Contact`].
#[derive(Clone, Copy)]
pub(super) struct Endpoint {
    pub(super) node: NodeId,
    pub(super) rank: u32,
}

/// An object at which flights start or end.
pub(super) struct Terminal {
    pub(super) object: ObjectId,
    pub(super) endpoints: Vec<Endpoint>,
}

/// The side of a [`Portal`] that a node is on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Entrance,
    Exit,
}

/// A set of entrances from each of which a ship can jump to each of a set of exits.
#[derive(Default)]
pub(super) struct Portal {
    pub(super) entrances: Vec<NodeId>,
    pub(super) exits: Vec<NodeId>,
}

/// The role of a node in a portal.
#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub(super) portal_index: usize,
    pub(super) side: Side,
    /// Set for a wormhole, which never leads to itself.
    pub(super) wormhole: Option<ObjectId>,
}

pub(super) struct Network {
    pub(super) graph: Graph,
    pub(super) spawns: Vec<Terminal>,
    pub(super) objectives: Vec<Terminal>,
    pub(super) portals: Vec<Portal>,
    /// Indexed by the node of a free point.
    gates: Vec<Option<Gate>>,
}

impl Network {
    /// Builds the network. An element of `objectives` that has several polygons is given by its first.
    pub(super) fn new(gameplay: Gameplay, objectives: &[&SceneObject], budget: &Budget) -> Budgeted<Self> {
        let scene = gameplay.scene;
        let obstacles = Obstacles::from_scene(scene);
        let wraps = scene.boundary == Boundary::Wraps;
        let bounds = if wraps { scene.bounds } else { compute_extent(gameplay, &obstacles) };
        let grid = EdgeGrid::new(&obstacles.edges, bounds, wraps, scene.ship_radius, budget)?;
        let finder = ContactFinder { grid: &grid, budget };
        let mut builder = Builder { finder, points: Vec::new(), gates: Vec::new(), portals: vec![Portal::default()] };
        let mut spawns = Vec::new();
        for spawn in gameplay.iter_spawns() {
            spawns.push(builder.add_terminal(spawn.id, &finder.find_start_contacts(spawn.position)?));
        }
        let mut terminals = Vec::new();
        for &objective in objectives {
            let mut contacts = finder.find_objective_contacts(objective)?;
            for part in scene.objects[objective.id.index() + 1..].iter().take_while(|part| part.part_index > 0) {
                contacts.extend(finder.find_objective_contacts(part)?);
            }
            terminals.push(builder.add_terminal(objective.id, &contacts));
        }
        for object in gameplay.iter_objects() {
            match object.kind {
                ObjectKind::Teleporter => builder.add_teleporter(gameplay, object)?,
                ObjectKind::Wormhole(kind) => builder.add_wormhole(object, kind)?,
                _ => {}
            }
        }
        let Builder { points, gates, portals, .. } = builder;
        Ok(Self { graph: Graph::new(grid, &points, &obstacles.corners), spawns, objectives: terminals, portals, gates })
    }

    pub(super) fn get_gate(&self, node: NodeId) -> Option<Gate> {
        *self.gates.get(node)?
    }
}

/// Returns a rectangle that contains every shortest path of a world that does not wrap.
fn compute_extent(gameplay: Gameplay, obstacles: &Obstacles) -> Rect {
    let scene = gameplay.scene;
    let vertices = obstacles.edges.iter().flat_map(|&(start, end)| [start, end]);
    let content = Rect::from_points(vertices.chain(scene.links.iter().map(|link| link.destination)));
    let content = gameplay.iter_objects().map(SceneObject::compute_bounds).fold(content, Rect::union);
    content.inflate(4.0 * scene.ship_radius)
}

/// Collects the free points of a network.
struct Builder<'a> {
    finder: ContactFinder<'a>,
    points: Vec<Point>,
    gates: Vec<Option<Gate>>,
    portals: Vec<Portal>,
}

impl Builder<'_> {
    fn add_node(&mut self, position: Point, gate: Option<Gate>) -> NodeId {
        self.points.push(position);
        self.gates.push(gate);
        self.points.len() - 1
    }

    fn add_terminal(&mut self, object: ObjectId, contacts: &[Contact]) -> Terminal {
        let add_endpoint =
            |contact: &Contact| Endpoint { node: self.add_node(contact.position, None), rank: contact.rank };
        Terminal { object, endpoints: contacts.iter().map(add_endpoint).collect() }
    }

    fn add_gate(&mut self, gate: Gate, contacts: &[Contact]) {
        for contact in contacts {
            let node = self.add_node(contact.position, Some(gate));
            let portal = &mut self.portals[gate.portal_index];
            match gate.side {
                Side::Entrance => portal.entrances.push(node),
                Side::Exit => portal.exits.push(node),
            }
        }
    }

    fn add_teleporter(&mut self, gameplay: Gameplay, teleporter: &SceneObject) -> Budgeted<()> {
        let scene = gameplay.scene;
        self.finder.budget.spend(scene.links.len() + scene.objects.len())?;
        let entrance = Gate { portal_index: self.portals.len(), side: Side::Entrance, wormhole: None };
        self.portals.push(Portal::default());
        self.add_gate(entrance, &self.finder.find_entrance_contacts(teleporter)?);
        // A ship that appears within the trigger radius jumps without flying.
        let destinations = scene.links.iter().map(|link| link.destination);
        for position in destinations.chain(scene.spawns().map(|spawn| spawn.position)) {
            if position.distance(teleporter.position) < teleporter.geometry.body_radius() {
                self.add_gate(entrance, &self.finder.find_start_contacts(position)?);
            }
        }
        for link in scene.links.iter().filter(|link| link.source == teleporter.id) {
            self.add_gate(Gate { side: Side::Exit, ..entrance }, &self.find_exit_contacts(link.destination)?);
        }
        Ok(())
    }

    fn add_wormhole(&mut self, wormhole: &SceneObject, kind: WormholeKind) -> Budgeted<()> {
        let entrance = Gate { portal_index: WORMHOLE_PORTAL, side: Side::Entrance, wormhole: Some(wormhole.id) };
        if kind != WormholeKind::Out {
            self.add_gate(entrance, &self.finder.find_entrance_contacts(wormhole)?);
        }
        if kind != WormholeKind::In {
            self.add_gate(Gate { side: Side::Exit, ..entrance }, &self.find_exit_contacts(wormhole.position)?);
        }
        Ok(())
    }

    /// As in the region graph, a ship that has no room at `position` may leave the wall on any side.
    fn find_exit_contacts(&self, position: Point) -> Budgeted<Vec<Contact>> {
        let contacts = self.finder.find_start_contacts(position)?;
        if contacts.is_empty() {
            return self.finder.find_contacts_within(position, 4.0 * self.finder.grid.ship_radius);
        }
        Ok(contacts)
    }
}
