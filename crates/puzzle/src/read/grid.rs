//! A puzzle drawn as a grid: `Q` is given, `.` is open, and `#`, `*` or `x` is blocked.
//!
//! ```text
//! My puzzle       Lines above and below the grid are titles, if most of their symbols are not squares.
//! . Q . .
//! . . . .         Spaces, commas, quotes and the like only separate squares.
//! . . # .
//! . . . .         A grid must be square, so a row that is taken for a title cannot go unnoticed.
//! ```
//!
//! A spreadsheet has empty cells in place of dots. So in a grid with no dot, and a separator in every row, an empty
//! cell is an open square.

use queens_core::Puzzle;

use super::{BYTES_PER_SQUARE, Line, ReadError, Result, Room, fail, is_blank, title};

const SEPARATORS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Open,
    Given,
    Blocked,
}

/// The squares that a symbol stands for, or `None` if it has no place in a grid.
fn cells(symbol: char) -> Option<&'static [Cell]> {
    match symbol {
        '.' | '·' => Some(&[Cell::Open]),
        // A word processor makes this of three dots.
        '…' => Some(&[Cell::Open; 3]),
        'Q' | 'q' | '♛' | '♕' => Some(&[Cell::Given]),
        '#' | '*' | 'x' | 'X' | '×' => Some(&[Cell::Blocked]),
        '|' | '"' | '\'' | '[' | ']' => Some(&[]),
        _ => (is_blank(symbol) || SEPARATORS.contains(&symbol)).then_some(&[]),
    }
}

fn squares(text: &str) -> impl Iterator<Item = Cell> {
    text.chars().filter_map(cells).flatten().copied()
}

fn strangers(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&symbol| cells(symbol).is_none())
}

/// Whether a line is a row of `n` squares, and no mere rule of stars or hashes.
pub(super) fn is_row_of(n: usize, text: &str) -> bool {
    strangers(text).next().is_none() && squares(text).count() == n && squares(text).any(|cell| cell != Cell::Blocked)
}

pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>> + Clone, room: Room) -> Result<Puzzle> {
    let is_title = |line: &Line| strangers(line.text).count() >= squares(line.text).count().max(1);
    let has_separator = |line: &Line| line.text.contains(SEPARATORS);
    let mut drawn = lines.clone().filter(|line| squares(line.text).next().is_some() && !is_title(line));
    let is_sheet = drawn.all(|line| has_separator(&line) && squares(line.text).all(|cell| cell != Cell::Open));
    let is_row =
        |line: &Line| !is_title(line) && (squares(line.text).next().is_some() || is_sheet && has_separator(line));

    let rows = lines.clone().filter(is_row);
    let (Some(first), Some(last)) = (rows.clone().next(), rows.clone().last()) else {
        return lines.into_iter().try_for_each(refuse_strangers).and(Err(ReadError::Empty));
    };
    lines.clone().take(last.number).skip(first.number - 1).try_for_each(refuse_strangers)?;

    // A row has at most one cell more than it has bytes.
    let most_cells = rows.clone().map(|line| line.text.len() + 1).sum();
    room(most_cells as u64)?;
    let mut cells = Vec::with_capacity(most_cells);
    let (n, mut height) = (add_row(first, is_sheet, &mut cells)?, 1);
    for line in rows.skip(1) {
        let (width, top) = (add_row(line, is_sheet, &mut cells)?, first.number);
        if width != n {
            let reason = format!("the grid is ragged: this row is {width} wide, and the row on line {top} is {n}");
            return fail(line.number, reason);
        }
        height += 1;
    }
    if height != n {
        let empty_cells = if is_sheet { ", since with no dots each empty cell is an open square" } else { "" };
        return fail(
            last.number,
            format!("the grid is not square: it ends here, {n} wide and {height} high{empty_cells}"),
        );
    }
    let mut titles = lines.filter(|line| !(first.number..=last.number).contains(&line.number));
    titles.try_for_each(|line| title::refuse_rule(line, n))?;

    room(BYTES_PER_SQUARE * cells.iter().filter(|&&cell| cell != Cell::Open).count() as u64)?;
    let all = |kind| cells.iter().enumerate().filter(move |&(_, &cell)| cell == kind).map(|(at, _)| (at / n, at % n));
    Ok(Puzzle::new(n, all(Cell::Given), all(Cell::Blocked))?)
}

/// Adds a row's cells, and says how many they were.
fn add_row(line: Line, is_sheet: bool, cells: &mut Vec<Cell>) -> Result<usize> {
    let before = cells.len();
    if is_sheet {
        for field in line.text.split(SEPARATORS) {
            if squares(field).nth(1).is_some() {
                return fail(line.number, "a cell holds more than one square");
            }
            cells.push(squares(field).next().unwrap_or(Cell::Open));
        }
    } else {
        cells.extend(squares(line.text));
    }
    Ok(cells.len() - before)
}

fn refuse_strangers(line: Line) -> Result<()> {
    strangers(line.text).next().map_or(Ok(()), |symbol| {
        let symbol = symbol.escape_debug();
        fail(
            line.number,
            format!("`{symbol}` is not a square: write Q for a given queen, . for open, and #, * or x for blocked"),
        )
    })
}
