//! The solutions of a variant that a symmetry leaves as they are.
//!
//! A piece brings all its images with it, so such a search is at most half as deep as a whole count, and can be plain.

use std::iter::successors;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Job, MAX_N, Plan, Square, Stats, Surface, Worker};

/// Some squares of each row, a bit each.
type Rows = [u32; MAX_N];

/// Counts the pairs of a solution and a symmetry, other than the identity, that fixes it.
///
/// A unit is a kind of symmetry, and the column of the first piece.
pub struct Symmetric {
    job: Job,
    /// Each kind, and how many symmetries are of that kind and so fix as many solutions.
    kinds: Vec<(Symmetry, u128)>,
}

#[derive(Clone, Copy)]
enum Symmetry {
    HalfTurn,
    QuarterTurn,
    Mirror,
    Transpose,
    Shift(usize, usize),
}

impl Symmetry {
    /// A square and its images.
    fn orbit(self, n: usize, square: Square) -> impl Iterator<Item = Square> + Clone {
        let image = move |(row, column): Square| match self {
            Self::HalfTurn => (n - 1 - row, n - 1 - column),
            Self::QuarterTurn => (column, n - 1 - row),
            Self::Mirror => (row, n - 1 - column),
            Self::Transpose => (column, row),
            Self::Shift(down, across) => ((row + down) % n, (column + across) % n),
        };
        successors(Some(square), move |&last| Some(image(last)).filter(|&next| next != square))
    }
}

impl Symmetric {
    /// The plan for a job on the plane or the torus, with `n` at most [`MAX_N`].
    pub fn new(job: Job) -> Self {
        use Symmetry::{HalfTurn, Mirror, QuarterTurn, Shift, Transpose};
        let n = job.n;
        let kinds = match job.surface {
            Surface::Torus if n > 1 && !job.torus_has_solutions() => Vec::new(),
            // The side is odd, so a turn has a square as its centre, and any will do. A reflection would put two pieces
            // on one line, whether or not a shift follows it.
            Surface::Torus if n > 1 => {
                let (centres, shifts) = ((n * n) as u128, (1..n * n).map(|shift| (Shift(shift / n, shift % n), 1)));
                [(HalfTurn, centres), (QuarterTurn, 2 * centres)].into_iter().chain(shifts).collect()
            }
            _ => vec![(HalfTurn, 1), (QuarterTurn, 2), (Mirror, 2), (Transpose, 2)],
        };
        Self { job, kinds }
    }
}

impl Plan for Symmetric {
    fn units(&self) -> u64 {
        (self.kinds.len() * self.job.n.max(1)) as u64
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(SymmetricWorker { plan: self, board: Board::new(self.job, &[]) })
    }
}

struct SymmetricWorker<'a> {
    plan: &'a Symmetric,
    /// The board with no pawns.
    board: Board,
}

impl Worker for SymmetricWorker<'_> {
    fn count(&mut self, unit: u64, _: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128> {
        let (job, unit) = (self.plan.job, unit as usize);
        let ((symmetry, weight), first) = (self.plan.kinds[unit / job.n.max(1)], 1 << (unit % job.n.max(1)));
        let fixed = |board: &Board| board.count(symmetry, board.free, 0, first, stop);
        if job.pawns == 0 {
            return Some(weight * fixed(&self.board)?);
        }
        let inner = (1..job.n.max(1) - 1).flat_map(|row| (1..job.n - 1).map(move |column| (row, column)));
        let orbits = inner.map(|square| Vec::from_iter(symmetry.orbit(job.n, square)));
        let orbits = Vec::from_iter(orbits.filter(|orbit| orbit.iter().all(|image| orbit[0] <= *image)));
        let sum = with_pawns(&orbits, &[], job.pawns, &|pawns| fixed(&Board::new(job, pawns)));
        Some(weight * sum?)
    }
}

/// Adds up `count` over the ways to bring the `placed` pawns up to `wanted` with whole orbits.
fn with_pawns(
    orbits: &[Vec<Square>],
    placed: &[Square],
    wanted: usize,
    count: &dyn Fn(&[Square]) -> Option<u128>,
) -> Option<u128> {
    if placed.len() == wanted {
        return count(placed);
    }
    let fitting = orbits.iter().enumerate().filter(|(_, orbit)| placed.len() + orbit.len() <= wanted);
    fitting.map(|(place, orbit)| with_pawns(&orbits[place + 1..], &[placed, orbit].concat(), wanted, count)).sum()
}

/// A board with its pawns in place.
struct Board {
    n: usize,
    free: Rows,
    /// Each stretch of a row between pawns, which needs one piece: its row, and its squares.
    stretches: Vec<(usize, u32)>,
    /// What a piece attacks from each square, in reading order.
    attacks: Vec<Rows>,
}

impl Board {
    fn new(job: Job, pawns: &[Square]) -> Self {
        let (n, stretches) = (job.n, Vec::from_iter(job.stretches(pawns)));
        let mut free = [0; MAX_N];
        stretches.iter().for_each(|&(row, squares)| free[row] |= squares);
        let attacks = (0..n * n).map(|square| job.attacks_from((square / n, square % n), pawns)).collect();
        Self { n, free, stretches, attacks }
    }

    /// The ways to fill the stretches from `next` on, where the first piece is to be in one of `columns`. A piece's own
    /// square stays free, and is then the only one of its stretch.
    fn count(&self, symmetry: Symmetry, free: Rows, next: usize, columns: u32, stop: &AtomicBool) -> Option<u128> {
        let Some(&(row, squares)) = self.stretches.get(next) else { return Some(1) };
        let (mut untried, mut found) = (free[row] & squares & columns, 0);
        while untried != 0 {
            if stop.load(Ordering::Relaxed) {
                return None;
            }
            let (column, mut after) = (untried.trailing_zeros() as usize, free);
            untried &= untried - 1;
            let fits = symmetry.orbit(self.n, (row, column)).all(|(row, column)| {
                let is_free = after[row] >> column & 1 == 1;
                after
                    .iter_mut()
                    .zip(&self.attacks[row * self.n + column])
                    .for_each(|(free, attacked)| *free &= !attacked);
                is_free
            });
            if fits {
                found += self.count(symmetry, after, next + 1, u32::MAX, stop)?;
            }
        }
        Some(found)
    }
}
