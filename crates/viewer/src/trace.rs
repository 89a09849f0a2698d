//! Records a search through its observer, and refuses one that is too long to watch.

use queens_core::{About, Event, Flow, Job, Observer, Piece, State, Strategy, Unsupported};
use serde::Serialize;

/// The most steps in a trace, removals aside. A page of this many is under 10 MB.
pub const MAX_STEPS: usize = 200_000;

/// Why nothing was recorded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The strategy declined the job.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// The search takes more than [`MAX_STEPS`].
    #[error(
        "`{strategy}` at n = {n} passes a trace's limit of {MAX_STEPS} steps; the largest size that fits is {largest}"
    )]
    TooLong {
        /// Its name.
        strategy: &'static str,
        /// The size that was asked for.
        n: usize,
        /// The largest size at which this strategy can be traced.
        largest: usize,
    },
    /// A page was asked for with nothing to put on it.
    #[error("a page needs at least one strategy")]
    NoStrategy,
}

/// Every event of one search.
#[derive(Clone, Debug)]
pub struct Trace {
    pub(crate) about: About,
    pub(crate) job: Job,
    pub(crate) entries: Vec<Entry>,
    /// The checks of the whole search, which may go on after its last event.
    pub(crate) checks: u64,
}

/// One event, and what the search knew at that moment.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) kind: Kind,
    /// For a full board, the square of its last piece. The board of n = 0 has none.
    pub(crate) square: Option<(usize, usize)>,
    /// Each row's column, for a full board.
    pub(crate) columns: Option<Vec<u8>>,
    /// The checks made so far.
    pub(crate) checks: u64,
    pub(crate) state: State,
}

/// The page reads these by number: see `KINDS` in `page/timeline.js`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Place = 0,
    Skip = 1,
    Solution = 2,
    Reject = 3,
    Remove = 4,
}

impl Trace {
    /// Runs `strategy` on an `n` × `n` board. A search that is too long is given up at the limit, so any refusal is
    /// quick.
    pub fn record(strategy: &dyn Strategy, n: usize, piece: Piece) -> Result<Self, Error> {
        let about = *strategy.about();
        let job = |n| Job::new(n).with_piece(piece);
        if !fits(strategy, job(n))? {
            let largest = (0..n).take_while(|&smaller| fits(strategy, job(smaller)) == Ok(true)).last().unwrap_or(0);
            return Err(Error::TooLong { strategy: about.name, n, largest });
        }
        let mut recorder = Recorder(Self { about, job: job(n), entries: Vec::new(), checks: 0 });
        let _never_broken = strategy.walk(job(n), &mut recorder)?;
        Ok(recorder.0)
    }

    /// How many steps the page shows: every event but the removals.
    pub fn steps(&self) -> usize {
        self.numbered().count()
    }

    pub(crate) fn numbered(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.kind != Kind::Remove)
    }
}

/// Counts steps, keeping nothing, until the search ends or passes the limit.
fn fits(strategy: &dyn Strategy, job: Job) -> Result<bool, Unsupported> {
    let mut steps = 0;
    let mut count = |event: Event<'_>| {
        steps += usize::from(!matches!(event, Event::Remove(..)));
        if steps > MAX_STEPS { Flow::Break(()) } else { Flow::Continue(()) }
    };
    Ok(strategy.walk(job, &mut count)?.is_continue())
}

struct Recorder(Trace);

impl Observer for Recorder {
    fn see(&mut self, event: Event<'_>, state: &dyn Fn() -> State) -> Flow {
        let last_piece = |columns: &[u8]| columns.last().map(|&column| (columns.len() - 1, column.into()));
        let (kind, square, columns) = match event {
            Event::Place(row, column) => (Kind::Place, Some((row, column)), None),
            Event::Skip(row, column) => (Kind::Skip, Some((row, column)), None),
            Event::Remove(row, column) => (Kind::Remove, Some((row, column)), None),
            Event::Solution(columns) => (Kind::Solution, last_piece(columns), Some(columns.to_vec())),
            Event::Reject(columns) => (Kind::Reject, last_piece(columns), Some(columns.to_vec())),
            _ => return Flow::Continue(()),
        };
        self.0.entries.push(Entry { kind, square, columns, checks: self.0.checks, state: state() });
        Flow::Continue(())
    }

    fn checked(&mut self, _row: usize) {
        self.0.checks += 1;
    }
}
