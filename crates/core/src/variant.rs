//! Lets a row-by-row search place amazons, or take the torus, with no change to it.
//!
//! The search keeps its own track of columns and straight diagonals. An observer closes what else a piece attacks:
//!
//! ```text
//!     an amazon          a queen on a torus
//!     . . A . .          . . . Q .
//!     x . . . x          . . . . .       Its falling diagonal goes on
//!     . x . x .          x . . . .       from the left edge.
//! ```

use crate::{Event, Flow, Job, MAX_N, Observer, State, Surface, images_if_least};

/// What a job's piece attacks besides the lines of a flat board.
pub(crate) struct Variant {
    job: Job,
    /// For a piece in each column, those squares in each row below it, by distance.
    further: Vec<[u32; MAX_N]>,
}

impl Variant {
    pub(crate) fn new(job: Job) -> Self {
        let further = |column| {
            let mut rows = job.attacks_from((0, column), &[]);
            for (row, other) in (1..job.n).flat_map(|row| (0..job.n).map(move |other| (row, other))) {
                rows[row] &= !(u32::from(job.piece.attacks(row, column.abs_diff(other))) << other);
            }
            rows
        };
        Self { job, further: (0..job.n).map(further).collect() }
    }

    /// An observer that keeps a search to the variant's rules, and tells `observer` the rest.
    pub(crate) fn around<'a>(&'a self, observer: &'a mut dyn Observer) -> impl Observer + 'a {
        Umpire { variant: self, closed: [[0; MAX_N]; MAX_N + 1], observer }
    }
}

struct Umpire<'a> {
    variant: &'a Variant,
    /// When the search comes to each row, the squares that are closed there and in the rows below, by distance.
    closed: [[u32; MAX_N]; MAX_N + 1],
    observer: &'a mut dyn Observer,
}

impl Observer for Umpire<'_> {
    fn see(&mut self, event: Event<'_>, state: &dyn Fn() -> State) -> Flow {
        let Variant { job, further } = self.variant;
        match event {
            Event::Place(row, column) => {
                let (here, new) = (self.closed[row], &further[column]);
                (1..MAX_N).for_each(|distance| self.closed[row + 1][distance - 1] = here[distance] | new[distance]);
            }
            Event::Solution(columns)
                if job.distinct && job.surface == Surface::Torus && !is_least_on_torus(columns) =>
            {
                return Flow::Continue(());
            }
            _ => {}
        }
        self.observer.see(event, state)
    }

    fn allows(&mut self, row: usize, column: usize) -> bool {
        self.closed[row][0] >> column & 1 == 0 && self.observer.allows(row, column)
    }

    fn checked(&mut self, row: usize) {
        self.observer.checked(row);
    }
}

/// Whether no rotation, reflection or shift of a solution sorts before it.
fn is_least_on_torus(columns: &[u8]) -> bool {
    let n = columns.len();
    if columns.first().is_some_and(|&first| first > 0) || images_if_least(columns).is_none() {
        return false;
    }
    let mut transposed = vec![0; n];
    (0..).zip(columns).for_each(|(row, &column)| transposed[usize::from(column)] = row);
    // The least image has a queen in the corner, so an image is a queen to put there and a way to go along each side.
    let ways = [1, n.saturating_sub(1)];
    let sorts_before = |source: &[u8], corner: usize, down: usize, across: usize| {
        let from_corner = |row| n + usize::from(source[(corner + row * down) % n]) - usize::from(source[corner]);
        (0..n).map(|row| (from_corner(row) * across % n) as u8).lt(columns.iter().copied())
    };
    let any_way =
        |source, corner| ways.iter().any(|&down| ways.iter().any(|&across| sorts_before(source, corner, down, across)));
    !(0..n).any(|corner| any_way(columns, corner) || any_way(&transposed, corner))
}
