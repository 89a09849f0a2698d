//! The judge's reading of a reader's log, as steps that the page can play.

use queens_board::Board;
use queens_grade::{Demand, Misstep, Slip, Step, Task, judge};
use serde::Serialize;

use crate::position::Square;

#[derive(Serialize)]
pub(crate) struct Reading {
    outcome: &'static str,
    reason: String,
    /// Each step before the first wrong one: its line, what happens, and its row and column.
    events: Vec<(usize, &'static str, usize, usize)>,
    fault: Option<Fault>,
}

/// The first wrong step, and what to draw of it.
#[derive(Serialize)]
struct Fault {
    line: usize,
    sentence: String,
    /// The queens that stand when it comes.
    standing: Vec<Square>,
    square: Option<Square>,
    attacker: Option<Square>,
    /// The solution that is lost, or the board that is reported.
    board: Vec<Square>,
}

/// With `all`, the search must lose no solution.
pub(crate) fn of(n: usize, all: bool, log: &[u8]) -> Reading {
    let verdict = judge(&Task { log: true, ..Task::new(if all { Demand::All } else { Demand::Any }, n) }, log);
    let events = verdict.replay().into_iter().flat_map(|replay| replay.steps()).map(|(line, step)| match step {
        Step::Place((row, column)) => (line, "place", row, column),
        Step::Remove((row, column)) => (line, "remove", row, column),
        Step::Solution => (line, "solution", 0, 0),
    });
    let misstep = verdict.replay().and_then(|replay| replay.misstep.as_ref());
    Reading {
        outcome: verdict.outcome().name(),
        reason: verdict.reason(),
        events: events.collect(),
        fault: misstep.map(|misstep| fault(n, misstep, verdict.reason())),
    }
}

fn fault(n: usize, Misstep { line, board: standing, slip, .. }: &Misstep, sentence: String) -> Fault {
    let (square, attacker, board) = match slip {
        Slip::Attacked { square, by, .. } => (Some(*square), Some(*by), None),
        Slip::NeverTakenBack(square) | Slip::NotThere(square) => (Some(*square), None, None),
        Slip::Skipped { square, solution } => (Some(*square), None, Some(solution)),
        Slip::Misreported(board) => (None, None, Some(board).filter(|board| (board.rows(), board.cols()) == (n, n))),
        _ => (None, None, None),
    };
    let squares = |board: &Board| board.pieces().map(|(row, column, _)| (row, column)).collect();
    Fault {
        line: *line,
        sentence,
        standing: squares(standing),
        square,
        attacker,
        board: board.map(squares).unwrap_or_default(),
    }
}
