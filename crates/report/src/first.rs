//! What a run measured of first solutions: the `first` field of `results.json`.

use serde::{Deserialize, Serialize};

use crate::results::{Count, Fault, Own, Status};
use crate::timing::Timing;

/// Below this there is nothing to search, or no solution.
pub(crate) const FIRST_SMALL: usize = 4;
/// Every size up to this is searched. Row-by-row search goes no further.
pub(crate) const LAST_SMALL: usize = 32;
/// The sizes that show how a search scales. They lie evenly enough on a logarithmic axis.
pub(crate) const ROUND_SIZES: [usize; 9] = [20, 50, 100, 200, 500, 1_000, 10_000, 100_000, 1_000_000];

/// The searches for one solution.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct First {
    /// Simplest first.
    pub finders: Vec<Finder>,
    pub searches: Vec<Search>,
}

/// A strategy or a peer that can look for one solution.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Finder {
    pub name: String,
    pub improves_on: Option<String>,
    /// Whether its search depends on a seed.
    pub randomised: bool,
    /// For a peer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
}

/// One finder at one size, on one thread.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Search {
    pub strategy: String,
    pub n: usize,
    pub status: Status,
    /// The nodes of each sample. A randomised finder's samples have the seeds 1, 2, 3 … A peer has none.
    pub nodes: Vec<Count>,
    /// The time of one search, in each sample. There are none unless the status is `Ok`.
    pub seconds: Vec<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<Fault>,
    #[serde(default, skip_serializing_if = "Own::is_empty")]
    pub own: Own,
}

impl First {
    pub(crate) fn is_empty(&self) -> bool {
        self.searches.is_empty()
    }

    pub(crate) fn strategies(&self) -> impl Iterator<Item = &Finder> {
        self.finders.iter().filter(|finder| finder.command.is_none())
    }

    /// A finder's searches, smallest first.
    pub(crate) fn of<'a>(&'a self, finder: &'a Finder) -> impl DoubleEndedIterator<Item = &'a Search> {
        self.searches.iter().filter(move |search| search.strategy == finder.name)
    }

    pub(crate) fn at<'a>(&'a self, finder: &'a Finder, n: usize) -> Option<&'a Search> {
        self.of(finder).find(|search| search.n == n)
    }

    /// Every size that some finder solved, smallest first.
    pub(crate) fn sizes(&self) -> Vec<usize> {
        let solved = self.searches.iter().filter(|search| search.status == Status::Ok);
        Vec::from_iter(solved.map(|search| search.n).collect::<std::collections::BTreeSet<_>>())
    }
}

impl Search {
    pub(crate) fn timing(&self) -> Option<Timing> {
        Timing::of(&self.seconds)
    }

    /// The samples' nodes, whose median and spread are taken as those of times are.
    pub(crate) fn work(&self) -> Option<Timing> {
        Timing::of(&self.nodes.iter().map(|nodes| nodes.0 as f64).collect::<Vec<_>>())
    }
}
