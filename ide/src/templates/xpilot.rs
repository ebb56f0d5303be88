//! The block map template: platforms in a walled arena, or in a wrapping world if only that can be symmetric.

use maplint_formats::GameMode;
use maplint_formats::geometry::Point;
use maplint_formats::xpilot::edit::format_map;

use super::lattice::Lattice;
use super::{CHECKPOINT_COUNT, TemplateOptions};

const HEADER_COMMENT: &str = "`maplint explain x` says what a block does, and `maplint explain gravity` an option.";
/// The radius of the ring of bases, as a fraction of the distance from the center to the edge.
const BASE_RING_RADIUS: f64 = 0.68;
/// The distance between the teams of a wrapping world, in blocks, that leaves room for a rock between them.
const MIN_LATTICE_SPACING: f64 = 11.0;
const PLATFORM: &[u8] = b"xx#xx";
const ROCK: &[&[u8]] = &[b"qxw", b"xxx", b"axs"];

/// The characters of an octagon.
struct Fill {
    interior: u8,
    /// The slopes at the upper left, upper right, lower left and lower right corners.
    slopes: [u8; 4],
}

const SOLID: Fill = Fill { interior: b'x', slopes: *b"qwas" };
const EMPTY: Fill = Fill { interior: b' ', slopes: *b"sawq" };

/// The grid under construction, top row first.
struct Canvas {
    rows: Vec<Vec<u8>>,
    width: usize,
    height: usize,
}

impl Canvas {
    /// Creates a grid that is filled with `byte`.
    fn new(width: usize, height: usize, byte: u8) -> Self {
        Self { rows: vec![vec![byte; width]; height], width, height }
    }

    /// Draws a centered rectangle inside the given margins, with each corner beveled by `bevel` blocks.
    fn draw_octagon(&mut self, x_margin: usize, y_margin: usize, bevel: usize, fill: &Fill) {
        let width = self.width - 2 * x_margin;
        let height = self.height - 2 * y_margin;
        for y in 0..height {
            for x in 0..width {
                let corner_distance = x.min(width - 1 - x) + y.min(height - 1 - y) + 1;
                let corner_index = 2 * usize::from(2 * y >= height) + usize::from(2 * x >= width);
                if corner_distance >= bevel {
                    self.rows[y_margin + y][x_margin + x] =
                        if corner_distance == bevel { fill.slopes[corner_index] } else { fill.interior };
                }
            }
        }
    }

    /// Draws `pattern` with its upper left block at column `left` and row `top`. It wraps around the edges.
    fn draw_pattern(&mut self, left: i64, top: i64, pattern: &[&[u8]]) {
        for (y, pattern_row) in (top..).zip(pattern) {
            for (x, &byte) in (left..).zip(*pattern_row) {
                self.rows[y.rem_euclid(self.height as i64) as usize][x.rem_euclid(self.width as i64) as usize] = byte;
            }
        }
    }

    /// Draws `pattern` around `center`, which is relative to the center of the map with y up.
    fn draw_centered(&mut self, center: Point, pattern: &[&[u8]]) {
        let left = compute_start(self.width, pattern[0].len(), center.x);
        let top = compute_start(self.height, pattern.len(), -center.y);
        self.draw_pattern(left, top, pattern);
    }

    /// Draws the central obstacle, with fuel stations at its top and bottom.
    fn draw_obstacle(&mut self) {
        let y_margin = self.height * 2 / 5;
        self.draw_octagon(self.width * 2 / 5, y_margin, self.get_bevel() - 1, &SOLID);
        for y in [y_margin, self.height - 1 - y_margin] {
            self.rows[y][(self.width - 1) / 2..=self.width / 2].fill(b'#');
        }
    }

    fn get_bevel(&self) -> usize {
        self.width.min(self.height) / 10
    }
}

/// Returns the first index of `length` cells that are centered at `offset` from the middle of `size` cells.
///
/// Opposite offsets give mirror images.
fn compute_start(size: usize, length: usize, offset: f64) -> i64 {
    let free_length = (size - length) as i64;
    let start = (free_length as f64 / 2.0 + offset.abs()).round() as i64;
    if offset < 0.0 { free_length - start } else { start }
}

/// Returns the text of a new block map.
pub(super) fn render_template(options: &TemplateOptions) -> String {
    let mut map_options = options.list_xpilot_options();
    let canvas = if options.mode == GameMode::Race {
        draw_race_course(options)
    } else if options.team_count <= 2 {
        draw_ring(options)
    } else if let Some(lattice) = Lattice::find_integral(options.size, options.team_count, MIN_LATTICE_SPACING) {
        map_options.push(("edgeWrap", "yes"));
        draw_lattice(options, lattice)
    } else {
        draw_rows(options)
    };
    format_map(HEADER_COMMENT, map_options, &canvas.rows)
}

/// Returns an empty arena with a wall around it.
fn draw_arena(width: u32, height: u32) -> Canvas {
    let mut canvas = Canvas::new(width as usize, height as usize, b'x');
    canvas.draw_octagon(1, 1, canvas.get_bevel(), &EMPTY);
    canvas
}

/// Returns the bases and the treasure of the team at `team_index`, which stand on a [`PLATFORM`].
fn build_team_row(team_index: usize) -> [u8; 5] {
    let digit = b'1' + team_index as u8;
    [digit, b' ', b'*', b' ', digit]
}

fn draw_race_course(options: &TemplateOptions) -> Canvas {
    let mut canvas = draw_arena(options.size.width, options.size.height);
    canvas.draw_obstacle();
    // The platform is on the axis of symmetry, so its width has the parity of the map's width.
    let platform: [&[u8]; 2] =
        if canvas.width.is_multiple_of(2) { [b"_ __ _", b"ax##xs"] } else { [b"_ _ _", b"ax#xs"] };
    canvas.draw_centered(options.compute_course_point(-0.5), &platform);
    for (index, letter) in (0..CHECKPOINT_COUNT).zip(b'A'..) {
        canvas.draw_centered(options.compute_course_point(index as f64), &[&[letter]]);
    }
    canvas
}

/// Draws two teams, or the bases of a free-for-all, as mirror images from left to right.
fn draw_ring(options: &TemplateOptions) -> Canvas {
    let mut canvas = draw_arena(options.size.width, options.size.height);
    canvas.draw_obstacle();
    let platform_count = options.count_spawn_areas();
    for index in 0..platform_count {
        let objects = if options.mode == GameMode::Team { build_team_row(index) } else { *b"  _  " };
        let center = options.compute_ring_point(index as f64, platform_count, BASE_RING_RADIUS);
        canvas.draw_centered(center, &[&objects, PLATFORM]);
    }
    canvas
}

/// Draws a team at each point of `lattice`, and a rock halfway to its nearest neighbor.
fn draw_lattice(options: &TemplateOptions, lattice: Lattice) -> Canvas {
    let mut canvas = Canvas::new(options.size.width as usize, options.size.height as usize, b' ');
    let rock_offset = lattice.find_neighbor_offset() * 0.5;
    for (team_index, point) in lattice.list_points().into_iter().enumerate() {
        let column = point.x as i64;
        let row = point.y as i64;
        canvas.draw_pattern(column - 2, row - 1, &[&build_team_row(team_index), PLATFORM]);
        canvas.draw_pattern(column + rock_offset.x as i64 - 1, row + rock_offset.y as i64 - 1, ROCK);
    }
    canvas
}

/// Draws the teams in rows, for a size that has no lattice.
///
/// The nearest opponent of each team is beside it and equally far away, so neither rounding nor gravity favors a team.
fn draw_rows(options: &TemplateOptions) -> Canvas {
    let row_lengths: &[usize] = match options.team_count {
        3 => &[3],
        4 => &[2, 2],
        5 => &[2, 3],
        6 => &[3, 3],
        7 => &[2, 3, 2],
        8 => &[3, 2, 3],
        _ => &[3, 3, 3],
    };
    // A platform can be centered only in an odd width. In an even width, the right wall is two blocks thick.
    let mut canvas = draw_arena((options.size.width - 1) | 1, options.size.height);
    let row_spacing = canvas.height * 9 / 10 / row_lengths.len();
    // An even spacing keeps a row of two teams centered too.
    let team_spacing = row_spacing.min(canvas.width * 3 / 10) / 2 * 2;
    let get_offset = |index: usize, count: usize| index as f64 - (count - 1) as f64 / 2.0;
    let mut team_index = 0;
    for (row_index, &row_length) in row_lengths.iter().enumerate() {
        let y = -get_offset(row_index, row_lengths.len()) * row_spacing as f64;
        for index in 0..row_length {
            let center = Point::new(get_offset(index, row_length) * team_spacing as f64, y);
            canvas.draw_centered(center, &[&build_team_row(team_index), PLATFORM]);
            team_index += 1;
        }
    }
    canvas.width = options.size.width as usize;
    for row in &mut canvas.rows {
        row.resize(canvas.width, b'x');
    }
    canvas
}
