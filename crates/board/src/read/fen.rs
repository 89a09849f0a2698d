//! Forsyth–Edwards Notation, for boards of any size: `1Q2/3Q/Q3/2Q1 w - - 0 1`.

use std::ops::Range;

use super::grids::chessman;
use super::reader::{Found, Reader};
use super::text::Line;
use super::{Step, refuse};
use crate::write::FEN_FIELDS;
use crate::{Board, MAX_SIDE};

/// A board that is not written square by square may be this wide, or as wide as its text is long. Checking costs time
/// for each column, so a few digits must not be able to ask for millions.
pub(super) const ANY_WIDTH: usize = 10_000;

pub(super) struct Fens;

impl<'a> Reader<'a> for Fens {
    fn take(&mut self, mut line: Line<'a>, found: &mut Found<'a, '_>) -> Step {
        while let Some((ranks, end)) = find(line.text) {
            found.own_lines += 1;
            found.caption(line.with(&line.text[..ranks.start]))?;
            found.add(line.place, board(&line.text[ranks], line.number())?);
            line.text = &line.text[end..];
        }
        found.caption(line)
    }

    fn finish(&mut self, _: &mut Found<'a, '_>) -> Step {
        Ok(())
    }

    fn held(&self) -> (usize, usize) {
        (0, 0)
    }
}

/// The first FEN of a line, even a damaged one: where its ranks are, and where the fields after them end.
pub(super) fn find(text: &str) -> Option<(Range<usize>, usize)> {
    let is_plain =
        |ranks: &&str| !ranks.is_empty() && ranks.bytes().all(|byte| matches!(byte, b'/'..=b'9' | b'P'..=b'R'));
    if let Some(ranks) = text.strip_suffix(FEN_FIELDS).filter(is_plain) {
        return Some((0..ranks.len(), text.len()));
    }
    let start = |field: &str| field.as_ptr().addr() - text.as_ptr().addr();
    let mut fields =
        text.split(|c: char| c.is_whitespace() || ",;:=\"'()[]{}".contains(c)).filter(|field| !field.is_empty());
    loop {
        let (ranks, mut next) = (fields.next()?, fields.clone());
        let has_side = matches!((next.next(), next.next()), (Some("w" | "b"), Some("-")));
        if has_side || is_ranks(ranks, ranks.len() == text.trim().len()) {
            let is_field = |field: &&str| has_side && (field.len() == 1 || field.parse::<u32>().is_ok());
            let last = fields.take(5).take_while(is_field).last().unwrap_or(ranks);
            return Some((start(ranks)..start(ranks) + ranks.len(), start(last) + last.len()));
        }
    }
}

/// Whether a word with no fields after it is ranks. Among other text, `op/s` and `q4/1.fen` are not.
fn is_ranks(word: &str, is_alone: bool) -> bool {
    let count = word.split('/').count();
    if count < 2 {
        return false;
    }
    let is_strange = |c: &char| c.is_alphabetic() && chessman(*c).is_none();
    let is_path = word.split('/').any(|rank| rank.chars().filter(is_strange).count() > 1);
    let is_empty = count > 3 && word.split('/').all(|rank| rank.parse() == Ok(count));
    is_empty
        || !is_path
            && (count > 3 || is_alone || word.contains(|c: char| c.is_ascii_digit()))
            && word.contains(|c| chessman(c).is_some())
}

fn board(ranks: &str, line: usize) -> Step<Board> {
    if ranks == "0" {
        return Ok(Board::default());
    }
    let widest = ANY_WIDTH.max(ranks.len()).min(MAX_SIDE);
    let (mut board, mut cols) = (Board::default(), None);
    for (row, rank) in ranks.split('/').enumerate() {
        let (mut col, mut run) = (0, 0);
        for symbol in rank.chars() {
            match (symbol.to_digit(10), chessman(symbol)) {
                (Some(digit), _) => run = run * 10 + digit as usize,
                (_, None) if symbol != '.' => refuse!(line, "unknown piece `{symbol}` in a FEN; use Q, P or R"),
                (_, man) => {
                    col += std::mem::take(&mut run) + 1;
                    man.into_iter().for_each(|man| board.push(row, col - 1, man));
                }
            }
            if col + run > widest || row >= MAX_SIDE {
                refuse!(line, "the FEN is too large: the limit for a rank here is {widest} squares");
            }
        }
        let (width, first) = (col + run, *cols.get_or_insert(col + run));
        if width != first || width == 0 {
            refuse!(line, "rank {} of the FEN has {width} squares, but the first has {first}", row + 1);
        }
    }
    Ok(board.with_size(ranks.split('/').count(), cols.unwrap_or(0)))
}
