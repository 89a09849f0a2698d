//! One row while it is being measured: its first run, its node count and its further samples.

use std::hint::black_box;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use queens_core::{Kernel, Strategy};
use queens_grade::Demand;
use queens_run::{Control, CountError, Total};

use super::{Bench, SAMPLE_SECONDS};
use crate::Peer;
use crate::results::{Count, PEER_ALLOWANCE_SECONDS, Row, Status};

/// A first run that took less than this may be a short count that was cold or interrupted.
const MAYBE_SHORT_SECONDS: f64 = 0.03;
const TRIALS: usize = 4;
/// A peer that takes this many times its allowance on a size that it has done before has hung.
const HUNG: f64 = 3.0;

/// What a card's first count of a size may take beyond the budget.
const COMPILING_SECONDS: f64 = 10.0;

/// What is timed.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Strategy {
        strategy: &'a dyn Strategy,
        pool: &'a Control<'static>,
        kernel: Kernel,
    },
    Peer(&'a Peer),
    /// A peer on a board with nothing to search. Many refuse so small a board, so its answer does not matter.
    StartUp(&'a Peer),
}

impl Subject<'_> {
    fn is_on_a_card(self) -> bool {
        matches!(self, Self::Strategy { kernel, .. } if kernel.is_gpu())
    }

    fn is_peer(self) -> bool {
        !matches!(self, Self::Strategy { .. })
    }
}

pub(super) struct Case<'a> {
    pub subject: Subject<'a>,
    pub expected: u128,
    pub row: Row,
    /// The time of the latest run that came to an end, right or wrong.
    pub last_seconds: Option<f64>,
    /// What to tell the user, if it went wrong.
    pub complaint: Option<String>,
    /// What a peer's output must be.
    pub demand: Demand,
    /// Whether a peer's output had boards in it.
    pub lists_boards: bool,
}

impl<'a> Case<'a> {
    /// A case that is left out until it is started.
    pub(super) fn new(subject: Subject<'a>, n: usize, expected: u128) -> Self {
        let (name, threads, kernel) = match subject {
            Subject::Strategy { strategy, pool, kernel } => {
                (strategy.about().name, pool.threads(), strategy.about().uses_kernels.then(|| kernel.name().into()))
            }
            Subject::Peer(peer) | Subject::StartUp(peer) => (peer.name.as_str(), 1, None),
        };
        let row = Row { strategy: name.into(), n, threads, kernel, ..Row::default() };
        Self {
            subject,
            expected,
            row,
            last_seconds: None,
            complaint: None,
            demand: Demand::CountOrAll,
            lists_boards: false,
        }
    }

    /// Runs the case for the first time, for at most `seconds`. It gives `None` if the user stopped it.
    pub(super) fn start(mut self, bench: &Bench<'_>, seconds: f64) -> Option<Self> {
        bench.announce(&format!("measuring {} at n = {}", self.row.strategy, self.row.n));
        let is_peer = self.subject.is_peer();
        (self.row.status, self.row.repeats) = (Status::Ok, 1);
        if is_peer {
            self.ask(bench, seconds + PEER_ALLOWANCE_SECONDS)?;
        } else if !(self.warm_card(bench, seconds) && bench.within(seconds, |stop| self.run(bench, stop))) {
            // This is just where its climb ends, so there is nothing to complain of.
            (!bench.is_stopped()).then(|| self.take_back(Status::CutOff))?;
        }
        if !is_peer && self.row.median().is_some_and(|seconds| seconds < MAYBE_SHORT_SECONDS) {
            bench.control.with_flag(|stop| self.find_repeats(bench, stop))?;
        }
        Some(self)
    }

    /// A card's first count of each size compiles its shaders, and is not timed. It says whether that count ended.
    fn warm_card(&mut self, bench: &Bench<'_>, seconds: f64) -> bool {
        !self.subject.is_on_a_card()
            || bench.within(seconds + COMPILING_SECONDS, |stop| self.count(bench, false, stop)).is_some()
            || self.row.status != Status::Ok
    }

    /// Sets the repeats by the fastest of a few trials, since the first is cold and any one may be interrupted.
    fn find_repeats(&mut self, bench: &Bench<'_>, stop: &AtomicBool) -> Option<()> {
        for _ in 0..TRIALS {
            let Some(seconds) = self.row.seconds.pop() else { break };
            self.row.repeats = self.row.repeats.max((SAMPLE_SECONDS / seconds).ceil() as u32);
            self.run(bench, stop).then_some(())?;
        }
        Some(())
    }

    /// Takes one more sample, if all the others were right.
    pub(super) fn sample(&mut self, bench: &Bench<'_>) {
        if self.row.status != Status::Ok || bench.is_stopped() {
            return;
        }
        if self.subject.is_peer() {
            self.ask(bench, HUNG * (bench.budget() + PEER_ALLOWANCE_SECONDS));
        } else {
            bench.control.with_flag(|stop| self.run(bench, stop));
        }
        self.complain(bench);
    }

    /// Counts nodes and checks, in a run that is not timed. It is on the processor, which cannot follow a card far.
    pub(super) fn tally(&mut self, bench: &Bench<'_>) {
        let limit = if self.subject.is_on_a_card() { bench.options.budget * 2 } else { Duration::MAX };
        let control = bench.control.clone().with_time_limit(limit);
        if self.row.status == Status::Ok
            && let Some(Total { stats: Some(stats), .. }) = control.with_flag(|stop| self.count(bench, true, stop))
        {
            (self.row.nodes, self.row.checks) = (Some(Count(stats.nodes())), Some(Count(stats.checks())));
            self.row.nodes_by_depth = stats.nodes_by_depth().iter().copied().map(Count).collect();
        }
    }

    /// Passes on what went wrong, once.
    pub(super) fn complain(&mut self, bench: &Bench<'_>) {
        self.complaint.take().into_iter().for_each(|complaint| bench.warn(complaint));
    }

    /// Records a strategy's sample or fault, unless `stop` is raised first. It says whether it did.
    fn run(&mut self, bench: &Bench<'_>, stop: &AtomicBool) -> bool {
        // Other cases have had the caches since the last sample, which a short count would feel.
        let is_warm = self.row.repeats == 1 || self.count(bench, false, stop).is_some();
        let began = Instant::now();
        let all_right = is_warm && (0..self.row.repeats).all(|_| self.count(bench, false, stop).is_some());
        // A coarse clock may not have moved, and no time is zero.
        self.record(all_right.then(|| began.elapsed().as_secs_f64().max(1e-6) / f64::from(self.row.repeats)));
        self.last_seconds.is_some() || self.row.status != Status::Ok
    }

    fn record(&mut self, seconds: Option<f64>) {
        self.last_seconds = seconds;
        if let (Status::Ok, Some(seconds)) = (self.row.status, seconds) {
            self.row.solutions = Some(Count(self.expected));
            self.row.seconds.push(seconds);
        }
    }

    /// Plans and counts once. It gives the total only if that is finished and right.
    fn count(&mut self, bench: &Bench<'_>, tally: bool, stop: &AtomicBool) -> Option<Total> {
        let Subject::Strategy { strategy, pool, kernel } = self.subject else { return None };
        let plan = strategy
            .plan(black_box(bench.options.question.job(self.row.n).with_kernel(kernel)))
            .map_err(CountError::from);
        match plan.and_then(|plan| pool.clone().with_stop(stop).count(&*plan, tally)) {
            Ok(total) if total.solutions == self.expected => return Some(total),
            Ok(total) => {
                self.fault(Status::Wrong, &format!("it counted {}, not {}", total.solutions, self.expected));
                self.row.solutions = Some(Count(total.solutions));
            }
            Err(CountError::Stopped) => {}
            Err(CountError::Unsupported(failure)) if self.subject.is_on_a_card() => _ = bench.card_failure.set(failure),
            Err(declined) => self.fault(Status::Failed, &declined.to_string()),
        }
        None
    }

    /// Records a peer's sample or fault. It gives `None` if the user stopped it.
    fn ask(&mut self, bench: &Bench<'_>, seconds: f64) -> Option<()> {
        let (Subject::Peer(peer) | Subject::StartUp(peer)) = self.subject else { return None };
        let answer = bench.ask(peer, self.row.n, self.demand, seconds)?;
        self.lists_boards = answer.lists_boards;
        match (self.subject, answer.fault) {
            (Subject::StartUp(_), _) if answer.seconds.is_none() => self.take_back(Status::CutOff),
            (Subject::StartUp(_), _) => {}
            (_, None) => self.row.own.add(answer.figures),
            (_, Some(fault)) => {
                self.fault(answer.status, &fault.to_string());
                self.row.fault = Some(fault);
            }
        }
        self.record(answer.seconds);
        Some(())
    }

    fn fault(&mut self, status: Status, reason: &str) {
        let kind = if self.subject.is_peer() { "peer" } else { "strategy" };
        self.complaint = Some(format!("{kind} `{}` gets no time at n = {}: {reason}", self.row.strategy, self.row.n));
        self.take_back(status);
    }

    /// Takes back every time and count of the row.
    fn take_back(&mut self, status: Status) {
        self.row = Row { status, ..Self::new(self.subject, self.row.n, self.expected).row };
    }
}
