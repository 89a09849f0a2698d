//! A question about pawns as a formula for a SAT solver, so that an answer need not be taken on trust.
//!
//! Nothing here is shared with the searches, not even the walk along a line. The formula states the rules and no more:
//! it breaks no symmetry and assumes no bound. On 1×3, where 1 to 3 are queens and 4 to 6 are pawns, the rules are:
//!
//! ```text
//! -1 -4 0    -2 -5 0    -3 -6 0      A square holds one piece.
//! -1 -2 0    -2 -3 0    -1 -3 5 0    Two queens in line have a pawn between them.
//! ```
//!
//! The other clauses count the pieces.

mod clauses;
mod model;

use std::collections::BTreeSet;
use std::io::{self, Write};

use queens_board::Surface;

use self::clauses::{Area, Clauses, Literal, describe};
pub use self::model::ModelError;

/// The most squares on the plane, and on other surfaces, where one line may pass every square. They keep a formula
/// within about 100 MB.
const MAX_SQUARES: [usize; 2] = [1024, 256];

/// Can so many queens stand in peace with at most so many pawns?
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formula {
    rows: usize,
    cols: usize,
    surface: Surface,
    queens: usize,
    pawns: usize,
}

/// The board is past the limits of a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a formula takes from 1 to {} squares on the plane and {} on other surfaces, and no side over {}",
    MAX_SQUARES[0], MAX_SQUARES[1], MAX_SQUARES[1]
)]
pub struct Unwritable;

impl Formula {
    /// The question for exactly `queens` and at most `pawns`. If the queens cannot fit, it is unsatisfiable.
    pub fn new(rows: usize, cols: usize, surface: Surface, queens: usize, pawns: usize) -> Result<Self, Unwritable> {
        let most = MAX_SQUARES[usize::from(surface != Surface::Plane)];
        let fits = (1..=most).contains(&rows.saturating_mul(cols)) && rows.max(cols) <= MAX_SQUARES[1];
        fits.then_some(Self { rows, cols, surface, queens, pawns }).ok_or(Unwritable)
    }

    /// Writes the formula in DIMACS, after comments that name its variables and explain its clauses. It makes many
    /// small writes, so give it a [`BufWriter`](io::BufWriter).
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { rows, cols, surface, queens, pawns } = *self;
        writeln!(
            out,
            "c Written by `queens pawns cnf {rows} {cols} --surface {surface} --queens {queens} --pawns {pawns}`."
        )?;
        writeln!(out, "c It is satisfiable just when exactly those queens stand in peace with at most those pawns.")?;
        writeln!(out, "c Squares are (row, column), from 0 at the top left.")?;
        clauses::write(out, |clauses| {
            for man in ["queen", "pawn"] {
                for square in self.squares() {
                    clauses.variable(format!("a {man} on {square:?}"));
                }
            }
            self.state_the_rules(clauses);
            self.count_the_pieces(clauses);
        })
    }

    fn state_the_rules(&self, clauses: &mut Clauses) {
        clauses.comment("A square holds one piece.");
        self.squares().for_each(|square| clauses.add([-self.queen(square), -self.pawn(square)]));

        clauses.comment("Two queens in line have a pawn between them.");
        for from in self.squares() {
            // On a wrapped board two lines may join the same squares, with the same squares between.
            let mut pairs = BTreeSet::new();
            for step in [(0, 1), (1, 0), (1, 1), (1, -1), (0, -1), (-1, 0), (-1, -1), (-1, 1)] {
                let mut between = BTreeSet::new();
                for to in self.line(from, step) {
                    pairs.extend((from < to).then(|| (to, Vec::from_iter(between.iter().copied()))));
                    between.insert(self.pawn(to));
                }
            }
            for (to, between) in pairs {
                clauses.add([-self.queen(from), -self.queen(to)].into_iter().chain(between));
            }
        }
    }

    fn count_the_pieces(&self, clauses: &mut Clauses) {
        let board = || [0..self.rows, 0..self.cols];
        // This spares a solver from finding out again and again that a block holds one queen at most.
        clauses.comment("The queens are counted by blocks of 2x2, in which any two would touch.");
        let queens = clauses.count("queens", board(), self.queens, &|clauses, block: &Area| {
            block.iter().all(|side| side.len() <= 2).then(|| {
                let squares = block[0].clone().flat_map(|row| block[1].clone().map(move |col| self.queen((row, col))));
                clauses.any(format!("a queen in {}", describe(block)), &Vec::from_iter(squares))
            })
        });
        clauses.comment("The pawns are counted.");
        let pawns = clauses.count("pawns", board(), self.pawns, &|_, [rows, cols]: &Area| {
            (rows.len() * cols.len() == 1).then(|| self.pawn((rows.start, cols.start)))
        });

        clauses.comment("There are enough queens, and not too many queens or pawns.");
        if let Some(last) = self.queens.checked_sub(1) {
            // With more queens than blocks this is the empty clause, which nothing satisfies.
            clauses.add(queens.get(last).copied());
        }
        queens.get(self.queens).into_iter().chain(pawns.get(self.pawns)).for_each(|&too_many| clauses.add([-too_many]));
    }

    /// The squares that a queen passes, by this step down and to the right, before an edge or her own square.
    fn line(&self, from: (usize, usize), (mut down, right): (isize, isize)) -> Vec<(usize, usize)> {
        let (rows, cols) = (self.rows as isize, self.cols as isize);
        let (mut row, mut col, mut line) = (from.0 as isize, from.1 as isize, Vec::new());
        loop {
            (row, col) = (row + down, col + right);
            let (past_end, past_side) = (row < 0 || row == rows, col < 0 || col == cols);
            if past_end && self.surface != Surface::Torus || past_side && self.surface == Surface::Plane {
                return line;
            }
            (row, col) = ((row + rows) % rows, (col + cols) % cols);
            if past_side && self.surface == Surface::Mobius {
                (row, down) = (rows - 1 - row, -down);
            }
            if (row as usize, col as usize) == from {
                return line;
            }
            line.push((row as usize, col as usize));
        }
    }

    fn squares(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    fn queen(&self, (row, col): (usize, usize)) -> Literal {
        (1 + row * self.cols + col) as Literal
    }

    fn pawn(&self, square: (usize, usize)) -> Literal {
        self.queen(square) + (self.rows * self.cols) as Literal
    }
}
