//! The part of a puzzle that is to be searched: some rows and columns, and the open squares where they cross.

use std::iter;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use queens_core::{Line, Open};

use crate::readable::middle_first;

/// A line of a [`Shape`]. They are numbered together: its rows, its columns, and then its diagonals.
pub(crate) type LineId = usize;

/// A square, as its row and its column.
pub(crate) type Square = [LineId; 2];

/// What a search needs of a puzzle and never changes, so threads share it.
pub(crate) struct Shape {
    /// The side of the whole board.
    n: usize,
    /// How many rows there are, and so how many columns.
    size: usize,
    /// Each line's number on the whole board. The rising diagonals have those below 2n, and the falling ones the next 2n.
    positions: Vec<u32>,
    /// The line of each column and of each diagonal of the whole board. It is 0 for a column that is left out, or a
    /// diagonal with no open square.
    column_lines: Vec<u32>,
    diagonal_lines: Vec<u32>,
    /// A bit for each square, row after row.
    open: Vec<u64>,
    /// How many open squares each line has.
    counts: Vec<u32>,
    /// Every row and column, in the order that breaks a tie.
    order: Vec<LineId>,
    /// The column of each row's given queen.
    given: Vec<u32>,
}

impl Shape {
    /// The whole board. A given queen is the only open square of its row.
    pub(crate) fn whole(open: &Open<'_>) -> Self {
        let all = Vec::from_iter(0..open.n() as u32);
        Self::new(open, &all, &all, &AtomicBool::new(false))
    }

    /// The rows and columns that have no given queen. The given queens must be at peace. It looks at every
    /// square of them, so it can be stopped, and then there is no shape.
    pub(crate) fn unfilled(open: &Open<'_>, stop: &AtomicBool) -> Option<Self> {
        Some(Self::new(open, open.free_rows(), open.free_columns(), stop)).filter(|_| !stop.load(Ordering::Relaxed))
    }

    fn new(open: &Open<'_>, rows: &[u32], columns: &[u32], stop: &AtomicBool) -> Self {
        let (n, size) = (open.n(), rows.len());
        let id = |line| match line {
            Line::Row(row) => row,
            Line::Column(column) => size + column,
        };
        let mut shape = Self {
            n,
            size,
            positions: [rows, columns].concat(),
            column_lines: vec![0; n],
            diagonal_lines: vec![0; 4 * n],
            open: vec![0; size * size.div_ceil(64)],
            counts: vec![0; 2 * size],
            order: middle_first(size).into_iter().map(id).collect(),
            given: vec![0; n],
        };
        columns.iter().zip(size as u32..).for_each(|(&column, line)| shape.column_lines[column as usize] = line);
        open.puzzle().given().for_each(|(row, column)| shape.given[row] = column as u32);
        for (row, &position) in rows.iter().enumerate().take_while(|_| !stop.load(Ordering::Relaxed)) {
            open.row(position as usize).for_each(|column| shape.add([row, shape.column_lines[column] as usize]));
        }
        shape
    }

    /// Opens a square.
    fn add(&mut self, square: Square) {
        let (word, bit) = self.bit(square);
        self.open[word] |= bit;
        for position in self.diagonal_positions(square) {
            if self.diagonal_lines[position] == 0 {
                self.diagonal_lines[position] = self.positions.len() as u32;
                self.positions.push(position as u32);
                self.counts.push(0);
            }
        }
        self.lines(square).into_iter().for_each(|line| self.counts[line] += 1);
    }

    /// How many rows there are, and so how many columns.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// How many lines there are, diagonals included.
    pub(crate) fn line_count(&self) -> usize {
        self.counts.len()
    }

    /// The diagonals that have an open square.
    pub(crate) fn diagonals(&self) -> Range<LineId> {
        2 * self.size..self.line_count()
    }

    pub(crate) fn counts(&self) -> &[u32] {
        &self.counts
    }

    pub(crate) fn order(&self) -> &[LineId] {
        &self.order
    }

    /// A line's number on the whole board. A rising diagonal's is its row plus its column, and a falling one's is the
    /// [main diagonal](Self::main_diagonal)'s plus its row less its column.
    pub(crate) fn position(&self, line: LineId) -> usize {
        self.positions[line] as usize
    }

    pub(crate) fn main_diagonal(&self) -> usize {
        3 * self.n
    }

    pub(crate) fn is_rising(&self, diagonal: LineId) -> bool {
        self.position(diagonal) < 2 * self.n
    }

    /// The column with this number on the whole board, unless it is left out or off the board.
    pub(crate) fn column_at(&self, position: usize) -> Option<LineId> {
        self.column_lines.get(position).filter(|&&line| line != 0).map(|&line| line as usize)
    }

    /// The four lines through an open square: its row, its column, its rising diagonal and its falling one.
    #[inline]
    pub(crate) fn lines(&self, square @ [row, column]: Square) -> [LineId; 4] {
        let [rising, falling] = self.diagonal_positions(square);
        [row, column, self.diagonal_lines[rising] as usize, self.diagonal_lines[falling] as usize]
    }

    pub(crate) fn is_open(&self, square: Square) -> bool {
        let (word, bit) = self.bit(square);
        self.open[word] & bit != 0
    }

    /// A bit for each of a row's squares, which is set if it is open.
    pub(crate) fn row_bits(&self, row: LineId) -> &[u64] {
        let words = self.size.div_ceil(64);
        &self.open[row * words..][..words]
    }

    /// A row's open squares.
    pub(crate) fn row(&self, row: LineId) -> impl Iterator<Item = Square> {
        let words = self.row_bits(row).iter().zip((self.size..).step_by(64));
        words.flat_map(move |(&word, first)| ones(word).map(move |bit| [row, first + bit]))
    }

    /// Each row's column on the whole board, once these queens have joined the given ones.
    pub(crate) fn solution(&self, queens: impl Iterator<Item = Square>) -> Vec<u32> {
        let mut columns = self.given.clone();
        queens.for_each(|[row, column]| columns[self.position(row)] = self.positions[column]);
        columns
    }

    fn diagonal_positions(&self, [row, column]: Square) -> [usize; 2] {
        let (down, across) = (self.position(row), self.position(column));
        [down + across, self.main_diagonal() + down - across]
    }

    /// A square's word of `open`, and its bit there.
    fn bit(&self, [row, column]: Square) -> (usize, u64) {
        let column = column - self.size;
        (row * self.size.div_ceil(64) + column / 64, 1 << (column % 64))
    }
}

/// The places of the bits that are set.
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
