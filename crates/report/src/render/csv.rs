//! `results.csv`, `first.csv` and `peers.csv`: a line for each row, for spreadsheets and scripts.

use serde::Serialize;

use crate::Results;
use crate::first::{First, Search};
use crate::results::{Own, Row};
use crate::timing::Timing;

/// The heading of `results.csv`.
pub(super) const COUNTS: &str = "strategy,n,threads,solutions,nodes,seconds,checks,spread,samples,kernel,status";
/// The heading of `first.csv`.
pub(super) const FIRST: &str =
    "strategy,n,nodes,seconds,nodes_spread,seconds_spread,fewest_nodes,most_nodes,samples,randomised,status";
/// The heading of `peers.csv`.
pub(super) const PEERS: &str = "peer,task,n,own_nodes,own_seconds";

pub(super) fn counts(results: &Results) -> String {
    let line = |row: &Row| {
        let case = (as_text(&row.strategy), row.n, row.threads);
        let measured = (row.solutions, row.nodes, row.median(), row.checks, spread(row.timing()), row.seconds.len());
        (case, measured, row.kernel.as_deref().map(as_text), row.status)
    };
    write(COUNTS, results.rows.iter().map(line))
}

pub(super) fn first(first: &First) -> String {
    let line = |search: &Search, randomised: bool| {
        let nodes = |share| search.work().map(|work| work.quantile(share).round() as u64);
        let medians = (nodes(0.5), search.timing().map(|timing| timing.median()));
        let spreads = (spread(search.work()), spread(search.timing()), nodes(0.0), nodes(1.0));
        (as_text(&search.strategy), search.n, medians, spreads, search.seconds.len(), randomised, search.status)
    };
    write(FIRST, first.finders.iter().flat_map(|finder| first.of(finder).map(|search| line(search, finder.randomised))))
}

/// What peers said of themselves, if any did. The other two files hold only what was measured.
pub(super) fn peers(results: &Results) -> Option<String> {
    let counts = results.rows.iter().map(|row| (&row.strategy, "count", row.n, &row.own));
    let searches = results.first.searches.iter().map(|search| (&search.strategy, "one", search.n, &search.own));
    let line = |(name, task, n, own): (&String, _, _, &Own)| {
        (!own.is_empty()).then(|| (as_text(name), task, n, own.median_nodes(), own.median_seconds()))
    };
    let lines = Vec::from_iter(counts.chain(searches).filter_map(line));
    (!lines.is_empty()).then(|| write(PEERS, lines.into_iter()))
}

fn write(heading: &str, lines: impl Iterator<Item = impl Serialize>) -> String {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    writer.write_record(heading.split(',')).expect("memory can be written to");
    lines.for_each(|line| writer.serialize(line).expect("a flat record can be written to memory"));
    String::from_utf8(writer.into_inner().expect("memory can be written to")).expect("only text was written")
}

fn spread(timing: Option<Timing>) -> Option<f64> {
    timing?.spread().map(|spread| (spread * 1e4).round() / 1e4)
}

/// Puts an apostrophe before a name that a spreadsheet would take for a formula.
pub fn as_text(name: &str) -> String {
    format!("{}{name}", if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" })
}
