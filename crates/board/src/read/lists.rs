//! Rows of numbers: each a board's columns, or together the (row, column) pairs of one board.

use super::block::{Block, Kind, Row};
use super::cells::Cell;
use super::{Doubt, Draft, Origin, Reader, Result, fail};
use crate::{Board, Chessman, MAX_SIDE};

impl Reader {
    pub(super) fn lists(&mut self, block: &mut Block) -> Result<()> {
        let mut lists = block.filled().map(|row| Ok((row.line, numbers(block, row)?))).collect::<Result<Vec<_>>>()?;
        let Some((first_line, n)) = lists.first().map(|(line, list)| (*line, list.len())) else { return Ok(()) };
        if let Some((line, list)) = lists.iter().find(|(_, list)| list.len() != n) {
            return fail(
                *line,
                format!("this list has {} numbers, but the one on line {first_line} has {n}", list.len()),
            );
        }
        if n == 2 && lists.len() > 2 {
            return self.add(first_line, from_pairs(&lists)?, Origin::Exact);
        }
        // A spreadsheet numbers its rows. Were the numbers columns, the lists would not all be permutations without them.
        let is_numbered = lists.len() > 1 && lists.array_windows().all(|[a, b]| a.1[0].checked_add(1) == Some(b.1[0]));
        if is_numbered
            && n > 4
            && lists.iter().all(|(_, list)| is_permutation(&list[1..]))
            && !lists.iter().any(|(_, list)| list[0] > 0 && is_permutation(list))
        {
            lists.iter_mut().for_each(|(_, list)| _ = list.remove(0));
            let message = format!("the first number of each list is read as a label, which leaves {} columns", n - 1);
            self.doubts.push(Doubt { line: first_line, message });
        }
        self.drafts.reserve(lists.len());
        lists.into_iter().try_for_each(|(line, list)| self.add(line, Board::default(), Origin::Columns(list)))?;
        Ok(())
    }

    /// A number alone on a line must be explained: as the size, the total, or the number of the next board. Where
    /// there is nothing else, such numbers are one board's columns.
    pub(super) fn settle_lone_numbers(&mut self) -> Result<()> {
        let numbers = std::mem::take(&mut self.lone_numbers);
        if let (Some(&(line, _)), []) = (numbers.first(), &self.drafts[..]) {
            return self.add(
                line,
                Board::default(),
                Origin::Columns(numbers.iter().map(|&(_, column)| column).collect()),
            );
        }
        for (line, number) in numbers {
            let (number, before) = (number as usize, self.drafts.partition_point(|draft| draft.entry.line < line));
            let size = |draft: &Draft| match &draft.origin {
                Origin::Columns(list) => list.len(),
                _ => draft.entry.board.cols(),
            };
            let is_total = number == self.drafts.len() && (before == 0 || before == number);
            let heads = |next: &Draft| {
                let is_list = matches!(next.origin, Origin::Columns(_));
                if is_list {
                    before == 0 && number == size(next)
                } else {
                    [before, before + 1, size(next)].contains(&number)
                }
            };
            if !is_total && !self.drafts.get(before).is_some_and(heads) {
                let total = self.drafts.len();
                return fail(
                    line,
                    format!("the number {number} alone is not a row, a size, or the count of the {total} boards"),
                );
            }
        }
        Ok(())
    }
}

/// A row's numbers, without the blank cells that frames and spreadsheets leave at its ends.
fn numbers(block: &Block, row: &Row) -> Result<Vec<u32>> {
    let mut cells = block.row(row);
    while row.kind != Kind::Listed
        && let [Cell::BLANK, rest @ ..] | [rest @ .., Cell::BLANK] = cells
    {
        cells = rest;
    }
    if let Some(cell) = cells.iter().find(|cell| cell.number().is_none()) {
        let hint = if *cell == Cell::symbol('-') { "; a column cannot be negative" } else { "" };
        return fail(row.line, format!("{cell} is in a list of columns, but is no column{hint}"));
    }
    if cells.len() > MAX_SIDE {
        return fail(row.line, format!("the list is longer than the limit of {MAX_SIDE} columns"));
    }
    Ok(cells.iter().map(|cell| cell.number().unwrap_or(Cell::HUGE)).collect())
}

fn is_permutation(list: &[u32]) -> bool {
    let mut sorted = list.to_vec();
    sorted.sort_unstable();
    sorted[0] <= 1 && sorted.array_windows().all(|[a, b]| a + 1 == *b)
}

/// n pairs are n queens on an n × n board.
fn from_pairs(pairs: &[(usize, Vec<u32>)]) -> Result<Board> {
    let (n, base) = (pairs.len(), usize::from(pairs.iter().all(|(_, pair)| !pair.contains(&0))));
    let queens = pairs.iter().map(|(_, pair)| (pair[0] as usize - base, pair[1] as usize - base, Chessman::Queen));
    Board::new(n, n, queens)
        .or_else(|error| fail(pairs[0].0, format!("as {n} squares of a {n}×{n} board, counted from 0, {error}")))
}

/// Makes the lists boards. They count from 0 if any of them holds a 0, or none holds its own length.
pub(super) fn place_columns(drafts: &mut [Draft]) -> Result<()> {
    let line_of = |wanted: fn(&[u32]) -> bool| {
        let is_wanted = |draft: &&Draft| matches!(&draft.origin, Origin::Columns(list) if wanted(list));
        drafts.iter().find(is_wanted).map(|draft| draft.entry.line)
    };
    let zero = line_of(|list| list.contains(&0));
    let base = u32::from(zero.is_none() && line_of(|list| list.contains(&(list.len() as u32))).is_some());
    for Draft { entry, origin } in drafts {
        let Origin::Columns(list) = origin else { continue };
        let n = list.len() as u32;
        if let Some(&column) = list.iter().find(|&&column| column - base >= n) {
            let column = if column == Cell::HUGE { "a column".into() } else { format!("column {column}") };
            let why = zero.map_or(String::new(), |line| format!(", since line {line} has a 0"));
            let last = n - 1 + base;
            return fail(
                entry.line,
                format!("{column} is off the board: a list of {n} has columns {base} to {last}{why}"),
            );
        }
        list.iter_mut().for_each(|column| *column -= base);
        entry.board = Board::of_queens(std::mem::take(list));
    }
    Ok(())
}
