//! Marks a solver that gave a wrong answer or none, wherever it appears, and shows what it printed.

use super::document::{Table, cell};
use crate::Results;
use crate::results::{Fault, Solver, Status};
use crate::units::{grouped, listed, ranges};

/// Each status that is a fault, its mark, and what the solver gave. The worst is first.
const MARKS: [(Status, &str, &str); 3] = [
    (Status::Wrong, "wrong", "a wrong answer"),
    (Status::Failed, "failed", "no answer"),
    (Status::Unreadable, "unreadable", "an answer that could not be read"),
];

/// The mark for the worst of these statuses, if any is a fault.
pub(super) fn mark(statuses: impl Iterator<Item = Status>) -> Option<&'static str> {
    let worst = statuses.filter_map(|status| MARKS.iter().position(|&(fault, ..)| fault == status)).min();
    worst.map(|place| MARKS[place].1)
}

/// A name, with the mark for these statuses: `student (wrong)`.
pub(super) fn with_mark(name: &str, statuses: impl Iterator<Item = Status>) -> String {
    mark(statuses).map_or_else(|| name.into(), |mark| format!("{name} ({mark})"))
}

/// A solver's name, with its mark if it has earned one at any size.
pub(super) fn marked(results: &Results, solver: &Solver) -> String {
    let statuses = Vec::from_iter(results.rows_of(solver).map(|row| row.status));
    match unjudged(&statuses).filter(|_| solver.is_peer()) {
        Some((mark, _)) => format!("{} ({mark})", solver.name),
        None => with_mark(&solver.name, statuses.into_iter()),
    }
}

/// For a peer with no verdict at any size, its mark and the reason.
pub(super) fn unjudged(statuses: &[Status]) -> Option<(&'static str, &'static str)> {
    match statuses {
        [] => Some(("not run", "was never judged: the run ended before its turn")),
        _ if statuses.iter().all(|status| status.is_over_budget()) => {
            Some(("timed out", "was never judged: it did not end in time. A larger --budget gives it longer"))
        }
        _ => None,
    }
}

/// `student gave a wrong answer at n = 6 to 9, and no answer at n = 10`, from each size and its status.
pub(super) fn sentence(name: &str, statuses: &[(usize, Status)]) -> Option<String> {
    let part = |(fault, _, answer)| {
        let sizes = ranges(statuses.iter().filter(|&&(_, status)| status == fault).map(|&(n, _)| n));
        (!sizes.is_empty()).then(|| format!("{answer} at n = {}", listed(&sizes)))
    };
    let parts = MARKS.into_iter().filter_map(part);
    parts.reduce(|wrong, failed| format!("{wrong}, and {failed}")).map(|faults| format!("{name} gave {faults}"))
}

/// The [`sentence`] of each solver that was at fault in a count.
pub(super) fn summary(results: &Results) -> Option<String> {
    let sentences = results.solvers.iter().filter_map(|solver| {
        let statuses: Vec<_> = results.rows_of(solver).map(|row| (row.n, row.status)).collect();
        match unjudged(&Vec::from_iter(statuses.iter().map(|&(_, status)| status))).filter(|_| solver.is_peer()) {
            Some((_, why)) => Some(format!("The peer {} {why}.", solver.name)),
            None => Some(format!("The solver {}.", sentence(&solver.name, &statuses)?)),
        }
    });
    sentences.reduce(|before, sentence| format!("{before} {sentence}"))
}

/// What a peer printed wherever it was at fault, if the results hold that.
pub(super) fn table<'a>(
    results: &Results,
    name: &str,
    faults: impl Iterator<Item = (usize, &'a Option<Fault>)>,
) -> Option<Table> {
    let header = ["n", "Right count", "Its status", "What was wrong", "What it printed", "The end of its stderr"];
    let mut table = Table::new(format!("What {name} printed"), &header, header.len());
    let line = |(n, fault): (usize, &Option<Fault>)| {
        let Fault { reason, exit, stdout, stderr } = fault.clone()?;
        let [stdout, stderr] = [stdout, stderr].map(|printed| printed.unwrap_or_else(|| "nothing".into()));
        Some(vec![
            n.to_string(),
            cell(results.run.question.published(n), grouped),
            cell(exit, |exit| exit),
            reason,
            stdout,
            stderr,
        ])
    };
    table.rows.extend(faults.filter_map(line));
    (!table.rows.is_empty()).then_some(table)
}
