//! Numbers the units of work, without ever listing them.
//!
//! A unit is a class, a few keys of one rank, a family of first rows and a family of second rows. Checkpoints store
//! unit numbers, so nothing here, nor the order of families and keys, may change without changing [`DIVISION`].

use queens_core::{Job, Scatter, fingerprint};

use crate::class::{Class, Ranks};
use crate::half::Half;
use crate::rows::Stretch;

/// Names this way of dividing the work.
const DIVISION: &str = "colour split, turning rows, 1";

/// A unit has as many keys as give `2^TABLE_BITS` column sets, or one. More keys make longer searches, which keep the
/// vectors fuller; fewer keep the tables in cache.
const TABLE_BITS: u32 = 14;

/// Every unit of one size of board.
pub(crate) struct Division {
    pub(crate) n: u32,
    classes: Vec<Class>,
    blocks: Vec<Block>,
    pub(crate) len: u64,
    /// Where each unit is, in the order of the blocks.
    scatter: Scatter,
}

/// The units that share a class and a key rank.
struct Block {
    start: u64,
    class: usize,
    key_rank: usize,
}

/// One unit of work.
#[derive(Clone, Copy)]
pub(crate) struct Unit<'a> {
    pub(crate) class: &'a Class,
    pub(crate) ranks: Ranks,
    pub(crate) keys: &'a [Half],
}

impl Unit<'_> {
    /// The row sets of X.
    pub(crate) fn stretches(self) -> Vec<Stretch> {
        Stretch::all(&self.class.firsts[self.ranks.first_rows], &self.class.seconds[self.ranks.second_rows])
    }
}

impl Division {
    pub(crate) fn new(n: usize) -> Self {
        let n = n as u32;
        let classes: Vec<Class> = Class::all(n).collect();
        let (mut blocks, mut len) = (Vec::new(), 0);
        for (number, class) in classes.iter().enumerate() {
            for (key_rank, keys) in class.keys.iter().enumerate() {
                blocks.push(Block { start: len, class: number, key_rank });
                len += (shares(n, keys) * (key_rank + 1) * class.second_ranks(key_rank)) as u64;
            }
        }
        Self { n, classes, blocks, len, scatter: Scatter::new(len) }
    }

    pub(crate) fn unit(&self, number: u64) -> Unit<'_> {
        let place = self.scatter.place(number);
        let block = &self.blocks[self.blocks.partition_point(|block| block.start <= place) - 1];
        let (class, key) = (&self.classes[block.class], block.key_rank);
        let (keys, place) = (&class.keys[key], (place - block.start) as usize);
        let shares = shares(self.n, keys);
        let (share, rows) = (place % shares, place / shares);
        Unit {
            class,
            ranks: Ranks { key, first_rows: rows % (key + 1), second_rows: rows / (key + 1) },
            keys: &keys[share * keys.len() / shares..(share + 1) * keys.len() / shares],
        }
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        let keys = self.classes.iter().flat_map(|class| class.keys.iter().flatten()).map(|key| key.bits.into());
        let numbers = [self.len, self.scatter.stride()]
            .into_iter()
            .chain(self.blocks.iter().map(|block| block.start))
            .chain(keys);
        fingerprint(DIVISION, Job::new(self.n as usize), numbers)
    }
}

/// Into how many units the keys of one rank are shared out.
fn shares(n: u32, keys: &[Half]) -> usize {
    keys.len().div_ceil(1 << TABLE_BITS.saturating_sub(n / 2))
}
