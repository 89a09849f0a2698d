//! Checkpoints of a made-up plan whose sum is known, so that thousands of runs take a moment.

mod audit;
mod cards;
mod changes;
mod damage;
mod divisions;
mod large;
mod locks;
mod resume;
mod shards;
mod totals;

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use queens_checkpoint::{Checkpoint, Error, Options, Run};
use queens_core::{Ability, About, Job, Kernel, Plan, Stats, Strategy, Unsupported, Worker};
use queens_run::{Control, Progress};

const N: usize = 30;
const ABOUT: About = About::new("made-up", "", "", "").able_to(&[Ability::Checkpoints]);

/// Unit `u` stands for `2⁶⁰ + u²` solutions, so sums pass 2⁶⁴ and a unit lost or doubled shows.
#[derive(Clone, Copy, Debug)]
struct Squares(u64);

impl Squares {
    /// By the formula for a sum of squares.
    fn answer(self) -> u128 {
        let units = u128::from(self.0);
        (units << 60) + units * units.saturating_sub(1) * (2 * units).saturating_sub(1) / 6
    }

    fn open(self, path: &Path, options: Options, control: &Control) -> Result<Checkpoint, Error> {
        Checkpoint::open_by(&self, path, Job::new(N).with_kernel(Kernel::Avx2), options, control)
    }

    /// Counts on from what the file holds, and stops once it has done `more` units.
    fn advance(
        self,
        path: &Path,
        shard: &str,
        kernel: Kernel,
        control: &Control,
        more: u64,
    ) -> Result<Checkpoint, Error> {
        let options = Options::new().with_shard(shard.parse().unwrap());
        let mut checkpoint = Checkpoint::open_by(&self, path, Job::new(N).with_kernel(kernel), options, control)?;
        count_more(&mut checkpoint, more, control).map(|()| checkpoint)
    }

    /// Finishes a shard on one thread, and gives the answer if it is the whole run.
    fn finish(self, path: &Path, shard: &str) -> Result<Option<u128>, Error> {
        self.advance(path, shard, Kernel::Avx2, &Control::new(), u64::MAX)?.solutions(&Control::new())
    }

    fn read(self, paths: &[impl AsRef<Path>]) -> Result<Run, Error> {
        read_by(self, paths)
    }

    fn merge(self, paths: &[impl AsRef<Path>]) -> Result<Option<u128>, Error> {
        self.read(paths)?.solutions(false, &Control::new())
    }
}

fn read_by(strategy: impl Strategy + 'static, paths: &[impl AsRef<Path>]) -> Result<Run, Error> {
    let strategy: &'static dyn Strategy = Box::leak(Box::new(strategy));
    Run::read_by(&|_| strategy, &Vec::from_iter(paths.iter().map(AsRef::as_ref)), &Control::new())
}

/// Stops once `more` units have been counted. Being stopped so is no error.
fn count_more(checkpoint: &mut Checkpoint, more: u64, control: &Control) -> Result<(), Error> {
    let (enough, stop) = (checkpoint.done().saturating_add(more), AtomicBool::new(false));
    let listen = |progress: Progress| match progress {
        Progress::Units { done, .. } => stop.store(done >= enough, Ordering::Relaxed),
        other => control.tell(other),
    };
    let counted = checkpoint.count(&control.clone().with_stop(&stop).with_progress(&listen));
    assert!(counted.is_err() || checkpoint.done() == checkpoint.units());
    counted.or_else(|error| if error.is_stopped() { Ok(()) } else { Err(error) })
}

/// What `work` returns, and the warnings that it gives, a line each.
fn warned<T>(work: impl FnOnce(&Control) -> T) -> (T, String) {
    let warnings = Mutex::new(String::new());
    let listen = |progress: Progress| {
        if let Progress::Warning(warning) = progress {
            *warnings.lock().unwrap() += &format!("{warning}\n");
        }
    };
    (work(&Control::new().with_progress(&listen)), warnings.lock().unwrap().clone())
}

impl Strategy for Squares {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn plan(&self, _: Job) -> Result<Box<dyn Plan>, Unsupported> {
        Ok(Box::new(*self))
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
