//! What keeps a board from being a solution.

use std::collections::hash_map::Entry as Slot;
use std::fmt;

use queens_board::{Board, Chessman, Entry, Surface};
use queens_core::{Piece, Puzzle};
use rustc_hash::FxHashMap;

use crate::Task;

/// A board of an answer, and its verdict.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judged {
    /// The board.
    pub board: Board,
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// The surface on which it was judged.
    pub surface: Surface,
    /// What its pieces were judged as.
    pub piece: Piece,
    /// Whether it has no attack.
    pub peaceful: bool,
    /// The first thing that makes it wrong.
    pub fault: Option<Fault>,
}

/// Why a board is wrong. It displays as the rest of a sentence that starts with the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It has these rows and columns, and was to be n × n.
    Size {
        /// Its rows.
        rows: u32,
        /// Its columns.
        cols: u32,
        /// The size that was asked for.
        n: u32,
    },
    /// Two pieces attack each other.
    Attack,
    /// It has a pawn.
    Pawn,
    /// Some row has no piece.
    EmptyRow,
    /// A piece is on this square, which the puzzle blocks.
    Blocked(u32, u32),
    /// No piece is on this square, which the puzzle gives.
    Given(u32, u32),
    /// It is the same as an earlier board.
    Repeat {
        /// That board's number, counted from 1.
        board: u32,
        /// That board's line.
        line: u32,
    },
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size { rows, cols, n } => write!(f, "is {rows}×{cols}, not {n}×{n}"),
            Self::Attack => write!(f, "has an attack"),
            Self::Pawn => write!(f, "has a pawn"),
            Self::EmptyRow => write!(f, "has an empty row"),
            Self::Blocked(row, col) => write!(f, "uses the blocked square ({row}, {col})"),
            Self::Given(row, col) => write!(f, "lacks the given queen on ({row}, {col})"),
            Self::Repeat { board, line } => write!(f, "repeats board {board} (line {line})"),
        }
    }
}

/// The most memory that judging takes: a record and a place in a table for each board, and the largest one's lines.
pub(crate) fn bytes_to_judge(entries: &[Entry], task: &Task) -> u64 {
    const BYTES_A_BOARD: usize = size_of::<Judged>() + 64;
    let for_lines = |Entry { board, surface, .. }: &Entry| {
        let is_flat = task.surface.or(*surface).unwrap_or_default() == Surface::Plane;
        (board.rows() + board.cols()) * if is_flat { 4 } else { 24 }
    };
    (entries.len() * BYTES_A_BOARD + entries.iter().map(for_lines).max().unwrap_or(0)) as u64
}

/// Judges each board, and holds it to the size `n` if there is one.
pub(crate) fn judge_boards(entries: Vec<Entry>, n: Option<usize>, task: &Task) -> Vec<Judged> {
    let judge = |Entry { board, line, surface, .. }| {
        let (board, surface) = (board.with_attackers_as(task.piece), task.surface.or(surface).unwrap_or_default());
        let peaceful = board.is_peaceful_as(task.piece, surface);
        Judged { fault: fault(&board, peaceful, n, task), board, line, surface, piece: task.piece, peaceful }
    };
    let mut boards = Vec::from_iter(entries.into_iter().map(judge));
    if !task.partial {
        mark_repeats(&mut boards);
    }
    boards
}

pub(crate) fn fault(board: &Board, is_peaceful: bool, n: Option<usize>, task: &Task) -> Option<Fault> {
    let (rows, cols, pieces, pawns) = (board.rows(), board.cols(), board.pieces().len(), board.count(Chessman::Pawn));
    // How many pieces a rectangle or a board with pawns can hold is another question.
    let least = if rows == cols && pawns == 0 { rows } else { 1 };
    match n {
        Some(n) if (rows, cols) != (n, n) => Some(Fault::Size { rows: rows as u32, cols: cols as u32, n: n as u32 }),
        _ if !is_peaceful => Some(Fault::Attack),
        Some(_) if pawns > 0 && !task.partial => Some(Fault::Pawn),
        _ if pieces < least && !task.partial => Some(Fault::EmptyRow),
        _ => breach(board, task.puzzle.as_ref()?),
    }
}

fn breach(board: &Board, puzzle: &Puzzle) -> Option<Fault> {
    let lacked = puzzle.given().find(|&(row, col)| board.get(row, col).is_none());
    let used = board.pieces().find(|&(row, col, _)| puzzle.is_blocked(row, col));
    let used = used.map(|(row, col, _)| Fault::Blocked(row as u32, col as u32));
    lacked.map(|(row, col)| Fault::Given(row as u32, col as u32)).or(used)
}

fn mark_repeats(boards: &mut [Judged]) {
    // Most searches list in order, and then no table is needed.
    if boards.is_sorted_by(|one, next| one.board < next.board) {
        return;
    }
    let mut firsts = FxHashMap::with_capacity_and_hasher(boards.len(), Default::default());
    for (number, Judged { board, line, surface, fault, .. }) in (1..).zip(boards) {
        match firsts.entry((&*board, *surface)) {
            Slot::Vacant(slot) => _ = slot.insert((number, *line as u32)),
            Slot::Occupied(first) => {
                *fault = fault.or(Some(Fault::Repeat { board: first.get().0, line: first.get().1 }))
            }
        }
    }
}
