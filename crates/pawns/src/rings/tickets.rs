//! Shares a tree among threads. Each goes through the top of the tree in the same order, numbering the branches, and
//! enters only those whose numbers it has drawn.

use std::sync::atomic::{AtomicU64, Ordering};

/// What the threads of one search share.
pub(super) struct Dispenser {
    issued: AtomicU64,
    last_wanted: AtomicU64,
}

impl Dispenser {
    pub(super) fn new() -> Self {
        Self { issued: AtomicU64::new(0), last_wanted: AtomicU64::new(u64::MAX) }
    }

    /// Calls off every branch after this one.
    pub(super) fn close_after(&self, ticket: u64) {
        self.last_wanted.fetch_min(ticket, Ordering::Relaxed);
    }
}

/// One thread's place in the tree.
pub(super) struct Tickets<'a> {
    dispenser: &'a Dispenser,
    drawn: u64,
    /// The number of the last branch that this thread came to.
    pub(super) passed: u64,
}

impl<'a> Tickets<'a> {
    pub(super) fn new(dispenser: &'a Dispenser) -> Self {
        Self { dispenser, drawn: 0, passed: 0 }
    }

    /// Whether the next branch is this thread's.
    pub(super) fn claim(&mut self) -> bool {
        self.passed += 1;
        if self.drawn < self.passed {
            self.drawn = self.dispenser.issued.fetch_add(1, Ordering::Relaxed) + 1;
        }
        self.drawn == self.passed
    }

    pub(super) fn is_called_off(&self) -> bool {
        self.passed > self.dispenser.last_wanted.load(Ordering::Relaxed)
    }
}
