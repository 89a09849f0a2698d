//! 32 narrow lanes or 16 wide ones, with instructions that pack and spread them.

// Each body is a few intrinsics, whose only needs are the ones that the traits pass on to their callers.
#![allow(unsafe_op_in_unsafe_fn)]

use std::arch::x86_64::*;

use crate::{Bits, Lanes, Narrow, Wide};

/// This back end's vector.
pub type Vector = __m512i;

impl Bits for Vector {
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt,bmi1,bmi2")]
    #[inline(never)]
    unsafe fn compile<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    unsafe fn or(self, other: Self) -> Self {
        _mm512_or_si512(self, other)
    }

    #[inline(always)]
    unsafe fn xor(self, other: Self) -> Self {
        _mm512_xor_si512(self, other)
    }

    #[inline(always)]
    unsafe fn without(self, other: Self) -> Self {
        _mm512_andnot_si512(other, self)
    }
}

impl Lanes<u16> for Vector {
    const COUNT: usize = 32;
    type Pick = __mmask32;

    #[inline(always)]
    unsafe fn splat(value: u16) -> Self {
        _mm512_set1_epi16(value as i16)
    }

    #[inline(always)]
    unsafe fn load(from: *const u16) -> Self {
        _mm512_loadu_si512(from.cast())
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u16) {
        _mm512_storeu_si512(to.cast(), self);
    }

    #[inline(always)]
    unsafe fn without_lowest(self) -> Self {
        _mm512_and_si512(self, _mm512_sub_epi16(self, Self::splat(1u16)))
    }

    #[inline(always)]
    unsafe fn nonzero(self) -> (Self::Pick, usize) {
        let pick = _mm512_test_epi16_mask(self, self);
        (pick, 2 * pick.count_ones() as usize)
    }

    #[inline(always)]
    unsafe fn pack(self, pick: Self::Pick, to: *mut u16) {
        // Packing straight to memory is microcoded, and very slow, on Zen 4. The form that zeroes the other lanes
        // measures slower there too.
        _mm512_mask_compress_epi16(self, pick, self).store(to);
    }

    #[inline(always)]
    unsafe fn vacant(self) -> (Self::Pick, usize) {
        let pick = _mm512_testn_epi16_mask(self, self);
        (pick, 2 * pick.count_ones() as usize)
    }

    #[inline(always)]
    unsafe fn refill(self, pick: Self::Pick, from: *const u16) -> Self {
        _mm512_mask_expand_epi16(self, pick, Self::load(from))
    }
}

impl Narrow for Vector {
    type Gap = Self;

    #[inline(always)]
    unsafe fn halved(self) -> Self {
        _mm512_srli_epi16::<1>(self)
    }

    #[inline(always)]
    unsafe fn min(self, other: Self) -> Self {
        _mm512_min_epu16(self, other)
    }

    #[inline(always)]
    unsafe fn gap(distance: u32) -> Self::Gap {
        Self::splat(distance as u16)
    }

    #[inline(always)]
    unsafe fn attacks(self, gap: Self::Gap) -> Self {
        _mm512_or_si512(self, _mm512_or_si512(_mm512_sllv_epi16(self, gap), _mm512_srlv_epi16(self, gap)))
    }
}

impl Lanes<u32> for Vector {
    const COUNT: usize = 16;
    type Pick = __mmask16;

    #[inline(always)]
    unsafe fn splat(value: u32) -> Self {
        _mm512_set1_epi32(value as i32)
    }

    #[inline(always)]
    unsafe fn load(from: *const u32) -> Self {
        _mm512_loadu_si512(from.cast())
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u32) {
        _mm512_storeu_si512(to.cast(), self);
    }

    #[inline(always)]
    unsafe fn without_lowest(self) -> Self {
        _mm512_and_si512(self, _mm512_sub_epi32(self, _mm512_set1_epi32(1)))
    }

    #[inline(always)]
    unsafe fn nonzero(self) -> (Self::Pick, usize) {
        let pick = _mm512_test_epi32_mask(self, self);
        (pick, 4 * pick.count_ones() as usize)
    }

    #[inline(always)]
    unsafe fn pack(self, pick: Self::Pick, to: *mut u32) {
        _mm512_mask_compress_epi32(self, pick, self).store(to);
    }

    #[inline(always)]
    unsafe fn vacant(self) -> (Self::Pick, usize) {
        let pick = _mm512_testn_epi32_mask(self, self);
        (pick, 4 * pick.count_ones() as usize)
    }

    #[inline(always)]
    unsafe fn refill(self, pick: Self::Pick, from: *const u32) -> Self {
        _mm512_mask_expand_epi32(self, pick, Self::load(from))
    }
}

impl Wide for Vector {
    type Shift = Self;

    #[inline(always)]
    unsafe fn shift(bits: u32) -> Self {
        Self::splat(bits)
    }

    #[inline(always)]
    unsafe fn up(self, by: Self) -> Self {
        _mm512_sllv_epi32(self, by)
    }

    #[inline(always)]
    unsafe fn down(self, by: Self) -> Self {
        _mm512_srlv_epi32(self, by)
    }

    #[inline(always)]
    unsafe fn narrowed_to(self, other: Self) -> Self {
        _mm512_mask_and_epi32(self, _mm512_test_epi32_mask(other, other), self, other)
    }
}
