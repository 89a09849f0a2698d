//! Turns any search into an iterator, by running it on a thread of its own.
//!
//! The search stays a little ahead of its reader, who takes all that is ready at once. So the two seldom wait for each
//! other, and a reader can give up on a solution that is slow to come.

use std::iter::FusedIterator;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, mem, panic, thread, vec};

use crate::{Event, Flow, Job, Puzzle, Solution, Strategy, Unsupported, completions, solutions, watch_puzzle};

/// The most solutions that wait to be read. More would save no time.
const MOST_AHEAD: usize = 4096;
/// How long a solution may wait for others to join it.
const LATENCY: Duration = Duration::from_millis(10);

/// The solutions of any job on any puzzle, ready to be started. For plain queens, [`solutions`] and [`completions`]
/// need no thread.
///
/// ```
/// use queens::{Job, Listing, Puzzle, Surface};
///
/// let torus = Job::new(5).with_surface(Surface::Torus);
/// let mut listed = Listing::new(torus, Puzzle::empty(5)?, None)?.start()?;
/// assert_eq!(listed.next().unwrap().columns(), [0, 2, 4, 1, 3]);
/// assert_eq!(listed.count(), 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Listing {
    job: Job,
    puzzle: Puzzle,
    strategy: Option<&'static dyn Strategy>,
}

impl Listing {
    /// Lists in a strategy's own order, or with none in sorted order. It refuses what the search would.
    pub fn new(job: Job, puzzle: Puzzle, strategy: Option<&'static dyn Strategy>) -> Result<Self, Unsupported> {
        let about = strategy.unwrap_or(&queens_bitmask::Bitmask).about();
        // A strategy that shows its steps but cannot count stops at its first solution.
        job.check_puzzle(about, &puzzle)?;
        job.check_walk(about, &puzzle)?;
        Ok(Self { job, puzzle, strategy })
    }

    /// Starts the search. It fails if the system has no room for another thread.
    pub fn start(self) -> io::Result<Listed> {
        let shelf = Arc::new(Shelf::default());
        shelf.lock().room = 1;
        let stocked = Arc::clone(&shelf);
        let search = thread::Builder::new().spawn(move || {
            let _closing = Closing(&stocked);
            let _ = self.search(&stocked).expect("the listing was checked");
        })?;
        Ok(Listed { shelf, taken: Vec::new().into_iter(), search: Some(search) })
    }

    fn search(&self, shelf: &Shelf) -> Result<Flow, Unsupported> {
        let Self { job, ref puzzle, strategy } = *self;
        if strategy.is_none() && job == Job::new(job.n) {
            return Ok(match puzzle.is_empty() {
                true => solutions(job.n)?.try_for_each(|solution| shelf.put(solution)),
                false => completions(puzzle)?.try_for_each(|solution| shelf.put(solution)),
            });
        }
        watch_puzzle(strategy.unwrap_or(&queens_bitmask::Bitmask), job, puzzle, |event| match event {
            Event::Solution(columns) => shelf.put(Solution::found(columns)),
            _ => shelf.flow(),
        })
    }
}

/// A [`Listing`] under way. Dropping it ends the search, at the latest when that next finds a solution.
#[derive(Debug)]
pub struct Listed {
    shelf: Arc<Shelf>,
    taken: vec::IntoIter<Solution>,
    /// `None` once every solution has been taken.
    search: Option<thread::JoinHandle<()>>,
}

impl Listed {
    /// Whether [`next`](Self::next) would return at once, with a solution or with the end.
    pub fn is_ready(&self) -> bool {
        self.taken.len() > 0 || self.search.is_none()
    }

    /// Waits a hundredth of a second at most for the search. Call it until [`is_ready`](Self::is_ready), to do
    /// something else in between.
    pub fn wait(&mut self) {
        if self.is_ready() {
            return;
        }
        let is_filling = |stock: &mut Stock| stock.solutions.len() < stock.room && !self.shelf.is_closed();
        let waited = self.shelf.changed.wait_timeout_while(self.shelf.lock(), LATENCY, is_filling);
        let (mut stock, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let (taken, is_last) = (mem::take(&mut stock.solutions), self.shelf.is_closed());
        // The room grows with what has been read, so that little is searched for a reader who wants only a few.
        stock.room = MOST_AHEAD.min(stock.room + taken.len());
        drop(stock);
        self.shelf.changed.notify_all();
        self.taken = taken.into_iter();
        if let Some(Err(cause)) = self.search.take_if(|_| is_last).map(thread::JoinHandle::join) {
            panic::resume_unwind(cause);
        }
    }
}

impl Iterator for Listed {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        while !self.is_ready() {
            self.wait();
        }
        self.taken.next()
    }
}

impl FusedIterator for Listed {}

impl Drop for Listed {
    fn drop(&mut self) {
        self.shelf.close();
    }
}

/// Where the search leaves solutions for the reader. Either closes it when it is done.
#[derive(Debug, Default)]
struct Shelf {
    stock: Mutex<Stock>,
    changed: Condvar,
    closed: AtomicBool,
}

#[derive(Debug, Default)]
struct Stock {
    solutions: Vec<Solution>,
    room: usize,
}

impl Shelf {
    fn lock(&self) -> MutexGuard<'_, Stock> {
        self.stock.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a solution, and then waits until there is room for another.
    fn put(&self, solution: Solution) -> Flow {
        let mut stock = self.lock();
        stock.solutions.push(solution);
        let is_full = |stock: &mut Stock| stock.solutions.len() >= stock.room && !self.is_closed();
        if is_full(&mut stock) {
            self.changed.notify_all();
            drop(self.changed.wait_while(stock, is_full));
        }
        self.flow()
    }

    fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Relaxed)
    }

    fn flow(&self) -> Flow {
        if self.is_closed() { Flow::Break(()) } else { Flow::Continue(()) }
    }

    fn close(&self) {
        // Under the lock, so that the other side cannot miss it between looking and waiting.
        let _stock = self.lock();
        self.closed.store(true, Ordering::Relaxed);
        self.changed.notify_all();
    }
}

/// Closes the shelf when the search ends, even by a panic.
struct Closing<'a>(&'a Shelf);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.0.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Piece, Surface};

    fn start(job: Job, strategy: Option<&str>) -> Result<Listed, Unsupported> {
        Ok(Listing::new(job, job.empty_puzzle()?, strategy.and_then(crate::strategy))?.start().unwrap())
    }

    #[test]
    fn lists_the_published_numbers_in_order() {
        let (torus, amazons) = (Job::new(11).with_surface(Surface::Torus), Job::new(12).with_piece(Piece::Amazon));
        let plain = [(Job::new(0), 1), (Job::new(3), 0), (Job::new(12), 14_200), (Job::new(8).with_distinct(true), 12)];
        for (job, count) in plain.into_iter().chain([(torus, 88), (amazons, 156)]) {
            let listed = Vec::from_iter(start(job, None).unwrap());
            assert!(listed.len() == count && listed.is_sorted_by(|one, next| one < next), "{job}");
        }
    }

    #[test]
    fn refuses_a_strategy_that_would_list_only_some() {
        assert!(start(Job::new(8), Some("repair")).is_err() && start(Job::new(8), Some("split")).is_err());
        assert_eq!(start(Job::new(8), Some("links")).unwrap().count(), 92);
    }

    #[test]
    fn a_dropped_search_ends_though_it_would_never_find_anything() {
        let mut listed = start(Job::new(30).with_surface(Surface::Torus), None).unwrap();
        listed.wait();
        assert!(!listed.is_ready());
        let search = listed.search.take().unwrap();
        drop(listed);
        search.join().unwrap();
    }
}
