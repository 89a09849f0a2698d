//! The search from one model. It fills the row with the fewest free squares next, and a row or a column with none ends
//! the branch. A node has a word for each row, and the compiler turns the loops over them into vector instructions.

use std::array::from_fn;
use std::sync::atomic::{AtomicBool, Ordering};

use queens_core::{Job, MAX_N, Stats};

use crate::classes::Class;
use crate::family::Scales;
use crate::torus::{Step, Torus};

/// A word for each row.
type Rows = [u32; MAX_N];
/// Rows that go round the torus twice and more, so that the view from any row is one slice of them.
type Wrapped = [u32; 2 * MAX_N];

/// A row's rank is its free squares, then its number. This is added to the rank of one that needs no queen.
const FILLED: u32 = 1 << 16;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Node {
    free: Rows,
    /// Each row's number, with [`FILLED`] if it needs no queen.
    ranks: Rows,
    free_columns: u32,
    /// The row that is being filled, and its squares that have not been tried.
    row: u8,
    untried: u32,
}

/// One thread's tables and stack.
pub(crate) struct Search<'a> {
    torus: &'a Torus,
    classes: &'a [Class],
    /// What a queen in row 0 stands on and attacks, for each of its columns.
    attacks: Vec<Wrapped>,
    /// For a queen on (0, 0) and another on each square, the squares that complete a triple of a closed class.
    closed: Vec<Wrapped>,
    /// The classes before this one are closed.
    class: usize,
    /// The node at each number of queens, and the queens.
    nodes: Box<[Node; MAX_N + 1]>,
    queens: [Step; MAX_N],
}

impl<'a> Search<'a> {
    pub(crate) fn new(job: Job, torus: &'a Torus, classes: &'a [Class]) -> Self {
        let n = job.n;
        let attacks = (0..n).map(|column| {
            let mut rows = job.attacks_from((0, column), &[]);
            rows[0] |= 1 << column;
            from_fn(|row| rows[row % n])
        });
        let whole_row = (1 << n) - 1;
        let empty = Node {
            free: from_fn(|row| if row < n { whole_row } else { 0 }),
            ranks: from_fn(|row| row as u32 | if row < n { 0 } else { FILLED }),
            free_columns: whole_row,
            row: 0,
            untried: 0,
        };
        let (closed, nodes) = (vec![[0; _]; n * n], Box::new([empty; _]));
        Self { torus, classes, attacks: attacks.collect(), closed, class: 0, nodes, queens: [[0; 2]; _] }
    }

    /// Closes the classes before this one, and opens the rest.
    fn turn_to(&mut self, class: usize) {
        let changed = &self.classes[class.min(self.class)..class.max(self.class)];
        for &[other, [row, column]] in changed.iter().flatten() {
            let rows = &mut self.closed[self.torus.place(other)][row.into()..];
            rows.iter_mut().step_by(self.torus.n.into()).for_each(|row| *row ^= 1 << column);
        }
        self.class = class;
    }

    /// The solutions whose first class is this one, or `None` if `stop` was raised first. At each depth below the model it
    /// tries only the columns in its `share`.
    #[inline(always)]
    pub(crate) fn count(
        &mut self,
        class: usize,
        share: &Rows,
        stats: Option<&mut Stats>,
        stop: &AtomicBool,
    ) -> Option<u128> {
        self.turn_to(class);
        let (model, n) = (self.classes[class][0], usize::from(self.torus.n));
        for (depth, queen) in [[0, 0], model[0], model[1]].into_iter().enumerate() {
            if !self.place(depth, queen) {
                return Some(0);
            }
        }
        let scales = Scales::new(self.torus, model);
        let (mut depth, mut solutions, mut placed) = (3, 0, [0; MAX_N]);
        self.nodes[depth].untried &= share[0];
        while depth >= 3 {
            let Node { row, untried, .. } = &mut self.nodes[depth];
            if *untried == 0 {
                depth -= 1;
                continue;
            }
            let queen = [*row, untried.trailing_zeros() as u8];
            *untried &= *untried - 1;
            placed[depth] += 1;
            if !self.place(depth, queen) {
                continue;
            }
            if depth + 1 == n {
                solutions += scales.weigh(&self.queens[..n]);
            } else if stop.load(Ordering::Relaxed) {
                return None;
            } else {
                depth += 1;
                self.nodes[depth].untried &= share[depth - 3];
            }
        }
        stats.into_iter().for_each(|stats| (3..n).for_each(|depth| stats.add_nodes(depth, placed[depth])));
        Some(solutions)
    }

    /// Makes the next node from the one at `depth`, with one more queen. Returns whether every row and column that lacks
    /// a queen still has a square for one.
    #[inline(always)]
    fn place(&mut self, depth: usize, queen: Step) -> bool {
        let ([row, column], n) = (queen, u32::from(self.torus.n));
        let seen_from_queen =
            |wrapped: &Wrapped| -> Rows { from_fn(|k| wrapped[(n - u32::from(row)) as usize % MAX_N + k]) };
        let (parent, mut struck) = (&self.nodes[depth], seen_from_queen(&self.attacks[usize::from(column)]));
        if self.class > 0 {
            let mut closed = [0; MAX_N];
            for &other in &self.queens[..depth] {
                let more = seen_from_queen(&self.closed[self.torus.place(self.torus.between(queen, other))]);
                closed = from_fn(|k| closed[k] | more[k]);
            }
            struck = from_fn(|k| struck[k] | closed[k] << column | closed[k] >> (n - u32::from(column)));
        }
        let free: Rows = from_fn(|k| parent.free[k] & !struck[k]);
        let ranks: Rows = from_fn(|k| parent.ranks[k] | if k as u32 == u32::from(row) { FILLED } else { 0 });
        let free_columns = parent.free_columns ^ 1 << column;

        let (mut least, mut reached) = (u32::MAX, 0);
        for k in 0..MAX_N {
            least = least.min(ranks[k] | free[k].count_ones() << 8);
            reached |= free[k];
        }
        let next_row = least as usize % MAX_N;
        self.queens[depth] = queen;
        self.nodes[depth + 1] = Node { free, ranks, free_columns, row: next_row as u8, untried: free[next_row] };
        (least >> 8 != 0) & (reached == free_columns)
    }
}
