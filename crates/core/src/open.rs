//! What a puzzle leaves for a search to choose from.

use std::array;

use crate::{Direction, Line, MAX_N, Piece, Puzzle};

/// The search for a closed line tests this many squares, and [`LOOKS_PER_SQUARE`] more for each that the puzzle names.
/// That is every square twice, up to n = 2,000.
const LOOKS: usize = 8_000_000;
const LOOKS_PER_SQUARE: usize = 8;

/// The open squares of a puzzle: those that are neither blocked nor attacked by a given piece.
///
/// ```text
/// . Q . .            - o - -      A given queen's square is the only open one of its row,
/// . . . .            - - - o      so a search needs no other notion of being given.
/// . . # .    open:   o - - -
/// . . . .            o - o o      If two given pieces attack each other, nothing is open.
/// ```
#[derive(Clone, Debug)]
pub struct Open<'a> {
    puzzle: &'a Puzzle,
    has_clash: bool,
    /// For each direction, whether a given piece holds each of its lines.
    held: [Bits; 4],
    free_rows: Vec<u32>,
    free_columns: Vec<u32>,
}

impl<'a> Open<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, piece: Piece) -> Self {
        let n = puzzle.n();
        let (mut held, mut has_clash) = ([2 * n; 4].map(Bits::new), false);
        for direction in Direction::ALL.into_iter().filter(|&direction| piece.moves_along(direction)) {
            for square in puzzle.given() {
                has_clash |= held[direction as usize].insert(direction.line(n, square));
            }
        }
        let free = |direction: Direction| {
            let mut lines = Vec::with_capacity(n.saturating_sub(puzzle.given().len()));
            lines.extend((0..n as u32).filter(|&line| !held[direction as usize].get(line as usize)));
            lines
        };
        let (free_rows, free_columns) = (free(Direction::Row), free(Direction::Column));
        Self { puzzle, has_clash, held, free_rows, free_columns }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    /// The side of the board.
    pub fn n(&self) -> usize {
        self.puzzle.n()
    }

    /// The rows with no given piece, from the top.
    pub fn free_rows(&self) -> &[u32] {
        &self.free_rows
    }

    /// The columns with no given piece, from the left.
    pub fn free_columns(&self) -> &[u32] {
        &self.free_columns
    }

    /// Whether a square of the board is open.
    pub fn contains(&self, row: usize, column: usize) -> bool {
        !self.has_clash
            && (self.is_held(Direction::Row, row) || !self.is_attacked(row, column))
            && self.puzzle.allows(row, column)
    }

    /// The columns of a row's open squares, from left to right. Only free columns are looked at.
    pub fn row(&self, row: usize) -> impl Iterator<Item = usize> + '_ {
        let choices = if self.is_held(Direction::Row, row) { &[][..] } else { &self.free_columns };
        let mut blocked = self.puzzle.blocked_in(row).peekable();
        let choices = choices.iter().map(|&column| column as usize).filter(move |&column| {
            while blocked.next_if(|&other| other < column).is_some() {}
            blocked.peek() != Some(&column) && !self.is_attacked(row, column)
        });
        self.puzzle.given_in(row).chain(choices).take_while(|_| !self.has_clash)
    }

    /// Each row's open squares, with column 0 in the lowest bit. The board is at most [`MAX_N`] wide.
    pub fn masks(&self) -> [u32; MAX_N] {
        array::from_fn(|row| if row < self.n() { self.row(row).map(|column| 1 << column).sum() } else { 0 })
    }

    /// Whether two given pieces attack each other.
    pub fn has_clash(&self) -> bool {
        self.has_clash
    }

    /// Whether a clash or a [closed line](Puzzle::closed_line) proves that there is no solution.
    pub fn has_closed_line(&self) -> bool {
        self.has_clash || self.puzzle.may_close_a_line() && self.closed_line().is_some()
    }

    /// Neighbouring lines are open in much the same places, so each is searched from where the last was found open.
    /// A puzzle can be built to defeat that, so the search also has a budget.
    pub(crate) fn closed_line(&self) -> Option<Line> {
        if self.has_clash {
            return None;
        }
        let mut looks = LOOKS + LOOKS_PER_SQUARE * (self.puzzle.given().len() + self.puzzle.blocked().len());
        let mut first_closed = |lines: &[u32], across: &[u32], is_open: &dyn Fn(usize, usize) -> bool| {
            let mut start = 0;
            for line in lines.iter().map(|&line| line as usize) {
                let mut places = (start..across.len()).chain(0..start);
                let Some(passed) = places.position(|at| is_open(line, across[at] as usize)) else { return Some(line) };
                (start, looks) = ((start + passed) % across.len(), looks.checked_sub(passed)?);
            }
            None
        };
        let (rows, columns) = (&self.free_rows, &self.free_columns);
        first_closed(rows, columns, &|row, column| self.contains(row, column))
            .map(Line::Row)
            .or_else(|| first_closed(columns, rows, &|column, row| self.contains(row, column)).map(Line::Column))
    }

    /// Whether a given piece of another row attacks a square.
    fn is_attacked(&self, row: usize, column: usize) -> bool {
        let across_rows = [Direction::Column, Direction::Falling, Direction::Rising];
        across_rows.into_iter().any(|direction| self.is_held(direction, direction.line(self.n(), (row, column))))
    }

    fn is_held(&self, direction: Direction, line: usize) -> bool {
        self.held[direction as usize].get(line)
    }
}

#[derive(Clone, Debug)]
struct Bits(Vec<u64>);

impl Bits {
    fn new(bits: usize) -> Self {
        Self(vec![0; bits.div_ceil(64)])
    }

    fn get(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// Sets a bit, and says whether it was set already.
    fn insert(&mut self, bit: usize) -> bool {
        let was_set = self.get(bit);
        self.0[bit / 64] |= 1 << (bit % 64);
        was_set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn masks(puzzle: &Puzzle, piece: Piece) -> Vec<u32> {
        let (open, n) = (puzzle.open(piece), puzzle.n());
        let by_square = |row| (0..n).map(|column| u32::from(open.contains(row, column)) << column).sum::<u32>();
        assert_eq!(open.masks()[..n], Vec::from_iter((0..n).map(by_square)));
        open.masks()[..n].to_vec()
    }

    #[test]
    fn a_given_piece_closes_the_squares_that_it_attacks() {
        let puzzle = Puzzle::new(4, [(0, 1)], [(2, 2)]).unwrap();
        assert_eq!(masks(&puzzle, Piece::Queen), [0b0010, 0b1000, 0b0001, 0b1101]);
        assert_eq!(masks(&puzzle, Piece::Rook), [0b0010, 0b1101, 0b1001, 0b1101]);
    }

    #[test]
    fn a_closed_line_is_found_on_every_small_board_that_has_one() {
        for (given, bits) in
            [None, Some((0, 1))].into_iter().flat_map(|given| (0..1 << 16).map(move |bits| (given, bits)))
        {
            let blocked = (0..16).filter(|square| bits >> square & 1 == 1).map(|square| (square / 4, square % 4));
            let Ok(puzzle) = Puzzle::new(4, given, blocked) else { continue };
            let rows = masks(&puzzle, Piece::Queen);
            let column = (0..4).find(|column| rows.iter().all(|row| row >> column & 1 == 0)).map(Line::Column);
            assert_eq!(
                puzzle.closed_line(Piece::Queen),
                rows.iter().position(|&row| row == 0).map(Line::Row).or(column)
            );
        }
    }

    /// A search of each line from its start would test ten billion squares here.
    #[test]
    fn a_closed_line_is_found_among_many_that_are_mostly_attacked() {
        let (n, given) = (600_000, (0..150_000).map(|row| (row, 2 * row + 1)));
        let closed = |blocked: &[_]| Puzzle::new(n, given.clone(), blocked.to_vec()).unwrap().closed_line(Piece::Queen);
        assert_eq!(closed(&[]), None);
        assert_eq!(closed(&Vec::from_iter((0..n).map(|row| (row, n - 1)))), Some(Line::Column(n - 1)));
    }

    #[test]
    fn a_clash_closes_everything() {
        assert_eq!(masks(&Puzzle::new(5, [(3, 3), (4, 4)], []).unwrap(), Piece::Queen), [0; 5]);
    }
}
