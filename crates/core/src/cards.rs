//! Which graphics cards a job runs on, and how one can fail.

use std::str::FromStr;

/// Some of a machine's graphics cards, by the numbers that `queens strategies` gives them.
///
/// ```
/// let cards: queens_core::Cards = "0,2".parse()?;
/// assert_eq!(cards.numbers(), Some(vec![0, 2]));
/// # Ok::<(), queens_core::BadCards>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cards(Option<u64>);

/// Text that names no cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cards are numbers from 0 to 63 with commas between, such as 0,2")]
#[non_exhaustive]
pub struct BadCards;

impl Cards {
    /// Every card that can count.
    pub const ALL: Self = Self(None);

    /// The numbers that were chosen, ascending, or `None` for [`Cards::ALL`].
    pub fn numbers(self) -> Option<Vec<usize>> {
        self.0.map(|chosen| (0..64).filter(|number| chosen >> number & 1 == 1).collect())
    }
}

impl FromStr for Cards {
    type Err = BadCards;

    fn from_str(text: &str) -> Result<Self, BadCards> {
        let bit = |number: &str| 1u64.checked_shl(number.trim().parse().ok()?);
        let chosen = text.split(',').try_fold(0, |chosen, number| Some(chosen | bit(number)?));
        chosen.map(|chosen| Self(Some(chosen))).ok_or(BadCards)
    }
}

/// Why a count on graphics cards cannot begin, or cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CardError {
    /// There is no such card, or none that can count. The text says why.
    #[error("{0}")]
    Missing(String),
    /// A card ran out of memory, was lost, or stopped answering. What it had counted before stands.
    #[error("{card} failed: {cause}")]
    Failed {
        /// Its number and name.
        card: String,
        /// What its driver said.
        cause: String,
    },
    /// A card gave another sum than the processor. Nothing that it has counted can be trusted.
    #[error("{card} miscounts: its sum for unit {unit} is not the processor's; do not count with this card and driver")]
    Miscounted {
        /// Its number and name.
        card: String,
        /// The unit of work that both counted.
        unit: u64,
    },
}
