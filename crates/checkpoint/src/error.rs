//! Why a checkpoint, or a set of them, is refused.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use queens_core::published::Contradiction;
use queens_core::{CardError, Unsupported, counted};
use queens_run::CountError;

use crate::Header;

const FIND_IT: &str = "`queens verify` with a large --sample finds it";

/// Why a checkpoint, or a set of them, gives no count. The message names the cause, and what to do about it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The counting itself was refused or stopped. All that was finished before a stop has been saved.
    #[error(transparent)]
    Count(#[from] CountError),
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
    /// A folder has no checkpoint in it.
    #[error("the folder {} has no .ckpt file; name the checkpoints themselves", .0.display())]
    EmptyFolder(PathBuf),
    /// An audit was asked for that cannot be made.
    #[error("{0}")]
    Unauditable(String),
    /// Every unit is counted, but no true count has such a sum.
    #[error("the records add up to {0}, which no true count can, so one of them is wrong; {FIND_IT}")]
    ImpossibleSum(u128),
    /// The total does not go with the number of symmetric solutions.
    #[error("the total fails the check modulo 8, so a record is wrong; {FIND_IT}")]
    ImpossibleTotal,
    /// The total is not the one that is known to be right.
    #[error("{0}. A record is wrong; {FIND_IT}")]
    Contradicted(Contradiction),
    /// A graphics card miscounted, so the records that cards saved cannot be taken for good.
    #[error("{cause}\n{}", after_distrust(path, *units, copy))]
    #[non_exhaustive]
    Distrusted {
        /// Which card, and on which unit.
        cause: CardError,
        /// The checkpoint.
        path: PathBuf,
        /// How many units those records hold.
        units: u64,
        /// The copy that still has them, or else why they could not be taken out of the checkpoint.
        copy: Result<PathBuf, String>,
    },
}

fn after_distrust(path: &Path, units: u64, copy: &Result<PathBuf, String>) -> String {
    let (path, units) = (path.display(), counted(units, "unit"));
    let here = match copy {
        Ok(copy) => format!(
            "{path} has given up the {units} that cards had counted, and resuming it counts them again; the old file is {}",
            copy.display()
        ),
        Err(why) => format!("{path} still has {units} that cards counted ({why}); delete its lines with `/gpu`"),
    };
    here + ". If this card has counted other shards, delete their lines with `/gpu` and resume them too"
}

impl Error {
    /// Whether it is a count that is wrong, and not a file or a request.
    pub fn is_miscount(&self) -> bool {
        match self {
            Self::Count(error) => error.is_miscount(),
            Self::File { fault, .. } => matches!(fault, Fault::Disagreement(_)),
            Self::ImpossibleSum(_) | Self::ImpossibleTotal | Self::Contradicted(_) | Self::Distrusted { .. } => true,
            Self::NotOneRun(_) | Self::NothingSaved | Self::EmptyFolder(_) | Self::Unauditable(_) => false,
        }
    }

    /// Whether the work was stopped, or ran out of time, with nothing wrong.
    pub fn is_stopped(&self) -> bool {
        matches!(self, Self::Count(CountError::Stopped))
    }
}

impl From<Unsupported> for Error {
    fn from(refusal: Unsupported) -> Self {
        Self::Count(refusal.into())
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
    /// It has lost records that had been saved, and they cannot be put back.
    #[error("it was changed during the count, and the records that it lost cannot be put back: {cause}\n{rescue}")]
    Lost {
        /// Why not.
        cause: String,
        /// Where they are instead, or that they are nowhere.
        rescue: String,
    },
    /// It is a folder, a device or a pipe.
    #[error("it is not a regular file; name a file for the checkpoint")]
    NotAFile,
    /// Another process holds its lock.
    #[error(
        "it is locked: another process is counting into it; wait for that one, or name another file. \
         If that process is dead, --wait SECONDS takes the file over"
    )]
    Locked,
    /// It is some other kind of file.
    #[error("it is not a queens checkpoint, or its first line is damaged; name another file")]
    Unrelated,
    /// It has a format that this release does not know.
    #[error("it has checkpoint format {0}, and this queens reads format 1; use a newer release")]
    Format(u32),
    /// Its first line is torn, or fails its checksum.
    #[error(
        "its header, on line 1, is damaged, or it is not a queens checkpoint; `queens count --mend` gives it a new \
         header and keeps its sound records, and the job script does that by itself"
    )]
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
        found: Box<Header>,
        /// What was asked for.
        wanted: Box<Header>,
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
