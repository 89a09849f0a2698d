//! One output file that the user names. It is tested before the work, and written after it.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::{DRAFT, Draft, Error, refuse_foreign};

/// How much of an old file is looked at, to tell whether it may be replaced.
const OPENING: u64 = 1024;

/// A path that output can be written to without harm.
#[derive(Debug)]
pub struct Destination {
    path: PathBuf,
    /// A device or a pipe, which must be written to and not replaced.
    stream: Option<File>,
    is_ours: fn(&str) -> bool,
}

impl Destination {
    /// Tests the path, and changes nothing. An old file there must be one that `is_ours`, by the text at its start.
    pub fn prepare(path: &Path, is_ours: fn(&str) -> bool) -> Result<Self, Error> {
        let failed = |error| Error::File(path.into(), error);
        let stream = open_stream(path).map_err(failed)?;
        if stream.is_none() {
            refuse_foreign(path, OPENING, is_ours)?;
            // This draft is only a trial. One that was kept through the work would be left behind by Ctrl-C.
            Draft::new(path, DRAFT, |_| Ok(())).map_err(failed)?;
        }
        Ok(Self { path: path.into(), stream, is_ours })
    }

    /// Whether writing replaces a file, through a draft that would be left behind if the process ended part way.
    pub fn is_file(&self) -> bool {
        self.stream.is_none()
    }

    /// Writes the output. An old file stays whole until the new one is.
    pub fn write(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let written = match self.stream.map(BufWriter::new) {
            Some(mut out) => write(&mut out).and_then(|()| out.flush()),
            None => {
                refuse_foreign(&self.path, OPENING, self.is_ours)?;
                Draft::new(&self.path, DRAFT, write).and_then(Draft::put_in_place)
            }
        };
        written.map_err(|error| Error::File(self.path, error))
    }
}

/// Opens the path if it is a stream. It fails for a folder, or for a file that may only be read.
fn open_stream(path: &Path) -> io::Result<Option<File>> {
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::other("that names a folder; add a name for the file"));
    }
    // Such as /dev/stdout. It may lead to a plain file, but one that the caller holds open.
    let is_descriptor =
        ["/dev", "/dev/fd", "/proc/self/fd"].iter().any(|folder| path.parent() == Some(folder.as_ref()));
    match File::options().append(true).open(path) {
        Ok(old) => Ok((is_descriptor || !old.metadata()?.is_file()).then_some(old)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}
