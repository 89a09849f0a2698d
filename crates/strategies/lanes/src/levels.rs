//! What a start leaves to search: a level for each piece that is still to be placed.

use queens_core::{Job, Square};

/// A row, or a stretch of one between pawns. Squares are a bit each, with column 0 in the lowest.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub(crate) row: u32,
    /// The squares on which its piece may stand.
    pub(crate) open: u32,
    /// The pawn at which the stretch ends, or 0 if it ends at the edge.
    pub(crate) pawn: u32,
    /// The columns that must be taken here if they are still free, because no later level can take them before a pawn.
    pub(crate) due: u32,
}

/// The levels of a job that starts from these squares, each kept to the columns that its `share` gives. Also the columns
/// that are free at first.
pub(crate) fn after(job: Job, start: &[Square], share: impl Iterator<Item = u32>) -> (Vec<Level>, u32) {
    let (pieces, pawns) = if job.pawns == 0 { (start, &[][..]) } else { (&[][..], start) };
    let attacks = Vec::from_iter(pieces.iter().map(|&piece| job.attacks_from(piece, &[])));
    let unfilled = job.stretches(pawns).filter(|&(row, _)| pieces.iter().all(|piece| piece.0 != row));
    let mut levels = Vec::from_iter(unfilled.zip(share).map(|((row, squares), share)| {
        let end = (u32::BITS - squares.leading_zeros()) as usize;
        Level {
            row: row as u32,
            open: attacks.iter().fold(squares & share, |open, attacks| open & !attacks[row]),
            pawn: if end < job.n { 1 << end } else { 0 },
            due: 0,
        }
    }));

    let mut open_later = 0;
    for level in levels.iter_mut().rev() {
        open_later &= !level.pawn;
        level.due = level.open & !open_later;
        open_later |= level.open;
    }
    (levels, pieces.iter().fold(((1u64 << job.n) - 1) as u32, |free, &(_, column)| free ^ 1 << column))
}
