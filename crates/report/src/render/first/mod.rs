//! First solutions: the nodes and the time that each strategy takes to find one.

mod plots;
mod tables;

pub(super) use plots::PLOTS;
pub(super) use tables::{by_size, summary};

use super::{faults, findings};
use crate::Results;
use crate::first::{Finder, First, Search};
use crate::results::Status;
use crate::timing::Timing;
use crate::units::{grouped, listed, time};

/// What is measured of a search.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Nodes,
    Time,
}

impl Measure {
    const BOTH: [Self; 2] = [Self::Time, Self::Nodes];

    fn name(self) -> &'static str {
        if self == Self::Nodes { "Nodes" } else { "Time" }
    }

    /// A peer's own figures, where it gave them.
    fn samples(self, search: &Search) -> Option<Timing> {
        let own_nodes = || Timing::of(&Vec::from_iter(search.own.nodes.iter().map(|nodes| nodes.0 as f64)));
        match self {
            Self::Nodes => search.work().or_else(own_nodes),
            Self::Time => Timing::of(&search.own.seconds).or_else(|| search.timing()),
        }
    }

    fn show(self, value: f64) -> String {
        if self == Self::Nodes { grouped(value.round() as u128) } else { time(value) }
    }
}

fn marked(first: &First, finder: &Finder) -> String {
    let statuses = Vec::from_iter(first.of(finder).map(|search| search.status));
    match faults::unjudged(&statuses).filter(|_| finder.command.is_some()) {
        Some((mark, _)) => format!("{} ({mark})", finder.name),
        None => faults::with_mark(&finder.name, statuses.into_iter()),
    }
}

/// The marked name, and for a peer whose figures these are.
fn labelled(first: &First, finder: &Finder, measure: Measure) -> String {
    let has = |figures: fn(&Search) -> bool| finder.command.is_some() && first.of(finder).any(figures);
    let whose = match measure {
        Measure::Nodes if has(|search| !search.own.nodes.is_empty()) => " (own count)",
        Measure::Time if has(|search| !search.own.seconds.is_empty()) => " (own time)",
        Measure::Time if has(|search| !search.seconds.is_empty()) => " (with start-up)",
        _ => "",
    };
    marked(first, finder) + whose
}

pub(super) fn caption(Results { first, run, .. }: &Results) -> String {
    let mut caption = format!(
        "Time and nodes to the first solution of the empty board, on one thread, with {} s allowed for a search. Every \
         board was checked. A strategy ends at the largest size that it accepts, or at the first that does not fit, \
         although a larger one may be easier.",
        run.budget_seconds
    );
    let randomised = first.finders.iter().filter(|finder| finder.randomised);
    let randomised: Vec<String> = randomised.map(|finder| finder.name.clone()).collect();
    if !randomised.is_empty() {
        caption += &format!(
            " For {}, whose search depends on a seed, each value is the median over several seeds.",
            listed(&randomised)
        );
    }
    for Finder { name, command, .. } in &first.finders {
        caption.extend(command.iter().map(|command| format!(" The peer {name} is the command: {command}.")));
    }
    if first.searches.iter().any(|search| !search.own.is_empty()) {
        caption += " A peer's own figures are what it printed, and are not checked.";
    }
    caption
}

/// A sentence or two for each finder, against the one that it improves on.
pub(super) fn steps(first: &First) -> Vec<String> {
    let ladder = Vec::from_iter(first.strategies());
    let pairs = findings::improvements(&ladder, |finder| (&finder.name, finder.improves_on.as_ref()));
    pairs.into_iter().filter_map(|(from, to)| step(first, from, to)).collect()
}

fn step(first: &First, from: &Finder, to: &Finder) -> Option<String> {
    let medians = |search: &Search| Some((search.work()?.median(), search.timing()?.median()));
    let (n, (old_nodes, old_time), (new_nodes, new_time)) = first
        .of(from)
        .rev()
        .find_map(|search| Some((search.n, medians(search)?, medians(first.at(to, search.n)?)?)))?;
    let nodes = match [old_nodes, new_nodes].map(|nodes| Measure::Nodes.show(nodes)) {
        [old, new] if old == new => format!("the same {old} nodes"),
        [old, new] => format!("{new} nodes against {old}"),
    };
    let [old_reach, new_reach] = [from, to].map(|finder| reach(first, finder).unwrap_or(n));
    let further = match new_reach > old_reach {
        true => format!(" It goes on to n = {}.", grouped(new_reach as u128)),
        false => String::new(),
    };
    Some(format!(
        "Against {}, {} is {} at n = {}, the largest size that both solved: it places {nodes}.{further}",
        marked(first, from),
        marked(first, to),
        findings::speed(old_time / new_time),
        grouped(n as u128)
    ))
}

/// The largest size that a finder solved.
fn reach(first: &First, finder: &Finder) -> Option<usize> {
    first.of(finder).rfind(|search| search.status == Status::Ok).map(|search| search.n)
}

pub(super) fn cautions(first: &First) -> impl Iterator<Item = String> {
    first.finders.iter().filter_map(|finder| {
        let statuses: Vec<_> = first.of(finder).map(|search| (search.n, search.status)).collect();
        let unjudged = faults::unjudged(&Vec::from_iter(statuses.iter().map(|&(_, status)| status)));
        match unjudged.filter(|_| finder.command.is_some()) {
            Some((_, why)) => Some(format!("Asked for one solution, {} {why}.", finder.name)),
            None => Some(format!("Asked for one solution, {}.", faults::sentence(&finder.name, &statuses)?)),
        }
    })
}
