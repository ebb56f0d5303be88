//! Determines whether the server can start a polygon map.

use super::elements::Tag;
use super::{PolygonMap, density};
use crate::xpilot::are_wormholes_consistent;

impl PolygonMap {
    /// Returns the reason that the server cannot start the map. Skips the expensive check of wall density.
    pub fn find_load_failure(&self) -> Option<&'static str> {
        let tree = self.tree();
        if !self.is_recognized() {
            Some("the file does not start with `<XPilotMap`, so it is read as a block map")
        } else if !tree.errors.is_empty() {
            Some("the XML is not well formed")
        } else if tree.invalid_utf8.is_some() {
            Some("the file is not UTF-8")
        } else if !self.has_root() {
            Some("the first element is not XPilotMap")
        } else if self.world.is_none() {
            Some("there is no GeneralOptions, so no world is made")
        } else if !self.has_size() {
            Some("mapWidth or mapHeight is out of range")
        } else if self.options.has_fatal_frame_rate() {
            Some("framesPerSecond is not a number from 1 up")
        } else if let Some(reason) = self.errors.iter().find_map(|error| error.kind.fatal_reason()) {
            Some(reason)
        } else if !are_wormholes_consistent(self.count_wormholes()) {
            Some("the wormholes do not match up")
        } else if self.objects_of(Tag::Base).next().is_none() {
            Some("there are no bases")
        } else {
            None
        }
    }

    /// Returns the reason that the server cannot start the map, including excessive wall density.
    pub fn find_failure(&self) -> Option<&'static str> {
        self.find_load_failure()
            .or_else(|| density::find_cell_overflow(self).map(|_| "too many edges or corners are close together"))
    }
}
