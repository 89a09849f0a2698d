//! A set of squares as bits, in as few words as the board needs.

use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Squares<const W: usize>([u64; W]);

impl<const W: usize> Squares<W> {
    pub(super) const NONE: Self = Self([0; W]);

    #[inline]
    pub(super) fn only(square: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == square / 64) << (square % 64)))
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub(super) fn contains(self, square: usize) -> bool {
        self.0[square / 64] >> (square % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    /// Whether the first square that is in just one of the two is in this one.
    #[inline]
    pub(super) fn precedes(self, other: Self) -> bool {
        let differing = self.0.into_iter().zip(other.0).find(|(ours, theirs)| ours != theirs);
        differing.is_some_and(|(ours, theirs)| ours & (ours ^ theirs) & (ours ^ theirs).wrapping_neg() != 0)
    }

    #[inline]
    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.first().inspect(|&square| self = self - Self::only(square)))
    }

    /// Where a symmetry takes these squares.
    pub(super) fn image(self, symmetry: &[usize]) -> Self {
        self.iter().map(|square| symmetry[square]).collect()
    }

    #[inline]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| join(self.0[word], other.0[word])))
    }
}

impl<const W: usize> FromIterator<usize> for Squares<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(squares: I) -> Self {
        squares.into_iter().fold(Self::NONE, |all, square| all | Self::only(square))
    }
}

impl<const W: usize> BitAnd for Squares<W> {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & theirs)
    }
}

impl<const W: usize> BitOr for Squares<W> {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours | theirs)
    }
}

impl<const W: usize> Sub for Squares<W> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & !theirs)
    }
}
