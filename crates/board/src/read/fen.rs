//! Forsyth–Edwards Notation, for boards of any size: `1Q2/3Q/Q3/2Q1 w - - 0 1`.

use super::cells::{self, Cell};
use super::{Result, fail};
use crate::{Board, MAX_SIDE};

/// A FEN may be this wide, or as wide as it is long. Checking costs time for each column, so a few digits must not
/// be able to ask for millions.
const ANY_WIDTH: usize = 10_000;

fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| cells::is_padding(c) || c == ',').filter(|field| !field.is_empty())
}

/// The ranks of a line that is a FEN, even a damaged one. A date or a fraction is not.
pub(super) fn ranks(text: &str) -> Option<&str> {
    let mut fields = fields(text);
    let ranks = fields.next()?;
    let has_side = matches!(fields.next(), Some("w" | "b" | "W" | "B")) && fields.next().is_some_and(|f| f == "-");
    let has_piece = cells::has_piece(ranks);
    let has_ranks = ranks.contains('/') && (has_piece || ranks.len() > 2 && ranks.split('/').count() > 3);
    let only_runs = ranks.contains('/') && ranks.split('/').any(|run| run.len() > 4 && cells::number(run).is_some());
    let counted = ranks.contains(|c: char| c.is_ascii_digit());
    let one_rank = has_piece && counted && ranks.bytes().all(|b| b"0123456789QPqp".contains(&b));
    let run_is_huge = one_rank && ranks.split(char::is_alphabetic).any(|run| run.len() > 4 && !run.starts_with('0'));
    let is_path = cells::words(ranks).map(str::len).sum::<usize>() * 2 > ranks.len();
    (has_side || (has_ranks || only_runs || run_is_huge) && !is_path).then_some(ranks)
}

/// Whether some field is a FEN with a piece and at least `slashes`, which `1/14200` and `op/s` are not.
pub(super) fn is_among(text: &str, slashes: usize) -> bool {
    fields(text).any(|field| field.matches('/').count() >= slashes && cells::has_piece(field) && ranks(field).is_some())
}

/// The board of a line of `text` whose `ranks` have been found.
pub(super) fn board(line: usize, text: &str, ranks: &str) -> Result<Board> {
    let rest = text.split_once(ranks).map_or("", |(_, rest)| rest);
    if is_among(rest, ranks.matches('/').count().clamp(1, 3)) {
        return fail(line, "a second FEN follows the first; put each on a line of its own");
    }
    if ranks == "0" {
        return Ok(Board::default());
    }
    let widest = ANY_WIDTH.max(ranks.len()).min(MAX_SIDE);
    let (mut board, mut cols) = (Board::default(), None);
    for (row, rank) in ranks.split('/').enumerate() {
        let (mut col, mut run) = (0, 0);
        for symbol in rank.chars() {
            if let Some(digit) = symbol.to_digit(10) {
                run = run * 10 + digit as usize;
            } else {
                col += std::mem::take(&mut run);
                match Cell::symbol(symbol).chessman() {
                    Some(man) => board.push(row, col, man),
                    None if symbol == '.' => {}
                    None => {
                        return fail(line, format!("unknown piece {} in a FEN; use Q, P or R", Cell::symbol(symbol)));
                    }
                }
                col += 1;
            }
            if col + run > widest || row >= MAX_SIDE {
                return fail(line, format!("the FEN is too large: the limit for a rank here is {widest} squares"));
            }
        }
        let (width, expected) = (col + run, *cols.get_or_insert(col + run));
        if width != expected || width == 0 {
            return fail(
                line,
                format!("rank {} of the FEN has {width} squares, but the first has {expected}", row + 1),
            );
        }
    }
    Ok(board.with_size(ranks.split('/').count(), cols.unwrap_or(0)))
}
