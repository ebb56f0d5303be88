//! Proposes the fixes for a difference of a level or polygon map.

use maplint_analysis::symmetry::{
    Counterpart, Element, Isometry, Mismatch, ShapeDifference, Site, TeamPermutation, Transform, Vacancy,
};
use maplint_formats::Map;
use maplint_formats::bitfighter::{Level, Statement, edit as level_edit};
use maplint_formats::geometry::Point;
use maplint_formats::scene::Scene;
use maplint_formats::xp2::tree::Node;
use maplint_formats::xp2::{Polygon, PolygonMap, edit as xp2_edit};

use super::report::Proposal;
use super::sides::format_position;
use crate::rules::prelude::*;

/// The vertices of a wall are compared pairwise, so a wall with more than this gets no fix that moves one.
const MAX_VERTEX_COUNT: usize = 1000;
/// One misplaced vertex leaves itself and its counterpart without an image.
const MAX_UNMATCHED_VERTEX_COUNT: usize = 2;

/// Lists the candidate fixes for `difference`, whose subject is called `noun`.
pub(super) fn list_proposals(context: &Context, difference: &ShapeDifference, noun: &str) -> Vec<Proposal> {
    let proposer = Proposer { map: context.map, scene: context.analysis().scene(), difference, noun };
    let proposals = match &difference.mismatch {
        Mismatch::Changed { counterparts } if counterparts[0].site.element == difference.subject.element => {
            proposer.propose_vertex_moves(&counterparts[0].transform)
        }
        Mismatch::Changed { counterparts } => proposer.propose_changes(counterparts),
        Mismatch::Missing { peers, vacancies } => proposer.propose_additions(peers, vacancies),
    };
    proposals.unwrap_or_default()
}

struct Proposer<'a> {
    map: &'a Map,
    scene: &'a Scene,
    difference: &'a ShapeDifference,
    noun: &'a str,
}

impl<'a> Proposer<'a> {
    fn find_source(&self, site: Site) -> Option<Source<'a>> {
        let offset = site.element.get_span(self.scene).start;
        match self.map {
            Map::Bitfighter(level) => {
                Some(Source::Statement(level, level.statement(level.text().find_line_index(offset))))
            }
            Map::Xp2(map) => Some(Source::Node(map, map.node(map.tree().find_node_at(offset)?))),
            Map::Xpilot(_) => None,
        }
    }

    /// Proposes to move one vertex of a wall that should be its own image under `transform`.
    fn propose_vertex_moves(&self, transform: &Transform) -> Option<Vec<Proposal>> {
        let source = self.find_source(self.difference.subject)?;
        let vertices = source.list_vertices();
        let images = map_points(&vertices, transform);
        let mut proposals = Vec::new();
        let destinations = self.list_unmatched(&images, &vertices)?;
        for vertex in self.list_unmatched(&vertices, &images)? {
            for &destination in destinations.iter().filter(|&&point| point != transform.isometry.map_point(vertex)) {
                let [from, to] = [vertex, destination].map(|point| format_position(self.scene, point));
                proposals.push(Proposal {
                    title: format!("Move the vertex at {from} to {to}"),
                    edits: source.move_vertex(vertex, destination),
                    follows_majority: self.difference.has_majority,
                });
            }
        }
        Some(proposals)
    }

    /// Lists the distinct `points` that are not near any of `others`. Returns `None` if they are too many.
    fn list_unmatched(&self, points: &[Point], others: &[Point]) -> Option<Vec<Point>> {
        if points.len().max(others.len()) > MAX_VERTEX_COUNT {
            return None;
        }
        let mut unmatched = Vec::new();
        for &point in points {
            let is_matched = others.iter().any(|other| other.distance(point) <= self.scene.ship_radius / 2.0);
            if !is_matched && !unmatched.contains(&point) {
                unmatched.push(point);
            }
        }
        (unmatched.len() <= MAX_UNMATCHED_VERTEX_COUNT).then_some(unmatched)
    }

    /// Returns the edits that make `target` the image of `model` under `transform`, and keep as much as they can.
    fn match_site(&self, target: Site, model: Site, transform: &Transform) -> Option<Vec<Edit>> {
        let target_source = self.find_source(target)?;
        let model_source = self.find_source(model)?;
        let vertices = target_source.list_vertices();
        let images = map_points(&model_source.list_vertices(), transform);
        if let Element::Wall(_) = target.element {
            if let Some(&[vertex]) = self.list_unmatched(&vertices, &images).as_deref()
                && let Some(&[destination]) = self.list_unmatched(&images, &vertices).as_deref()
            {
                return Some(target_source.move_vertex(vertex, destination));
            }
        } else if let Source::Statement(_, statement) = &target_source
            && let Source::Statement(_, model_statement) = &model_source
            && vertices.len() == images.len()
        {
            let team = transform.teams.map_team(model_statement.team());
            if team != statement.team() {
                return Some(vec![level_edit::set_team(statement, team)?]);
            }
            return Some(level_edit::set_world_points(statement, &images));
        }
        Some(vec![target_source.replace(model_source.copy(transform)?)])
    }

    fn propose_changes(&self, counterparts: &[Counterpart]) -> Option<Vec<Proposal>> {
        let subject = self.difference.subject;
        let noun = self.noun;
        let plural = if counterparts.len() > 1 { "s" } else { "" };
        let mut proposals = Vec::new();
        if let Some(edits) = self.match_site(subject, counterparts[0].site, &counterparts[0].transform) {
            let title = format!("Change this {noun} to match its counterpart{plural}");
            proposals.push(Proposal { title, edits, follows_majority: self.difference.has_majority });
        }
        let reverse_edits: Option<Vec<Vec<Edit>>> =
            counterparts.iter().map(|other| self.match_site(other.site, subject, &other.transform.invert())).collect();
        if let Some(edits) = reverse_edits {
            let title = format!("Change the counterpart{plural} to match this {noun}");
            proposals.push(Proposal { title, edits: edits.concat(), follows_majority: false });
        }
        Some(proposals)
    }

    /// Proposes to add the missing images of the subject, to move it to where it is its own image, or to remove it.
    fn propose_additions(&self, peers: &[Site], vacancies: &[Vacancy]) -> Option<Vec<Proposal>> {
        let subject = self.difference.subject;
        let source = self.find_source(subject)?;
        let noun = self.noun;
        let mut proposals = Vec::new();
        let copies: Option<Vec<Vec<u8>>> = vacancies.iter().map(|vacancy| source.copy(&vacancy.transform)).collect();
        if let Some(copies) = copies {
            let title = match vacancies {
                [vacancy] => format!("Add the missing {noun} at {}", format_position(self.scene, vacancy.position)),
                _ => format!("Add the {} missing counterparts", vacancies.len()),
            };
            let edits = vec![source.insert_after(&copies)];
            proposals.push(Proposal { title, edits, follows_majority: peers.len() >= vacancies.len() });
        }
        if peers.is_empty() && matches!(subject.element, Element::Object(_)) {
            let sum = vacancies.iter().fold(subject.position, |sum, vacancy| sum + vacancy.position);
            let center = sum * ((vacancies.len() + 1) as f64).recip();
            let isometry = Isometry::IDENTITY.with_image(subject.position, center);
            if let Some(copy) = source.copy(&Transform { isometry, teams: TeamPermutation::default() }) {
                let title = format!("Move this {noun} to {}", format_position(self.scene, center));
                proposals.push(Proposal { title, edits: vec![source.replace(copy)], follows_majority: false });
            }
        }
        let mut edits = vec![source.remove()];
        for &peer in peers {
            edits.push(self.find_source(peer)?.remove());
        }
        // Even in a minority, the element may be the only one that the author has drawn so far.
        let title = format!("Remove this {noun}{}", if peers.is_empty() { "" } else { " and its counterparts" });
        proposals.push(Proposal { title, edits, follows_majority: false });
        Some(proposals)
    }
}

fn map_points(points: &[Point], transform: &Transform) -> Vec<Point> {
    points.iter().map(|&point| transform.isometry.map_point(point)).collect()
}

/// The text of an element, in either format.
enum Source<'a> {
    Statement(&'a Level, Statement<'a>),
    Node(&'a PolygonMap, Node),
}

impl Source<'_> {
    fn find_polygon<'a>(map: &'a PolygonMap, node: &Node) -> Option<&'a Polygon> {
        map.polygons.iter().find(|polygon| polygon.node == node.id)
    }

    fn list_vertices(&self) -> Vec<Point> {
        match self {
            Self::Statement(_, statement) => statement.written_points().collect(),
            Self::Node(map, node) => Self::find_polygon(map, node).map(Polygon::compute_outline).unwrap_or_default(),
        }
    }

    /// Moves every occurrence of `vertex` to `destination`.
    fn move_vertex(&self, vertex: Point, destination: Point) -> Vec<Edit> {
        let mut vertices = self.list_vertices();
        vertices.iter_mut().filter(|point| **point == vertex).for_each(|point| *point = destination);
        match self {
            Self::Statement(_, statement) => level_edit::set_world_points(statement, &vertices),
            Self::Node(map, node) => Self::find_polygon(map, node)
                .map(|polygon| xp2_edit::set_vertices(map, polygon, &vertices))
                .unwrap_or_default(),
        }
    }

    /// Returns the text of the element's image under `transform`.
    fn copy(&self, transform: &Transform) -> Option<Vec<u8>> {
        let map_point = |point| transform.isometry.map_point(point);
        let map_team = |team| transform.teams.map_team(team);
        match self {
            Self::Statement(_, statement) => {
                Some(level_edit::copy_transformed_statement(statement, map_point, map_team))
            }
            Self::Node(map, node) => xp2_edit::copy_transformed_element(map, node.id, map_point, map_team),
        }
    }

    fn replace(&self, content: Vec<u8>) -> Edit {
        match self {
            Self::Statement(_, statement) => level_edit::replace_statement(statement, content),
            Self::Node(_, node) => Edit::replace(node.span, content),
        }
    }

    fn insert_after(&self, contents: &[Vec<u8>]) -> Edit {
        match self {
            Self::Statement(level, statement) => level_edit::insert_statements(level, statement.line + 1, contents),
            Self::Node(map, node) => {
                let edits = contents.iter().map(|content| xp2_edit::insert_after(map.text(), *node, content));
                Edit::insert(node.span.end, edits.flat_map(|edit| edit.text).collect::<Vec<u8>>())
            }
        }
    }

    fn remove(&self) -> Edit {
        match self {
            Self::Statement(_, statement) => level_edit::remove_statement(statement),
            Self::Node(map, node) => xp2_edit::remove_markup(map.text(), node.span),
        }
    }
}
