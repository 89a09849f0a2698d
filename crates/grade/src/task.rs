//! What was asked for, and how to read the answer.

use std::str::FromStr;

/// What an answer must give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Demand {
    /// Any number of solutions, or their count.
    #[default]
    Any,
    /// At least one solution, or the word that there is none.
    One,
    /// The number of solutions.
    Count,
    /// Every solution.
    All,
    /// The number of solutions, or every solution.
    CountOrAll,
}

/// What was asked for, and how to read the answer.
#[derive(Clone, Debug, Default)]
pub struct Task {
    /// What the answer must give.
    pub demand: Demand,
    /// The size of the board.
    pub size: Option<usize>,
    /// Where the count is, if the answer does not label it plainly.
    pub count_pattern: Option<CountPattern>,
    /// The answer is all that a program printed before it ended well, so a blank one lists no solutions.
    pub ended_well: bool,
}

impl Task {
    /// A task for `n` queens on the plane.
    pub fn new(demand: Demand, n: usize) -> Self {
        Self { demand, size: Some(n), ..Self::default() }
    }
}

/// A regular expression whose first group is the count, such as `found (\d+)`.
#[derive(Clone, Debug)]
pub struct CountPattern(pub(crate) regex_lite::Regex);

/// Why a text is no [`CountPattern`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// It is no regular expression, for this reason.
    #[error("it is no regular expression: {0}")]
    Syntax(String),
    /// It has no group.
    #[error(r"it has no group; put brackets round the count, as in `found (\d+)`")]
    NoGroup,
}

impl FromStr for CountPattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        let regex = regex_lite::RegexBuilder::new(text).multi_line(true).build();
        let regex = regex.map_err(|error| PatternError::Syntax(error.to_string()))?;
        if regex.captures_len() > 1 { Ok(Self(regex)) } else { Err(PatternError::NoGroup) }
    }
}
