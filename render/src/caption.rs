//! Lays out the caption below a map. All lengths are in pixels.

use maplint_formats::Text;
use maplint_formats::geometry::{Point, Rect};
use maplint_formats::scene::Scene;

use crate::color::Rgba;
use crate::display_list::{CHARACTER_WIDTH, DisplayList, Label, SYMBOL_UNIT, Shape};
use crate::findings::LocatedFinding;
use crate::legend::LegendEntry;
use crate::palette;
use crate::path::Path;
use crate::statistics::{count_team_objects, format_count, format_summary};

/// The maximum number of findings, and of teams, that a caption lists.
pub(crate) const MAX_LIST_LENGTH: usize = 12;
const MARGIN: f64 = 24.0;
const FONT_SIZE: f64 = 13.0;
const LINE_HEIGHT: f64 = 22.0;
const SECTION_SPACING: f64 = 1.5 * LINE_HEIGHT;
const ICON_RADIUS: f64 = 8.0;
const ICON_ADVANCE: f64 = 3.0 * ICON_RADIUS;

/// Draws `number` on a filled circle.
pub(crate) fn draw_badge(list: &mut DisplayList, center: Point, number: usize, color: Rgba) {
    list.shapes.push(Shape::from_fill(Path::from_circle(center, 9.0), color));
    list.labels.push(Label::new(&number.to_string(), center, 11.0, palette::BACKGROUND).center_horizontally());
}

/// Builds a caption from top to bottom.
pub(crate) struct Caption {
    display_list: DisplayList,
    width: f64,
    top: f64,
    /// The position of the next label.
    cursor: Point,
}

/// One cell of a multi-column list.
struct ListItem {
    /// Centered on the origin.
    icon: Vec<Shape>,
    name: String,
    detail: String,
}

impl Caption {
    pub(crate) fn new(width: f64, top: f64) -> Self {
        Self { display_list: DisplayList::default(), width, top, cursor: Point::new(MARGIN, top) }
    }

    pub(crate) fn add_heading(&mut self, title: &str, scene: &Scene) {
        self.start_line(32.0);
        self.write_text(title, 22.0, palette::TEXT);
        let author = scene.author.trim();
        if !author.is_empty() && self.count_remaining_characters(FONT_SIZE) > 8 {
            self.write_text(&format!("by {author}"), FONT_SIZE, palette::MUTED_TEXT);
        }
        self.start_line(28.0);
        self.write_text(&format_summary(scene), FONT_SIZE, palette::MUTED_TEXT);
    }

    pub(crate) fn add_team_counts(&mut self, scene: &Scene) {
        let teams = count_team_objects(scene).into_iter().filter(|counts| counts.team.is_some());
        let mut items = Vec::new();
        for counts in teams.take(MAX_LIST_LENGTH) {
            let details = [
                format_count(counts.spawn_count, "spawn"),
                format_count(counts.defense_count, "defence"),
                format_count(counts.objective_count, "objective"),
            ];
            let icon = vec![Shape::from_fill(Path::from_circle(Point::default(), 6.0), counts.color)];
            items.push(ListItem { icon, name: counts.name, detail: details.join(", ") });
        }
        self.add_columns(items);
    }

    pub(crate) fn add_legend(&mut self, legend: Vec<LegendEntry>) {
        let mut items = Vec::new();
        for LegendEntry { name, count, mut icon } in legend {
            for shape in &mut icon {
                shape.path.transform_points(|point| point * (ICON_RADIUS / SYMBOL_UNIT));
            }
            items.push(ListItem { icon, name, detail: count.map(|count| count.to_string()).unwrap_or_default() });
        }
        self.add_columns(items);
    }

    pub(crate) fn add_findings(&mut self, findings: &[LocatedFinding], text: &Text) {
        for (index, LocatedFinding { finding, color, .. }) in findings.iter().take(MAX_LIST_LENGTH).enumerate() {
            self.start_line(if index == 0 { SECTION_SPACING } else { LINE_HEIGHT });
            let center = self.reserve_icon();
            draw_badge(&mut self.display_list, center, index + 1, *color);
            self.write_text(finding.rule.name, FONT_SIZE, *color);
            let line_number = text.find_line_index(finding.span.start) + 1;
            self.write_text(&format!("line {line_number}"), FONT_SIZE, palette::MUTED_TEXT);
            self.write_wrapped_text(&finding.message);
        }
        let unlisted_count = findings.len().saturating_sub(MAX_LIST_LENGTH);
        if unlisted_count > 0 {
            self.start_line(LINE_HEIGHT);
            let note = format!("and {unlisted_count} more, which `maplint check` lists");
            self.write_text(&note, FONT_SIZE, palette::MUTED_TEXT);
        }
    }

    /// Returns the y coordinate of the caption's bottom edge, including the margin.
    pub(crate) fn get_bottom(&self) -> f64 {
        self.cursor.y + (MARGIN + 4.0)
    }

    /// Returns the content, in front of a background rectangle.
    pub(crate) fn into_display_list(mut self) -> DisplayList {
        let bounds = Rect { min: Point::new(0.0, self.top), max: Point::new(self.width, self.get_bottom()) };
        self.display_list.shapes.insert(0, Shape::from_fill(Path::from_rect(bounds), palette::PANEL));
        self.display_list
    }

    fn start_line(&mut self, spacing: f64) {
        self.cursor = Point::new(MARGIN, self.cursor.y + spacing);
    }

    fn count_remaining_characters(&self, font_size: f64) -> usize {
        ((self.width - MARGIN - self.cursor.x) / (font_size * CHARACTER_WIDTH)) as usize
    }

    /// Advances the cursor past an icon, and returns the icon's center.
    fn reserve_icon(&mut self) -> Point {
        let center = self.cursor + Point::new(ICON_RADIUS, 0.0);
        self.cursor.x += ICON_ADVANCE;
        center
    }

    /// Writes `text` at the cursor, truncated with an ellipsis at the right margin.
    fn write_text(&mut self, text: &str, font_size: f64, color: Rgba) {
        let max_length = self.count_remaining_characters(font_size);
        let mut text = text.to_owned();
        if text.chars().count() > max_length {
            text = text.chars().take(max_length.saturating_sub(1)).collect();
            text.push('…');
        }
        let label = Label::new(&text, self.cursor, font_size, color);
        self.cursor.x += label.measure_width() + font_size * CHARACTER_WIDTH;
        self.display_list.labels.push(label);
    }

    /// Writes `text` with line breaks at spaces. Continuation lines are indented by one icon.
    fn write_wrapped_text(&mut self, text: &str) {
        let mut line = String::new();
        for word in text.split(' ') {
            let length = line.chars().count() + word.chars().count();
            if !line.is_empty() && length > self.count_remaining_characters(FONT_SIZE) {
                self.write_text(line.trim_end(), FONT_SIZE, palette::TEXT);
                line.clear();
                self.start_line(0.8 * LINE_HEIGHT);
                self.reserve_icon();
            }
            line.extend([word, " "]);
        }
        self.write_text(line.trim_end(), FONT_SIZE, palette::TEXT);
    }

    /// Adds `items` in row-major order, in as many columns of equal width as fit.
    fn add_columns(&mut self, items: Vec<ListItem>) {
        let max_length = items.iter().map(|item| item.name.chars().count() + item.detail.chars().count()).max();
        let column_width = (max_length.unwrap_or(0) + 4) as f64 * FONT_SIZE * CHARACTER_WIDTH + ICON_ADVANCE;
        let column_count = (((self.width - MARGIN) / column_width) as usize).max(1);
        for (index, item) in items.into_iter().enumerate() {
            let column = index % column_count;
            if column == 0 {
                self.start_line(if index == 0 { SECTION_SPACING } else { LINE_HEIGHT });
            }
            self.cursor.x = MARGIN + column as f64 * column_width;
            let center = self.reserve_icon();
            for mut shape in item.icon {
                shape.path.transform_points(|point| center + point);
                self.display_list.shapes.push(shape);
            }
            self.write_text(&item.name, FONT_SIZE, palette::TEXT);
            self.write_text(&item.detail, FONT_SIZE, palette::MUTED_TEXT);
        }
    }
}
