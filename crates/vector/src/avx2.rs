//! 16 narrow lanes or 8 wide ones. AVX2 can neither pack nor spread lanes, so they are moved by a shuffle from a table.

// Each body is a few intrinsics, whose only needs are the ones that the traits pass on to their callers.
#![allow(unsafe_op_in_unsafe_fn)]

use std::arch::x86_64::*;

use crate::shuffles::{packing, spreading};
use crate::{Bits, Lanes, Narrow, Wide};

/// This back end's vector.
pub type Vector = __m256i;

impl Bits for Vector {
    #[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
    #[inline(never)]
    unsafe fn compile<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    unsafe fn or(self, other: Self) -> Self {
        _mm256_or_si256(self, other)
    }

    #[inline(always)]
    unsafe fn xor(self, other: Self) -> Self {
        _mm256_xor_si256(self, other)
    }

    #[inline(always)]
    unsafe fn without(self, other: Self) -> Self {
        _mm256_andnot_si256(other, self)
    }
}

impl Lanes<u16> for Vector {
    const COUNT: usize = 16;
    /// The shuffle, and the number of bytes picked from the low half.
    type Pick = (Self, usize);

    #[inline(always)]
    unsafe fn splat(value: u16) -> Self {
        _mm256_set1_epi16(value as i16)
    }

    #[inline(always)]
    unsafe fn load(from: *const u16) -> Self {
        _mm256_loadu_si256(from.cast())
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u16) {
        _mm256_storeu_si256(to.cast(), self);
    }

    #[inline(always)]
    unsafe fn without_lowest(self) -> Self {
        _mm256_and_si256(self, _mm256_sub_epi16(self, Self::splat(1u16)))
    }

    #[inline(always)]
    unsafe fn nonzero(self) -> (Self::Pick, usize) {
        pick(!zeros(self), packing)
    }

    #[inline(always)]
    unsafe fn pack(self, (shuffle, low): Self::Pick, to: *mut u16) {
        let packed = _mm256_shuffle_epi8(self, shuffle);
        _mm_storeu_si128(to.cast(), _mm256_castsi256_si128(packed));
        _mm_storeu_si128(to.byte_add(low).cast(), _mm256_extracti128_si256::<1>(packed));
    }

    #[inline(always)]
    unsafe fn vacant(self) -> (Self::Pick, usize) {
        pick(zeros(self), spreading)
    }

    #[inline(always)]
    unsafe fn refill(self, (shuffle, low): Self::Pick, from: *const u16) -> Self {
        let values = _mm256_loadu2_m128i(from.byte_add(low).cast(), from.cast());
        _mm256_blendv_epi8(_mm256_shuffle_epi8(values, shuffle), self, shuffle)
    }
}

impl Narrow for Vector {
    /// Multipliers that shift left and right. A shift by a variable count takes Intel's busy shuffle port.
    type Gap = (Self, Self);

    #[inline(always)]
    unsafe fn halved(self) -> Self {
        _mm256_srli_epi16::<1>(self)
    }

    #[inline(always)]
    unsafe fn min(self, other: Self) -> Self {
        _mm256_min_epu16(self, other)
    }

    #[inline(always)]
    unsafe fn gap(distance: u32) -> Self::Gap {
        (Self::splat(1u16 << distance | 1), Self::splat(1u16 << (16 - distance)))
    }

    #[inline(always)]
    unsafe fn attacks(self, (left, right): Self::Gap) -> Self {
        // A lane has one bit, so multiplying by 2^gap + 1 carries nothing, and gives the column with the left diagonal.
        _mm256_or_si256(_mm256_mullo_epi16(self, left), high_product(self, right))
    }
}

impl Lanes<u32> for Vector {
    const COUNT: usize = 8;
    /// For each lane, the one that it takes. Its top bit is set if it takes none.
    type Pick = Self;

    #[inline(always)]
    unsafe fn splat(value: u32) -> Self {
        _mm256_set1_epi32(value as i32)
    }

    #[inline(always)]
    unsafe fn load(from: *const u32) -> Self {
        _mm256_loadu_si256(from.cast())
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u32) {
        _mm256_storeu_si256(to.cast(), self);
    }

    #[inline(always)]
    unsafe fn without_lowest(self) -> Self {
        _mm256_and_si256(self, _mm256_sub_epi32(self, _mm256_set1_epi32(1)))
    }

    #[inline(always)]
    unsafe fn nonzero(self) -> (Self, usize) {
        wide_pick(!wide_zeros(self), packing)
    }

    #[inline(always)]
    unsafe fn pack(self, pick: Self, to: *mut u32) {
        _mm256_permutevar8x32_epi32(self, pick).store(to);
    }

    #[inline(always)]
    unsafe fn vacant(self) -> (Self, usize) {
        wide_pick(wide_zeros(self), spreading)
    }

    #[inline(always)]
    unsafe fn refill(self, pick: Self, from: *const u32) -> Self {
        _mm256_blendv_epi8(_mm256_permutevar8x32_epi32(Self::load(from), pick), self, _mm256_srai_epi32::<31>(pick))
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
        _mm256_sllv_epi32(self, by)
    }

    #[inline(always)]
    unsafe fn down(self, by: Self) -> Self {
        _mm256_srlv_epi32(self, by)
    }

    #[inline(always)]
    unsafe fn narrowed_to(self, other: Self) -> Self {
        _mm256_and_si256(self, other.or(_mm256_cmpeq_epi32(other, _mm256_setzero_si256())))
    }
}

/// A bit for each wide lane that is zero.
#[inline(always)]
unsafe fn wide_zeros(lanes: Vector) -> u8 {
    _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(lanes, _mm256_setzero_si256()))) as u8
}

/// The pick of the wide lanes that have a bit in `mask`, and their bytes. A narrow lane's shuffle has twice the number of
/// the lane that it takes, in its low byte, so that number is in the upper seven bits of its high byte too.
#[inline(always)]
unsafe fn wide_pick(mask: u8, shuffle: impl Fn(u8) -> *const u8) -> (Vector, usize) {
    let narrow = _mm256_cvtepi16_epi32(_mm_loadu_si128(shuffle(mask).cast()));
    (_mm256_srai_epi32::<9>(narrow), 4 * mask.count_ones() as usize)
}

/// A bit for each lane that is zero. Bytes 0 and 1 both hold the low half's bits, and bytes 2 and 3 the high half's.
#[target_feature(enable = "avx2")]
#[inline]
fn zeros(lanes: Vector) -> u32 {
    let zero = _mm256_cmpeq_epi16(lanes, _mm256_setzero_si256());
    _mm256_movemask_epi8(_mm256_packs_epi16(zero, zero)) as u32
}

/// The pick of the lanes that have a bit in `mask`, as [`zeros`] lays them out, and their number.
///
/// # Safety
/// The processor must have AVX2, and `shuffle` must point to 16 bytes.
#[inline(always)]
unsafe fn pick(mask: u32, shuffle: impl Fn(u8) -> *const u8) -> ((Vector, usize), usize) {
    let [low, _, _, high] = mask.to_le_bytes();
    // SAFETY: the caller vouches for both.
    let shuffle = unsafe { _mm256_loadu2_m128i(shuffle(high).cast(), shuffle(low).cast()) };
    ((shuffle, (mask & 0xffff).count_ones() as usize), mask.count_ones() as usize)
}

/// `_mm256_mulhi_epu16`, which the compiler turns into six instructions when a factor is the same throughout a loop.
#[target_feature(enable = "avx2")]
#[inline]
fn high_product(a: Vector, b: Vector) -> Vector {
    let product;
    // SAFETY: the instruction is AVX2's, and touches only these registers.
    unsafe {
        std::arch::asm!(
            "vpmulhuw {}, {}, {}", lateout(ymm_reg) product, in(ymm_reg) a, in(ymm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    product
}
