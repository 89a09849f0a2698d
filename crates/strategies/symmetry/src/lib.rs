//! Bit masks, and all eight symmetries of the board: search for one solution in each family of images.
//!
//! Every edge of the board holds one queen. Measure each from both ends of its edge: the symmetries exchange those
//! eight distances, so some image has the least of them, `d`, in the top row from the left. Search only such boards.
//!
//! ```text
//!     . . Q . . . . .      d = 2
//!     x . . . . . . x
//!     . . . . . . . .      No other edge queen may be nearer to a corner than the top one,
//!     . . . . . . . .      so the squares marked x are closed,
//!     . . . . . . . .      and both side columns must be taken by row n - 1 - d.
//!     . . . . . . . .
//!     x . . . . . . x
//!     x x . . . . x x
//! ```
//!
//! If no other distance equals `d`, the solution stands for eight. If one does, it is compared with its images.
//! A queen in the corner is on two edges, and there the choice is between a board and its transpose.
//!
//! **Time** O(n!) at most, on about a quarter of the nodes of plain backtracking. **Space** O(n) a thread.

mod search;

use std::sync::atomic::AtomicBool;

use queens_core::{Ability, About, Job, Plan, Prefix, Stats, Strategy, Unsupported, Worker};

/// Backtracking on bit masks, with the eight symmetries of the board.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry;

impl Strategy for Symmetry {
    fn about(&self) -> &About {
        const {
            &About::new("symmetry", "Bit masks; search one of each eight mirror images", "O(n!)", "O(n)")
                .improving_on("bitmask")
                .able_to(&[Ability::Count, Ability::Distinct])
        }
    }

    fn plan(&self, job: Job) -> Result<Box<dyn Plan>, Unsupported> {
        job.check(self.about())?;
        Ok(Box::new(Prefixes { job, rows: (job.n / 4).clamp(2, 5).min(job.n) }))
    }
}

/// A unit is a choice of column in each of the first `rows` rows, with row 0 in the left half.
#[derive(Clone, Copy)]
struct Prefixes {
    job: Job,
    rows: usize,
}

impl Prefixes {
    /// How many columns each row of a prefix chooses from.
    fn choices(&self) -> impl Iterator<Item = usize> {
        (0..self.rows).map(|row| if row == 0 { self.job.n.div_ceil(2) } else { self.job.n })
    }
}

impl Plan for Prefixes {
    fn units(&self) -> u64 {
        self.choices().product::<usize>() as u64
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(*self)
    }
}

impl Worker for Prefixes {
    fn count(&mut self, unit: u64, stats: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128> {
        let found = search::below(self.job.n, Prefix::of(unit, self.choices()), stats, stop)?;
        Some(if self.job.distinct { found.distinct } else { found.total })
    }
}
