//! Why a checkpoint, or a set of them, is refused.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::Header;

/// Why there is no count.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// One file cannot be used.
    #[error("{}: {fault}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: Fault,
    },
    /// Several files are not one run's. Each line names a cause.
    #[error("{}", .0.join("\n"))]
    NotOneRun(Vec<String>),
    /// Every file is empty.
    #[error("every file is empty; no shard has started yet")]
    NothingSaved,
    /// Every unit is counted, but no true count has such a sum.
    #[error(
        "the records add up to {0}, which no true count can, so one of them is wrong; `queens verify` with a large \
         --sample finds it"
    )]
    ImpossibleSum(u128),
    /// The total does not go with the number of symmetric solutions.
    #[error("the total fails the check modulo 8, so a record is wrong; `queens verify` with a large --sample finds it")]
    ImpossibleTotal,
}

impl Error {
    /// Whether it is a count that is wrong, and not a file or a request.
    pub fn is_miscount(&self) -> bool {
        matches!(
            self,
            Self::ImpossibleSum(_) | Self::ImpossibleTotal | Self::File { fault: Fault::Disagreement(_), .. }
        )
    }
}

/// What is wrong with one file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It cannot be opened or read.
    #[error("cannot open or read it: {0}")]
    Read(io::Error),
    /// It is not there, and cannot be made.
    #[error("cannot create it: {0}; name a file in a folder that exists and can be written to")]
    Create(io::Error),
    /// It cannot be written.
    #[error("cannot save: {0}; what was saved before is safe, and the same command resumes from it")]
    Write(io::Error),
    /// It is a folder, a device or a pipe.
    #[error("it is not a regular file; name a file for the checkpoint")]
    NotAFile,
    /// Another process holds its lock.
    #[error("it is locked: another process is counting into it; wait for that one, or name another file")]
    Locked,
    /// It is some other kind of file.
    #[error("it is not a queens checkpoint, or its first line is damaged; name another file")]
    Unrelated,
    /// It has a format that this release does not know.
    #[error("it has checkpoint format {0}, and this queens reads format 1; use a newer release")]
    Format(u32),
    /// Its first line fails its checksum.
    #[error("its header, on line 1, is damaged; restore the file from a copy, or remove it to count it again")]
    DamagedHeader,
    /// Its lines end in a carriage return alone.
    #[error("its lines end in CR alone; save it with LF or CRLF line ends")]
    LineEnds,
    /// It is text in an encoding to which records cannot be added.
    #[error("it has been saved as UTF-16, to which nothing can be added; save it as UTF-8")]
    Encoding,
    /// It is for another size or shard.
    #[error("it belongs to another run: it holds {found}, not {wanted}; name another file")]
    OtherRun {
        /// What its header says.
        found: Header,
        /// What was asked for.
        wanted: Header,
    },
    /// Its units are not the plan's.
    #[error("its fingerprint shows that another release divided the work differently; use the release that it names")]
    OtherDivision,
    /// It is two checkpoints, end to end.
    #[error("line {0} starts another checkpoint; keep each shard in a file of its own")]
    Joined(u64),
    /// Two sound records give different sums for the same units.
    #[error("two records disagree about units {0:?}, so one was miscounted; delete both lines to count them again")]
    Disagreement(Range<u64>),
}

impl Fault {
    pub(crate) fn at(self, path: &Path) -> Error {
        Error::File { path: path.into(), fault: self }
    }
}
