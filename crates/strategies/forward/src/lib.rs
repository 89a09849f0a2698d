//! Forward checking: cross out all that a queen attacks as soon as she is placed, and go on in the row or column that
//! has the fewest free squares.
//!
//! ```text
//! - Q - - - -
//! - - - - o o   2      `o` is a free square, and the numbers count them.
//! - - Q - - -
//! o - - - - o   2      Row 4 has the fewest, so its queen is next, and needs no guess. That leaves one square in
//! - - - o - -   1      column 4, and a queen there leaves none in row 5. So the first two queens are a dead end,
//! o - - o o -   3      and nothing else had to be tried to show it.
//! 2     2 2 2
//! ```
//!
//! **Time** O(n!) at most. **Space** O(n²).
//!
//! Read `readable.rs` first. It is the whole idea, and it is what lists solutions and shows its steps. The rest of the
//! crate is the same search, tuned:
//!
//! | | files | what they add |
//! |---|---|---|
//! | any size | `shape`, `board`, `search` | Each line's count is kept up as queens come and go |
//! | speed | `remainder`, `lanes` | Once 64 rows or fewer are left, a placement is a few vector instructions |
//! | threads | `units` | The top of the tree is cut into parts |
//! | counting | `count` | Nothing: it has the readable search's tree, node for node |
//! | finding | `hunt`, `guide` | Restarts, beside a search that is complete |
//! | | `harm`, `chances` | Guesses at which line to fill, and which of its squares to try first |
//! | | `moments`, `matching` | Counting arguments, which prove some boards impossible with no search |

mod board;
mod chances;
mod count;
mod guide;
mod harm;
mod hunt;
mod lanes;
mod matching;
mod moments;
mod readable;
mod remainder;
mod search;
mod shape;
#[cfg(test)]
mod tests;
mod units;

use queens_core::{Ability, About, Flow, Hunt, Job, Kernel, Observer, Plan, Puzzle, Strategy};
use queens_core::{Unsupported, UpToSymmetry};

/// The most rows without a given queen that a hunt takes. Time and memory grow with their square.
const MOST_FREE_ROWS: usize = 10_000;

/// Backtracking that keeps every row's free squares, and fills the most constrained row or column first.
#[derive(Clone, Copy, Debug)]
pub struct Forward;

impl Strategy for Forward {
    fn about(&self) -> &About {
        use Ability::{Count, Distinct, Find, Prove, Puzzles, Seeded, Steps};
        const {
            &About::new("forward", "Fill the row or column with the fewest free squares first", "O(n!)", "O(n²)")
                .able_to(&[Count, Distinct, Steps, Puzzles, Find, Prove, Seeded])
                .improving_on("bitmask")
                .with_kernels()
                .finding_up_to(MOST_FREE_ROWS)
        }
    }

    fn plan(&self, job: Job) -> Result<Box<dyn Plan>, Unsupported> {
        self.plan_puzzle(job, &job.empty_puzzle()?)
    }

    fn plan_puzzle(&self, job: Job, puzzle: &Puzzle) -> Result<Box<dyn Plan>, Unsupported> {
        job.check_puzzle(self.about(), puzzle)?;
        Ok(Box::new(count::Count::new(job, puzzle)))
    }

    fn walk_puzzle(&self, job: Job, puzzle: &Puzzle, _: u64, observer: &mut dyn Observer) -> Result<Flow, Unsupported> {
        job.check_walk(self.about(), puzzle)?;
        let observer = if job.distinct { &mut UpToSymmetry(observer) } else { observer };
        Ok(readable::search(job.n, puzzle.open(job.piece).masks(), observer))
    }

    fn hunt<'a>(&self, puzzle: &'a Puzzle, seed: u64, workers: usize) -> Result<Box<dyn Hunt + 'a>, Unsupported> {
        let most = MOST_FREE_ROWS + puzzle.given().len();
        if puzzle.n() > most {
            return Err(Unsupported::too_large(self.about(), puzzle.n(), most));
        }
        Ok(Box::new(hunt::Find::new(puzzle, seed, workers, Kernel::best())))
    }
}
