//! Lists a puzzle's solutions in sorted order, at the speed of a search that does not go row by row.
//!
//! Such a search meets the solutions in an order of its own. If it ends after a few, they are sorted. If there are
//! many, the puzzle is divided by the column of its first free row, and each part is listed in the same way.

use std::iter::FusedIterator;

use crate::{Event, Flow, Job, Piece, Puzzle, Solution, Unsupported, watch_puzzle};

/// A puzzle with more solutions than this is divided. They are then found again, so more would delay the first.
const MOST_SORTED: usize = 256;

/// Every solution of a puzzle of at most [`MAX_N`](crate::MAX_N) queens, in the order of [`solutions`](crate::solutions).
///
/// ```
/// let nauck = queens::Puzzle::new(8, [(4, 1), (3, 3)], [])?;
/// let boards = Vec::from_iter(queens::completions(&nauck)?);
/// assert!(boards.len() == 2 && boards[0] < boards[1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn completions(puzzle: &Puzzle) -> Result<Completions, Unsupported> {
    Job::new(puzzle.n()).check_walk(queens_ladder::fastest_walker(Job::new(puzzle.n())).about(), puzzle)?;
    Ok(Completions { parts: vec![puzzle.clone()], ready: Vec::new() })
}

/// The solutions of a puzzle, found a few at a time as they are asked for.
#[derive(Clone, Debug)]
pub struct Completions {
    /// The puzzles still to be searched, with the next one last.
    parts: Vec<Puzzle>,
    /// Solutions found, with the next one last.
    ready: Vec<Solution>,
}

impl Completions {
    fn search(&mut self, part: &Puzzle) {
        let flow = watch_puzzle(queens_ladder::fastest_walker(Job::new(part.n())), Job::new(part.n()), part, |event| {
            if let Event::Solution(columns) = event {
                self.ready.push(Solution::found(columns));
            }
            if self.ready.len() > MOST_SORTED { Flow::Break(()) } else { Flow::Continue(()) }
        });
        if flow.expect("the whole puzzle was checked").is_continue() {
            return self.ready.sort_unstable_by(|a, b| b.cmp(a));
        }
        self.ready.clear();
        let open = part.open(Piece::Queen);
        let row = open.free_rows()[0] as usize;
        let with = |column| Puzzle::new(part.n(), part.given().chain([(row, column)]), part.blocked());
        let columns = Vec::from_iter(open.row(row));
        self.parts.extend(columns.into_iter().rev().map(|column| with(column).expect("the square is open")));
    }
}

impl Iterator for Completions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        while self.ready.is_empty() {
            let part = self.parts.pop()?;
            self.search(&part);
        }
        self.ready.pop()
    }
}

impl FusedIterator for Completions {}
