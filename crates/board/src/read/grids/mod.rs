//! Grids: a symbol for each square, in rows.
//!
//! ```text
//! . Q . .      | |Q| | |      0 1 0 0      [".Q..", "...Q", …]      ;Q;;
//! ```
//!
//! [`rows`] finds the cells of a line. Rows pile up in a [`stack`], whose [`symbols`] say which cell is a queen, and
//! which is then [`cut`] into boards.

mod cut;
mod rows;
mod stack;
mod symbols;

pub(super) use rows::{is_drawing, is_lettered_heading, looks_drawn};
pub(super) use symbols::chessman;

use self::rows::Shape;
use self::stack::Stack;
use super::reader::{Found, Reader};
use super::text::{Line, Place};
use super::{Step, refuse};

const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];

#[derive(Default)]
pub(super) struct Grids {
    stack: Stack,
    /// The line and the shape of the first board without pawns that is not square, unless brackets hold it.
    rectangle: Option<(usize, usize, usize)>,
}

impl<'a> Reader<'a> for Grids {
    fn take(&mut self, line: Line<'a>, found: &mut Found<'a, '_>) -> Step {
        if line.text.is_empty() {
            return self.gap(found);
        } else if rows::is_plain(line.text) {
            return self.row(line.place, line.text.bytes().map(char::from), true, found);
        }
        if let Some(strings) = rows::plain_strings(line.text) {
            self.end(found)?;
            self.stack.is_bracketed = true;
            strings.into_iter().try_for_each(|row| self.row(line.place, row.bytes().map(char::from), true, found))?;
            return self.end(found);
        }
        match rows::shape(line.text) {
            Shape::Blank => self.gap(found),
            Shape::Frame => Ok(()),
            Shape::Heading => {
                self.stack.heading.get_or_insert(line.number());
                Ok(())
            }
            Shape::Boxed(cells) => self.row(line.place, cells.into_iter(), false, found),
            Shape::Other => self.take_pieces(line, found),
        }
    }

    fn finish(&mut self, found: &mut Found<'a, '_>) -> Step {
        self.end(found)?;
        // Only a bare listing of rectangles is sure to have lost no rows.
        let shape = |entry: &super::Entry| (entry.board.rows(), entry.board.cols());
        let is_bare =
            found.captions.is_empty() && found.entries.iter().all(|entry| shape(entry) == shape(&found.entries[0]));
        let Some((line, rows, cols)) = self.rectangle.filter(|_| !is_bare) else { return Ok(()) };
        let beside = |number: usize| found.captions.iter().find(|caption| caption.number() == number);
        match beside(line + rows).or(beside(line - 1)) {
            Some(caption) => {
                let shown = super::captions::quoted(caption.text);
                refuse!(
                    caption.number(),
                    "{shown} is a damaged row, or a title within a board: the grid beside it is {rows}×{cols}"
                )
            }
            None => refuse!(line, "the board that starts here is {rows}×{cols}, so it seems to have lost rows"),
        }
    }

    fn held(&self) -> (usize, usize) {
        self.stack.held()
    }
}

impl Grids {
    /// Takes a line piece by piece, where brackets part the pieces. Each is a row, several rows, or a caption.
    fn take_pieces<'a>(&mut self, line: Line<'a>, found: &mut Found<'a, '_>) -> Step {
        // Where the text that is not yet taken starts, and where the piece at hand does.
        let (mut untaken, mut start, mut has_rows) = (0, 0, false);
        for piece in line.text.split(BRACKETS) {
            let end = start + piece.len();
            let closes = line.text[end..].starts_with([']', ')', '}']);
            // The letter in `Q(8) = 92` is no board.
            let is_word = |rows: &rows::Rows| {
                rows.cells.len() == 1
                    && !piece.contains(['"', '\''])
                    && line.text.matches(char::is_alphanumeric).nth(1).is_some()
            };
            // Nor is the number 1000, among boards of another size.
            let is_number = |rows: &rows::Rows| {
                let is_misfit = found.side.is_some_and(|side| ![side, side * side].contains(&rows.width));
                is_misfit && self.stack.held().0 == 0 && piece.trim().parse::<u32>().is_ok() && rows.cells[0] == '1'
            };
            if let Some((label, rows)) =
                rows::labelled(piece, closes).filter(|(_, rows)| !is_word(rows) && !is_number(rows))
            {
                found.caption(line.with(&line.text[untaken..start + label]))?;
                let is_board = closes && rows.are_strings;
                // Strings in brackets are a whole board, unless they end one that started on a line above.
                let is_whole = is_board && line.text[..start].ends_with(BRACKETS);
                if is_whole {
                    self.end(found)?;
                }
                self.stack.is_bracketed |= is_board;
                self.stack.has_quoted_cells |= !rows.are_strings && piece.trim_start().starts_with('"');
                for row in rows.cells.chunks(rows.width) {
                    self.row(line.place, row.iter().copied(), rows.is_plain, found)?;
                }
                if is_board {
                    self.end(found)?;
                }
                (untaken, has_rows) = (end, true);
            } else if closes && piece.trim_matches([' ', ',']).is_empty() {
                self.end(found)?;
            }
            start = end + 1;
        }
        let rest = line.with(&line.text[untaken..]);
        if !has_rows && rest.text.contains(char::is_alphanumeric) {
            self.end(found)?;
        }
        found.caption(rest)
    }

    fn row(
        &mut self,
        place: Place,
        cells: impl ExactSizeIterator<Item = char>,
        is_plain: bool,
        found: &mut Found<'_, '_>,
    ) -> Step {
        if self.stack.is_parted_from(cells.len()) {
            self.end(found)?;
        }
        found.own_lines += 1;
        self.stack.push(place, cells, is_plain)
    }

    fn gap(&mut self, found: &mut Found<'_, '_>) -> Step {
        self.stack.mark_gap();
        if self.stack.is_complete() { self.end(found) } else { Ok(()) }
    }

    fn end(&mut self, found: &mut Found<'_, '_>) -> Step {
        let (before, is_bracketed) = (found.entries.len(), self.stack.is_bracketed || self.stack.has_quoted_cells);
        let settled = self.stack.settle(found);
        self.stack.clear();
        let is_rectangle =
            |board: &crate::Board| board.rows() != board.cols() && board.count(crate::Chessman::Pawn) == 0;
        let rectangle = found.entries[before..].iter().find(|entry| !is_bracketed && is_rectangle(&entry.board));
        self.rectangle = self.rectangle.or(rectangle.map(|entry| (entry.line, entry.board.rows(), entry.board.cols())));
        settled
    }
}
