//! 8 narrow lanes, packed and spread by a byte shuffle from a table.

// Each body is a few intrinsics, whose only needs are the ones that the traits pass on to their callers.
#![allow(unsafe_op_in_unsafe_fn)]

use std::arch::aarch64::*;

use crate::shuffles::{packing, spreading};
use crate::{Bits, Lanes, Narrow};

/// This back end's vector.
pub type Vector = uint16x8_t;

impl Bits for Vector {
    #[target_feature(enable = "neon")]
    #[inline(never)]
    unsafe fn compile<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    unsafe fn or(self, other: Self) -> Self {
        vorrq_u16(self, other)
    }

    #[inline(always)]
    unsafe fn xor(self, other: Self) -> Self {
        veorq_u16(self, other)
    }

    #[inline(always)]
    unsafe fn without(self, other: Self) -> Self {
        vbicq_u16(self, other)
    }
}

impl Lanes<u16> for Vector {
    const COUNT: usize = 8;
    type Pick = uint8x16_t;

    #[inline(always)]
    unsafe fn splat(value: u16) -> Self {
        vdupq_n_u16(value)
    }

    #[inline(always)]
    unsafe fn load(from: *const u16) -> Self {
        vld1q_u16(from)
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u16) {
        vst1q_u16(to, self);
    }

    #[inline(always)]
    unsafe fn without_lowest(self) -> Self {
        vandq_u16(self, vsubq_u16(self, Self::splat(1)))
    }

    #[inline(always)]
    unsafe fn nonzero(self) -> (Self::Pick, usize) {
        let [mask, bytes] = mask_and_bytes(vtstq_u16(self, self));
        (vld1q_u8(packing(mask)), bytes.into())
    }

    #[inline(always)]
    unsafe fn pack(self, shuffle: Self::Pick, to: *mut u16) {
        vst1q_u8(to.cast(), vqtbl1q_u8(vreinterpretq_u8_u16(self), shuffle));
    }

    #[inline(always)]
    unsafe fn vacant(self) -> (Self::Pick, usize) {
        let [mask, bytes] = mask_and_bytes(vceqzq_u16(self));
        (vld1q_u8(spreading(mask)), bytes.into())
    }

    #[inline(always)]
    unsafe fn refill(self, shuffle: Self::Pick, from: *const u16) -> Self {
        vreinterpretq_u16_u8(vqtbx1q_u8(vreinterpretq_u8_u16(self), vld1q_u8(from.cast()), shuffle))
    }
}

impl Narrow for Vector {
    /// The counts for a left shift and, negated, for a right one.
    type Gap = (int16x8_t, int16x8_t);

    #[inline(always)]
    unsafe fn halved(self) -> Self {
        vshrq_n_u16::<1>(self)
    }

    #[inline(always)]
    unsafe fn min(self, other: Self) -> Self {
        vminq_u16(self, other)
    }

    #[inline(always)]
    unsafe fn gap(distance: u32) -> Self::Gap {
        (vdupq_n_s16(distance as i16), vdupq_n_s16(-(distance as i16)))
    }

    #[inline(always)]
    unsafe fn attacks(self, (left, right): Self::Gap) -> Self {
        vorrq_u16(self, vorrq_u16(vshlq_u16(self, left), vshlq_u16(self, right)))
    }
}

/// A bit for each lane that is all ones, and the number of bytes in those lanes. One sum gives both.
///
/// # Safety
/// The processor must have NEON.
#[inline(always)]
unsafe fn mask_and_bytes(picked: uint16x8_t) -> [u8; 2] {
    const MARKS: [u16; 8] = [0x201, 0x202, 0x204, 0x208, 0x210, 0x220, 0x240, 0x280];
    // SAFETY: the caller vouches for the instructions, and there is a mark for each lane.
    unsafe { vaddvq_u16(vandq_u16(picked, vld1q_u16(MARKS.as_ptr()))).to_le_bytes() }
}
