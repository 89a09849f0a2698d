//! A solution, and its images under the eight symmetries of the square.

use std::cmp::Ordering;
use std::fmt;

/// A peaceful board with one queen in each row. It displays as rows of `Q` and `.`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(Vec<u8>);

impl Solution {
    /// Wraps each row's column, as an [`Event::Solution`](crate::Event::Solution) gives them. They are not checked again.
    pub fn found(columns: &[u8]) -> Self {
        Self(columns.to_vec())
    }

    /// The column of the queen in each row, counted from 0.
    pub fn columns(&self) -> &[u8] {
        &self.0
    }

    /// Whether this is the first, in the order of listing, of the solutions that are its rotations and reflections.
    pub fn is_first_up_to_symmetry(&self) -> bool {
        images_if_least(&self.0).is_some()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .map(|&column| usize::from(column))
            .try_for_each(|column| writeln!(f, "{}Q{}", ".".repeat(column), ".".repeat(self.0.len() - 1 - column)))
    }
}

/// The number of different boards among a solution's rotations and reflections, if none of them sorts before it.
///
/// `columns` is a permutation of `0..n`. Each symmetry is some of three moves: transpose, flip the rows, flip the columns.
pub fn images_if_least(columns: &[u8]) -> Option<u8> {
    let n = columns.len();
    let mut transposed = [0; crate::MAX_N];
    for (row, &column) in (0..).zip(columns) {
        transposed[usize::from(column)] = row;
    }
    let mut fixing = 1;
    for symmetry in 1..8 {
        let source = if symmetry & 4 == 0 { columns } else { &transposed[..n] };
        let image = (0..n).map(|row| {
            let column = source[if symmetry & 2 == 0 { row } else { n - 1 - row }];
            if symmetry & 1 == 0 { column } else { n as u8 - 1 - column }
        });
        match image.cmp(columns.iter().copied()) {
            Ordering::Less => return None,
            Ordering::Equal => fixing += 1,
            Ordering::Greater => {}
        }
    }
    Some(8 / fixing)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orbits_have_their_known_sizes() {
        assert_eq!(images_if_least(&[0]), Some(1));
        assert_eq!(images_if_least(&[1, 3, 0, 2]), Some(2));
        assert_eq!(images_if_least(&[2, 0, 3, 1]), None);
        assert_eq!(images_if_least(&[1, 3, 5, 0, 2, 4]), Some(4));
        assert_eq!(images_if_least(&[0, 2, 4, 1, 3]), Some(8));
    }

    #[test]
    fn displays_as_rows() {
        assert_eq!(Solution::found(&[1, 3, 0, 2]).to_string(), ".Q..\n...Q\nQ...\n..Q.\n");
    }
}
