//! A question: the board, its surface, and how many queens and pawns.

use queens_core::{Job, MAX_N, Surface};

use crate::shape::Shape;

/// A board and the pieces to put on it. Unless told otherwise it is flat, with the most queens that fit and the fewest
/// pawns that they need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Problem {
    pub(crate) shape: Shape,
    queens: Option<usize>,
    pub(crate) pawns: Option<usize>,
}

impl Problem {
    /// A board of `rows` by `cols`.
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { shape: Shape { rows, cols, surface: Surface::Plane }, queens: None, pawns: None }
    }

    /// Joins the board's edges.
    pub const fn with_surface(self, surface: Surface) -> Self {
        Self { shape: Shape { surface, ..self.shape }, ..self }
    }

    /// Asks for exactly this many queens.
    pub const fn with_queens(self, queens: usize) -> Self {
        Self { queens: Some(queens), ..self }
    }

    /// Asks for exactly this many pawns, whether or not each blocks anything. A search for
    /// the fewest pawns takes no notice of it.
    pub const fn with_pawns(self, pawns: usize) -> Self {
        Self { pawns: Some(pawns), ..self }
    }

    /// The job that asks the same, if this is n + k queens with k pawns on a flat square of at most [`MAX_N`] rows. A job
    /// can be estimated, and counted into checkpoints.
    pub fn job(self) -> Option<Job> {
        let (n, pawns) = (self.rows(), self.pawns?);
        let is_such =
            self.shape.is_flat() && n == self.cols() && n <= MAX_N && self.queens().checked_sub(n) == Some(pawns);
        is_such.then(|| Job::new(n).with_pawns(pawns))
    }

    /// The most queens that any number of pawns can keep apart on this board.
    pub fn most_queens(self) -> usize {
        self.shape.most_queens()
    }

    /// The board's rows.
    pub const fn rows(self) -> usize {
        self.shape.rows
    }

    /// The board's columns.
    pub const fn cols(self) -> usize {
        self.shape.cols
    }

    /// How the board's edges are joined.
    pub const fn surface(self) -> Surface {
        self.shape.surface
    }

    /// The pawns that were asked for, or `None` for the fewest that will do.
    pub const fn pawns(self) -> Option<usize> {
        self.pawns
    }

    /// The queens to place: as many as were asked for, or the most that fit.
    pub fn queens(self) -> usize {
        self.queens.unwrap_or_else(|| self.most_queens())
    }
}
