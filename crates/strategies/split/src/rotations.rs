//! The solutions that a rotation leaves as they are.
//!
//! By Burnside's lemma, the number of solutions up to symmetry is the mean, over the eight symmetries, of the number
//! that each one fixes. The identity fixes them all. No reflection fixes any beyond n = 1, since a queen and its image
//! would share a line. That leaves the rotations, whose solutions are few: choosing half of the rows decides the rest.

use std::sync::atomic::{AtomicBool, Ordering};

use queens_core::{Job, MAX_N, Plan, Prefix, Stats, Strategy, Unsupported, Worker};

/// Counts the pairs of a solution and a symmetry, other than the identity, that fixes it.
///
/// Its total and the number of all solutions add up to eight times the number up to symmetry.
#[derive(Clone, Copy, Debug)]
pub struct Rotations {
    n: usize,
    /// A unit is a choice of column in this many rows.
    prefix: usize,
    is_for_quarter_turns: bool,
}

impl Rotations {
    /// The plan for an `n` × `n` board.
    pub fn new(n: usize) -> Result<Self, Unsupported> {
        Job::new(n).check(crate::Split.about()).map(|()| Self { n, prefix: n / 8, is_for_quarter_turns: false })
    }

    /// The plan that counts just the solutions that a quarter-turn fixes.
    #[must_use]
    pub fn quarter_turns(self) -> Self {
        Self { is_for_quarter_turns: true, ..self }
    }
}

impl Plan for Rotations {
    fn units(&self) -> u64 {
        (self.n as u64).pow(self.prefix as u32)
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(*self)
    }
}

impl Worker for Rotations {
    fn count(&mut self, unit: u64, stats: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128> {
        let n = self.n;
        let mut search = HalfTurns {
            n,
            quarter_turns: 0,
            allowed: [(1 << n) - 1; MAX_N / 2],
            board: [n / 2; MAX_N],
            nodes: [0; MAX_N / 2],
            stop,
        };
        let prefix = Prefix::of(unit, std::iter::repeat_n(n, self.prefix));
        search.allowed.iter_mut().zip(prefix.columns()).for_each(|(allowed, column)| *allowed = 1 << column);
        // An odd board's middle row turns into itself, so its queen is in the centre.
        let centre = (n % 2) as u64;
        let fixed = search.fill(0, centre << (n / 2), centre << n >> 1, centre << n >> 1)?;
        if let Some(stats) = stats {
            search.nodes.iter().enumerate().for_each(|(pairs, &nodes)| stats.add_nodes(2 * pairs, 2 * nodes));
        }
        Some(if self.is_for_quarter_turns { search.quarter_turns } else { fixed }.into())
    }
}

/// Places a queen and its half-turn image together, from the middle rows outwards.
struct HalfTurns<'a> {
    n: usize,
    quarter_turns: u64,
    allowed: [u64; MAX_N / 2],
    board: [usize; MAX_N],
    nodes: [u64; MAX_N / 2],
    stop: &'a AtomicBool,
}

impl HalfTurns<'_> {
    /// Square (r, c) has rising bit `r + c` and falling bit `n - 1 - r + c`.
    fn fill(&mut self, pairs: usize, columns: u64, rising: u64, falling: u64) -> Option<u64> {
        let n = self.n;
        if pairs == n / 2 {
            let quarter_turn = (0..n).all(|row| self.board[self.board[row]] == n - 1 - row);
            self.quarter_turns += u64::from(quarter_turn);
            return Some(1 + 2 * u64::from(quarter_turn) + 4 * u64::from(n <= 1));
        }
        if self.stop.load(Ordering::Relaxed) {
            return None;
        }
        let row = n / 2 - 1 - pairs;
        let opposite = n - 1 - row;
        // A queen on a main diagonal would share it with its image.
        let mut free =
            self.allowed[pairs] & !(columns | rising >> row | falling >> opposite | 1 << row | 1 << opposite);
        let mut fixed = 0;
        while free != 0 {
            let column = free.trailing_zeros() as usize;
            free &= free - 1;
            self.nodes[pairs] += 1;
            (self.board[row], self.board[opposite]) = (column, n - 1 - column);
            let (queen, image) = (1 << column, 1 << (n - 1 - column));
            let (rising, falling) =
                (rising | queen << row | image << opposite, falling | queen << opposite | image << row);
            fixed += self.fill(pairs + 1, columns | queen | image, rising, falling)?;
        }
        Some(fixed)
    }
}
