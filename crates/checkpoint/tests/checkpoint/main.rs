//! Checkpoints of a made-up plan whose sum is known, so that thousands of runs take a moment.

mod damage;
mod large;
mod resume;
mod shards;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use queens_checkpoint::{Checkpoint, Error, Header, Shard};
use queens_core::{Kernel, Plan, Stats, Worker};
use queens_run::Pool;

const N: usize = 30;

/// Unit `u` stands for `2⁶⁰ + u²` solutions, so sums pass 2⁶⁴ and a unit lost or doubled shows.
#[derive(Clone, Copy)]
struct Squares(u64);

impl Squares {
    /// By the formula for a sum of squares.
    fn answer(self) -> u128 {
        let units = u128::from(self.0);
        (units << 60) + units * units.saturating_sub(1) * (2 * units).saturating_sub(1) / 6
    }

    fn header(self, shard: &str) -> Header {
        Header::new(N, shard.parse::<Shard>().unwrap(), &self)
    }

    /// Counts on from what the file holds, and stops once it has done `more` units.
    fn advance(self, path: &Path, shard: &str, kernel: Kernel, pool: &Pool, more: u64) -> Result<Checkpoint, Error> {
        let (mut checkpoint, stop) = (Checkpoint::open(path, self.header(shard))?, AtomicBool::new(more == 0));
        let enough = checkpoint.done().saturating_add(more);
        checkpoint.count(&self, kernel, pool, &stop, &mut |done| stop.store(done >= enough, Ordering::Relaxed))?;
        Ok(checkpoint)
    }

    /// Finishes a shard on one thread, and gives the answer if it is the whole run.
    fn finish(self, path: &Path, shard: &str) -> Result<Option<u128>, Error> {
        self.advance(path, shard, Kernel::Avx2, &Pool::new(1, false), u64::MAX)?.solutions(&self)
    }
}

impl Plan for Squares {
    fn units(&self) -> u64 {
        self.0
    }

    fn fingerprint(&self) -> Option<u64> {
        Some(0x0123_4567_89ab_cdef ^ self.0)
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(*self)
    }

    fn scale(&self) -> u128 {
        12
    }
}

impl Worker for Squares {
    fn count(&mut self, unit: u64, _: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128> {
        (!stop.load(Ordering::Relaxed)).then(|| 12 * ((1 << 60) + u128::from(unit).pow(2)))
    }
}

/// A record with a true checksum, made as docs/checkpoint-format.md says.
fn sealed(plan: Squares, text: &str) -> String {
    let covered = format!("{N} {:016x} {text}", plan.fingerprint().unwrap());
    format!("{text} {:08x}\n", crc32fast::hash(covered.as_bytes()))
}

/// A folder for tests that sync thousands of times: in memory, where the system offers that.
fn scratch() -> tempfile::TempDir {
    tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap()
}
