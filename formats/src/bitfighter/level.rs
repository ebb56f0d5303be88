//! The state of the game after it has loaded the statements of a level in order.

use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::directives::{Class, DIRECTIVES, Directive, Section};
use super::recovery::{self, ScaleError};
use super::syntax::measure_skipped_bom;
use super::{HOSTILE, NEUTRAL, ParameterId, Statement, StatementError, Syntax, TileOverload};
use crate::geometry::{Point, Rect};
use crate::text::decode_lossy;
use crate::{LoadMode, Target, Text};

/// The number of `Team` lines that the game loads.
pub const MAX_TEAMS: usize = 9;
/// The scale of a level without `LevelFormat` or `GridSize`.
pub const LEGACY_SCALE: f32 = 255.0;

/// A team, after any `TeamChange`.
#[derive(Clone, Debug, PartialEq)]
pub struct Team {
    /// The display name.
    pub name: String,
    /// Red, green and blue, from 0 to 1.
    pub color: [f32; 3],
    /// Its `Team` line. `None` for the default team that the game creates when there are none.
    pub line: Option<usize>,
}

/// The game type in effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameRules {
    /// The directive of the game type.
    pub mode: &'static Directive,
    /// `None` if the game fell back on Bitmatch.
    pub line: Option<usize>,
}

/// A scale, and the index of the first line that it applies to.
#[derive(Debug)]
pub(super) struct ScaleChange {
    pub(super) line: usize,
    pub(super) scale: f32,
}

/// A loaded level.
#[derive(Debug)]
pub struct Level {
    /// The parsed lines.
    pub syntax: Arc<Syntax>,
    /// The game type in effect.
    pub rules: GameRules,
    /// The teams, indexed by team number. Never empty.
    pub teams: Vec<Team>,
    /// The format version at the end of the file.
    pub format: i32,
    /// The scale at the end of the file.
    pub scale: f32,
    /// The bounding box of all walls and objects that are not misparsed, without the walls' thickness.
    pub bounds: Rect,
    /// The scale error that [`LoadMode::Recovered`] detected.
    pub scale_error: Option<ScaleError>,
    /// The scale changes, in line order. The first is on line 0.
    pub(super) scales: Vec<ScaleChange>,
    /// For each class, the lines that the game reads.
    by_class: Vec<Vec<usize>>,
    walls: Vec<usize>,
    objects: Vec<usize>,
    lint_candidates: Vec<usize>,
}

impl Level {
    pub(crate) fn load(syntax: &Arc<Syntax>, load_mode: LoadMode) -> Self {
        let mut level = Self {
            syntax: Arc::clone(syntax),
            rules: GameRules { mode: Class::Bitmatch.directive(), line: None },
            teams: Vec::new(),
            format: 2,
            scale: 1.0,
            bounds: Rect::EMPTY,
            scale_error: None,
            scales: vec![ScaleChange { line: 0, scale: 1.0 }],
            by_class: vec![Vec::new(); DIRECTIVES.len()],
            walls: Vec::new(),
            objects: Vec::new(),
            lint_candidates: Vec::new(),
        };
        let is_recovering = load_mode == LoadMode::Recovered;
        let mut has_game = false;
        for line in 0..syntax.records.len() {
            let statement = Statement::new(syntax, line, level.scale);
            if statement.tokens().is_empty() {
                continue;
            }
            if statement.is_lint_candidate() {
                level.lint_candidates.push(line);
            }
            let is_game_type = |directive: &&Directive| directive.section == Section::GameType;
            let directive = if is_recovering {
                statement
                    .intended_directive()
                    .filter(is_game_type)
                    .or(statement.directive().filter(|directive| !is_game_type(directive)))
            } else {
                statement.directive()
            };
            let section = directive.map(|directive| directive.section);
            match directive {
                Some(directive) if directive.section <= Section::GameType => {
                    level.read_preamble(
                        statement,
                        directive,
                        if is_recovering { level.rules.line.is_some() } else { has_game },
                    );
                }
                // Before the game type, the game drops header lines and walls, and loads only objects.
                Some(directive)
                    if statement.is_accepted()
                        && (has_game || is_recovering || directive.section == Section::Object) =>
                {
                    level.read_content(statement, directive);
                }
                _ => {}
            }
            has_game |= section != Some(Section::Preamble);
        }
        if level.teams.is_empty() {
            level.teams.push(Team { name: "Missing Team".into(), color: [0.0, 0.0, 1.0], line: None });
        }
        if is_recovering {
            recovery::recover_scale(&mut level);
            level.precompute_polygon_validity();
        }
        level
    }

    /// Fills the validity cache in parallel if many polygons are uncached, since rules query all of them.
    fn precompute_polygon_validity(&self) {
        const POLYGONS_PER_THREAD: usize = 1000;
        let lines = &self.by_class[Class::PolyWall as usize];
        let is_uncached = |line: &usize| self.syntax.records[*line].validity.get().is_none();
        if lines.len() >= 2 * POLYGONS_PER_THREAD && lines.iter().step_by(POLYGONS_PER_THREAD).all(is_uncached) {
            lines
                .par_iter()
                .with_min_len(POLYGONS_PER_THREAD)
                .for_each(|&line| _ = self.statement(line).is_triangulable());
        }
    }

    fn read_preamble(&mut self, statement: Statement, directive: &'static Directive, has_game: bool) {
        let previous_scale = self.scale;
        match directive.class {
            Class::LevelFormat => {
                self.format = statement.get_number(ParameterId::Version).map_or(self.format, |version| version as i32)
            }
            Class::GridSize if self.format == 1 => {
                self.scale = statement.get_number(ParameterId::Scale).map_or(self.scale, |scale| scale as f32)
            }
            _ if directive.section == Section::GameType => {
                if self.iter_statements_of(Class::LevelFormat).len() == 0 {
                    self.format = 1;
                    self.scale = LEGACY_SCALE;
                }
                if !has_game {
                    self.rules = GameRules { mode: directive, line: Some(statement.line) };
                }
            }
            _ => {}
        }
        if self.scale != previous_scale {
            self.scales.push(ScaleChange { line: statement.line, scale: self.scale });
        }
        self.by_class[directive.class as usize].push(statement.line);
    }

    fn read_content(&mut self, statement: Statement, directive: &'static Directive) {
        let parse_team = |line| {
            let color = [ParameterId::Red, ParameterId::Green, ParameterId::Blue]
                .map(|id| statement.get_number(id).map(|value| value as f32));
            match color {
                [Some(red), Some(green), Some(blue)] => {
                    Team { name: statement.get_text(ParameterId::Name), color: [red, green, blue], line }
                }
                _ => Team { name: String::new(), color: [1.0; 3], line },
            }
        };
        match (directive.section, directive.class) {
            (_, Class::Team) if self.teams.len() < MAX_TEAMS => self.teams.push(parse_team(Some(statement.line))),
            (_, Class::TeamChange) => {
                if let Some(team) = usize::try_from(statement.team()).ok().and_then(|index| self.teams.get_mut(index)) {
                    *team = parse_team(team.line);
                }
            }
            (Section::Wall, _) => self.walls.push(statement.line),
            (Section::Object, class) => {
                let is_point = || statement.bounds().max_side_length() == 0.0 && !statement.is_short_nexus();
                if !(directive.is_zone() && class != Class::SlipZone && is_point()) {
                    self.objects.push(statement.line);
                }
            }
            _ => {}
        }
        if directive.section >= Section::Wall && !statement.is_misparsed() {
            self.bounds = self.bounds.union(statement.bounds());
        }
        self.by_class[directive.class as usize].push(statement.line);
    }

    /// The source text.
    pub fn text(&self) -> &Text {
        &self.syntax.text
    }

    /// The version of the game that loads the level.
    pub fn target(&self) -> Target {
        self.syntax.grammar.target
    }

    /// Returns the statement on the zero-based `line`. A blank line or comment has no tokens.
    pub fn statement(&self, line: usize) -> Statement<'_> {
        let change_count = self.scales.partition_point(|change| change.line <= line);
        Statement::new(&self.syntax, line, self.scales[change_count - 1].scale)
    }

    /// Every line but blank ones and comments, whether or not it takes effect.
    pub fn statements(&self) -> impl DoubleEndedIterator<Item = Statement<'_>> {
        (0..self.syntax.records.len())
            .map(|line| self.statement(line))
            .filter(|statement| !statement.tokens().is_empty())
    }

    fn iter_statements<'a>(
        &'a self,
        lines: &'a [usize],
    ) -> impl ExactSizeIterator<Item = Statement<'a>> + DoubleEndedIterator + Clone {
        lines.iter().map(|&line| self.statement(line))
    }

    /// The lines of one class that the game reads, in order.
    pub fn iter_statements_of(
        &self,
        class: Class,
    ) -> impl ExactSizeIterator<Item = Statement<'_>> + DoubleEndedIterator + Clone {
        self.iter_statements(&self.by_class[class as usize])
    }

    /// The loaded walls, in line order.
    pub fn walls(&self) -> impl ExactSizeIterator<Item = Statement<'_>> + DoubleEndedIterator + Clone {
        self.iter_statements(&self.walls)
    }

    pub(super) fn get_wall(&self, index: usize) -> Statement<'_> {
        self.statement(self.walls[index])
    }

    /// The loaded objects, in line order.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = Statement<'_>> + DoubleEndedIterator + Clone {
        self.iter_statements(&self.objects)
    }

    /// The statements with an error, quotes, an id, a legacy form, an option or a value outside its limits.
    pub fn lint_candidates(&self) -> impl Iterator<Item = Statement<'_>> + Clone {
        self.iter_statements(&self.lint_candidates)
    }

    /// The statements that have an error, each with that error.
    pub fn iter_invalid_statements(&self) -> impl Iterator<Item = (Statement<'_>, StatementError)> + Clone {
        self.lint_candidates().filter_map(|statement| Some((statement, statement.error()?)))
    }

    /// Returns the reason why the game fails to load the level, if it fails.
    pub fn find_failure(&self) -> Option<&'static str> {
        let bytes = self.text().bytes();
        if bytes.len() == measure_skipped_bom(bytes, self.target()) {
            Some("the file is empty")
        } else if self.iter_statements_of(Class::LevelDatabaseId).any(|id| !id.is_accepted()) {
            Some("LevelDatabaseId has no argument, which crashes the server")
        } else if TileOverload::from_level(self).is_some_and(TileOverload::is_overflow) {
            Some("the walls span 2^31 tiles or more, which can abort the server")
        } else {
            None
        }
    }

    /// Returns the game type statement in effect.
    pub fn find_game_statement(&self) -> Option<Statement<'_>> {
        self.rules.line.map(|line| self.statement(line))
    }

    /// An argument of the game type, or else its default.
    pub fn get_game_argument(&self, id: ParameterId) -> Option<f64> {
        let default = || self.rules.mode.parameters.iter().find(|parameter| parameter.id == id)?.default;
        self.find_game_statement().and_then(|line| line.get_number(id)).or_else(default)
    }

    /// Whether the game type has teams even with one `Team` line.
    pub fn is_always_team_game(&self) -> bool {
        matches!(self.rules.mode.class, Class::Ctf | Class::Htf | Class::Retrieve | Class::ZoneControl)
    }

    /// Whether the players are divided into teams.
    pub fn is_team_game(&self) -> bool {
        self.teams.len() > 1 || self.is_always_team_game()
    }

    /// Returns the team with `number`, if it is defined.
    pub fn get_team(&self, number: i32) -> Option<&Team> {
        self.teams.get(usize::try_from(number).ok()?)
    }

    /// Returns the name of team `number`, or "neutral", "hostile" or "undefined".
    pub fn get_team_name(&self, number: i32) -> &str {
        match number {
            NEUTRAL => "neutral",
            HOSTILE => "hostile",
            _ => self.get_team(number).map_or("undefined", |team| &team.name),
        }
    }

    /// Whether ships of a team can start at a spawn of team `owner`.
    pub fn can_start_at(&self, team: i32, owner: i32) -> bool {
        !self.is_team_game() || owner == team || owner == NEUTRAL
    }

    /// How many bytes the game keeps of the name, description or credits.
    pub fn get_max_text_length(class: Class) -> usize {
        if class == Class::LevelName { 32 } else { 60 }
    }

    /// The name, description or credits, as the game keeps them.
    pub fn get_header_text(&self, class: Class) -> String {
        let joined = self
            .iter_statements_of(class)
            .next_back()
            .map(|line| line.join_tokens(ParameterId::Text))
            .unwrap_or_default();
        let text = if class == Class::LevelName { joined.trim_ascii() } else { &joined };
        decode_lossy(&text[..text.len().min(Self::get_max_text_length(class))]).into_owned()
    }

    /// `MinPlayers` or `MaxPlayers`. 0 means no limit.
    pub fn get_player_limit(&self, class: Class) -> i32 {
        self.iter_statements_of(class)
            .rev()
            .find_map(|line| line.find_argument(ParameterId::Players))
            .map_or(0, |token| token.value as i32)
    }

    /// Returns the effective `Script` statement, if it names a file.
    pub fn find_script(&self) -> Option<Statement<'_>> {
        self.iter_statements_of(Class::Script)
            .next_back()
            .filter(|script| !script.join_tokens(ParameterId::File).is_empty())
    }

    /// Groups the `Teleporter` statements by entrance. An entrance less than 1 from an earlier one adds an exit to it.
    pub fn group_teleporters(&self) -> Vec<Vec<Statement<'_>>> {
        struct Entrance {
            teleporter_index: usize,
            position: Point,
        }
        let mut teleporters: Vec<Vec<Statement>> = Vec::new();
        let mut entrances_by_cell: HashMap<[i64; 2], Vec<Entrance>> = HashMap::default();
        for statement in self.iter_statements_of(Class::Teleporter) {
            let position = statement.position();
            let [x, y] = [position.x, position.y].map(|value| i64::from(value.floor() as i32));
            let cells = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| [x, y]));
            // A unit cell has at most four distinct entrances, unless their coordinates saturate `i32`.
            let candidates =
                cells.filter_map(|cell| entrances_by_cell.get(&cell)).flat_map(|entrances| entrances.iter().take(4));
            let merged = candidates.filter(|entrance| entrance.position.distance(position) < 1.0);
            match merged.map(|entrance| entrance.teleporter_index).min() {
                Some(index) => teleporters[index].push(statement),
                None => {
                    let entrance = Entrance { teleporter_index: teleporters.len(), position };
                    entrances_by_cell.entry([x, y]).or_default().push(entrance);
                    teleporters.push(vec![statement]);
                }
            }
        }
        teleporters
    }

    /// Returns the number of the team that the line with index `line` defines.
    pub fn find_team_defined_on(&self, line: usize) -> Option<i32> {
        self.teams.iter().position(|team| team.line == Some(line)).map(|number| number as i32)
    }

    /// Returns the line index of the first wall or object.
    pub fn find_first_geometry_line(&self) -> Option<usize> {
        self.walls.first().into_iter().chain(self.objects.first()).copied().min()
    }
}
