//! What each of the plots of counting shows.

use std::collections::BTreeSet;

use queens_core::MAX_N;

use super::chart::{Axis, Bar, Bars, Group, Lines, Looks, Picture, Point, Series};
use super::complexity::GUIDES;
use super::document::Figure;
use super::{faults, first, start_up};
use crate::Results;
use crate::results::{Count, Row, Solver};
use crate::units::{grouped, power_of_ten, round_time, time, times};

pub(super) struct Plot {
    pub file: &'static str,
    pub caption: &'static str,
    /// Its picture, if the results hold anything for it.
    pub chart: fn(&Results, &Looks<'_>) -> Option<Picture>,
}

pub(super) fn all() -> impl Iterator<Item = &'static Plot> {
    [&TIME, &NODES, &DEPTH, &THREADS, &KERNELS].into_iter().chain(first::PLOTS)
}

pub(super) const TIME: Plot = Plot {
    file: "time.svg",
    caption: "A lower line is a constant factor gained; a flatter one is a better algorithm. The dotted guides are nⁿ \
              and n! steps of a nanosecond each.",
    chart: time_by_n,
};
pub(super) const NODES: Plot = Plot {
    file: "nodes.svg",
    caption: "Node counts are exact, and the same on every machine. Strategies that search the same tree share a line, \
              with their markers moved a little apart.",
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
        let solvers = results.solvers.iter().map(|solver| solver.name.as_str());
        let looks = Looks::of(solvers.chain(results.first.finders.iter().map(|finder| finder.name.as_str())));
        let picture = (self.chart)(results, &looks)?;
        Some(Figure { file: self.file, caption: self.caption, svg: picture.svg(), title: picture.title })
    }
}

/// An SVG of times by board size. Each line has a name, and its seconds at each of `sizes`.
pub fn time_plot(title: &str, sizes: &[usize], lines: &[(&str, Vec<Option<f64>>)]) -> Option<String> {
    let looks = Looks::of(lines.iter().map(|&(name, _)| name));
    let point = |seconds: &Option<f64>| seconds.map(|value| Point { value, range: None, shown: time(value) });
    let series = |(name, seconds): &(&str, Vec<_>)| Series {
        name: (*name).into(),
        look: looks.get(name),
        points: seconds.iter().map(point).collect(),
    };
    let (title, x, series) = (title.into(), sizes.into(), lines.iter().map(series).collect());
    let (y_label, guides) = ("time (log scale)", Vec::new());
    Some(Lines { title, x, x_axis: Axis::Size, y_label, y_tick: round_time, series, guides }.draw()?.svg())
}

fn time_by_n(results: &Results, looks: &Looks<'_>) -> Option<Picture> {
    let point = |solver: &Solver, n| {
        let row = results.at(solver, n)?;
        let (value, note) =
            (row.median()?, if start_up::dominates(solver, results, row) { ", mostly start-up" } else { "" });
        Some(Point { value, range: None, shown: time(value) + note })
    };
    Lines {
        title: titled(results, "Time by board size", if results.has_peers() { "" } else { ", on one thread" }),
        x: along(results, Axis::Size),
        x_axis: Axis::Size,
        y_label: "time (log scale)",
        y_tick: round_time,
        series: each_solver(results, looks, Axis::Size, point),
        guides: guides(1e-9),
    }
    .draw()
}

fn nodes_by_n(results: &Results, looks: &Looks<'_>) -> Option<Picture> {
    let point = |row: &Row| nodes(row.nodes.or(row.own.median_nodes())?);
    let mut series = each_solver(results, looks, Axis::Size, |solver, n| point(results.at(solver, n)?));
    for (series, _) in series.iter_mut().zip(&results.solvers).filter(|(_, solver)| solver.is_peer()) {
        series.name += ", by its own count";
    }
    of_nodes(results, titled(results, "Nodes by board size", ""), Axis::Size, series, guides(1.0))
}

fn nodes_by_depth(results: &Results, looks: &Looks<'_>) -> Option<Picture> {
    let (n, question) = (results.size_for_depths()?, results.run.question);
    let by = if question.is_plain() { "at each depth of the tree" } else { "by depth" };
    let series = each_solver(results, looks, Axis::Depth, |solver, depth| {
        nodes(*results.at(solver, n)?.nodes_by_depth.get(depth.checked_sub(1)?)?)
    });
    of_nodes(results, format!("Nodes {by}, {}", question.job(n)), Axis::Depth, series, Vec::new())
}

fn speed_up(results: &Results, looks: &Looks<'_>) -> Option<Picture> {
    let bar = |solver: &Solver, threads| {
        let rows = results.by_threads(solver);
        let row = rows.iter().find(|row| row.threads == threads)?;
        let (alone, shared) = (rows[0].median()?, row.median()?);
        let detail = format!("{} at n = {}, against {} on one", time(shared), row.n, time(alone));
        let (name, look) = (faults::marked(results, solver), looks.get(&solver.name));
        Some(Bar { name, look, value: alone / shared, shown: times(alone / shared), detail })
    };
    let group = |threads: usize| Group {
        heading: format!("On {threads} threads"),
        guide: Some((threads as f64, "ideal")),
        bars: results.strategies().filter_map(|solver| bar(solver, threads)).collect(),
    };
    let threads: BTreeSet<usize> = results.rows.iter().map(|row| row.threads).filter(|&threads| threads > 1).collect();
    Bars { title: titled(results, "Speed-up by threads", ""), groups: threads.into_iter().map(group).collect() }.draw()
}

fn time_by_kernel(results: &Results, looks: &Looks<'_>) -> Option<Picture> {
    let group = |solver: &Solver| {
        let rows = results.by_kernel(solver);
        let bar = |row: &&Row| {
            let (name, value) = (row.kernel.clone()?, row.median()?);
            let each = row.some_nodes().map(|nodes| format!(", or {} a node", time(value / nodes)));
            let detail = time(value) + &each.unwrap_or_default();
            Some(Bar { name, look: looks.get(&solver.name), value, shown: time(value), detail })
        };
        let heading = format!("{} at n = {}", faults::marked(results, solver), rows.first()?.n);
        Some(Group { heading, guide: None, bars: rows.iter().filter_map(bar).collect() })
    };
    Bars { title: titled(results, "Time by kernel", ""), groups: results.strategies().filter_map(group).collect() }
        .draw()
}

fn of_nodes(
    results: &Results,
    title: String,
    x_axis: Axis,
    series: Vec<Series>,
    guides: Vec<(&'static str, Vec<(f64, f64)>)>,
) -> Option<Picture> {
    let x = along(results, x_axis);
    Lines { title, x, x_axis, y_label: "nodes (log scale)", y_tick: power_of_ten, series, guides }.draw()
}

/// No nodes have no place on a logarithmic axis.
fn nodes(Count(nodes): Count) -> Option<Point> {
    (nodes > 0).then(|| Point { value: nodes as f64, range: None, shown: grouped(nodes) })
}

/// A title that names the question or, if that is the plain one, ends with `otherwise`.
fn titled(results: &Results, title: &str, otherwise: &str) -> String {
    let question = results.run.question;
    if question.is_plain() { format!("{title}{otherwise}") } else { format!("{title}: {question}") }
}

/// Every depth, or every size that the question has.
fn along(results: &Results, axis: Axis) -> Vec<usize> {
    (0..=MAX_N).filter(|&x| axis == Axis::Depth || results.run.question.has_size(x)).collect()
}

/// Each solver's points along an axis.
fn each_solver(
    results: &Results,
    looks: &Looks<'_>,
    axis: Axis,
    point: impl Fn(&Solver, usize) -> Option<Point>,
) -> Vec<Series> {
    let series = |solver: &Solver| Series {
        name: faults::marked(results, solver),
        look: looks.get(&solver.name),
        points: along(results, axis).into_iter().map(|x| point(solver, x)).collect(),
    };
    results.solvers.iter().map(series).collect()
}

fn guides(unit: f64) -> Vec<(&'static str, Vec<(f64, f64)>)> {
    GUIDES.map(|guide| (guide.name, (1..=MAX_N).map(|n| (n as f64, (guide.at)(n) * unit)).collect())).into()
}
