//! Cuts rows into boards. Only the rows' sizes, their gaps and the number of pieces count, never where a piece stands.
//!
//! ```text
//! 8 rows of 4     two boards of 4×4, with or without an empty row between them
//! 4 rows of 8     two boards side by side
//! 1 row of 16     one board, flat
//! ```

use std::ops::Range;

use super::super::reader::Found;
use super::super::text::Place;
use super::super::{Step, refuse};
use crate::{Board, Chessman};

/// Rows of one width, with their pieces.
#[derive(Default)]
pub(super) struct Sheet {
    width: usize,
    pub rows: Vec<Row>,
    /// Each piece and its column, in reading order.
    pub men: Vec<(u32, Chessman)>,
    /// Whether it is not just as this crate writes it.
    pub is_styled: bool,
    pub is_of_bits: bool,
    /// Whether a row of empty squares looks like a rule, or like a row of a spreadsheet that was never used.
    pub has_idle_rows: bool,
    /// Whether empty squares are blank, so that a column may be one that was never used.
    pub is_spreadsheet: bool,
    /// Whether brackets say where the board starts and ends.
    pub is_bracketed: bool,
    /// Whether each cell is a JSON string.
    pub has_quoted_cells: bool,
}

pub(super) struct Row {
    pub place: Place,
    pub men: Range<usize>,
    pub is_after_gap: bool,
}

impl Sheet {
    pub(super) fn start(&mut self, width: usize) {
        self.width = width;
        self.rows.clear();
        self.men.clear();
    }

    pub(super) fn cut(&mut self, found: &mut Found<'_, '_>) -> Step {
        let size = found.options.size;
        let is_last_unused = self.is_spreadsheet && self.men.iter().all(|&(col, _)| col as usize + 1 < self.width);
        let filled = self.rows.iter().filter(|row| !row.men.is_empty()).count();
        // A separator at the end of each row makes a column too many.
        if is_last_unused
            && size.map_or(
                self.width > 4 && filled % (self.width - 1) == 0 && !self.rows.len().is_multiple_of(self.width),
                |size| size.max(1) + 1 == self.width,
            )
        {
            self.width -= 1;
        }
        let (rows, width) = (&self.rows[..], self.width);
        let mut parts = rows.chunk_by(|_, next| !next.is_after_gap);
        let is_whole = |part: &[Row]| {
            part.len() >= width
                || self.side_by_side(part, size).is_some() && part.len() > 1
                || self.flat(part, size).is_some()
        };
        if size.is_none() && self.has_quoted_cells && rows.len() != width && self.are_a_listing(rows.chunks(1)) {
            // JSON's boards of one column, such as `[["Q", "."], [".", "Q"], …]`.
            rows.iter().for_each(|row| {
                found.add(row.place, self.board(std::slice::from_ref(row), (width, 1), |_, col| (col, 0)))
            });
            Ok(())
        } else if parts.clone().nth(1).is_none()
            || parts.clone().all(is_whole)
            || size.is_none() && self.is_a_listing_of_parts()?
        {
            parts.try_for_each(|part| self.cut_part(part, found))
        } else if self.has_pawns(rows) && self.is_styled || self.squares(rows, size).is_some() {
            self.cut_part(rows, found)
        } else if self.has_pawns(rows) {
            parts.try_for_each(|part| self.cut_part(part, found))
        } else {
            let short = parts.find(|part| part.len() != width).unwrap_or(rows);
            let (line, count) = (short[0].place.number(), short.len());
            refuse!(line, "{count}×{width} squares start here: a break or a damaged row stands within a board")
        }
    }

    /// Whether the parts between gaps are thin boards as this crate lists them, and no double-spaced square.
    fn is_a_listing_of_parts(&self) -> Step<bool> {
        let parts = self.rows.chunk_by(|_, next| !next.is_after_gap);
        let is_thin = parts.clone().all(|part| part.len() == 1);
        if self.is_styled && (is_thin || !self.has_pawns(&self.rows)) || !self.are_a_listing(parts) {
            return Ok(false);
        }
        let could_be_square = self.rows.len() == self.width && self.width > 2 && !self.has_pawns(&self.rows);
        if could_be_square && is_thin && self.men.iter().map(|piece| piece.0).is_sorted() {
            refuse!(self.rows[0].place.number(), [Size], "this could be one double-spaced board, or boards of one row");
        }
        Ok(!could_be_square)
    }

    /// Whether parts could be the boards of one listing: alike in their rows and pieces, and no two the same.
    fn are_a_listing<'a>(&self, parts: impl Iterator<Item = &'a [Row]> + Clone) -> bool {
        let kind = |part: &[Row]| {
            (
                part.len(),
                self.pieces(part).len(),
                self.pieces(part).iter().filter(|piece| piece.1 == Chessman::Pawn).count(),
            )
        };
        let mut boards = Vec::from_iter(parts.clone().map(|part| self.whole(part)));
        boards.sort_unstable();
        parts.clone().zip(parts.skip(1)).all(|(part, next)| kind(part) == kind(next))
            && boards.array_windows().all(|[a, b]| a != b)
    }

    fn cut_part(&self, part: &[Row], found: &mut Found<'_, '_>) -> Step {
        let (size, width, first) = (found.options.size, self.width, &part[0]);
        if part.len() == width {
            found.add(first.place, self.whole(part));
        } else if let Some(squares) = self.squares(part, size) {
            squares.for_each(|square| found.add(square[0].place, self.whole(square)));
        } else if let Some(n) = self.flat(part, size) {
            part.chunks(1).for_each(|row| found.add(row[0].place, self.board(row, (n, n), |_, at| (at / n, at % n))));
        } else if let Some(n) = self.side_by_side(part, size) {
            let mut boards = vec![Board::default(); width / n];
            self.each_piece(part, |row, col, man| boards[col / n].push(row, col % n, man));
            boards.into_iter().for_each(|board| found.add(first.place, board.with_size(n, n)));
        } else if self.is_of_bits || self.pieces(part).is_empty() && self.is_styled {
            let line = first.place.number();
            refuse!(
                line,
                [InputFormat],
                "{}×{width} cells start here, which is no square; they could be lists of columns",
                part.len()
            );
        } else {
            found.add(first.place, self.whole(part));
        }
        Ok(())
    }

    /// The square boards that rows are, one under another. An empty row may follow each.
    fn squares<'a>(&self, rows: &'a [Row], size: Option<usize>) -> Option<impl Iterator<Item = &'a [Row]> + use<'a>> {
        let (n, is_empty) = (self.width, |row: &Row| row.men.is_empty());
        let is_parted = |rows: &[Row]| rows.iter().skip(n).step_by(n + 1).all(is_empty);
        // Four queens on eight rows of four are one board, since one board can hold them.
        let is_crowded = size == Some(n)
            || size.is_none()
                && !self.has_pawns(rows)
                && (self.pieces(rows).len() > n.max(3) || self.pieces(rows).is_empty());
        let step = |rows: &[Row]| match rows.len() {
            length if length == n => Some(n),
            length
                if length > 2 * n
                    && n > 2
                    && !self.is_bracketed
                    && [0, n].contains(&(length % (n + 1)))
                    && is_parted(rows)
                    && !self.pieces(rows).is_empty() =>
            {
                Some(n + 1)
            }
            length if length == n + 1 && self.has_idle_rows && is_parted(rows) && !self.has_pawns(rows) => Some(n + 1),
            length if length % n == 0 && length > 0 && is_crowded => {
                // If there are gaps, one must stand at each cut.
                let has_gaps = rows.iter().skip(1).any(|row| row.is_after_gap);
                rows.iter().step_by(n).skip(1).all(|row| row.is_after_gap == has_gaps).then_some(n)
            }
            _ => None,
        };
        // A spreadsheet may have unused rows above and below, and a rule of dashes looks like one.
        let start = rows.iter().take_while(|row| self.has_idle_rows && is_empty(row)).count();
        let end = rows.len() - rows[start..].iter().rev().take_while(|row| self.has_idle_rows && is_empty(row)).count();
        let (rows, step) = [rows, &rows[start..end]].into_iter().find_map(|rows| Some((rows, step(rows)?)))?;
        Some(rows.chunks(step).map(move |square| &square[..n]))
    }

    /// The side of the boards, if each row is a whole board.
    fn flat(&self, rows: &[Row], size: Option<usize>) -> Option<usize> {
        let n = self.width.isqrt();
        let fits = size
            .map_or(n > 2 && rows.iter().all(|row| row.men.len() == n) && rows.len() != self.width, |size| size == n);
        (n > 1 && n * n == self.width && fits && !self.has_pawns(rows)).then_some(n)
    }

    /// The side of the boards, if they stand side by side.
    fn side_by_side(&self, rows: &[Row], size: Option<usize>) -> Option<usize> {
        let n = rows.len();
        let fits = size.map_or(n > 3 && self.pieces(rows).len() == self.width, |size| size == n);
        (self.width > n && self.width.is_multiple_of(n) && fits && !self.has_pawns(rows)).then_some(n)
    }

    fn pieces(&self, rows: &[Row]) -> &[(u32, Chessman)] {
        rows.first().zip(rows.last()).map_or(&[], |(first, last)| &self.men[first.men.start..last.men.end])
    }

    fn has_pawns(&self, rows: &[Row]) -> bool {
        self.pieces(rows).iter().any(|piece| piece.1 == Chessman::Pawn)
    }

    fn each_piece(&self, rows: &[Row], mut visit: impl FnMut(usize, usize, Chessman)) {
        for (at, row) in rows.iter().enumerate() {
            self.men[row.men.clone()].iter().for_each(|&(col, man)| visit(at, col as usize, man));
        }
    }

    fn whole(&self, rows: &[Row]) -> Board {
        self.board(rows, (rows.len(), self.width), |row, col| (row, col))
    }

    /// A board of this shape, on which `square` says where each cell goes.
    fn board(&self, rows: &[Row], shape: (usize, usize), square: impl Fn(usize, usize) -> (usize, usize)) -> Board {
        let mut board = Board::with_room_for(self.pieces(rows).len());
        self.each_piece(rows, |row, col, man| {
            let (row, col) = square(row, col);
            board.push(row, col, man);
        });
        board.with_size(shape.0, shape.1)
    }
}
