//! The simplest kind of unit: a choice of column in each of a search's first few rows.

/// The most rows that a prefix fixes.
const MOST_ROWS: usize = 8;

/// A unit's number, read as one digit for each row.
#[derive(Clone, Copy, Debug)]
pub struct Prefix {
    columns: [usize; MOST_ROWS],
    rows: usize,
}

impl Prefix {
    /// Reads `unit`, given how many columns each of at most eight rows can choose from.
    pub fn of(unit: u64, choices: impl IntoIterator<Item = usize>) -> Self {
        let (mut prefix, mut digits) = (Self { columns: [0; MOST_ROWS], rows: 0 }, unit as usize);
        for choices in choices {
            (prefix.columns[prefix.rows], digits) = (digits % choices, digits / choices);
            prefix.rows += 1;
        }
        prefix
    }

    /// The column of each row.
    pub fn columns(&self) -> &[usize] {
        &self.columns[..self.rows]
    }

    /// The first row whose nodes this unit tallies. Many units pass through a square near the root, and it is charged
    /// to the one whose prefix goes on with zeros.
    pub fn first_own_row(&self) -> usize {
        self.columns.iter().rposition(|&column| column != 0).unwrap_or(0)
    }
}
