//! A private pool of threads, pinned to cores if that is asked for.

use std::num::NonZeroUsize;
use std::{env, fmt, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Threads beyond both this and the number of cores only cost memory and time to start.
const MOST_THREADS: usize = 1024;

/// The cores that this process may use, capped by a Slurm job's allocation.
pub fn default_threads() -> usize {
    let allocated = env::var("SLURM_CPUS_PER_TASK").ok().and_then(|cpus| cpus.trim().parse::<NonZeroUsize>().ok());
    allocated.map_or(cores(), |allocated| allocated.get().min(cores()))
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Threads to count on. A pool of one, unpinned, is the caller's own thread.
#[derive(Debug)]
pub struct Pool {
    pub(crate) workers: Option<ThreadPool>,
    shortfalls: Vec<Shortfall>,
}

/// A way in which a pool is less than what was asked for. Counts are right regardless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// Only this many threads were started.
    Threads(usize),
    /// The system would not tie threads to cores.
    Unpinned,
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Threads(threads) => write!(f, "that is more threads than can be used here; going on with {threads}"),
            Self::Unpinned => write!(f, "this system does not let threads be pinned; going on without"),
        }
    }
}

impl Pool {
    /// Starts `threads` threads, or as many as the system allows. With `pin`, each stays on one core.
    pub fn new(threads: usize, pin: bool) -> Self {
        // The caller's thread is never pinned, since every thread that it started later would inherit its one core.
        let least = if pin { 1 } else { 2 };
        let halves = std::iter::successors(Some(threads.clamp(1, MOST_THREADS.max(cores()))), |&more| Some(more / 2));
        let workers = halves
            .take_while(|&threads| threads >= least)
            .find_map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().ok());
        let mut pool = Self { workers, shortfalls: Vec::new() };
        if pool.threads() < threads {
            pool.shortfalls.push(Shortfall::Threads(pool.threads()));
        }
        if pin && !pool.workers.as_ref().is_some_and(pin_each) {
            pool.shortfalls.push(Shortfall::Unpinned);
        }
        pool
    }

    /// How many threads count.
    pub fn threads(&self) -> usize {
        self.workers.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// What the pool could not do as asked.
    pub fn shortfalls(&self) -> &[Shortfall] {
        &self.shortfalls
    }

    /// Runs `work` once on every thread, with that thread's number, and returns what each made.
    pub fn on_each_thread<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        match &self.workers {
            Some(workers) => workers.broadcast(|thread| work(thread.index())),
            None => vec![work(0)],
        }
    }
}

fn pin_each(workers: &ThreadPool) -> bool {
    let cores = core_affinity::get_core_ids().unwrap_or_default();
    let pin = |thread: usize| core_affinity::set_for_current(cores[thread % cores.len()]);
    !cores.is_empty() && workers.broadcast(|thread| pin(thread.index())).into_iter().all(|pinned| pinned)
}
