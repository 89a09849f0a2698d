//! What a run measured: the contents of `results.json`. It holds raw samples and no statistics.

use std::fmt;
use std::num::ParseIntError;

use queens_core::MAX_N;
use serde::{Deserialize, Serialize};

use crate::Question;
use crate::first::First;
use crate::machine::Machine;
use crate::peer::Figures;
use crate::timing::Timing;

/// A row that varies the threads or the kernel gets this many budgets. It may be slower, and still worth having.
pub(crate) const VARIANT_ALLOWANCE: f64 = 2.0;
/// What a peer may take beyond the budget, for starting up, before it is ended.
pub(crate) const PEER_ALLOWANCE_SECONDS: f64 = 1.0;

/// Everything that one run measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub(crate) machine: Machine,
    pub(crate) run: Run,
    /// The strategies, simplest first, and then the peers.
    pub(crate) solvers: Vec<Solver>,
    pub(crate) rows: Vec<Row>,
    /// In each round, the steps a second of a fixed loop on one thread.
    pub(crate) pace: Vec<u64>,
    /// In each round, the time of a fixed loop on all threads at once, over its time on one.
    pub(crate) crowding: Vec<f64>,
    #[serde(default, skip_serializing_if = "First::is_empty")]
    pub(crate) first: First,
}

/// What was asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Run {
    #[serde(default, skip_serializing_if = "Question::is_plain")]
    pub question: Question,
    pub kernel: String,
    pub threads: usize,
    pub budget_seconds: f64,
    pub min_n: usize,
    pub max_n: usize,
    pub interrupted: bool,
}

/// A strategy or a peer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Solver {
    pub name: String,
    #[serde(flatten)]
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Kind {
    Strategy {
        idea: String,
        time: String,
        space: String,
        row_by_row: bool,
        improves_on: Option<String>,
        /// The kernel of its climb, where that is not the run's: a strategy that cannot use a card keeps the processor.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        kernel: Option<String>,
    },
    Peer {
        command: String,
        /// The time of a run that has nothing to search, in each sample.
        #[serde(default)]
        start_up_seconds: Vec<f64>,
    },
}

/// One solver at one size, on some threads and a kernel.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Row {
    pub strategy: String,
    pub n: usize,
    pub threads: usize,
    pub kernel: Option<String>,
    pub status: Status,
    pub solutions: Option<Count>,
    pub nodes: Option<Count>,
    pub checks: Option<Count>,
    pub nodes_by_depth: Vec<Count>,
    /// How many counts in a row made one sample.
    pub repeats: u32,
    /// The time of one count, in each sample. There are none unless the status is `Ok`.
    pub seconds: Vec<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<Fault>,
    #[serde(default, skip_serializing_if = "Own::is_empty")]
    pub own: Own,
}

/// What a peer said of its own work, in each sample in which it did. It is kept apart from what was measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Own {
    pub nodes: Vec<Count>,
    pub seconds: Vec<f64>,
}

/// What a peer did in a run that gave no right answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fault {
    pub reason: String,
    /// How it ended, if it could be started: `exit status: 3`.
    pub exit: Option<String>,
    /// The start of its output, quoted.
    pub stdout: Option<String>,
    /// The end of its stderr, quoted.
    pub stderr: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Ok,
    /// The answer was not the right one.
    Wrong,
    /// A peer printed something, but no answer could be read in it.
    Unreadable,
    /// There was no answer: a peer crashed, or a strategy declined.
    Failed,
    /// It was not started, since the smaller sizes showed that it would pass the budget.
    #[default]
    LeftOut,
    /// It was started, and ended when it passed the budget.
    CutOff,
}

/// A number that may pass 2⁵³, which JSON therefore holds as a decimal string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Count(pub u128);

impl From<Count> for String {
    fn from(count: Count) -> Self {
        count.0.to_string()
    }
}

impl TryFrom<String> for Count {
    type Error = ParseIntError;

    fn try_from(digits: String) -> Result<Self, ParseIntError> {
        digits.parse().map(Self)
    }
}

impl Own {
    pub(crate) fn is_empty(&self) -> bool {
        self.nodes.is_empty() && self.seconds.is_empty()
    }

    pub(crate) fn add(&mut self, figures: Figures) {
        self.nodes.extend(figures.nodes.map(Count));
        self.seconds.extend(figures.seconds);
    }

    pub(crate) fn median_nodes(&self) -> Option<Count> {
        let mut nodes = self.nodes.clone();
        nodes.sort_by_key(|nodes| nodes.0);
        nodes.get(nodes.len() / 2).copied()
    }

    pub(crate) fn median_seconds(&self) -> Option<f64> {
        Timing::of(&self.seconds).map(|timing| timing.median())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; it printed {}", self.reason, self.stdout.as_deref().unwrap_or("nothing"))?;
        self.stderr.iter().try_for_each(|stderr| write!(f, ", and on stderr {stderr}"))?;
        self.exit.iter().try_for_each(|exit| write!(f, " ({exit})"))
    }
}

impl Status {
    /// Whether the solver came to an end without a right answer.
    pub(crate) fn is_fault(self) -> bool {
        matches!(self, Self::Wrong | Self::Unreadable | Self::Failed)
    }

    pub(crate) fn is_over_budget(self) -> bool {
        matches!(self, Self::LeftOut | Self::CutOff)
    }
}

impl Solver {
    pub(crate) fn is_peer(&self) -> bool {
        matches!(self.kind, Kind::Peer { .. })
    }
}

impl Row {
    pub(crate) fn timing(&self) -> Option<Timing> {
        Timing::of(&self.seconds)
    }

    pub(crate) fn median(&self) -> Option<f64> {
        self.timing().map(|timing| timing.median())
    }

    /// The nodes, if there are any to divide by or to take the logarithm of.
    pub(crate) fn some_nodes(&self) -> Option<f64> {
        self.nodes.map(|nodes| nodes.0 as f64).filter(|&nodes| nodes > 0.0)
    }

    pub(crate) fn is_wrong(&self) -> bool {
        self.status == Status::Wrong
    }
}

impl Results {
    /// Whether a signal ended the run early.
    pub fn was_interrupted(&self) -> bool {
        self.run.interrupted
    }

    /// Whether nothing at all was measured.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.first.is_empty()
    }

    /// Whether a strategy, as opposed to a peer, gave a wrong count or a wrong board.
    pub fn has_wrong_strategy(&self) -> bool {
        self.strategies().any(|strategy| self.rows_of(strategy).any(Row::is_wrong))
            || self.first.strategies().flat_map(|finder| self.first.of(finder)).any(|one| one.status == Status::Wrong)
    }

    pub(crate) fn has_peers(&self) -> bool {
        self.solvers.iter().any(Solver::is_peer)
    }

    /// The largest size at which the most strategies have their nodes by depth.
    pub(crate) fn size_for_depths(&self) -> Option<usize> {
        let has_depths = |solver, n| self.at(solver, n).is_some_and(|row| !row.nodes_by_depth.is_empty());
        let sizes = (0..=MAX_N).map(|n| (self.strategies().filter(|solver| has_depths(solver, n)).count(), n));
        sizes.max().filter(|&(strategies, _)| strategies > 0).map(|(_, n)| n)
    }

    pub(crate) fn strategies(&self) -> impl DoubleEndedIterator<Item = &Solver> {
        self.solvers.iter().filter(|solver| !solver.is_peer())
    }

    pub(crate) fn rows_of<'a>(&'a self, solver: &'a Solver) -> impl DoubleEndedIterator<Item = &'a Row> {
        self.rows.iter().filter(move |row| row.strategy == solver.name)
    }

    /// The row's kernel, unless it is the one that its solver climbed on.
    pub(crate) fn other_kernel<'a>(&self, row: &'a Row) -> Option<&'a str> {
        let climbed_on = match self.solvers.iter().find(|solver| solver.name == row.strategy) {
            Some(Solver { kind: Kind::Strategy { kernel: Some(kernel), .. }, .. }) => kernel,
            _ => &self.run.kernel,
        };
        row.kernel.as_deref().filter(|kernel| kernel != climbed_on)
    }

    /// Whether a row repeats one of the climb on more threads or on another kernel.
    pub(crate) fn is_variant(&self, row: &Row) -> bool {
        row.threads > 1 || self.other_kernel(row).is_some()
    }

    /// The seconds after which a row is cut off.
    pub(crate) fn limit(&self, row: &Row) -> f64 {
        self.run.budget_seconds * if self.is_variant(row) { VARIANT_ALLOWANCE } else { 1.0 }
    }

    /// A solver's rows on one thread and the run's kernel, smallest first. Solvers are compared on these.
    pub(crate) fn climb<'a>(&'a self, solver: &'a Solver) -> impl DoubleEndedIterator<Item = &'a Row> {
        self.rows_of(solver).filter(|row| !self.is_variant(row))
    }

    pub(crate) fn at<'a>(&'a self, solver: &'a Solver, n: usize) -> Option<&'a Row> {
        self.climb(solver).find(|row| row.n == n)
    }

    /// A solver's rows at the size that it ran on more threads, from one thread up. It is empty if there is none.
    pub(crate) fn by_threads<'a>(&'a self, solver: &'a Solver) -> Vec<&'a Row> {
        self.beside_climb(solver, |row| row.threads > 1)
    }

    /// A solver's rows at the size that it ran on other kernels, the run's own first. It is empty if there is none.
    pub(crate) fn by_kernel<'a>(&'a self, solver: &'a Solver) -> Vec<&'a Row> {
        self.beside_climb(solver, |row| self.other_kernel(row).is_some())
    }

    fn beside_climb<'a>(&'a self, solver: &'a Solver, varies: impl Fn(&Row) -> bool) -> Vec<&'a Row> {
        let variants: Vec<&Row> = self.rows_of(solver).filter(|row| varies(row)).collect();
        let base = variants.first().and_then(|variant| self.at(solver, variant.n));
        base.map_or_else(Vec::new, |base| [base].into_iter().chain(variants).collect())
    }

    /// A row in a few words: `split at n = 17 on 4 threads`.
    pub(crate) fn label(&self, row: &Row) -> String {
        let threads = if row.threads > 1 { format!(" on {} threads", row.threads) } else { String::new() };
        let kernel = self.other_kernel(row).map(|kernel| format!(" on the {kernel} kernel")).unwrap_or_default();
        format!("{} at n = {}{threads}{kernel}", row.strategy, row.n)
    }
}
