//! The table of directives. Parsing, rules, hover, completion and the reference page all read it.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::ParameterId as Id;
use super::parameters::ParameterType::{Coordinate, Integer, Points, Real, Text, Word};
use super::parameters::{Axis, Parameter, ParameterType, Slot};
use crate::scene::ObjectKind;
use crate::spelling::FuzzyMatcher;

/// Identifies a directive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
#[expect(missing_docs, reason = "each variant is described by its row of `DIRECTIVES`")]
pub enum Class {
    LevelFormat, GridSize, LevelDatabaseId, BotsPerTeam,
    Bitmatch, Ctf, Soccer, Retrieve, ZoneControl, Htf, Rabbit, Nexus, Core,
    LevelName, LevelDescription, LevelCredits, Team, TeamChange, Specials, Script, MinPlayers, MaxPlayers, FogOfWar,
    BarrierMaker, PolyWall, BarrierMakerS,
    Spawn, FlagItem, FlagSpawn, SoccerBallItem, CoreItem, RepairItem, EnergyItem, ResourceItem, TestItem, Mine, SpyBug,
    Asteroid, AsteroidSpawn, Turret, ForceFieldProjector, Teleporter, SpeedZone, TextItem, LineItem,
    LoadoutZone, GoalZone, NexusZone, SlipZone, Zone, SafeZone,
    Robot, Ship, Burst, Seeker,
}

impl Class {
    /// The row of [`DIRECTIVES`] for this class.
    pub fn directive(self) -> &'static Directive {
        &DIRECTIVES[self as usize]
    }
}

/// The category of a directive, in the conventional order of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Section {
    /// May come before the game type.
    Preamble,
    /// Selects the game mode.
    GameType,
    /// Sets metadata, teams or level-wide options.
    Header,
    /// Adds a wall.
    Wall,
    /// Adds an item, a zone or a robot.
    Object,
}

/// The syntax and meaning of one keyword.
#[derive(Debug)]
pub struct Directive {
    /// The directive's identifier.
    pub class: Class,
    /// The canonical keyword.
    pub name: &'static str,
    /// The directive's category.
    pub section: Section,
    /// The parameters, in binding order.
    pub parameters: &'static [Parameter],
    /// With fewer arguments the game drops the line, or for a game type, all of its arguments.
    pub min_argument_count: usize,
    /// Whether the game also rejects more than `min_argument_count` arguments.
    pub has_exact_argument_count: bool,
    /// Whether tokens that start with a letter are excluded from positional binding and counting.
    pub has_non_positional_words: bool,
    /// Whether `name` matches case-insensitively.
    pub ignores_case: bool,
    /// Whether release 022 lacks the directive.
    pub is_dev_only: bool,
    /// Older names, which the game accepts in any letter case.
    pub aliases: &'static [&'static str],
    /// The kind and radius of the object in a scene.
    pub scene_style: Option<(ObjectKind, f64)>,
    /// For a game type, its title comes before the first colon.
    pub description: &'static str,
}

impl PartialEq for Directive {
    fn eq(&self, other: &Self) -> bool {
        self.class == other.class
    }
}

impl Directive {
    const fn new(
        class: Class,
        name: &'static str,
        section: Section,
        parameters: &'static [Parameter],
        min_argument_count: usize,
        description: &'static str,
    ) -> Self {
        let ignores_case = !matches!(section, Section::Object) && !matches!(class, Class::Script);
        Self {
            class,
            name,
            section,
            parameters,
            min_argument_count,
            has_exact_argument_count: false,
            has_non_positional_words: false,
            ignores_case,
            is_dev_only: false,
            aliases: &[],
            scene_style: None,
            description,
        }
    }

    const fn with_exact_count(self) -> Self {
        Self { has_exact_argument_count: true, ..self }
    }

    const fn with_non_positional_words(self) -> Self {
        Self { has_non_positional_words: true, ..self }
    }

    const fn with_dev_only(self) -> Self {
        Self { is_dev_only: true, ..self }
    }

    const fn with_aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    const fn with_scene_style(self, kind: ObjectKind, radius: f64) -> Self {
        Self { scene_style: Some((kind, radius)), ..self }
    }

    /// The display name of a game type, such as "Capture the Flag".
    pub fn title(&self) -> &'static str {
        self.description.split(':').next().unwrap_or_default()
    }

    /// Whether the last parameter is a point list.
    pub fn has_points(&self) -> bool {
        self.parameters.last().is_some_and(|parameter| parameter.value_type == Points)
    }

    /// Whether the point list is a polygon, as opposed to a polyline.
    pub fn is_polygon(&self) -> bool {
        self.has_points() && !matches!(self.class, Class::BarrierMaker | Class::LineItem)
    }

    /// The number of points below which the point list has no shape.
    pub fn get_min_point_count(&self) -> usize {
        if self.is_polygon() { 3 } else { 2 }
    }

    /// Whether the directive adds a polygonal object that is not a wall.
    pub fn is_zone(&self) -> bool {
        self.section == Section::Object && self.is_polygon()
    }

    /// Whether the object snaps to a wall.
    pub fn is_mounted(&self) -> bool {
        matches!(self.class, Class::Turret | Class::ForceFieldProjector)
    }

    /// Formats the keyword followed by the label of each parameter.
    pub fn format_signature(&self) -> String {
        self.parameters
            .iter()
            .fold(self.name.into(), |signature, parameter| format!("{signature} {}", parameter.format_label()))
    }
}

const UNBOUNDED: f64 = f64::INFINITY;
const TEAM: Parameter = Parameter::new(
    Id::Team,
    ParameterType::Team,
    "0 for the first Team line, 1 for the second and so on; -1 is neutral and -2 hostile",
);
const X: Parameter = Parameter::new(Id::X, Coordinate(Axis::X), "position, growing to the right");
const Y: Parameter = Parameter::new(Id::Y, Coordinate(Axis::Y), "position, growing downwards");
const TO_X: Parameter = Parameter::new(Id::ToX, Coordinate(Axis::X), "second point, growing to the right");
const TO_Y: Parameter = Parameter::new(Id::ToY, Coordinate(Axis::Y), "second point, growing downwards");
const POINTS: Parameter = Parameter::new(Id::Points, Points, "pairs of x and y; x grows to the right and y downwards");
const MINUTES: Parameter =
    Parameter::new(Id::Minutes, Real, "time limit; 0 means none").with_default(10.0).with_expected_range(0.0, 71_582.0);
const SCORE: Parameter = Parameter::new(Id::Score, Integer, "points needed to win")
    .with_default(8.0)
    .with_expected_range(0.0, UNBOUNDED)
    .with_zero_meaning("the first point ends the game");
const RATE: Parameter = Parameter::new(Id::PointsPerMinute, Integer, "earned for holding a flag")
    .with_default(12.0)
    .with_expected_range(0.0, UNBOUNDED)
    .with_zero_meaning("holding a flag never scores");
const TEAM_NAME: Parameter = Parameter::new(Id::Name, Text, "needs quotes if it has spaces");
const RED: Parameter = Parameter::new(Id::Red, Real, "from 0 to 1").with_expected_range(0.0, 1.0);
const GREEN: Parameter = RED.with_id(Id::Green);
const BLUE: Parameter = RED.with_id(Id::Blue);
const WORDS: Parameter = Parameter::new(Id::Text, Text, "words are joined by single spaces").with_slot(Slot::Rest);
const PLAYERS: Parameter =
    Parameter::new(Id::Players, Integer, "0 means no limit").with_default(0.0).with_expected_range(0.0, UNBOUNDED);
const DESTRUCTIBLE: Parameter = Parameter::new(Id::Destructible, Word(&["D"]), "weapons can destroy the wall")
    .with_slot(Slot::Marker)
    .with_dev_only();
const SPAWN_LOCK: Parameter =
    Parameter::new(Id::SpawnLock, Word(&["SpawnLock"]), "always returns to this spot, never to another flag spawn")
        .with_slot(Slot::Marker);
const RESPAWN_DELAY: Parameter = Parameter::new(Id::Seconds, Integer, "until it comes back; 0 means never")
    .with_slot(Slot::Last)
    .with_default(20.0)
    .with_clamped_range(0.0, UNBOUNDED);
const HEAL: Parameter =
    Parameter::new(Id::Heal, Integer, "seconds to regain a tenth of its health, so larger is slower; 0 means never")
        .with_default(0.0)
        .with_expected_range(0.0, UNBOUNDED);
const SIZE: Parameter = Parameter::new(Id::KeyedSize, Integer, "the radius is 8.9 times 2 to this power")
    .with_slot(Slot::Keyed)
    .with_default(3.0)
    .with_any_case();
const KEYED_TEAM: Parameter = TEAM.with_id(Id::KeyedTeam).with_slot(Slot::Keyed).with_any_case();
const SCRIPT_ARGUMENTS: Parameter =
    Parameter::new(Id::Arguments, Text, "passed to the script; quote one that has spaces").with_slot(Slot::Rest);
const POSITION: &[Parameter] = &[X, Y];
const TEAM_AND_POSITION: &[Parameter] = &[TEAM, X, Y];
const TEAM_AND_POINTS: &[Parameter] = &[TEAM, POINTS];
const TIME_AND_SCORE: &[Parameter] = &[MINUTES, SCORE];
const REDISTRIBUTION: &[&str] =
    &["RedistNone", "RedistBalanced", "RedistBalancedNonWinners", "RedistRandom", "RedistLoser", "RedistWinner"];

/// The game's other weapons. A turret that names one last falls back on its default.
pub const SHIP_WEAPONS: &[&str] = &["Phaser", "Bouncer", "Mine", "Railgun", "Spy Bug"];

/// The old form of a `NexusZone`, which is used when the line has two to four values.
pub const SHORT_NEXUS: &[Parameter] = &[
    X,
    Y,
    Parameter::new(Id::HalfWidth, Integer, "never scaled").with_default(50.0),
    Parameter::new(Id::HalfHeight, Integer, "never scaled").with_default(50.0),
];

/// Keywords of earlier releases that no longer load, each with its replacement.
pub const OBSOLETE: &[(&str, Option<Class>)] = &[
    ("BotNavMeshZone", None),
    ("CircleSpawn", None),
    ("CTFFlagItem", Some(Class::FlagItem)),
    ("RabbitFlagItem", Some(Class::FlagItem)),
    ("FootballZone", Some(Class::GoalZone)),
    ("GoFast", Some(Class::SpeedZone)),
    ("WallItem", Some(Class::BarrierMaker)),
    ("ForceField", Some(Class::ForceFieldProjector)),
];

/// Keywords of upstream's unmerged `xtank` branch. No version of the game loads them.
pub const XTANK_KEYWORDS: &[&str] = &["FuelZone", "ReloadZone", "RepairZone"];

/// Whether `keyword` is known not to load and has no replacement, so that it is no typo of a directive.
pub fn is_unsupported(keyword: &[u8]) -> bool {
    OBSOLETE.iter().any(|&(name, replacement)| replacement.is_none() && name.as_bytes() == keyword)
        || XTANK_KEYWORDS.iter().any(|name| name.as_bytes() == keyword)
}

macro_rules! directives {
    ($(
        $section:ident $class:ident $($name:literal)?, $parameters:expr,
        $min_argument_count:literal, $description:literal $(. $modifier:ident $args:tt)*;
    )*) => {
        &[$(Directive::new(
            Class::$class,
            [$($name,)? stringify!($class)][0],
            Section::$section,
            $parameters,
            $min_argument_count,
            $description,
        ) $(.$modifier $args)*),*]
    };
}

/// All directives, in the order of [`Class`]. A row has the section, the class (and the keyword, if it differs), the
/// parameters, the minimum argument count and the description.
pub static DIRECTIVES: &[Directive] = directives! {
    Preamble LevelFormat, &[Parameter::new(Id::Version, Integer, "2 is current").with_expected_range(1.0, 2.0)], 1,
        "Says that coordinates are in world units. It must come before the game type; without it they are multiplied \
        by 255.";
    Preamble GridSize, &[
        Parameter::new(Id::Scale, Real, "world units to one written unit")
            .with_expected_range(0.0, UNBOUNDED)
            .with_zero_meaning("every later point lands on (0, 0)"),
    ], 1,
        "Multiplies the coordinates on later lines. It works only in format 1, after the game type.";
    Preamble LevelDatabaseId, &[
        Parameter::new(Id::Id, Integer, "given by the level database").with_zero_meaning("the id is ignored"),
    ], 1,
        "Identifies the level in the online level database.";
    Preamble BotsPerTeam, &[Parameter::new(Id::Ignored, Text, "has no effect").with_slot(Slot::Rest)], 0,
        "Accepted and ignored.";

    GameType Bitmatch "GameType", TIME_AND_SCORE, 0, "Bitmatch: every kill scores, alone or in teams.";
    GameType Ctf "CTFGameType", TIME_AND_SCORE, 0, "Capture the Flag: carry another team's flag to your own.";
    GameType Soccer "SoccerGameType", TIME_AND_SCORE, 0, "Soccer: push the ball into another team's goal.";
    GameType Retrieve "RetrieveGameType", TIME_AND_SCORE, 0, "Retrieve: bring every flag to your team's goal zones.";
    GameType ZoneControl "ZoneControlGameType", TIME_AND_SCORE, 0,
        "Zone Control: carry the flag through every goal zone.";
    GameType Htf "HTFGameType", &[MINUTES, SCORE, RATE], 2,
        "Hold the Flag: flags score for as long as they lie in your team's goal zones.";
    GameType Rabbit "RabbitGameType", &[
        MINUTES,
        SCORE.with_default(100.0),
        Parameter::new(Id::FlagReturn, Integer, "seconds until a dropped flag goes home")
            .with_default(30.0)
            .with_expected_range(0.0, UNBOUNDED),
        RATE,
    ], 4,
        "Rabbit: score by holding the flag while everyone else hunts you.".with_exact_count();
    GameType Nexus "NexusGameType", &[
        MINUTES,
        Parameter::new(Id::MinutesClosed, Real, "between openings of the nexus")
            .with_default(1.0)
            .with_expected_range(0.0, UNBOUNDED)
            .with_zero_meaning("the nexus never opens"),
        Parameter::new(Id::SecondsOpen, Integer, "0 keeps it open once it has opened")
            .with_default(15.0)
            .with_expected_range(0.0, UNBOUNDED),
        SCORE.with_default(100.0),
    ], 0,
        "Nexus: collect flags from kills, and bank them while the nexus is open.".with_aliases(&["HuntersGameType"]);
    GameType Core "CoreGameType", &[
        MINUTES,
        Parameter::new(Id::Redistribution, Word(REDISTRIBUTION), "where the players of a beaten team go")
            .with_slot(Slot::Optional),
    ], 0,
        "Core: destroy the other teams' cores.";

    Header LevelName, &[WORDS], 0, "The level's name, up to 32 bytes.";
    Header LevelDescription, &[WORDS], 0, "A line shown when the level starts, up to 60 bytes.";
    Header LevelCredits, &[WORDS], 0, "Who made the level, up to 60 bytes.";
    Header Team, &[TEAM_NAME, RED, GREEN, BLUE], 4,
        "Adds a team. Teams are numbered from 0 in the order of these lines, and there can be 9.";
    Header TeamChange, &[TEAM, TEAM_NAME, RED, GREEN, BLUE], 1, "Gives an existing team another name and colour.";
    Header Specials, &[
        Parameter::new(
            Id::Features,
            Word(&["Engineer", "EngineerUnrestricted", "NoBots"]),
            "Engineer lets players build, EngineerUnrestricted anywhere; with NoBots only admins add bots",
        )
            .with_slot(Slot::Rest)
            .with_any_case(),
    ], 0,
        "Turns on optional features.";
    Header Script, &[
        Parameter::new(Id::File, Text, "a .levelgen file beside the level").with_slot(Slot::Optional),
        SCRIPT_ARGUMENTS,
    ], 0,
        "Runs a Lua script after the file is read. It can add walls and objects.";
    Header MinPlayers, &[PLAYERS], 0, "Level rotation skips the level when fewer are playing.";
    Header MaxPlayers, &[PLAYERS], 0, "Level rotation skips the level when more are playing.";
    Header FogOfWar, &[
        Parameter::new(Id::Setting, Word(&["Yes", "No", "Default"]), "Default, like any other word or none, means No")
            .with_slot(Slot::Optional)
            .with_any_case(),
    ], 0,
        "Sends walls to players only as they come near.".with_dev_only();

    Wall BarrierMaker, &[
        DESTRUCTIBLE,
        Parameter::new(Id::Width, Integer, "thickness in world units, never scaled; 50 is usual")
            .with_clamped_range(1.0, 2500.0),
        POINTS,
    ], 5,
        "A wall along a line of two or more different points. Its ends are cut flat.";
    Wall PolyWall, &[DESTRUCTIBLE, POINTS], 6, "A solid polygon. The game drops one that crosses or touches itself.";
    Wall BarrierMakerS, &[Parameter::new(Id::Ignored, Real, "has no effect"), DESTRUCTIBLE, POINTS], 6,
        "The old form of PolyWall.";

    Object Spawn, TEAM_AND_POSITION, 3,
        "Where ships start. In a team game it serves its team, or every team if neutral."
            .with_scene_style(ObjectKind::Spawn, 24.0);
    Object FlagItem, &[TEAM, X, Y, SPAWN_LOCK], 3,
        "A flag.".with_aliases(&["HuntersFlagItem", "NexusFlagItem"]).with_scene_style(ObjectKind::Flag, 24.0);
    Object FlagSpawn, &[
        TEAM,
        X,
        Y,
        Parameter::new(Id::Seconds, Integer, "between new flags in Nexus; 0 means never")
            .with_default(30.0)
            .with_expected_range(0.0, UNBOUNDED),
    ], 3,
        "A place that flags and balls return to. In Nexus it also makes flags."
            .with_scene_style(ObjectKind::FlagSpawn, 24.0);
    Object SoccerBallItem, &[X, Y, SPAWN_LOCK], 2,
        "The ball of a Soccer game.".with_scene_style(ObjectKind::Ball, 30.0);
    Object CoreItem, &[
        TEAM,
        Parameter::new(Id::Health, Real, "usually 5 to 100")
            .with_expected_range(0.0, UNBOUNDED)
            .with_zero_meaning("the core starts with no health"),
        X,
        Y,
        Parameter::new(Id::Rotation, Integer, "how fast its panels turn")
            .with_default(1.0)
            .with_clamped_range(0.0, 15.0),
    ], 4,
        "A core, which its team defends in a Core game.".with_scene_style(ObjectKind::Core, 100.0);
    Object RepairItem, &[X, Y, RESPAWN_DELAY], 2,
        "A pickup that repairs a ship.".with_scene_style(ObjectKind::Repair, 18.0);
    Object EnergyItem, &[X, Y, RESPAWN_DELAY], 2,
        "A pickup that restores a ship's energy.".with_scene_style(ObjectKind::Energy, 18.0);
    Object ResourceItem, POSITION, 2,
        "A block that ships can push, and that engineers build with.".with_scene_style(ObjectKind::Resource, 20.0);
    Object TestItem, POSITION, 2, "A large ball that ships can push.".with_scene_style(ObjectKind::TestItem, 60.0);
    Object Mine, POSITION, 2, "A mine, hostile to everyone.".with_scene_style(ObjectKind::Mine, 7.0);
    Object SpyBug, TEAM_AND_POSITION, 3,
        "Shows its surroundings to its team.".with_scene_style(ObjectKind::SpyBug, 7.0);
    Object Asteroid, &[X, Y, SIZE, KEYED_TEAM], 2,
        "A drifting rock that breaks up when shot."
            .with_non_positional_words()
            .with_scene_style(ObjectKind::Asteroid, 71.2);
    Object AsteroidSpawn, &[
        X,
        Y,
        Parameter::new(Id::Seconds, Integer, "between asteroids")
            .with_default(30.0)
            .with_expected_range(0.0, UNBOUNDED)
            .with_zero_meaning("it never makes an asteroid"),
        SIZE.with_clamped_range(0.0, 5.0),
        KEYED_TEAM,
    ], 2,
        "Makes an asteroid at intervals.".with_scene_style(ObjectKind::AsteroidSpawn, 30.0);
    Object Turret, &[
        TEAM,
        X,
        Y,
        HEAL,
        Parameter::new(Id::Weapon, Word(&["Turret", "Burst", "Triple", "Seeker"]), "what it fires; Turret by default")
            .with_slot(Slot::Anywhere)
            .with_any_case(),
    ], 3,
        "A gun, which snaps to a wall from an earlier line within 99.9. A neutral one starts dead."
            .with_non_positional_words()
            .with_scene_style(ObjectKind::Turret, 25.0);
    Object ForceFieldProjector, &[TEAM, X, Y, HEAL], 3,
        "Casts a beam that stops other teams, and snaps to a wall from an earlier line within 99.9. A neutral one \
        starts dead."
            .with_scene_style(ObjectKind::Projector, 12.0);
    Object Teleporter, &[
        X,
        Y,
        TO_X,
        TO_Y,
        Parameter::new(Id::Delay, Real, "seconds until it works again")
            .with_slot(Slot::Keyed)
            .with_default(1.5)
            .with_clamped_range(0.1, UNBOUNDED)
            .with_any_case(),
    ], 4,
        "Sends ships from the first point to the second. Lines with the same entrance make one teleporter with a \
        random exit."
            .with_exact_count()
            .with_non_positional_words()
            .with_scene_style(ObjectKind::Teleporter, 51.0);
    Object SpeedZone, &[
        X,
        Y,
        TO_X,
        TO_Y,
        Parameter::new(Id::Speed, Integer, "ships leave at 1.5 times this")
            .with_default(2000.0)
            .with_clamped_range(500.0, 5000.0),
        Parameter::new(Id::SnapEnabled, Word(&["SnapEnabled"]), "centres a ship before it is launched")
            .with_slot(Slot::Anywhere)
            .with_any_case(),
        Parameter::new(Id::Rotate, Real, "how fast the zone turns")
            .with_slot(Slot::Keyed)
            .with_default(0.0)
            .with_any_case(),
    ], 4,
        "Launches ships from the first point towards the second."
            .with_non_positional_words()
            .with_scene_style(ObjectKind::SpeedZone, 19.0);
    Object TextItem, &[
        TEAM,
        X,
        Y,
        TO_X,
        TO_Y,
        Parameter::new(Id::Size, Real, "the client refits the text to the line anyway").with_clamped_range(10.0, 255.0),
        WORDS,
    ], 7,
        "Text that stretches between two points. Its team sees it, or everyone if it is neutral."
            .with_scene_style(ObjectKind::Text, 0.0);
    Object LineItem, &[
        TEAM,
        Parameter::new(Id::Width, Integer, "not sent to players").with_clamped_range(1.0, 255.0),
        Parameter::new(Id::Global, Word(&["Global"]), "every team sees it").with_slot(Slot::Marker),
        POINTS,
    ], 6,
        "A decorative line that ships fly through.".with_scene_style(ObjectKind::Line, 0.0);
    Object LoadoutZone, TEAM_AND_POINTS, 7,
        "Where ships change their loadout. It serves its team, or everyone if neutral."
            .with_non_positional_words()
            .with_scene_style(ObjectKind::LoadoutZone, 0.0);
    Object GoalZone, TEAM_AND_POINTS, 7,
        "A goal for Soccer, Hold the Flag, Retrieve or Zone Control."
            .with_non_positional_words()
            .with_scene_style(ObjectKind::GoalZone, 0.0);
    Object NexusZone, &[POINTS], 6,
        "Where flags are banked in a Nexus game. It has no team."
            .with_aliases(&["HuntersNexusObject", "NexusObject"])
            .with_non_positional_words()
            .with_scene_style(ObjectKind::NexusZone, 0.0);
    Object SlipZone, &[
        Parameter::new(Id::Slip, Real, "scales a ship's acceleration").with_slot(Slot::WhenOdd).with_default(0.1),
        POINTS,
    ], 6,
        "An area where ships slide.".with_non_positional_words().with_scene_style(ObjectKind::SlipZone, 0.0);
    Object Zone, &[POINTS], 6,
        "An invisible area for scripts.".with_non_positional_words().with_scene_style(ObjectKind::ScriptZone, 0.0);
    Object SafeZone, TEAM_AND_POINTS, 7,
        "Stops damage to its team's ships, or to all ships if neutral."
            .with_non_positional_words()
            .with_dev_only()
            .with_scene_style(ObjectKind::ServiceZone, 0.0);
    Object Robot, &[
        Parameter::new(
            Id::Team,
            ParameterType::Team,
            "a team from an earlier line, or -3 to let the game choose; ignored without a script",
        )
            .with_slot(Slot::Optional),
        Parameter::new(Id::Script, Text, "a .bot file on the server").with_slot(Slot::Optional),
        SCRIPT_ARGUMENTS,
    ], 0,
        "Adds a bot.";
    Object Ship, &[Parameter::new(Id::Ignored, Real, "has no effect"), X, Y], 3,
        "A neutral ship with no pilot.".with_exact_count().with_scene_style(ObjectKind::Ship, 24.0);
    Object Burst, POSITION, 2, "A hostile projectile, not meant for levels.".with_scene_style(ObjectKind::Mine, 7.0);
    Object Seeker, POSITION, 2, "A hostile missile, not meant for levels.".with_scene_style(ObjectKind::Mine, 7.0);
};

pub(super) fn list_spellings() -> impl Iterator<Item = (&'static str, &'static Directive)> {
    DIRECTIVES.iter().flat_map(|directive| {
        [&directive.name].into_iter().chain(directive.aliases).map(move |&name| (name, directive))
    })
}

/// The directive that the game resolves a keyword to.
#[derive(Clone, Copy, Debug)]
pub struct KeywordMatch {
    /// The directive that the game runs.
    pub directive: &'static Directive,
    /// Whether the keyword is an unknown word that ends in `GameType`, which starts Bitmatch.
    pub is_fallback: bool,
}

/// Resolves `keyword` as the game does.
pub fn match_keyword(keyword: &[u8]) -> Option<KeywordMatch> {
    static BY_EXACT_NAME: LazyLock<HashMap<&[u8], &Directive>> =
        LazyLock::new(|| list_spellings().map(|(name, directive)| (name.as_bytes(), directive)).collect());
    static BY_LOWERCASE_NAME: LazyLock<HashMap<Vec<u8>, &Directive>> = LazyLock::new(|| {
        let spellings = list_spellings().filter(|(name, directive)| directive.ignores_case || *name != directive.name);
        spellings.map(|(name, directive)| (name.to_ascii_lowercase().into_bytes(), directive)).collect()
    });
    if let Some(directive) = BY_EXACT_NAME.get(keyword) {
        return Some(KeywordMatch { directive, is_fallback: false });
    }
    let is_game_type = keyword.ends_with(b"GameType");
    if let Some(directive) = BY_LOWERCASE_NAME.get(&keyword.to_ascii_lowercase())
        && is_game_type == (directive.section == Section::GameType)
    {
        return Some(KeywordMatch { directive, is_fallback: false });
    }
    is_game_type.then(|| KeywordMatch { directive: Class::Bitmatch.directive(), is_fallback: true })
}

/// Returns the most likely intended directive for the unknown `keyword`.
pub fn suggest_directive(keyword: &str) -> Option<&'static Directive> {
    const BY_TITLE: [(&str, Class); 6] = [
        ("BitmatchGameType", Class::Bitmatch),
        ("CaptureGameType", Class::Ctf),
        ("CaptureTheFlagGameType", Class::Ctf),
        ("HoldTheFlagGameType", Class::Htf),
        ("ZCGameType", Class::ZoneControl),
        ("FootballGameType", Class::ZoneControl),
    ];
    static MATCHER: LazyLock<FuzzyMatcher<&Directive>> = LazyLock::new(|| {
        let replaced = OBSOLETE.iter().filter_map(|&(name, class)| Some((name, class?)));
        FuzzyMatcher::new(
            list_spellings().chain(replaced.chain(BY_TITLE).map(|(name, class)| (name, class.directive()))),
        )
    });
    let find_with_item_suffix = || {
        DIRECTIVES.iter().filter(|directive| directive.name.len() == keyword.len() + "Item".len()).find(|directive| {
            directive.name.strip_suffix("Item").is_some_and(|stem| stem.eq_ignore_ascii_case(keyword))
        })
    };
    find_with_item_suffix().or_else(|| MATCHER.find_closest_match(keyword).map(|(_, directive)| directive))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_in_the_order_of_their_classes() {
        for (index, directive) in DIRECTIVES.iter().enumerate() {
            assert_eq!(directive.class as usize, index, "{}", directive.name);
        }
    }
}
