//! Finds the causes of taint in a map. They do not depend on the settings or on suppression comments.

use maplint_formats::bitfighter::directives::DIRECTIVES;
use maplint_formats::bitfighter::{Class, Level, Section, Statement, StatementError};
use maplint_formats::options::{OptionId, OptionInfo, OptionKey, Options, table};
use maplint_formats::text::decode_lossy;
use maplint_formats::xp2::elements::Tag;
use maplint_formats::xp2::{LoadErrorKind, PolygonMap};
use maplint_formats::xpilot::reader::StatementKind;
use maplint_formats::xpilot::syntax::Entry;
use maplint_formats::xpilot::{BlockMap, are_wormholes_consistent};
use maplint_formats::{Map, Span};

use super::cause::{Cause, DefectKind, Subject};
use super::defects::{find_option_on_line, find_repeated_teams, is_in_pixels};
use super::unreadable_input::UnreadableInput;

/// The number of unknown keys, and of malformed lines, that are matched against option names. More are not typos.
const MAX_TYPO_COUNT: usize = 100;
const SIZE_OPTIONS: &[OptionId] = &[OptionId::MapWidth, OptionId::MapHeight];

/// Returns the causes in `map`. If `unreadable_input` is set, that is the only one.
pub(super) fn find_causes(map: &Map, unreadable_input: Option<UnreadableInput>) -> Vec<Cause> {
    if unreadable_input.is_some() {
        let cause = Cause::new(Subject::Syntax, DefectKind::Encoding);
        return vec![cause.with_fatal_reason("the file is not text that the game can read")];
    }
    let mut causes = map.options().map_or_default(find_option_causes);
    match map {
        Map::Xpilot(map) => {
            add_dropped_setting_causes(map, &mut causes);
            add_grid_causes(map, &mut causes);
        }
        Map::Bitfighter(level) => add_level_causes(level, &mut causes),
        Map::Xp2(map) => add_polygon_map_causes(map, &mut causes),
    }
    causes
}

fn create_option_cause(option: &OptionInfo, span: Span) -> Cause {
    Cause::new(Subject::Option(option.id), DefectKind::Option).with_span(span)
}

/// Returns a cause for each option whose key is misspelled or whose value is misread.
fn find_option_causes(options: &Options) -> Vec<Cause> {
    let mut causes = Vec::new();
    for setting in options.settings.iter().filter(|setting| setting.name == OptionKey::Unknown).take(MAX_TYPO_COUNT) {
        if let Some((_, option)) = table::suggest_option(&setting.key, options.target)
            && options.find_effective_setting(option).is_none()
            && !options.has_value(option, &setting.text)
        {
            causes.push(create_option_cause(option, setting.span));
        }
    }
    for (setting, option, _) in options.iter_effective_settings() {
        if options.is_misparsed(setting) {
            causes.push(create_option_cause(option, setting.span));
        }
    }
    causes
}

/// Makes each cause that taints one of `option_ids` taint the terrain too.
fn propagate_to_terrain(option_ids: &[OptionId], causes: &mut Vec<Cause>) {
    for index in 0..causes.len() {
        let cause = causes[index];
        let affects_terrain = match cause.subject {
            Subject::AllOptions => true,
            Subject::Option(id) => option_ids.contains(&id),
            _ => false,
        };
        if affects_terrain {
            causes.push(Cause { subject: Subject::Terrain, ..cause });
        }
    }
}

/// Adds a cause for each option that is named on a malformed line, or on a line inside the grid.
fn add_dropped_setting_causes(map: &BlockMap, causes: &mut Vec<Cause>) {
    let statements = map.statement_list.statements.iter();
    let dropped_statements = statements.filter(|statement| !matches!(statement.kind, StatementKind::Setting(_)));
    for statement in dropped_statements.take(MAX_TYPO_COUNT) {
        let option = match statement.kind {
            StatementKind::NoValue => OptionKey::from_bytes(&map.text()[statement.key]).get_option(),
            _ => find_option_on_line(map, statement).map(|(option, _)| option),
        };
        causes.extend(option.map(|option| create_option_cause(option, statement.span)));
    }
    for row in &map.grid.non_grid_lines {
        if let Entry::Pair { name, .. } = map.syntax.records[row.line].entry
            && let Some(option) = name.get_option()
            && map.options.find_effective_setting(option).is_none()
        {
            causes.push(create_option_cause(option, row.span));
        }
    }
}

fn add_grid_causes(map: &BlockMap, causes: &mut Vec<Cause>) {
    propagate_to_terrain(&[OptionId::EdgeWrap, OptionId::ExtraBorder], causes);
    let grid = &map.grid;
    let grid_cause = Cause::new(Subject::Terrain, DefectKind::Grid);
    // The content of a row that has only lost or gained trailing spaces is fully known.
    let row_defects = grid.defects.iter().filter(|defect| !defect.kind.is_harmless());
    if grid.width == 0 {
        causes.push(grid_cause.with_fatal_reason("the map has no grid"));
        propagate_to_terrain(&[OptionId::MapData, OptionId::MapWidth, OptionId::MapHeight], causes);
    } else if (grid.rows.len() < grid.height && !map.omits_only_empty_rows()) || row_defects.clone().next().is_some() {
        causes.push(grid_cause);
        for defect in row_defects {
            causes.push(Cause::new(Subject::Terrain, DefectKind::Row).with_span(grid.rows[defect.index].span));
        }
        propagate_to_terrain(SIZE_OPTIONS, causes);
    }
    if !are_wormholes_consistent(map.wormhole_counts) {
        causes.push(Cause::new(Subject::Terrain, DefectKind::Wormhole));
    }
}

fn add_polygon_map_causes(map: &PolygonMap, causes: &mut Vec<Cause>) {
    if map.world.is_none() || map.errors.iter().any(|error| error.kind == LoadErrorKind::LateOption) {
        causes.push(Cause::new(Subject::AllOptions, DefectKind::LateOption));
    }
    if !map.is_structure_valid() {
        let xml_cause = Cause::new(Subject::Syntax, DefectKind::Xml).with_fatal_reason("the XML is malformed");
        // An error before the end of `GeneralOptions` may hide any option.
        if map.world.is_none_or(|world| map.node(world).span.end > map.valid_prefix_end) {
            causes.push(Cause { subject: Subject::AllOptions, ..xml_cause });
        }
        causes.push(xml_cause);
        return;
    }

    propagate_to_terrain(SIZE_OPTIONS, causes);
    if !map.has_size() {
        causes.push(Cause::new(Subject::Terrain, DefectKind::WorldSize).with_fatal_reason("the map has no valid size"));
    }
    if is_in_pixels(map) {
        causes.push(Cause::new(Subject::Terrain, DefectKind::PixelCoordinates));
    }
    add_element_causes(map, causes);
}

fn add_element_causes(map: &PolygonMap, causes: &mut Vec<Cause>) {
    let element_cause = Cause::new(Subject::Terrain, DefectKind::Element);
    for polygon in map.polygons.iter().filter(|polygon| polygon.is_invalid) {
        let cause = element_cause.with_span(map.node(polygon.node).span);
        causes.push(cause.with_fatal_reason("the server cannot load this polygon"));
    }
    for error in &map.errors {
        let is_misplaced =
            matches!(error.kind, LoadErrorKind::Outside | LoadErrorKind::Nested(_) | LoadErrorKind::Orphan);
        if is_misplaced && map.tag(error.node) != Some(Tag::Fuel) {
            let cause = element_cause.with_span(map.node(error.node).span);
            causes.push(cause.with_fatal_reason("the server cannot load this element"));
        }
    }
    if !are_wormholes_consistent(map.count_wormholes()) {
        causes.push(Cause::new(Subject::Terrain, DefectKind::Wormhole));
        for wormhole in map.objects_of(Tag::Wormhole) {
            causes.push(element_cause.with_span(map.node(wormhole.node).start_tag));
        }
    }
}

fn add_level_causes(level: &Level, causes: &mut Vec<Cause>) {
    for (statement, error) in level.iter_invalid_statements().filter(|(statement, _)| statement.is_misparsed()) {
        for subject in list_tainted_subjects(&statement, error) {
            causes.push(Cause::new(subject, DefectKind::Statement).with_span(statement.span()));
        }
    }
    for (_, duplicate) in find_repeated_teams(level) {
        causes.push(Cause::new(Subject::Class(Class::Team), DefectKind::RepeatedTeam).with_span(duplicate.span()));
    }
    for wall in level.iter_statements_of(Class::PolyWall).chain(level.iter_statements_of(Class::BarrierMakerS)) {
        if !wall.is_triangulable() {
            causes.push(Cause::new(Subject::Terrain, DefectKind::Wall).with_span(wall.span()));
        }
    }
}

/// Returns the subjects that the misparsed `statement` taints.
fn list_tainted_subjects(statement: &Statement, error: StatementError) -> Vec<Subject> {
    if let Some(directive) = statement.intended_directive() {
        let mut subjects = vec![Subject::Class(directive.class)];
        if directive.section == Section::Wall || matches!(directive.class, Class::Teleporter | Class::GridSize) {
            subjects.push(Subject::Terrain);
        }
        return subjects;
    }
    if error != StatementError::UnknownKeyword {
        return Vec::new();
    }
    // A statement without a keyword could be any directive that accepts its values.
    let tokens = statement.tokens().iter();
    let numbers: Vec<Option<f64>> =
        tokens.map(|token| decode_lossy(&statement.get_token_text(token)).parse().ok()).collect();
    match numbers[..] {
        // A name and a color.
        [None, Some(0.0..=1.0), Some(0.0..=1.0), Some(0.0..=1.0)] => vec![Subject::Class(Class::Team)],
        [Some(_), ..] => list_subjects_for_argument_count(numbers.len()),
        _ => Vec::new(),
    }
}

/// Returns the subjects that a wall or object with `argument_count` numeric arguments could belong to.
fn list_subjects_for_argument_count(argument_count: usize) -> Vec<Subject> {
    /// The coordinates of two points.
    const MIN_TERRAIN_ARGUMENT_COUNT: usize = 4;
    let mut subjects = Vec::new();
    for directive in DIRECTIVES.iter() {
        if directive.section >= Section::Wall && directive.min_argument_count <= argument_count {
            subjects.push(Subject::Class(directive.class));
        }
    }
    if argument_count >= MIN_TERRAIN_ARGUMENT_COUNT {
        subjects.push(Subject::Terrain);
    }
    subjects
}
