//! Nested lists, as JSON, Python, numpy, Java and JavaScript print them.
//!
//! An innermost list is a row if its items are single cells, and a board if they are longer. Lists around those only
//! group them.

use super::block::Kind;
use super::cells::{self, excerpt, has_words, is_padding, is_separator};
use super::{Origin, Reader, Result, fail, objects, titles};
use crate::Board;

const MAX_DEPTH: usize = 32;
const OPEN: [char; 3] = ['[', '(', '{'];
const CLOSE: [char; 3] = [']', ')', '}'];

/// Where the brackets of a line start, unless they are part of a title or only box its cells.
pub(super) fn start(line: &str) -> Option<usize> {
    let mut starts = line.match_indices(OPEN).map(|(start, _)| start).take(4);
    starts.find(|&start| {
        let (before, rest) = (&line[..start], &line[start + 1..]);
        let (inside, after) =
            rest.split_at(rest.find(|c| OPEN.contains(&c) || CLOSE.contains(&c)).unwrap_or(rest.len()));
        let is_object = line[start..].starts_with('{') && inside.contains(':');
        if is_object || !after.starts_with(CLOSE) {
            return is_object
                || !has_words(inside)
                || inside.trim().chars().all(char::is_alphabetic) && !after.is_empty();
        }
        let alone = before.trim().is_empty() && after[1..].chars().all(|c| is_padding(c) || c == ',');
        let items = items(inside).take(3).count();
        let is_pairs = items == 2 && after.contains(OPEN) && !has_words(after);
        let is_note =
            has_words(inside) || inside.contains([':', '=']) || inside.contains(" x ") && items == 3 && !alone;
        if alone { !is_note || inside.contains(['"', '\'']) } else { !is_note && (items == 3 || is_pairs) }
    })
}

/// The items of an innermost list: quoted strings, or else what commas or spaces part.
fn items(mut text: &str) -> impl Iterator<Item = &str> {
    let commas = text.contains(',');
    std::iter::from_fn(move || {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        let end = match text.chars().next()? {
            quote @ ('"' | '\'') => text[1..].find(quote).map(|end| end + 2),
            _ => text.find(|c: char| c == ',' || c == '\n' || !commas && c.is_whitespace()),
        };
        let item;
        (item, text) = text.split_at(end.unwrap_or(text.len()));
        Some(item)
    })
}

struct Cursor<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    /// Takes everything up to the next bracket outside quotes.
    fn take_to_bracket(&mut self) -> &'a str {
        let (mut quote, mut escaped) = (None, false);
        let end = self.rest.bytes().position(|byte| {
            match (quote, byte) {
                _ if std::mem::take(&mut escaped) => {}
                (None, b'[' | b'(' | b'{' | b']' | b')' | b'}') => return true,
                (None, b'"' | b'\'') => quote = Some(byte),
                (Some(_), b'\\') => escaped = true,
                (Some(open), _) if byte == open || byte == b'\n' => quote = None,
                _ => {}
            }
            false
        });
        self.take(end.unwrap_or(self.rest.len()))
    }
}

impl Reader {
    /// Reads from the bracket at `start` to the end of the line on which the brackets end, and returns what is left.
    pub(super) fn brackets<'a>(&mut self, text: &'a str, start: usize, line: &mut usize) -> Result<&'a str> {
        let mut cursor = Cursor { rest: text, line: *line };
        self.aside(*line, cursor.take(start))?;
        let mut groups = 0;
        loop {
            let empty_object = self.group(&mut cursor, 1)?;
            self.empty_object = self.empty_object.or(empty_object);
            groups += 1;
            let gap = cursor.rest.find(|c| c == '\n' || OPEN.contains(&c)).unwrap_or(cursor.rest.len());
            let between = cursor.take(gap);
            if between.contains(CLOSE) {
                return fail(cursor.line, "a bracket closes that was never opened");
            }
            self.aside(cursor.line, between)?;
            let remark = || has_words(cursor.rest.split(['\n', ']', ')', '}']).next().unwrap_or(""));
            if cursor.rest.starts_with('(') && remark() {
                let end = cursor.rest.find('\n').unwrap_or(cursor.rest.len());
                self.aside(cursor.line, cursor.take(end))?;
            }
            if !cursor.rest.starts_with(OPEN) {
                break;
            }
        }
        if groups > 1 {
            self.end_block()?;
        }
        *line = cursor.line;
        Ok(cursor.rest.strip_prefix('\n').unwrap_or(cursor.rest))
    }

    /// Text beside brackets may be a label or a remark, but not squares.
    fn aside(&mut self, line: usize, text: &str) -> Result<()> {
        let bare = titles::split_label(text).1.trim_matches(|c| is_padding(c) || is_separator(c));
        let is_index = cells::number(bare.trim_matches(['#', ')'])).is_some();
        if bare.is_empty() || is_index || has_words(bare) && !titles::holds_a_row(bare) {
            return Ok(());
        }
        fail(line, format!("{} stands outside the brackets of any board", excerpt(text)))
    }

    /// Reads one pair of brackets. If they are, or hold only, objects with no board, it gives the line of the first.
    fn group(&mut self, cursor: &mut Cursor<'_>, depth: usize) -> Result<Option<usize>> {
        let (line, open) = (cursor.line, cursor.take(1));
        if depth > MAX_DEPTH {
            return fail(line, format!("brackets are nested deeper than the limit of {MAX_DEPTH}"));
        }
        let mut text = cursor.take_to_bracket();
        let is_object = open == "{" && text.contains(':');
        let list = (is_object && cursor.rest.starts_with(CLOSE)).then(|| objects::as_list(text)).flatten();
        let is_innermost = list.is_some() || !is_object && !cursor.rest.starts_with(OPEN);
        let mut empty_object = is_object.then_some(line);
        if !is_innermost {
            self.end_block()?;
        }
        let (first, mut surface, mut text_line) = (self.drafts.len(), None, line);
        while !is_innermost && !cursor.rest.is_empty() {
            if is_object {
                self.members(text_line, text, &mut surface)?;
            } else if let Some(stray) = items(text).find(|item| !is_type_name(item, text, cursor.rest)) {
                return fail(cursor.line, format!("{} stands among lists, outside any board", excerpt(stray)));
            }
            if !cursor.rest.starts_with(OPEN) {
                break;
            }
            let before = self.drafts.len();
            empty_object = empty_object.or(self.group(cursor, depth + 1)?);
            if is_object {
                self.end_block()?;
                // An empty list under a key is a list of no boards.
                if objects::ends_in_size(text)
                    || self.drafts[before..]
                        .iter()
                        .all(|draft| draft.entry.board.rows() == 0 && matches!(draft.origin, Origin::Exact))
                {
                    self.drafts.truncate(before);
                }
            }
            (text_line, text) = (cursor.line, cursor.take_to_bracket());
        }
        if cursor.rest.is_empty() {
            return fail(line, format!("the `{open}` here is never closed; the input is cut short"));
        }
        let close = cursor.take(1);
        if !matches!((open, close), ("[", "]") | ("(", ")") | ("{", "}")) {
            return fail(cursor.line, format!("`{close}` closes the `{open}` of line {line}"));
        }
        if is_innermost {
            return self.innermost(line, list.as_deref().unwrap_or(text), depth).map(|()| None);
        }
        self.block.may_be_upright = depth == 1 && self.block.may_be_upright;
        self.end_block()?;
        for draft in &mut self.drafts[first..] {
            draft.entry.surface = draft.entry.surface.or(surface);
        }
        self.after_blank_line = false;
        match empty_object {
            _ if self.drafts.len() == first => Ok(empty_object),
            Some(line) if !is_object => objects::no_board(line),
            _ => Ok(None),
        }
    }

    fn innermost(&mut self, line: usize, text: &str, depth: usize) -> Result<()> {
        if text.trim().is_empty() {
            // `[]` is a list of no boards, and `[[]]` holds the board with no squares.
            self.end_block()?;
            if depth > 1 {
                return self.add(line, Board::default(), Origin::Exact);
            }
            self.empty_list.get_or_insert(line);
            return Ok(());
        }
        if cells::is_plain_list(text) {
            self.block.may_be_upright = false;
            return self.block.push_list(line, text, Kind::Listed);
        }
        let is_cell = |item: &str| {
            let item = item.trim_matches(is_padding);
            let is_bits = item.len() > 2 && item.starts_with('0') && !item.contains('.');
            item.chars().nth(1).is_none()
                || cells::word_cell(item.strip_prefix('-').unwrap_or(item)).is_some() && !is_bits
        };
        let is_matlab = text.trim_end().trim_end_matches(';').contains(';');
        if is_matlab && text.split(';').all(|item| cells::number(item.trim()).is_some()) {
            return self.block.push(line, text, Kind::Listed);
        }
        if !is_matlab && items(text).all(is_cell) {
            let is_json = depth == 2 && text.trim_start().starts_with('"');
            self.block.may_be_upright = is_json && (self.block.is_empty() || self.block.may_be_upright);
            return self.block.push(line, text.trim().trim_end_matches(','), Kind::Listed);
        }
        self.end_block()?;
        self.block.is_closed = true;
        let mut cursor = Cursor { rest: text, line };
        let rows: &mut dyn Iterator<Item = &str> = if is_matlab { &mut text.split(';') } else { &mut items(text) };
        for row in rows {
            cursor.take(row.as_ptr().addr() - cursor.rest.as_ptr().addr());
            let row = row.trim().trim_matches(cells::is_quote);
            if cells::is_plain(row) {
                self.block.push_plain(cursor.line, row)?;
            } else if !row.is_empty()
                && !has_words(row)
                && let Some(taken) = self.unless_title(cursor.line, row)
            {
                taken?;
            } else {
                return fail(cursor.line, format!("{} is in a list of rows, but is no row", excerpt(row)));
            }
        }
        self.end_block()
    }
}

/// Whether the item, which is in `text`, is what a language prints around a list: `array(`, `dtype=int8`.
fn is_type_name(item: &str, text: &str, rest: &str) -> bool {
    let opens_a_list = rest.starts_with(OPEN) && text.trim_end().ends_with(item.trim_end());
    item.starts_with(char::is_alphabetic) && has_words(item) && (opens_a_list || item.contains('='))
}
