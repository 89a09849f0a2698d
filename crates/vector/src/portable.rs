//! Lanes as a plain array. The compiler turns the arithmetic into whatever vectors the target always has.

use std::array::from_fn;
use std::hint::select_unpredictable;

use crate::{Bits, Lanes, Narrow, Wide, Word};

impl<W: Word, const N: usize> Bits for [W; N] {
    #[inline(never)]
    unsafe fn compile<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    unsafe fn or(self, other: Self) -> Self {
        from_fn(|i| self[i] | other[i])
    }

    #[inline(always)]
    unsafe fn xor(self, other: Self) -> Self {
        from_fn(|i| self[i] ^ other[i])
    }

    #[inline(always)]
    unsafe fn without(self, other: Self) -> Self {
        from_fn(|i| self[i] & !other[i])
    }
}

impl<W: Word, const N: usize> Lanes<W> for [W; N] {
    const COUNT: usize = N;
    /// For each lane, how many before it are picked, and whether it is.
    type Pick = ([usize; N], [bool; N]);

    #[inline(always)]
    unsafe fn splat(value: W) -> Self {
        [value; N]
    }

    #[inline(always)]
    unsafe fn load(from: *const W) -> Self {
        // SAFETY: the caller vouches for `N` lanes.
        unsafe { from.cast::<Self>().read() }
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut W) {
        // SAFETY: the caller vouches for `N` lanes.
        unsafe { to.cast::<Self>().write(self) }
    }

    #[inline(always)]
    unsafe fn without_lowest(self) -> Self {
        from_fn(|i| self[i].without_lowest())
    }

    #[inline(always)]
    unsafe fn nonzero(self) -> (Self::Pick, usize) {
        let (mut places, mut count) = ([0; N], 0);
        for (place, lane) in places.iter_mut().zip(self) {
            *place = count;
            count += usize::from(lane != 0.into());
        }
        ((places, self.map(|lane| lane != 0.into())), size_of::<W>() * count)
    }

    /// A lane that is not picked is written too, and the next lane overwrites it. That needs no branch.
    #[inline(always)]
    unsafe fn pack(self, (places, _): Self::Pick, to: *mut W) {
        for (lane, place) in self.into_iter().zip(places) {
            // SAFETY: every place is below `N`, and the caller vouches for `N` lanes.
            unsafe { to.add(place).write(lane) }
        }
    }

    #[inline(always)]
    unsafe fn vacant(self) -> (Self::Pick, usize) {
        // SAFETY: an array needs no special instructions.
        unsafe { from_fn(|i| W::from(u8::from(self[i] == 0.into()))).nonzero() }
    }

    #[inline(always)]
    unsafe fn refill(self, (places, picked): Self::Pick, from: *const W) -> Self {
        // SAFETY: every place is below `N`, and the caller vouches for `N` lanes.
        let values: Self = from_fn(|i| unsafe { from.add(places[i]).read() });
        from_fn(|i| select_unpredictable(picked[i], values[i], self[i]))
    }
}

impl<const N: usize> Narrow for [u16; N] {
    type Gap = u32;

    #[inline(always)]
    unsafe fn halved(self) -> Self {
        from_fn(|i| self[i] >> 1)
    }

    #[inline(always)]
    unsafe fn min(self, other: Self) -> Self {
        from_fn(|i| Ord::min(self[i], other[i]))
    }

    #[inline(always)]
    unsafe fn gap(distance: u32) -> Self::Gap {
        distance
    }

    #[inline(always)]
    unsafe fn attacks(self, gap: Self::Gap) -> Self {
        from_fn(|i| self[i] | self[i] << gap | self[i] >> gap)
    }
}

impl<const N: usize> Wide for [u32; N] {
    type Shift = u32;

    #[inline(always)]
    unsafe fn shift(bits: u32) -> u32 {
        bits
    }

    #[inline(always)]
    unsafe fn up(self, by: u32) -> Self {
        self.map(|lane| lane.unbounded_shl(by))
    }

    #[inline(always)]
    unsafe fn down(self, by: u32) -> Self {
        self.map(|lane| lane.unbounded_shr(by))
    }

    #[inline(always)]
    unsafe fn narrowed_to(self, other: Self) -> Self {
        from_fn(|i| self[i] & select_unpredictable(other[i] == 0, u32::MAX, other[i]))
    }
}
