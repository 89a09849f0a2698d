//! Looking for one solution, on any number of threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// What a search for one solution came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// A solution: the column of each row's queen, the given ones included.
    Found(Vec<u32>),
    /// A proof that there is no solution.
    None,
    /// Neither: the search was stopped, or it gave up.
    Unknown,
}

/// A search for one solution, which several workers share. It owns whatever they share.
pub trait Hunt: Sync {
    /// Does one worker's part. It is called once for each worker, and the first finding that is not
    /// [`Finding::Unknown`] is the answer. So only the worker that ends the last part of a proof says [`Finding::None`].
    ///
    /// It ends soon after `stop` is raised. It adds its placements to `nodes` as it goes, and all of them by the end.
    fn work(&self, worker: usize, stop: &AtomicBool, nodes: &AtomicU64) -> Finding;

    /// The most memory that all its workers will take, or 0 if that is too little to matter. So that it can be refused
    /// or stopped, a hunt leaves all long or large preparation to [`work`](Self::work).
    fn bytes(&self) -> u64 {
        0
    }

    /// How much of a proof is done, from 0 to 1, if that is known.
    fn progress(&self) -> Option<f64> {
        None
    }
}

/// Hands out the numbered parts of a complete search, and knows when all have come to nothing.
#[derive(Debug)]
pub struct Parts {
    parts: u64,
    taken: AtomicU64,
    exhausted: AtomicU64,
}

impl Parts {
    /// A search in this many parts, which is at least one.
    pub fn new(parts: u64) -> Self {
        Self { parts, taken: AtomicU64::new(0), exhausted: AtomicU64::new(0) }
    }

    /// One worker's [`Hunt::work`]. `search` says [`Finding::None`] of a part that has no solution.
    pub fn work(&self, mut search: impl FnMut(u64) -> Finding) -> Finding {
        loop {
            let part = self.taken.fetch_add(1, Ordering::Relaxed);
            if part >= self.parts {
                return Finding::Unknown;
            }
            match search(part) {
                Finding::None if self.exhausted.fetch_add(1, Ordering::Relaxed) + 1 < self.parts => {}
                finding => return finding,
            }
        }
    }

    /// The [`Hunt::progress`].
    pub fn progress(&self) -> Option<f64> {
        (self.parts > 1).then(|| self.exhausted.load(Ordering::Relaxed) as f64 / self.parts as f64)
    }
}
