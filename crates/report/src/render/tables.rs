//! The tables of raw measurements: by size, by depth, by threads and by kernel, and the run's circumstances.

use super::document::{NONE, Table, cell};
use super::{faults, start_up};
use crate::Results;
use crate::results::{Count, Row, Solver, Status};
use crate::units::{grouped, percent, time, times};

pub(super) fn sizes(results: &Results, solver: &Solver) -> Table {
    let has_own = results.rows_of(solver).any(|row| !row.own.is_empty());
    let header: &[&str] = match solver.is_peer() {
        true if has_own => &["n", "Solutions", "Its own nodes", "Time", "Spread", "Its own time", "To best"],
        true => &["n", "Solutions", "Time", "Spread", "Less start-up", "To best"],
        false => &["n", "Solutions", "Nodes", "Checks", "Time", "Spread", "Per node", "To best"],
    };
    let mut table = Table::new(format!("Every size: {}", faults::marked(results, solver)), header, 0);
    let count = |count: Option<Count>| cell(count, |count| grouped(count.0));
    for row in results.climb(solver) {
        let mut cells = vec![row.n.to_string(), count(row.solutions)];
        let work = start_up::without(solver, results, row);
        if has_own {
            let (nodes, seconds) = (count(row.own.median_nodes()), cell(row.own.median_seconds(), time));
            cells.extend([nodes, time_or_reason(row), spread(row), seconds]);
        } else if solver.is_peer() {
            cells.extend([time_or_reason(row), spread(row), cell(work, time)]);
        } else {
            let per_node = cell(work.zip(row.some_nodes()), |(seconds, nodes)| time(seconds / nodes));
            cells.extend([count(row.nodes), count(row.checks), time_or_reason(row), spread(row), per_node]);
        }
        cells.push(match start_up::dominates(solver, results, row) {
            true => start_up::MARK.into(),
            false => cell(work.zip(best(results, row.n)), |(seconds, best)| times(seconds / best)),
        });
        table.rows.push(cells);
    }
    table
}

/// The least time at a size, without start-up.
fn best(results: &Results, n: usize) -> Option<f64> {
    let times = results.solvers.iter().filter_map(|solver| start_up::without(solver, results, results.at(solver, n)?));
    times.reduce(f64::min)
}

/// The values of the plot of depths.
pub(super) fn depths(results: &Results) -> Option<Table> {
    let n = results.size_for_depths()?;
    let trees = results.strategies().filter_map(|solver| Some((solver, &results.at(solver, n)?.nodes_by_depth)));
    let trees: Vec<_> = trees.filter(|(_, depths)| !depths.is_empty()).collect();
    let mut table = Table::new(format!("Nodes at each depth, n = {n}"), &["Depth"], 0);
    table.header.extend(trees.iter().map(|(solver, _)| faults::marked(results, solver)));
    for depth in 0..trees.iter().map(|(_, depths)| depths.len()).max()? {
        let nodes = trees.iter().map(|(_, depths)| cell(depths.get(depth), |nodes| grouped(nodes.0)));
        table.rows.push([(depth + 1).to_string()].into_iter().chain(nodes).collect());
    }
    Some(table)
}

pub(super) fn threads(results: &Results) -> Option<Table> {
    let header = ["Strategy", "n", "Threads", "Time", "Spread", "Speed-up"];
    let mut table = Table::new("What more cores add", &header, 1);
    for strategy in results.strategies() {
        let rows = results.by_threads(strategy);
        for row in &rows {
            let speed_up = cell(rows[0].median().zip(row.median()), |(alone, shared)| times(alone / shared));
            let (name, n, threads) = (faults::marked(results, strategy), row.n.to_string(), row.threads.to_string());
            table.rows.push(vec![name, n, threads, time_or_reason(row), spread(row), speed_up]);
        }
    }
    (!table.rows.is_empty()).then_some(table)
}

pub(super) fn kernels(results: &Results) -> Option<Table> {
    let mut table = Table::new("Time by kernel", &["Strategy", "Kernel", "n", "Time", "Spread", "To best"], 2);
    for strategy in results.strategies() {
        let rows = results.by_kernel(strategy);
        let best = rows.iter().filter_map(|row| row.median()).reduce(f64::min);
        for row in rows {
            let to_best = cell(row.median().zip(best), |(seconds, best)| times(seconds / best));
            let (name, kernel, n) =
                (faults::marked(results, strategy), row.kernel.clone().unwrap_or_default(), row.n.to_string());
            table.rows.push(vec![name, kernel, n, time_or_reason(row), spread(row), to_best]);
        }
    }
    (!table.rows.is_empty()).then_some(table)
}

pub(super) fn run(Results { machine, run, .. }: &Results) -> Table {
    let facts = [
        ("Processor", machine.processor.clone()),
        ("Logical cores", machine.cores.to_string()),
        ("Most threads", run.threads.to_string()),
        ("Kernel", run.kernel.clone()),
        ("System", machine.system.clone()),
        ("Compiler", machine.compiler.clone()),
        ("Version", format!("queens {}, {} build", machine.queens_version, machine.build())),
        ("Budget", format!("{} s for one count by a strategy", run.budget_seconds)),
    ];
    let question = (!run.question.is_plain()).then(|| ("Counted", run.question.to_string()));
    let rows = question.into_iter().chain(facts).map(|(name, value)| vec![name.into(), value]).collect();
    Table { rows, ..Table::new("This run", &["Setting", "Value"], 2) }
}

fn time_or_reason(row: &Row) -> String {
    row.median().map_or_else(|| reason(row.status).into(), time)
}

/// Why there is no time.
pub(crate) fn reason(status: Status) -> &'static str {
    match status {
        Status::Ok => NONE,
        Status::Wrong => "wrong answer",
        Status::Unreadable => "unreadable",
        Status::Failed => "failed",
        Status::LeftOut => "left out",
        Status::CutOff => "cut off",
    }
}

fn spread(row: &Row) -> String {
    let Some(timing) = row.timing() else { return NONE.into() };
    let flag = if timing.is_noisy() { "noisy " } else { "" };
    cell(timing.spread(), |spread| format!("{flag}±{}", percent(spread)))
}
