//! Counting, listing and watching, each in one call.

use crate::{Count, Event, Flow, Job, Puzzle, Solutions, Stats, Strategy, Unsupported, default_threads};

/// The number of solutions with `n` queens, by the fastest strategy on every core allowed. Like each of these
/// functions that counts, it is short for a [`Count`], and never returns a total that differs from a confirmed one.
///
/// ```
/// assert_eq!(queens::count(12)?, 14_200);
/// assert!(queens::count(33).is_err());
/// # Ok::<(), queens::Unsupported>(())
/// ```
pub fn count(n: usize) -> Result<u128, Unsupported> {
    Ok(Count::new(Job::new(n)).run_on(default_threads())?.solutions)
}

/// The number of a puzzle's solutions, by the fastest strategy that takes it, on every core allowed.
///
/// ```
/// let nauck = queens::Puzzle::new(8, [(4, 1), (3, 3)], [])?;
/// assert_eq!(queens::count_puzzle(&nauck)?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count_puzzle(puzzle: &Puzzle) -> Result<u128, Unsupported> {
    Ok(Count::new(Job::new(puzzle.n())).with_puzzle(puzzle).run_on(default_threads())?.solutions)
}

/// Counts a job by a chosen strategy, on up to `threads` threads. One, or none, means the caller's own.
///
/// ```
/// use queens::{Job, Piece};
///
/// assert_eq!(queens::count_with(queens::fastest(), Job::new(8).with_distinct(true), 2)?, 12);
///
/// let bitmask = queens::strategy("bitmask").unwrap();
/// assert_eq!(queens::count_with(bitmask, Job::new(5).with_piece(Piece::Rook), 1)?, 120);
/// # Ok::<(), queens::Unsupported>(())
/// ```
pub fn count_with(strategy: &dyn Strategy, job: Job, threads: usize) -> Result<u128, Unsupported> {
    Ok(Count::new(job).with_strategy(strategy).run_on(threads)?.solutions)
}

/// The nodes and checks that a strategy needs for a job, tallied on up to `threads` threads.
///
/// ```
/// let stats = queens::tally(queens::strategy("naive").unwrap(), queens::Job::new(3), 1)?;
/// assert_eq!((stats.nodes(), stats.checks()), (39, 27));
/// # Ok::<(), queens::Unsupported>(())
/// ```
pub fn tally(strategy: &dyn Strategy, job: Job, threads: usize) -> Result<Stats, Unsupported> {
    Ok(Count::new(job).with_strategy(strategy).with_stats(true).run_on(threads)?.stats.unwrap_or_default())
}

/// Every solution with `n` queens. Each is found when it is asked for, so a large board can be sampled.
///
/// ```
/// let first = queens::solutions(20)?.next().unwrap();
/// assert_eq!(first.columns()[..5], [0, 2, 4, 1, 3]);
///
/// let up_to_symmetry = queens::solutions(8)?.filter(|solution| solution.is_first_up_to_symmetry());
/// assert_eq!(up_to_symmetry.count(), 12);
/// # Ok::<(), queens::Unsupported>(())
/// ```
pub fn solutions(n: usize) -> Result<Solutions, Unsupported> {
    Solutions::new(n)
}

/// Runs a strategy that has [`Ability::Steps`](crate::Ability::Steps), and shows `observer` each step, until the search
/// ends or the observer breaks.
///
/// A job that is up to symmetry makes the same search, but has no [`Event::Solution`] for an image of an earlier one.
///
/// ```
/// use queens::{Event, Flow, Job};
///
/// let mut placed = 0;
/// let flow = queens::watch(queens::strategy("hashset").unwrap(), Job::new(4), |event| {
///     match event {
///         Event::Place(_row, _column) => placed += 1,
///         Event::Solution(_) => return Flow::Break(()),
///         _ => {}
///     }
///     Flow::Continue(())
/// })?;
/// assert!(flow.is_break());
/// assert_eq!(placed, 8);
/// # Ok::<(), queens::Unsupported>(())
/// ```
pub fn watch(strategy: &dyn Strategy, job: Job, observer: impl FnMut(Event<'_>) -> Flow) -> Result<Flow, Unsupported> {
    watch_puzzle(strategy, job, &job.empty_puzzle()?, observer)
}

/// The same as [`watch`], on a puzzle of the job's size. A given queen is placed like any other, when the search comes
/// to it, and no square that it attacks is tried.
///
/// ```
/// use queens::{Event, Flow, Job, Puzzle};
///
/// let (puzzle, mut boards) = (Puzzle::new(4, [(1, 0)], [])?, Vec::new());
/// let _ = queens::watch_puzzle(queens::strategy("bitmask").unwrap(), Job::new(4), &puzzle, |event| {
///     if let Event::Solution(columns) = event {
///         boards.push(columns.to_vec());
///     }
///     Flow::Continue(())
/// })?;
/// assert_eq!(boards, [[2, 0, 3, 1]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn watch_puzzle(
    strategy: &dyn Strategy,
    job: Job,
    puzzle: &Puzzle,
    mut observer: impl FnMut(Event<'_>) -> Flow,
) -> Result<Flow, Unsupported> {
    strategy.walk_puzzle(job, puzzle, 0, &mut observer)
}
