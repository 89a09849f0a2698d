//! Where one board ends and the next begins, when the text leaves that open.
//!
//! Most files hold square boards with a queen in each row, so stacked ones are split and broken ones joined. But a
//! rectangle is a board too, so each rule holds off where the text could be a listing of peaceful rectangles.

use super::{Doubt, Draft, Entry, Origin, Result, fail};
use crate::{Board, Chessman};

/// Splits a tall grid into squares where it can, and gives the row at which each starts.
pub(super) fn split(board: Board, empty_is_blank: bool) -> Vec<(usize, Board)> {
    let (rows, n) = (board.rows(), board.cols());
    // With no pawns, more queens than columns cannot be one peaceful board.
    let is_crowded = || board.count(Chessman::Pawn) == 0 && board.pieces().len() > n;
    if rows <= n || n < 2 || !(empty_is_blank || n > 3 && is_crowded()) {
        return vec![(0, board)];
    }
    let mut filled: Vec<usize> = board.pieces().map(|(row, ..)| row).collect();
    filled.dedup();
    let is_periodic = (rows + 1) % (n + 1) <= 1 && filled.iter().all(|row| row % (n + 1) != n);
    // As many empty rows as a board has are a board, and no mere gap.
    let edges = || [0].into_iter().chain(filled.iter().map(|row| row + 1)).zip(filled.iter().chain([&rows]));
    let has_empty_board = !empty_is_blank && edges().any(|(start, end)| end - start >= n);
    let kept: Vec<usize> = if is_periodic {
        (0..rows).filter(|row| row % (n + 1) != n).collect()
    } else if has_empty_board {
        (0..rows).filter(|_| rows.is_multiple_of(n)).collect()
    } else if filled.len().is_multiple_of(n) && (empty_is_blank || filled.len() == board.pieces().len()) {
        filled
    } else {
        Vec::new()
    };
    if kept.is_empty() {
        return vec![(0, board)];
    }
    let mut pieces = board.pieces().peekable();
    let square = |rows: &[usize]| {
        let mut square = Board::default();
        for (index, &row) in rows.iter().enumerate() {
            while let Some((_, col, man)) = pieces.next_if(|piece| piece.0 == row) {
                square.push(index, col, man);
            }
        }
        (rows[0], square.with_size(n, n))
    };
    kept.chunks(n).map(square).collect()
}

/// Whether the rows of a JSON matrix are each a board of one column, as a listing of such boards is written.
pub(super) fn is_upright(matrix: &Board, line: usize, doubts: &mut Vec<Doubt>) -> bool {
    let boards: Vec<Board> = upright(matrix).collect();
    let pawns = boards[0].count(Chessman::Pawn);
    if matrix.rows() == 1 || !could_be_listed(boards.iter()) {
        return matrix.rows() == 1;
    }
    let is_likely = pawns > 0 || matrix.cols() <= 2;
    let is_upright = is_likely && matrix.rows() != matrix.cols();
    if doubts.is_empty() && (is_likely || is_diagonal(matrix)) {
        let (grid, list) = ("one board, cell by cell".into(), format!("{} boards of one column", matrix.rows()));
        let (taken, other): (String, String) = if is_upright { (list, grid) } else { (grid, list) };
        doubts.push(Doubt { line, message: format!("read as {taken}, but it could be {other}; FEN leaves no doubt") });
    }
    is_upright
}

/// Whether boards are peaceful, all different and alike in their pieces, as those of one search are.
pub(super) fn could_be_listed<'a>(mut boards: impl Iterator<Item = &'a Board>) -> bool {
    let (mut seen, mut first) = (std::collections::HashSet::new(), None);
    boards.all(|board| {
        let counts = (board.pieces().len(), board.count(Chessman::Pawn));
        *first.get_or_insert(counts) == counts && board.is_peaceful(crate::Surface::Plane) && seen.insert(board)
    })
}

/// Each row of a matrix, stood on end.
pub(super) fn upright(matrix: &Board) -> impl Iterator<Item = Board> {
    let mut pieces = matrix.pieces().peekable();
    (0..matrix.rows()).map(move |row| {
        let mut board = Board::default();
        while let Some((_, col, man)) = pieces.next_if(|piece| piece.0 == row) {
            board.push(col, 0, man);
        }
        board.with_size(matrix.cols(), 1)
    })
}

fn is_diagonal(board: &Board) -> bool {
    board.pieces().all(|(row, col, _)| row == col) || board.pieces().all(|(row, col, _)| row + col + 1 == board.cols())
}

/// Joins the parts of square boards that blank lines broke, and refuses a board that has lost rows.
pub(super) fn join(drafts: Vec<Draft>, doubts: &mut Vec<Doubt>) -> Result<Vec<Entry>> {
    let size = |draft: &Draft| (draft.entry.board.rows(), draft.entry.board.cols());
    let is_part = |draft: &Draft| {
        let (rows, cols) = size(draft);
        matches!(draft.origin, Origin::Grid { .. }) && rows < cols && cols > 3 && draft.entry.board.has_one_a_row()
    };
    let is_uniform = drafts.iter().all(|draft| size(draft) == size(&drafts[0]));
    let mut joined = Vec::new();
    let mut at = 0;
    while at < drafts.len() {
        let (first, mut rows) = (&drafts[at], 0);
        let n = size(first).1;
        let continues = |&(index, draft): &(usize, &Draft)| {
            let fits = rows < n && is_part(draft) && size(draft).1 == n;
            let follows = index == 0 || matches!(draft.origin, Origin::Grid { after_blank_line: true, .. });
            rows += if fits && follows { size(draft).0 } else { 0 };
            fits && follows
        };
        let parts = drafts[at..].iter().enumerate().take_while(continues).count();
        if parts > 1 && rows == n {
            let whole = stack(&drafts[at..at + parts]);
            if is_uniform && at == 0 && is_listing(&whole) {
                if parts == drafts.len() {
                    doubts.push(kept_apart(&drafts));
                }
                break;
            }
            joined.push((at, parts, whole));
        }
        if let Some(next) = drafts.get(at + parts).filter(|next| parts > 0 && is_part(next) && size(next).1 == n) {
            // A title has come between two parts.
            let (last, line, rows) = (&drafts[at + parts - 1], next.entry.line, rows + size(next).0);
            if rows + 1 == n && last.entry.line + size(last).0 + 1 == line {
                return fail(line - 1, "this may be a damaged row; mend it, or part the boards by a blank line");
            } else if rows == n && doubts.is_empty() {
                let message = "read as a new board; if it goes on from the last, take out the text between".into();
                doubts.push(Doubt { line, message });
            }
        }
        at += parts.max(1);
    }
    let (mut joined, mut skip) = (joined.into_iter().peekable(), 0..0);
    let (mut entries, mut odd) = (Vec::with_capacity(drafts.len()), Vec::new());
    for (at, Draft { mut entry, origin }) in drafts.into_iter().enumerate() {
        if let Some((_, parts, whole)) = joined.next_if(|join| join.0 == at) {
            (entry.board, skip) = (whole, at + 1..at + parts);
        }
        if !skip.contains(&at) {
            let (rows, cols, pieces) = (entry.board.rows(), entry.board.cols(), entry.board.pieces().len());
            let is_odd =
                (rows != cols || rows == 1 && pieces == 0) && pieces <= rows && entry.board.count(Chessman::Pawn) == 0;
            odd.extend((is_odd && matches!(origin, Origin::Grid { .. } | Origin::Closed)).then_some(entries.len()));
            entries.push(entry);
        }
    }
    refuse_lost_rows(&entries, &odd)?;
    Ok(entries)
}

/// Parts of one width as one board, each below the last.
pub(super) fn stack(parts: &[Draft]) -> Board {
    let (mut whole, mut rows) = (Board::default(), 0);
    for board in parts.iter().map(|part| &part.entry.board) {
        board.pieces().for_each(|(row, col, man)| whole.push(rows + row, col, man));
        rows += board.rows();
    }
    whole.with_size(rows, parts[0].entry.board.cols())
}

/// The doubt about equal slices that are taken for a listing of thin boards.
pub(super) fn kept_apart(slices: &[Draft]) -> Doubt {
    let Entry { board, line, .. } = &slices[0].entry;
    let (count, rows, cols) = (slices.len(), board.rows(), board.cols());
    let message =
        format!("read as {count} boards of {rows}×{cols}; if they are parts of a square, take out the blank lines");
    Doubt { line: *line, message }
}

/// Whether a square's slices look like the start of a listing, where each differs little from the last.
fn is_listing(whole: &Board) -> bool {
    let mut columns: Vec<usize> = whole.pieces().map(|(_, col, _)| col).collect();
    columns.sort_unstable();
    columns.array_windows().any(|[a, b]| a == b)
}

/// Beside square boards, a rectangle with about a queen a row has lost or gained rows if it is as wide as one of them,
/// and is the stump of a board if it is a lone row.
fn refuse_lost_rows(entries: &[Entry], odd: &[usize]) -> Result<()> {
    if odd.is_empty() {
        return Ok(());
    }
    let squares =
        entries.iter().rev().filter(|entry| entry.board.rows() == entry.board.cols() && entry.board.rows() > 3);
    let lines: std::collections::BTreeMap<_, _> = squares.map(|entry| (entry.board.cols(), entry.line)).collect();
    for Entry { board, line, .. } in odd.iter().map(|&index| &entries[index]) {
        let (rows, cols) = (board.rows(), board.cols());
        if let Some((n, other)) = lines.range(cols..).next().filter(|&(&n, _)| n == cols || rows == 1) {
            return fail(
                *line,
                format!("this board has {rows} rows of {cols}, but the one on line {other} has {n} of {n}"),
            );
        }
    }
    Ok(())
}
