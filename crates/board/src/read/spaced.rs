//! Rows that stand alone between blank lines: double-spaced boards, or a listing of boards with one row.

use super::{Doubt, Draft, Entry, Origin, Result, fail, squares};
use crate::{Board, Chessman, Surface};

/// Joins double-spaced rows into squares. Rows that make no squares are refused if, as one board, they have an attack.
pub(super) fn join(mut drafts: Vec<Draft>, doubts: &mut Vec<Doubt>) -> Result<Vec<Draft>> {
    if !drafts.iter().any(is_lone_row) {
        return Ok(drafts);
    }
    if is_listing(&drafts) {
        if drafts.len().is_multiple_of(board(&drafts[0]).cols()) {
            doubts.push(squares::kept_apart(&drafts));
        }
        drafts.iter_mut().for_each(|draft| draft.origin = Origin::Exact);
        return Ok(drafts);
    }
    let lengths: Vec<usize> = drafts.chunk_by(goes_on).map(<[Draft]>::len).collect();
    let (mut joined, mut drafts) = (Vec::new(), drafts.into_iter());
    for length in lengths {
        let run: Vec<Draft> = drafts.by_ref().take(length).collect();
        if length == 1 || !run.iter().any(is_lone_row) {
            joined.extend(run);
        } else if let Some(squares) = as_squares(&run) {
            joined.extend(squares);
        } else {
            let whole = squares::stack(&run);
            if !whole.is_peaceful(Surface::Plane) && run.iter().all(|part| board(part).is_peaceful(Surface::Plane)) {
                let (rows, cols) = (whole.rows(), whole.cols());
                return fail(
                    run[0].entry.line,
                    format!(
                        "{rows} rows of {cols} could be {length} boards, or one with an attack; take out the blank lines, or title each board"
                    ),
                );
            }
            joined.extend(run);
        }
    }
    Ok(joined)
}

fn board(draft: &Draft) -> &Board {
    &draft.entry.board
}

fn is_part(draft: &Draft) -> bool {
    matches!(draft.origin, Origin::Grid { .. }) && board(draft).rows() < board(draft).cols()
}

fn is_lone_row(draft: &Draft) -> bool {
    is_part(draft) && board(draft).rows() == 1
}

fn goes_on(last: &Draft, next: &Draft) -> bool {
    let follows = matches!(next.origin, Origin::Grid { after_blank_line: true, .. });
    follows && is_part(last) && is_part(next) && board(last).cols() == board(next).cols()
}

/// Whether the whole input is as a search lists boards of one row. It moves a lone queen from left to right, or from
/// both ends inwards if it takes each board with its mirror image.
fn is_listing(drafts: &[Draft]) -> bool {
    let first = board(&drafts[0]);
    let goes_by = |col: &dyn Fn(usize) -> usize| {
        drafts.iter().enumerate().all(|(index, draft)| board(draft).get(0, col(index)).is_some())
    };
    let inwards =
        |index: usize| if index.is_multiple_of(2) { index / 2 } else { first.cols().wrapping_sub(1 + index / 2) };
    let has_lone_queen = first.pieces().len() == 1 && first.count(Chessman::Pawn) == 0;
    let is_listed = |draft: &Draft| is_lone_row(draft) && matches!(draft.origin, Origin::Grid { is_plain: true, .. });
    drafts.len() > 1
        && drafts.iter().all(is_listed)
        && (!has_lone_queen || goes_by(&|index| index) || first.cols().is_multiple_of(2) && goes_by(&inwards))
        && drafts.array_windows().all(|[last, next]| goes_on(last, next))
        && squares::could_be_listed(drafts.iter().map(board))
}

fn as_squares(run: &[Draft]) -> Option<Vec<Draft>> {
    let (n, mut rows) = (board(&run[0]).cols(), 0);
    let mut squares = Vec::new();
    let mut first = 0;
    for (index, part) in run.iter().enumerate() {
        rows += board(part).rows();
        if rows == n {
            let entry = Entry {
                board: squares::stack(&run[first..=index]),
                line: run[first].entry.line,
                surface: run[first].entry.surface,
            };
            squares.push(Draft { entry, origin: Origin::Exact });
            (first, rows) = (index + 1, 0);
        }
    }
    (rows == 0).then_some(squares)
}
