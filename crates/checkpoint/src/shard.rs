//! One of K even shares of a plan's units, and lists of shard numbers as Slurm takes them.

use std::fmt;
use std::num::NonZeroU32;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

/// Share I of K, written `I/K` and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    of: u32,
}

/// Numbers, or text, that name no shard.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it must be I/K, such as 3/16, with I from 1 to K and K at most {}", Shard::MOST)]
pub struct BadShard;

impl Shard {
    /// All of the work.
    pub const WHOLE: Self = Self { number: 1, of: 1 };
    const MOST: u32 = 1_000_000_000;

    /// Share `number` of `of`, counted from 1.
    pub fn new(number: u32, of: u32) -> Result<Self, BadShard> {
        if 1 <= number && number <= of && of <= Self::MOST { Ok(Self { number, of }) } else { Err(BadShard) }
    }

    /// I.
    pub fn number(self) -> u32 {
        self.number
    }

    /// K.
    pub fn of(self) -> u32 {
        self.of
    }

    /// Its share of a plan's `units`. The plan scrambles their order, so equal ranges are equal work.
    pub fn range(self, units: u64) -> Range<u64> {
        let edge = |shards: u32| (u128::from(units) * u128::from(shards) / u128::from(self.of)) as u64;
        edge(self.number - 1)..edge(self.number)
    }
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, BadShard> {
        let (number, of) = text.split_once('/').ok_or(BadShard)?;
        let whole = |text: &str| text.trim().parse().map_err(|_| BadShard);
        Self::new(whole(number)?, whole(of)?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

/// Shard numbers, shown as `sbatch --array` takes them: `2,5-9`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShardList(Vec<RangeInclusive<u32>>);

impl ShardList {
    /// The numbers from 1 to `of` that are not among `others`, which ascend.
    pub(crate) fn all_but(others: impl Iterator<Item = u32>, of: u32) -> Self {
        let mut next = 1;
        let gaps = others.chain([of + 1]).map(|other| std::mem::replace(&mut next, other + 1)..=other - 1);
        Self(gaps.filter(|gap| !gap.is_empty()).collect())
    }

    /// Cuts the list into job arrays with no index above `largest`. Each comes with what must be added to its indices to
    /// give the shards' numbers: with `largest` = 1000, `2-1024` is `2-1000`, and `1-24` with 1000 added.
    pub fn arrays(&self, largest: NonZeroU32) -> Vec<(u32, Self)> {
        let mut arrays: Vec<(u32, Self)> = Vec::new();
        for range in &self.0 {
            for offset in ((range.start() - 1) / largest * largest.get()..*range.end()).step_by(largest.get() as usize)
            {
                let indices = range.start().saturating_sub(offset).max(1)..=(range.end() - offset).min(largest.get());
                match arrays.last_mut() {
                    Some((last, list)) if *last == offset => list.0.push(indices),
                    _ => arrays.push((offset, Self(vec![indices]))),
                }
            }
        }
        arrays
    }

    /// How many shards it names.
    pub fn len(&self) -> u32 {
        self.0.iter().map(|range| range.end() - range.start() + 1).sum()
    }

    /// Whether it names none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for ShardList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, range) in self.0.iter().enumerate() {
            write!(f, "{}{}", if place == 0 { "" } else { "," }, range.start())?;
            if range.end() > range.start() {
                write!(f, "-{}", range.end())?;
            }
        }
        Ok(())
    }
}
