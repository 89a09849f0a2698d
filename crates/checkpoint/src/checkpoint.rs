//! Counts the units that a shard's file lacks, and saves them as they finish.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use queens_core::{Kernel, Plan};
use queens_run::{Counted, Pool};

use crate::record::{self, block_size};
use crate::store::Store;
use crate::{Error, Fault, Header, Record, Shard};

/// A write survives a kill, but only a sync survives a power cut. Syncs are slow, so they come no closer than this.
const SYNC_EVERY: Duration = Duration::from_secs(30);
/// A file is compacted when it has doubled, and grown by this many bytes besides.
const SLACK: u64 = 4096;

/// One shard's file, open for counting. No other process can open it so.
pub struct Checkpoint {
    path: PathBuf,
    header: Header,
    store: Store,
    /// What the file holds, with no unit twice.
    saved: Vec<Record>,
    unsaved: Vec<Record>,
    damaged_lines: u64,
    /// The bytes that the records took when last they were joined.
    compact_len: u64,
}

impl Checkpoint {
    /// Opens the file, or starts it. Anything but a checkpoint with this header is refused, and left untouched.
    pub fn open(path: &Path, header: Header) -> Result<Self, Error> {
        let (store, contents) = Store::open(path, header).map_err(|fault| fault.at(path))?;
        let (saved, damaged_lines) = (contents.records, contents.damaged_lines);
        Ok(Self { path: path.into(), header, store, saved, unsaved: Vec::new(), damaged_lines, compact_len: 0 })
    }

    /// Why the file could not be locked, on a file system without locks.
    pub fn lock_failure(&self) -> Option<&io::Error> {
        self.store.lock_failure.as_ref()
    }

    /// How many lines were passed over when the file was opened.
    pub fn damaged_lines(&self) -> u64 {
        self.damaged_lines
    }

    /// How many of the shard's units are saved.
    pub fn done(&self) -> u64 {
        self.saved.iter().map(Record::size).sum()
    }

    /// The answer, if the file is for the whole run and is finished.
    pub fn solutions(&self, plan: &dyn Plan) -> Result<Option<u128>, Error> {
        let whole = self.header.shard == Shard::WHOLE && self.done() == self.header.shard_units();
        whole.then(|| record::total(self.saved.iter(), plan)).transpose()
    }

    /// Counts and saves until the shard is finished or `stop` is raised. `plan` is the header's, and runs on `kernel`.
    /// `progress` is told after each unit how many are done.
    pub fn count(
        &mut self,
        plan: &dyn Plan,
        kernel: Kernel,
        pool: &Pool,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(u64),
    ) -> Result<(), Error> {
        let mut done = self.done();
        if done == self.header.shard_units() {
            return Ok(());
        }
        if let Some(error) = self.store.read_only.take() {
            return Err(Fault::Write(error).at(&self.path));
        }
        self.compact_len = self.joined_lines().len() as u64;
        let (left, failed) = (Mutex::new(self.gaps().into_iter().flatten()), AtomicBool::new(false));
        let next = || {
            let unit = left.lock().unwrap_or_else(PoisonError::into_inner).next();
            unit.filter(|_| !failed.load(Ordering::Relaxed))
        };
        let counter = format!("{}/{}", env!("CARGO_PKG_VERSION"), kernel.name());
        let (save_every, mut saved_at, mut synced_at) = (save_every(self.header.units), Instant::now(), Instant::now());
        let mut saving = Ok(());
        pool.count_units(plan, &next, false, stop, &mut |Counted { unit, sum }| {
            self.unsaved.push(Record { units: unit..unit + 1, sum, counted_by: counter.clone() });
            done += 1;
            progress(done);
            if saving.is_ok() && saved_at.elapsed() >= save_every {
                (saving, saved_at) = (self.save(), Instant::now());
                if saving.is_ok() && synced_at.elapsed() >= SYNC_EVERY {
                    (saving, synced_at) = (self.sync(), Instant::now());
                }
                failed.store(saving.is_err(), Ordering::Relaxed);
            }
        });
        let last_save = self.save().and_then(|()| self.sync());
        saving.and(last_save).map_err(|fault| fault.at(&self.path))?;
        if done == self.header.shard_units() {
            self.compact();
        }
        Ok(())
    }

    /// The shard's units that no record covers. The records must be in order.
    fn gaps(&self) -> Vec<Range<u64>> {
        let Range { start: mut next, end } = self.header.range();
        let covered = self.saved.iter().map(|record| record.units.clone()).chain(std::iter::once(end..end));
        covered
            .map(|units| std::mem::replace(&mut next, units.end)..units.start)
            .filter(|gap| !gap.is_empty())
            .collect()
    }

    fn save(&mut self) -> Result<(), Fault> {
        record::join(&mut self.unsaved, block_size(self.header.units));
        self.store.append(&self.lines(&self.unsaved)).map_err(Fault::Write)?;
        self.saved.append(&mut self.unsaved);
        if self.store.body_len() > 2 * self.compact_len + SLACK {
            self.compact();
        }
        Ok(())
    }

    fn sync(&mut self) -> Result<(), Fault> {
        // Weeks of work must not go into a file that will vanish with this process. Being locked out of the path
        // means that the file is there after all, on a file system that does not count its names.
        if self.store.is_orphaned() {
            match Store::open(&self.path, self.header) {
                Err(Fault::Locked) => {}
                reopened => {
                    self.store = reopened?.0;
                    let lines = self.joined_lines();
                    self.store.append(&lines).map_err(Fault::Write)?;
                }
            }
        }
        self.store.sync().map_err(Fault::Write)
    }

    fn compact(&mut self) {
        let lines = self.joined_lines();
        // Failing here loses nothing, and if the disk is truly full the next save says so.
        let _ = self.store.compact(&lines);
        self.compact_len = self.store.body_len();
    }

    fn joined_lines(&mut self) -> String {
        record::join(&mut self.saved, block_size(self.header.units));
        self.lines(&self.saved)
    }

    fn lines(&self, records: &[Record]) -> String {
        let context = self.header.context();
        records.iter().map(|record| record.line(&context) + "\n").collect()
    }
}

/// Large runs save less often, since thousands of their shards may share one file server.
fn save_every(units: u64) -> Duration {
    Duration::from_micros(units).clamp(Duration::from_millis(500), SYNC_EVERY)
}
