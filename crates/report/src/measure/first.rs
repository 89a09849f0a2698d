//! Times each finder's search for one solution, on one thread, through the sizes until one does not fit.

use std::hint::black_box;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use queens_board::{Board, Surface};
use queens_core::{Ability, Finding, Piece, Puzzle, Strategy};
use queens_grade::Demand;

use super::{Bench, SAMPLE_SECONDS};
use crate::Peer;
use crate::first::{Finder, First, LAST_SMALL, Search};
use crate::results::{Count, PEER_ALLOWANCE_SECONDS, Status};

/// A randomised finder gets many seeds up to this size, and few beyond it. Both numbers are odd, so that the median is
/// one real search, and neither depends on the machine, so that the nodes do not.
const MANY_SEEDS_UP_TO: usize = 100;
const MANY_SEEDS: u64 = 11;
const FEW_SEEDS: u64 = 5;
/// Any other finder's search is sampled this often, or until the samples have taken this share of the budget.
const SAMPLES: u64 = 5;
const SHARE_OF_BUDGET: f64 = 0.1;

/// Goes up with every finder abreast, so that an interrupted run has the small sizes of them all.
pub(super) fn measure(bench: &Bench<'_>) -> First {
    let strategies = bench.options.able_to(Ability::Find);
    let mut climbs: Vec<(&dyn Strategy, Vec<Search>)> = strategies.map(|strategy| (strategy, Vec::new())).collect();
    for n in bench.options.first_sizes() {
        for (strategy, searches) in &mut climbs {
            let has_ended = searches.last().is_some_and(|last| last.status.is_over_budget());
            if !has_ended && n <= strategy.about().finds_up_to && !bench.is_stopped() {
                searches.extend(search(bench, *strategy, n, searches.last()));
            }
        }
    }
    let mut first = First::default();
    for (strategy, searches) in climbs.into_iter().filter(|(_, searches)| !searches.is_empty()) {
        let about = strategy.about();
        let (name, improves_on) = (about.name.into(), about.improves_on.map(String::from));
        first.finders.push(Finder { name, improves_on, randomised: about.can(Ability::Seeded), command: None });
        first.searches.extend(searches);
    }
    for peer in &bench.options.first_peers {
        let (name, command) = (peer.name.clone(), Some(peer.command.clone()));
        first.finders.push(Finder { name, improves_on: None, randomised: false, command });
        first.searches.extend(race(bench, peer));
    }
    if first.is_empty() { First::default() } else { first }
}

/// Takes a peer up through the sizes. A fault ends that only among the large boards.
fn race(bench: &Bench<'_>, peer: &Peer) -> Vec<Search> {
    let mut searches = Vec::new();
    for n in bench.options.first_sizes() {
        let Some(search) = search_by_peer(bench, peer, n) else { break };
        let has_ended = search.status.is_over_budget() || search.status.is_fault() && n > LAST_SMALL;
        searches.push(search);
        if has_ended {
            break;
        }
    }
    let complaint = |Search { n, fault, .. }: &Search| {
        Some((*n, format!("peer `{}` gets no time for a first solution at n = {n}: {}", peer.name, fault.as_ref()?)))
    };
    bench.complain_of(peer, searches.iter().filter_map(complaint).collect());
    searches
}

/// Takes every sample of one size. It gives `None` if the user stopped it.
fn search_by_peer(bench: &Bench<'_>, peer: &Peer, n: usize) -> Option<Search> {
    bench.announce(&format!("timing the first solution of {} at n = {n}", peer.name));
    let new = |status, fault| Search { strategy: peer.name.clone(), n, status, fault, ..Search::default() };
    let (mut search, began) = (new(Status::Ok, None), Instant::now());
    for _ in 0..SAMPLES {
        let answer = bench.ask(peer, n, Demand::One, bench.budget() + PEER_ALLOWANCE_SECONDS)?;
        if answer.status != Status::Ok {
            return Some(new(answer.status, answer.fault));
        }
        search.seconds.extend(answer.seconds);
        search.own.add(answer.figures);
        if began.elapsed().as_secs_f64() > SHARE_OF_BUDGET * bench.budget() {
            break;
        }
    }
    Some(search)
}

/// Takes every sample of one size. It gives `None` if the user stopped it.
fn search(bench: &Bench<'_>, strategy: &dyn Strategy, n: usize, last: Option<&Search>) -> Option<Search> {
    let (name, is_randomised) = (strategy.about().name, strategy.about().can(Ability::Seeded));
    let without_times = |status| Search { strategy: name.into(), n, status, ..Search::default() };
    // Among small boards the next may well be easier. Over the steps between large ones, time grows at least as n does.
    let foreseen =
        last.filter(|_| n > LAST_SMALL).and_then(|last| Some(last.timing()?.fastest() * n as f64 / last.n as f64));
    if foreseen.is_some_and(|seconds| seconds > bench.budget()) {
        return Some(without_times(Status::LeftOut));
    }
    bench.announce(&format!("timing the first solution of {name} at n = {n}"));
    let (mut search, began) = (without_times(Status::Ok), Instant::now());
    let samples = match is_randomised {
        true if n <= MANY_SEEDS_UP_TO => MANY_SEEDS,
        true => FEW_SEEDS,
        false => SAMPLES,
    };
    for seed in 1..=samples {
        match bench.within(bench.budget(), |stop| sample(strategy, n, seed, stop)) {
            Ok(Some((nodes, seconds))) => {
                search.nodes.push(Count(nodes.into()));
                search.seconds.push(seconds);
            }
            // The other seeds alone would be the lucky ones, so one that is cut off takes them all away.
            Ok(None) => return (!bench.is_stopped()).then(|| without_times(Status::CutOff)),
            Err((status, reason)) => {
                bench.warn(format!("strategy `{name}` gets no time for a first solution at n = {n}: {reason}"));
                return Some(without_times(status));
            }
        }
        if !is_randomised && began.elapsed().as_secs_f64() > SHARE_OF_BUDGET * bench.budget() {
            break;
        }
    }
    Some(search)
}

/// The nodes and the time of one search, or `None` if `stop` was raised. A short search is run twice as often, again
/// and again, until that is long enough to time. Its board is judged outside the time.
fn sample(
    strategy: &dyn Strategy,
    n: usize,
    seed: u64,
    stop: &AtomicBool,
) -> Result<Option<(u64, f64)>, (Status, String)> {
    let puzzle = Puzzle::empty(n).expect("every size that is measured is within the limit");
    let once = || {
        let nodes = AtomicU64::new(0);
        let hunt =
            strategy.hunt(black_box(&puzzle), seed, 1).map_err(|declined| (Status::Failed, declined.to_string()))?;
        Ok((hunt.work(0, stop, &nodes), nodes.into_inner()))
    };
    let mut repeats = 1u32;
    let ((finding, nodes), seconds) = loop {
        let began = Instant::now();
        (1..repeats).try_for_each(|_| black_box(once()).map(drop))?;
        let (found, seconds) = (once()?, began.elapsed().as_secs_f64());
        if seconds >= SAMPLE_SECONDS {
            break (found, seconds / f64::from(repeats));
        }
        repeats *= 2;
    };
    let solves = |board: Board| board.rows() == n && board.is_solution(Surface::Plane);
    match finding {
        Finding::Found(columns) if Board::from_columns(&columns, Piece::Queen).is_ok_and(solves) => {
            Ok(Some((nodes, seconds)))
        }
        Finding::Found(_) => Err((Status::Wrong, "its board is not a solution".into())),
        Finding::None => Err((Status::Wrong, "it said that there is none".into())),
        Finding::Unknown if stop.load(Ordering::Relaxed) => Ok(None),
        Finding::Unknown => Err((Status::Failed, format!("it gave up on seed {seed}"))),
    }
}
