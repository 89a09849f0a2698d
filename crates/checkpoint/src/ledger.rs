//! Keeps a shard's file in step with the records in memory, whatever happens to the file.
//!
//! Before each write it looks whether the file is as it was left. If not, or if the write fails, it opens the path
//! again, reads what is there, and adds the records that are lacking.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use queens_core::{CardError, Cards, Kernel, Unsupported, counted};
use queens_run::{Control, Progress};

use crate::contents::Contents;
use crate::opening::{self, Options};
use crate::record::{self, block_size};
use crate::store::Store;
use crate::{Error, Fault, Header, Record};

/// A file is compacted when it has doubled, and grown by this many bytes besides.
const SLACK: u64 = 4096;

pub(crate) struct Ledger {
    path: PathBuf,
    pub(crate) header: Header,
    options: Options,
    /// `None` once the file has been given up.
    store: Option<Store>,
    /// Every finished unit, once.
    records: Vec<Record>,
    /// How many units have been written with no error.
    written: u64,
    /// The bytes that the records took when last they were joined.
    compact_len: u64,
    /// Whether the file has units from some other writer, which compacting would drop.
    is_shared: bool,
}

impl Ledger {
    /// Opens the file for one of the `wanted` headers, and warns of what is amiss with it.
    pub(crate) fn open(path: &Path, wanted: &[Header], options: Options, control: &Control<'_>) -> Result<Self, Error> {
        let (store, contents) = opening::open(path, wanted, options, control)?;
        if let Some(error) = &store.lock_failure {
            let warning = format!("{} cannot be locked ({error}); see that no other run is using it", path.display());
            control.tell(Progress::Warning(&warning));
        }
        contents.warn_of_damage(path, control);
        let Contents { header, records, .. } = contents;
        let (path, store, written) = (path.into(), Some(store), record::size(&records));
        let mut ledger = Self { path, header, options, store, records, written, compact_len: 0, is_shared: false };
        ledger.compact_len = header.lines(ledger.joined()).len() as u64;
        Ok(ledger)
    }

    /// How many units are saved.
    pub(crate) fn written(&self) -> u64 {
        self.written
    }

    /// The records, in order, with neighbours joined.
    pub(crate) fn joined(&mut self) -> &[Record] {
        record::join(&mut self.records, block_size(self.header.units));
        &self.records
    }

    /// The records, in any order.
    pub(crate) fn records(&self) -> &[Record] {
        &self.records
    }

    /// Refuses a file that may only be read.
    pub(crate) fn check_writable(&mut self) -> Result<(), Error> {
        let read_only = self.store.as_mut().and_then(|store| store.read_only.take());
        read_only.map_or(Ok(()), |error| Err(Fault::Write(error).at(&self.path)))
    }

    /// Takes newly finished units, and saves them. With `sync` it waits until the disk has them.
    pub(crate) fn save(&mut self, new: &mut Vec<Record>, sync: bool, control: &Control<'_>) -> Result<(), Error> {
        record::join(new, block_size(self.header.units));
        let (lines, units) = (self.header.lines(&*new), record::size(new));
        self.records.append(new);
        self.store.take_if(|store| !store.is_as_left(&self.path));
        let Some(store) = &mut self.store else { return self.reopen(false, control) };
        if store.append(&lines).and_then(|()| if sync { store.sync() } else { Ok(()) }).is_err() {
            // After an error, what the system has cached may never reach the disk, so reading it back proves nothing.
            return self.reopen(true, control);
        }
        self.written += units;
        if store.body_len() > 2 * self.compact_len + SLACK || self.written == self.header.shard_units() {
            self.compact();
        }
        Ok(())
    }

    /// Reads the whole file back, and adds what it lacks. This also finds changes that kept its length.
    pub(crate) fn read_back(&mut self, control: &Control<'_>) -> Result<(), Error> {
        self.reopen(false, control)
    }

    /// Takes out every record in which a graphics card had a part, so that its units are counted again, and returns what
    /// to report. The file as it was is kept beside it, since some of those records may be a sound card's.
    pub(crate) fn distrust_cards(&mut self, cause: CardError, control: &Control<'_>) -> Error {
        let is_cards = |record: &Record| record.was_counted_on(Kernel::Gpu(Cards::ALL));
        let units = self.records.iter().filter(|record| is_cards(record)).map(Record::size).sum();
        if units == 0 {
            return Unsupported::Card(cause).into();
        }
        let (path, before) = (self.path.clone(), opening::whole_file(self.header, &self.records));
        // Reading back makes sure that the path still names this shard's file.
        let copy = self.read_back(control).map_err(|error| error.to_string()).and_then(|()| {
            let kept = Vec::from_iter(self.records.iter().filter(|record| !is_cards(record)).cloned());
            let copy =
                opening::keep_beside(&path, "distrusted", before.as_bytes()).map_err(|error| error.to_string())?;
            opening::replace(&path, opening::whole_file(self.header, &kept).as_bytes())
                .map_err(|error| error.to_string())?;
            (self.store, self.written, self.records) = (None, record::size(&kept), kept);
            Ok(copy)
        });
        Error::Distrusted { cause, path, units, copy }
    }

    fn reopen(&mut self, write_all: bool, control: &Control<'_>) -> Result<(), Error> {
        self.store = None;
        self.joined();
        // If this fails, so does opening the file, which says why.
        let _ = self.path.parent().map(fs::create_dir_all);
        let opened = opening::open(&self.path, &[self.header], self.options.with_mend(true), control);
        let (mut store, Contents { records: found, .. }) = opened.map_err(|error| self.rescue(error))?;

        let has_more = |record: &Record, than: &[Record]| record::gaps(than, record.units.clone()).next().is_some();
        let lacking = self.header.lines(self.records.iter().filter(|ours| write_all || has_more(ours, &found)));
        if !lacking.is_empty() {
            let written = store.append(&lacking).and_then(|()| store.sync());
            written.map_err(|error| self.rescue(Fault::Write(error).at(&self.path)))?;
        }
        if let Some(lost @ 1..) = self.written.checked_sub(record::size(&found)) {
            let (path, lost) = (self.path.display(), counted(lost, "unit"));
            let warning =
                format!("{path} was moved or changed during the count, and lost {lost}; all are saved in it again");
            control.tell(Progress::Warning(&warning));
        }
        self.is_shared = found.iter().any(|theirs| has_more(theirs, &self.records));
        (self.store, self.written) = (Some(store), record::size(&self.records));
        Ok(())
    }

    /// What to report when the file must be given up. If it no longer has all that was saved, the records go to a new
    /// file beside it, or failing that to the folder for temporary files.
    fn rescue(&self, error: Error) -> Error {
        let found = File::open(&self.path).ok().and_then(|file| Contents::read(file).ok().flatten());
        let ours = found.filter(|found| found.header == self.header);
        if ours.map_or(0, |found| record::size(&found.records)) >= self.written {
            return error;
        }
        let text = opening::whole_file(self.header, &self.records);
        let places = [self.path.clone(), std::env::temp_dir().join(self.path.file_name().unwrap_or_default())];
        let rescue = match places.iter().find_map(|place| opening::keep_beside(place, "rescued", text.as_bytes()).ok())
        {
            Some(copy) => format!("every record is in {}, which is a checkpoint that can be resumed", copy.display()),
            None => "no copy of them could be written either, so they must be counted again".into(),
        };
        let cause = match error {
            Error::File { fault: Fault::Write(error) | Fault::Create(error), .. } => error.to_string(),
            Error::File { fault, .. } => fault.to_string(),
            error => error.to_string(),
        };
        Fault::Lost { cause, rescue }.at(&self.path)
    }

    fn compact(&mut self) {
        let header = self.header;
        let lines = header.lines(self.joined());
        let may_drop_lines = !self.is_shared || self.written == header.shard_units();
        if let Some(store) = self.store.as_mut().filter(|_| may_drop_lines) {
            // Failing here loses nothing, and if the disk is truly full the next save says so.
            let _ = store.compact(&lines);
        }
        self.compact_len = self.store.as_ref().map_or(0, Store::body_len);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shard;

    const HEADER: Header =
        Header { job: queens_core::Job::new(30), shard: Shard::WHOLE, units: 30_000, fingerprint: 1 };

    fn record(unit: u64) -> Record {
        Record { units: unit..unit + 1, sum: unit.into(), counted_by: "a/b".into() }
    }

    /// A new ledger, and the folder that holds its file.
    fn ledger() -> (Ledger, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        (Ledger::open(&folder.path().join("run"), &[HEADER], Options::new(), &Control::new()).unwrap(), folder)
    }

    #[test]
    fn a_file_stays_small_however_often_it_is_saved() {
        let (mut ledger, _folder) = ledger();
        for unit in 0..2000 {
            ledger.save(&mut vec![record(unit)], false, &Control::new()).unwrap();
            assert!(fs::metadata(&ledger.path).unwrap().len() < 2 * SLACK, "after unit {unit}");
        }
    }

    #[test]
    fn compacting_keeps_what_another_writer_has_just_added() {
        let (mut ledger, _folder) = ledger();
        (0..5).for_each(|unit| ledger.save(&mut vec![record(unit)], false, &Control::new()).unwrap());
        let shared = fs::read_to_string(&ledger.path).unwrap() + &HEADER.lines(&[record(9)]);
        fs::write(&ledger.path, &shared).unwrap();
        ledger.compact();
        assert_eq!(fs::read_to_string(&ledger.path).unwrap(), shared);
    }

    #[test]
    fn a_file_that_may_only_be_read_is_refused_before_counting() {
        let (mut ledger, _folder) = ledger();
        ledger.check_writable().unwrap();
        ledger.store.as_mut().unwrap().read_only = Some(std::io::ErrorKind::PermissionDenied.into());
        assert!(matches!(ledger.check_writable(), Err(Error::File { fault: Fault::Write(_), .. })));
    }

    #[test]
    fn a_handle_that_has_gone_stale_is_opened_again() {
        let ((mut ledger, _folder), control) = (ledger(), Control::new());
        let path = ledger.path.clone();
        ledger.save(&mut vec![record(1)], false, &control).unwrap();
        ledger.store.as_mut().unwrap().go_stale(&path);
        ledger.save(&mut vec![record(5)], false, &control).unwrap();
        assert!(matches!(Store::open(&path, &[HEADER]), Err(Fault::Locked)), "the lock is taken again");
        drop(ledger);
        assert_eq!(Store::open(&path, &[HEADER]).unwrap().1.records, [record(1), record(5)]);
    }
}
