//! How many queens our own strategies place, to set beside a log's.

use queens_core::{Event, Flow, Job};

/// A strategy is followed for this many placements more than twice the log's.
const SPARE_NODES: u64 = 300_000;

/// One of our strategies, and its placements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rung {
    /// Its name.
    pub name: &'static str,
    /// Its idea, in a few words.
    pub idea: &'static str,
    /// How many queens it places.
    pub nodes: u128,
    /// Whether it places more than that, and was followed no further.
    pub is_more: bool,
}

/// The placements of each strategy that shows its steps: in the whole search, or up to its first solution.
pub(super) fn nodes(n: usize, is_whole: bool, in_the_log: u64) -> Vec<Rung> {
    let most = u128::from(2 * in_the_log + SPARE_NODES);
    let rung = |name| {
        let (strategy, mut nodes) = (queens_ladder::strategy(name)?, 0);
        let idea = strategy.about().idea;
        if let Some(nodes) = every_placement(n).filter(|_| name == "naive" && is_whole) {
            return Some(Rung { name, idea, nodes, is_more: false });
        }
        let mut observer = |event: Event<'_>| {
            nodes += u128::from(matches!(event, Event::Place(..)));
            let is_done = nodes > most || !is_whole && matches!(event, Event::Solution(_));
            if is_done { Flow::Break(()) } else { Flow::Continue(()) }
        };
        let _ = strategy.walk(Job::new(n), &mut observer).ok()?;
        Some(Rung { name, idea, nodes: nodes.min(most), is_more: nodes > most })
    };
    ["naive", "hashset", "bitmask", "links", "forward"].into_iter().filter_map(rung).collect()
}

/// n + n² + … + nⁿ, which is too many to follow one by one.
fn every_placement(n: usize) -> Option<u128> {
    (0..n).try_fold(0_u128, |below, _| below.checked_add(1)?.checked_mul(n as u128))
}
