//! One search from start to end: letting the roots in, and choosing which queue to step next.

use std::array::from_fn;
use std::sync::atomic::{AtomicBool, Ordering};

use queens_vector::{Narrow, Queues};

use super::MOST_ROWS;
use super::leaves::{Leaves, SIDE, no_leaf};
use super::step::{admit, finish, step};
use crate::half::members;
use crate::roots::Roots;

/// Asks for every way to complete each root, with a queen on an odd column of each of some rows.
pub(crate) struct Query<'a> {
    pub(crate) roots: Roots<'a>,
    /// The rows, which are filled from the last to the first.
    pub(crate) rows: &'a [i32],
    /// 2 if the first two rows are the sides of a fork: a completion has a queen in one of them, and goes to that side
    /// of the table. Otherwise 1.
    pub(crate) sides: usize,
    pub(crate) leaves: Leaves<'a>,
    /// Entry `t` gains the number of queens that were placed with `t` more to come.
    pub(crate) placed: &'a mut [u64; MOST_ROWS],
    /// The search gives up part way if this is raised.
    pub(crate) stop: &'a AtomicBool,
}

/// Calls the version of a function that is compiled for nodes with this many rows and sides.
macro_rules! by_width {
    ($function:ident, $V:ty, $width:expr, $sides:expr, $arguments:tt) => {
        by_width!($function, $V, $width, $sides, $arguments, 2 3 4 5 6 7 8 9 10 11 12)
    };
    ($function:ident, $V:ty, $width:expr, $sides:expr, $arguments:tt, $($t:literal)*) => {
        match ($width + 1 - $sides, $sides) {
            $(($t, 1) => $function::<$V, $t, 1> $arguments,
            ($t, 2) => $function::<$V, { $t + 1 }, 2> $arguments,)*
            _ => unreachable!("there is no such queue"),
        }
    };
}

impl Query<'_> {
    /// Returns what the leaves add up to.
    ///
    /// # Safety
    /// The processor must have the instructions that `V` uses.
    pub(super) unsafe fn answer<V: Narrow>(mut self, queues: &mut Queues<u16>) -> u128 {
        let Self { roots, rows, sides, .. } = self;
        let top = rows.len() + 1 - sides;
        if top < 2 {
            return self.answer_plainly();
        }
        let free: [&[u16]; MOST_ROWS + 1] = from_fn(|k| rows.get(k).map_or(&[][..], |&row| roots.free(row)));
        let (indices, free) = (roots.indices, &free[..rows.len()]);
        assert!(top <= MOST_ROWS && matches!(sides, 1 | 2) && indices.len().is_multiple_of(V::COUNT));
        assert!(free.iter().all(|row| row.len() == indices.len()));

        queues.prepare(top, no_leaf);
        let (mut next_root, mut total) = (0, 0);
        while !self.stop.load(Ordering::Relaxed) {
            let all_in = next_root == indices.len();
            let Some((t, drains)) = queues.next(all_in) else {
                if all_in {
                    break;
                }
                // SAFETY: the caller vouches for the instructions, and the rest was asserted above.
                next_root = unsafe { by_width!(admit, V, rows.len(), sides, (queues, indices, free, next_root)) };
                continue;
            };
            // SAFETY: the caller vouches for the instructions, and every queue below `t` has less than a batch.
            let (placed, sum) = unsafe {
                match t {
                    1 => finish::<V>(queues, self.leaves.reborrow(), drains),
                    _ => (by_width!(step, V, t + sides - 1, sides, (queues, rows, drains)), 0),
                }
            };
            total += u128::from(sum);
            self.placed[t - 1] += placed;
        }
        self.leaves.settle();
        total
    }

    /// With one queen to place, or none, there is nothing to search. Only the smallest boards have such colours.
    fn answer_plainly(mut self) -> u128 {
        let (indices, mut total) = (&self.roots.indices[..self.roots.len], 0);
        if self.rows.is_empty() {
            return indices.iter().map(|index| u128::from(self.leaves.take_one(index / 2))).sum();
        }
        for (side, &row) in self.rows.iter().enumerate() {
            for (&index, &free) in indices.iter().zip(self.roots.free(row)) {
                for column in members(free.into()) {
                    total += u128::from(self.leaves.take_one(((index ^ 1 << column) / 2) | (side * SIDE) as u16));
                }
                self.placed[0] += u64::from(free.count_ones());
            }
        }
        total
    }
}
