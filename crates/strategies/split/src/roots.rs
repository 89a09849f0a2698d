//! The placements of a colour's first part, as the search for its second part sees them.
//!
//! All that the second part needs to know of a *root* is which of its own squares the root attacks. That is worked out
//! here, for every row that the second part could have, because some thirty searches will start from each list.

/// Lists are padded to a multiple of this, which is a whole number of vectors on every kernel.
pub(crate) const PADDED_TO: usize = 32;

/// Placements of a first part, field by field, so that the squares which they leave free are worked out in vectors.
#[derive(Default)]
pub struct Placements {
    /// A queen on square (2r, 2c) has bit `r + c`.
    pub rising: Vec<u32>,
    /// A queen on square (2r, 2c) has bit `c - r + 15`.
    pub falling: Vec<u32>,
    /// The table index from which each one's search starts.
    pub indices: Vec<u16>,
}

impl Placements {
    pub(crate) fn len(&self) -> usize {
        self.indices.len()
    }

    pub(crate) fn clear(&mut self) {
        self.rising.clear();
        self.falling.clear();
        self.indices.clear();
    }
}

/// How roots are stored: all their indices, and then for each odd row the odd columns that each leaves free there.
///
/// Rows are counted from the first of the roots' own, so theirs are even and the second part's are odd, or negative.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    n: i32,
    top_row: i32,
}

impl Layout {
    /// The layout for roots on these rows of an n × n board.
    pub(crate) fn new(n: u32, rows: u32) -> Self {
        let (n, last_row) = (n as i32, rows.checked_ilog2().unwrap_or(0) as i32);
        Self { n, top_row: (last_row + 1 - n) | 1 }
    }

    /// The number of words that `len` roots take: at most n + 1 each, and their padding.
    pub(crate) fn words(self, len: usize) -> usize {
        len.next_multiple_of(PADDED_TO) * (1 + self.rows().len())
    }

    /// Fills `words` with these placements, as roots.
    pub(crate) fn write(self, placements: &Placements, words: &mut [u16]) {
        words.fill(0);
        let (indices, free) = words.split_at_mut(placements.len().next_multiple_of(PADDED_TO));
        indices[..placements.len()].copy_from_slice(&placements.indices);
        let whole_row = ((1u32 << (self.n / 2)) - 1) as u16;
        for (row, free) in self.rows().zip(free.chunks_mut(indices.len().max(1))) {
            // Square (row, 2c + 1) has rising bit `c + up` and falling bit `c + down`.
            let (up, down) = ((row + 1) / 2, (1 - row) / 2 + 15);
            for ((free, rising), falling) in free.iter_mut().zip(&placements.rising).zip(&placements.falling) {
                *free = whole_row & !(rising << (-up).max(0) >> up.max(0) | falling >> down) as u16;
            }
        }
    }

    /// The `len` roots that were written at the start of `words`.
    pub(crate) fn read(self, words: &[u16], len: usize) -> Roots<'_> {
        let (indices, free) = words.split_at(len.next_multiple_of(PADDED_TO));
        Roots { indices, free, top_row: self.top_row, len }
    }

    fn rows(self) -> impl ExactSizeIterator<Item = i32> {
        (self.top_row..self.n).step_by(2)
    }
}

/// Some roots on the same rows.
#[derive(Clone, Copy)]
pub(crate) struct Roots<'a> {
    /// Each root's table index, padded to whole vectors.
    pub(crate) indices: &'a [u16],
    free: &'a [u16],
    top_row: i32,
    /// The number of roots, without the padding.
    pub(crate) len: usize,
}

impl<'a> Roots<'a> {
    /// The odd columns that each root leaves free in an odd `row`. It is as long as `indices`. Padding leaves none.
    pub(crate) fn free(self, row: i32) -> &'a [u16] {
        &self.free[(row - self.top_row) as usize / 2 * self.indices.len()..][..self.indices.len()]
    }
}
