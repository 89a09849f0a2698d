//! What each of the report's plots shows.

use queens_core::MAX_N;

use super::chart::{self, Bar, Lines, Scale, Series};
use super::complexity::GUIDES;
use super::document::Figure;
use crate::Results;
use crate::results::{Row, Solver};
use crate::units::time;

pub(super) struct Plot {
    pub file: &'static str,
    caption: &'static str,
    /// Its title and its SVG, if the results hold anything for it.
    chart: fn(&Results) -> Option<(String, String)>,
}

pub(super) const ALL: [&Plot; 5] = [&TIME, &NODES, &DEPTH, &THREADS, &KERNELS];

pub(super) const TIME: Plot = Plot {
    file: "time.svg",
    caption: "A lower line is a constant factor gained; a flatter one is a better algorithm. The dashed guides are nⁿ \
              and n! steps of a nanosecond each.",
    chart: time_by_n,
};
pub(super) const NODES: Plot = Plot {
    file: "nodes.svg",
    caption: "Node counts are exact, and the same on every machine. Strategies that search the same tree share a line.",
    chart: nodes_by_n,
};
pub(super) const DEPTH: Plot = Plot {
    file: "depth.svg",
    caption: "Without pruning, each level is n times as wide as the last. With it, the tree narrows before the board is \
              full. A search that places one colour of square at a time counts depth within that colour.",
    chart: nodes_by_depth,
};
pub(super) const THREADS: Plot = Plot {
    file: "threads.svg",
    caption: "Time on one thread divided by time on more, each strategy at its largest size.",
    chart: speed_up,
};
pub(super) const KERNELS: Plot = Plot {
    file: "kernels.svg",
    caption: "The same nodes on each instruction set that this processor has. Shorter is faster.",
    chart: time_by_kernel,
};

impl Plot {
    pub(super) fn draw(&self, results: &Results) -> Option<Figure> {
        (self.chart)(results).map(|(title, svg)| Figure { file: self.file, title, caption: self.caption, svg })
    }
}

fn time_by_n(results: &Results) -> Option<(String, String)> {
    titled(Lines {
        title: "Time by board size, on one thread".into(),
        x_label: "n",
        y_label: "time (log scale)",
        scale: Scale::Log(|exponent| time(10f64.powi(exponent)).replace(".00", "").replace(".0 ", " ")),
        series: by_n(results, Row::median),
        guides: guides(1e-9),
    })
}

fn nodes_by_n(results: &Results) -> Option<(String, String)> {
    titled(Lines {
        title: "Nodes by board size".into(),
        x_label: "n",
        y_label: "nodes (log scale)",
        scale: Scale::Log(power_of_ten),
        series: by_n(results, Row::some_nodes),
        guides: guides(1.0),
    })
}

/// At the largest size that the most strategies reached.
fn nodes_by_depth(results: &Results) -> Option<(String, String)> {
    let depths = |solver, n| results.at(solver, n).map_or(&[][..], |row| &row.nodes_by_depth);
    let n = (0..=MAX_N).max_by_key(|&n| results.strategies().filter(|solver| !depths(solver, n).is_empty()).count())?;
    titled(Lines {
        title: format!("Nodes at each depth of the tree, n = {n}"),
        x_label: "depth: queens placed",
        y_label: "nodes (log scale)",
        scale: Scale::Log(power_of_ten),
        series: each_solver(results, |solver| {
            let filled = (1..).zip(depths(solver, n)).filter(|(_, nodes)| nodes.0 > 0);
            filled.map(|(depth, nodes)| (f64::from(depth), nodes.0 as f64)).collect()
        }),
        guides: Vec::new(),
    })
}

fn speed_up(results: &Results) -> Option<(String, String)> {
    let most = results.rows.iter().filter(|row| row.median().is_some()).map(|row| row.threads).max()? as f64;
    titled(Lines {
        title: "Speed-up by threads".into(),
        x_label: "threads",
        y_label: "speed-up",
        scale: Scale::Linear(|ratio| format!("{ratio}×")),
        series: each_solver(results, |solver| {
            let rows = results.by_threads(solver);
            rows.iter().filter_map(|row| Some((row.threads as f64, rows[0].median()? / row.median()?))).collect()
        }),
        guides: vec![("ideal".into(), vec![(1.0, 1.0), (most, most)])],
    })
}

fn time_by_kernel(results: &Results) -> Option<(String, String)> {
    let ranked = results.solvers.iter().enumerate();
    let rows = ranked.flat_map(|(rank, solver)| results.by_kernel(solver).into_iter().map(move |row| (rank, row)));
    let timed: Vec<(usize, &Row, f64)> = rows.filter_map(|(rank, row)| Some((rank, row, row.median()?))).collect();
    let &(first_rank, first, _) = timed.first()?;
    let is_one_strategy = timed.iter().all(|&(rank, ..)| rank == first_rank);
    let bar = |&(rank, row, seconds): &(usize, &Row, f64)| {
        let kernel = row.kernel.clone().unwrap_or_default();
        let name = if is_one_strategy { kernel } else { format!("{} {}, {kernel}", row.strategy, row.n) };
        Bar { name, rank, value: seconds * 1e3, shown: time(seconds) }
    };
    let of = if is_one_strategy { format!(": {} at n = {}", first.strategy, first.n) } else { String::new() };
    let title = format!("Time by kernel{of}");
    chart::bars(&title, "milliseconds", &timed.iter().map(bar).collect::<Vec<_>>()).map(|svg| (title, svg))
}

fn titled(lines: Lines) -> Option<(String, String)> {
    Some((lines.title.clone(), lines.draw()?))
}

fn each_solver<'a>(results: &'a Results, points: impl Fn(&'a Solver) -> Vec<(f64, f64)>) -> Vec<Series> {
    let series =
        |(rank, solver): (usize, &'a Solver)| Series { name: solver.name.clone(), rank, points: points(solver) };
    results.solvers.iter().enumerate().map(series).collect()
}

fn by_n(results: &Results, value: fn(&Row) -> Option<f64>) -> Vec<Series> {
    each_solver(results, |solver| results.climb(solver).filter_map(|row| Some((row.n as f64, value(row)?))).collect())
}

fn guides(unit: f64) -> Vec<(String, Vec<(f64, f64)>)> {
    GUIDES.map(|guide| (guide.name.into(), (1..=MAX_N).map(|n| (n as f64, (guide.at)(n) * unit)).collect())).into()
}

/// `10⁶`.
fn power_of_ten(exponent: i32) -> String {
    let raised = exponent.to_string().into_bytes().into_iter().map(|digit| digit.wrapping_sub(b'0'));
    match exponent {
        0..=2 => 10f64.powi(exponent).to_string(),
        _ => "10".chars().chain(raised.filter_map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.into()))).collect(),
    }
}
