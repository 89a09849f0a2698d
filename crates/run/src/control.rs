//! How long work is run: its threads, when it must stop, and whom it tells of its progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use crate::pool::{Pool, Shortfall};

/// How often a deadline's watch looks at the stop flag and the clock.
const POLL: Duration = Duration::from_millis(10);

/// What long work tells of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// A new part of the work has begun. The words are for people, and may change between releases.
    Stage(&'a str),
    /// How far the present stage has come. Its first report says how much was done before it began.
    Units {
        /// Units finished.
        done: u64,
        /// Units in all.
        units: u64,
    },
    /// A search for one solution has placed or moved this many queens so far.
    Nodes(u64),
    /// The least value that is being searched for is known to lie in this range.
    Bounds {
        /// Nothing less will do.
        lower: usize,
        /// The best so far.
        upper: usize,
    },
    /// Something went wrong, and the work goes on.
    Warning(&'a str),
}

/// How long work is run. [`Control::new`] runs it to its end, on the caller's thread, in silence.
///
/// A clone shares the same threads, so one `Control` can serve many jobs, one after another.
#[derive(Clone, Default)]
pub struct Control<'a> {
    pub(crate) pool: Arc<Pool>,
    stop: Option<&'a AtomicBool>,
    deadline: Option<Instant>,
    listener: Option<&'a (dyn Fn(Progress<'_>) + Sync)>,
}

impl<'a> Control<'a> {
    /// The caller's thread, with no stop, no deadline and nobody listening.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts this many threads, or as many as the system has room for. One, or none, means the caller's own.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { pool: Arc::new(Pool::new(threads, false)), ..self }
    }

    /// The same as [`with_threads`](Self::with_threads), but each thread stays on one core, if there are cores to be had.
    #[must_use]
    pub fn with_pinned_threads(self, threads: usize) -> Self {
        Self { pool: Arc::new(Pool::new(threads, true)), ..self }
    }

    /// Ends the work soon after any thread sets `stop` to true.
    #[must_use]
    pub fn with_stop(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Ends the work soon after `time` has passed, counting from this call. Of several limits, the first to fall due holds.
    #[must_use]
    pub fn with_time_limit(self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time).into_iter().chain(self.deadline).min(), ..self }
    }

    /// Tells `listener` how the work is going. It may be called very often, so it should be quick.
    #[must_use]
    pub fn with_progress(self, listener: &'a (dyn Fn(Progress<'_>) + Sync)) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// How many threads do the work.
    pub fn threads(&self) -> usize {
        self.pool.threads()
    }

    /// Whether the stop flag is set, or the time is up.
    pub fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The ways in which the threads are less than what was asked for.
    pub fn shortfalls(&self) -> &[Shortfall] {
        self.pool.shortfalls()
    }

    /// The same threads and stop, with nobody listening: for a part of the work whose progress would mislead.
    #[must_use]
    pub fn silent(&self) -> Self {
        Self { listener: None, ..self.clone() }
    }

    /// Passes `progress` to the listener, if there is one.
    pub fn tell(&self, progress: Progress<'_>) {
        self.listener.inspect(|listen| listen(progress));
    }

    /// Runs `work` once on every thread, with that thread's number, and returns what each made.
    #[doc(hidden)]
    pub fn on_each_thread<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        self.pool.on_each_thread(work)
    }

    /// Runs `work` on the caller's thread, with one flag for both the stop and the deadline. Strategies have no clock,
    /// so this is what they watch.
    #[doc(hidden)]
    pub fn with_flag<T>(&self, work: impl FnOnce(&AtomicBool) -> T) -> T {
        let flag = &AtomicBool::new(false);
        if self.deadline.is_none() { work(self.stop.unwrap_or(flag)) } else { self.watch(flag, &|| {}, work) }
    }

    /// Runs `work` on the caller's thread. Another thread calls `tick` now and then, and raises `flag` when the work must stop.
    pub(crate) fn watch<T>(
        &self,
        flag: &AtomicBool,
        tick: &(dyn Fn() + Sync),
        work: impl FnOnce(&AtomicBool) -> T,
    ) -> T {
        flag.fetch_or(self.is_stopped(), Ordering::Relaxed);
        let (working, ended) = mpsc::channel::<()>();
        let watch = move || {
            while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                flag.fetch_or(self.is_stopped(), Ordering::Relaxed);
                tick();
            }
        };
        thread::scope(|scope| {
            let _working = working;
            // Under a process limit there is no watch. The stop still works, and a count sees its deadline between units.
            work(if thread::Builder::new().spawn_scoped(scope, watch).is_ok() {
                flag
            } else {
                self.stop.unwrap_or(flag)
            })
        })
    }
}

impl fmt::Debug for Control<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stop, deadline, .. } = self;
        let mut fields = f.debug_struct("Control");
        fields.field("threads", &self.threads()).field("stop", stop).field("deadline", deadline).finish_non_exhaustive()
    }
}
