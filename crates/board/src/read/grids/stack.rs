//! Rows that belong together, and what must go before they are squares: rules, labels and frames.

use std::ops::Range;

use super::super::reader::Found;
use super::super::text::Place;
use super::super::{Refusal, Step, refuse};
use super::cut::{Row, Sheet};
use super::rows::{LABEL, UNSET};
use super::symbols::{self, Use, chessman};
use crate::Chessman;

/// A grid of 11,585 × 11,585.
const MAX_CELLS: usize = 1 << 27;
const MAX_ROWS: usize = 4_000_000;
/// A grid with more symbols than this is refused whatever they are, so no more are counted.
const MOST_SYMBOLS: usize = 16;

#[derive(Default)]
pub(super) struct Stack {
    cells: Vec<char>,
    rows: Vec<Drawn>,
    /// Whether a blank line has come since the last row, and whether one stands between any two.
    is_at_gap: bool,
    has_gaps: bool,
    /// Whether some row is not just as this crate writes it.
    is_styled: bool,
    /// The line of a heading that names the columns.
    pub heading: Option<usize>,
    /// Whether brackets say where the board starts and ends.
    pub is_bracketed: bool,
    /// Whether each cell is a JSON string.
    pub has_quoted_cells: bool,
    sheet: Sheet,
}

struct Drawn {
    place: Place,
    cells: Range<usize>,
    is_after_gap: bool,
}

impl Stack {
    pub(super) fn push(&mut self, place: Place, cells: impl Iterator<Item = char>, is_plain: bool) -> Step {
        let start = self.cells.len();
        self.cells.extend(cells);
        let is_after_gap = std::mem::take(&mut self.is_at_gap);
        self.rows.push(Drawn { place, cells: start..self.cells.len(), is_after_gap });
        self.has_gaps |= is_after_gap;
        self.is_styled |= !is_plain;
        if self.cells.len() > MAX_CELLS || self.rows.len() > MAX_ROWS {
            let cause =
                format!("there are more than the limit of {MAX_ROWS} rows or {MAX_CELLS} cells without a break");
            return Err(Refusal::past_limit(place.number(), cause));
        }
        Ok(())
    }

    pub(super) fn mark_gap(&mut self) {
        self.is_at_gap = !self.rows.is_empty();
    }

    /// Whether a blank line can end it. With fewer rows than columns it may be double-spaced.
    pub(super) fn is_complete(&self) -> bool {
        !self.has_gaps && self.rows.last().is_some_and(|last| self.rows.len() >= last.cells.len())
    }

    /// Whether a row of this width, after a blank line, starts something else.
    pub(super) fn is_parted_from(&self, width: usize) -> bool {
        self.is_at_gap && self.rows.last().is_some_and(|last| last.cells.len() != width)
    }

    /// The most boards that it could be, and its cells in units of a piece's memory.
    pub(super) fn held(&self) -> (usize, usize) {
        (self.rows.len(), self.cells.len() / 2)
    }

    /// Empties it, and keeps its memory for the next board.
    pub(super) fn clear(&mut self) {
        self.cells.clear();
        self.rows.clear();
        let Self { cells, rows, sheet, .. } = std::mem::take(self);
        *self = Self { cells, rows, sheet, ..Self::default() };
    }

    /// Gives its boards, if it is more than decoration.
    pub(super) fn settle(&mut self, found: &mut Found<'_, '_>) -> Step {
        self.drop_rules();
        let Some(first) = self.rows.first() else {
            let Some(line) = self.heading else { return Ok(()) };
            refuse!(line, [Skip], "this could be a board's columns, or the heading of a grid that is not there");
        };
        let (line, width) = (first.place.number(), self.rows[self.rows.len() / 2].cells.len());
        if let Some(ragged) = self.rows.iter().find(|row| row.cells.len() != width) {
            refuse!(ragged.place.number(), "this row has {} squares, but others have {width}", ragged.cells.len());
        } else if width == 1 && self.rows.len() > 1 && self.is_styled && !self.is_bracketed {
            refuse!(line, "spaces cannot be told from margins here; draw each empty square, as with `.`");
        }
        let queen = match self.is_styled || found.options.queen.is_some() {
            true => {
                self.drop_labels();
                symbols::queen(&self.uses(), found.options)?
            }
            false => None,
        };
        self.sheet.start(self.rows[0].cells.len());
        let man = |cell: char| if Some(cell) == queen { Some(Chessman::Queen) } else { chessman(cell) };
        // Most cells are dots, and a tight loop passes over them.
        let empty = if queen == Some('.') { ' ' } else { '.' };
        for row in &self.rows {
            let (cells, start, mut col) = (&self.cells[row.cells.clone()], self.sheet.men.len(), 0);
            while let Some(skipped) = cells[col..].iter().position(|&cell| cell != empty) {
                col += skipped + 1;
                if let Some(man) = man(cells[col - 1]) {
                    self.sheet.men.push((col as u32 - 1, man));
                }
            }
            let men = start..self.sheet.men.len();
            self.sheet.rows.push(Row { place: row.place, men, is_after_gap: row.is_after_gap });
        }
        if [Chessman::Queen, Chessman::Rook].iter().all(|&man| self.sheet.men.iter().any(|piece| piece.1 == man)) {
            refuse!(line, "this board has both queens and rooks");
        }
        self.sheet.is_styled = self.is_styled;
        self.sheet.is_of_bits = queen == Some('1');
        self.sheet.has_idle_rows =
            self.is_styled && self.cells.iter().any(|&cell| " -_=*".contains(cell) && Some(cell) != queen);
        self.sheet.is_spreadsheet = self.is_styled && self.cells.contains(&' ');
        self.sheet.is_bracketed = self.is_bracketed;
        self.sheet.has_quoted_cells = self.has_quoted_cells;
        self.sheet.cut(found)
    }

    /// Drops each row of one symbol, such as `=======`, that is not a row of empty squares. It leaves a gap.
    fn drop_rules(&mut self) {
        let cells = |row: &Drawn| &self.cells[row.cells.clone()];
        let rule = |row: &Drawn| {
            Some(cells(row)[0])
                .filter(|&first| chessman(first).is_none() && cells(row).iter().all(|&cell| cell == first))
        };
        let is_plain_square =
            !self.is_styled && self.rows.len() > 3 && self.cells.len() == self.rows.len().saturating_pow(2);
        if is_plain_square || self.rows.iter().all(|row| rule(row).is_none()) {
            return;
        }
        // With no piece at all, rows are a board only if there are enough of them, or if they are written plainly.
        let model = self.rows.iter().find(|row| rule(row).is_none());
        let is_empty_board = |middle: &&Drawn| {
            let alike = self.rows.iter().filter(|row| cells(row) == cells(middle)).count();
            alike >= middle.cells.len().min(3) && rule(middle) != Some(' ')
                || alike >= middle.cells.len()
                || self.is_bracketed
        };
        let model = model.or(self.rows.get(self.rows.len() / 2).filter(is_empty_board));
        let used = Vec::from_iter(
            self.uses_in(self.rows.iter().filter(|row| rule(row).is_none()).chain(model))
                .iter()
                .map(|used| used.symbol),
        );
        let width = model.map(|model| model.cells.len());
        let mut is_rule = Vec::new();
        for row in &self.rows {
            let is_squares = |symbol: char| {
                // Three dots among longer rows are an ellipsis.
                let is_sure = symbol.is_alphanumeric()
                    || symbol == UNSET
                    || symbol == '.' && width.is_some_and(|width| width < 5 || row.cells.len() != 3);
                is_sure || used.contains(&symbol) && Some(row.cells.len()) == width
            };
            is_rule.push(rule(row).is_some_and(|symbol| !is_squares(symbol)));
        }
        for (at, _) in is_rule.iter().enumerate().filter(|&(_, &is_rule)| is_rule) {
            self.rows.get_mut(at + 1).into_iter().for_each(|next| next.is_after_gap = true);
        }
        let mut is_rule = is_rule.into_iter();
        self.rows.retain(|_| is_rule.next() == Some(false));
    }

    /// Drops a first and a last column that label the rows.
    fn drop_labels(&mut self) {
        let has_piece = self.cells.iter().any(|&cell| chessman(cell).is_some());
        for is_left in [true, false] {
            let edge = |row: &Drawn| self.cells[if is_left { row.cells.start } else { row.cells.end - 1 }];
            let edges = Vec::from_iter(self.rows.iter().map(edge));
            let is_name = |&cell: &char| cell.is_ascii_digit() || cell == LABEL;
            let counts = |[a, b, c]: &[char; 3]| {
                [1, -1].contains(&(*b as i32 - *a as i32)) && *c as i32 - *b as i32 == *b as i32 - *a as i32
            };
            let are_numbers = has_piece && edges.iter().all(is_name) && edges.iter().any(|&cell| cell != '0');
            let is_counting =
                edges.iter().all(|cell| cell.is_alphanumeric() || *cell == LABEL) && edges.array_windows().any(counts);
            if self.rows[0].cells.len() > 1 && (are_numbers || is_counting) {
                for row in &mut self.rows {
                    if is_left { row.cells.start += 1 } else { row.cells.end -= 1 }
                }
            }
        }
    }

    fn uses(&self) -> Vec<Use> {
        self.uses_in(self.rows.iter())
    }

    fn uses_in<'a>(&self, rows: impl Iterator<Item = &'a Drawn>) -> Vec<Use> {
        let mut uses = Vec::<Use>::new();
        for row in rows {
            for &symbol in &self.cells[row.cells.clone()] {
                match uses.iter().position(|used| used.symbol == symbol) {
                    Some(at) => uses[at].count += 1,
                    None if uses.len() < MOST_SYMBOLS => uses.push(Use { symbol, count: 1, line: row.place.number() }),
                    None => {}
                }
            }
        }
        uses
    }
}
