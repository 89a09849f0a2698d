//! The exact answers: the fewest pawns, the number of arrangements, and the arrangements themselves.

use std::ops::ControlFlow;

use queens_board::{Board, Chessman};
use queens_core::counted;
use queens_run::require_memory;

use crate::engine::{self, Engine, Halt, Pieces};
use crate::few::{self, Few};
use crate::settled::{self, Settled};
use crate::shape::{Arrangement, Shape};
use crate::{Control, Error, Problem, Progress, bounds, counting, opening, rings, sweep};

/// On a full flat board the pattern is nearly sure to be best, and up to this size one search shows that in seconds. A
/// larger board climbs from the proved bound, which takes longer but leaves a better bound if it is stopped.
const DIRECT_SQUARES: usize = 18 * 18;

/// The best board that a search for the fewest pawns has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fewest {
    /// The queens and pawns.
    pub board: Board,
    /// How many queens.
    pub queens: usize,
    /// How many pawns.
    pub pawns: usize,
    /// No fewer pawns than this will do. It is below `pawns` only if the search was cut short.
    pub lower_bound: usize,
}

impl Fewest {
    /// Whether no arrangement has fewer pawns.
    pub fn is_proved(&self) -> bool {
        self.pawns == self.lower_bound
    }
}

/// Answers questions about one problem, under a [`Control`]. Later answers reuse the work of earlier ones.
pub struct Solver<'a> {
    problem: Problem,
    control: Control<'a>,
    /// The search, and the board as it has it, which may be the problem's transposed. A large board has none.
    search: Option<(Shape, Box<dyn Engine>)>,
    /// A board that is proved best without search.
    settled: Option<Settled>,
    /// No fewer pawns will do.
    lower_bound: usize,
    /// The best board, once one has been wanted.
    best: Option<Board>,
}

impl<'a> Solver<'a> {
    /// Checks the problem against the limits, those on memory among them. It does not search yet.
    ///
    /// A board that is too large to search is taken if its fewest pawns are known without one, or if its queens are
    /// few enough to count. A count or a list may then still be refused.
    pub fn new(problem: Problem, control: &Control<'a>) -> Result<Self, Error> {
        let (shape, queens) = (problem.shape, problem.queens());
        if shape.squares() == 0 {
            return Err(Error::NoSquares);
        } else if queens > shape.most_queens() {
            return Err(Error::TooManyQueens { problem });
        }
        let (settled, lower_bound) = (Settled::find(shape, queens), bounds::fewest_possible(shape, queens));
        let most_squares = if shape.is_flat() { sweep::MAX_SQUARES } else { rings::MAX_SQUARES };
        let can_search = shape.squares() <= most_squares && shape.rows.max(shape.cols) <= sweep::MAX_SIDE;
        require_memory(match settled {
            Some(settled) => settled.bytes(),
            None if can_search && !shape.is_flat() => rings::bytes(shape),
            None if can_search || few::takes_unsearched(shape, queens) => few::bytes(shape),
            None => 0,
        })?;
        let search =
            can_search.then(|| if shape.is_flat() { sweep::engine(shape, control) } else { rings::engine(shape) });
        let mut solver = Self { problem, control: control.clone(), search, settled, lower_bound, best: None };
        let is_taken = solver.search.is_some()
            || settled.is_some()
            || few::takes_unsearched(shape, queens)
                && (problem.pawns.is_some() || solver.fewest().is_proved() || control.is_stopped());
        is_taken.then_some(solver).ok_or(Error::TooLargeToSearch { problem })
    }

    /// Finds a good board, and then a better one or a proof that there is none. If it is stopped, it returns the best
    /// board and bounds so far.
    pub fn fewest(&mut self) -> Fewest {
        let (shape, queens) = (self.problem.shape, self.problem.queens());
        let board = self.best.get_or_insert_with(|| match self.settled {
            Some(settled) => settled.board(shape),
            None => shape.board(&opening::arrange(shape, queens, &self.control), false),
        });
        let mut pawns = board.count(Chessman::Pawn);
        let is_direct = shape.is_flat() && queens == shape.most_queens() && shape.squares() <= DIRECT_SQUARES;
        while let Some((searched, engine)) = self.search.as_mut().filter(|_| self.lower_bound < pawns) {
            self.control.tell(Progress::Bounds { lower: self.lower_bound, upper: pawns });
            let asked = if is_direct { pawns - 1 } else { self.lower_bound };
            match engine.find(Pieces { queens, pawns: asked }, &self.control) {
                Ok(Some(found)) => (*board, pawns) = (searched.board(&found, *searched != shape), found.pawns.len()),
                Ok(None) => self.lower_bound = asked + 1,
                Err(_) => break,
            }
        }
        Fewest { board: board.clone(), queens, pawns, lower_bound: self.lower_bound }
    }

    /// The pawns that are counted and listed: those of the problem, or else the fewest.
    pub fn pawns(&mut self) -> Result<usize, Error> {
        match self.problem.pawns {
            Some(pawns) => Ok(pawns),
            None if self.settled.is_some() => Ok(self.lower_bound),
            None => Ok(Some(self.fewest()).filter(Fewest::is_proved).ok_or(Error::Stopped)?.pawns),
        }
    }

    /// Counts the arrangements: all of them, or with `distinct` one of each set that the board's symmetries connect.
    pub fn count(&mut self, distinct: bool) -> Result<u128, Error> {
        let Some(pieces) = self.pieces()? else { return Ok(0) };
        let (shape, control) = (self.problem.shape, &self.control);
        let job = self.problem.with_pawns(pieces.pawns).job();
        if let Some(counted) = job.and_then(|job| counting::by_units(job.with_distinct(distinct), control)) {
            return counted;
        }
        let is_loose = pieces.pawns > self.lower_bound || pieces.queens < shape.rows.min(shape.cols);
        match &mut self.search {
            _ if settled::is_forced(shape, pieces.queens) => Ok(1),
            Some((_, engine)) if is_loose && few::can_count(pieces) => {
                Ok(counting::in_turns(&mut **engine, shape, pieces, distinct, control)?)
            }
            Some((_, engine)) => Ok(engine.count(pieces, distinct, control)?),
            None if few::takes_unsearched(shape, pieces.queens) => {
                require_memory(few::bytes(shape))?;
                Ok(Few::new(shape, pieces).count(distinct, control)?)
            }
            None => Err(Error::TooLargeToSearch { problem: self.problem }),
        }
    }

    /// Hands `visit` each arrangement that [`count`](Self::count) counts, until it breaks. The order is fixed.
    pub fn list(&mut self, distinct: bool, mut visit: impl FnMut(Board) -> ControlFlow<()>) -> Result<(), Error> {
        let Some(pieces) = self.pieces()? else { return Ok(()) };
        if settled::is_forced(self.problem.shape, pieces.queens) {
            let _ = visit(self.fewest().board);
            return Ok(());
        }
        let (searched, engine) = self.search.as_mut().ok_or(Error::TooLargeToSearch { problem: self.problem })?;
        let transpose = *searched != self.problem.shape;
        let mut show = |found: &Arrangement| engine::enough_if(visit(searched.board(found, transpose)));
        match engine.list(pieces, distinct, &self.control, &mut show) {
            Ok(()) | Err(Halt::Enough) => Ok(()),
            Err(halt) => Err(halt.into()),
        }
    }

    /// What to count, or nothing if there is plainly no such arrangement.
    fn pieces(&mut self) -> Result<Option<Pieces>, Error> {
        let (queens, pawns) = (self.problem.queens(), self.pawns()?);
        self.control.tell(Progress::Stage(&format!("arrangements with {}", counted(pawns, "pawn"))));
        let possible = self.lower_bound..=self.problem.shape.squares() - queens;
        Ok(possible.contains(&pawns).then_some(Pieces { queens, pawns }))
    }
}
