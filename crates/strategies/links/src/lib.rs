//! Dancing links: treat the board as an exact cover problem, and always fill the line that has the fewest ways left.
//!
//! Each line of the board is an *item*, and each open square is an *option* that covers its four lines. A solution is a
//! set of options that covers every row and every column (the primary items) exactly once, and every diagonal (the
//! secondary items) at most once.
//!
//! ```text
//!           row 0  row 1 ... col 0  col 1 ... r−c=−1  r−c=0 ... r+c=0  r+c=1 ...
//! (0,0)       o                o                        o         o
//!             |                |                        |
//! (0,1)       o                |      o         o       |                o
//!                              |      |                 |                |
//! (1,0)              o         o      |                 |                o
//!                    |                |                 |
//! (1,1)              o                o                 o
//! ```
//!
//! Each item keeps its options in a doubly linked list. Placing a queen unlinks every option that shares an item with
//! it, so the lists hold just the free squares, and an empty list shows a dead end many rows before `bitmask` would meet
//! it. An unlinked node still points at its neighbours, so backtracking needs no copy: the node steps back in. The
//! method is Knuth's ("Dancing links", 2000).
//!
//! **Time** O(n!) nodes at most, each of which unlinks O(n) options. **Space** O(n²).

mod matrix;
mod units;

use matrix::Matrix;
use queens_core::{Ability, About, Event, Flow, Hunt, Job, Observer, Open, Piece, Plan, Puzzle, Strategy};
use queens_core::{Unsupported, UpToSymmetry};
use units::{UnitHunt, Units};

/// The largest board: a solution's columns are bytes.
pub const MAX_N: usize = 256;

/// Knuth's Algorithm X, on dancing links.
#[derive(Clone, Copy, Debug)]
pub struct Links;

/// Searches the open squares of a board of at most [`MAX_N`], and tells `observer` every step.
pub fn search<O: Observer + ?Sized>(open: &Open, observer: &mut O) -> Flow {
    fill(&mut Matrix::new(open), &mut vec![0; open.n()], observer)
}

fn fill<O: Observer + ?Sized>(matrix: &mut Matrix, board: &mut [u8], observer: &mut O) -> Flow {
    let Some((item, options)) = matrix.item_with_fewest_options() else {
        return observer.see(Event::Solution(board), &|| matrix.state());
    };
    observer.see(Event::Choose(matrix.line(item), options), &|| matrix.state())?;
    matrix.cover(item);
    let mut node = matrix.below(item);
    while node != item {
        let (row, column) = matrix.square(node);
        if observer.allows(row, column) {
            board[row] = column as u8;
            matrix.cover_others(node);
            observer.see(Event::Place(row, column), &|| matrix.state())?;
            fill(matrix, board, observer)?;
            matrix.uncover_others(node);
            observer.see(Event::Remove(row, column), &|| matrix.state())?;
        }
        node = matrix.below(node);
    }
    matrix.uncover(item);
    Flow::Continue(())
}

impl Strategy for Links {
    fn about(&self) -> &About {
        use Ability::{Count, Distinct, Find, Prove, Puzzles, Steps};
        const {
            &About::new("links", "Exact cover; unlink the squares that a queen attacks", "O(n · n!)", "O(n²)")
                .improving_on("bitmask")
                .able_to(&[Count, Distinct, Steps, Puzzles, Find, Prove])
                .finding_up_to(MAX_N)
        }
    }

    fn plan(&self, job: Job) -> Result<Box<dyn Plan>, Unsupported> {
        self.plan_puzzle(job, &job.empty_puzzle()?)
    }

    fn plan_puzzle(&self, job: Job, puzzle: &Puzzle) -> Result<Box<dyn Plan>, Unsupported> {
        job.check_puzzle(self.about(), puzzle)?;
        Ok(Box::new(Units::new(puzzle, job.distinct, true)))
    }

    fn walk_puzzle(&self, job: Job, puzzle: &Puzzle, _: u64, observer: &mut dyn Observer) -> Result<Flow, Unsupported> {
        job.check_walk(self.about(), puzzle)?;
        let observer = if job.distinct { &mut UpToSymmetry(observer) } else { observer };
        Ok(search(&puzzle.open(Piece::Queen), observer))
    }

    fn hunt<'a>(&self, puzzle: &'a Puzzle, _seed: u64, workers: usize) -> Result<Box<dyn Hunt + 'a>, Unsupported> {
        puzzle.check_hunt(self.about())?;
        Ok(Box::new(UnitHunt::new(puzzle, workers)))
    }
}
