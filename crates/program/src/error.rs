//! Why a program could not be built or run.

use std::io;

/// A fault of this machine or of the request, and never of the program.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// This system lacks the means of confinement.
    #[error("programs cannot be confined here: {0}")]
    CannotConfine(String),
    /// A compiler or an interpreter is missing, or does not work.
    #[error("{0}")]
    Tool(String),
    /// A scratch folder or a process could not be made.
    #[error("cannot run a program: {0}")]
    System(io::Error),
    /// The user ended the work.
    #[error("stopped")]
    Stopped,
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::System(error)
    }
}

/// Why there is no program to run.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The fault is in what was handed in.
    #[error("{reason}")]
    Unbuilt {
        /// The fault, on one line.
        reason: String,
        /// The start of what the compiler said, where its first error is.
        messages: String,
    },
    /// The fault is not the author's.
    #[error(transparent)]
    Other(#[from] Error),
}

impl BuildError {
    pub(crate) fn unbuilt(reason: impl Into<String>) -> Self {
        Self::Unbuilt { reason: reason.into(), messages: String::new() }
    }
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::Other(error.into())
    }
}
