//! The solutions up to symmetry, by how many images each has.

use std::fmt;

/// How many solutions up to symmetry have 1, 2, 4 and 8 different images under rotation and reflection.
///
/// It displays as the sum that gives all the solutions, such as `92 = 11 × 8 + 1 × 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Classes([u128; 4]);

impl Classes {
    const IMAGES: [u8; 4] = [1, 2, 4, 8];

    /// The classes of an `n` × `n` board. `total` counts its solutions, up to symmetry if `distinct`. Of all the
    /// solutions, a half-turn leaves `half` as they are, and a quarter-turn leaves `quarter`.
    ///
    /// It is `None` if no classes give those numbers.
    pub fn new(n: usize, total: u128, distinct: bool, half: u128, quarter: u128) -> Option<Self> {
        // Beyond n = 1 no reflection fixes a solution, so the rotations that do fix it decide its number of images.
        let share = |solutions: u128, images: u128| solutions.is_multiple_of(images).then(|| solutions / images);
        let [one, two, four] =
            if n <= 1 { [1, 0, 0] } else { [0, share(quarter, 2)?, share(half.checked_sub(quarter)?, 4)?] };
        let eight = if distinct { total.checked_sub(one + two + four)? } else { share(total.checked_sub(half)?, 8)? };
        Some(Self([one, two, four, eight]))
    }

    /// For 1, 2, 4 and 8 images, that number and how many solutions up to symmetry have it.
    pub fn by_images(&self) -> [(u8, u128); 4] {
        std::array::from_fn(|class| (Self::IMAGES[class], self.0[class]))
    }
}

impl fmt::Display for Classes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let classes = self.by_images().into_iter().rev().filter(|&(_, count)| count > 0);
        write!(f, "{}", classes.clone().map(|(images, count)| u128::from(images) * count).sum::<u128>())?;
        let mut terms = std::iter::once("=").chain(std::iter::repeat("+")).zip(classes);
        terms.try_for_each(|(sign, (images, count))| write!(f, " {sign} {count} × {images}"))
    }
}
