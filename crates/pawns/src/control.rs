//! How a search is run: its threads, when it must stop, and whom it tells of its progress.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use queens_run::Pool;

/// What a search has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It is looking for a board with `lower` pawns. Fewer are ruled out, and it has one with `upper`.
    Bounds {
        /// No fewer pawns will do.
        lower: usize,
        /// The pawns on the best board so far.
        upper: usize,
    },
    /// It is going through the arrangements with this many pawns.
    Arrangements(usize),
}

/// How a search is run. By default it runs to its end on the caller's thread, in silence.
#[derive(Clone, Copy, Default)]
pub struct Control<'a> {
    /// The threads to search on.
    pub pool: Option<&'a Pool>,
    /// Raising this stops the search.
    pub stop: Option<&'a AtomicBool>,
    /// The search stops at this time.
    pub deadline: Option<Instant>,
    /// Hears of each new stage.
    pub progress: Option<&'a (dyn Fn(Progress) + Sync)>,
}

impl Control<'_> {
    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub(crate) fn tell(&self, progress: Progress) {
        self.progress.inspect(|listen| listen(progress));
    }

    pub(crate) fn on_each_thread<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        match self.pool {
            Some(pool) => pool.on_each_thread(work),
            None => vec![work(0)],
        }
    }
}
