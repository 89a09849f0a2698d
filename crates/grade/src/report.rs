//! A verdict in full, with the first few wrong boards drawn and their attacks marked.

use std::fmt::{self, Formatter};

use queens_board::{Board, Chessman};
use queens_core::counted;

use crate::exhibit::first_attacks;
use crate::{Census, Exhibit, Fault, Judged, Outcome, Verdict};

const BOARDS_SHOWN: usize = 5;
/// Enough for a class.
const LINES_NAMED: usize = 30;
/// A larger board does not fit on a line.
const LARGEST_ON_A_LINE: usize = 8;

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(replay) = &self.replay {
            return replay.fmt(f);
        }
        self.wrong().take(BOARDS_SHOWN).try_for_each(|(number, judged)| wrong_board(f, number, judged))?;
        let unshown = self.wrong().skip(BOARDS_SHOWN);
        if let Some(lines) = lines(unshown.clone().map(|(_, judged)| judged.line)) {
            let faults = if unshown.clone().all(|(_, judged)| !judged.peaceful) { "attacks" } else { "faults" };
            writeln!(f, "Not shown: {} with {faults}, at {lines}.", counted(unshown.count(), "more board"))?;
        }
        let attacked = self.boards.iter().filter(|judged| !judged.peaceful).count();
        if attacked > 0 {
            let (all, verb) = (counted(self.boards.len(), "board"), if attacked == 1 { "has" } else { "have" });
            writeln!(f, "{attacked} of {all} {verb} attacks. Squares are (row, column), counted from 0.")?;
        }
        self.census.iter().try_for_each(|census| missing(f, census, self.is_right()))?;
        // The verdict names the first.
        let wrong_counts = self.counts.iter().filter(|count| !count.is_right());
        if wrong_counts.clone().nth(1).is_some() {
            wrong_counts.take(LINES_NAMED).try_for_each(|count| writeln!(f, "Line {}: {count}.", count.line))?;
        }
        match self.outcome() {
            Outcome::Right if self.n.is_none() && !self.boards.is_empty() => peaceful(f, &self.boards),
            Outcome::Right => writeln!(f, "Right: {}.", self.reason()),
            Outcome::Wrong => writeln!(f, "Wrong: {}.", self.reason()),
            Outcome::Unreadable => writeln!(f, "Unreadable: {}.", self.reason()),
        }?;
        self.hints.iter().try_for_each(|hint| writeln!(f, "Likely mistake: {hint}."))
    }
}

fn wrong_board(f: &mut Formatter<'_>, number: usize, judged: &Judged) -> fmt::Result {
    writeln!(f, "Board {number} (line {}): {}", judged.line, describe(judged))?;
    judged.fault.iter().filter(|&&fault| fault != Fault::Attack).try_for_each(|fault| writeln!(f, "  it {fault}"))?;
    let (first, count) = first_attacks(judged);
    first.iter().try_for_each(|attack| writeln!(f, "  {attack}"))?;
    if count > first.len() {
        writeln!(f, "  and {}", counted(count - first.len(), "more attack"))?;
    }
    Exhibit::wrong(number, judged).iter().try_for_each(|exhibit| exhibit.draw(f, [0, 0]))?;
    writeln!(f)
}

fn missing(f: &mut Formatter<'_>, census: &Census, is_right: bool) -> fmt::Result {
    let Census { n, present, .. } = *census;
    match census.expected.zip(census.missing_in_all()) {
        _ if is_right => writeln!(f, "Complete: {} for n = {n}, each exactly once.", counted(present, "solution")),
        Some((_, 0)) => writeln!(f, "No solution for n = {n} is missing."),
        Some((expected, missing)) => {
            writeln!(f, "{missing} missing, of the {} for n = {n}.", counted(expected, "solution"))
        }
        None => writeln!(f, "Solutions are missing: n = {n} has more than the {present} here."),
    }?;
    if !census.missing.is_empty() {
        writeln!(f, "Missing, as each row's column from 0:")?;
    }
    census.missing.iter().try_for_each(|board| writeln!(f, "  {}", on_a_line(board)))?;
    match census.missing_in_all().map(|all| all - census.missing.len() as u128) {
        Some(more) if more > 0 && !census.missing.is_empty() => writeln!(f, "  and {more} more"),
        _ => Ok(()),
    }
}

/// `1 3 0 2    .Q.. ...Q Q... ..Q.`.
fn on_a_line(board: &Board) -> String {
    let columns = Vec::from_iter(board.pieces().map(|(_, col, _)| col.to_string())).join(" ");
    let rows = Vec::from_iter(board.row_strings()).join(" ");
    if board.rows() <= LARGEST_ON_A_LINE { format!("{columns}    {rows}") } else { columns }
}

/// Sums up right boards of which no size was asked.
fn peaceful(f: &mut Formatter<'_>, boards: &[Judged]) -> fmt::Result {
    let kind = |Judged { board, surface, .. }: &Judged| {
        (board.rows(), board.cols(), board.pieces().len(), board.count(Chessman::Pawn), *surface)
    };
    let (all, kinds) = (counted(boards.len(), "board"), boards.chunk_by(|one, next| kind(one) == kind(next)));
    let kinds = Vec::from_iter(kinds.take(2 * BOARDS_SHOWN));
    if kinds.len() == 1 {
        return writeln!(f, "{all}, no attacks: {}.", describe(&boards[0]));
    }
    writeln!(f, "{all}, no attacks:")?;
    for alike in &kinds {
        writeln!(f, "  {} from line {}: {}", counted(alike.len(), "board"), alike[0].line, describe(&alike[0]))?;
    }
    match boards.len() - kinds.iter().map(|alike| alike.len()).sum::<usize>() {
        0 => Ok(()),
        more => writeln!(f, "  and {more} more"),
    }
}

/// `line 3` or `lines 3, 8, …`, if there are any.
fn lines(numbers: impl Iterator<Item = usize>) -> Option<String> {
    let mut lines: Vec<String> = numbers.take(LINES_NAMED + 1).map(|line| line.to_string()).collect();
    lines.iter_mut().skip(LINES_NAMED).for_each(|more| *more = "…".into());
    (!lines.is_empty()).then(|| format!("{} {}", if lines.len() == 1 { "line" } else { "lines" }, lines.join(", ")))
}

/// `8×8 plane, 9 queens, 1 pawn`.
fn describe(Judged { board, surface, piece, .. }: &Judged) -> String {
    let attackers = counted(board.count(Chessman::from(*piece)), piece.name());
    let mut text = format!("{}×{} {surface}, {attackers}", board.rows(), board.cols());
    if board.count(Chessman::Pawn) > 0 {
        text += &format!(", {}", counted(board.count(Chessman::Pawn), "pawn"));
    }
    text
}
