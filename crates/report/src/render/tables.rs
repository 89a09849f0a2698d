//! The tables of raw measurements: by size, by threads and by kernel, and the run's circumstances.

use super::document::{NONE, Table, cell};
use crate::Results;
use crate::results::{Count, Row, Solver, Status};
use crate::units::{grouped, percent, time, times};

pub(super) fn sizes(results: &Results, solver: &Solver) -> Table {
    let header = ["n", "Solutions", "Nodes", "Checks", "Time", "Spread", "Per node", "To best"];
    let mut table = Table::new(format!("Every size: {}", solver.name), &header, 0);
    let count = |count: Option<Count>| cell(count, |count| grouped(count.0));
    for row in results.climb(solver) {
        let best = results.solvers.iter().filter_map(|other| results.at(other, row.n)?.median()).reduce(f64::min);
        table.rows.push(vec![
            row.n.to_string(),
            count(row.solutions),
            count(row.nodes),
            count(row.checks),
            time_or_reason(row),
            spread(row),
            cell(row.median().zip(row.some_nodes()), |(seconds, nodes)| time(seconds / nodes)),
            cell(row.median().zip(best), |(seconds, best)| times(seconds / best)),
        ]);
    }
    table
}

pub(super) fn threads(results: &Results) -> Option<Table> {
    let header = ["Strategy", "n", "Threads", "Time", "Spread", "Speed-up"];
    let mut table = Table::new("What more cores add", &header, 1);
    for rows in results.strategies().map(|strategy| results.by_threads(strategy)) {
        for row in &rows {
            let speed_up = cell(rows[0].median().zip(row.median()), |(alone, shared)| times(alone / shared));
            let (name, n, threads) = (row.strategy.clone(), row.n.to_string(), row.threads.to_string());
            table.rows.push(vec![name, n, threads, time_or_reason(row), spread(row), speed_up]);
        }
    }
    (!table.rows.is_empty()).then_some(table)
}

pub(super) fn kernels(results: &Results) -> Option<Table> {
    let mut table = Table::new("Time by kernel", &["Strategy", "Kernel", "n", "Time", "Spread", "To best"], 2);
    for rows in results.strategies().map(|strategy| results.by_kernel(strategy)) {
        let best = rows.iter().filter_map(|row| row.median()).reduce(f64::min);
        for row in rows {
            let to_best = cell(row.median().zip(best), |(seconds, best)| times(seconds / best));
            let (name, kernel, n) = (row.strategy.clone(), row.kernel.clone().unwrap_or_default(), row.n.to_string());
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
        ("Budget", format!("{} s for one count", run.budget_seconds)),
    ];
    let rows = facts.into_iter().map(|(name, value)| vec![name.into(), value]).collect();
    Table { rows, ..Table::new("This run", &["Setting", "Value"], 2) }
}

fn time_or_reason(row: &Row) -> String {
    match row.status {
        Status::Ok => cell(row.median(), time),
        Status::Wrong => "wrong answer".into(),
        Status::Failed => "failed".into(),
        Status::LeftOut => "left out".into(),
        Status::CutOff => "cut off".into(),
    }
}

fn spread(row: &Row) -> String {
    let Some(timing) = row.timing() else { return NONE.into() };
    let flag = if timing.is_noisy() { "noisy " } else { "" };
    cell(timing.spread(), |spread| format!("{flag}±{}", percent(spread)))
}
