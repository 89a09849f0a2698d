//! The table for the lesson: each strategy's idea and complexity, beside what was measured on one thread.

use super::document::{NONE, Table, cell};
use crate::Results;
use crate::results::{Kind, Row, Solver};
use crate::units::{grouped, listed, times};

/// The lesson's two boards, and the chessboard.
const SIZES: [usize; 3] = [3, 4, 8];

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
    let mut table = Table::new("Complexity", &["Strategy", "Idea", "Time", "Space"], 4);
    table.header.extend(SIZES.map(|n| format!("Nodes, n\u{a0}=\u{a0}{n}")));
    table.header.extend(["Node growth", "Time growth", "Largest n in\u{a0}1\u{a0}s"].map(String::from));
    for solver in &results.solvers {
        let words = match &solver.kind {
            Kind::Strategy { idea, time, space, .. } => [solver.name.as_str(), idea, time, space],
            Kind::Peer { .. } => [&solver.name, "A peer: another program", NONE, NONE],
        };
        let measured = [
            cell(growth(results, solver, Row::some_nodes), times),
            cell(growth(results, solver, Row::median), times),
            largest_in_a_second(results, solver),
        ];
        let nodes = SIZES.map(|n| nodes(results, solver, n));
        table.rows.push(words.map(String::from).into_iter().chain(nodes).chain(measured).collect());
    }
    for Guide { name, idea, at } in GUIDES {
        let values = SIZES.map(|n| grouped(at(n) as u128));
        let row = [name, idea, "", ""].map(String::from).into_iter().chain(values);
        table.rows.push(row.chain([const { String::new() }; 3]).collect());
    }
    table
}

/// The table's words and its numbers apart, for where the whole is too wide.
pub(super) fn halves(results: &Results) -> [Table; 2] {
    let whole = table(results);
    let half = |text_columns, keep: &dyn Fn(usize) -> bool| {
        let kept = |cells: &Vec<String>| (0..cells.len()).filter(|&at| keep(at)).map(|at| cells[at].clone()).collect();
        let (header, rows) = (kept(&whole.header), whole.rows.iter().map(kept).collect());
        Table { title: whole.title.clone(), header, text_columns, rows }
    };
    let mut words = half(whole.text_columns, &|column| whole.is_text(column));
    words.rows.truncate(results.strategies().count());
    [words, half(1, &|column| column == 0 || !whole.is_text(column))]
}

pub(super) fn caption(results: &Results) -> String {
    let mut caption = String::from(
        "All on one thread. A node is one queen put on one square. Growth is the factor for each step of n, averaged \
         over the last two steps that were measured.",
    );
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
    if results.solvers.iter().any(Solver::is_peer) {
        caption += " A peer runs as a whole process, on what threads it likes, and start-up is included.";
    }
    if results.solvers.iter().any(|solver| largest_in_a_second(results, solver).starts_with('≥')) {
        caption += " A size marked ≥ is where the run stopped, and a larger one may fit in a second too.";
    }
    caption
}

fn nodes(results: &Results, solver: &Solver, n: usize) -> String {
    let is_left_out = results.climb(solver).any(|row| row.n <= n && row.status.is_over_budget());
    match results.at(solver, n) {
        _ if solver.is_peer() => NONE.into(),
        Some(row) if row.is_wrong() => "wrong".into(),
        _ if is_left_out && n <= results.run.max_n => "left out".into(),
        row => cell(row.and_then(|row| row.nodes), |nodes| grouped(nodes.0)),
    }
}

/// The geometric mean of the last two steps, which evens out a difference between odd and even sizes.
fn growth(results: &Results, solver: &Solver, value: fn(&Row) -> Option<f64>) -> Option<f64> {
    let latest: Vec<(usize, f64)> = results.climb(solver).rev().filter_map(|row| Some((row.n, value(row)?))).collect();
    let (&(last_n, last), &(first_n, first)) = (latest.first()?, latest.get(2).or(latest.get(1))?);
    Some((last / first).powf(1.0 / (last_n - first_n) as f64))
}

fn largest_in_a_second(results: &Results, solver: &Solver) -> String {
    let largest = results.climb(solver).rfind(|row| row.median().is_some_and(|seconds| seconds <= 1.0));
    cell(largest, |row| {
        let next_is_too_slow = results.at(solver, row.n + 1).is_some_and(|next| {
            next.median().is_some() || (next.status.is_over_budget() && results.run.budget_seconds >= 1.0)
        });
        format!("{}{}", if next_is_too_slow { "" } else { "≥ " }, row.n)
    })
}
