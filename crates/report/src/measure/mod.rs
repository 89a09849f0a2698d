//! Measures a run: each solver climbs through the sizes, threads and kernels are varied, and then all is resampled.
//! First solutions come last.

mod case;
mod climb;
mod crowding;
mod first;
mod pace;
mod rounds;
mod variants;

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use queens_core::{Ability, About, Kernel, MAX_N, Puzzle, Strategy, Unsupported};
use queens_grade::{CountPattern, Demand, Task};
use queens_run::{Control, Progress};

use self::case::Case;
use crate::first::{FIRST_SMALL, LAST_SMALL, ROUND_SIZES};
use crate::machine::Machine;
use crate::peer::{self, Answer};
use crate::results::{Kind, Run, Solver};
use crate::{Error, Peer, Question, Results, units};

/// A sample repeats its work until it is this long. That is plenty for the clock, and yet short enough that most
/// samples fit between two interruptions.
const SAMPLE_SECONDS: f64 = 1e-3;
/// A size that is not too small to be given to a card.
const SIZE_FOR_A_CARD: usize = 12;
/// How many of a peer's faults get a warning each.
const TOLD_IN_FULL: usize = 3;

/// What to measure.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options<'a> {
    /// What is counted. First solutions are measured only for the plain question.
    pub question: Question,
    /// The strategies, simplest first. Each counts, finds one solution, or both, as it is able.
    pub strategies: Vec<&'a dyn Strategy>,
    /// Other programs that count, to time beside them.
    pub peers: Vec<Peer>,
    /// Other programs that find one solution.
    pub first_peers: Vec<Peer>,
    /// Where the count is in a peer's output, if it cannot be found without.
    pub count_pattern: Option<CountPattern>,
    /// The smallest size.
    pub min_n: usize,
    /// The largest size, if the budget allows it.
    pub max_n: usize,
    /// The same, for first solutions.
    pub max_first_n: usize,
    /// The time allowed for one count, or one search for a first solution.
    pub budget: Duration,
    /// The most threads to measure the speed-up on.
    pub threads: usize,
    /// The kernel that strategies are compared on.
    pub kernel: Kernel,
}

impl<'a> Options<'a> {
    /// The default run of these strategies.
    pub fn new(strategies: Vec<&'a dyn Strategy>) -> Self {
        // The budget is above the second that the table asks about, and keeps the whole run under two minutes.
        let (budget, threads) = (Duration::from_millis(1500), queens_run::default_threads());
        let (min_n, max_n, max_first_n) = (1, MAX_N, usize::MAX);
        let (peers, first_peers, count_pattern) = (Vec::new(), Vec::new(), None);
        Self {
            question: Question::default(),
            strategies,
            peers,
            first_peers,
            count_pattern,
            min_n,
            max_n,
            max_first_n,
            budget,
            threads,
            kernel: Kernel::best(),
        }
    }

    /// Checks that there is something to measure, and that no two solvers share a name.
    pub fn check(&self) -> Result<(), Error> {
        if self.min_n > self.max_n {
            return Err(Error::NoSizes(self.min_n, self.max_n));
        }
        self.strategies.iter().try_for_each(|&strategy| self.question.check(strategy))?;
        if !self.question.is_plain() && !self.first_peers.is_empty() {
            return Err(Error::FirstOfAVariant);
        }
        if !(self.min_n..=self.max_n).any(|n| self.question.has_size(n)) {
            return Err(Error::NoTorus(self.min_n, self.max_n));
        }
        let finds =
            |n| !self.first_peers.is_empty() || self.able_to(Ability::Find).any(|one| n <= one.about().finds_up_to);
        if self.sizes().next().is_none() && !(self.peers.is_empty() && self.first_sizes().into_iter().any(finds)) {
            return Err(Error::Unpublished(self.min_n));
        }
        if self.kernel.is_gpu() {
            // Planning looks for the card. If no strategy can use one, the first says so.
            let asked = self.able_to(Ability::Cards).chain(self.strategies.iter().copied()).next();
            let job = self.question.job(SIZE_FOR_A_CARD).with_kernel(self.kernel);
            asked.map(|strategy| strategy.plan(job)).transpose()?;
        }
        // One program may both count and find under one name.
        for peers in [&self.peers, &self.first_peers] {
            let (mut seen, strategies) = (HashSet::new(), self.strategies.iter().map(|strategy| strategy.about().name));
            if let Some(name) = strategies.chain(peers.iter().map(|peer| &*peer.name)).find(|&name| !seen.insert(name))
            {
                return Err(Error::NameTaken(name.into()));
            }
        }
        Ok(())
    }

    /// The sizes for first solutions: every small one, the round ones, and the two ends of the range.
    fn first_sizes(&self) -> BTreeSet<usize> {
        let usual = (FIRST_SMALL..=LAST_SMALL).chain(ROUND_SIZES);
        let range = self.min_n.max(FIRST_SMALL)..=self.max_first_n.min(Puzzle::MAX_N);
        usual.chain([self.min_n, self.max_first_n]).filter(|n| self.question.is_plain() && range.contains(n)).collect()
    }

    /// The sizes to count at. Nobody can count plain queens beyond the published sizes.
    fn sizes(&self) -> impl Iterator<Item = usize> {
        let question = self.question;
        let is_countable = move |n| !question.is_plain() || question.published(n).is_some();
        (self.min_n..=self.max_n.min(MAX_N)).filter(move |&n| question.has_size(n) && is_countable(n))
    }

    /// The kernel that a strategy climbs on. One that cannot use a card keeps the processor.
    fn kernel_of(&self, strategy: &dyn Strategy) -> Kernel {
        if self.kernel.is_gpu() && !strategy.about().can(Ability::Cards) { Kernel::best() } else { self.kernel }
    }

    fn able_to(&self, ability: Ability) -> impl Iterator<Item = &'a dyn Strategy> {
        self.strategies.iter().copied().filter(move |strategy| strategy.about().can(ability))
    }

    /// Those that count. Each peer gets the samples of its case among `start_ups`.
    fn solvers(&self, start_ups: &[Case<'_>]) -> Vec<Solver> {
        let strategies = self.able_to(Ability::Count).map(|strategy| {
            let about @ &About { name, idea, time, space, improves_on, .. } = strategy.about();
            let row_by_row = [Ability::Steps, Ability::InOrder, Ability::Rooks].iter().all(|&one| about.can(one));
            let (idea, time, space, improves_on) =
                (idea.into(), time.into(), space.into(), improves_on.map(String::from));
            let kernel = Some(self.kernel_of(strategy)).filter(|&own| about.uses_kernels && own != self.kernel);
            let kernel = kernel.map(|kernel| kernel.name().into());
            Solver { name: name.into(), kind: Kind::Strategy { idea, time, space, row_by_row, improves_on, kernel } }
        });
        let peer = |Peer { name, command }| {
            let start_up = start_ups.iter().find(|case| case.row.strategy == name);
            let start_up_seconds = start_up.map(|case| case.row.seconds.clone()).unwrap_or_default();
            Solver { name, kind: Kind::Peer { command, start_up_seconds } }
        };
        strategies.chain(self.peers.iter().cloned().map(peer)).collect()
    }
}

/// What every step of a run needs.
struct Bench<'a> {
    options: &'a Options<'a>,
    control: &'a Control<'a>,
    /// The peers whose own figures have been warned of.
    warned: RefCell<HashSet<String>>,
    /// The right counts that are not published, as far as they have been needed.
    counted: RefCell<HashMap<usize, Option<u128>>>,
    /// A card that fails ends the run.
    card_failure: OnceCell<Unsupported>,
}

impl Bench<'_> {
    fn is_stopped(&self) -> bool {
        self.control.is_stopped() || self.card_failure.get().is_some()
    }

    fn budget(&self) -> f64 {
        self.options.budget.as_secs_f64()
    }

    fn announce(&self, stage: &str) {
        self.control.tell(Progress::Stage(stage));
    }

    fn warn(&self, warning: impl Into<String>) {
        self.control.tell(Progress::Warning(&warning.into()));
    }

    /// The right count: the published one, or else the fastest counter's, if that takes no more than two budgets.
    fn expected(&self, n: usize) -> Option<u128> {
        let (question, job) = (self.options.question, self.options.question.job(n));
        let count = |stop: &AtomicBool| {
            let plan = queens_ladder::fastest_for(job).plan(job).ok()?;
            Some(Control::new().with_stop(stop).count(&*plan, false).ok()?.solutions)
        };
        let counted = || *self.counted.borrow_mut().entry(n).or_insert_with(|| self.within(2.0 * self.budget(), count));
        question.published(n).or_else(counted)
    }

    /// Runs a peer once. It gives `None` if the user stopped it.
    fn ask(&self, peer: &Peer, n: usize, demand: Demand, seconds: f64) -> Option<Answer> {
        let count_pattern = self.options.count_pattern.clone().filter(|_| demand == Demand::CountOrAll);
        let (task, control) = (Task { count_pattern, ..self.options.question.task(demand, n) }, self.control);
        let answer = peer::ask(&peer.command, n, task, seconds, &|| control.is_stopped())?;
        if let Some(fault) = answer.bad_figures.as_ref().filter(|_| self.warned.borrow_mut().insert(peer.name.clone()))
        {
            self.warn(format!("the figures that peer `{}` gives at n = {n} are left out: {fault}", peer.name));
        }
        Some(answer)
    }

    /// Warns of a peer's first few faults in full, and of the rest by their sizes.
    fn complain_of(&self, peer: &Peer, faults: Vec<(usize, String)>) {
        faults.iter().take(TOLD_IN_FULL).for_each(|(_, complaint)| self.warn(complaint));
        if let Some(untold @ [_, ..]) = faults.get(TOLD_IN_FULL..) {
            let sizes = units::listed(&units::ranges(untold.iter().map(|&(n, _)| n)));
            self.warn(format!("peer `{}` gave no right answer at n = {sizes} either", peer.name));
        }
    }

    /// Runs `work` with a flag that is raised after `seconds`, or as soon as the run is stopped.
    fn within<T>(&self, seconds: f64, work: impl FnOnce(&AtomicBool) -> T) -> T {
        self.control.clone().with_time_limit(Duration::from_secs_f64(seconds)).with_flag(work)
    }
}

/// Measures all that `options` asks for or, once `control` stops it, returns what has been measured so far. The
/// threads are those that `options` asks for.
pub fn measure(options: &Options<'_>, control: &Control<'_>) -> Result<Results, Error> {
    options.check()?;
    let (bench, machine) = (
        Bench {
            options,
            control,
            warned: RefCell::default(),
            counted: RefCell::default(),
            card_failure: OnceCell::new(),
        },
        Machine::this(),
    );
    if !machine.optimised {
        bench.warn("this is a debug build, so its times say little; use `cargo run --release -- report`");
    }
    let (alone, pools) = (Control::new(), variants::pools(&bench));

    let mut cases = climb::strategies(&bench, &alone);
    let variants = variants::measure(&bench, &cases, &pools);
    let reach = cases.iter().map(|case| case.row.n).max().unwrap_or(0);
    cases.extend(variants);
    cases.extend(climb::peers(&bench, reach));
    let counts = cases.len();
    cases.extend(climb::start_ups(&bench, &cases));
    let (pace, crowding) = rounds::resample(&bench, &mut cases, pools.last());
    let solvers = options.solvers(&cases.split_off(counts));
    let first = first::measure(&bench);

    if let Some(failure) = bench.card_failure.get() {
        return Err(failure.clone().into());
    }
    let run = Run {
        question: options.question,
        kernel: options.kernel.name().into(),
        threads: pools.last().map_or(1, Control::threads),
        budget_seconds: bench.budget(),
        min_n: options.min_n,
        max_n: options.max_n,
        interrupted: bench.is_stopped(),
    };
    let rows = cases.into_iter().map(|case| case.row).collect();
    let mut results = Results { machine, run, solvers, rows, pace, crowding, first };
    results.sort();
    Ok(results)
}
