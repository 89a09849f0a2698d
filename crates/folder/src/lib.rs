//! Writes files without losing any. No old file is touched until its replacement is on the disk, and one that the
//! program did not write is never touched at all.

mod draft;
mod set;
mod single;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use draft::{Draft, sync};
pub use set::{Folder, Generated};
pub use single::Destination;

/// The start of a draft's name. The dot keeps it out of listings.
const DRAFT: &str = ".queens-";

/// Why files cannot be saved.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file cannot be made or written to.
    #[error("cannot write to {}", .0.display())]
    File(PathBuf, #[source] io::Error),
    /// The folder cannot be made or written to.
    #[error("cannot write into {}", .0.display())]
    Write(PathBuf, #[source] io::Error),
    /// Something that the program did not write has the name of a file that it would.
    #[error("{} is not from an earlier run, and would be lost; move it, or write somewhere else", .0.display())]
    Foreign(PathBuf),
}

/// Refuses unless `path` is free, or an empty file, or one whose first `bytes` are text that `is_ours`.
fn refuse_foreign(path: &Path, bytes: u64, is_ours: impl Fn(&str) -> bool) -> Result<(), Error> {
    let Ok(found) = path.metadata() else { return Ok(()) };
    let mut opening = Vec::new();
    let may_go = found.is_file()
        && File::open(path).and_then(|file| file.take(bytes).read_to_end(&mut opening)).is_ok()
        && (opening.is_empty() || is_ours(&String::from_utf8_lossy(&opening)));
    if may_go { Ok(()) } else { Err(Error::Foreign(path.into())) }
}
