//! Plain sentences, computed from the data: what each step bought, and what to distrust.

use queens_core::counted;

use super::{faults, first, start_up};
use crate::Results;
use crate::results::{Kind, Row, Solver, Status};
use crate::timing::{MOST_SAMPLES, Timing};
use crate::units::{percent, time, times};

/// A ratio closer to 1 than this is called no change.
const ALIKE: f64 = 1.1;
/// One busy neighbour on two cores gives 1.4 or more. Free cores give 1, or a little more where the clock drops.
const CROWDED: f64 = 1.3;

/// A sentence or two for each step up the ladder, for the kernels, for the cores and for each peer.
pub(super) fn steps(results: &Results) -> Vec<String> {
    let ladder: Vec<&Solver> = results.strategies().collect();
    let pairs = improvements(&ladder, |solver| match &solver.kind {
        Kind::Strategy { improves_on, .. } => (&solver.name, improves_on.as_ref()),
        Kind::Peer { .. } => (&solver.name, None),
    });
    let steps = pairs.into_iter().filter_map(|(from, to)| step(results, from, to));
    let kernels = ladder.iter().filter_map(|strategy| kernel(results, strategy));
    let cores = ladder.iter().rev().find_map(|strategy| cores(results, strategy));
    let peers = results.solvers.iter().filter(|solver| solver.is_peer()).filter_map(|solver| peer(results, solver));
    steps.chain(kernels).chain(cores).chain(peers).collect()
}

/// Pairs each rung with the one that it improves on or, if the run lacks that, with the one before it. `names` gives a
/// rung's own name, and the name of the one that it improves on.
pub(super) fn improvements<T>(ladder: &[T], names: impl Fn(&T) -> (&String, Option<&String>)) -> Vec<(&T, &T)> {
    let pair = |(place, rung): (usize, _)| {
        let named = ladder.iter().find(|other| Some(names(other).0) == names(rung).1);
        Some((named.or_else(|| ladder[..place].last())?, rung))
    };
    ladder.iter().enumerate().filter_map(pair).collect()
}

/// Time is nodes times time per node, so a step's gain is the product of a gain in each.
fn step(results: &Results, from: &Solver, to: &Solver) -> Option<String> {
    let work = |row: &Row| row.median().zip(row.some_nodes());
    let (n, (old_time, old_nodes), (new_time, new_nodes)) =
        results.climb(from).rev().find_map(|row| Some((row.n, work(row)?, work(results.at(to, row.n)?)?)))?;
    let (faster, fewer) = (old_time / new_time, old_nodes / new_nodes);
    let cheaper = faster / fewer;
    let bought = match (fewer >= ALIKE, cheaper >= ALIKE) {
        (true, _) if faster < ALIKE => "fewer nodes, but no time at this size",
        _ if faster < ALIKE => "no time at this size",
        (true, true) => "fewer nodes and cheaper ones",
        (true, false) => "fewer nodes",
        (false, true) => "cheaper nodes",
        (false, false) => "a little of both fewer and cheaper nodes",
    };
    let nodes = match fewer {
        _ if old_nodes == new_nodes => "the same number of nodes".into(),
        1.0.. => format!("{} fewer nodes", times(fewer)),
        _ => format!("{} as many nodes", times(1.0 / fewer)),
    };
    Some(format!(
        "Going from {} to {} bought {bought}. At n = {n} it is {}: it places {nodes}, at {} each against {}.",
        faults::marked(results, from),
        faults::marked(results, to),
        speed(faster),
        time(new_time / new_nodes),
        time(old_time / old_nodes)
    ))
}

fn kernel(results: &Results, strategy: &Solver) -> Option<String> {
    let rows = results.by_kernel(strategy);
    let timed = || rows.iter().filter_map(|row| Some((row.kernel.as_deref()?, row.median()?)));
    let (best, least) = timed().min_by(|a, b| a.1.total_cmp(&b.1))?;
    let (worst, most) = timed().filter(|&(kernel, _)| kernel != best).max_by(|a, b| a.1.total_cmp(&b.1))?;
    let (name, n) = (faults::marked(results, strategy), rows[0].n);
    Some(format!("The kernel sets the cost of a node: at n = {n}, {name} is {} on {best} as on {worst}.", {
        if most / least < ALIKE { "about as fast".into() } else { format!("{} as fast", times(most / least)) }
    }))
}

fn cores(results: &Results, strategy: &Solver) -> Option<String> {
    let rows = results.by_threads(strategy);
    let most = rows.iter().rfind(|row| row.threads > 1 && row.status == Status::Ok)?;
    let faster = rows[0].median()? / most.median()?;
    let verdict =
        if faster >= ALIKE { "More cores share out the same nodes" } else { "More cores bought nothing here" };
    let crowded = match results.machine.cores {
        cores if most.threads > cores => format!(" The machine has only {}.", counted(cores, "core")),
        _ => String::new(),
    };
    Some(format!(
        "{verdict}: on {} threads, {} is {} at n = {}.{crowded}",
        most.threads,
        faults::marked(results, strategy),
        speed(faster),
        most.n
    ))
}

/// Sets a peer against the best strategy, at the largest size that both have a time for.
fn peer(results: &Results, peer: &Solver) -> Option<String> {
    let best = |n| {
        let times = results.strategies().filter_map(|strategy| Some((strategy, results.at(strategy, n)?.median()?)));
        times.min_by(|a, b| a.1.total_cmp(&b.1))
    };
    let timed = || results.climb(peer).filter(|row| row.status == Status::Ok);
    let row = timed().rfind(|row| best(row.n).is_some()).or_else(|| timed().next_back())?;
    let verdict = match (start_up::without(peer, results, row), best(row.n)) {
        (None, _) => " Start-up is most of its time, so it gets no ratio.".into(),
        (Some(theirs), Some((strategy, ours))) => format!(
            " {} it is {} {} {}, the best strategy at that size.",
            if row.own.seconds.is_empty() { "Without start-up" } else { "By its own time" },
            speed(ours / theirs),
            if ours / theirs > 1.0 / ALIKE { "as" } else { "than" },
            faults::marked(results, strategy)
        ),
        (Some(_), None) => String::new(),
    };
    Some(format!(
        "The peer {} takes {} at n = {}, and {} to start.{verdict}",
        faults::marked(results, peer),
        time(row.median()?),
        row.n,
        start_up::shown(peer, results)?
    ))
}

pub(super) fn speed(faster: f64) -> String {
    match faster {
        ALIKE.. => format!("{} as fast", times(faster)),
        _ if faster > 1.0 / ALIKE => "about as fast".into(),
        _ => format!("{} slower", times(1.0 / faster)),
    }
}

/// What a reader should know before trusting the numbers, each with what to do about it.
pub(super) fn cautions(results: &Results) -> Vec<String> {
    let mut cautions = Vec::new();
    if results.run.interrupted {
        let text = "This run was interrupted, so sizes may be missing and times rest on few samples.";
        cautions.push(format!("{text} Run it again to the end for a full report."));
    }
    if !results.machine.optimised {
        cautions.push("These times come from a debug build and say little. Measure with a release build.".into());
    }
    cautions.extend(faults::summary(results).map(|summary| format!("{summary} Only a right answer gets a time.")));
    cautions.extend(first::cautions(&results.first));
    cautions.extend([noise(results), crowding(results)].into_iter().flatten());
    cautions
}

fn crowding(results: &Results) -> Option<String> {
    let crowding = Timing::of(&results.crowding).filter(|_| !results.rows.is_empty())?.median();
    (crowding > CROWDED && results.run.threads <= results.machine.cores).then(|| {
        format!(
            "The cores were not all free: a fixed loop took {} as long on all of them at once as on one, so the \
             speed-ups are unreliable. Close other programs, or lower --threads.",
            times(crowding)
        )
    })
}

fn noise(results: &Results) -> Option<String> {
    let timed: Vec<_> = results.rows.iter().filter_map(|row| Some((row, row.timing()?))).collect();
    let noisy = timed.iter().filter(|(_, timing)| timing.is_noisy());
    let noisy: Vec<(&Row, f64)> = noisy.filter_map(|(row, timing)| Some((*row, timing.spread()?))).collect();
    let &(worst, spread) = noisy.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let statuses = results.rows.iter().filter(|row| row.strategy == worst.strategy).map(|row| row.status);
    let label = results.label(worst).replacen(&worst.strategy, &faults::with_mark(&worst.strategy, statuses), 1);
    let advice = if worst.seconds.len() < MOST_SAMPLES {
        "close other programs, use mains power, or raise --budget to get more samples"
    } else {
        "close other programs or use mains power"
    };
    Some(format!(
        "{} of {} {} noisy; the worst is {label}, at ±{}. For steadier times, {advice}. Node counts are exact regardless.",
        noisy.len(),
        counted(timed.len(), "time"),
        if noisy.len() == 1 { "is" } else { "are" },
        percent(spread)
    ))
}
