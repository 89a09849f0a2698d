//! Knuth's random probe: one path down the search tree, weighted so that its mean is the number of solutions.
//!
//! At each step the probe takes one of a row's free squares at random, and multiplies its weight by the number that it
//! could have taken. A solution is then reached with a chance of exactly 1 / weight. Filling the row with the fewest
//! free squares first keeps the weights close together.

use fastrand::Rng;
use queens_core::MAX_N;

/// The weight of one probe, or zero if it meets a row with no free square.
pub(crate) fn weight(n: usize, random: &mut Rng) -> f64 {
    // Each empty row, with its free squares.
    let mut rows: [(u32, u64); MAX_N] = std::array::from_fn(|row| (row as u32, (1 << n) - 1));
    let (mut weight, mut next) = (1.0, n / 2);
    for left in (0..n).rev() {
        rows.swap(next, left);
        let (row, free) = rows[left];
        let choices = free.count_ones();
        if choices == 0 {
            return 0.0;
        }
        weight *= f64::from(choices);
        let from_choice = (0..random.u32(..choices)).fold(free, |free, _| free & (free - 1));
        let queen = from_choice & from_choice.wrapping_neg();
        let mut fewest = u32::MAX;
        for (place, (other, free)) in rows[..left].iter_mut().enumerate() {
            let gap = other.abs_diff(row);
            *free &= !(queen | queen << gap | queen >> gap);
            if free.count_ones() < fewest {
                (fewest, next) = (free.count_ones(), place);
            }
        }
    }
    weight
}
