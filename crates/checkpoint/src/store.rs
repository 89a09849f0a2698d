//! The locked file under a checkpoint. It is only ever changed in ways that a crash cannot turn into a loss.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::contents::Contents;
use crate::{Fault, Header};

pub(crate) struct Store {
    file: File,
    /// Why the file system gave no lock.
    pub(crate) lock_failure: Option<io::Error>,
    /// Why the file could not be opened for writing.
    pub(crate) read_only: Option<io::Error>,
    /// Where the header's text ends. Nothing before this is written twice.
    header_end: u64,
    /// The length that the file has if nobody else writes to it.
    len: u64,
}

impl Store {
    /// Locks and reads the file for `wanted`, or starts it. A file that is refused has not been written to.
    pub(crate) fn open(path: &Path, wanted: Header) -> Result<(Self, Contents), Fault> {
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(Fault::NotAFile);
        }
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        // A finished file has its answer even where it may only be read.
        let (mut file, read_only) = match file {
            Ok(file) => (file, None),
            Err(error) => match File::open(path) {
                Ok(file) => (file, Some(error)),
                Err(_) if path.exists() => return Err(Fault::Read(error)),
                Err(_) => return Err(Fault::Create(error)),
            },
        };
        // The system drops the lock with the process, so a dead node leaves nothing to clear away.
        let lock_failure = match file.try_lock() {
            Ok(()) => None,
            Err(TryLockError::WouldBlock) => return Err(Fault::Locked),
            Err(TryLockError::Error(error)) => Some(error),
        };

        let (header, mut opening) = (wanted.line(), Vec::new());
        (&file).take(2 * header.len() as u64).read_to_end(&mut opening).map_err(Fault::Read)?;
        // A new file, or one whose own header was cut short.
        if Header::may_begin(&opening)
            && let Some(rest) = header.as_bytes().strip_prefix(&opening[..])
        {
            if let Some(error) = read_only {
                return Err(Fault::Write(error));
            }
            file.write_all(&[rest, b"\n"].concat()).and_then(|()| file.sync_data()).map_err(Fault::Write)?;
            opening = header.clone().into();
        }

        file.rewind().map_err(Fault::Read)?;
        let contents = Contents::read(&file)?.ok_or(Fault::Unrelated)?;
        let found = contents.header;
        if (found.n, found.shard) != (wanted.n, wanted.shard) {
            return Err(Fault::OtherRun { found, wanted });
        } else if found != wanted {
            return Err(Fault::OtherDivision);
        }
        let start = opening.windows(header.len()).position(|bytes| bytes == header.as_bytes());
        let header_end = (start.ok_or(Fault::Encoding)? + header.len()) as u64;
        let len = file.seek(SeekFrom::End(0)).map_err(Fault::Read)?;
        Ok((Self { file, lock_failure, read_only, header_end, len }, contents))
    }

    /// How many bytes follow the header.
    pub(crate) fn body_len(&self) -> u64 {
        self.len - self.header_end
    }

    /// Whether the file has lost its name, by being deleted or by another being renamed over it, as editors do.
    pub(crate) fn is_orphaned(&self) -> bool {
        #[cfg(unix)]
        return self.file.metadata().is_ok_and(|file| std::os::unix::fs::MetadataExt::nlink(&file) == 0);
        #[cfg(not(unix))]
        false
    }

    /// Adds lines at the end, after closing any line that was torn.
    pub(crate) fn append(&mut self, lines: &str) -> io::Result<()> {
        let mut last = [0];
        self.file.seek(SeekFrom::End(-1))?;
        self.file.read_exact(&mut last)?;
        let text = [if last == *b"\n" { "" } else { "\n" }, lines].concat();
        self.file.write_all(text.as_bytes())?;
        self.len += text.len() as u64;
        Ok(())
    }

    /// Waits until the disk has what was written.
    pub(crate) fn sync(&self) -> io::Result<()> {
        self.file.sync_data()
    }

    /// Replaces all that follows the header by `lines`, which say the same in fewer bytes.
    ///
    /// Renaming a new file over this one would leave the lock behind. So `lines` are first added at the end, where
    /// they keep everything safe while the old records are overwritten, and that spare copy is cut off last.
    pub(crate) fn compact(&mut self, lines: &str) -> io::Result<()> {
        let (old_len, new_len) = (self.len, self.header_end + 1 + lines.len() as u64);
        let other_writer = self.file.metadata()?.len() != old_len;
        if new_len >= old_len || other_writer {
            return Ok(());
        }
        if let Err(error) = self.append(lines).and_then(|()| self.sync()) {
            self.file.set_len(old_len)?;
            self.len = old_len;
            return Err(error);
        }
        self.file.seek(SeekFrom::Start(self.header_end))?;
        self.file.write_all(["\n", lines].concat().as_bytes())?;
        self.sync()?;
        self.file.set_len(new_len)?;
        self.len = new_len;
        Ok(())
    }
}
