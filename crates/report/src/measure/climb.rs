//! Takes each solver up through the sizes, on one thread, until its next size would pass the budget.

use queens_core::Ability;
use queens_grade::Demand;
use queens_run::Control;

use super::Bench;
use super::case::{Case, Subject};
use crate::results::{PEER_ALLOWANCE_SECONDS, Status};

/// A run that outlasts its forecast by more than this has probably been interrupted.
const SURPRISE: f64 = 2.0;

/// Climbs with every strategy abreast, so that an interrupted run has the small sizes of them all.
pub(super) fn strategies<'a>(bench: &Bench<'a>, pool: &'a Control<'static>) -> Vec<Case<'a>> {
    let subjects = bench.options.able_to(Ability::Count).map(|strategy| Subject::Strategy {
        strategy,
        pool,
        kernel: bench.options.kernel_of(strategy),
    });
    let mut climbs: Vec<Climb<'a>> = subjects.map(Climb::new).collect();
    for n in bench.options.sizes() {
        for climb in &mut climbs {
            if let Some(case) = climb.step(bench, n) {
                case.tally(bench);
                case.complain(bench);
            }
        }
    }
    climbs.into_iter().flat_map(|climb| climb.cases).collect()
}

/// Climbs with each peer. A solver that is wrong at one size may be right at the next, so a wrong answer ends its
/// climb only at `reach`, the largest size of any strategy, or beyond.
pub(super) fn peers<'a>(bench: &Bench<'a>, reach: usize) -> Vec<Case<'a>> {
    let mut cases = Vec::new();
    for peer in &bench.options.peers {
        let mut climb = Climb::new(Subject::Peer(peer));
        for n in bench.options.sizes() {
            if climb.step(bench, n).is_none_or(|case| case.row.status.is_fault() && n >= reach) {
                break;
            }
        }
        climb.reconsider_size_one(bench);
        let complaints = climb.cases.iter_mut().filter_map(|case| Some((case.row.n, case.complaint.take()?)));
        bench.complain_of(peer, complaints.collect());
        cases.append(&mut climb.cases);
    }
    cases
}

/// Times the start-up of each peer that has a time among `climbed`.
pub(super) fn start_ups<'a>(bench: &Bench<'a>, climbed: &[Case<'_>]) -> Vec<Case<'a>> {
    let is_timed =
        |name: &String| climbed.iter().any(|case| case.row.strategy == *name && case.row.status == Status::Ok);
    let peers = bench.options.peers.iter().filter(|peer| is_timed(&peer.name) && !bench.is_stopped());
    peers.filter_map(|peer| Case::new(Subject::StartUp(peer), 1, 1).start(bench, bench.budget())).collect()
}

struct Climb<'a> {
    subject: Subject<'a>,
    cases: Vec<Case<'a>>,
}

impl<'a> Climb<'a> {
    fn new(subject: Subject<'a>) -> Self {
        Self { subject, cases: Vec::new() }
    }

    /// Measures the next size or marks it as left out. It gives `None` once the climb is over.
    fn step(&mut self, bench: &Bench<'_>, n: usize) -> Option<&mut Case<'a>> {
        if bench.is_stopped() || self.cases.last().is_some_and(|last| last.row.status.is_over_budget()) {
            return None;
        }
        if self.foresee() > bench.budget() {
            // One interruption must not cost a size, so the forecast gets a second sample.
            self.cases.last_mut()?.sample(bench);
        }
        let foreseen = self.foresee();
        // A size whose right count takes too long to find is left out as well.
        let expected = (foreseen <= bench.budget()).then(|| bench.expected(n)).flatten();
        let new = || Case::new(self.subject, n, expected.unwrap_or_default());
        let mut case = match expected {
            Some(_) => new().start(bench, bench.budget())?,
            None => Some(new()).filter(|_| !bench.is_stopped())?,
        };
        // For the same reason, a size that should have fitted with room to spare gets a second try.
        if case.row.status == Status::CutOff && foreseen > 0.0 && foreseen * SURPRISE < bench.budget() {
            case = new().start(bench, bench.budget())?;
        }
        self.cases.push(case);
        self.cases.last_mut()
    }

    /// A lone `0` at n = 1 is a wrong count, unless it comes from a peer that lists boards: then it is the one board.
    fn reconsider_size_one(&mut self, bench: &Bench<'_>) -> Option<()> {
        self.cases.iter().find(|case| case.row.n > 1 && case.lists_boards)?;
        let first = self.cases.iter_mut().find(|case| case.row.n == 1 && case.row.status.is_fault())?;
        let again = Case { demand: Demand::All, ..Case::new(self.subject, 1, 1) }.start(bench, bench.budget())?;
        (again.row.status == Status::Ok).then(|| *first = again)
    }

    /// The time of the next size's search. A peer's start-up is no part of it, or one that starts slowly would never
    /// reach a board on which it could be wrong. Its shortest time so far stands for that.
    fn foresee(&self) -> f64 {
        let fastest = |case: &Case<'_>| case.row.timing().map(|timing| timing.fastest()).or(case.last_seconds);
        let shortest = self.cases.iter().filter_map(fastest).reduce(f64::min);
        let start_up = shortest.filter(|_| matches!(self.subject, Subject::Peer(_))).unwrap_or(0.0);
        let whole = next_seconds(&self.cases.iter().rev().map_while(fastest).take(3).collect::<Vec<_>>());
        whole - start_up.min(PEER_ALLOWANCE_SECONDS)
    }
}

/// A hopeful guess at the next size's time from those before it, latest first. Growth may alternate between odd and
/// even sizes, so it takes the smaller of the last two steps. Too much hope costs one run that is cut off.
fn next_seconds(latest_first: &[f64]) -> f64 {
    let growth = latest_first.windows(2).map(|step| step[0] / step[1]).reduce(f64::min).unwrap_or(1.0);
    latest_first.first().map_or(0.0, |latest| latest * growth.max(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forecast_takes_the_smaller_step_and_never_shrinks() {
        assert_eq!(next_seconds(&[32.0, 4.0, 1.0]), 128.0);
        assert_eq!(next_seconds(&[1.0, 2.0]), 1.0);
        assert_eq!(next_seconds(&[]), 0.0);
    }
}
