//! Runs a hunt's workers on threads, until one of them has the answer.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use queens_core::{Finding, Hunt};

use crate::count::RaiseOnPanic;
use crate::{Control, Progress};

/// A proof's progress is told in this many steps.
const STEPS: u64 = 1 << 20;

impl Control<'_> {
    /// Runs a hunt that was prepared for [`threads`](Self::threads) workers. It gives what was found, and the nodes of
    /// all the workers together.
    pub fn hunt(&self, hunt: &dyn Hunt) -> (Finding, u64) {
        let (nodes, ended) = (AtomicU64::new(0), AtomicBool::new(false));
        let tell = || {
            self.tell(Progress::Nodes(nodes.load(Ordering::Relaxed)));
            if let Some(share) = hunt.progress() {
                self.tell(Progress::Units { done: (share * STEPS as f64) as u64, units: STEPS });
            }
        };
        let findings = self.watch(&ended, &tell, |stop| {
            self.on_each_thread(|worker| {
                let _alarm = RaiseOnPanic(&ended);
                let finding = hunt.work(worker, stop, &nodes);
                ended.fetch_or(finding != Finding::Unknown, Ordering::Relaxed);
                finding
            })
        });
        let finding = findings.into_iter().find(|finding| *finding != Finding::Unknown);
        (finding.unwrap_or(Finding::Unknown), nodes.into_inner())
    }
}
