//! Describes a difference of a level or polygon map.

use maplint_analysis::symmetry::{Counterpart, Element, Mismatch, ShapeDifference, Site, Vacancy};
use maplint_formats::Map;
use maplint_formats::geometry::Point;
use maplint_formats::scene::{Boundary, Owner, Scene, SceneObject};

use super::report::Report;
use super::shape_fixes::list_proposals;
use super::sides::{Side, add_article, contrast_sides, find_owning_team, format_position, get_severity};
use crate::rules::prelude::*;

/// Returns `None` if a statement that the game drops or misparses may be the cause.
pub(super) fn build_report(context: &Context, difference: &ShapeDifference) -> Option<Report> {
    let scene = context.analysis().scene();
    let subject = difference.subject;
    let involved_spans: Vec<Span> = difference.list_sites().iter().map(|site| site.element.get_span(scene)).collect();
    if let Map::Bitfighter(level) = context.map {
        let taint = context.taint();
        let directive = level.statement(context.text.find_line_index(involved_spans[0].start)).directive()?;
        if taint.are_teams_tainted() || taint.is_class_tainted(directive.class) {
            return None;
        }
    }
    // An XML element can have hundreds of lines, so only its first is marked.
    let truncate = |span: &Span| {
        let line = context.text.line_content_span(context.text.find_line_index(span.start));
        Span::new(span.start, span.end.min(line.end))
    };
    let span = truncate(&involved_spans[0]);
    let (message, label) = match &difference.mismatch {
        Mismatch::Changed { counterparts } => (describe_change(scene, subject, &counterparts[0]), "the counterpart"),
        Mismatch::Missing { vacancies, .. } => (describe_absence(scene, subject, vacancies), "an existing counterpart"),
    };
    Some(Report {
        severity: get_severity(scene),
        span,
        position: subject.position,
        message,
        counterpart_spans: involved_spans.iter().map(truncate).filter(|&other| other != span).collect(),
        label,
        proposals: list_proposals(context, difference, get_noun(scene, subject.element)),
        involved_spans,
    })
}

fn find_object(scene: &Scene, element: Element) -> Option<&SceneObject> {
    match element {
        Element::Object(id) => Some(&scene[id]),
        Element::Link(id) => Some(&scene[scene[id].source]),
        Element::Wall(_) => None,
    }
}

fn get_noun(scene: &Scene, element: Element) -> &'static str {
    find_object(scene, element).map_or("wall", |object| object.name)
}

fn get_owner(scene: &Scene, element: Element) -> Owner {
    find_object(scene, element).map_or(Owner::Neutral, |object| object.owner)
}

fn describe_owner(scene: &Scene, owner: Owner) -> String {
    match owner {
        Owner::Neutral => "neutral".into(),
        Owner::Hostile => "hostile".into(),
        Owner::Team(number) => {
            scene.find_team(number).map_or_else(|| format!("team {number}'s"), |team| format!("{}'s", team.name))
        }
    }
}

/// Formats a phrase such as "Red's Turret at (300, 0)" or "the wall at (0, 50)".
fn describe_site(scene: &Scene, site: Site) -> String {
    let team = find_owning_team(scene, get_owner(scene, site.element));
    let determiner = team.map_or_else(|| "the".into(), |team| format!("{}'s", team.name));
    format!("{determiner} {} at {}", get_noun(scene, site.element), format_position(scene, site.position))
}

fn describe_absence(scene: &Scene, subject: Site, vacancies: &[Vacancy]) -> String {
    let owner = get_owner(scene, subject.element);
    let present = Side { content: add_article(get_noun(scene, subject.element)), position: subject.position, owner };
    let Vacancy { position, transform } = &vacancies[0];
    let absent = Side { content: "none".into(), position: *position, owner: transform.teams.map_owner(owner) };
    let mut message = contrast_sides(scene, &present, &absent);
    if vacancies.len() > 1 {
        message += &format!(" (and it lacks {} counterparts in all)", vacancies.len());
    }
    message
}

fn describe_change(scene: &Scene, subject: Site, Counterpart { site, transform }: &Counterpart) -> String {
    let locate = |position| format_position(scene, position);
    let description = describe_site(scene, subject);
    let counterpart = describe_site(scene, *site);
    let Some((object, model)) = find_object(scene, subject.element).zip(find_object(scene, site.element)) else {
        let relation = if subject.element == site.element { "its corresponding part" } else { "the wall" };
        return format!("{description} does not match {relation} at {}", locate(site.position));
    };
    let expected_position = wrap_position(scene, transform.isometry.map_point(site.position));
    if expected_position.distance(subject.position) > scene.ship_radius {
        return format!("{description} would be at {} to match {counterpart}", locate(expected_position));
    }
    let expected_owner = transform.teams.map_owner(model.owner);
    let is_team_ignored = scene.teams.is_empty() && object.owner != Owner::Hostile && model.owner != Owner::Hostile;
    if expected_owner != object.owner && !is_team_ignored {
        return format!(
            "the {} at {} is {}, but would be {} to match {counterpart}",
            object.name,
            locate(subject.position),
            describe_owner(scene, object.owner),
            describe_owner(scene, expected_owner)
        );
    }
    if let [Element::Link(link), Element::Link(model_link)] = [subject.element, site.element] {
        let expected_exit = locate(wrap_position(scene, transform.isometry.map_point(scene[model_link].destination)));
        let exit = locate(scene[link].destination);
        return format!("{description} leads to {exit}, but would lead to {expected_exit} to match {counterpart}");
    }
    let property = if object.geometry.outline().is_some() { "shape" } else { "direction" };
    format!("{description} has another {property} than {counterpart}")
}

fn wrap_position(scene: &Scene, position: Point) -> Point {
    if scene.boundary != Boundary::Wraps {
        return position;
    }
    Point::new(position.x.rem_euclid(scene.bounds.max.x), position.y.rem_euclid(scene.bounds.max.y))
}
