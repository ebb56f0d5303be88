//! Schedules the geometry rules on the worker, and delivers their findings.

use std::time::{Duration, Instant};

use lsp_types::Url;
use maplint_ide::{GeometryReport, PanicError, Replica, Revision};

use super::session::Session;

/// The debounce delay is the duration of the previous check divided by this.
const DEBOUNCE_DIVISOR: u32 = 4;
/// A shorter delay is skipped, because it is below the timer's resolution.
const MIN_DEBOUNCE_DELAY: Duration = Duration::from_millis(1);

struct PendingCheck {
    uri: Url,
    revision: Revision,
    debounce_delay: Duration,
}

struct CompletedCheck {
    report: GeometryReport,
    duration: Duration,
}

impl Session {
    /// Runs one check at a time, so the revisions that are superseded during a check are never checked.
    pub(super) async fn run_geometry_loop(self) {
        loop {
            let Some(check) = self.find_pending_check() else {
                self.geometry_requested.notified().await;
                continue;
            };
            // Checking a revision that a burst of edits is about to supersede would only slow those edits down.
            if check.debounce_delay >= MIN_DEBOUNCE_DELAY {
                tokio::time::sleep(check.debounce_delay).await;
                if self.state.lock().files.get(&check.uri).is_none_or(|file| file.document.revision() != check.revision)
                {
                    continue;
                }
            }
            self.check_geometry(check).await;
        }
    }

    /// Selects the file whose geometry findings are the oldest.
    fn find_pending_check(&self) -> Option<PendingCheck> {
        let state = self.state.lock();
        let outdated_files = state.files.values().filter(|file| file.document.needs_geometry_check());
        let file = outdated_files.min_by_key(|file| file.document.geometry_revision())?;
        Some(PendingCheck {
            uri: file.uri.clone(),
            revision: file.document.revision(),
            debounce_delay: file.geometry_duration / DEBOUNCE_DIVISOR,
        })
    }

    async fn check_geometry(&self, PendingCheck { uri, revision, .. }: PendingCheck) {
        // The job fails after a panic, or if the file was closed, in which case `revision` is outdated.
        let completed = self.worker.run_job(uri.clone(), run_timed_check).await.unwrap_or(CompletedCheck {
            report: GeometryReport { revision, result: Err(PanicError) },
            duration: Duration::ZERO,
        });
        let mut has_changed = false;
        if let Some(file) = self.state.lock().files.get_mut(&uri) {
            file.geometry_duration = completed.duration;
            has_changed = file.document.accept_geometry(completed.report);
        }
        self.geometry_completed.notify_waiters();
        if has_changed {
            self.request_diagnostic_refresh();
            self.push_diagnostics(&uri).await;
        }
    }
}

fn run_timed_check(replica: &Replica) -> CompletedCheck {
    let start_time = Instant::now();
    let report = replica.check_geometry();
    CompletedCheck { report, duration: start_time.elapsed() }
}
