//! Numbering units so that they are alike in size, and any range of them is a fair sample of the whole.

/// A shuffle of the numbers below some length: number `i` goes to place `i * stride % len`.
///
/// A stride near the golden ratio of the length spreads any range evenly, so shards are even and the time left is
/// predictable. Checkpoints store unit numbers, so nothing here may change.
#[derive(Clone, Copy, Debug)]
pub struct Scatter {
    len: u128,
    stride: u128,
}

impl Scatter {
    /// The shuffle of the numbers below `len`.
    pub fn new(len: u64) -> Self {
        let len = u128::from(len);
        let stride = (len * 618_034 / 1_000_000..).find(|&stride| gcd(stride, len) == 1).expect("len + 1 is coprime");
        Self { len, stride }
    }

    /// Where a number goes.
    pub fn place(self, number: u64) -> u64 {
        (u128::from(number) * self.stride % self.len) as u64
    }

    /// How far apart the places of two neighbouring numbers are.
    pub fn stride(self) -> u64 {
        self.stride as u64
    }
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The columns that share `number` of `4^digits` may try at each depth of a search, a bit each.
///
/// Each of the first `digits` depths gets every fourth column, from the one that a base-4 digit names. Hardly any such
/// share is empty, as most would be if each named one column.
pub fn quarters(number: u64, digits: u32) -> impl Iterator<Item = u32> {
    (0..digits).map(move |depth| 0x1111_1111 << (number >> (2 * depth) & 3)).chain(std::iter::repeat(u32::MAX))
}
