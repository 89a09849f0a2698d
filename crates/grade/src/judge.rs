//! From what an answer says to its verdict.

use std::collections::{HashMap, HashSet};
use std::io;

use queens_board::read::{self, Counted, Remedy, Stated};
use queens_board::{Board, Chessman, Doubt, Entry, ReadError, Reading, Surface};
use queens_core::Piece;

use crate::counts::Truths;
use crate::problem::Problem;
use crate::verdict::Unreadable;
use crate::{Census, Count, Demand, Judged, Task, Total, Verdict, fault, hints, log};

/// Reads an answer and judges it. An answer that cannot be read, for whatever cause, gets a verdict that says so.
pub fn judge(task: &Task, answer: impl io::Read) -> Verdict {
    let verdict = match task.log {
        true => log::replay(task, answer).map(|replay| Verdict { replay: Some(replay), ..Verdict::blank(task) }),
        false => read::answer(answer, &task.reading())
            .map_err(|error| unread(error, task))
            .and_then(|read| verdict(read, task)),
    };
    verdict.unwrap_or_else(|unreadable| Verdict { unreadable: Some(unreadable), ..Verdict::blank(task) })
}

pub(crate) fn unread(error: ReadError, task: &Task) -> Unreadable {
    match error {
        // With no size there is nothing that a count could be set against.
        ReadError::Line { remedies: [Remedy::CountPattern], .. } if task.n().is_none() => {
            Unreadable::new(error, &[Remedy::Size, Remedy::CountPattern, Remedy::Counts])
        }
        ReadError::Line { remedies, .. } => Unreadable::new(error, remedies),
        _ => Unreadable::new(error, &[]),
    }
}

fn verdict(reading: Reading, task: &Task) -> Result<Verdict, Unreadable> {
    let Reading { entries, form, counts, captions, .. } = reading;
    let lists_all = task.demand == Demand::All || task.demand == Demand::CountOrAll && counts.is_empty();
    let n = match task.n() {
        None if lists_all && !entries.is_empty() => Some(commonest_size(&entries)?),
        n => n,
    };
    let doubts = Vec::from_iter(entries.iter().find_map(|entry| overruled(entry, task)));
    let has_rooks = entries.first().is_some_and(|entry| entry.board.count(Chessman::Rook) > 0);
    let lack = task.room.and_then(|room| room(fault::bytes_to_judge(&entries, task)).err());
    lack.map_or(Ok(()), |lack| Err(Unreadable::new(format!("to judge these boards, {lack}"), &[])))?;
    let boards = fault::judge_boards(entries, n, task);
    let surface = task.surface.or(boards.first().map(|judged| judged.surface)).unwrap_or_default();
    let mut verdict = Verdict { n, form, captions, doubts, ..Verdict::blank(task) };
    verdict.counts = judge_counts(&counts, &boards, surface, task)?;
    match n {
        Some(n) if !counts.is_empty() && boards.is_empty() => require_size(&verdict.counts, n)?,
        Some(n) if boards.is_empty() => verdict.counts = vec![silence(n, surface, task)?],
        Some(n) if lists_all => verdict.census = Some(census(&boards, n, surface, task)?),
        Some(_)
            if task.demand == Demand::Count && counts.is_empty() && boards.iter().all(|one| one.fault.is_none()) =>
        {
            return Err(Unreadable::new("the answer shows boards, but gives no count", &[Remedy::CountPattern]));
        }
        None if boards.is_empty() && counts.is_empty() => return Err(Unreadable::new(ReadError::NoBoard, &[])),
        _ => {}
    }
    let wants_boards = matches!(task.demand, Demand::One | Demand::All);
    verdict.lacks_boards = wants_boards && boards.is_empty() && verdict.counts.iter().any(|count| count.stated > 0);
    verdict.could_be_rooks = has_rooks && task.piece == Piece::Queen;
    verdict.boards = boards;
    verdict.hints = hints::of(&verdict, task, surface);
    Ok(verdict)
}

/// The side of most of the square boards, so that one stray board is the one called wrong.
fn commonest_size(entries: &[Entry]) -> Result<usize, Unreadable> {
    let mut sizes = HashMap::<usize, usize>::new();
    for Entry { board, .. } in entries.iter().filter(|entry| entry.board.rows() == entry.board.cols()) {
        *sizes.entry(board.rows()).or_default() += 1;
    }
    let Entry { board, line, .. } = &entries[0];
    let commonest = sizes.into_iter().max_by_key(|&(n, count)| (count, n == board.rows(), n));
    let (rows, cols) = (board.rows(), board.cols());
    let cause = format!("line {line}: a listing of every solution needs square boards, but this one is {rows}×{cols}");
    commonest.map(|(n, _)| n).ok_or(Unreadable::new(cause, &[]))
}

fn overruled(entry: &Entry, task: &Task) -> Option<Doubt> {
    let (own, asked) = entry.surface.zip(task.surface).filter(|(own, asked)| own != asked)?;
    Some(Doubt::new(entry.line, format!("the input names the surface {own}, but it is judged on the {asked}")))
}

fn judge_counts(counts: &[Stated], boards: &[Judged], surface: Surface, task: &Task) -> Result<Vec<Count>, Unreadable> {
    let mut shown = HashMap::<usize, u128>::new();
    if matches!(task.demand, Demand::Any | Demand::One) && !counts.is_empty() {
        for alike in boards.chunk_by(|one, next| one.board.rows() == next.board.rows()) {
            *shown.entry(alike[0].board.rows()).or_default() += alike.len() as u128;
        }
    }
    let totals = counts.iter().filter(|stated| stated.of == Counted::All);
    let (has_total, mut truths) = (HashSet::<_>::from_iter(totals.map(|stated| stated.size)), Truths::default());
    let judge = |&(mut stated): &Stated| {
        let line = stated.line;
        let Some(n) = stated
            .size
            .or(task.n())
            .filter(|_| task.n().is_some() || task.demand == Demand::Table || !boards.is_empty())
        else {
            let what = if stated.count == 0 {
                "the list is empty, so there is no board"
            } else {
                "this is a count, and no board"
            };
            return Err(Unreadable::new(format!("line {line}: {what}"), &[Remedy::Size, Remedy::Counts]));
        };
        let problem = task.problem(n, surface);
        // Many call all 92 solutions distinct. With no total beside it, such a count is the total.
        if !has_total.contains(&stated.size) {
            if is_only_up_to_symmetry(&problem, stated.count) && shown.get(&n) != Some(&stated.count) {
                return Err(Unreadable::new(
                    format!("line {line}: this counts the solutions up to symmetry, and no total is given"),
                    &[],
                ));
            }
            stated.of = Counted::All;
        }
        let is_shown = stated.of == Counted::All
            && shown.get(&n) == Some(&stated.count)
            && problem.known_count() != Some(stated.count);
        let Some(total) = is_shown.then_some(Total::Shown).or_else(|| truths.total(&stated, &problem)) else {
            let cause = format!(
                "line {line}: this count for n = {n} is not known, and is too large to find, so it cannot be judged"
            );
            return Err(Unreadable::new(cause, &[]));
        };
        Ok(Count { line, n, stated: stated.count, of: stated.of, total, of_a_puzzle: problem.puzzle.is_some() })
    };
    counts.iter().map(judge).collect()
}

fn is_only_up_to_symmetry(problem: &Problem<'_>, count: u128) -> bool {
    problem.known_distinct() == Some(count) && problem.known_count() != Some(count)
}

/// An answer with no board must count the size that was asked for.
fn require_size(counts: &[Count], n: usize) -> Result<(), Unreadable> {
    let Count { line, n: other, .. } = counts[0];
    let cause = format!("line {line}: the count here is for n = {other}, and none is for n = {n}");
    counts.iter().any(|count| count.n == n).then_some(()).ok_or(Unreadable::new(cause, &[Remedy::CountPattern]))
}

/// A blank answer is the right listing where there is no solution. Anywhere else it says nothing.
fn silence(n: usize, surface: Surface, task: &Task) -> Result<Count, Unreadable> {
    let problem = task.problem(n, surface);
    match task.ended_well && task.demand != Demand::Count && problem.is_solvable() == Some(false) {
        true => {
            let of_a_puzzle = problem.puzzle.is_some();
            Ok(Count { line: 1, n, stated: 0, of: Counted::All, total: Total::Exactly(0), of_a_puzzle })
        }
        false => Err(Unreadable::new("line 1: the answer is empty: it has no board and no count", &[])),
    }
}

fn census(boards: &[Judged], n: usize, surface: Surface, task: &Task) -> Result<Census, Unreadable> {
    if task.partial {
        return Err(Unreadable::new(
            "a listing of every solution needs full boards, each once, and not partial ones",
            &[],
        ));
    }
    if let Some(Judged { line, surface: other, .. }) = boards.iter().find(|judged| judged.surface != surface) {
        let cause =
            format!("line {line}: a listing of every solution needs one surface, not both {surface} and {other}");
        return Err(Unreadable::new(cause, &[]));
    }
    let unknown = || Census { n, present: 0, expected: None, missing: Vec::<Board>::new() };
    let has_faults = boards.iter().any(|judged| judged.fault.is_some());
    let census = Census::of(boards, &task.problem(n, surface)).or_else(|| has_faults.then(unknown));
    census.ok_or(Unreadable::new(format!("n = {n} is too large to list every solution on the {surface}"), &[]))
}
