//! What the sweep has worked out so far: a cache that all threads share, under a fixed cap on memory.
//!
//! Whole keys are stored, so a hit is never wrong. A full cache forgets what was cheapest to find.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Enough locks that threads seldom meet at one.
const SHARDS: usize = 256;
/// A key lies in one of a bucket's slots. With three, a bucket of bounds is one cache line, and most of the sweep's
/// time goes on waiting for those.
const WAYS: usize = 3;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket<V> {
    /// All zero in an empty slot.
    keys: [[u32; 4]; WAYS],
    values: [V; WAYS],
    /// One more than the logarithm of the steps that each value took to find, or 0 in an empty slot.
    efforts: [u8; WAYS],
}

#[derive(Default)]
struct Shard<V> {
    buckets: Vec<Bucket<V>>,
    filled: usize,
}

/// A map from keys other than zero to values, which may forget.
pub(super) struct Memo<V> {
    shards: Vec<Mutex<Shard<V>>>,
    most_buckets: usize,
}

impl<V: Copy + Default> Memo<V> {
    /// An empty cache that grows to at most `bytes`.
    pub(super) fn new(bytes: usize) -> Self {
        let most_buckets = (bytes / SHARDS / size_of::<Bucket<V>>()).max(1);
        Self { shards: (0..SHARDS).map(|_| Mutex::default()).collect(), most_buckets }
    }

    #[inline]
    pub(super) fn get(&self, key: u128) -> Option<V> {
        let key = words(key);
        let shard = self.shard(key);
        let bucket = shard.buckets.get(shard.index(key))?;
        bucket.keys.iter().position(|&other| other == key).map(|way| bucket.values[way])
    }

    /// Changes the value under `key`, which starts as the default. It took `steps` to find.
    pub(super) fn update(&self, key: u128, steps: u64, change: impl FnOnce(&mut V)) {
        let key = words(key);
        let mut shard = self.shard(key);
        let buckets = shard.buckets.len();
        // Growing at half full keeps a bucket from overflowing often while there is still memory to be had.
        if 2 * shard.filled >= buckets * WAYS && buckets < self.most_buckets {
            shard.grow((2 * buckets).clamp(1, self.most_buckets));
        }
        change(shard.slot(key, steps.max(1).ilog2() as u8 + 1));
    }

    #[inline]
    fn shard(&self, key: [u32; 4]) -> MutexGuard<'_, Shard<V>> {
        self.shards[hash(key) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<V: Copy + Default> Shard<V> {
    #[inline]
    fn index(&self, key: [u32; 4]) -> usize {
        (((hash(key) >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    /// The value under `key`, for which another is evicted if need be.
    fn slot(&mut self, key: [u32; 4], effort: u8) -> &mut V {
        let index = self.index(key);
        let Bucket { keys, values, efforts } = &mut self.buckets[index];
        let way = (0..WAYS).min_by_key(|&way| (keys[way] != key, efforts[way])).expect("a bucket has slots");
        if keys[way] != key {
            self.filled += usize::from(efforts[way] == 0);
            (keys[way], values[way], efforts[way]) = (key, V::default(), 0);
        }
        efforts[way] = efforts[way].max(effort);
        &mut values[way]
    }

    fn grow(&mut self, buckets: usize) {
        let mut larger = Vec::new();
        // Where the system has less memory to give than the cap, a smaller cache is only slower.
        if larger.try_reserve_exact(buckets).is_err() && !self.buckets.is_empty() {
            self.filled = 0;
            return;
        }
        larger.resize(buckets, Bucket::default());
        let old = std::mem::replace(self, Self { buckets: larger, filled: 0 });
        for Bucket { keys, values, efforts } in old.buckets {
            for way in (0..WAYS).filter(|&way| efforts[way] > 0) {
                *self.slot(keys[way], efforts[way]) = values[way];
            }
        }
    }
}

#[inline]
fn words(key: u128) -> [u32; 4] {
    [0, 32, 64, 96].map(|shift| (key >> shift) as u32)
}

/// Multiplies the key's halves and folds the product, so that every bit of the key reaches both ends.
#[inline]
fn hash([a, b, c, d]: [u32; 4]) -> u64 {
    let half = |low: u32, high: u32, salt: u64| u128::from((u64::from(high) << 32 | u64::from(low)) ^ salt);
    let product = half(a, b, 0x243f_6a88_85a3_08d3) * half(c, d, 0x9e37_79b9_7f4a_7c15);
    let mixed = (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93);
    mixed ^ mixed >> 32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_keeps_to_its_cap_and_is_never_wrong() {
        const CAP: usize = 1 << 18;
        let memo = Memo::<u32>::new(CAP);
        let key = |number: u32| u128::from(number) << (number % 96);
        memo.update(u128::MAX, 1 << 40, |value| *value = 7);
        let odd = || (1..100_000).step_by(2);
        odd().for_each(|number| memo.update(key(number), 1, |value| *value = number));
        assert!(odd().all(|number| memo.get(key(number)).is_none_or(|value| value == number)));
        assert!((5_000..CAP / 16).contains(&odd().filter(|&number| memo.get(key(number)).is_some()).count()));
        assert_eq!(memo.get(u128::MAX), Some(7), "what was hard to find outlasts the rest");
        let buckets: usize = memo.shards.iter().map(|shard| shard.lock().unwrap().buckets.capacity()).sum();
        assert!(buckets * size_of::<Bucket<u32>>() <= CAP);
    }
}
