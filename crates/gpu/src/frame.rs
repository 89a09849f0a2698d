//! How a search lines the diagonals up with each of its rows.
//!
//! Square (row, 2c + 1) has bit `c + up` of a root's rising diagonals and bit `c + 16 - up` of its falling ones, where
//! `up` is (row + 1) / 2. Rows may be negative, so the shader counts `up` from the search's top row, which it calls the
//! row's *shift*. A row's attacked squares are then `rising >> shift | falling >> (span - shift)`.

use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};
use queens_split::Fork;

/// The queens that a colour may have on the odd columns. The search has a stage each for the last three rows, and its
/// stack has room for eight more.
pub(crate) const LEVELS: RangeInclusive<u32> = 3..=11;

/// A `Frame` of `search.wgsl`, which describes each field.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Frame {
    pub(crate) levels: u32,
    sides: u32,
    span: u32,
    last_shifts: [u32; 2],
    second_shift: u32,
    third_shift: u32,
    deep_shifts: u32,
    rising_down: u32,
    rising_up: u32,
    falling_down: u32,
}

impl Frame {
    /// `None` if the rows are too far apart for their diagonals to fit in a word, as a fork's two sides can be.
    pub(crate) fn new(fork: Fork, n: u32) -> Option<Self> {
        let (mut room, sides) = ([0; _], fork.sides());
        let ups = Vec::from_iter(fork.second_rows(&mut room).iter().map(|row| (row + 1) / 2));
        let (least, most) = (*ups.iter().min()?, *ups.iter().max()?);
        let (span, shift) = (most.abs_diff(least), |place: usize| ups[place].abs_diff(least));
        let deep = sides + 2..ups.len();
        if span + n / 2 > 32 || deep.clone().any(|place| shift(place) > 15) {
            return None;
        }
        Some(Self {
            levels: (ups.len() + 1 - sides) as u32,
            sides: sides as u32,
            span,
            last_shifts: [shift(0), shift(sides - 1)],
            second_shift: shift(sides),
            third_shift: shift(sides + 1),
            deep_shifts: deep.rev().fold(0, |packed, place| packed << 4 | shift(place)),
            rising_down: least.max(0).unsigned_abs(),
            rising_up: least.min(0).unsigned_abs(),
            falling_down: most.abs_diff(16),
        })
    }
}
