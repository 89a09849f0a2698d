//! What the report says, and in what order.

use queens_core::{Piece, Surface, counted};

use super::document::{Block, Table};
use super::plots::{self, Plot};
use super::{complexity, faults, findings, first, growth, start_up, tables};
use crate::results::{Kind, PEER_ALLOWANCE_SECONDS, Solver};
use crate::timing::NOISY;
use crate::units::percent;
use crate::{Question, Results};

pub(super) fn blocks(results: &Results) -> Vec<Block> {
    let mut blocks = vec![Block::Paragraph(introduction(results))];
    blocks.extend(findings::cautions(results).into_iter().map(Block::Caution));
    let (has_counts, has_first) = (!results.rows.is_empty(), !results.first.is_empty());
    let sections = [
        has_counts.then(|| complexity(results)),
        has_first.then(|| first_solutions(results)),
        hardware(results),
        has_counts.then(|| every_count(results)),
        has_first.then(|| every_search(results)),
    ];
    blocks.extend(sections.into_iter().flatten().flatten());
    blocks.extend([Block::Section("This run"), Block::Table(tables::run(results))]);
    blocks.retain(|block| !block.is_empty());
    let titles = blocks.iter().filter_map(|block| if let Block::Section(title) = block { Some(*title) } else { None });
    blocks.insert(1, Block::Contents(titles.collect()));
    blocks
}

fn introduction(results: &Results) -> String {
    let question @ Question { piece, surface } = results.run.question;
    let board = if surface == Surface::Plane { "board" } else { surface.name() };
    let mut text =
        format!("How many ways can n {}s stand on an n × n {board} with none attacking another?", piece.name());
    if piece == Piece::Amazon {
        text += " An amazon moves as a queen and as a knight.";
    }
    if !question.has_size(6) {
        text += " A torus is a board whose opposite edges are joined. It has solutions only if n is prime to 6, so only \
                 those sizes are timed.";
    }
    if !results.rows.is_empty() {
        text += &format!(
            " Each strategy here counted them on ever larger boards, with {} s allowed for a count. Every answer was \
             checked against the published one{}.",
            results.run.budget_seconds,
            if question.is_plain() { "" } else { " or, where there is none, against the fastest counter's" }
        );
    }
    if results.has_peers() {
        text += &format!(
            " A peer is another program, which runs on what threads it likes, and is ended only {PEER_ALLOWANCE_SECONDS} s later than a \
             strategy would be, since it has to start up."
        );
    }
    if !results.first.is_empty() {
        text += " Finding just one way is another problem, and has a table of its own.";
    }
    format!("{text} Machine: {}, {}.", results.machine.processor, counted(results.machine.cores, "core"))
}

fn complexity(results: &Results) -> Vec<Block> {
    let mut blocks = vec![
        Block::Section("Complexity"),
        Block::Table(complexity::table(results)),
        Block::Note(complexity::caption(results)),
        figures(results, &[&plots::TIME, &plots::NODES]),
    ];
    let steps = findings::steps(results);
    if !steps.is_empty() {
        blocks.extend([Block::Section("What each step bought"), Block::List(steps)]);
    }
    if let Some(tables) = growth::tables(results) {
        let key = "Growth rises with n, so compare strategies within a column. There is a column for the sizes at which each one stopped.";
        blocks.extend([Block::Section("Growth by size"), Block::Paragraph(key.into())]);
        blocks.extend(tables.map(Block::Table));
    }
    if let Some(table) = tables::depths(results) {
        blocks.extend([
            Block::Section("The shape of each tree"),
            figures(results, &[&plots::DEPTH]),
            Block::Table(table),
        ]);
    }
    blocks
}

fn first_solutions(results: &Results) -> Vec<Block> {
    let [times, nodes] = first::summary(&results.first);
    vec![
        Block::Section("First solutions"),
        Block::Subsection(times.title.clone()),
        Block::Table(times),
        Block::Subsection(nodes.title.clone()),
        Block::Table(nodes),
        Block::Note(first::caption(results)),
        Block::List(first::steps(&results.first)),
        figures(results, &first::PLOTS),
    ]
}

fn hardware(results: &Results) -> Option<Vec<Block>> {
    let tables: Vec<Table> = [tables::threads(results), tables::kernels(results)].into_iter().flatten().collect();
    let opening = [Block::Section("Cores and kernels"), figures(results, &[&plots::THREADS, &plots::KERNELS])];
    (!tables.is_empty()).then(|| opening.into_iter().chain(tables.into_iter().map(Block::Table)).collect())
}

fn every_count(results: &Results) -> Vec<Block> {
    let key = format!(
        "Each strategy ran on one thread. Solutions include rotations and reflections. Checks are the work of \
         rejecting: full boards validated, or squares tested. Time is the median of the samples, and its spread is \
         half the distance between their quartiles; above {} it is marked noisy. The last column is the time divided \
         by the best at that size.",
        percent(NOISY).replace(".0", "")
    );
    let mut blocks = vec![Block::Section("Every count"), Block::Paragraph(key)];
    for solver in &results.solvers {
        blocks
            .extend([Block::Subsection(faults::marked(results, solver)), Block::Table(tables::sizes(results, solver))]);
        blocks.extend(note_on_sizes(results, solver).map(Block::Note));
        blocks.extend(
            faults::table(results, &solver.name, results.rows_of(solver).map(|row| (row.n, &row.fault)))
                .map(Block::Table),
        );
    }
    blocks
}

fn every_search(results: &Results) -> Vec<Block> {
    let tables = first::by_size(&results.first).into_iter();
    let titled = tables.flat_map(under_its_title);
    let faults = results.first.finders.iter().filter_map(|finder| {
        faults::table(results, &finder.name, results.first.of(finder).map(|search| (search.n, &search.fault)))
    });
    let key = "Where a seed matters, ± is half the distance between the quartiles of the seeds.";
    [Block::Section("Every first solution"), Block::Paragraph(key.into())]
        .into_iter()
        .chain(titled.chain(faults.flat_map(under_its_title)))
        .collect()
}

fn under_its_title(table: Table) -> [Block; 2] {
    [Block::Subsection(table.title.clone()), Block::Table(table)]
}

fn figures(results: &Results, wanted: &[&Plot]) -> Block {
    Block::Figures(wanted.iter().filter_map(|plot| plot.draw(results)).collect())
}

fn note_on_sizes(results: &Results, solver: &Solver) -> Option<String> {
    let budget = results.run.budget_seconds;
    let left_out = results.climb(solver).find(|row| row.status.is_over_budget()).map(|row| {
        let why = if solver.is_peer() { "they would take over" } else { "they do not fit the budget of" };
        format!("Sizes from n = {} up are left out: {why} {budget} s.", row.n)
    });
    let peer = match &solver.kind {
        Kind::Peer { command, .. } => {
            let start_up = start_up::shown(solver, results).map(|start_up| {
                format!(" It takes {start_up} to start. Where that is more than half of a time, there is no ratio.")
            });
            let own = match results.rows_of(solver).any(|row| !row.own.is_empty()) {
                true => {
                    " Its own figures are what it printed, and are not checked. Ratios and growth use its own time."
                }
                false => "",
            };
            Some(format!(
                "Timed as a whole process, on what threads it likes, so start-up is included.{}{own} Command: {command}",
                start_up.unwrap_or_default()
            ))
        }
        Kind::Strategy { .. } => None,
    };
    [left_out, peer].into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
}
