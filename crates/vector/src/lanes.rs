//! The little that a search asks of a vector.
//!
//! # Safety
//! Every method of these traits needs the processor to have the back end's instructions.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The widest vector, in lanes.
pub const MOST_LANES: usize = 32;

/// What one lane holds: some of a row's squares, a bit each.
pub trait Word:
    Copy + Eq + From<u8> + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// A step ends when the next queue holds this many nodes. More spreads the cost of changing queue; fewer keeps the
    /// queues in cache.
    const BATCH: usize;

    /// The word without its lowest bit.
    fn without_lowest(self) -> Self;
}

impl Word for u16 {
    /// On Zen 4, 1,024 is 2% to 8% slower, and 4,096 is level.
    const BATCH: usize = 3072;

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.wrapping_sub(1)
    }
}

impl Word for u32 {
    const BATCH: usize = 1024;

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.wrapping_sub(1)
    }
}

/// A vector, whatever the width of its lanes.
pub trait Bits: Copy {
    /// Does `work` in a function of its own, which is compiled for this back end's instructions. The closure must be
    /// `#[inline(always)]`, as must all that it calls, or each instruction becomes a call.
    unsafe fn compile<R>(work: impl FnOnce() -> R) -> R;

    /// The bits that are in either.
    unsafe fn or(self, other: Self) -> Self;
    /// The bits that are in just one.
    unsafe fn xor(self, other: Self) -> Self;
    /// The bits that are not in `other`.
    unsafe fn without(self, other: Self) -> Self;
}

/// A vector of `W`s. `load` and `refill` may read, and `store` and `pack` may write, `COUNT` lanes at their pointer,
/// which need not be aligned to a vector.
pub trait Lanes<W: Word>: Bits {
    /// The number of lanes: a power of two, at most [`MOST_LANES`].
    const COUNT: usize;
    /// A choice of lanes, ready for [`Lanes::pack`] or for [`Lanes::refill`].
    type Pick: Copy;

    /// The same value in every lane.
    unsafe fn splat(value: W) -> Self;
    /// Reads every lane.
    unsafe fn load(from: *const W) -> Self;
    /// Writes every lane.
    unsafe fn store(self, to: *mut W);
    /// Each lane without its lowest bit.
    unsafe fn without_lowest(self) -> Self;

    /// The lanes that are not zero, and how many bytes they take.
    unsafe fn nonzero(self) -> (Self::Pick, usize);
    /// Writes the picked lanes side by side. What follows them, up to `COUNT` lanes, may be overwritten.
    unsafe fn pack(self, pick: Self::Pick, to: *mut W);

    /// The lanes that are zero, and how many bytes they take.
    unsafe fn vacant(self) -> (Self::Pick, usize);
    /// Replaces the lanes that [`Lanes::vacant`] picked with as many values, which are read side by side.
    unsafe fn refill(self, pick: Self::Pick, from: *const W) -> Self;
}

/// Lanes of 16 bits, each of which holds one row's odd columns.
pub trait Narrow: Lanes<u16> {
    /// A distance between two rows, ready for [`Narrow::attacks`].
    type Gap: Copy;

    /// Each lane shifted down by one.
    unsafe fn halved(self) -> Self;
    /// The lesser of each two lanes.
    unsafe fn min(self, other: Self) -> Self;
    /// Prepares a distance from 1 to 15.
    unsafe fn gap(distance: u32) -> Self::Gap;
    /// The squares that each lane's queen attacks in a row `gap` away: its own column, and one `gap` to each side.
    unsafe fn attacks(self, gap: Self::Gap) -> Self;
}

/// Lanes of 32 bits, each of which holds a whole row.
pub trait Wide: Lanes<u32> {
    /// A number of bits, ready for [`Wide::up`] and [`Wide::down`].
    type Shift: Copy;

    /// Prepares a shift. One of 32 leaves nothing.
    unsafe fn shift(bits: u32) -> Self::Shift;
    /// Each lane shifted towards its high bit.
    unsafe fn up(self, by: Self::Shift) -> Self;
    /// Each lane shifted towards its low bit.
    unsafe fn down(self, by: Self::Shift) -> Self;
    /// The bits that are also in `other`, or all of them in a lane where `other` is zero.
    unsafe fn narrowed_to(self, other: Self) -> Self;
}
