//! The content of the report's fairness column.

use maplint_analysis::{Analysis, OverBudget};

/// The sort key of a map in which only some teams can score. It exceeds that of every spread.
const MAX_SORT_KEY: u32 = u32::MAX;

/// How evenly a map treats its teams.
#[derive(Debug)]
pub(crate) struct Fairness {
    /// The spread of the teams' trips in thousandths, or `None` if there are no trips to compare.
    pub(crate) sort_key: Option<u32>,
    /// Compares the teams' trips. Empty if there are none to compare.
    pub(crate) trip_label: String,
    pub(crate) symmetry_label: &'static str,
}

impl Fairness {
    pub(crate) fn new(analysis: &Analysis) -> Self {
        let mut fairness = Self { sort_key: None, trip_label: String::new(), symmetry_label: label_symmetry(analysis) };
        if analysis.scene().teams.len() < 2 {
            return fairness;
        }
        let Ok(trips) = analysis.trips() else {
            fairness.trip_label = "too complex to measure".into();
            return fairness;
        };
        let completed_count = trips.teams.iter().filter(|trip| trip.length.is_some()).count();
        if completed_count > 0 && completed_count < trips.teams.len() {
            fairness.sort_key = Some(MAX_SORT_KEY);
            fairness.trip_label = "a team has no trip".into();
        } else if let Some(spread) = trips.compute_spread() {
            let percent = (spread * 100.0).round();
            fairness.sort_key = Some((spread * 1000.0).round() as u32);
            fairness.trip_label =
                if percent == 0.0 { "equal trips".into() } else { format!("trips differ by {percent}%") };
        }
        fairness
    }
}

fn label_symmetry(analysis: &Analysis) -> &'static str {
    let symmetries = match analysis.symmetry() {
        Ok(result) => &result.symmetries,
        Err(OverBudget) => return "symmetry not checked",
    };
    match symmetries.iter().map(|symmetry| symmetry.difference_count).min() {
        Some(0) => "symmetric",
        Some(_) => "nearly symmetric",
        None => "not symmetric",
    }
}
