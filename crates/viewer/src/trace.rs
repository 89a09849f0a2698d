//! Records a search for other programs, and refuses one that is too long.

use std::io::{self, Write};

use queens_core::{Event, Flow, Job, Line, Puzzle, Strategy, Surface, Unsupported};
use serde::Serialize;

/// The most steps in a trace, removals aside.
pub const MAX_STEPS: usize = 200_000;
/// Raised when a field of the JSON changes its meaning or goes away.
const VERSION: u32 = 1;

/// Why there is no trace, or no page.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The strategy declined the job.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// The search of an empty board takes more than [`MAX_STEPS`].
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
    /// The search of a puzzle takes more than [`MAX_STEPS`].
    #[error("`{0}` on this puzzle passes a trace's limit of {MAX_STEPS} steps; a page has no such limit")]
    PuzzleTooLong(&'static str),
    /// A page was asked for with nothing to open on.
    #[error("a page needs at least one strategy")]
    NoStrategy,
}

/// Every event of one search.
#[derive(Clone, Debug, Serialize)]
pub struct Trace {
    version: u32,
    n: usize,
    strategy: &'static str,
    piece: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    surface: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    given: Vec<(usize, usize)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    blocked: Vec<(usize, usize)>,
    steps: Vec<Entry>,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Entry {
    event: &'static str,
    row: Option<usize>,
    col: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    free: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<usize>,
}

impl Entry {
    fn of(event: Event<'_>) -> Option<Self> {
        let bare = |event| Self { event, ..Self::default() };
        let on = |event, row, col| Self { row: Some(row), col: Some(col), ..bare(event) };
        let full = |event, columns: &[u8]| {
            let last_row = columns.last().map_or(bare(event), |&col| on(event, columns.len() - 1, col.into()));
            Self { columns: Some(columns.to_vec()), ..last_row }
        };
        Some(match event {
            Event::Place(row, col) => on("place", row, col),
            Event::Skip(row, col) => on("skip", row, col),
            Event::Remove(row, col) => on("remove", row, col),
            Event::Solution(columns) => full("solution", columns),
            Event::Reject(columns) => full("reject", columns),
            Event::Choose(Line::Row(row), free) => Self { row: Some(row), free: Some(free), ..bare("choose") },
            Event::Choose(Line::Column(col), free) => Self { col: Some(col), free: Some(free), ..bare("choose") },
            Event::Move(row, from, col) => Self { from: Some(from), ..on("move", row, col) },
            Event::Restart => bare("restart"),
            _ => return None,
        })
    }
}

impl Trace {
    /// Runs `strategy` on a puzzle of the job's size. A search that is too long is given up at the limit, so any refusal
    /// is quick.
    pub fn record(strategy: &dyn Strategy, puzzle: &Puzzle, job: Job, seed: u32) -> Result<Self, Error> {
        let (name, n) = (strategy.about().name, puzzle.n());
        if !fits(strategy, job, puzzle, seed)? {
            if !puzzle.is_empty() {
                return Err(Error::PuzzleTooLong(name));
            }
            let job = |n| Job::new(n).with_piece(job.piece).with_surface(job.surface);
            let fits =
                |&n: &usize| Puzzle::empty(n).is_ok_and(|empty| fits(strategy, job(n), &empty, seed) == Ok(true));
            return Err(Error::TooLong { strategy: name, n, largest: (0..n).take_while(fits).last().unwrap_or(0) });
        }
        let mut steps = Vec::new();
        let _never_broken = strategy.walk_puzzle(job, puzzle, seed.into(), &mut |event: Event<'_>| {
            steps.extend(Entry::of(event));
            Flow::Continue(())
        })?;
        let (given, blocked) = (puzzle.given().collect(), puzzle.blocked().collect());
        let surface = (job.surface != Surface::Plane).then_some(job.surface.name());
        Ok(Self { version: VERSION, n, strategy: name, piece: job.piece.name(), surface, given, blocked, steps })
    }

    /// How many steps the page shows: every event but the removals.
    pub fn steps(&self) -> usize {
        self.steps.iter().filter(|entry| entry.event != "remove").count()
    }

    /// Writes every event, removals included, as one line of JSON.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }
}

/// Counts steps, keeping nothing, until the search ends or passes the limit.
pub(crate) fn fits(strategy: &dyn Strategy, job: Job, puzzle: &Puzzle, seed: u32) -> Result<bool, Unsupported> {
    let mut steps = 0;
    let mut count = |event: Event<'_>| {
        steps += usize::from(!matches!(event, Event::Remove(..)));
        if steps > MAX_STEPS { Flow::Break(()) } else { Flow::Continue(()) }
    };
    Ok(strategy.walk_puzzle(job, puzzle, seed.into(), &mut count)?.is_continue())
}
