//! A private pool of threads, pinned to cores if that is asked for.

use std::fmt;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::allocation::cores;
use crate::memory::Limit;
use crate::pinning::{self, Claim};

/// Threads beyond both this and the number of cores gain nothing. Each idle one looks for work in all the others'
/// queues, so the time to start them grows with their square.
const MOST_THREADS: usize = 64;

/// Threads to work on. A pool of one, unpinned, is the caller's own thread.
#[derive(Debug, Default)]
pub(crate) struct Pool {
    pub(crate) workers: Option<ThreadPool>,
    shortfalls: Vec<Shortfall>,
    _claims: Option<Vec<Claim>>,
}

/// A way in which a pool is less than what was asked for. Counts are right regardless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// Only this many threads were started.
    Threads(usize),
    /// A limit on memory has room for only this many threads.
    Memory(usize),
    /// The threads could not be tied to cores of their own.
    Unpinned,
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Threads(threads) => write!(f, "that is more threads than can be used here; going on with {threads}"),
            Self::Memory(threads) => {
                write!(f, "the limit on memory has no room for more threads; going on with {threads}")
            }
            Self::Unpinned => {
                write!(f, "threads cannot be pinned here, or another count has taken the cores; going on without")
            }
        }
    }
}

impl Pool {
    /// Starts `threads` threads, or as many as the system allows. With `pin`, each stays on one core.
    pub(crate) fn new(threads: usize, pin: bool) -> Self {
        // The caller's thread is never pinned, since every thread that it started later would inherit its one core.
        let least = if pin { 1 } else { 2 };
        let most_in_memory = Limit::here().threads();
        let most = if threads > MOST_THREADS { MOST_THREADS.max(cores()) } else { MOST_THREADS }.min(most_in_memory);
        let halves = std::iter::successors(Some(threads.clamp(1, most)), |&more| Some(more / 2));
        let workers = halves
            .take_while(|&threads| threads >= least)
            .find_map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().ok());
        let claims = workers.as_ref().filter(|_| pin).and_then(pinning::pin_each);

        let started = workers.as_ref().map_or(1, ThreadPool::current_num_threads);
        let fewer = if started == most_in_memory { Shortfall::Memory(started) } else { Shortfall::Threads(started) };
        let shortfalls =
            [(started < threads).then_some(fewer), (pin && claims.is_none()).then_some(Shortfall::Unpinned)];
        Self { workers, shortfalls: shortfalls.into_iter().flatten().collect(), _claims: claims }
    }

    pub(crate) fn threads(&self) -> usize {
        self.workers.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    pub(crate) fn shortfalls(&self) -> &[Shortfall] {
        &self.shortfalls
    }

    pub(crate) fn on_each_thread<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        match &self.workers {
            Some(workers) => workers.broadcast(|thread| work(thread.index())),
            None => vec![work(0)],
        }
    }
}
