//! The tables of first solutions: at a few sizes, and at every one. Each line begins with the winner at its size.

use super::{Measure, labelled, reach};
use crate::first::{Finder, First};
use crate::render::document::{NONE, Table, cell};
use crate::render::tables::reason;
use crate::units::{grouped, percent};

/// The chessboard, where row-by-row search slows and where it stalls, and what the others go on to.
const SIZES: [usize; 6] = [8, 20, 30, 100, 1_000, 1_000_000];

/// Times and nodes at a few sizes, and how far each finder went.
pub(crate) fn summary(first: &First) -> [Table; 2] {
    let solved = first.sizes();
    let sizes: Vec<usize> = solved.iter().copied().filter(|n| SIZES.contains(n) || Some(n) == solved.last()).collect();
    let [mut times, nodes] = Measure::BOTH.map(|measure| table(first, measure, &sizes, false));
    let reaches = first.finders.iter().map(|finder| cell(reach(first, finder), |n| grouped(n as u128)));
    times.rows.push(["Largest\u{a0}n".into(), String::new()].into_iter().chain(reaches).collect());
    [times, nodes]
}

/// Times and nodes at every size, with their spreads.
pub(crate) fn by_size(first: &First) -> [Table; 2] {
    Measure::BOTH.map(|measure| Table {
        title: format!("{} at every size", measure.name()),
        ..table(first, measure, &first.sizes(), true)
    })
}

fn table(first: &First, measure: Measure, sizes: &[usize], has_spreads: bool) -> Table {
    let header = ["n", if measure == Measure::Time { "Soonest" } else { "Fewest" }];
    let mut table = Table::new(format!("{} to the first solution", measure.name()), &header, 2);
    table.header.extend(first.finders.iter().map(|finder| labelled(first, finder, measure)));
    for &n in sizes {
        let values = first.finders.iter().map(|finder| value(first, finder, n, measure, has_spreads));
        table.rows.push([grouped(n as u128), least(first, measure, n)].into_iter().chain(values).collect());
    }
    table
}

/// The finder with the least median at a size, or all that share it.
fn least(first: &First, measure: Measure, n: usize) -> String {
    let median = |finder| Some(measure.samples(first.at(finder, n)?)?.median());
    cell(first.finders.iter().filter_map(median).reduce(f64::min), |least| {
        let winners = first.finders.iter().filter(|&finder| median(finder) == Some(least));
        Vec::from_iter(winners.map(|finder| labelled(first, finder, measure))).join(", ")
    })
}

fn value(first: &First, finder: &Finder, n: usize, measure: Measure, has_spread: bool) -> String {
    let Some(search) = first.at(finder, n) else { return NONE.into() };
    let Some(samples) = measure.samples(search) else { return reason(search.status).into() };
    let spread = samples.spread().filter(|_| has_spread && finder.randomised);
    measure.show(samples.median()) + &spread.map(|spread| format!(" ±{}", percent(spread))).unwrap_or_default()
}
