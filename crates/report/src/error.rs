//! Why a report could not be made, read or compared.

use std::io;
use std::path::PathBuf;

/// Why a report could not be made, read or compared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The range of sizes is empty.
    #[error("the smallest size, {0}, is above the largest, {1}")]
    NoSizes(usize, usize),
    /// No size in the range has a known answer.
    #[error(
        "n = {0} has no published count to check against, so only a first solution can be measured there, and only by a strategy that finds one or by --first-peer"
    )]
    Unpublished(usize),
    /// A peer was not given as `NAME=COMMAND`.
    #[error("a peer is NAME=COMMAND, with a name on one line, such as 'mine=python3 solver.py {{n}}'")]
    PeerForm,
    /// Two things to measure have one name.
    #[error("the name `{0}` is already taken by a strategy or another peer; give each peer a name of its own")]
    NameTaken(String),
    /// A results file could not be read.
    #[error("cannot read {0}")]
    Read(PathBuf, #[source] io::Error),
    /// A file is not what `results.json` should be.
    #[error("{0} is damaged, or is not a report's results.json: {1}")]
    Damaged(PathBuf, String),
    /// A file comes from a later release.
    #[error("{0} is in version {1} of the format, which is newer than this program; update queens to read it")]
    Newer(PathBuf, u64),
    /// The report could not be saved.
    #[error(transparent)]
    Folder(#[from] queens_folder::Error),
    /// Commands were to be compared at a size with no known answer.
    #[error("n = {0} has no published count to check the answers against")]
    NoCount(usize),
    /// The old or the new command gave nothing to compare, for this reason.
    #[error("the {0} command gave no answer to compare by: {1}")]
    NoAnswer(&'static str, String),
    /// A strategy cannot answer the question, or a graphics card was asked for and is missing or failed.
    #[error(transparent)]
    Unsupported(#[from] queens_core::Unsupported),
    /// The range has no size at which the torus has solutions.
    #[error(
        "no size from {0} to {1} is worth timing: a torus has solutions only if its side is prime to 6, as 5, 7, 11 and 13 are"
    )]
    NoTorus(usize, usize),
    /// A peer was to find one solution of a variant.
    #[error("first solutions are measured only for queens on the plane")]
    FirstOfAVariant,
    /// Two runs are of different questions.
    #[error("the old report counts {0} and the new one {1}, so they cannot be compared")]
    OtherQuestion(crate::Question, crate::Question),
    /// Two runs measured nothing alike.
    #[error("the two reports have no rows in common; measure the same strategies at the same sizes")]
    NothingInCommon,
}
