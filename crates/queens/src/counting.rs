//! A count that can be given threads, stopped and watched.

use queens_core::{Classes, factorial, published};
use queens_ladder::{fastest_for, fastest_if_small, fastest_walker};
use queens_split::Rotations;

use crate::{Control, CountError, Job, Kernel, Piece, Progress, Puzzle, Stats, Strategy, Total, Unsupported};

/// A count, ready to be run under a [`Control`].
///
/// ```
/// use std::time::Duration;
///
/// use queens::{Control, Count, CountError, Job, Progress};
///
/// let listen = |progress: Progress| {
///     if let Progress::Units { done, units } = progress {
///         eprint!("\r{done} of {units}");
///     }
/// };
/// let control = Control::new().with_threads(2).with_progress(&listen);
/// assert_eq!(Count::new(Job::new(12)).run(&control)?.solutions, 14_200);
///
/// let hurried = control.with_time_limit(Duration::from_millis(20));
/// assert_eq!(Count::new(Job::new(26)).run(&hurried), Err(CountError::Stopped));
/// # Ok::<(), CountError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Count<'a> {
    job: Job,
    strategy: Option<&'a dyn Strategy>,
    puzzle: Option<&'a Puzzle>,
    tally: bool,
    classes: bool,
}

impl<'a> Count<'a> {
    /// Counts `job` in the fastest way, whether it is for queens or for a variant.
    ///
    /// ```
    /// use queens::{Control, Count, Job, Piece, Surface};
    ///
    /// let count = |job| Count::new(job).run(&Control::new()).map(|total| total.solutions);
    /// assert_eq!(count(Job::new(13).with_surface(Surface::Torus))?, 4_524);
    /// assert_eq!(count(Job::new(12).with_piece(Piece::Amazon))?, 156);
    /// assert_eq!(count(Job::new(8).with_pawns(1))?, 128);
    /// # Ok::<(), queens::CountError>(())
    /// ```
    pub const fn new(job: Job) -> Self {
        Self { job, strategy: None, puzzle: None, tally: false, classes: false }
    }

    /// The same count, by this strategy.
    #[must_use]
    pub const fn with_strategy(self, strategy: &'a dyn Strategy) -> Self {
        Self { strategy: Some(strategy), ..self }
    }

    /// The same count, of the solutions that keep to a puzzle of the job's size.
    #[must_use]
    pub const fn with_puzzle(self, puzzle: &'a Puzzle) -> Self {
        Self { puzzle: Some(puzzle), ..self }
    }

    /// The same count, with its [`Classes`] or not. They are for queens on the empty board, and take little more time.
    ///
    /// ```
    /// use queens::{Control, Count, Job};
    ///
    /// let classes = Count::new(Job::new(8)).with_classes(true).run(&Control::new())?.classes.unwrap();
    /// assert_eq!(classes.by_images(), [(1, 0), (2, 0), (4, 1), (8, 11)]);
    /// assert_eq!(classes.to_string(), "92 = 11 × 8 + 1 × 4");
    /// # Ok::<(), queens::CountError>(())
    /// ```
    #[must_use]
    pub const fn with_classes(self, classes: bool) -> Self {
        Self { classes, ..self }
    }

    /// The same count, with its nodes and checks tallied or not. Tallying is slower.
    #[must_use]
    pub const fn with_stats(self, tally: bool) -> Self {
        Self { tally, ..self }
    }

    /// The strategy that will count, or `None` where a formula gives the answer: n! for rooks on the empty board.
    ///
    /// Unless one was named, it is the fastest. On a small empty board that is `symmetry`, since `split` takes longer to
    /// set up, but a count that asks for nodes or for a particular kernel gets `split` at every size.
    pub fn strategy(&self) -> Option<&'a dyn Strategy> {
        let is_plain = !self.tally && self.job.kernel.is_none_or(|kernel| kernel == Kernel::best());
        let Job { n, piece, pawns, .. } = self.job;
        self.strategy.or(match self.restriction() {
            Some(_) => Some(fastest_walker(self.job)),
            None if piece == Piece::Rook && pawns == 0 => None,
            None => fastest_if_small(n).filter(|_| is_plain && !self.job.is_variant()).or(Some(fastest_for(self.job))),
        })
    }

    /// Refuses whatever [`run`](Self::run) would, without counting. It does not look for graphics cards.
    pub fn check(&self) -> Result<(), Unsupported> {
        let empty = self.job.empty_puzzle()?;
        // The formula answers the jobs that a search for rooks would take, and no others.
        let about = self.strategy().unwrap_or(&queens_bitmask::Bitmask).about();
        self.job.with_distinct(self.job.distinct || self.classes).check_puzzle(about, self.puzzle.unwrap_or(&empty))?;
        if self.classes && self.job.is_variant() {
            return Err(Unsupported::VariantClasses);
        }
        if self.tally && self.job.kernel.is_some_and(Kernel::is_gpu) { Err(Unsupported::NodesOnCard) } else { Ok(()) }
    }

    /// The seconds that the count will take on the threads of `control`, good to a small factor and found in a moment.
    /// It is `None` for a count that is plainly short, and for a puzzle, which smaller boards say nothing about.
    pub fn rough_seconds(&self, control: &Control<'_>) -> Option<f64> {
        let strategy = self.strategy().filter(|_| self.restriction().is_none())?;
        Some(queens_run::rough_core_seconds(strategy, self.job, control)? / control.threads() as f64)
    }

    /// Counts. A total that differs from a confirmed, published count is an error, and is not returned.
    pub fn run(&self, control: &Control<'_>) -> Result<Total, CountError> {
        self.check()?;
        let mut total = match (self.strategy(), self.restriction()) {
            (Some(strategy), Some(puzzle)) => {
                return control.count(&*strategy.plan_puzzle(self.job, puzzle)?, self.tally);
            }
            (Some(strategy), None) => control.count(&*strategy.plan(self.job)?, self.tally)?,
            (None, _) => self.rooks(),
        };
        published::checked(self.job, total.solutions)?;
        total.classes = self.classes.then(|| self.classes_of(total.solutions, control)).transpose()?;
        Ok(total)
    }

    /// Counts to the end, on up to `threads` threads.
    pub(crate) fn run_on(&self, threads: usize) -> Result<Total, Unsupported> {
        self.run(&Control::new().with_threads(threads)).map_err(|error| match error {
            CountError::Unsupported(refusal) => refusal,
            CountError::Miscount(contradiction) => contradiction.into(),
            error => unreachable!("nothing stops this count: {error}"),
        })
    }

    /// The puzzle, unless it leaves the board empty.
    fn restriction(&self) -> Option<&'a Puzzle> {
        self.puzzle.filter(|puzzle| !puzzle.is_empty())
    }

    fn rooks(&self) -> Total {
        let mut total = Total::default();
        total.solutions = factorial(self.job.n).expect("32! fits in 128 bits");
        total.stats = self.tally.then(Stats::default);
        total
    }

    fn classes_of(&self, solutions: u128, control: &Control<'_>) -> Result<Classes, CountError> {
        let (Job { n, distinct, .. }, rotations) = (self.job, Rotations::new(self.job.n)?);
        control.tell(Progress::Stage("the symmetric solutions"));
        let quarter = control.count(&rotations.quarter_turns(), false)?.solutions;
        // The rotations' total has each of those once for each of the two quarter-turns.
        let half = if n <= 1 { 1 } else { control.count(&rotations, false)?.solutions - 2 * quarter };
        Ok(Classes::new(n, solutions, distinct, half, quarter).expect("the solutions fall into whole classes"))
    }
}
