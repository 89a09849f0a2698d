//! Gets hold of a shard's file: waits for its lock, takes it over from a dead process, or mends its header.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use queens_core::counted;
use queens_folder::Draft;
use queens_run::{Control, CountError, Progress};

use crate::contents::Contents;
use crate::store::Store;
use crate::{Error, Fault, Header, Record, Shard, record};

/// How often a lock is tried.
const RETRY: Duration = Duration::from_millis(100);

/// Which share of a count a checkpoint holds, and what may be done to open it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub(crate) shard: Shard,
    wait: Duration,
    mend: bool,
}

impl Options {
    /// The whole count. A file that is locked, or has a damaged header, is refused.
    pub const fn new() -> Self {
        Self { shard: Shard::WHOLE, wait: Duration::ZERO, mend: false }
    }

    /// Only this share of the count.
    #[must_use]
    pub const fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Waits this long for a locked file. If nothing has been written to it in that time, its holder is taken to be
    /// dead, and the file is taken over.
    #[must_use]
    pub const fn with_wait(self, wait: Duration) -> Self {
        Self { wait, ..self }
    }

    /// Whether a file with a damaged header gets a new one. Its sound records are kept, and so is a copy of it.
    #[must_use]
    pub const fn with_mend(self, mend: bool) -> Self {
        Self { mend, ..self }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

/// Opens the file for one of the `wanted` headers.
pub(crate) fn open(
    path: &Path,
    wanted: &[Header],
    options: Options,
    control: &Control<'_>,
) -> Result<(Store, Contents), Error> {
    let warn = |what: String| control.tell(Progress::Warning(&format!("{} {what}", path.display())));
    let mut opened = Store::open(path, wanted);
    if matches!(opened, Err(Fault::Locked)) && !options.wait.is_zero() {
        let seconds = options.wait.as_secs_f64();
        let (began, before) = (Instant::now(), last_change(path));
        warn(format!("is locked; waiting for up to {seconds} s"));
        let mut waited = Duration::ZERO;
        while matches!(opened, Err(Fault::Locked)) && waited < options.wait {
            if control.is_stopped() {
                return Err(CountError::Stopped.into());
            }
            sleep(RETRY);
            (opened, waited) = (Store::open(path, wanted), began.elapsed());
        }
        if matches!(opened, Err(Fault::Locked)) && last_change(path) == before {
            warn(format!("has not changed for {seconds} s, so its lock is taken to be a dead process's"));
            opened = take_over(path, wanted).and_then(|()| Store::open(path, wanted));
        }
    }
    if matches!(opened, Err(Fault::DamagedHeader)) && options.mend {
        opened = mend(path, wanted).and_then(|(kept, copy)| {
            let kept = counted(kept, "unit");
            warn(format!(
                "had a damaged header; it has a new one and keeps {kept}, and the old file is {}",
                copy.display()
            ));
            Store::open(path, wanted)
        });
    }
    opened.map_err(|fault| fault.at(path))
}

fn last_change(path: &Path) -> Option<(u64, SystemTime)> {
    // On NFS, only opening a file makes the client ask the server about it.
    let file = File::open(path).and_then(|file| file.metadata()).ok()?;
    Some((file.len(), file.modified().ok()?))
}

/// A lock belongs to a file and not to its name, so a copy that takes the name has none. Should the holder be alive
/// after all, it finds its file replaced and the new one locked, and ends.
fn take_over(path: &Path, wanted: &[Header]) -> Result<(), Fault> {
    match File::open(path).map_err(Fault::Read).and_then(Contents::read) {
        Ok(Some(contents)) => _ = contents.header.among(wanted)?,
        Ok(None) | Err(Fault::DamagedHeader) => {}
        Err(fault) => return Err(fault),
    }
    replace(path, &fs::read(path).map_err(Fault::Read)?).map_err(Fault::Write)
}

/// Gives the file the header that most of its records are sound under. It returns how many units that keeps, and where
/// the old file has gone.
fn mend(path: &Path, wanted: &[Header]) -> Result<(u64, PathBuf), Fault> {
    let old = fs::read(path).map_err(Fault::Read)?;
    let salvaged: Vec<_> =
        wanted.iter().map(|&header| Contents::salvage(&old[..], header)).collect::<Result<_, _>>()?;
    // Of equals this takes the last, which is the header for new files.
    let best = salvaged.iter().rev().max_by_key(|contents| contents.records.len()).expect("a header is wanted");
    let copy = keep_beside(path, "damaged", &old).map_err(Fault::Write)?;
    replace(path, whole_file(best.header, &best.records).as_bytes()).map_err(Fault::Write)?;
    Ok((record::size(&best.records), copy))
}

/// The text of a checkpoint.
pub(crate) fn whole_file(header: Header, records: &[Record]) -> String {
    format!("{}\n{}", header.line(), header.lines(records))
}

/// Writes a new file named after `path`, such as `q20.ckpt.damaged-Xy3ab9`, and returns its name.
pub(crate) fn keep_beside(path: &Path, label: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let prefix = format!("{}.{label}-", path.file_name().unwrap_or_default().display());
    // Named by its folder and a name that is free, so that whatever now stands at `path` has no say in where it goes.
    Draft::new(&path.with_file_name(&prefix), &prefix, |out| out.write_all(bytes))?.keep()
}

/// Puts a new file in the place of the old, which stays whole until the new one is.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Draft::new(path, ".queens-", |out| out.write_all(bytes))?.put_in_place()
}
