//! A line of squares in chess notation: `b4 d3 a2 c1`, or `Qb4, Qd3, Qa2, Qc1`. Rank 1 is the bottom row, as in a FEN.

use super::cells::{is_padding, is_separator};
use super::{Result, fail};
use crate::{Board, Chessman};

/// There are no more letters than this.
const MOST_SQUARES: usize = 26;

/// A file, counted from 0, and a rank, counted from 1.
type Square = (usize, usize);

/// The squares of a line that holds three or more, and nothing else.
pub(super) fn squares(label: &str, text: &str) -> Option<Vec<Square>> {
    let words = text.split(|c| is_padding(c) || is_separator(c)).filter(|word| !word.is_empty());
    let squares: Vec<Square> = words.take(MOST_SQUARES + 1).map(square).collect::<Option<_>>()?;
    // `c1,c2,c3,c4` may head a table's columns.
    let is_heading = label.is_empty() && squares.array_windows().all(|[a, b]| *b == (a.0, a.1 + 1));
    (squares.len() >= 3 && !is_heading).then_some(squares)
}

pub(super) fn square(word: &str) -> Option<Square> {
    let after_piece = word.strip_prefix(['Q', '♛', '♕']).filter(|rest| rest.starts_with(char::is_alphabetic));
    let (file, rank) = after_piece.unwrap_or(word).trim_end_matches('.').split_at_checked(1)?;
    let file = file.to_ascii_lowercase().bytes().next().filter(u8::is_ascii_lowercase)?;
    let is_rank = rank.len() <= 2 && rank.starts_with(|c| matches!(c, '1'..='9'));
    Some(((file - b'a').into(), rank.parse().ok().filter(|_| is_rank)?))
}

/// n squares are n queens on an n × n board.
pub(super) fn board(line: usize, squares: &[Square]) -> Result<Board> {
    let n = squares.len();
    if n > MOST_SQUARES {
        return fail(line, format!("chess notation has letters for {MOST_SQUARES} queens at most"));
    }
    let name = |&(file, rank): &Square| format!("{}{rank}", char::from(b'a' + file as u8));
    if let Some(square) = squares.iter().find(|&&(file, rank)| file >= n || rank > n) {
        return fail(line, format!("{n} squares make a {n}×{n} board, and {} is off it", name(square)));
    }
    if let Some(twice) = (1..n).find(|&at| squares[..at].contains(&squares[at])) {
        return fail(line, format!("{} is named twice", name(&squares[twice])));
    }
    let queens = squares.iter().map(|&(file, rank)| (n - rank, file, Chessman::Queen));
    Board::new(n, n, queens).or_else(|error| fail(line, error.to_string()))
}
