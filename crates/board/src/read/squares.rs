//! Squares: each queen as a row and a column, in any order.
//!
//! ```text
//! (0, 1)      q(1,2)      Queen in row 0, column 1      Row 0: 1      q[0] = 1      x[0][1] = 1      b4
//! ```
//!
//! A board ends with its brackets or its line, at a caption or a blank line, or once it has as many squares as the size.

use super::fen::ANY_WIDTH;
use super::reader::{Found, Reader};
use super::text::{Line, Place};
use super::tokens::{Kind, Token, UNSET, counts_up, is_grouped, numbers, tokens};
use super::{Step, refuse};
use crate::{Board, Chessman};

const ROW_WORDS: &str = "row r rank x zeile reihe fila ligne riga linha";
const COLUMN_WORDS: &str = "col column c file y spalte columna colonne colonna coluna";
const QUEEN_WORDS: &str = "queen q dame reina reine regina rainha";
/// A line with one of these and a square is a step of a search, or a part of a puzzle.
const NO_QUEEN_WORDS: &str = "remove removed removing backtrack backtracking undo try trying tried checking \
                              block blocks blocked conflict attack attacks";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// Both numbers count from the same base.
    Pair,
    /// A variable and its value, which may count from different bases.
    Assigned,
    /// As `1/2`, `1-2`, `1:2` and `1,2`, which mean other things too, unless there are several.
    Loose,
    /// The row counts from the bottom.
    Chess,
}

/// A square as it is written, and how many tokens that takes.
#[derive(Clone, Copy)]
struct Written {
    /// `None` where a variable says that the square is empty.
    square: Option<[u32; 2]>,
    style: Style,
    length: usize,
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
        if let Some(word) = tokens.iter().find(|token| token.is(NO_QUEEN_WORDS)) {
            refuse!(
                line.number(),
                [Log, Last, Skip],
                "`{}` shows that this square is no queen of a solution",
                word.text
            );
        }
        if (found.options.size, found.options.form, all.len()) == (Some(2), None, 1)
            && tokens.iter().all(|token| token.kind != Kind::Word)
        {
            refuse!(line.number(), "two numbers on a line are the columns of a board of 2");
        }
        let mut from = 0;
        for &(at, Written { square, style, length }) in &all {
            self.take_between(&tokens[from..at], line, found)?;
            if !std::mem::replace(&mut self.is_open, true) {
                self.groups.push(Group { place: line.place, style, squares: Vec::new() });
            }
            let group = self.groups.last_mut().expect("a group is open");
            if (group.style == Style::Chess) != (style == Style::Chess) {
                refuse!(line.number(), "this board has squares both as numbers and in chess notation");
            }
            group.squares.extend(square);
            from = at + length;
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
        (self.groups.len(), self.groups.last().map_or(0, |group| 2 * group.squares.len()))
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

/// Whether a line has a square that is plainly one.
pub(super) fn holds_a_square(tokens: &[Token<'_>]) -> bool {
    let is_count = tokens.iter().all(|token| token.is_number() || token.text == ",") && is_grouped(tokens);
    // `The last queen is in column 3`.
    let is_told = tokens.iter().any(|token| token.is(QUEEN_WORDS))
        && tokens.array_windows().any(|[word, number]| word.is("row col column") && number.is_number());
    is_told || !is_count && !squares(tokens).is_empty()
}

/// The tokens of the row and the column of a line's first square, if it is in brackets or named, and how many it has.
pub(super) fn first_square(tokens: &[Token<'_>]) -> Option<([usize; 2], usize)> {
    let all = squares(tokens);
    let &(start, Written { length, .. }) = all.iter().find(|(_, written)| written.style == Style::Pair)?;
    let mut numbers = (start..start + length).filter(|&at| tokens[at].is_number());
    let (first, second) = (numbers.next()?, numbers.next()?);
    let is_column_first = tokens[start..first].iter().any(|name| name.is(COLUMN_WORDS));
    Some((if is_column_first { [second, first] } else { [first, second] }, all.len()))
}

/// The squares of a line, each with the token at which it starts.
fn squares(tokens: &[Token<'_>]) -> Vec<(usize, Written)> {
    let (mut all, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let (before, rest) = tokens.split_at(at);
        let written = bracketed(before, rest)
            .or_else(|| named(rest))
            .or_else(|| assigned(before, rest))
            .or_else(|| chess(before, rest));
        all.extend(written.map(|written| (at, written)));
        at += written.map_or(1, |written| written.length);
    }
    let few = |all: &[(usize, Written)], style| all.iter().filter(|(_, written)| written.style == style).count() < 3;
    if few(&all, Style::Loose) {
        all.retain(|(_, written)| written.style != Style::Loose);
    }
    if few(&all, Style::Chess) && !is_chess_alone(tokens, &all) || are_names(tokens, &all) {
        all.retain(|(_, written)| written.style != Style::Chess);
    }
    if all.is_empty() {
        all.extend(whole_line(tokens).map(|written| (0, written)));
    }
    all
}

fn written(row: &Token<'_>, col: &Token<'_>, style: Style, length: usize) -> Option<Written> {
    Some(Written { square: Some([row.number()?, col.number()?]), style, length })
}

/// `(0, 1)`, `{0 1}` and `(5 . 3)`, or the same with names: `Queen(row=0, col=1)`.
fn bracketed(before: &[Token<'_>], rest: &[Token<'_>]) -> Option<Written> {
    let is_size = before.iter().rev().take(2).any(|token| token.is("size shape dimensions range"));
    if rest[0].kind != Kind::Open || is_size {
        return None;
    }
    let close = rest.iter().take(10).position(|token| token.kind == Kind::Close)?;
    let written = match &rest[1..close] {
        [row, col] => written(row, col, Style::Pair, 0),
        [row, mark, col] if mark.is_mark(",;.|") => written(row, col, Style::Pair, 0),
        inner => named(inner).filter(|written| written.length == inner.len()),
    };
    written.map(|written| Written { length: close + 1, ..written })
}

/// `row 0, column 1` and `R0 C1`, or with the column first.
fn named(rest: &[Token<'_>]) -> Option<Written> {
    let value = |name: usize| (name + 1..name + 3).find(|&at| rest.get(at).is_none_or(|token| !token.is_mark(":=#")));
    let other_words = match rest.first()? {
        first if first.is(ROW_WORDS) => COLUMN_WORDS,
        first if first.is(COLUMN_WORDS) => ROW_WORDS,
        _ => return None,
    };
    let first = value(0).filter(|&at| rest.get(at).is_some_and(Token::is_number))?;
    let mut gap = rest.iter().enumerate().skip(first + 1).take(7).take_while(|(_, token)| !token.is_number());
    let second = value(gap.find(|(_, token)| token.is(other_words))?.0)?;
    let [row, col] = if other_words == COLUMN_WORDS { [first, second] } else { [second, first] };
    written(rest.get(row)?, rest.get(col)?, Style::Pair, second + 1)
}

/// `Row 0: 1`, `Q_4 = 2`, `q[0] = 1`, `0 -> 1` and `1/2`; and `x[0][1] = 1`, which says whether a square has a queen.
fn assigned(before: &[Token<'_>], rest: &[Token<'_>]) -> Option<Written> {
    let is_name = rest[0].kind == Kind::Word;
    let mut keys = rest.iter().enumerate().skip(usize::from(is_name)).take(9).filter(|(_, token)| {
        let is_index = matches!(token.kind, Kind::Open | Kind::Close) || token.text == ",";
        !(is_name && is_index)
    });
    let (_, key) = keys.next().filter(|(_, key)| key.is_number())?;
    let (at, next) = keys.next()?;
    let is_variable =
        is_name && (rest[1].is_glued || rest[0].is(ROW_WORDS) || rest[0].is(COLUMN_WORDS) || rest[0].is(QUEEN_WORDS));
    // A number with a word before it is that word's, as in `Step 1: 3`, and so is one with a word after it.
    let is_free = !is_name && before.last().is_none_or(|last| last.kind != Kind::Word && !last.is_mark("=#"));
    let ends = |at: usize| {
        rest.get(at).is_none_or(|next| {
            next.kind != Kind::Word || rest.get(at + 1).is_some_and(|key| key.kind == Kind::Open || key.is_number())
        })
    };
    if is_variable && next.is_number() {
        let (at, _) = keys.next().filter(|(_, mark)| mark.text == "=")?;
        let value = rest.get(at + 1)?.number().filter(|&value| value <= 1)?;
        return written(key, next, Style::Pair, at + 2)
            .map(|written| Written { square: written.square.filter(|_| value == 1), ..written });
    }
    let value = rest.get(at + 1).filter(|_| ends(at + 2))?;
    let is_chained = |token: Option<&Token<'_>>| token.is_some_and(|token| token.text == next.text && token.is_glued);
    let is_tight = next.is_glued && value.is_glued;
    let style = match next.kind {
        Kind::Mark(':' | '=' | '→') if is_variable => Style::Assigned,
        Kind::Mark(':' | '=' | '→') if is_free && !is_tight => Style::Assigned,
        Kind::Mark(':' | '=' | '/' | '-' | ',') if !is_name && is_tight => Style::Loose,
        _ => return None,
    };
    // Neither `1 -> 3 -> 0` nor `1: 1 3 0 2` nor `1,3,0` is a square.
    let goes_on = match style {
        Style::Loose => {
            is_chained(rest.get(at + 2)) && rest.get(at + 3).is_some_and(|after| after.is_glued)
                || key.is_glued && is_chained(before.last())
        }
        _ => rest.get(at + 2).is_some_and(|after| after.text == next.text),
    };
    let [row, col] = if rest[0].is("col column") { [value, key] } else { [key, value] };
    written(row, col, style, at + 2).filter(|_| !goes_on)
}

/// `b4` and `Qb4`, and Prolog's `B = 4`.
fn chess(before: &[Token<'_>], rest: &[Token<'_>]) -> Option<Written> {
    let (file, rank, after) = match rest {
        [file, mark, rank, after @ ..] if file.is("a b c d e f g h") && mark.is_mark(":=") => (file, rank, after),
        [file, rank, after @ ..] if rank.is_glued => (file, rank, after),
        _ => return None,
    };
    let &[letter] = file.text.strip_prefix(['Q', 'R']).unwrap_or(file.text).as_bytes() else { return None };
    let is_apart = |token: Option<&Token<'_>>| token.is_none_or(|token| token.kind != Kind::Word && !token.is_number());
    let is_alone = (!file.is_glued || is_apart(before.last())) && is_apart(after.first().filter(|next| next.is_glued));
    let col = u32::from(letter.to_ascii_lowercase().checked_sub(b'a')?);
    let square = [rank.number()?, col];
    (file.kind == Kind::Word && is_alone).then_some(Written {
        square: Some(square),
        style: Style::Chess,
        length: rest.len() - after.len(),
    })
}

/// Whether a line ends with its one chess square, as `Queen 1: a2` does and `Core i7` does not.
fn is_chess_alone(tokens: &[Token<'_>], all: &[(usize, Written)]) -> bool {
    let &[(at, Written { square: Some([_, col]), style: Style::Chess, length })] = all else { return false };
    let is_last = tokens[at + length..].iter().all(|token| token.is_mark(",;."));
    is_last && (col < 8 || at == 0 || tokens[0].is(QUEEN_WORDS))
}

/// Whether what look like chess squares are names, as `x1, x2, x3` and `L1 L2 L3` are.
fn are_names(tokens: &[Token<'_>], all: &[(usize, Written)]) -> bool {
    let is_name =
        |&(at, written): &(usize, Written)| written.style == Style::Chess && tokens[at].text == tokens[all[0].0].text;
    let squares = all.iter().filter_map(|(_, written)| written.square);
    all.iter().all(is_name) && squares.clone().all(|[_, col]| col >= 8) && counts_up(squares.map(|[rank, _]| rank))
}

/// A line that is one square: `0 1`, `| 0 | 1 |`, or `Queen 1 of 4: column 3`.
fn whole_line(tokens: &[Token<'_>]) -> Option<Written> {
    let end = tokens.iter().rposition(Token::is_number)?;
    match &tokens[..=end] {
        [queen, row, .., axis, col] if queen.is(QUEEN_WORDS) && axis.is("column col row") => {
            written(row, col, Style::Assigned, end + 1)
        }
        _ if numbers(tokens).count() == 2 && tokens.iter().all(|token| token.is_number() || token.is_mark(",;|")) => {
            let first = tokens.iter().find(|token| token.is_number())?;
            written(first, &tokens[end], Style::Pair, tokens.len())
        }
        _ => None,
    }
}
