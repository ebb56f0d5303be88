//! The description of a difference between walls or objects that should correspond.

use maplint_formats::Span;
use maplint_formats::geometry::Point;
use maplint_formats::scene::{LinkId, ObjectId, Scene, WallId};

use crate::symmetry::group::Transform;

/// A part of a scene that has a statement or an XML element of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    /// An object other than a teleporter.
    Object(ObjectId),
    /// A teleporter's entrance, with one of its exits.
    Link(LinkId),
    /// A wall.
    Wall(WallId),
}

impl Element {
    /// Returns the source text of the element in `scene`.
    pub fn get_span(self, scene: &Scene) -> Span {
        match self {
            Self::Object(id) => scene[id].span,
            Self::Link(id) => scene[id].span,
            Self::Wall(id) => scene[id].span,
        }
    }
}

/// An element that is involved in a difference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    /// The element.
    pub element: Element,
    /// The position of an object, or a point at which a wall differs.
    pub position: Point,
}

/// An element that the subject of a difference should be an image of.
#[derive(Clone, Debug, PartialEq)]
pub struct Counterpart {
    /// The element. A wall that should be symmetric in itself is its own counterpart.
    pub site: Site,
    /// Maps the element to what the subject should be.
    pub transform: Transform,
}

/// A location that lacks an image of the subject of a difference.
#[derive(Clone, Debug, PartialEq)]
pub struct Vacancy {
    /// The image of the subject's position.
    pub position: Point,
    /// Maps the subject to the missing element.
    pub transform: Transform,
}

/// How the subject of a difference breaks the symmetry.
#[derive(Clone, Debug, PartialEq)]
pub enum Mismatch {
    /// Its position, shape, direction or owner differs from that of its counterparts.
    Changed {
        /// Never empty. They agree with each other.
        counterparts: Vec<Counterpart>,
    },
    /// Some of its images do not exist.
    Missing {
        /// The images that exist.
        peers: Vec<Site>,
        /// The images that do not exist. Never empty.
        vacancies: Vec<Vacancy>,
    },
}

/// One location at which a level or polygon map breaks its symmetry.
#[derive(Clone, Debug, PartialEq)]
pub struct ShapeDifference {
    /// The outlier, or an element whose image is missing.
    pub subject: Site,
    /// What differs.
    pub mismatch: Mismatch,
    /// Whether one version outnumbers the other. Otherwise either may be wrong.
    pub has_majority: bool,
}

impl ShapeDifference {
    /// Lists the subject, and then its counterparts or peers.
    pub fn list_sites(&self) -> Vec<Site> {
        let mut sites = vec![self.subject];
        match &self.mismatch {
            Mismatch::Changed { counterparts } => sites.extend(counterparts.iter().map(|counterpart| counterpart.site)),
            Mismatch::Missing { peers, .. } => sites.extend(peers),
        }
        sites
    }
}
