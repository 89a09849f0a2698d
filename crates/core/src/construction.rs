//! One solution of any size, by formula.
//!
//! On an even board, queens a knight's move apart form two staircases, one on the odd columns and one on the even. When
//! n leaves 2 on division by 6, those share a diagonal, so the first is started near the middle instead, and the second
//! is its half-turn. Neither uses the main diagonal, so an odd board is the even one with a queen in the new corner.
//! The construction is Hoffman, Loessi and Moore's (1969).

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
