//! Boards that show why an answer is wrong.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::ControlFlow;

use queens_board::{Attack, Board, Surface};
use queens_core::Piece;

use crate::Judged;

/// A wider board would not fit a terminal.
pub(crate) const LARGEST_DRAWN: usize = 40;

/// A board of at most 40×40 that shows why an answer is wrong. It displays as its caption and a drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exhibit {
    /// What it shows, as in `Board 3, on line 19, has an attack`.
    pub caption: String,
    /// The board.
    pub board: Board,
    /// Its attacks.
    pub attacks: Vec<Attack>,
}

impl Exhibit {
    /// `None` for a board that is too large to make out.
    pub(crate) fn wrong(number: usize, Judged { board, line, surface, piece, fault, .. }: &Judged) -> Option<Self> {
        Self::of(format!("Board {number}, on line {line}, {}", (*fault)?), board, *piece, *surface)
    }

    pub(crate) fn of(caption: String, board: &Board, piece: Piece, surface: Surface) -> Option<Self> {
        if board.rows().max(board.cols()) > LARGEST_DRAWN {
            return None;
        }
        let mut attacks = Vec::new();
        let _ = board.visit_attacks_as(piece, surface, |attack| {
            attacks.push(attack);
            ControlFlow::Continue(())
        });
        Some(Self { caption, board: board.clone(), attacks })
    }

    pub(crate) fn missing(board: &Board) -> Self {
        let columns = Vec::from_iter(board.pieces().map(|(_, col, _)| col));
        Self { caption: format!("Missing: {columns:?}"), board: board.clone(), attacks: Vec::new() }
    }

    /// Draws the board with its rows and columns numbered from `bases`, and the pieces that attack in brackets.
    pub(crate) fn draw(&self, f: &mut fmt::Formatter<'_>, bases: [usize; 2]) -> fmt::Result {
        let marked = BTreeSet::from_iter(self.attacks.iter().flat_map(|attack| [attack.from, attack.to]));
        let heading: String = (0..self.board.cols()).map(|col| format!("{:>2} ", bases[1] + col)).collect();
        writeln!(f, "     {}", heading.trim_end())?;
        for (row, letters) in self.board.row_strings().enumerate() {
            let square = |(col, letter)| {
                if marked.contains(&(row, col)) { format!("[{letter}]") } else { format!(" {letter} ") }
            };
            writeln!(f, "{:>4} {}", bases[0] + row, letters.char_indices().map(square).collect::<String>().trim_end())?;
        }
        Ok(())
    }
}

impl fmt::Display for Exhibit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.caption)?;
        self.draw(f, [0, 0])
    }
}

/// A board's first attacks, and how many it has in all.
pub(crate) fn first_attacks(judged: &Judged) -> (Vec<Attack>, usize) {
    /// More would hide the drawing.
    const SHOWN: usize = 10;
    let (mut first, mut count) = (Vec::new(), 0);
    if !judged.peaceful {
        let _ = judged.board.visit_attacks_as(judged.piece, judged.surface, |attack| {
            count += 1;
            first.extend((count <= SHOWN).then_some(attack));
            ControlFlow::Continue(())
        });
    }
    (first, count)
}
