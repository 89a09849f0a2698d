//! A replay in words. Squares are counted as the log counts them.

use std::fmt;

use queens_board::{Board, Chessman, Line, Surface};
use queens_core::{Piece, counted};

use super::{Misstep, Replay, Slip, Square};
use crate::Exhibit;

impl Replay {
    /// What is wrong with the first wrong step, as a clause that starts with its line.
    pub(crate) fn fault(&self) -> Option<String> {
        let Misstep { line, slip, .. } = self.misstep.as_ref()?;
        let name = |&(row, col): &Square| format!("({}, {})", row + self.bases[0], col + self.bases[1]);
        let clause = match slip {
            Slip::OffBoard(square) => format!("{} is off the board", name(square)),
            Slip::Attacked { square, by, along } => {
                let along = match along {
                    Line::Row => format!("row {}", by.0 + self.bases[0]),
                    Line::Column => format!("column {}", by.1 + self.bases[1]),
                    diagonal => format!("a {}", diagonal.name()),
                };
                format!("a queen goes on {}, which the queen on {} attacks along {along}", name(square), name(by))
            }
            Slip::NeverTakenBack(queen) => {
                format!("the search moves on, but the queen on {} was never taken back", name(queen))
            }
            Slip::NotThere(square) => format!("a queen is taken back from {}, where there is none", name(square)),
            Slip::Misreported(_) => "the board that is reported is not the one placed".into(),
            Slip::Skipped { square, solution } => {
                format!(
                    "the search has skipped {}, although the solution {} lies beyond it",
                    name(square),
                    self.columns(solution)
                )
            }
            Slip::Miscounted(total) => {
                format!("the total is {total}, but the search reaches {}", counted(self.solutions, "solution"))
            }
        };
        Some(format!("line {line}: {clause}"))
    }

    /// What a log with no wrong step has done.
    pub(crate) fn praise(&self) -> String {
        format!(
            "no wrong step among {}, which reach {}",
            counted(self.moves.len(), "step"),
            counted(self.solutions, "solution")
        )
    }

    /// The board at the wrong step, and the board that was reported or lost there.
    pub(crate) fn exhibits(&self) -> [Option<Exhibit>; 2] {
        let Some(Misstep { line, board, slip }) = &self.misstep else { return [None, None] };
        let (at, other) = match slip {
            Slip::Attacked { square: (row, col), .. } => {
                (Board::new(self.n, self.n, board.pieces().chain([(*row, *col, Chessman::Queen)])).ok(), None)
            }
            Slip::Misreported(reported) => (None, Some(("The board that is reported", reported))),
            Slip::Skipped { solution, .. } => (None, Some(("The solution that is lost", solution))),
            _ => (None, None),
        };
        let at = Exhibit::of(
            format!("The board at line {line}"),
            at.as_ref().unwrap_or(board),
            Piece::Queen,
            Surface::Plane,
        );
        [at, other.and_then(|(caption, board)| Exhibit::of(caption.into(), board, Piece::Queen, Surface::Plane))]
    }

    fn columns(&self, board: &Board) -> String {
        format!("{:?}", Vec::from_iter(board.pieces().map(|(_, col, _)| col + self.bases[1])))
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fault() {
            Some(fault) => writeln!(f, "Wrong: {fault}."),
            None => writeln!(f, "Right: {}.", self.praise()),
        }?;
        for exhibit in self.exhibits().into_iter().flatten() {
            writeln!(f, "\n{}:", exhibit.caption)?;
            exhibit.draw(f, self.bases)?;
        }
        let extent = if self.is_whole { "in the whole search" } else { "up to the first solution" };
        writeln!(f, "\nNodes, which are queens placed, {extent}:\n  {:9} {:>12}", "this log", self.nodes)?;
        for rung in &self.rungs {
            let nodes = format!("{}{}", if rung.is_more { "over " } else { "" }, rung.nodes);
            let same = if !rung.is_more && rung.nodes == self.nodes.into() { " (as many as this log)" } else { "" };
            writeln!(f, "  {:9} {nodes:>12}  {}{same}", rung.name, rung.idea)?;
        }
        Ok(())
    }
}
