//! A colour's rows, as far as its count depends on them, and the pairs of those that one search can serve.
//!
//! The count does not change when all the rows slide, or are mirrored, so neither does a [`Shape`].
//!
//! When a turn of the board moves one of the second part's rows from the bottom to the top, every other row of the
//! colour stays. So the two shapes are searched together, and the search *forks* at its last queen:
//!
//! ```text
//!     one shape      . . 1 2 1 2 . . 1 2        1: a row of the first part
//!     the next       2 . 1 2 1 2 . . 1 .        2: a row of the second
//!     their fork     b . 1 2 1 2 . . 1 a        a, b: the last queen's row, on each side of the fork
//! ```

use std::cmp::Reverse;

use crate::half::members;
use crate::search::MOST_ROWS;

/// The rows of a colour's two parts, counted from the top of the first part, and upright or mirrored, whichever makes
/// `first` the smaller number. Shapes that agree in `first` share their roots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) first: u32,
    /// These rows are odd, and may be negative. Bit `i` stands for row `2i - 31`.
    second: u32,
}

impl Shape {
    /// The shape of two sets of a board's rows, of opposite parity.
    pub(crate) fn new(first: u32, second: u32) -> Self {
        let slid = |first: u32, second: u32| {
            // Where the first part has no rows, any row of its parity will do.
            let origin = if first == 0 { (second.trailing_zeros() % 32) ^ 1 } else { first.trailing_zeros() };
            Self { first: first >> origin, second: odd_bits(u64::from(second) << (32 - origin)) }
        };
        let (upright, mirrored) = (slid(first, second), slid(first.reverse_bits(), second.reverse_bits()));
        if mirrored.first < upright.first { mirrored } else { upright }
    }
}

/// Bits 1, 3, 5 and so on, side by side.
fn odd_bits(bits: u64) -> u32 {
    const KEPT: [u64; 5] =
        [0x3333_3333_3333_3333, 0x0f0f_0f0f_0f0f_0f0f, 0x00ff_00ff_00ff_00ff, 0x0000_ffff_0000_ffff, 0xffff_ffff];
    (0..).zip(KEPT).fold(bits >> 1 & 0x5555_5555_5555_5555, |bits, (i, kept)| (bits | bits >> (1 << i)) & kept) as u32
}

fn second_rows(set: u32) -> impl Iterator<Item = i32> {
    members(set).map(|bit| 2 * bit as i32 - 31)
}

/// What one search serves: a shape, or two that differ in one row of the second part. Those are its *sides*.
#[derive(Clone, Copy, Debug)]
pub struct Fork {
    sides: [Shape; 2],
}

impl Fork {
    pub(crate) fn new(shape: Shape) -> Self {
        Self { sides: [shape; 2] }
    }

    /// The side that has this shape. A fork with a side to spare takes the shape in, if it can.
    pub(crate) fn side_for(&mut self, shape: Shape) -> Option<usize> {
        if self.sides() == 1 && Self::can_join(self.sides[0], shape) {
            self.sides[1] = shape;
        }
        self.sides.iter().position(|&side| side == shape)
    }

    /// Whether one search can serve both shapes, which have equally many rows.
    pub(crate) fn can_join(a: Shape, b: Shape) -> bool {
        a.first == b.first && (a.second ^ b.second).count_ones() <= 2
    }

    /// 1 or 2.
    pub fn sides(self) -> usize {
        1 + usize::from(self.sides[0] != self.sides[1])
    }

    /// The first part's rows, a bit each. Searches that agree in these share their roots.
    pub fn first_rows(self) -> u32 {
        self.sides[0].first
    }

    /// The second part's rows, as the search wants them: each side's own row, then the shared ones. The search starts
    /// from the end, so the rows nearest the colour's mean row, which are most attacked, go there.
    pub fn second_rows(self, rows: &mut [i32; MOST_ROWS + 1]) -> &[i32] {
        let [a, b] = self.sides.map(|side| side.second);
        let (mut len, mut row_sum) = (0, members(self.first_rows()).sum::<u32>() as i32);
        for set in [a & !b, b & !a, a & b] {
            for row in second_rows(set) {
                (rows[len], len, row_sum) = (row, len + 1, row_sum + row);
            }
        }
        let count = self.first_rows().count_ones() as i32 + len as i32;
        rows[(a ^ b).count_ones() as usize..len].sort_by_key(|&row| Reverse((count * row - row_sum).abs()));
        &rows[..len]
    }
}
