//! A map with its playability findings.

use maplint_formats::geometry::{Point, polygon_contains};
use maplint_formats::scene::SceneDetail;
use maplint_formats::{Document, Format, Span};
use maplint_rules::{Finding, Phase, Settings, analyze, lint_phases};
use maplint_test_support::parse_document;

const RULES: [&str; 5] =
    ["arena-leak", "sealed-spawn", "spawn-in-wall", "unchecked-playability", "unreachable-objective"];

/// Walls whose center lines form a square with a side of 2000 units.
pub const ARENA: &str = "BarrierMaker 50 -1000 -1000 1000 -1000 1000 1000 -1000 1000 -1000 -1000\n";

pub struct CheckedMap {
    document: Document,
    pub findings: Vec<Finding>,
}

pub fn check_map(text: &str, format: Format) -> CheckedMap {
    let document = parse_document(text, format);
    let mut findings = lint_phases(&document, &Settings::default(), &[Phase::Geometry]).unwrap();
    findings.retain(|finding| RULES.contains(&finding.rule.name));
    CheckedMap { document, findings }
}

/// Checks a level with `game_type`, the teams Blue and Red, and `body`.
pub fn check_level(game_type: &str, body: &str) -> CheckedMap {
    check_map(&format!("LevelFormat 2\n{game_type}\nTeam Blue 0 0 1\nTeam Red 1 0 0\n{body}"), Format::Bitfighter)
}

impl CheckedMap {
    /// Returns each finding as `severity[rule]: message`.
    pub fn format_findings(&self) -> Vec<String> {
        self.findings
            .iter()
            .map(|finding| format!("{}[{}]: {}", finding.severity, finding.rule.name, finding.message))
            .collect()
    }

    pub fn list_rules(&self) -> Vec<&str> {
        self.findings.iter().map(|finding| finding.rule.name).collect()
    }

    #[track_caller]
    pub fn assert_no_findings(&self) {
        assert_eq!(self.format_findings(), [""; 0]);
    }

    #[track_caller]
    pub fn get_single_finding(&self) -> &Finding {
        assert_eq!(self.findings.len(), 1, "{:#?}", self.format_findings());
        &self.findings[0]
    }

    pub fn get_text(&self, span: Span) -> &str {
        std::str::from_utf8(&self.document.text()[span]).unwrap()
    }

    pub fn list_label_texts(&self) -> Vec<&str> {
        self.get_single_finding().labels.iter().map(|label| self.get_text(label.span)).collect()
    }

    /// Returns a predicate that tests whether the reachable area of `team` contains a point.
    pub fn build_overlay_predicate(&self, team: Option<i32>) -> impl Fn(f64, f64) -> bool + use<> {
        let analysis = analyze(&self.document, &Settings::default(), SceneDetail::Rendering).unwrap();
        let areas = analysis.reachable_areas().unwrap_or_default().to_vec();
        let area = areas.into_iter().find(|area| area.team == team).unwrap();
        move |x, y| area.outlines.iter().filter(|outline| polygon_contains(outline, Point::new(x, y))).count() % 2 == 1
    }
}
