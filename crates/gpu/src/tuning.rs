//! The choices that change how fast a card counts, and never what it counts.

use std::fmt;
use std::str::FromStr;

use queens_core::CardError;

/// The variable that holds a tuning, such as the one that the benchmark found fastest.
const VARIABLE: &str = "QUEENS_GPU_TUNING";

/// How the search is compiled. It is written as in `threads=512,leaves=3`, and what is left out keeps its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// Threads in a workgroup. More share one table, and need more of the workgroup's memory for their queues.
    pub(crate) threads: u32,
    /// Leaves that a lane tallies in one turn. More finish a crowded node sooner, and leave other lanes idle.
    pub(crate) leaves: u32,
    /// 1 to keep the leaves of both sides of a fork in one word, or 0 for a word each.
    pub(crate) merged: u32,
    /// A table is made in at least 2^`sliced` slices. More leave room for more workgroups, and repeat part of the search.
    pub(crate) sliced: u32,
    /// 1 to have wgpu check every index and loop.
    pub(crate) checked: u32,
    /// A counter's bits. Tests take fewer, to make counters wrap.
    pub(crate) counter_bits: u32,
}

/// Text that is no [`Tuning`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not one of threads=128|256|512, leaves=1..4, merged=0|1, sliced=0..4 and checked=0|1")]
pub struct BadTuning(String);

impl Tuning {
    pub(crate) fn from_environment() -> Result<Self, CardError> {
        let text = std::env::var(VARIABLE).unwrap_or_default();
        text.parse().map_err(|error| CardError::Missing(format!("{VARIABLE}: {error}")))
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self { threads: 256, leaves: 2, merged: 1, sliced: 0, checked: 0, counter_bits: 16 }
    }
}

impl FromStr for Tuning {
    type Err = BadTuning;

    fn from_str(text: &str) -> Result<Self, BadTuning> {
        text.split(',').map(str::trim).filter(|setting| !setting.is_empty()).try_fold(
            Self::default(),
            |so_far, setting| match setting.split_once('=').map(|(name, value)| (name, value.parse())) {
                Some(("threads", Ok(threads @ (128 | 256 | 512)))) => Ok(Self { threads, ..so_far }),
                Some(("leaves", Ok(leaves @ 1..=4))) => Ok(Self { leaves, ..so_far }),
                Some(("merged", Ok(merged @ 0..=1))) => Ok(Self { merged, ..so_far }),
                Some(("sliced", Ok(sliced @ 0..=4))) => Ok(Self { sliced, ..so_far }),
                Some(("checked", Ok(checked @ 0..=1))) => Ok(Self { checked, ..so_far }),
                _ => Err(BadTuning(setting.into())),
            },
        )
    }
}

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { threads, leaves, merged, sliced, checked, .. } = self;
        write!(f, "threads={threads},leaves={leaves},merged={merged},sliced={sliced},checked={checked}")
    }
}
