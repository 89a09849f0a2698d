//! Puzzles made from a seed. No draw is of a `usize`, so a seed gives the same puzzle on every machine.

mod exercise;
mod hard;

use fastrand::Rng;
use queens_core::Puzzle;

/// A kind of puzzle that can be made from a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A few given queens, with exactly one completion.
    Exercise,
    /// Squares blocked at random, until about seven a row are open. It may have no solution.
    Blocked,
    /// n − 2 whole diagonals blocked at random. It may have no solution.
    Diagonals,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Exercise, Self::Blocked, Self::Diagonals];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exercise => "exercise",
            Self::Blocked => "blocked",
            Self::Diagonals => "diagonals",
        }
    }

    /// The sizes at which it can be made.
    pub const fn sizes(self) -> std::ops::RangeInclusive<usize> {
        match self {
            Self::Exercise => 4..=queens_links::MAX_N,
            Self::Blocked | Self::Diagonals => 4..=1000,
        }
    }

    /// The most memory that it takes to make one of these [`sizes`](Self::sizes).
    pub const fn bytes(self, n: usize) -> u64 {
        let per_square = match self {
            Self::Exercise => 200,
            Self::Blocked | Self::Diagonals => 20,
        };
        (n as u64).saturating_pow(2).saturating_mul(per_square)
    }
}

/// A size that is not one of a kind's [`sizes`](Kind::sizes).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("n = {n} is too {} for the kind `{}`, which is made from n = {} to {}",
    if n < kind.sizes().start() { "small" } else { "large" }, kind.name(), kind.sizes().start(), kind.sizes().end())]
pub struct SizeError {
    kind: Kind,
    n: usize,
}

/// Makes a puzzle. The same kind, size and seed give the same one.
///
/// ```
/// # use queens_puzzle::{Kind, generate};
/// let puzzle = generate(Kind::Blocked, 28, 1)?;
/// assert_eq!(puzzle.blocked().len(), 595);
/// # Ok::<(), queens_puzzle::SizeError>(())
/// ```
pub fn generate(kind: Kind, n: usize, seed: u64) -> Result<Puzzle, SizeError> {
    if !kind.sizes().contains(&n) {
        return Err(SizeError { kind, n });
    }
    let random = &mut Rng::with_seed(seed);
    Ok(match kind {
        Kind::Exercise => exercise::exercise(n, random),
        Kind::Blocked => hard::blocked(n, random),
        Kind::Diagonals => hard::diagonals(n, random),
    })
}

/// `count` different numbers below `limit`, in random order.
fn draw(count: usize, limit: usize, random: &mut Rng) -> Vec<usize> {
    let mut numbers = Vec::from_iter(0..limit);
    (0..count).for_each(|drawn| numbers.swap(drawn, random.u32(drawn as u32..limit as u32) as usize));
    numbers.truncate(count);
    numbers
}
