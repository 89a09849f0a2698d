//! Rows of symbols: takes off their margins and labels, and works out which symbol is which.

use super::block::{Block, Kind, Row};
use super::cells::Cell;
use super::{Origin, Reader, Result, fail, squares};
use crate::{Board, Chessman, MAX_SIDE};

/// What the symbols of one grid mean, besides the pieces' own.
struct Key {
    /// The empty square, and its other colour on a chequered board.
    empty: [Cell; 2],
    /// The queen, in a grid with no `Q`.
    queen: Option<Cell>,
}

impl Reader {
    pub(super) fn grid(&mut self, block: &mut Block) -> Result<()> {
        // A Markdown table must have a heading, even a blank one.
        if let [heading, rule, rest @ ..] = &block.rows[..]
            && rule.kind == Kind::Rule
            && rest.iter().all(|row| row.kind == Kind::Barred)
            && block.row(heading).iter().all(|&cell| cell == Cell::BLANK)
        {
            block.rows.remove(0);
        }
        if !block.is_plain() {
            trim_margins(block);
        }
        let Some((first_line, cols)) = common_width(block)? else { return Ok(()) };
        if let Some(line) = block.other_indent.filter(|_| cols == 1) {
            return fail(line, "spaces cannot stand for empty squares; write them as `.`, or part the cells with `|`");
        }
        let key = if block.is_plain() { Key { empty: [Cell::symbol('.'); 2], queen: None } } else { key(block)? };
        if key.empty[0] != Cell::BLANK {
            block.refuse_blank_lists()?;
        }
        let is_row = |row: &Row| match row.kind {
            Kind::Rule => row.cells.len() == cols && block.row(row).iter().all(|cell| key.empty.contains(cell)),
            _ => key.empty[0] == Cell::BLANK || block.row(row).iter().any(|&cell| cell != Cell::BLANK),
        };
        // Lines between all the rows are a frame. Lines between some are breaks.
        let is_framed = block.rows.array_windows().all(|[a, b]| !(is_row(a) && is_row(b)));
        let parts = block.rows.chunk_by(|a, b| if is_framed { is_row(a) || is_row(b) } else { is_row(a) == is_row(b) });
        let first = self.drafts.len();
        for part in parts {
            let rows: Vec<&Row> = part.iter().filter(|row| is_row(row)).collect();
            if rows.is_empty() {
                continue;
            }
            let board = key.board(block, &rows, cols)?;
            block.check_titles(rows.len(), cols, &[key.empty[0], key.queen.unwrap_or(Cell::symbol('Q'))])?;
            if block.may_be_upright && squares::is_upright(&board, first_line, &mut self.doubts) {
                for (row, upright) in rows.iter().zip(squares::upright(&board)) {
                    self.add(row.line, upright, Origin::Exact)?;
                }
            } else if block.is_closed {
                self.add(rows[0].line, board, Origin::Closed)?;
            } else {
                for (row, board) in squares::split(board, key.empty[0] == Cell::BLANK) {
                    let origin = Origin::Grid { after_blank_line: self.after_blank_line, is_plain: block.is_plain() };
                    self.add(rows[row].line, board, origin)?;
                    self.after_blank_line = true;
                }
            }
        }
        let is_numbers = |board: &Board| {
            key.empty[0].number().is_some()
                && key.queen.map_or(board.pieces().len() == 0, |queen| queen.number().is_some())
        };
        let mut entries = self.drafts[first..].iter().map(|draft| &draft.entry);
        if let Some(entry) = entries.find(|entry| entry.board.rows() != entry.board.cols() && is_numbers(&entry.board))
        {
            let rows = entry.board.rows();
            return fail(
                entry.line,
                format!(
                    "{rows} rows of {cols} numbers could be one rectangle or lists of columns; draw a rectangle with Q and ."
                ),
            );
        }
        // Beside a board that lacks rows, a line of the empty symbol is more likely a short row than a rule.
        let is_short = self.drafts[first..].iter().any(|draft| draft.entry.board.rows() < cols);
        let is_like_a_row =
            |row: &&Row| row.kind == Kind::Rule && block.row(row).iter().all(|&cell| cell == key.empty[0]);
        match block.rows.iter().filter(is_like_a_row).find(|row| is_short && !is_row(row)) {
            Some(row) => wrong_width(row, first_line, cols),
            None => Ok(()),
        }
    }
}

/// Takes off the columns at either side that hold no squares: outside a frame, row labels, or spare cells.
fn trim_margins(block: &mut Block) {
    let is_barred = block.filled().all(|row| row.kind == Kind::Barred);
    let blank_is_empty = block.filled().any(|row| {
        let is_square = |cell: &&Cell| **cell != Cell::BLANK && cell.number().is_none_or(|number| number == 0);
        block.row(row).iter().filter(is_square).nth(2).is_none()
            && block.row(row).iter().filter(|&&cell| cell == Cell::BLANK).nth(if is_barred { 2 } else { 1 }).is_some()
    });
    let height = block.filled().count();
    let run = block
        .rows
        .split(|row| block.row(row).iter().all(|&cell| cell == Cell::BLANK))
        .map(<[Row]>::len)
        .max()
        .unwrap_or(0);
    // A frame may be drawn with one symbol all round.
    let wall = block.rows.first().filter(|row| row.kind == Kind::Rule).and_then(|row| block.row(row).first().copied());
    let wall = wall.filter(|wall| {
        matches!(wall.char(), Some('#' | '*'))
            && block.filled().all(|row| matches!(block.row(row), [a, .., b] if a == wall && b == wall))
    });
    let mut labelled = [false; 2];
    for pass in 0.. {
        let mut trimmed = false;
        for side in [1, 0] {
            let end =
                |row: &Row| if side == 0 { block.row(row).first().copied() } else { block.row(row).last().copied() };
            let ends = || block.filled().map(end);
            let width = block.filled().next().map_or(0, |row| row.cells.len());
            let runs = |step| {
                let mut pairs = ends().zip(ends().skip(1));
                let follows =
                    |(a, b): (Option<Cell>, Option<Cell>)| a.zip(b).is_some_and(|(a, b)| a.is_followed_by(b, step));
                // Labels start again where boards are stacked.
                let first = ends().next().flatten();
                pairs.by_ref().take(2).all(follows) && pairs.all(|pair| follows(pair) || pair.1 == first)
            };
            let is_label = |cell: Option<Cell>| cell.is_some_and(|cell| cell.chessman().is_none());
            let has_labels = height > 2 && !labelled[side] && ends().all(is_label) && (runs(1) || runs(-1));
            let is_too_wide = if height <= width {
                width > height && block.rows.len() != width
            } else {
                !height.is_multiple_of(width) || run < width && height.is_multiple_of(run)
            };
            let is_spare = !blank_is_empty || is_barred && pass == 0 || is_too_wide && height > 3 && !is_barred;
            let is_blank = is_spare && ends().all(|cell| cell == Some(Cell::BLANK));
            if width > 1 && (has_labels || is_blank || wall.is_some() && pass == 0) {
                labelled[side] |= has_labels;
                for row in block.rows.iter_mut().filter(|row| !row.cells.is_empty()) {
                    let is_margin = row.kind != Kind::Rule
                        || block.cells[if side == 0 { row.cells.start } else { row.cells.end - 1 }] == Cell::BLANK;
                    if is_margin {
                        if side == 0 { row.cells.start += 1 } else { row.cells.end -= 1 }
                    }
                }
                trimmed = true;
            }
        }
        // A spreadsheet's margins are narrow; the bound keeps the work in step with the input.
        if !trimmed || pass == 32 {
            return;
        }
    }
}

/// The width that all rows must share, and a line that has it.
fn common_width(block: &Block) -> Result<Option<(usize, usize)>> {
    let mut rows = block.filled();
    let Some(first) = rows.next() else { return Ok(None) };
    // If the next two rows agree against the first, it is the first that is damaged.
    let model = match (rows.next(), rows.next()) {
        (Some(second), Some(third))
            if second.cells.len() == third.cells.len() && second.cells.len() != first.cells.len() =>
        {
            second
        }
        _ => first,
    };
    match block.filled().find(|row| row.cells.len() != model.cells.len()) {
        Some(row) => wrong_width(row, model.line, model.cells.len()),
        None if model.cells.len() > MAX_SIDE => {
            fail(model.line, format!("the row is past the limit of {MAX_SIDE} squares"))
        }
        None => Ok(Some((model.line, model.cells.len()))),
    }
}

fn wrong_width<T>(row: &Row, model_line: usize, cols: usize) -> Result<T> {
    fail(row.line, format!("this row has {} squares, but the row on line {model_line} has {cols}", row.cells.len()))
}

fn key(block: &Block) -> Result<Key> {
    // A third symbol is an error wherever it is, so a few are enough to find the commonest.
    let (mut tally, mut has_pieces) = (Vec::<(Cell, usize, usize)>::new(), false);
    for row in block.filled() {
        for &cell in block.row(row) {
            if let Some(known) = tally.iter_mut().find(|known| known.0 == cell) {
                known.1 += 1;
            } else if cell.chessman().is_some() {
                has_pieces = true;
            } else if tally.len() < 8 {
                tally.push((cell, 1, row.line));
            }
        }
    }
    tally.sort_by_key(|&(cell, count, _)| (std::cmp::Reverse(count), cell != Cell::of(0)));
    let only = |empty| Key { empty: [empty; 2], queen: None };
    match tally[..] {
        [] => Ok(only(Cell::symbol('.'))),
        [(cell, _, line), ..] if has_pieces && !cell.can_be_empty() => unknown(line, cell),
        [(light, ..), (dark, ..), ..] if has_pieces && dark.can_be_empty() && is_chequered(block, [light, dark]) => {
            Ok(Key { empty: [light, dark], queen: None })
        }
        [(cell, ..), ..] if has_pieces => Ok(only(cell)),
        [(cell, ..)] if cell.is_surely_empty() || cell == Cell::of(0) && block.filled().nth(1).is_some() => {
            Ok(only(cell))
        }
        [(cell, _, line)] => fail(
            line,
            format!("{cell} is the only symbol here, so it could be a queen or an empty square; use Q and ."),
        ),
        [(a, a_count, line), (b, b_count, _), ..] => {
            // A solver that never takes its queens off prints a grid of mostly 1s.
            let rarer_is_empty = b.is_surely_empty() && !a.is_surely_empty() || (a, b) == (Cell::of(1), Cell::of(0));
            let (empty, queen) = if rarer_is_empty { (b, a) } else { (a, b) };
            if queen.is_surely_empty() || a_count == b_count && !empty.is_surely_empty() && empty != Cell::of(0) {
                return fail(line, format!("either {a} or {b} could be the queen; write queens as Q"));
            }
            Ok(Key { empty: [empty; 2], queen: Some(queen) })
        }
    }
}

/// Whether two symbols are the colours of a chessboard, each on its own squares.
fn is_chequered(block: &Block, colours: [Cell; 2]) -> bool {
    let squares = block.filled().enumerate().flat_map(|(r, row)| (r..).zip(block.row(row)));
    let mut parities = squares.filter_map(|(sum, cell)| Some((sum + colours.iter().position(|c| c == cell)?) % 2));
    parities.next().is_some_and(|first| parities.all(|parity| parity == first))
}

fn unknown<T>(line: usize, cell: Cell) -> Result<T> {
    fail(line, format!("{cell} is neither a known piece nor this board's empty square; use Q, P and ."))
}

impl Key {
    fn board(&self, block: &Block, rows: &[&Row], cols: usize) -> Result<Board> {
        let mut board = Board::default();
        for (index, row) in rows.iter().enumerate() {
            for (col, &cell) in
                block.row(row).iter().enumerate().filter(|&(_, &cell)| cell != self.empty[0] && cell != self.empty[1])
            {
                match cell.chessman().or((self.queen == Some(cell)).then_some(Chessman::Queen)) {
                    Some(man) => board.push(index, col, man),
                    None => return unknown(row.line, cell),
                }
            }
        }
        Ok(board.with_size(rows.len(), cols))
    }
}
