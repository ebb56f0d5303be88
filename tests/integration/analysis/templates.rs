//! The templates of `maplint new` are fair for every mode, team count and size.

use std::collections::BTreeSet;

use maplint_analysis::{Analysis, Assumptions};
use maplint_formats::scene::SceneDetail;
use maplint_formats::{Format, GameMode, LoadMode};
use maplint_ide::templates::{TemplateOptions, list_modes};
use maplint_test_support::parse_document;

const MAX_TEAM_COUNT: usize = 9;

/// Returns a description of each template of `format` and `size` for which `is_fair` is false.
fn list_unfair_templates(format: Format, size: Option<&str>, is_fair: fn(&Analysis) -> bool) -> Vec<String> {
    let size = size.map(|size| size.parse().unwrap());
    let mut descriptions = Vec::new();
    let mut template_count = 0;
    for mode in list_modes(format) {
        for team_count in 1..=MAX_TEAM_COUNT {
            let Ok(options) = TemplateOptions::new(format, "map", size, Some(team_count), Some(mode)) else { continue };
            let document = parse_document(options.render(), format);
            let scene = document.map(LoadMode::Recovered).build_scene(SceneDetail::Source);
            let assumptions = Assumptions::from_scene(&scene);
            if !is_fair(&Analysis::new(scene, assumptions)) {
                descriptions.push(options.to_string());
            }
            template_count += 1;
        }
    }
    assert!(template_count >= MAX_TEAM_COUNT, "only {template_count} templates are valid");
    descriptions
}

/// Whether the map has an exact symmetry, and no difference that breaks another.
fn is_symmetric(analysis: &Analysis) -> bool {
    let result = analysis.symmetry().unwrap();
    result.symmetries.iter().any(|symmetry| symmetry.difference_count == 0)
        && result.grid_differences.is_empty()
        && result.shape_differences.is_empty()
}

/// Whether the map is symmetric, and its exact symmetries map the first team onto every other team.
fn are_teams_interchangeable(analysis: &Analysis) -> bool {
    let teams = &analysis.scene().teams;
    let symmetries = &analysis.symmetry().unwrap().symmetries;
    let mut orbit: BTreeSet<i32> = teams.iter().take(1).map(|team| team.number).collect();
    for _ in teams {
        for symmetry in symmetries.iter().filter(|symmetry| symmetry.difference_count == 0) {
            let images: Vec<i32> = orbit.iter().map(|&team| symmetry.transform.teams.map_team(team)).collect();
            orbit.extend(images);
        }
    }
    is_symmetric(analysis) && orbit.len() == teams.len()
}

#[test]
fn the_teams_of_levels_are_interchangeable() {
    for size in [None, Some("1500"), Some("1501x4000")] {
        assert_eq!(list_unfair_templates(Format::Bitfighter, size, are_teams_interchangeable), [""; 0]);
    }
}

#[test]
fn the_teams_of_polygon_maps_are_interchangeable() {
    for size in [None, Some("1120"), Some("3333x1121")] {
        assert_eq!(list_unfair_templates(Format::Xp2, size, are_teams_interchangeable), [""; 0]);
    }
}

#[test]
fn block_maps_are_symmetric_and_their_teams_are_interchangeable_at_the_default_size() {
    assert_eq!(list_unfair_templates(Format::Xpilot, None, are_teams_interchangeable), [""; 0]);
    for size in ["32", "33x35", "50x70", "100x32", "61x47"] {
        assert_eq!(list_unfair_templates(Format::Xpilot, Some(size), is_symmetric), [""; 0]);
    }
}

/// Whether every team can score, and the longest trip exceeds the shortest by at most 3%.
fn are_trips_balanced(analysis: &Analysis) -> bool {
    if analysis.scene().teams.len() < 2 {
        return true;
    }
    let trips = analysis.trips().unwrap();
    let has_trips = analysis.scene().mode != GameMode::Bitmatch;
    !has_trips
        || (trips.teams.iter().all(|trip| trip.length.is_some())
            && trips.compute_spread().is_some_and(|spread| spread <= 0.03))
}

#[test]
fn scoring_trips_differ_by_at_most_three_percent() {
    for format in [Format::Bitfighter, Format::Xp2, Format::Xpilot] {
        assert_eq!(list_unfair_templates(format, None, are_trips_balanced), [""; 0]);
    }
    for size in ["32", "33x35", "50x70", "100x32", "61x47"] {
        assert_eq!(list_unfair_templates(Format::Xpilot, Some(size), are_trips_balanced), [""; 0]);
    }
    assert_eq!(list_unfair_templates(Format::Xp2, Some("1121x3333"), are_trips_balanced), [""; 0]);
}
