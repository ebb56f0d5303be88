//! Exports a level as JSON.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::parameters::ParameterType;
use super::{Class, Level, MountFinder, ParameterId, Statement, Team};
use crate::geometry::Point;
use crate::{Format, LimitError};

#[derive(Serialize)]
pub(crate) struct Export {
    #[serde(flatten)]
    header: Value,
    walls: Vec<Wall>,
    objects: Vec<Object>,
}

#[derive(Serialize)]
struct Wall {
    kind: &'static str,
    line: usize,
    width: Option<i32>,
    destructible: bool,
    points: Vec<Point>,
    solids: Vec<Vec<Point>>,
}

#[derive(Serialize)]
struct Object {
    class: &'static str,
    line: usize,
    id: Option<i32>,
    team: i32,
    points: Vec<Point>,
    #[serde(flatten)]
    details: Map<String, Value>,
}

pub(crate) fn export_level(level: &Level) -> Result<Export, LimitError> {
    let export_wall = |wall: Statement| Wall {
        kind: if wall.is(Class::BarrierMaker) { wall.name() } else { Class::PolyWall.directive().name },
        line: wall.line + 1,
        width: wall.get_number(ParameterId::Width).map(|width| width as i32),
        destructible: wall.find_argument(ParameterId::Destructible).is_some(),
        points: wall.points(),
        solids: wall.build_solids(),
    };
    Ok(Export {
        header: export_header(level),
        walls: level.walls().map(export_wall).collect(),
        objects: export_objects(level)?,
    })
}

fn export_header(level: &Level) -> Value {
    let milliseconds =
        (level.get_game_argument(ParameterId::Minutes).unwrap_or_default() as f32 * 60.0 * 1000.0) as i64 as u32;
    let mut specials: Vec<&str> = Vec::new();
    for statement in level.iter_statements_of(Class::Specials) {
        specials.extend(
            statement
                .arguments()
                .filter_map(|(token, parameter)| parameter.find_word(&statement.get_token_text(token))),
        );
    }
    specials.extend(specials.contains(&"EngineerUnrestricted").then_some("Engineer"));
    specials.sort_unstable();
    specials.dedup();
    let game_statement = level.find_game_statement().filter(Statement::is_accepted);
    let fog_of_war = level.iter_statements_of(Class::FogOfWar).next_back();
    let mut header = json!({
        "format": Format::Bitfighter.language_id(),
        "target": level.target().name(),
        "loaded": level.find_failure().is_none(),
        "gameType": level.rules.mode.name,
        "timeLimit": f64::from(milliseconds) / 1000.0,
        "winScore": level.get_game_argument(ParameterId::Score).unwrap_or_default() as i32,
        "gameArguments": game_statement.as_ref().map(export_arguments).unwrap_or_default(),
        "teamGame": level.is_team_game(),
        "levelFormat": level.format,
        "gridSize": level.scale,
        "name": level.get_header_text(Class::LevelName),
        "description": level.get_header_text(Class::LevelDescription),
        "credits": level.get_header_text(Class::LevelCredits),
        "databaseId": find_database_id(level),
        "minPlayers": level.get_player_limit(Class::MinPlayers),
        "maxPlayers": level.get_player_limit(Class::MaxPlayers),
        "fogOfWar": fog_of_war.and_then(|statement| statement.get_word(ParameterId::Setting)).unwrap_or("Default"),
        "specials": specials,
        "script": level.find_script().map(|statement| export_arguments(&statement)),
        "teams": export_teams(level),
    });
    if let Some(reason) = level.find_failure() {
        header["reason"] = reason.into();
    }
    header
}

fn export_teams(level: &Level) -> Vec<Value> {
    let export_team = |(number, team): (i32, &Team)| {
        let spawn_count =
            level.iter_statements_of(Class::Spawn).filter(|spawn| level.can_start_at(number, spawn.team())).count();
        json!({ "name": team.name, "color": team.color, "usableSpawns": spawn_count })
    };
    (0..).zip(&level.teams).map(export_team).collect()
}

/// The last valid `LevelDatabaseId`, or 0.
fn find_database_id(level: &Level) -> i32 {
    let mut ids =
        level.iter_statements_of(Class::LevelDatabaseId).filter_map(|statement| statement.get_number(ParameterId::Id));
    ids.rfind(|&id| id != 0.0).unwrap_or_default() as i32
}

/// Exports the arguments other than the team and the coordinates, keyed by parameter name in camel case.
fn export_arguments(statement: &Statement) -> Map<String, Value> {
    let mut arguments = Map::new();
    if statement.is_short_nexus() {
        return arguments;
    }
    for parameter in statement.parameters().iter().filter(|parameter| parameter.id != ParameterId::Ignored) {
        let id = parameter.id;
        let value = match parameter.value_type {
            ParameterType::Team | ParameterType::Coordinate(_) | ParameterType::Points => continue,
            ParameterType::Integer => statement.get_number(id).map(|value| value as i32).into(),
            ParameterType::Real => statement.get_number(id).into(),
            ParameterType::Text if id == ParameterId::Arguments => {
                let words = statement.arguments().filter(|(_, parameter)| parameter.id == id);
                words
                    .map(|(token, _)| crate::text::decode_lossy(&statement.get_token_text(token)).into_owned())
                    .collect()
            }
            ParameterType::Text => statement.get_text(id).into(),
            ParameterType::Word([_]) => statement.get_word(id).is_some().into(),
            ParameterType::Word(words) => statement.get_word(id).unwrap_or(words[0]).into(),
        };
        arguments.insert(to_camel_case(parameter.name), value);
    }
    arguments
}

fn to_camel_case(name: &str) -> String {
    let mut result = String::new();
    for (index, word) in name.split(' ').enumerate() {
        let (initial, rest) = word.split_at(1);
        result += &if index == 0 { initial.to_lowercase() } else { initial.to_uppercase() };
        result += rest;
    }
    result
}

fn export_objects(level: &Level) -> Result<Vec<Object>, LimitError> {
    let mount_finder = MountFinder::new(level);
    let mut teleporters = level.group_teleporters().into_iter().peekable();
    let mut objects = Vec::new();
    for statement in level.objects() {
        let id = statement.id().filter(|&id| id > 0);
        let mut object = Object {
            class: statement.name(),
            line: statement.line + 1,
            id,
            team: statement.team(),
            points: statement.points(),
            details: export_arguments(&statement),
        };
        if statement.is(Class::FlagItem) || statement.is(Class::SoccerBallItem) {
            let class = Class::FlagSpawn.directive().name;
            let details = Map::from_iter([("seconds".into(), 0.into())]);
            objects.push(Object { class, id: None, points: statement.points(), details, ..object });
        } else if statement.is(Class::Teleporter) {
            let Some(group) = teleporters.next_if(|group| group[0].line == statement.line) else { continue };
            object.points.truncate(1);
            object
                .details
                .insert("destinations".into(), group.iter().map(|statement| json!(statement.points()[1])).collect());
        } else if statement.directive().is_some_and(|directive| directive.is_mounted()) {
            let mount = mount_finder.find_mount(&statement)?;
            object.points = vec![mount.position];
            object.details.insert("written".into(), json!(statement.position()));
            object.details.insert("snapped".into(), mount.wall.is_some().into());
            object.details.insert("normal".into(), json!(mount.facing));
            object.details.extend(mount.beam.map(|_| ("beam".into(), json!(mount.get_active_beam(&statement)))));
        }
        objects.push(object);
    }
    Ok(objects)
}
