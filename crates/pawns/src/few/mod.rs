//! Counting where the queens are few, or the pawns are more than they need. It serves every surface.
//!
//! One queen and 20 pawns on 12×12 make 144 × C(143, 20) arrangements, which no search that places pawns gets through.
//! So this goes through the [`sets`] of queens alone, and counts each set's pawns by inclusion and exclusion
//! ([`blocking`]). Its time depends on the number of sets, and hardly on the pawns.

mod blocking;
mod choices;
mod sets;
mod symmetric;

use std::sync::{Mutex, PoisonError};

use num_bigint::BigInt;

use self::blocking::{MAX_FACTORS, MAX_GAPS, Ways};
use self::choices::Choices;
use self::sets::{Grid, Sets};
use crate::Control;
use crate::engine::{Flow, Halt, Pieces};
use crate::shape::Shape;
use crate::sweep::MAX_SIDE;

/// On a board that is too large to search, the most queens that are counted, and the most squares on the plane and on
/// other surfaces. The tables grow as the square of the squares, to about 100 MB.
pub(crate) const MAX_QUEENS: usize = 4;
pub(crate) const MAX_SQUARES: [usize; 2] = [10_000, 1024];

/// A prime above any number of units. Taking them in strides of it makes the first few a fair sample.
const STRIDE: u64 = 2_654_435_761;

/// Whether the gaps and their factors fit in the integers that hold them. A queen has eight gaps at most.
pub(crate) fn can_count(Pieces { queens, pawns }: Pieces) -> bool {
    4 * queens <= MAX_GAPS && pawns.min(4 * queens) <= MAX_FACTORS
}

/// Whether it takes these queens on a board that is too large to search.
pub(crate) fn takes_unsearched(shape: Shape, queens: usize) -> bool {
    let has_room = shape.squares() <= MAX_SQUARES[usize::from(!shape.is_flat())];
    queens <= MAX_QUEENS && has_room && shape.rows.max(shape.cols) <= MAX_SIDE
}

/// The most memory that a board's tables take. Round a wrapped board one ray may pass every square, and there are
/// several symmetries for each square.
pub(crate) fn bytes(shape: Shape) -> u64 {
    (shape.squares() as u64).pow(2) * if shape.is_flat() { 1 } else { 160 }
}

/// A count that can be put aside and taken up again.
pub(crate) struct Few {
    shape: Shape,
    grid: Grid,
    /// The units that nobody has finished.
    pending: Vec<usize>,
    /// The sum of the finished units. The ways at index k are yet to be divided by k.
    ways: Vec<Ways>,
}

impl Few {
    pub(crate) fn new(shape: Shape, pieces: Pieces) -> Self {
        let grid = Grid::new(shape, pieces);
        let units = if pieces.queens < 2 { 0 } else { grid.units() as u64 };
        let pending = (0..units).map(|index| (index * STRIDE % units) as usize).collect();
        Self { shape, grid, pending, ways: vec![Ways::default(); pieces.queens + 1] }
    }

    /// The units that are left, for each that is finished.
    pub(crate) fn left_per_done(&self) -> f64 {
        self.pending.len() as f64 / (self.grid.units() - self.pending.len()).max(1) as f64
    }

    /// Finishes every unit. If it is stopped, it keeps those that it has finished.
    pub(crate) fn advance(&mut self, control: &Control<'_>) -> Flow {
        let shared = Mutex::new((&mut self.pending, &mut self.ways));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let take = || lock().0.pop();
        let work = |_| {
            let mut sets = Sets::new(&self.grid, control);
            while let Some(unit) = take() {
                let counted = sets.count(unit).inspect_err(|_| lock().0.push(unit))?;
                for (sum, ways) in lock().1.iter_mut().zip(counted) {
                    ways.0.into_iter().enumerate().for_each(|(power, term)| sum.add(power, term));
                }
            }
            Ok(())
        };
        control.on_each_thread(work).into_iter().collect()
    }

    /// How many arrangements there are, in all or up to symmetry.
    pub(crate) fn count(&mut self, distinct: bool, control: &Control<'_>) -> Flow<u128> {
        self.advance(control)?;
        let (squares, Pieces { queens, pawns }) = (self.shape.squares(), self.grid.pieces);
        let mut total: BigInt = if queens < 2 {
            symmetric::count(&self.grid, &(0..squares).collect(), control)?
        } else {
            let mut choices = Choices::default();
            (1..=queens).map(|shared| choices.evaluate(&self.ways[shared], &[(1, squares)], pawns) / shared).sum()
        };
        if distinct {
            // Burnside's lemma: the mean, over the symmetries, of the arrangements that each leaves unchanged.
            let symmetries = self.shape.symmetries();
            u128::try_from(&total / symmetries.len()).map_err(|_| Halt::Overflow)?;
            let shares = control.on_each_thread(|thread| {
                let ours = symmetries[1..].iter().skip(thread).step_by(control.threads());
                ours.map(|symmetry| symmetric::count(&self.grid, symmetry, control)).sum::<Flow<BigInt>>()
            });
            total = (total + shares.into_iter().sum::<Flow<BigInt>>()?) / symmetries.len();
        }
        total.try_into().map_err(|_| Halt::Overflow)
    }
}

#[cfg(test)]
mod tests {
    use queens_board::Surface;

    use super::*;
    use crate::{Problem, rings, sweep};

    /// A solver asks whichever is quicker, so only here does each answer every question.
    #[test]
    fn it_agrees_with_the_searches() {
        let (control, mut nonzero) = (Control::new().with_threads(2), 0);
        for &surface in Surface::ALL {
            for (rows, cols) in [(1, 7), (7, 1), (2, 5), (3, 3), (7, 2), (6, 3), (4, 4), (4, 5), (5, 5), (9, 9)] {
                let shape = Problem::new(rows, cols).with_surface(surface).shape;
                let (_, mut search) =
                    if shape.is_flat() { sweep::engine(shape, &Control::new()) } else { rings::engine(shape) };
                let (most, choices) =
                    if rows < 9 { (shape.most_queens(), &[0, 1, 2, 4, 7, 16][..]) } else { (3, &[0, 1][..]) };
                for (queens, &pawns) in (0..=most).flat_map(|queens| choices.iter().map(move |pawns| (queens, pawns))) {
                    for distinct in [false, true].into_iter().filter(|_| queens + pawns <= shape.squares()) {
                        let pieces = Pieces { queens, pawns };
                        let expected = search.count(pieces, distinct, &Control::new());
                        assert_eq!(Few::new(shape, pieces).count(distinct, &control), expected, "{shape}, {pieces:?}");
                        nonzero += usize::from(expected != Ok(0));
                    }
                }
            }
        }
        assert!(nonzero > 1000, "{nonzero}");
    }

    #[test]
    fn a_count_that_is_put_aside_again_and_again_comes_to_the_same() {
        let (shape, pieces) = (Problem::new(8, 8).shape, Pieces { queens: 5, pawns: 3 });
        let (mut few, mut turn) = (Few::new(shape, pieces), std::time::Duration::from_micros(10));
        while few.advance(&Control::new().with_time_limit(turn)).is_err() {
            turn = turn.mul_f64(1.2);
        }
        let whole = sweep::engine(shape, &Control::new()).1.count(pieces, false, &Control::new());
        assert_eq!(few.count(false, &Control::new()), whole);
    }
}
