//! Squares: each queen as a row and a column, in any order.
//!
//! ```text
//! (0, 1)      q(1,2)      Queen in row 0, column 1      Row 0: 1      q[0] = 1      x[0][1] = 1      b4
//! ```
//!
//! A board ends with its brackets or its line, at a caption or a blank line, or once it has as many squares as the size.

use std::ops::Range;

use super::fen::ANY_WIDTH;
use super::phrase::{Phrases, phrase};
use super::reader::{Found, Reader};
use super::text::{Line, Place};
use super::tokens::{Kind, Token, UNSET, counts_up, is_grouped, numbers, tokens};
use super::{Step, refuse};
use crate::{Board, Chessman};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// A row and a column, which count from the same base.
    Pair,
    /// The same, with the column first.
    Reversed,
    /// The same, and then a 1 if the square has a queen or else a 0.
    Flagged,
    /// A variable and its value, which may count from different bases.
    Assigned,
    /// It means other things too, unless there are several on its line.
    Loose,
    /// A letter for the column, and the row from the bottom. The same holds for it.
    Chess,
}

/// The ways to write a square. Those with no style are none, and are passed over whole.
static SQUARES: Phrases<Option<Style>> = Phrases::new(&[
    ("size|shape|dimensions|range :|=? ( # MARK? # )", None),
    ("( # ,|;|.|BAR? # )", Some(Style::Pair)),
    ("( ROW :|=? # ,? COLUMN :|=? # )", Some(Style::Pair)),
    ("( COLUMN :|=? # ,? ROW :|=? # )", Some(Style::Reversed)),
    ("ROW :|=|HASH? # ANY* COLUMN :|=|HASH? #", Some(Style::Pair)),
    ("COLUMN :|=|HASH? # ANY* ROW :|=|HASH? #", Some(Style::Reversed)),
    ("WORD ~(? ~# ,|(|)* # )? = #", Some(Style::Flagged)),
    ("WORD ~( # ) :|=|→ # !UNIT|NOUN", Some(Style::Assigned)),
    ("WORD ~# :|=|→ # !UNIT|NOUN", Some(Style::Assigned)),
    ("ROW|COLUMN|QUEEN # :|=|→ # !UNIT|NOUN", Some(Style::Assigned)),
    ("FILE ~# !~WORD", Some(Style::Chess)),
    ("a|b|c|d|e|f|g|h :|= #", Some(Style::Chess)),
    // `Step 1: 3` and `n = 4: 2`.
    ("WORD|HASH #", None),
    ("= # :", None),
    // Lists of columns.
    ("# ~, ~# ~, ~#|,*", None),
    ("# ~- ~# ~- ~#|-*", None),
    ("# ~/ ~# ~/ ~#|/*", None),
    ("# → # → #|→*", None),
    ("# ~:|=|/|-|, ~#", Some(Style::Loose)),
    ("# :|=|→ # !WORD", Some(Style::Assigned)),
    ("# ~WORD", None),
]);

/// The same, for a whole line with no other square on it.
static LINES: Phrases<Style> = Phrases::new(&[
    ("^ BAR? # ,|;|BAR? # ,|;|BAR? $", Style::Pair),
    ("^ QUEEN # ANY|#* col|column|row # MARK? $", Style::Assigned),
]);

/// A square as it is written.
struct Written {
    style: Style,
    tokens: Range<usize>,
}

impl Written {
    /// The tokens that give the row and the column. In chess notation, both are the row's.
    fn places(&self, tokens: &[Token<'_>]) -> [usize; 2] {
        let places = Vec::from_iter(self.tokens.clone().filter(|&at| tokens[at].is_number()));
        match self.style {
            Style::Reversed => [places[1], places[0]],
            Style::Flagged => [places[0], places[1]],
            _ => [places[0], places[places.len() - 1]],
        }
    }

    /// `None` if it says that the square is empty.
    fn square(&self, tokens: &[Token<'_>]) -> Option<[u32; 2]> {
        let [row, col] = self.places(tokens).map(|at| tokens[at].number().unwrap_or(UNSET));
        match (self.style, tokens[self.tokens.end - 1].number()) {
            (Style::Chess, _) => {
                Some([row, u32::from(tokens[self.tokens.start].text.bytes().last()? | 0x20) - u32::from(b'a')])
            }
            (Style::Flagged, Some(0)) => None,
            (Style::Flagged, Some(2..)) => Some([UNSET; 2]),
            _ => Some([row, col]),
        }
    }
}

#[derive(Default)]
pub(super) struct Squares {
    groups: Vec<Group>,
    /// Whether the last group may get more squares.
    is_open: bool,
    /// The line with which it ends, if it does. A long line comes in parts.
    ends_with: Option<usize>,
    /// How many brackets are open.
    depth: usize,
}

struct Group {
    place: Place,
    style: Style,
    squares: Vec<[u32; 2]>,
}

impl<'a> Reader<'a> for Squares {
    fn take(&mut self, line: Line<'a>, found: &mut Found<'a, '_>) -> Step {
        let tokens = tokens(line.text);
        let all = squares(&tokens);
        self.is_open &= self.ends_with.take().is_none_or(|number| number == line.number());
        if all.is_empty() {
            // A bracket or a comma on a line of its own parts nothing.
            self.is_open &= !tokens.is_empty() && tokens.iter().all(|token| token.text == ",");
            self.follow_brackets(&tokens);
            return found.caption(line);
        }
        found.own_lines += 1;
        if phrase!("REMOVE|TRY|checking|block|blocks|blocked|conflict|attack|attacks").is_in(&tokens) {
            refuse!(line.number(), [Log, Last, Skip], "this square is a step of a search, or a part of a puzzle");
        } else if (found.options.size, found.options.form) == (Some(2), None)
            && phrase!("^ (? # MARK? # )? MARK? $").is_in(&tokens)
        {
            refuse!(line.number(), "two numbers on a line are the columns of a board of 2");
        }
        let mut from = 0;
        for written @ &Written { style, .. } in &all {
            self.take_between(&tokens[from..written.tokens.start], line, found)?;
            if !std::mem::replace(&mut self.is_open, true) {
                self.groups.push(Group { place: line.place, style, squares: Vec::new() });
            }
            let group = self.groups.last_mut().expect("a group is open");
            if (group.style == Style::Chess) != (style == Style::Chess) {
                refuse!(line.number(), "this board has squares both as numbers and in chess notation");
            }
            group.squares.extend(written.square(&tokens));
            from = written.tokens.end;
        }
        self.take_between(&tokens[from..], line, found)?;
        let goes_on = tokens.last().is_some_and(|last| last.text == ",");
        let held = self.groups.last().map_or(0, |group| group.squares.len());
        let is_full = found.options.size.map_or(all.len() > 2, |size| held >= size);
        self.ends_with = (is_full && !goes_on && self.depth == 0).then_some(line.number());
        Ok(())
    }

    fn finish(&mut self, found: &mut Found<'a, '_>) -> Step {
        let has_zero =
            |axis: usize| self.groups.iter().flat_map(|group| &group.squares).any(|square| square[axis] == 0);
        let has_zero = [has_zero(0), has_zero(1)];
        if found.options.last {
            self.groups.drain(..self.groups.len().saturating_sub(1));
        }
        for group in self.groups.drain(..) {
            let bases = match group.style {
                Style::Chess => [u32::from(!has_zero[0]), 0],
                Style::Assigned => has_zero.map(|has_zero| u32::from(!has_zero)),
                _ => [u32::from(has_zero == [false; 2]); 2],
            };
            let board = group.board(bases, found)?;
            found.add(group.place, board);
        }
        Ok(())
    }

    fn held(&self) -> (usize, usize) {
        (self.groups.len(), self.groups.last().map_or(0, |group| 4 * group.squares.len()))
    }
}

impl Squares {
    /// Takes what stands between two squares, or at either end of their line.
    fn take_between<'a>(&mut self, between: &[Token<'a>], line: Line<'a>, found: &mut Found<'a, '_>) -> Step {
        self.follow_brackets(between);
        // Atoms such as `row(1)` stand beside an answer set's queens.
        let is_idle = between.iter().all(Token::is_wrapped) || between.iter().all(|token| token.text == ",");
        match (between.first(), between.last()) {
            (Some(first), Some(last)) if !is_idle => {
                self.is_open &= !between.iter().any(|token| token.is("solution answer"));
                found.caption(line.with(&line.text[first.span(line.text).start..last.span(line.text).end]))
            }
            _ => Ok(()),
        }
    }

    fn follow_brackets(&mut self, tokens: &[Token<'_>]) {
        for token in tokens {
            match token.kind {
                Kind::Open => self.depth += 1,
                Kind::Close if self.depth > 0 => (self.depth, self.is_open) = (self.depth - 1, false),
                _ => {}
            }
        }
    }
}

impl Group {
    fn board(&self, bases: [u32; 2], found: &Found<'_, '_>) -> Step<Board> {
        let (line, count) = (self.place.number(), self.squares.len());
        if self.squares.as_flattened().contains(&UNSET) {
            refuse!(line, "a negative or unset value is no row or column");
        }
        let squares =
            self.squares.iter().map(|square| [0, 1].map(|axis| square[axis].wrapping_sub(bases[axis]) as usize));
        let extent = squares.clone().flatten().max().map_or(0, |last| last.saturating_add(1));
        let side = match found.options.size {
            Some(size) if count < size.min(3) && !found.options.partial => {
                refuse!(line, [Skip, CountPattern], "these numbers are no count, and too few squares for a board");
            }
            Some(size) if extent <= size => size,
            _ if extent == count && count > 2 => count,
            None if extent == 1 && count == 1 && found.captions.len() < 3 => 1,
            None if found.options.partial && extent > count && extent <= ANY_WIDTH => extent,
            None => refuse!(
                line,
                [Size],
                "{count} squares that span {extent} rows or columns do not say which boards they are"
            ),
            Some(size) => refuse!(line, "a square here is off the board of {size}, counted from {}", bases[0]),
        };
        let row = |row: usize| if self.style == Style::Chess { side - 1 - row } else { row };
        match Board::new(side, side, squares.map(|[at, col]| (row(at), col, Chessman::Queen))) {
            Ok(board) => Ok(board),
            Err(error) => refuse!(line, "{error}"),
        }
    }
}

/// Whether a line has a square that is plainly one, or says where a queen is.
pub(super) fn holds_a_square(tokens: &[Token<'_>]) -> bool {
    let is_count = phrase!("^ # ,? # $").is_in(tokens) && is_grouped(tokens);
    !is_count && !squares(tokens).is_empty() || phrase!("queen ANY* row|col|column #").is_in(tokens)
}

/// The tokens of the row and the column of a line's first square, if it is in brackets or named, and how many it has.
pub(super) fn first_square(tokens: &[Token<'_>]) -> Option<([usize; 2], usize)> {
    let all = squares(tokens);
    let first = all.iter().find(|written| matches!(written.style, Style::Pair | Style::Reversed))?;
    Some((first.places(tokens), all.len()))
}

fn squares(tokens: &[Token<'_>]) -> Vec<Written> {
    let (mut all, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let (style, end) = SQUARES.at(tokens, at).unwrap_or((None, at + 1));
        all.extend(style.map(|style| Written { style, tokens: at..end }));
        at = end;
    }
    let of = |style| all.iter().filter(move |written: &&Written| written.style == style);
    // `L1 L2 L3` are names. `Queen 1: a2` is a square, and `Core i7` is none.
    let are_names =
        of(Style::Chess).all(|one| tokens[one.tokens.start].is("i j k l m n o p")) && counts_up(numbers(tokens));
    let is_alone =
        phrase!("^ FILE ~# MARK? $", "QUEEN ANY|#* FILE ~# MARK? $", "^|: a|b|c|d|e|f|g|h :|=? # MARK? $").ends(tokens);
    let is_sure = |style| match style {
        Style::Loose => of(style).count() > 2,
        Style::Chess => is_alone || of(style).count() > 2 && !are_names,
        _ => true,
    };
    let doubtful = [Style::Loose, Style::Chess].map(|style| Some(style).filter(|&style| !is_sure(style)));
    all.retain(|written| !doubtful.contains(&Some(written.style)));
    if all.is_empty() {
        all.extend(LINES.at(tokens, 0).map(|(style, end)| Written { style, tokens: 0..end }));
    }
    all
}
