//! The pieces that are put down before the search, in one of each set of mirror images.
//!
//! Checkpoints store unit numbers, so neither the order of the starts nor the choice of images may change.

use queens_core::{Job, Square};

/// The most pawns in a start.
const MOST_PAWNS: usize = 6;
/// The most sets of pawns that are gone through. That takes under a second, and leaves a list of under 32 MB.
const MOST_SETS: u128 = 1 << 24;

/// The pieces on the rim, or the pawns.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    /// Ascending.
    squares: [(u8, u8); MOST_PAWNS],
    len: u8,
    /// How many different images it has, itself among them.
    pub(crate) images: u8,
}

/// Whether a job has few enough pawns, on a small enough board, for its starts to be listed.
pub fn has_few_starts(job: Job) -> bool {
    let inner = (job.n.saturating_sub(2) as u128).pow(2);
    let sets = || (0..job.pawns as u128).fold(1, |sets, pawn| sets * inner.saturating_sub(pawn) / (pawn + 1));
    job.pawns <= MOST_PAWNS && job.n <= queens_core::MAX_N && sets() <= MOST_SETS
}

impl Start {
    /// Every start of a job for which [`has_few_starts`].
    pub(crate) fn all(job: Job) -> Vec<Self> {
        let mut starts = Vec::new();
        let mut keep = |squares: &[Square]| starts.extend(Self::if_least(job, squares));
        if job.pawns == 0 {
            rims(job, &mut Vec::new(), [0; _], 0, &mut keep);
        } else {
            pawn_sets(job, &mut Vec::new(), &mut keep);
        }
        starts
    }

    pub(crate) fn squares(&self) -> Vec<Square> {
        self.squares[..self.len.into()].iter().map(|&(row, column)| (row.into(), column.into())).collect()
    }

    /// The image of these squares that is likely the quickest to search, or `None` if some image sorts before them.
    fn if_least(job: Job, squares: &[Square]) -> Option<Self> {
        let image = |symmetry: u8| {
            let mut image = [(u8::MAX, u8::MAX); MOST_PAWNS];
            for (place, &(row, column)) in image.iter_mut().zip(squares) {
                let flipped = |line, flips| if flips { job.n - 1 - line } else { line } as u8;
                let (row, column) = (flipped(row, symmetry & 1 != 0), flipped(column, symmetry & 2 != 0));
                *place = if symmetry & 4 == 0 { (row, column) } else { (column, row) };
            }
            image[..squares.len()].sort_unstable();
            image
        };
        let own = image(0);
        let fixing =
            (1..8).map(image).try_fold(1, |fixing, other| (own <= other).then(|| fixing + u8::from(own == other)))?;
        let cost =
            |image: &[_; MOST_PAWNS]| image[..squares.len()].iter().map(|&square| cost(job, square)).sum::<usize>();
        Some(Self { squares: (0..8).map(image).min_by_key(cost)?, len: squares.len() as u8, images: 8 / fixing })
    }
}

/// How badly a start's piece or pawn stands for a search from the top. The rules are fitted to counts of nodes.
///
/// A pawn needs a queen above it, which prunes most when it is a third of the way down. An amazon on a side saves most
/// in the rows where the search is widest, and the one in the last row closes most squares from near a corner.
fn cost(job: Job, (row, column): (u8, u8)) -> usize {
    let (n, row, column) = (job.n, usize::from(row), usize::from(column));
    match row {
        _ if job.pawns > 0 => (3 * row).abs_diff(n),
        0 => 0,
        _ if row == n - 1 => 6 * column.min(n - 1 - column),
        _ => (3 * row).abs_diff(2 * n),
    }
}

/// Visits each peaceful way to put a piece on every edge from number `edge` on. One in a corner serves two.
fn rims(job: Job, placed: &mut Vec<Square>, attacked: [u32; 32], edge: usize, visit: &mut impl FnMut(&[Square])) {
    let Some(last) = job.n.checked_sub(1).filter(|_| edge < 4) else { return visit(placed) };
    let squares = (0..=last).map(|along| [(0, along), (along, 0), (along, last), (last, along)][edge]);
    if squares.clone().any(|square| placed.contains(&square)) {
        return rims(job, placed, attacked, edge + 1, visit);
    }
    for square in squares.filter(|&(row, column)| attacked[row] >> column & 1 == 0) {
        // The last edge's attacks are not needed, and would take most of the time.
        let more = if edge < 3 { job.attacks_from(square, &[]) } else { [0; _] };
        placed.push(square);
        rims(job, placed, std::array::from_fn(|row| attacked[row] | more[row]), edge + 1, visit);
        placed.pop();
    }
}

/// Visits each set of pawns that leaves no empty stretch: none is on an edge, or next to another in a row or column.
fn pawn_sets(job: Job, placed: &mut Vec<Square>, visit: &mut impl FnMut(&[Square])) {
    if placed.len() == job.pawns {
        return visit(placed);
    }
    let (inner, after) = (1..job.n.max(1) - 1, placed.last().copied().unwrap_or_default());
    for square in (after.0.max(1)..inner.end).flat_map(|row| inner.clone().map(move |column| (row, column))) {
        let is_apart = |&(row, column): &Square| row.abs_diff(square.0) + column.abs_diff(square.1) > 1;
        if square > after && placed.iter().all(is_apart) {
            placed.push(square);
            pawn_sets(job, placed, visit);
            placed.pop();
        }
    }
}
