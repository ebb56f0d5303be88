//! The format-neutral view of a map. Rendering and gameplay analysis are written once, against [`Scene`].
//!
//! Positions are in the game's own units and axes, so they can be displayed without conversion.

mod id;
mod object;
mod source;
mod style;
mod wall;

use std::ops::Index;

pub use id::{LinkId, ObjectId, WallId};
pub use object::{Direction, Geometry, GravityKind, Link, ObjectKind, Owner, SceneObject, WormholeKind};
pub use source::Vertex;
pub use style::{Color, Paint};
pub use wall::{Grid, Solid, Wall, WallKind};

use crate::geometry::{Point, Rect};
use crate::{Game, GameMode, Span};

/// How much a scene includes. Each level includes the levels before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SceneDetail {
    /// Only what determines where a ship can fly, what it must reach, and what turrets and beams cover.
    Analysis,
    /// Also decorations, all blocks, and the headings of bases.
    Rendering,
    /// Also [`Wall::vertices`] and [`SceneObject::vertices`], which map each coordinate to its source text.
    Source,
}

/// The walls, objects and teams of a map, as the game loads them. Index it with the id of an object, wall or link.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The game that loads the map.
    pub game: Game,
    /// The map's title. May be empty.
    pub name: String,
    /// The map's author. May be empty.
    pub author: String,
    /// The mode in effect after loading.
    pub mode: GameMode,
    /// The maximum number of players, if the map limits it.
    pub max_player_count: Option<usize>,
    /// The plural name of the unit of length, such as "blocks".
    pub unit: &'static str,
    /// Whether y increases toward the top of the screen.
    pub y_up: bool,
    /// The world, or the bounding box of all content if `boundary` is [`Boundary::Open`].
    pub bounds: Rect,
    /// The behavior of the edge of `bounds`.
    pub boundary: Boundary,
    /// Half the width of the narrowest passage that a ship fits through.
    pub ship_radius: f64,
    /// The vertices of a ship that faces along x. Empty if a ship cannot get stuck where it spawns.
    pub ship_hull: &'static [Point],
    /// Empty unless players are divided into teams.
    pub teams: Vec<Team>,
    /// The terrain of a block map, which has no `walls` or `solids`.
    pub grid: Option<Grid>,
    /// The walls of a polygon map or level, in source order.
    pub walls: Vec<Wall>,
    /// The collision polygons of `walls`, in the same order. In a wrapping world they may extend past `bounds`.
    pub solids: Vec<Solid>,
    /// Everything that is not a wall.
    pub objects: Vec<SceneObject>,
    /// The destinations of teleporters.
    pub links: Vec<Link>,
    /// Whether a script may add or remove walls and objects.
    pub has_script: bool,
}

impl Scene {
    /// Iterates over the objects of one `kind`.
    pub fn objects_of(&self, kind: ObjectKind) -> impl Iterator<Item = &SceneObject> {
        self.objects.iter().filter(move |object| object.kind == kind)
    }

    /// Iterates over XPilot's bases or Bitfighter's spawns.
    pub fn spawns(&self) -> impl Iterator<Item = &SceneObject> {
        self.objects_of(ObjectKind::Spawn)
    }

    /// Returns the collision polygons of `wall`.
    pub fn get_solids(&self, wall: WallId) -> &[Solid] {
        let start = self.solids.partition_point(|solid| solid.wall < wall);
        let end = self.solids.partition_point(|solid| solid.wall <= wall);
        &self.solids[start..end]
    }

    /// Returns the team that has `number`.
    pub fn find_team(&self, number: i32) -> Option<&Team> {
        self.teams.iter().find(|team| team.number == number)
    }
}

impl Index<ObjectId> for Scene {
    type Output = SceneObject;

    fn index(&self, id: ObjectId) -> &SceneObject {
        &self.objects[id.index()]
    }
}

impl Index<WallId> for Scene {
    type Output = Wall;

    fn index(&self, id: WallId) -> &Wall {
        &self.walls[id.index()]
    }
}

impl Index<LinkId> for Scene {
    type Output = Link;

    fn index(&self, id: LinkId) -> &Link {
        &self.links[id.index()]
    }
}

/// What happens to a ship at the edge of [`Scene::bounds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boundary {
    /// The ship cannot cross the edge.
    Solid,
    /// The ship reenters at the opposite edge.
    Wraps,
    /// The world is unbounded.
    Open,
}

/// A team that players can join.
#[derive(Clone, Debug)]
pub struct Team {
    /// The number that [`Owner::Team`] refers to.
    pub number: i32,
    /// The display name.
    pub name: String,
    /// The display color.
    pub color: Color,
    /// The team's declaration or first base. Empty for a team that the game adds.
    pub span: Span,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Compression, Document, Format, LoadMode};

    const LEVEL: &str =
        "LevelFormat 2\nBarrierMaker 10 0 0  100 0  100 100\nPolyWall 200 0 300 0 300 90\nSpawn 0 5 60\n";

    fn build_scene(source: &str, format: Format, detail: SceneDetail) -> Scene {
        let document = Document::parse(source.into(), format, None, Compression::Plain).unwrap();
        document.map(LoadMode::Recovered).build_scene(detail)
    }

    fn list_vertex_texts<'a>(source: &'a str, vertices: &[Vertex]) -> Vec<&'a str> {
        vertices.iter().map(|vertex| &source[vertex.span.start..vertex.span.end]).collect()
    }

    #[test]
    fn solids_belong_to_their_wall() {
        let scene = build_scene(LEVEL, Format::Bitfighter, SceneDetail::Analysis);
        let solid_counts: Vec<usize> = scene.walls.iter().map(|wall| scene.get_solids(wall.id).len()).collect();
        assert_eq!(solid_counts, [2, 1]);
    }

    #[test]
    fn level_vertices_have_spans_only_at_source_detail() {
        let scene = build_scene(LEVEL, Format::Bitfighter, SceneDetail::Source);
        assert_eq!(list_vertex_texts(LEVEL, &scene.walls[0].vertices), ["0 0", "100 0", "100 100"]);
        assert_eq!(list_vertex_texts(LEVEL, &scene.spawns().next().unwrap().vertices), ["5 60"]);
        assert!(build_scene(LEVEL, Format::Bitfighter, SceneDetail::Rendering).walls[0].vertices.is_empty());
    }

    #[test]
    fn polygon_vertices_map_to_their_elements() {
        let tags = [
            r#"<Polygon x="640" y="640">"#,
            r#"<Offset x="6400" y="0"/>"#,
            r#"<Offset x="0" y="6400"/>"#,
            r#"<Offset x="-6400" y="-6400"/>"#,
        ];
        let source = format!("<XPilotMap><GeneralOptions/>{}</Polygon></XPilotMap>", tags.concat());
        let scene = build_scene(&source, Format::Xp2, SceneDetail::Source);
        assert_eq!(list_vertex_texts(&source, &scene.walls[0].vertices), tags);
        assert_eq!(scene.walls[0].vertices[2].position, Point::new(110.0, 110.0));
    }
}
