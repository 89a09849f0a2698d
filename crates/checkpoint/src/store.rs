//! The locked file under a checkpoint. It is only ever changed in ways that a crash cannot turn into a loss.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::contents::Contents;
use crate::{Fault, Header};

/// How much of a file is searched for its header.
const OPENING: u64 = 1 << 16;

pub(crate) struct Store {
    file: File,
    /// Why the file system gave no lock.
    pub(crate) lock_failure: Option<io::Error>,
    /// Why the file could not be opened for writing.
    pub(crate) read_only: Option<io::Error>,
    /// The file's bytes up to the end of the header's text. None of them is written twice.
    opening: Vec<u8>,
    /// The length that the file has if nobody else writes to it.
    len: u64,
}

impl Store {
    /// Locks and reads the file, which must have one of the `wanted` headers, or starts it with the first. They differ
    /// only in their division. A file that is refused has not been written to.
    pub(crate) fn open(path: &Path, wanted: &[Header]) -> Result<(Self, Contents), Fault> {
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
        let lock_failure = match file.try_lock() {
            Ok(()) => None,
            Err(TryLockError::WouldBlock) => return Err(Fault::Locked),
            Err(TryLockError::Error(error)) => Some(error),
        };

        let mut opening = Vec::new();
        (&file).take(OPENING).read_to_end(&mut opening).map_err(Fault::Read)?;
        // A new file, or one whose own header was cut short.
        let text = opening.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&opening).trim_ascii_start();
        let rest_of = |header: &Header| header.line().as_bytes().strip_prefix(text).map(|rest| [rest, b"\n"].concat());
        if let Some(rest) = wanted.iter().find_map(rest_of).filter(|_| Header::may_begin(text))
            && (opening.len() as u64) < OPENING
        {
            if let Some(error) = read_only {
                return Err(Fault::Write(error));
            }
            file.write_all(&rest).and_then(|()| queens_folder::sync(&file)).map_err(Fault::Write)?;
            opening.extend(rest);
        }

        file.rewind().map_err(Fault::Read)?;
        let contents = Contents::read(&file)?.ok_or(Fault::Unrelated)?;
        let header = contents.header.among(wanted)?.line();
        let start = opening.windows(header.len()).position(|bytes| bytes == header.as_bytes());
        opening.truncate(start.ok_or(Fault::Encoding)? + header.len());
        let len = file.seek(SeekFrom::End(0)).map_err(Fault::Read)?;
        Ok((Self { file, lock_failure, read_only, opening, len }, contents))
    }

    /// How many bytes follow the header.
    pub(crate) fn body_len(&self) -> u64 {
        self.len - self.opening.len() as u64
    }

    /// Whether `path` still names this file, with the header and the length that it was left with. It does not if the
    /// file was deleted, moved, cut short, copied over, or saved by an editor.
    pub(crate) fn is_as_left(&mut self, path: &Path) -> bool {
        let (Ok(named), Ok(held)) = (fs::metadata(path), self.file.metadata()) else { return false };
        let mut opening = vec![0; self.opening.len()];
        identity(&named) == identity(&held)
            && held.len() == self.len
            && self.file.rewind().and_then(|()| self.file.read_exact(&mut opening)).is_ok()
            && opening == self.opening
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
        queens_folder::sync(&self.file)
    }

    /// Replaces all that follows the header by `lines`, which say the same in fewer bytes.
    ///
    /// Renaming a new file over this one would leave the lock behind. So `lines` are first added at the end, where
    /// they keep everything safe while the old records are overwritten, and that spare copy is cut off last.
    pub(crate) fn compact(&mut self, lines: &str) -> io::Result<()> {
        let header_end = self.opening.len() as u64;
        let (old_len, new_len) = (self.len, header_end + 1 + lines.len() as u64);
        let other_writer = self.file.metadata()?.len() != old_len;
        if new_len >= old_len || other_writer {
            return Ok(());
        }
        if let Err(error) = self.append(lines).and_then(|()| self.sync()) {
            self.file.set_len(old_len)?;
            self.len = old_len;
            return Err(error);
        }
        self.file.seek(SeekFrom::Start(header_end))?;
        self.file.write_all(["\n", lines].concat().as_bytes())?;
        self.sync()?;
        self.file.set_len(new_len)?;
        self.len = new_len;
        Ok(())
    }
}

impl Drop for Store {
    /// Closing is not enough while a child that another thread is starting holds a copy of the descriptor.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

/// What tells one file from another that has taken its name.
#[cfg(unix)]
fn identity(file: &fs::Metadata) -> impl PartialEq + use<> {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

#[cfg(not(unix))]
fn identity(file: &fs::Metadata) -> impl PartialEq + use<> {
    file.created().ok()
}

#[cfg(test)]
impl Store {
    /// Makes every write fail until the file is opened again, as happens on NFS when a lock is lost.
    pub(crate) fn go_stale(&mut self, path: &Path) {
        self.file = File::open(path).unwrap();
    }
}
