//! The HTML report: a sortable, filterable table of maps.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use maplint_analysis::Analysis;
use maplint_formats::scene::Scene;
use maplint_formats::text::escape_control_chars;
use maplint_formats::{Document, Game};
use maplint_rules::{Finding, Severity};

use crate::fairness::Fairness;
use crate::layout::lay_out_thumbnail;
use crate::page::Page;
use crate::palette;
use crate::png::encode_png;
use crate::statistics::{format_count, format_size, format_title};

const THUMBNAIL_WIDTH: u32 = 200;
const THUMBNAIL_HEIGHT: u32 = 150;
const MAX_LISTED_FINDING_COUNT: usize = 30;
const SEVERITIES: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Info];

/// One file's row in the report. Rows are independent, so they can be built in parallel.
#[derive(Debug)]
pub struct ReportRow(RowContent);

#[derive(Debug)]
enum RowContent {
    Map(Box<MapSummary>),
    Unreadable { file_name: String, reason: String },
}

#[derive(Debug)]
struct MapSummary {
    title: String,
    author: String,
    path: String,
    game: &'static str,
    mode: &'static str,
    size: String,
    /// In squared ship radii, so that maps with different units are comparable.
    area: u64,
    team_count: usize,
    capacity: Option<usize>,
    fairness: Fairness,
    /// `None` if the map exceeds the PNG cost limit.
    thumbnail_base64: Option<String>,
    max_severity: Option<Severity>,
    severity_counts: [SeverityCount; 3],
    rule_names: BTreeSet<&'static str>,
    listed_findings: Vec<ListedFinding>,
    unlisted_count: usize,
}

#[derive(Debug)]
struct SeverityCount {
    severity: Severity,
    count: usize,
}

#[derive(Debug)]
struct ListedFinding {
    severity: Severity,
    rule_name: &'static str,
    line_number: usize,
    message: String,
}

impl ReportRow {
    /// Summarizes the map at `path` and renders its thumbnail. `path` is only displayed.
    ///
    /// `analysis` is that of `document`, with a scene that has the detail for rendering.
    pub fn new(path: &Path, document: &Document, analysis: &Analysis, mut findings: Vec<Finding>) -> Self {
        let scene = analysis.scene();
        let thumbnail = encode_png(&lay_out_thumbnail(scene, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT));
        findings.sort_by_key(|finding| Reverse(finding.severity));
        let count_findings = |severity| {
            let count = findings.iter().filter(|finding| finding.severity == severity).count();
            SeverityCount { severity, count }
        };
        let list_finding = |finding: &Finding| ListedFinding {
            severity: finding.severity,
            rule_name: finding.rule.name,
            line_number: document.text().find_line_index(finding.span.start) + 1,
            message: escape_control_chars(&finding.message).into(),
        };
        Self(RowContent::Map(Box::new(MapSummary {
            title: format_title(scene, &format_file_name(path)),
            author: escape_control_chars(&scene.author).into(),
            path: escape_control_chars(&path.to_string_lossy()).into(),
            game: match scene.game {
                Game::Xpilot => "XPilot",
                Game::Bitfighter => "Bitfighter",
            },
            mode: scene.mode.title(),
            size: format_size(scene),
            area: compute_normalized_area(scene),
            team_count: scene.teams.len(),
            capacity: scene.max_player_count,
            fairness: Fairness::new(analysis),
            thumbnail_base64: thumbnail.ok().map(|png| BASE64_STANDARD.encode(png)),
            max_severity: findings.first().map(|finding| finding.severity),
            severity_counts: SEVERITIES.map(count_findings),
            rule_names: findings.iter().map(|finding| finding.rule.name).collect(),
            listed_findings: findings.iter().take(MAX_LISTED_FINDING_COUNT).map(list_finding).collect(),
            unlisted_count: findings.len().saturating_sub(MAX_LISTED_FINDING_COUNT),
        })))
    }

    /// Creates the row of a file that could not be read. It counts as a map with an error.
    pub fn from_error(path: &Path, reason: &str) -> Self {
        Self(RowContent::Unreadable { file_name: format_file_name(path), reason: escape_control_chars(reason).into() })
    }

    fn get_max_severity(&self) -> Option<Severity> {
        match &self.0 {
            RowContent::Map(map) => map.max_severity,
            RowContent::Unreadable { .. } => Some(Severity::Error),
        }
    }
}

impl MapSummary {
    /// A map without a player limit sorts after every map with one.
    fn get_capacity_sort_key(&self) -> usize {
        self.capacity.unwrap_or(u32::MAX as usize)
    }
}

impl SeverityCount {
    fn format_label(&self) -> String {
        format_count(self.count, self.severity.name())
    }
}

fn format_file_name(path: &Path) -> String {
    escape_control_chars(&path.file_name().unwrap_or_default().to_string_lossy()).into()
}

fn compute_normalized_area(scene: &Scene) -> u64 {
    let size = scene.bounds.size() * scene.ship_radius.recip();
    (size.x * size.y) as u64
}

#[derive(Template)]
#[template(path = "report.html")]
struct ReportTemplate<'a> {
    heading: String,
    error_map_count: usize,
    warning_map_count: usize,
    games: BTreeSet<&'static str>,
    modes: BTreeSet<&'static str>,
    rows: &'a [ReportRow],
}

/// Renders `rows` as one HTML page that loads no external resources.
pub fn render_report(rows: &[ReportRow]) -> String {
    let count_maps = |severity| rows.iter().filter(|row| row.get_max_severity() == Some(severity)).count();
    let mut template = ReportTemplate {
        heading: format_count(rows.len(), "map"),
        error_map_count: count_maps(Severity::Error),
        warning_map_count: count_maps(Severity::Warning),
        games: BTreeSet::new(),
        modes: BTreeSet::new(),
        rows,
    };
    for row in rows {
        if let RowContent::Map(map) = &row.0 {
            template.games.insert(map.game);
            template.modes.insert(map.mode);
        }
    }
    let mut style = String::new();
    for severity in SEVERITIES {
        style += &format!(".{severity} {{ color: {}; }}\n", palette::get_severity_color(severity));
    }
    style += include_str!("../assets/report.css");
    let page = Page {
        title: "maplint report",
        can_connect: false,
        style: &style,
        body: &template.to_string(),
        script: include_str!("../assets/report.bundle.js"),
    };
    page.to_html()
}
