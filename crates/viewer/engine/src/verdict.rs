//! The judge's verdict on a pasted answer, with a few boards to draw.

use queens_board::Chessman;
use queens_core::{Job, MAX_N, Surface};
use queens_grade::{Demand, Exhibit, Outcome, Remedy, Task, judge};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::position::{Position, Square};

/// The most pieces that are drawn on wrong boards, since crowded boards are slow to draw.
const MOST_PIECES: usize = 12 * MAX_N;
/// The most attacks that are drawn on a board. One with a queen in each row has fewer.
const MOST_ATTACKS: usize = 3 * MAX_N;
/// The characters of the report that are shown. A browser is slow to lay out many more.
const LONGEST_REPORT: usize = 20_000;

/// The boxes and fields of the page. With `size`, the answer must keep to the position.
#[derive(Deserialize)]
pub(crate) struct Question {
    position: Position,
    size: bool,
    all: bool,
    last: bool,
    counts: bool,
    queen: Option<char>,
    pattern: Option<String>,
    skip: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Verdict {
    outcome: &'static str,
    /// The reason, any hint, and which of the page's controls could help.
    reason: String,
    /// Whether one of those is among the settings for an answer that is misread.
    is_misread: bool,
    /// Whether the answer could not be judged without a size, and so was given the position's.
    took_size: bool,
    doubts: Vec<String>,
    report: String,
    wrong: Vec<Drawing>,
    wrong_in_all: usize,
    missing: Vec<Drawing>,
    /// Where that is known.
    missing_in_all: Option<u128>,
}

#[derive(Serialize)]
struct Drawing {
    caption: String,
    rows: usize,
    columns: usize,
    pieces: Vec<(usize, usize, &'static str)>,
    attacks: Vec<(Square, Square)>,
}

pub(crate) fn of(question: &Question, answer: &[u8]) -> Result<Verdict> {
    let Question { ref position, size, all, last, counts, queen, ref pattern, ref skip } = *question;
    let demand = match (counts, all) {
        (true, _) => Demand::Table,
        (_, true) => Demand::All,
        _ => Demand::Any,
    };
    let (Job { piece, surface, .. }, puzzle) = (position.job()?, size.then(|| position.puzzle()).transpose()?);
    // The plane is the page's default, which leaves an answer to name its own surface.
    let surface = Some(surface).filter(|&surface| surface != Surface::Plane);
    let count_pattern = pattern.as_deref().map(str::parse).transpose();
    let count_pattern = count_pattern.map_err(|error| format!("“A pattern for the count” cannot be used: {error}"))?;
    let task =
        Task { demand, puzzle, piece, surface, last, queen, count_pattern, skip: skip.clone(), ..Task::default() };
    let mut verdict = judge(&task, answer);
    let took_size = !size && verdict.remedies().contains(&Remedy::Size);
    if took_size {
        verdict = judge(&Task { size: Some(position.n), ..task }, answer);
    }

    let mut pieces = 0;
    let wrong = verdict.wrong_boards().into_iter().filter_map(drawing).take_while(|drawing| {
        let has_room = pieces < MOST_PIECES;
        pieces += drawing.pieces.len();
        has_room
    });
    let mut report = if verdict.outcome() == Outcome::Unreadable { String::new() } else { verdict.to_string() };
    if let Some((cut, _)) = report.char_indices().nth(LONGEST_REPORT) {
        report.replace_range(cut.., "…\n(`queens check` prints the rest)");
    }
    Ok(Verdict {
        outcome: verdict.outcome().name(),
        reason: verdict.explain(control),
        is_misread: verdict
            .remedies()
            .iter()
            .any(|remedy| matches!(remedy, Remedy::Queen | Remedy::CountPattern | Remedy::Skip)),
        took_size,
        doubts: verdict.doubts().iter().map(ToString::to_string).collect(),
        report,
        wrong: wrong.collect(),
        wrong_in_all: verdict.boards().iter().filter(|judged| judged.fault.is_some()).count(),
        missing: verdict.missing_boards().into_iter().filter_map(drawing).collect(),
        missing_in_all: verdict.census().and_then(|census| census.missing_in_all()),
    })
}

/// The page's control for a setting, if it has one.
fn control(remedy: Remedy) -> Option<&'static str> {
    match remedy {
        Remedy::CountPattern => Some("“A pattern for the count”"),
        Remedy::Log => Some("the tab “Yours”"),
        Remedy::Counts => Some("the box “A table of sizes and counts”"),
        Remedy::Last => Some("the box “Only the last board counts”"),
        Remedy::Queen => Some("“The queen's symbol”"),
        Remedy::Skip => Some("“Leave out lines with”"),
        Remedy::Rooks => Some("the menu in the page's title"),
        _ => None,
    }
}

/// `None` for a board too large to make out.
fn drawing(Exhibit { caption, board, attacks, .. }: Exhibit) -> Option<Drawing> {
    (board.rows().max(board.cols()) <= MAX_N).then(|| Drawing {
        caption,
        rows: board.rows(),
        columns: board.cols(),
        pieces: board.pieces().map(|(row, column, man)| (row, column, Chessman::name(man))).collect(),
        attacks: attacks.iter().take(MOST_ATTACKS).map(|attack| (attack.from, attack.to)).collect(),
    })
}
