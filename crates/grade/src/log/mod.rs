//! Replays a search's log, and names the first step that no right search takes.
//!
//! ```text
//! line 1  place (0, 0)      Q . . .
//! line 2  place (1, 2)      . . Q .
//! line 3  place (2, 2)      . . Q .   <- the queen on (1, 2) attacks it along column 2
//! ```

mod lost;
mod position;
mod rungs;
mod text;

use std::collections::HashMap;
use std::io;

use queens_board::read::{self, Action, Log, Move, Remedy};
use queens_board::{Board, Entry, Line};
use queens_core::{MAX_N, published};

use self::position::Position;
pub use self::rungs::Rung;
use crate::verdict::Unreadable;
use crate::{Demand, Task};

/// A row and a column, counted from 0.
pub type Square = (usize, usize);

/// A log, replayed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The size.
    pub n: usize,
    /// Every step of the log, in order.
    pub moves: Vec<Move>,
    /// The numbers from which the log counts its rows and its columns. Messages count as it does.
    pub bases: [usize; 2],
    /// Whether it fills column after column, and not row after row.
    pub goes_by_columns: bool,
    /// Whether it says when a queen comes off. If not, a placement takes back its row's queen, and all placed since.
    pub has_removals: bool,
    /// How many different solutions it reaches before any wrong step.
    pub solutions: usize,
    /// The first wrong step.
    pub misstep: Option<Misstep>,
    /// How many queens it places.
    pub nodes: u64,
    /// Whether `rungs` are for the whole search, and not only up to the first solution.
    pub is_whole: bool,
    /// How many queens our strategies place.
    pub rungs: Vec<Rung>,
}

/// The first step that no right search takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Misstep {
    /// Its line, counted from 1.
    pub line: usize,
    /// The queens that stand when it comes.
    pub board: Board,
    /// What is wrong with it.
    pub slip: Slip,
}

/// What is wrong with a step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Slip {
    /// It names this square, which is off the board.
    OffBoard(Square),
    /// It places a queen on an attacked square.
    Attacked {
        /// The square.
        square: Square,
        /// The queen that attacks it.
        by: Square,
        /// The line along which she does.
        along: Line,
    },
    /// The search moves on from the queen on this square, which was never taken back.
    NeverTakenBack(Square),
    /// It takes a queen back from this square, where there is none.
    NotThere(Square),
    /// It shows this board, which is not the one placed.
    Misreported(Board),
    /// The search turns back or ends without trying a square, although a solution lies beyond it.
    Skipped {
        /// The square.
        square: Square,
        /// The solution, which the search never reaches.
        solution: Board,
    },
    /// It states this total, which is not the number of solutions reached.
    Miscounted(u128),
}

/// What happens on the board, as a replay understands it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A queen goes on this square.
    Place(Square),
    /// The queen comes off this square.
    Remove(Square),
    /// The board is full.
    Solution,
}

impl Replay {
    /// Each step before the first wrong one, with its line. Removals that the log only implies are among them.
    pub fn steps(&self) -> impl Iterator<Item = (usize, Step)> {
        let mut position = Position::new(self.n, self.goes_by_columns, self.has_removals);
        let end = self.misstep.as_ref().map_or(usize::MAX, |misstep| misstep.line);
        self.moves.iter().take_while(move |step| (step.line as usize) < end).flat_map(move |step| {
            let mut steps = Vec::new();
            let _ = position.take(step, |queens| steps.extend(queens.last().copied().map(Step::Remove)));
            steps.extend(position.queens().last().filter(|_| step.action == Action::Place).copied().map(Step::Place));
            steps.extend(position.is_full().then_some(Step::Solution));
            steps.into_iter().map(|happens| (step.line as usize, happens))
        })
    }
}

/// The full boards that a search has reached, and whether each has been reported.
type Reached = HashMap<Board, bool>;

pub(crate) fn replay(task: &Task, input: impl io::Read) -> Result<Replay, Unreadable> {
    let Some(n) = task.n() else { return Err(Unreadable::new("a log does not say its board's size", &[Remedy::Size])) };
    if n > MAX_N || !task.problem(n, task.surface.unwrap_or_default()).is_classic() {
        return Err(Unreadable::new(
            format!("a log is replayed only for queens on an empty plane of at most {MAX_N}"),
            &[],
        ));
    }
    let log = read::log(input, &task.reading()).map_err(|error| crate::judge::unread(error, task))?;
    let has_removals = log.moves.iter().any(|step| step.action == Action::Remove);
    let goes_by_columns = goes_by_columns(&log.moves);
    let start = Position::new(n, goes_by_columns, has_removals);
    let mut reached = Reached::new();
    let mut misstep = first_slip(&log, start.clone(), &mut reached).err().map(|misstep| *misstep);
    if let Some(Misstep { line, slip: Slip::Attacked { .. }, .. }) = misstep.as_ref().filter(|_| log.is_tentative) {
        let cause =
            format!("line {line}: an attacked square is tried, and the log does not say whether a queen goes on it");
        return Err(Unreadable::new(cause, &[]));
    }
    let wants_all = task.demand == Demand::All;
    if wants_all && published::solutions(n) != Some(reached.len() as u128) {
        let end = misstep.as_ref().map(|misstep| misstep.line).filter(|&line| line <= last_line(&log.moves));
        let is_cut_short = end.is_some() || log.crash.is_some();
        let sound = &log.moves[..log.moves.partition_point(|step| end.is_none_or(|end| (step.line as usize) < end))];
        misstep = lost::first(sound, start, &reached, is_cut_short, lost::allowance(sound))?.or(misstep);
    }
    if let (None, Some(crash)) = (&misstep, log.crash) {
        return Err(Unreadable::new(crash, &[]));
    }
    let nodes = log.moves.iter().filter(|step| step.action == Action::Place).count() as u64;
    let (solutions, bases) = (reached.len(), log.bases.map(|base| base as usize));
    let is_whole = wants_all || solutions > 1;
    let rungs = rungs::nodes(n, is_whole, nodes);
    Ok(Replay { n, moves: log.moves, bases, goes_by_columns, has_removals, solutions, misstep, nodes, is_whole, rungs })
}

fn last_line(moves: &[Move]) -> usize {
    moves.last().map_or(1, |last| last.line as usize)
}

/// Whether a removal is mostly followed by a placement in its column, and not in its row. Where that does not tell,
/// whether one placement after another mostly goes on to the next column.
fn goes_by_columns(moves: &[Move]) -> bool {
    let signs = |axis: usize| {
        let count = |first: Action, distance: u32| {
            let fits = |[one, next]: &&[Move; 2]| {
                (one.action, next.action, one.square[axis].abs_diff(next.square[axis]))
                    == (first, Action::Place, distance)
                    && one.square[1 - axis] != next.square[1 - axis]
            };
            moves.array_windows().filter(fits).count()
        };
        (count(Action::Remove, 0), count(Action::Place, 1))
    };
    signs(1) > signs(0)
}

/// Replays the steps and the reports, up to the first that is wrong.
fn first_slip(log: &Log, mut position: Position, reached: &mut Reached) -> Result<(), Box<Misstep>> {
    let misstep = |line: usize, slip, position: &Position| Box::new(Misstep { line, board: position.board(), slip });
    let mut reports = log.reports.iter().peekable();
    for step in log.moves.iter().map(Some).chain([None]) {
        while let Some(report) = reports.next_if(|report| step.is_none_or(|step| report.line < step.line as usize)) {
            if !is_reported_truly(report, &position, reached, step.is_none()) {
                return Err(misstep(report.line, Slip::Misreported(report.board.clone()), &position));
            }
        }
        let Some(step) = step else { break };
        position.take(step, |_| {}).map_err(|slip| misstep(step.line as usize, slip, &position))?;
        if position.is_full() {
            reached.entry(position.board()).or_insert(false);
        }
    }
    match log.total {
        Some(total) if total.count != reached.len() as u128 => {
            Err(misstep(total.line, Slip::Miscounted(total.count), &position))
        }
        _ => Ok(()),
    }
}

/// Whether a board is the one that stands. A program may also keep its solutions, and show them once it is over.
fn is_reported_truly(report: &Entry, position: &Position, reached: &mut Reached, is_over: bool) -> bool {
    let standing = position.board();
    // A search that fills columns keeps each column's row, and may print that list.
    let views = [Some(report.board.clone()), position.goes_by_columns().then(|| position::transposed(&report.board))];
    let views = views.into_iter().flatten();
    let is_kept = |board: &Board| {
        is_over && reached.get(board).is_some_and(|&is_reported| !is_reported || reached.get(&standing) != Some(&false))
    };
    let Some(board) = views.clone().find(|board| *board == standing).or_else(|| views.clone().find(is_kept)) else {
        return false;
    };
    reached.entry(board).and_modify(|is_reported| *is_reported = true);
    true
}
