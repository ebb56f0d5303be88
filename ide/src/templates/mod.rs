//! Templates of small, fair maps. [`TemplateOptions`] are validated on construction, so rendering cannot fail.

mod bitfighter;
mod lattice;
mod xp2;
mod xpilot;

use std::f64::consts::TAU;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use maplint_formats::bitfighter::{Class, Level, MAX_TEAMS};
use maplint_formats::geometry::Point;
use maplint_formats::{Format, Game, GameMode};

const CHECKPOINT_COUNT: usize = 6;
/// The radius of a race course, as a fraction of the distance from the center to the edge.
const COURSE_RADIUS: f64 = 0.65;

/// Iterates over the game modes that a template of `format` supports.
pub fn list_modes(format: Format) -> impl Iterator<Item = GameMode> {
    GameMode::ALL.into_iter().filter(move |mode| (mode.game() == Game::Bitfighter) == (format == Format::Bitfighter))
}

/// Returns the valid team counts of `mode`. XPilot has ten teams, but reserves one for robots.
fn get_team_count_range(mode: GameMode) -> RangeInclusive<usize> {
    match mode {
        GameMode::FreeForAll | GameMode::Race => 1..=1,
        GameMode::Bitmatch | GameMode::Rabbit | GameMode::Nexus => 1..=MAX_TEAMS,
        _ => 2..=MAX_TEAMS,
    }
}

/// The dimensions of a map, in the length unit of its format. Parsed from `WIDTHxHEIGHT` or a single number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    fn to_point(self) -> Point {
        Point::new(self.width.into(), self.height.into())
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let parse_length =
            |length: &str| length.parse().map_err(|_| "expected an integer, or WIDTHxHEIGHT as in 60x40");
        Ok(Self { width: parse_length(width)?, height: parse_length(height)? })
    }
}

/// The sizes that the template of one format supports.
struct SizeLimits {
    unit: &'static str,
    /// From the smallest side length that fits nine teams to the largest that the game accepts.
    side_lengths: RangeInclusive<u32>,
}

fn get_size_limits(format: Format) -> SizeLimits {
    match format {
        Format::Xpilot => SizeLimits { unit: "blocks", side_lengths: 32..=900 },
        Format::Xp2 => SizeLimits { unit: "pixels", side_lengths: 1120..=31_500 },
        Format::Bitfighter => SizeLimits { unit: "units", side_lengths: 1500..=60_000 },
    }
}

fn get_default_size(format: Format, team_count: usize) -> Size {
    match (format, team_count) {
        // Each default has an integral lattice for its number of teams, which makes the map symmetric.
        (Format::Xpilot, 7 | 9) => Size { width: 63, height: 42 },
        (Format::Xpilot, _) => Size { width: 60, height: 40 },
        (Format::Xp2, _) => Size { width: 2100, height: 1400 },
        (Format::Bitfighter, _) if bitfighter::needs_round_arena(team_count) => Size { width: 2800, height: 2800 },
        (Format::Bitfighter, _) => Size { width: 3000, height: 2000 },
    }
}

/// An invalid argument of [`TemplateOptions::new`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TemplateError {
    /// The mode belongs to the other game.
    UnsupportedMode {
        /// The requested format.
        format: Format,
        /// The requested mode.
        mode: GameMode,
    },
    /// The mode does not allow this number of teams.
    InvalidTeamCount {
        /// The requested or default mode.
        mode: GameMode,
        /// The requested number of teams.
        team_count: usize,
    },
    /// The width or the height is out of range.
    InvalidSize {
        /// The requested format.
        format: Format,
        /// The requested size.
        size: Size,
    },
}

impl fmt::Display for TemplateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::UnsupportedMode { format, mode } => {
                let modes: Vec<String> = list_modes(format).map(|mode| mode.to_string()).collect();
                write!(f, "{} has no mode `{mode}`; its modes are {}", format.title(), modes.join(", "))
            }
            Self::InvalidTeamCount { mode, team_count } => match get_team_count_range(mode).into_inner() {
                (_, 1) => write!(f, "the mode `{mode}` has no teams"),
                (min, max) => write!(f, "the mode `{mode}` takes {min} to {max} teams, not {team_count}"),
            },
            Self::InvalidSize { format, size: Size { width, height } } => {
                let SizeLimits { unit, side_lengths, .. } = get_size_limits(format);
                let (min, max) = side_lengths.into_inner();
                write!(f, "each side must be {min} to {max} {unit}, not {width}x{height}")
            }
        }
    }
}

impl std::error::Error for TemplateError {}

/// The validated parameters of a template. The `Display` output summarizes them.
pub struct TemplateOptions {
    format: Format,
    title: String,
    size: Size,
    team_count: usize,
    mode: GameMode,
}

impl TemplateOptions {
    /// Validates the arguments, and uses a default for each that is `None`. The title is derived from `file_name`.
    pub fn new(
        format: Format,
        file_name: &str,
        size: Option<Size>,
        team_count: Option<usize>,
        mode: Option<GameMode>,
    ) -> Result<Self, TemplateError> {
        let game = if format == Format::Bitfighter { Game::Bitfighter } else { Game::Xpilot };
        let mode = mode.unwrap_or(match (game, team_count) {
            (Game::Bitfighter, _) => GameMode::Bitmatch,
            (_, Some(2..)) => GameMode::Team,
            _ => GameMode::FreeForAll,
        });
        if mode.game() != game {
            return Err(TemplateError::UnsupportedMode { format, mode });
        }

        let valid_team_counts = get_team_count_range(mode);
        let team_count = team_count.unwrap_or(*valid_team_counts.start());
        if !valid_team_counts.contains(&team_count) {
            return Err(TemplateError::InvalidTeamCount { mode, team_count });
        }

        let limits = get_size_limits(format);
        let mut size = size.unwrap_or_else(|| get_default_size(format, team_count));
        if !limits.side_lengths.contains(&size.width) || !limits.side_lengths.contains(&size.height) {
            return Err(TemplateError::InvalidSize { format, size });
        }
        if format == Format::Bitfighter && bitfighter::needs_round_arena(team_count) {
            let diameter = size.width.min(size.height);
            size = Size { width: diameter, height: diameter };
        }
        Ok(Self { format, title: derive_title(file_name, format), size, team_count, mode })
    }

    /// Returns the text of the map.
    pub fn render(&self) -> String {
        match self.format {
            Format::Xpilot => xpilot::render_template(self),
            Format::Xp2 => xp2::render_template(self),
            Format::Bitfighter => bitfighter::render_template(self),
        }
    }

    /// Returns the number of spawn areas around the center: one per team, or six without team play.
    fn count_spawn_areas(&self) -> usize {
        if self.team_count > 1 { self.team_count } else { 6 }
    }

    /// Returns point `index` of `count` on an ellipse, relative to the map's center. At `scale` 1 it touches the edges.
    fn compute_ring_point(&self, index: f64, count: usize, scale: f64) -> Point {
        let direction = compute_ring_direction(index, count);
        Point::new(direction.x * f64::from(self.size.width), direction.y * f64::from(self.size.height)) * (scale / 2.0)
    }

    /// Returns the position of the checkpoint at `index` of a race, relative to the map's center with y up.
    ///
    /// The start, at `index` -0.5, is at the bottom, so that the course is symmetric from left to right.
    fn compute_course_point(&self, index: f64) -> Point {
        self.compute_ring_point(index + 0.5 + CHECKPOINT_COUNT as f64 / 4.0, CHECKPOINT_COUNT, COURSE_RADIUS)
    }

    /// Returns the names and values of the options that both XPilot formats set, other than the size.
    fn list_xpilot_options(&self) -> Vec<(&str, &str)> {
        let mode_options: &[_] = match self.mode {
            // Otherwise robots would wait for a team 0, which the templates do not have.
            GameMode::Team => &[("teamPlay", "yes"), ("restrictRobots", "no")],
            GameMode::Race => &[("timing", "yes"), ("raceLaps", "3"), ("checkpointRadius", "4")],
            _ => &[],
        };
        [&[("mapName", &*self.title), ("gravity", "-0.05")], mode_options].concat()
    }
}

impl fmt::Display for TemplateOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}x{} {}", self.mode, self.size.width, self.size.height, get_size_limits(self.format).unit)?;
        if self.team_count > 1 { write!(f, ", {} teams", self.team_count) } else { Ok(()) }
    }
}

/// Returns the unit vector at `index` of `count` steps around a circle, from the negative x axis toward negative y.
fn compute_ring_direction(index: f64, count: usize) -> Point {
    // Without the rounding error, mirror images have equal magnitudes and are rounded to the grid in the same way.
    let remove_error = |value: f64| (value * 1e9).round() / 1e9;
    let direction = -Point::from_angle(TAU * index / count as f64);
    Point::new(remove_error(direction.x), remove_error(direction.y))
}

/// Returns "Dark Star" for `dark-star.xp`, and "Lodz" for `Łódź.xp`.
///
/// The title is transliterated to ASCII words, which need no escaping in any format and which both games can display.
fn derive_title(file_name: &str, format: Format) -> String {
    let lowercase_name = file_name.to_ascii_lowercase();
    let stem = format.extensions().iter().find_map(|extension| lowercase_name.strip_suffix(extension));
    let stem = &file_name[..stem.map_or(file_name.len(), str::len)];
    // An apostrophe, which also transliterates a soft sign or a glottal stop, does not end a word.
    let ascii_stem = deunicode::deunicode_with_tofu(stem, " ").replace(['\'', '`', '"'], "");
    let words = ascii_stem.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut title = words.map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect::<Vec<_>>().join(" ");
    title.truncate(Level::get_max_text_length(Class::LevelName));
    if title.is_empty() { "Untitled".into() } else { title.trim_end().into() }
}

/// Returns the vertices of a rectangle around the origin with chamfered corners, counterclockwise when y is up.
fn build_octagon(half_size: Point, chamfer: f64) -> [Point; 8] {
    let Point { x, y } = half_size;
    let right_half = [
        Point::new(x - chamfer, -y),
        Point::new(x, chamfer - y),
        Point::new(x, y - chamfer),
        Point::new(x - chamfer, y),
    ];
    std::array::from_fn(|index| if index < 4 { right_half[index] } else { -right_half[index - 4] })
}
