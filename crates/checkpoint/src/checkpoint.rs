//! Counts the units that a shard's file lacks, and saves them as they finish.

use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use queens_core::{CardError, Counted, Job, Kernel, Plan, Strategy, Unsupported};
use queens_run::{Control, CountError, Progress};

use crate::division::Divisions;
use crate::ledger::Ledger;
use crate::{Error, Header, Options, Record, Shard, record, total};

/// A write survives a kill, but only a sync survives a power cut. Syncs are slow, so they come no closer than this.
const SYNC_EVERY: Duration = Duration::from_secs(30);

/// One shard's file, open for counting. No other process can open it so.
pub struct Checkpoint {
    job: Job,
    plan: Box<dyn Plan>,
    ledger: Ledger,
}

impl Checkpoint {
    /// The strategy that counts a job into checkpoints.
    pub fn strategy(job: Job) -> &'static dyn Strategy {
        queens_ladder::fastest_for(job)
    }

    /// Opens the file, or starts it. Anything but a checkpoint of this job and shard is refused, and left untouched.
    pub fn open(path: impl AsRef<Path>, job: Job, options: Options, control: &Control<'_>) -> Result<Self, Error> {
        Self::open_by(Self::strategy(job), path.as_ref(), job, options, control)
    }

    /// The same, for any strategy that can save checkpoints.
    #[doc(hidden)]
    pub fn open_by(
        strategy: &dyn Strategy,
        path: &Path,
        job: Job,
        options: Options,
        control: &Control<'_>,
    ) -> Result<Self, Error> {
        let divisions = Divisions::of(strategy, job, options.shard)?;
        let ledger = Ledger::open(path, &divisions.headers, options, control)?;
        Ok(Self { job, plan: divisions.plan_for(ledger.header).expect("any other header is refused"), ledger })
    }

    /// What the file counts.
    pub fn header(&self) -> Header {
        self.ledger.header
    }

    /// The kernel that counts what is left.
    pub fn kernel(&self) -> Kernel {
        self.plan.kernel().or(self.job.kernel).unwrap_or_else(Kernel::best)
    }

    /// How many units of work its shard has.
    pub fn units(&self) -> u64 {
        self.header().shard_units()
    }

    /// How many of them are saved.
    pub fn done(&self) -> u64 {
        self.ledger.written()
    }

    /// Counts and saves until the shard is finished. If `control` stops it first, it saves and returns an error that
    /// [`is_stopped`](Error::is_stopped).
    ///
    /// If a graphics card is caught miscounting, every record in which a card had a part is taken out of the file.
    pub fn count(&mut self, control: &Control<'_>) -> Result<(), Error> {
        let (header, units) = (self.header(), self.units());
        if self.done() == units {
            return Ok(());
        }
        self.ledger.check_writable()?;
        let gaps = Vec::from_iter(record::gaps(self.ledger.joined(), header.range()));
        let (left, failed) = (Mutex::new(gaps.into_iter().flatten()), AtomicBool::new(false));
        let next = || {
            let unit = left.lock().unwrap_or_else(PoisonError::into_inner).next();
            unit.filter(|_| !failed.load(Ordering::Relaxed))
        };
        let counter = format!("{}/{}", env!("CARGO_PKG_VERSION"), self.kernel().name());
        let (mut saved_at, mut synced_at) = (Instant::now(), Instant::now());
        let (mut done, mut unsaved, mut saving) = (record::size(self.ledger.records()), Vec::new(), Ok(()));
        control.tell(Progress::Units { done, units });
        let counting = control.count_units(&*self.plan, &next, false, &mut |Counted { unit, sum }| {
            unsaved.push(Record { units: unit..unit + 1, sum, counted_by: counter.clone() });
            done += 1;
            if saving.is_ok() && saved_at.elapsed() >= save_every(header.units) {
                let sync = synced_at.elapsed() >= SYNC_EVERY;
                (saving, saved_at) = (self.ledger.save(&mut unsaved, sync, control), Instant::now());
                synced_at = if sync { saved_at } else { synced_at };
                failed.store(saving.is_err(), Ordering::Relaxed);
            }
            control.tell(Progress::Units { done, units });
        });
        if let Err(Unsupported::Card(cause @ CardError::Miscounted { .. })) = counting {
            return Err(self.ledger.distrust_cards(cause, control));
        }
        saving?;
        self.ledger.save(&mut unsaved, true, control)?;
        self.ledger.read_back(control)?;
        counting?;
        if done == units { Ok(()) } else { Err(CountError::Stopped.into()) }
    }

    /// The answer to the job, or `None` unless the file is for the whole count and is finished.
    ///
    /// A job that is up to symmetry first counts the symmetric solutions: a far smaller search, which is not saved.
    pub fn solutions(&self, control: &Control<'_>) -> Result<Option<u128>, Error> {
        let is_whole = self.header().shard == Shard::WHOLE && self.done() == self.units();
        let answer = || total::answer(self.job, total::claimed(self.ledger.records().iter(), &*self.plan)?, control);
        is_whole.then(answer).transpose()
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint").field("header", &self.header()).field("done", &self.done()).finish_non_exhaustive()
    }
}

/// Large runs save less often, since thousands of their shards may share one file server.
fn save_every(units: u64) -> Duration {
    Duration::from_micros(units).clamp(Duration::from_millis(500), SYNC_EVERY)
}
