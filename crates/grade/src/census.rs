//! Which solutions a listing lacks.
//!
//! The search stops once it has named a few that are missing, so it finds little more than the listing holds.

use queens_board::Board;
use queens_core::{Flow, Piece};
use rustc_hash::FxHashSet;

use crate::Judged;
use crate::problem::Problem;

/// How many missing solutions are named.
pub(crate) const NAMED: usize = 10;
/// Up to this size a search goes on to its end, to say how many are missing.
const QUICK: usize = 12;

/// A listing, set against every solution of its size.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The size.
    pub n: usize,
    /// How many different solutions the listing holds.
    pub present: usize,
    /// How many there are, where that is known.
    pub expected: Option<u128>,
    /// The first few that it lacks.
    pub missing: Vec<Board>,
}

impl Census {
    /// `None` if it cannot be told whether any is missing.
    pub(crate) fn of(boards: &[Judged], problem: &Problem<'_>) -> Option<Self> {
        let (n, known) = (problem.n, problem.known_count());
        let right = || boards.iter().filter(|judged| judged.fault.is_none()).map(|judged| &judged.board);
        let (present, mut missing) = (right().count(), Vec::new());
        // As many different solutions as there are must be all of them.
        if known == Some(present as u128) {
            return Some(Self { n, present, expected: known, missing });
        }
        let seen = FxHashSet::from_iter(right());
        let goes_on = known.is_none() && n <= QUICK && problem.piece != Piece::Rook;
        let found = problem.search(present, |board| {
            if missing.len() < NAMED && !seen.contains(board) {
                missing.push(board.clone());
            }
            if missing.len() < NAMED || goes_on { Flow::Continue(()) } else { Flow::Break(()) }
        });
        let census = Self { n, present, expected: known.or(found), missing };
        // No file holds the solutions of a larger plane, but a puzzle or a wrapped board may have few or none.
        (census.expected.is_some() || problem.is_plain() || !census.missing.is_empty()).then_some(census)
    }

    /// Whether no solution is missing.
    pub fn is_complete(&self) -> bool {
        self.expected == Some(self.present as u128)
    }

    /// How many solutions are missing, where that is known.
    pub fn missing_in_all(&self) -> Option<u128> {
        Some(self.expected? - self.present as u128)
    }
}
