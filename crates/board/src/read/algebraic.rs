//! A line of squares in chess notation: `b4 d3 a2 c1`, or `Qb4, Qd3, Qa2, Qc1`. Rank 1 is the bottom row, as in a FEN.

use super::{Result, cells, fail};
use crate::{Board, Chessman};

/// There are no more letters than this.
const MOST_SQUARES: usize = 26;

/// A file, counted from 0, and a rank, counted from 1.
type Square = (usize, usize);

/// The squares of a line that holds three or more, and nothing else. `T1 T4 T8` could be on no board of three.
pub(super) fn squares(text: &str) -> Option<Vec<Square>> {
    let squares: Vec<Square> = cells::fields(text).take(MOST_SQUARES + 1).map(square).collect::<Option<_>>()?;
    (squares.len() >= 3 && squares.iter().any(|&(file, _)| file < squares.len())).then_some(squares)
}

/// Whether they count up one file, as a table's headings do: `c1 c2 c3 c4`.
pub(super) fn count_up(squares: &[Square]) -> bool {
    squares.array_windows().all(|[a, b]| *b == (a.0, a.1 + 1))
}

/// Whether three of a line's words are squares of a chessboard, and are no heading.
pub(super) fn is_among(text: &str) -> bool {
    let squares = cells::terms(text).filter_map(|word| square(word.strip_prefix('R').unwrap_or(word)));
    let squares: Vec<Square> = squares.filter(|&(file, _)| file < 8).take(MOST_SQUARES).collect();
    squares.len() >= 3 && !count_up(&squares)
}

fn square(word: &str) -> Option<Square> {
    let after_piece = word.strip_prefix(['Q', '♛', '♕']).filter(|rest| rest.starts_with(char::is_alphabetic));
    let (file, rank) = after_piece.unwrap_or(word).trim_end_matches('.').split_at_checked(1)?;
    let file = file.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
    let is_rank = rank.len() <= 2 && rank.starts_with(|c: char| c.is_ascii_digit());
    Some(((file - b'a').into(), rank.parse().ok().filter(|_| is_rank)?))
}

/// n squares are n queens on an n × n board.
pub(super) fn board(line: usize, squares: &[Square]) -> Result<Board> {
    let n = squares.len();
    if n > MOST_SQUARES {
        return fail(line, format!("chess notation has letters for {MOST_SQUARES} queens at most"));
    }
    let name = |&(file, rank): &Square| format!("{}{rank}", char::from(b'a' + file as u8));
    if let Some(square) = squares.iter().find(|&&(file, rank)| file >= n || !(1..=n).contains(&rank)) {
        return fail(line, format!("{n} squares make a {n}×{n} board from a1, and {} is off it", name(square)));
    }
    if let Some(twice) = (1..n).find(|&at| squares[..at].contains(&squares[at])) {
        return fail(line, format!("{} is named twice", name(&squares[twice])));
    }
    let queens = squares.iter().map(|&(file, rank)| (n - rank, file, Chessman::Queen));
    Board::new(n, n, queens).or_else(|error| fail(line, error.to_string()))
}
