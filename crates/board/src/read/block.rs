//! The rows between two breaks, and whether they are a grid or lists of columns.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cells::{self, Cell, MAX_CELLS, excerpt};
use super::{MAX_BOARDS, Origin, Reader, Result, fail};
use crate::Board;

/// How many rows are looked back over at a blank line. It keeps the work in step with the input.
const MAX_HELD: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Cells,
    /// Cells between bars, whose first and last are outside the frame.
    Barred,
    /// Cells in brackets.
    Listed,
    /// A frame or a dividing line, unless it is drawn with the grid's empty symbol.
    Rule,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) line: usize,
    pub(super) cells: Range<usize>,
    pub(super) kind: Kind,
}

#[derive(Default)]
pub(super) struct Block {
    pub(super) cells: Vec<Cell>,
    pub(super) rows: Vec<Row>,
    /// Whether brackets mark its start and end.
    pub(super) is_closed: bool,
    /// Whether it is JSON of the shape `[["Q", "P", "Q"]]`, which is also how boards of one column are written.
    pub(super) may_be_upright: bool,
    /// The titles that touch it, and their lines.
    pub(super) title_before: Option<(usize, String)>,
    pub(super) title_after: Option<(usize, String)>,
    /// How far the first row that is one cell alone is indented, and a line that differs.
    indent: Option<usize>,
    pub(super) other_indent: Option<usize>,
    /// How many rows there were at the last blank line.
    held_open: usize,
    plain_rows: usize,
}

impl Block {
    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether it has only pieces and dots, and so no labels, margins or symbols to work out.
    pub(super) fn is_plain(&self) -> bool {
        self.plain_rows == self.rows.len()
    }

    pub(super) fn row(&self, row: &Row) -> &[Cell] {
        &self.cells[row.cells.clone()]
    }

    /// The rows that are neither rules nor wholly blank.
    pub(super) fn filled(&self) -> impl Iterator<Item = &Row> + Clone {
        self.rows.iter().filter(|row| row.kind != Kind::Rule && self.row(row).iter().any(|&cell| cell != Cell::BLANK))
    }

    pub(super) fn push(&mut self, line: usize, text: &str, kind: Kind) -> Result<()> {
        let start = self.cells.len();
        cells::cut(text, &mut self.cells);
        if self.cells.len() == start + 1 && kind == Kind::Cells {
            self.note_indent(line, text.len() - text.trim_start().len());
        }
        // `None None None` is no blank row of a spreadsheet, which could be skipped.
        let is_unset = self.cells[start..].iter().all(|&cell| cell == Cell::BLANK)
            && self.cells.len() > start + 2
            && text.contains(char::is_alphabetic);
        let kind = if is_unset { Kind::Listed } else { kind };
        let is_barred = kind == Kind::Cells && text.trim_end().ends_with(cells::is_bar);
        self.close_row(line, start, if is_barred { Kind::Barred } else { kind })
    }

    /// The same, for text in which every byte is a cell.
    pub(super) fn push_plain(&mut self, line: usize, text: &str) -> Result<()> {
        let start = self.cells.len();
        self.cells.extend(text.bytes().take(MAX_CELLS).map(|byte| Cell::symbol(byte.into())));
        self.plain_rows += 1;
        if text.len() == 1 {
            self.note_indent(line, 0);
        }
        self.close_row(line, start, Kind::Cells)
    }

    /// The same, for text that is a plain list.
    pub(super) fn push_list(&mut self, line: usize, text: &str, kind: Kind) -> Result<()> {
        let start = self.cells.len();
        let numbers = text.as_bytes().split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let value = |digits: &[u8]| Cell::of(digits.iter().fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0')));
        self.cells.extend(numbers.take(MAX_CELLS).map(value));
        self.close_row(line, start, kind)
    }

    fn note_indent(&mut self, line: usize, indent: usize) {
        if *self.indent.get_or_insert(indent) != indent {
            self.other_indent.get_or_insert(line);
        }
    }

    fn close_row(&mut self, line: usize, start: usize, kind: Kind) -> Result<()> {
        if self.cells.len() >= MAX_CELLS || self.rows.len() == MAX_BOARDS {
            return fail(line, format!("past the limit of {MAX_CELLS} cells or {MAX_BOARDS} rows without a break"));
        }
        self.rows.push(Row { line, cells: start..self.cells.len(), kind });
        Ok(())
    }

    /// Whether a blank line leaves this block open. Taken alone, a row such as `0 1 0 0` would be a list of columns, and
    /// in a spreadsheet an empty row, not a blank line, parts the boards.
    fn is_part_way(&mut self) -> bool {
        if self.rows.len() == self.held_open {
            return self.held_open > 0;
        }
        self.held_open = self.rows.len();
        let last = &self.rows[self.rows.len() - 1];
        let (cells, others) = (self.row(last), |empty| self.row(last).iter().filter(move |&&cell| cell != empty));
        let is_bits = others(Cell::of(0)).eq([&Cell::of(1)]);
        let is_sheet = last.kind == Kind::Cells && others(Cell::BLANK).count() == 1;
        let is_filled = |row: &&Row| row.kind != Kind::Rule && self.row(row).iter().any(|&cell| cell != Cell::BLANK);
        let so_far = || self.rows.iter().rev().take(cells.len().min(MAX_HELD)).take_while(is_filled).count();
        cells.len() > 3 && (is_bits || is_sheet) && so_far() < cells.len().min(MAX_HELD)
    }

    /// Whether the rows are numbers, and not the 0s and 1s of a grid.
    fn is_lists(&self) -> bool {
        let cells = || self.filled().flat_map(|row| self.row(row)).filter(|&&cell| cell != Cell::BLANK);
        let (mut all, mut zeros, mut ones, mut symbols) = (0, 0, 0, 0);
        for cell in cells() {
            if cell.chessman().is_some() {
                return false;
            }
            all += 1;
            zeros += usize::from(*cell == Cell::of(0));
            ones += usize::from(*cell == Cell::of(1));
            symbols += usize::from(cell.number().is_none());
        }
        let rows = self.filled().count();
        if symbols * 2 >= all || rows > 1 && ones == all && self.cells.contains(&Cell::BLANK) {
            return false;
        }
        let is_two_rooks = all == 2 * rows && self.filled().all(|row| self.row(row).contains(&Cell::of(1)));
        rows == 1 || all <= 2 * rows && (is_two_rooks || zeros + ones < all) || zeros + ones < all && zeros * 2 < all
    }

    /// Drops a first or last row that names the columns: `a b c d`, or `0 1 2 3` over a grid.
    fn drop_headings(&mut self) {
        for at_start in [true, false] {
            let Some(heading) = (if at_start { self.filled().next() } else { self.filled().last() }) else { return };
            let labels = || self.row(heading).iter().filter(|&&cell| cell != Cell::BLANK);
            let counts_up = labels().zip(labels().skip(1)).all(|(a, &b)| a.is_followed_by(b, 1));
            let starts = [Cell::of(0), Cell::of(1), Cell::symbol('a'), Cell::symbol('A')];
            let Some(first) = labels().next().filter(|first| counts_up && starts.contains(first)) else { continue };
            let (width, is_number) = (labels().count(), first.number().is_some());
            let others = || self.filled().filter(|row| row.cells != heading.cells);
            let is_grid_row = |row: &Row| {
                let cells = self.row(row);
                let bare = cells.iter().filter(|cell| cell.number().is_none_or(|number| number == 0)).count();
                let is_padded_list = cells.iter().filter(|cell| cell.number().is_some()).count() >= width
                    && cells.contains(&Cell::BLANK)
                    && cells.iter().filter(|&&cell| cell == Cell::of(0)).count() < 2;
                cells.len() >= width && bare >= width - 1 && !is_padded_list
            };
            let over_a_grid = others().next().is_some() && others().all(is_grid_row);
            if width >= if is_number { 3 } else { 2 } && (!is_number || over_a_grid) {
                let start = heading.cells.start;
                self.rows.retain(|row| row.cells.start != start);
            }
        }
    }

    /// Refuses `[None, None]`. Only in a grid whose empty squares are blank is that a row.
    pub(super) fn refuse_blank_lists(&self) -> Result<()> {
        let is_blank = |row: &&Row| row.kind == Kind::Listed && self.row(row).iter().all(|&cell| cell == Cell::BLANK);
        self.rows.iter().find(is_blank).map_or(Ok(()), |row| fail(row.line, "every item of this list is blank or null"))
    }

    /// The line and side of a board with no pieces, whose rows look like rules: n of `----` or of `| | | | |`.
    fn empty_board(&self) -> Option<(usize, usize)> {
        let mut by_width = BTreeMap::new();
        for row in &self.rows {
            let width = match row.kind {
                Kind::Barred => row.cells.len().saturating_sub(2),
                Kind::Rule => self.row(row).iter().filter(|&&cell| cell != Cell::BLANK).count(),
                _ => continue,
            };
            by_width.entry(width).or_insert((row.line, 0)).1 += 1;
        }
        by_width.into_iter().find(|&(n, (_, rows))| n > 2 && rows >= n).map(|(n, (line, _))| (line, n))
    }

    /// Refuses a title that touches a board with too few rows, and could be one of them.
    pub(super) fn check_titles(&self, rows: usize, cols: usize, symbols: &[Cell]) -> Result<()> {
        for (line, title) in self.title_before.iter().chain(&self.title_after) {
            let mut cells = Vec::new();
            cells::cut(title, &mut cells);
            cells.retain(|&cell| cell != Cell::BLANK);
            let known = cells.iter().filter(|cell| symbols.contains(cell)).count();
            let is_named = title.contains(|c: char| c == ':' || c.is_ascii_digit());
            if rows < cols && (known * 2 >= cells.len() || rows + 1 == cols && cells.len() == cols && !is_named) {
                return fail(
                    *line,
                    format!(
                        "{} may be a damaged row; mend it, or part it from the board by a blank line",
                        excerpt(title)
                    ),
                );
            }
        }
        Ok(())
    }
}

impl Reader {
    pub(super) fn blank_line(&mut self) -> Result<()> {
        if self.block.is_part_way() { Ok(()) } else { self.end_block() }
    }

    /// Takes a line that is one run of digits: a row such as `0100`, columns such as `2413`, or a count.
    pub(super) fn digits(&mut self, line: usize, digits: &str) -> Result<()> {
        let width = self.block.rows.last().map_or(0, |row| row.cells.len());
        let is_bits = digits.bytes().all(|digit| digit <= b'1');
        let distinct = || (b'0'..=b'9').filter(|digit| digits.as_bytes().contains(digit)).count();
        let in_range = || digits.bytes().all(|digit| usize::from(digit - b'0') <= digits.len());
        let continues = width == digits.len() && width > 2;
        let is_columns =
            (4..=10).contains(&digits.len()) && in_range() && (distinct() == digits.len() || digits.len() > 5);
        if continues || is_columns || is_bits && (digits.len() > 2 || digits.len() == 2 && digits.starts_with('0')) {
            let start = self.block.cells.len();
            self.block.cells.extend(digits.bytes().take(MAX_CELLS).map(|digit| Cell::of((digit - b'0').into())));
            return self.block.close_row(line, start, Kind::Cells);
        }
        if self.lone_numbers.len() == MAX_BOARDS {
            return fail(line, format!("past the limit of {MAX_BOARDS} lines that hold one number"));
        }
        self.lone_numbers.push((line, cells::number(digits).unwrap_or(Cell::HUGE)));
        self.end_block()?;
        self.after_blank_line = false;
        Ok(())
    }

    /// Turns the rows since the last break into boards.
    pub(super) fn end_block(&mut self) -> Result<()> {
        let mut block = std::mem::take(&mut self.block);
        if !block.is_plain() {
            block.drop_headings();
        }
        if block.filled().next().is_some() {
            if block.is_lists() {
                block.refuse_blank_lists()?;
                self.lists(&mut block)?
            } else {
                self.grid(&mut block)?
            }
            self.after_blank_line = true;
        } else if let Some((line, n)) = block.empty_board() {
            self.add(line, Board::default().with_size(n, n), Origin::Exact)?;
        } else {
            block.refuse_blank_lists()?;
        }
        block.cells.clear();
        block.rows.clear();
        self.block = Block { cells: block.cells, rows: block.rows, ..Block::default() };
        Ok(())
    }
}
