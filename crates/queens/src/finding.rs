//! Looking for one solution.

use std::sync::atomic::{AtomicBool, AtomicU64};

use queens_board::Board;
use queens_core::{Construction, Finding, Hunt, Job, Piece, Puzzle, Seeker, Strategy, Surface, Unsupported};
use queens_run::{Control, Progress, default_threads, require_memory};

/// One solution of a puzzle, or a proof that it has none, on every core allowed. [`Find`] has more choices.
///
/// ```
/// use queens::{Finding, Puzzle};
///
/// assert_eq!(queens::find(&Puzzle::new(4, [(0, 1)], [])?)?, Finding::Found(vec![1, 3, 0, 2]));
/// assert_eq!(queens::find(&Puzzle::new(4, [(0, 0)], [])?)?, Finding::None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn find(puzzle: &Puzzle) -> Result<Finding, Unsupported> {
    Ok(Find::new(puzzle).run(&Control::new().with_threads(default_threads()))?.finding)
}

/// A search for one solution.
///
/// ```
/// use std::time::Duration;
///
/// use queens::{Control, Find, Finding, Puzzle};
///
/// let (empty, control) = (Puzzle::empty(10_000)?, Control::new().with_time_limit(Duration::from_secs(60)));
/// let sought = Find::new(&empty).with_strategy(queens::strategy("repair").unwrap()).with_seed(7).run(&control)?;
/// assert!(matches!(sought.finding, Finding::Found(columns) if columns.len() == 10_000));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Find<'a> {
    puzzle: &'a Puzzle,
    job: Job,
    strategy: Option<&'a dyn Strategy>,
    seed: u64,
}

/// How a [`Find`] ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sought {
    /// A solution, a proof that there is none, or neither.
    pub finding: Finding,
    /// The name of the strategy that searched last, or `formula` if none had to.
    pub strategy: &'static str,
    /// Queens placed or moved, by every strategy and thread.
    pub nodes: u64,
}

impl<'a> Find<'a> {
    /// A search by whichever strategies suit the puzzle, from seed 0. Given time, it finds a solution or proves that
    /// there is none, unless the puzzle is too large for every strategy that has [`Ability::Prove`](crate::Ability::Prove).
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, job: Job::new(puzzle.n()), strategy: None, seed: 0 }
    }

    /// The same, by one of the [`finders`](crate::finders).
    #[must_use]
    pub fn with_strategy(self, strategy: &'a dyn Strategy) -> Self {
        Self { strategy: Some(strategy), ..self }
    }

    /// The same, for another piece than the queen. Unless a formula answers, that takes a row-by-row search on one
    /// thread, and a board of at most [`MAX_N`](crate::MAX_N) rows.
    #[must_use]
    pub fn with_piece(self, piece: Piece) -> Self {
        Self { job: self.job.with_piece(piece), ..self }
    }

    /// The same, on another surface than the plane. That has the limits of [`with_piece`](Self::with_piece).
    #[must_use]
    pub fn with_surface(self, surface: Surface) -> Self {
        Self { job: self.job.with_surface(surface), ..self }
    }

    /// The same, from another seed. On one thread, the same seed gives the same solution.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Searches until there is an answer, the strategy gives up, or `control` says to stop. A search that a limit on
    /// memory has no room for is refused.
    ///
    /// # Panics
    ///
    /// Each solution is judged by [`board`](crate::board), which shares nothing with the strategies. A wrong one would
    /// be a bug, and is never returned.
    pub fn run(self, control: &Control) -> Result<Sought, Unsupported> {
        if let Some(strategy) = self.strategy {
            return self.hunt(strategy, control);
        }
        if !self.is_classic() {
            let by_formula =
                |finding| Ok(Sought { finding: self.checked(finding, "formula"), strategy: "formula", nodes: 0 });
            return match self.job.construct() {
                Construction::Impossible => by_formula(Finding::None),
                Construction::Solution(columns) if self.puzzle.is_empty() => {
                    // The columns, the board that is checked, and its tables of lines.
                    require_memory(64 * self.job.n as u64)?;
                    by_formula(Finding::Found(columns.map(|column| column as u32).collect()))
                }
                _ => self.hunt(queens_ladder::fastest_walker(self.job), control),
            };
        }
        let (quick, complete) = queens_ladder::finders_for(self.puzzle);
        let Some(quick) = quick else { return self.hunt(complete, control) };
        let first = self.hunt(quick, control)?;
        if first.finding != Finding::Unknown || control.is_stopped() {
            return Ok(first);
        }
        Ok(match self.hunt(complete, control) {
            Ok(second) => Sought { nodes: first.nodes + second.nodes, ..second },
            Err(refusal) => {
                control.tell(Progress::Warning(&format!("no complete search can follow: {refusal}")));
                first
            }
        })
    }

    fn is_classic(&self) -> bool {
        self.job == Job::new(self.job.n)
    }

    fn hunt(&self, strategy: &dyn Strategy, control: &Control) -> Result<Sought, Unsupported> {
        let name = strategy.about().name;
        let hunt = match self.is_classic() {
            true => strategy.hunt(self.puzzle, self.seed, control.threads())?,
            false => self.job.check_walk(strategy.about(), self.puzzle).map(|()| Box::new(Walk(*self, strategy)))?,
        };
        // The check of a solution takes less than the hunt, which is gone by then.
        require_memory(hunt.bytes())?;
        control.tell(Progress::Stage(&format!("{} by {name}", self.job)));
        let (finding, nodes) = control.hunt(&*hunt);
        drop(hunt);
        Ok(Sought { finding: self.checked(finding, name), strategy: name, nodes })
    }

    fn checked(&self, finding: Finding, finder: &str) -> Finding {
        let Self { puzzle, job, .. } = self;
        let solves = |board: Board| {
            board.rows() == puzzle.n()
                && board.is_solution(job.surface)
                && (job.piece != queens_core::Piece::Amazon || board.is_peaceful_as(job.piece, job.surface))
                && puzzle.given().all(|(row, column)| board.get(row, column).is_some())
                && puzzle.blocked().all(|(row, column)| board.get(row, column).is_none())
        };
        if let Finding::Found(columns) = &finding {
            assert!(
                Board::from_columns(columns, job.piece).is_ok_and(solves),
                "`{finder}` found a board that is not a solution"
            );
        }
        finding
    }
}

/// A hunt in which the first worker follows a strategy's steps to their first solution.
struct Walk<'a>(Find<'a>, &'a dyn Strategy);

impl Hunt for Walk<'_> {
    fn work(&self, worker: usize, stop: &AtomicBool, nodes: &AtomicU64) -> Finding {
        let (Self(find, strategy), mut seeker) = (self, Seeker::new(stop, nodes));
        let flow = (worker == 0).then(|| strategy.walk_puzzle(find.job, find.puzzle, find.seed, &mut seeker));
        flow.map_or(Finding::Unknown, |flow| seeker.finding(flow.expect("the job was checked")))
    }
}

#[cfg(test)]
mod tests {
    use queens_core::{Ability, About, Plan};

    use super::*;

    #[derive(Clone, Debug)]
    struct Claims(Vec<u32>);

    impl Strategy for Claims {
        fn about(&self) -> &About {
            const { &About::new("claims", "", "", "") }
        }

        fn plan(&self, _: Job) -> Result<Box<dyn Plan>, Unsupported> {
            Err(Unsupported::lacking(self.about(), Ability::Count))
        }

        fn hunt<'a>(&self, _: &'a Puzzle, _: u64, _: usize) -> Result<Box<dyn Hunt + 'a>, Unsupported> {
            Ok(Box::new(self.clone()))
        }
    }

    impl Hunt for Claims {
        fn work(&self, _: usize, _: &AtomicBool, _: &AtomicU64) -> Finding {
            Finding::Found(self.0.clone())
        }
    }

    #[test]
    fn only_a_solution_of_the_puzzle_is_returned() {
        let puzzle = Puzzle::new(5, [(0, 0)], [(1, 3)]).unwrap();
        let is_returned = |columns: &[u32]| {
            std::panic::catch_unwind(|| {
                Find::new(&puzzle).with_strategy(&Claims(columns.to_vec())).run(&Control::new())
            })
            .is_ok()
        };
        assert!(is_returned(&[0, 2, 4, 1, 3]));
        for wrong in [&[0, 1, 2, 3, 4][..], &[0, 3, 1, 4, 2], &[2, 4, 1, 3, 0], &[0], &[0, 2, 4, 1, 5]] {
            assert!(!is_returned(wrong), "{wrong:?}");
        }
    }
}
