//! One mistake in a symmetric map is reported on its line, or labeled there.
//!
//! The environment variable `SYMMETRY_MAPS` names other directories of maps, separated by colons.

use maplint_formats::scene::{ObjectKind, Owner, Scene, SceneDetail};
use maplint_formats::{Document, Edit, Format, LoadMode, Span};
use maplint_rules::{Finding, Settings, lint};
use maplint_test_support::{create_rng, load_fixtures, parse_document, scale_case_count};
use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

use super::symmetry::{analyze_symmetry, list_lines};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mutation {
    LostObject,
    LostWall,
    WrongTeam,
    /// In a block map, a turned slope.
    WrongObjectCoordinate,
    /// In a block map, a turned slope.
    WrongWallCoordinate,
}

const MUTATIONS: [Mutation; 5] = [
    Mutation::LostObject,
    Mutation::LostWall,
    Mutation::WrongTeam,
    Mutation::WrongObjectCoordinate,
    Mutation::WrongWallCoordinate,
];

fn choose_element<T: Clone>(values: &[T], rng: &mut TestRng) -> Option<T> {
    (!values.is_empty()).then(|| values[rng.random_range(0..values.len())].clone())
}

fn mutate_grid(document: &Document, scene: &Scene, mutation: Mutation, rng: &mut TestRng) -> Option<Edit> {
    let bytes = document.text().bytes();
    let team_digits: Vec<u8> = scene.teams.iter().map(|team| b'0' + team.number as u8).collect();
    let [targets, replacements]: [&[u8]; 2] = match mutation {
        Mutation::LostObject => [b"#rcdf*!_0123456789", b" "],
        Mutation::LostWall => [b"x", b" "],
        Mutation::WrongTeam => [&team_digits, &team_digits],
        Mutation::WrongObjectCoordinate | Mutation::WrongWallCoordinate => [b"sawq", b"sawq"],
    };
    let rows = &scene.grid.as_ref()?.rows;
    let offsets = rows.iter().flat_map(|row| row.range()).filter(|&offset| targets.contains(&bytes[offset]));
    let offset = choose_element(&offsets.collect::<Vec<_>>(), rng)?;
    let replacements: Vec<u8> = replacements.iter().copied().filter(|&byte| byte != bytes[offset]).collect();
    Some(Edit::replace(Span::with_length(offset, 1), [choose_element(&replacements, rng)?]))
}

/// Returns the first number in `span` that follows `prefix`.
fn find_number(document: &Document, span: Span, prefix: &str) -> Option<Span> {
    let text = str::from_utf8(&document.text()[span]).ok()?;
    let is_numeric = |character: char| character.is_ascii_digit() || ".-".contains(character);
    let prefix_offset = text.find(prefix)?;
    let start = prefix_offset + text[prefix_offset..].find(is_numeric)?;
    let length = text[start..].find(|character| !is_numeric(character)).unwrap_or(text.len() - start);
    Some(Span::with_length(span.start + start, length))
}

fn mutate_shapes(document: &Document, scene: &Scene, mutation: Mutation, rng: &mut TestRng) -> Option<Edit> {
    let is_xml = document.format() == Format::Xp2;
    let mut objects: Vec<_> = scene.objects.iter().collect();
    objects.retain(|object| !matches!(object.kind, ObjectKind::Text | ObjectKind::Line | ObjectKind::Decoration));
    let vertex = match mutation {
        Mutation::LostObject => return Some(Edit::delete(choose_element(&objects, rng)?.span)),
        Mutation::LostWall => return Some(Edit::delete(choose_element(&scene.walls, rng)?.span)),
        Mutation::WrongTeam => {
            objects.retain(|object| matches!(object.owner, Owner::Team(_)));
            let object = choose_element(&objects, rng)?;
            let teams: Vec<_> = scene.teams.iter().filter(|team| Owner::Team(team.number) != object.owner).collect();
            let span = find_number(document, object.span, if is_xml { "team=" } else { " " })?;
            return Some(Edit::replace(span, choose_element(&teams, rng)?.number.to_string()));
        }
        Mutation::WrongObjectCoordinate => choose_element(&choose_element(&objects, rng)?.vertices, rng)?,
        Mutation::WrongWallCoordinate => choose_element(&choose_element(&scene.walls, rng)?.vertices, rng)?,
    };
    let span = find_number(document, vertex.span, if is_xml { "x=" } else { "" })?;
    let value: f64 = document.text().decode_lossy(span).parse().ok()?;
    // The distance is in scene units, which the file may scale.
    let scale = if is_xml || value == 0.0 { 1.0 } else { vertex.position.x / value };
    let distance = choose_element(&[-300.0, -100.0, 100.0, 200.0], rng)?;
    Some(Edit::replace(span, (value + distance / scale).to_string()))
}

fn has_exact_symmetry(document: &Document) -> bool {
    analyze_symmetry(document).symmetries.iter().any(|symmetry| symmetry.difference_count == 0)
}

/// Whether a finding that is not in `original_findings` is at the line of `edit`, or for a deletion anywhere.
fn is_reported(mutant: &Document, edit: &Edit, original_findings: &[Finding]) -> bool {
    let line = mutant.text().find_line_index(edit.span.start) + 1;
    lint(mutant, &Settings::default()).unwrap().iter().any(|finding| {
        original_findings.iter().all(|original| original.message != finding.message)
            && (edit.text.is_empty() || list_lines(mutant, finding).contains(&line))
    })
}

#[test]
fn nineteen_of_twenty_mistakes_in_symmetric_maps_are_reported() {
    let directories = std::env::var("SYMMETRY_MAPS").unwrap_or_else(|_| "examples:symmetry".into());
    let mut rng = create_rng();
    let mut mutant_count = 0;
    let mut symmetric_mutant_count = 0;
    let mut misses = Vec::new();
    for fixture in load_fixtures(&directories.split(':').collect::<Vec<_>>()) {
        let document = fixture.parse();
        let result = analyze_symmetry(&document);
        if !has_exact_symmetry(&document) || !result.grid_differences.is_empty() || !result.shape_differences.is_empty()
        {
            continue;
        }
        let scene = document.map(LoadMode::Recovered).build_scene(SceneDetail::Source);
        let original_findings = lint(&document, &Settings::default()).unwrap();
        for &mutation in MUTATIONS.iter().cycle().take(scale_case_count(10)) {
            let mutate = if scene.grid.is_some() { mutate_grid } else { mutate_shapes };
            let Some(edit) = mutate(&document, &scene, mutation, &mut rng) else { continue };
            let mutant = parse_document(Edit::apply_all(&fixture.bytes, [&edit]), fixture.format);
            // A change on an axis or at the center leaves the map symmetric.
            if has_exact_symmetry(&mutant) {
                symmetric_mutant_count += 1;
                continue;
            }
            mutant_count += 1;
            if !is_reported(&mutant, &edit, &original_findings) {
                let line = document.text().find_line_index(edit.span.start) + 1;
                let replacement = String::from_utf8_lossy(&edit.text);
                misses.push(format!("{}:{line}: {mutation:?} `{replacement}`", fixture.path.display()));
            }
        }
    }
    let summary = format!(
        "{}\n{} of {mutant_count} mutants were missed; {symmetric_mutant_count} others were still symmetric",
        misses.join("\n"),
        misses.len()
    );
    println!("{summary}");
    assert!(mutant_count > 0 && 20 * misses.len() <= mutant_count, "{summary}");
}
