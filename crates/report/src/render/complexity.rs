//! The table for the lesson: each strategy's idea and complexity, beside what was measured.

use super::document::{NONE, Table, cell};
use super::growth::{Quantity, Span};
use super::{faults, start_up};
use crate::Results;
use crate::results::{Kind, Solver};
use crate::units::{grouped, listed};

/// The lesson's two boards, and the chessboard.
const SIZES: [usize; 3] = [3, 4, 8];
/// The first tori that have solutions.
const TORUS_SIZES: [usize; 3] = [5, 7, 11];

/// A function of n that node counts are set beside.
pub(super) struct Guide {
    pub name: &'static str,
    idea: &'static str,
    pub at: fn(usize) -> f64,
}

pub(super) const GUIDES: [Guide; 2] = [
    Guide { name: "nⁿ", idea: "Full boards with one queen in each row", at: |n| (0..n).map(|_| n as f64).product() },
    Guide { name: "n!", idea: "Those with one in each column too", at: |n| (1..=n).map(|k| k as f64).product() },
];

pub(super) fn table(results: &Results) -> Table {
    let shown = if results.run.question.has_size(SIZES[0]) { SIZES } else { TORUS_SIZES };
    let mut table = Table::new("Complexity", &["Strategy", "Idea", "Time", "Space"], 4);
    table.header.extend(shown.map(|n| format!("Nodes, n\u{a0}=\u{a0}{n}")));
    let span = Span::common(results);
    let sizes = span.map(|span| format!(", {span}")).unwrap_or_default();
    table.header.extend([format!("Node growth{sizes}"), format!("Time growth{sizes}")]);
    table.header.push("Largest n\u{a0}in\u{a0}1\u{a0}s".into());
    for solver in &results.solvers {
        let words = match &solver.kind {
            Kind::Strategy { idea, time, space, .. } => [idea.clone(), time.clone(), space.clone()],
            Kind::Peer { .. } => {
                let start_up = start_up::shown(solver, results).map(|start_up| format!(", which starts in {start_up}"));
                [format!("A peer: another program{}", start_up.unwrap_or_default()), NONE.into(), NONE.into()]
            }
        };
        let mut row = vec![faults::marked(results, solver)];
        row.extend(words.into_iter().chain(shown.map(|n| nodes(results, solver, n))));
        row.extend([Quantity::Nodes, Quantity::Time].map(|quantity| {
            cell(span, |span| match span.own(results, solver) {
                Some(own) => format!("{} at\u{a0}{}–{}", own.cell(results, solver, quantity), own.from, own.to),
                None => span.cell(results, solver, quantity),
            })
        }));
        row.push(largest_in_a_second(results, solver));
        table.rows.push(row);
    }
    for Guide { name, idea, at } in GUIDES {
        let values = shown.map(|n| grouped(at(n) as u128));
        let row = [name, idea, "", ""].map(String::from).into_iter().chain(values);
        table.rows.push(row.chain([const { String::new() }; 3]).collect());
    }
    table
}

/// The table's words and its numbers apart, for where the whole is too wide.
pub(super) fn halves(results: &Results) -> [Table; 2] {
    let whole = table(results);
    let mut words = whole.columns(|column| whole.is_text(column));
    words.rows.truncate(results.strategies().count());
    [words, whole.columns(|column| column == 0 || !whole.is_text(column))]
}

pub(super) fn caption(results: &Results) -> String {
    let mut caption = String::from("Each strategy ran on one thread. A node is one queen put on one square.");
    if !results.run.question.is_plain() {
        caption = format!("These are counts of {}. {caption}", results.run.question);
    }
    if let Some(span @ Span { from, to }) = Span::common(results) {
        let early = results.strategies().filter(|solver| span.own(results, solver).is_some());
        let early: Vec<String> = early.map(|solver| solver.name.clone()).collect();
        caption +=
            &format!(" Growth is the factor for each step from n = {from} to {to}, the largest sizes that every ");
        caption += &match &early[..] {
            [] => "strategy reached.".into(),
            _ => format!("strategy with pruning reached; the cells of {} name smaller ones.", listed(&early)),
        };
    }
    let own_trees: Vec<String> = results
        .strategies()
        .filter(|solver| matches!(solver.kind, Kind::Strategy { row_by_row: false, .. }))
        .map(|solver| solver.name.clone())
        .collect();
    if !own_trees.is_empty() {
        caption += &format!(
            " A different tree is searched by {}, whose nodes compare with the others' as work done, not square \
             for square.",
            listed(&own_trees)
        );
    }
    if results.has_peers() {
        caption += " A peer runs as a whole process, on what threads it likes. Its growth leaves out its start-up, and \
                    is not given where that is more than half of its time.";
    }
    if results.rows.iter().any(|row| !row.own.is_empty()) {
        caption += " Figures marked own are what a peer printed of itself, and are not checked. Where it printed its \
                    time, its growth is of that.";
    }
    caption.extend(faults::summary(results).map(|summary| format!(" {summary}")));
    if results.solvers.iter().any(|solver| largest_in_a_second(results, solver).starts_with('≥')) {
        caption += " A size marked ≥ is where the run stopped, and a larger one may fit in a second too.";
    }
    caption
}

fn nodes(results: &Results, solver: &Solver, n: usize) -> String {
    let is_left_out = results.climb(solver).any(|row| row.n <= n && row.status.is_over_budget());
    match results.at(solver, n) {
        row if solver.is_peer() => {
            cell(row.and_then(|row| row.own.median_nodes()), |nodes| format!("{}\u{a0}(own)", grouped(nodes.0)))
        }
        Some(row) if row.is_wrong() => "wrong".into(),
        _ if is_left_out && n <= results.run.max_n => "left out".into(),
        row => cell(row.and_then(|row| row.nodes), |nodes| grouped(nodes.0)),
    }
}

/// A solver that is at fault above that size gets its mark instead, since it was not time that stopped it.
fn largest_in_a_second(results: &Results, solver: &Solver) -> String {
    let largest = results.climb(solver).rfind(|row| row.median().is_some_and(|seconds| seconds <= 1.0));
    let above = results.climb(solver).filter(|row| largest.is_none_or(|largest| row.n > largest.n));
    if let Some(mark) = faults::mark(above.map(|row| row.status)) {
        return mark.into();
    }
    cell(largest, |row| {
        let next_is_too_slow = results.climb(solver).find(|next| next.n > row.n).is_some_and(|next| {
            next.median().is_some() || (next.status.is_over_budget() && results.run.budget_seconds >= 1.0)
        });
        format!("{}{}", if next_is_too_slow { "" } else { "≥ " }, row.n)
    })
}
