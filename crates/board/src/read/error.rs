//! Why an answer cannot be read, and which settings could help.

use std::io;

use queens_core::Unsupported;

/// Why boards cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input failed.
    #[error(transparent)]
    #[non_exhaustive]
    Io {
        /// What the system said.
        #[from]
        error: io::Error,
    },
    /// The input is longer than 1 GiB.
    #[error("the input is longer than the limit of 1 GiB; check it in parts")]
    TooLong,
    /// The input is empty, or holds only captions.
    #[error(
        "line 1: no board found; the input is empty, or has no rows such as `.Q..` and no columns such as `1 3 0 2`"
    )]
    NoBoard,
    /// The input is a list of no boards, `[]`, which is what a size with no solution gives, or it says as much.
    #[error("line {line}: the list is empty, so there is no board to check")]
    #[non_exhaustive]
    EmptyList {
        /// Counted from 1.
        line: usize,
    },
    /// A line is damaged, ambiguous or past a limit.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Line {
        /// Counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
        /// The settings that could make it readable.
        remedies: &'static [Remedy],
    },
}

/// A setting that could settle what an answer means. Messages name no flag, so that each caller can name its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// The size of the board.
    Size,
    /// That the answer is a table of sizes and counts.
    Counts,
    /// Where the count is.
    CountPattern,
    /// The form of the boards.
    InputFormat,
    /// The symbol for a queen.
    Queen,
    /// That the pieces are rooks.
    Rooks,
    /// That boards need not be full.
    Partial,
    /// Lines to leave out.
    Skip,
    /// That only the last board counts.
    Last,
    /// That the answer is a search's log.
    Log,
}

impl Remedy {
    /// What the setting does, as a clause that `with` and the name of a control can follow.
    pub const fn purpose(self) -> &'static str {
        match self {
            Self::Size => "give the size",
            Self::Counts => "judge a table of counts",
            Self::CountPattern => "say where the count is",
            Self::InputFormat => "name the form",
            Self::Queen => "name the queen's symbol",
            Self::Rooks => "judge rooks",
            Self::Partial => "allow unfinished boards",
            Self::Skip => "leave lines out",
            Self::Last => "judge only the last board",
            Self::Log => "replay a search",
        }
    }

    /// The flag of `queens check` that sets it.
    pub const fn flag(self) -> &'static str {
        match self {
            Self::Size => "--size",
            Self::Counts => "--counts",
            Self::CountPattern => "--count-pattern",
            Self::InputFormat => "--input-format",
            Self::Queen => "--queen",
            Self::Rooks => "--piece rook",
            Self::Partial => "--partial",
            Self::Skip => "--skip",
            Self::Last => "--last",
            Self::Log => "--log",
        }
    }
}

/// Why a reader declines.
#[derive(Clone, Debug)]
pub(super) struct Refusal {
    pub line: usize,
    pub cause: String,
    pub remedies: &'static [Remedy],
    /// A limit is passed, so no other reading may be tried.
    pub is_final: bool,
}

pub(super) type Step<T = ()> = Result<T, Refusal>;

impl Refusal {
    pub(super) fn new(line: usize, cause: String) -> Self {
        Self { line, cause, remedies: &[], is_final: false }
    }

    pub(super) fn past_limit(line: usize, cause: String) -> Self {
        Self { is_final: true, ..Self::new(line, cause) }
    }

    pub(super) fn no_room(line: usize, lack: Unsupported) -> Self {
        Self::past_limit(line, format!("to read on from here, {lack}"))
    }
}

impl From<Refusal> for ReadError {
    fn from(Refusal { line, cause, remedies, .. }: Refusal) -> Self {
        Self::Line { line, cause, remedies }
    }
}

/// Returns a refusal: its line, any remedies in brackets, and its cause.
macro_rules! refuse {
    ($line:expr, [$($remedy:ident),*], $($cause:tt)*) => {
        return Err($crate::read::Refusal {
            remedies: &[$($crate::read::Remedy::$remedy),*],
            ..$crate::read::Refusal::new($line, format!($($cause)*))
        })
    };
    ($line:expr, $($cause:tt)*) => { return Err($crate::read::Refusal::new($line, format!($($cause)*))) };
}
pub(super) use refuse;
