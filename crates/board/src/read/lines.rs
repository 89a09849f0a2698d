//! Tells what each line is: a break, a title, a rule, a FEN, chess notation, the start of brackets, or a row.

use super::block::Kind;
use super::cells::{self, excerpt, has_words, is_padding, is_separator};
use super::titles::{Spelled, holds_a_row, is_caption, is_dashed, spelled, split_label};
use super::{Doubt, Origin, Reader, Result, algebraic, brackets, fail, fen};

/// A log may have a heading over every board, so only the first few get a doubt.
const MOST_HEADINGS: usize = 5;

impl Reader {
    pub(super) fn lines(&mut self, mut text: &str) -> Result<()> {
        let mut line = 1;
        while !text.is_empty() {
            let (this, rest) = text.split_once('\n').unwrap_or((text, ""));
            text = if cells::is_plain(this) {
                self.block.push_plain(line, this)?;
                rest
            } else if cells::is_plain_list(this) {
                self.block.push_list(line, this, Kind::Cells)?;
                rest
            } else if let Some(start) = brackets::start(this) {
                self.brackets(text, start, &mut line)?
            } else {
                self.line(line, this)?;
                rest
            };
            line += 1;
        }
        self.end_block()
    }

    /// Takes a line that opens no brackets.
    pub(super) fn line(&mut self, line: usize, text: &str) -> Result<()> {
        self.unless_title(line, text).unwrap_or_else(|| self.title(line, text))
    }

    /// The same, but a title is left alone, and gives `None`.
    pub(super) fn unless_title(&mut self, line: usize, text: &str) -> Option<Result<()>> {
        if text.chars().all(|c| c != '\t' && is_padding(c)) {
            return Some(self.blank_line());
        }
        if is_rule(text) {
            return Some(self.block.push(line, text, Kind::Rule));
        }
        let (label, body) = split_label(text);
        if let Some(ranks) = fen::ranks(body) {
            return Some(self.end_block().and_then(|()| self.add(line, fen::board(line, body, ranks)?, Origin::Exact)));
        }
        if let Some(squares) =
            algebraic::squares(body).filter(|squares| !algebraic::count_up(squares) || body.contains('Q'))
        {
            return Some(
                self.end_block().and_then(|()| self.add(line, algebraic::board(line, &squares)?, Origin::Exact)),
            );
        }
        if is_dashed(body) {
            return Some(self.block.push(line, &body.replace('-', " "), Kind::Cells));
        }
        (!has_words(body) && !is_caption(label, body)).then(|| self.row(line, body))
    }

    /// Takes what follows a line's label.
    fn row(&mut self, line: usize, body: &str) -> Result<()> {
        // With separators, a `1` is a queen among blank cells.
        let alone = body.trim_matches(|c| is_padding(c) || is_separator(c));
        let is_cell = alone == "1" && body.contains(is_separator);
        if !alone.is_empty() && alone.bytes().all(|byte| byte.is_ascii_digit()) && !is_cell {
            return self.digits(line, alone);
        }
        if let Some(rows) = square_on_a_line(body) {
            self.end_block()?;
            rows.into_iter().try_for_each(|row| self.line(line, row))?;
            return self.end_block();
        }
        if body.contains(['[', '(']) {
            // `[Q][ ][ ]` is a row whose cells are boxed.
            let barred = body.replace(['[', '('], "").replace([']', ')'], "|");
            return self.block.push(line, &format!("|{}", barred.trim()), Kind::Cells);
        }
        self.block.push(line, body, Kind::Cells)
    }

    /// Skips a line of words, unless it may be a row that was damaged.
    fn title(&mut self, line: usize, text: &str) -> Result<()> {
        let forms = "write its columns as numbers, `2 4 1 3`, or its squares as `Qb4 Qd3 Qa2 Qc1`";
        match spelled(text) {
            Some(Spelled::Board) => {
                return fail(line, format!("{} looks like a board in a form that is not read; {forms}", excerpt(text)));
            }
            Some(Spelled::BoardOrHeading) if self.doubts.len() < MOST_HEADINGS => {
                let message = format!("{} is skipped as a heading; if it is a board, {forms}", excerpt(text));
                self.doubts.push(Doubt { line, message });
            }
            _ => {}
        }
        if holds_a_row(text) {
            return fail(
                line,
                format!(
                    "{} is part row and part text; mend it, or leave only a label such as `Solution 1:` before the row",
                    excerpt(text)
                ),
            );
        }
        if text.trim_end().strip_suffix("[]").is_some_and(|label| label.trim_end().ends_with([':', '=', '>'])) {
            self.empty_list.get_or_insert(line);
        }
        self.claims.note(line, text);
        self.block.title_after = Some((line, text.chars().take(200).collect()));
        self.end_block()?;
        self.block.title_before = Some((line, text.chars().take(200).collect()));
        self.after_blank_line = false;
        Ok(())
    }
}

/// The rows of a line such as `.Q.. ...Q Q... ..Q.`: n words of n squares each.
fn square_on_a_line(text: &str) -> Option<Vec<&str>> {
    let words = || cells::fields(text);
    let n = words().next()?.chars().count();
    let is_row =
        |word: &str| word.chars().count() == n && word.chars().all(|c| matches!(c, '0' | '1') || !c.is_ascii_digit());
    let is_one_cell = |word: &str| word.starts_with(char::is_alphabetic) && cells::word_cell(word).is_some();
    (n > 3 && words().all(|word| is_row(word) && !is_one_cell(word)) && words().count() == n).then(|| words().collect())
}

/// A frame, or a line that is drawn between boards.
fn is_rule(text: &str) -> bool {
    let is_box = |c| ('─'..='╿').contains(&c) && !cells::is_bar(c);
    let mut strokes = text.chars().filter(|&c| !(is_padding(c) || is_separator(c) || c == '+'));
    let Some(first) = strokes.next() else { return text.contains('+') };
    if is_box(first) {
        return strokes.all(is_box);
    }
    "-=_*#~`—–‾¯".contains(first) && text.trim().chars().nth(2).is_some() && strokes.all(|c| c == first)
}
