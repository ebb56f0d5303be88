//! Identifiers for the states of open documents.

use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};

/// Identifies a document's text and settings. A later revision compares greater.
///
/// Revisions are unique in the process, so closing and reopening a file never repeats one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Revision(u64);

impl Revision {
    pub(super) fn generate_next() -> Self {
        static NEXT_VALUE: AtomicU64 = AtomicU64::new(1);
        Self(NEXT_VALUE.fetch_add(1, Ordering::Relaxed))
    }
}
