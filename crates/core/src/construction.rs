//! One solution of any size, by formula.
//!
//! On an even board, queens a knight's move apart form two staircases, one on the odd columns and one on the even. When
//! n leaves 2 on division by 6, those share a diagonal, so the first is started near the middle instead, and the second
//! is its half-turn. Neither uses the main diagonal, so an odd board is the even one with a queen in the new corner.
//! The construction is Hoffman, Loessi and Moore's (1969).

use crate::{Job, Piece, Surface};

/// The column of each row's queen in one solution, found in constant memory. There is none for n = 2 or 3.
///
/// ```
/// # use queens_core::any_solution;
/// let columns: Vec<usize> = any_solution(4).unwrap().collect();
/// assert_eq!(columns, [1, 3, 0, 2]);
/// ```
pub fn any_solution(n: usize) -> Option<impl ExactSizeIterator<Item = usize> + Clone> {
    let (even, half) = (n - n % 2, n / 2);
    let from_middle = move |row: usize| (2 * row + half - 1) % even;
    let column = move |row: usize| match (even % 6 == 2, row < half) {
        _ if row == even => row,
        (false, true) => 2 * row + 1,
        (false, false) => 2 * (row - half),
        (true, true) => from_middle(row),
        (true, false) => even - 1 - from_middle(even - 1 - row),
    };
    (even != 2).then(|| (0..n).map(column))
}

/// What a formula says of a job with no pawns.
pub enum Construction {
    /// The column of each row's piece in one solution.
    Solution(Box<dyn Iterator<Item = usize>>),
    /// There is no solution.
    Impossible,
    /// No formula is known for this size.
    Unknown,
}

impl Job {
    /// One solution by formula, in constant memory.
    ///
    /// On a torus whose side is prime to 6, go two columns to the right with each row, or three for amazons. On the
    /// plane, amazons can use such a solution too, or the next larger one without its corner.
    pub fn construct(&self) -> Construction {
        let Self { n, piece, surface, .. } = *self;
        let line = |side: usize, step: usize, cut: usize| {
            Construction::Solution(Box::new(
                (cut..side).map(move |row| (row as u64 * step as u64 % side as u64) as usize - cut),
            ))
        };
        let fits = |side| Self::new(side).torus_has_solutions();
        match (piece, surface) {
            _ if n <= 1 || piece == Piece::Rook => line(n, 1, 0),
            (Piece::Queen, Surface::Plane) => {
                any_solution(n).map_or(Construction::Impossible, |columns| Construction::Solution(Box::new(columns)))
            }
            (Piece::Queen, Surface::Torus) if fits(n) => line(n, 2, 0),
            (Piece::Amazon, Surface::Plane | Surface::Torus) if n >= 11 && fits(n) => line(n, 3, 0),
            (Piece::Amazon, Surface::Plane) if n >= 10 && fits(n + 1) => line(n + 1, 3, 1),
            (_, Surface::Torus) if !fits(n) => Construction::Impossible,
            _ => Construction::Unknown,
        }
    }
}
