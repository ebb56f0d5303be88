//! The routes and territory, which the page requests separately and only while it displays them.

use maplint_analysis::{Analysis, OverBudget};
use maplint_render::RouteOverlay;
use serde::Serialize;

/// The response to the page's request for routes.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RouteUpdate {
    overlay: RouteOverlay,
    /// The reason why `overlay` is empty, if it is.
    note: Option<&'static str>,
}

impl RouteUpdate {
    /// Draws the routes of `analysis`. This is slow unless it has cached them.
    pub fn new(analysis: &Analysis) -> Self {
        match RouteOverlay::new(analysis) {
            Ok(overlay) => {
                let note = overlay.is_empty().then_some("The map has no routes or territory.");
                Self { overlay, note }
            }
            Err(OverBudget) => {
                Self { overlay: RouteOverlay::default(), note: Some("The map's geometry exceeds the work budget.") }
            }
        }
    }
}
