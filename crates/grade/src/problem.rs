//! What an answer is set against: a size, a piece, a surface and perhaps a puzzle, and their solutions.

use std::sync::atomic::{AtomicBool, AtomicU64};

use queens_board::{Board, Surface};
use queens_core::{Construction, Event, Finding, Flow, Job, MAX_N, Piece, Puzzle, factorial, published};

/// Placements that a search may spend, besides an allowance for each solution in the answer. About a second's worth.
const FREE_NODES: u64 = 50_000_000;
/// A solution on the plane costs under a thousand placements at any size that fits in a file.
const NODES_A_SOLUTION: u64 = 2_000;
/// Judging a board costs as much as this many placements, and so does one placement of the search for puzzles.
const SLOW_STEP: u64 = 100;

#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub n: usize,
    pub piece: Piece,
    pub surface: Surface,
    /// It is never an empty one.
    pub puzzle: Option<&'a Puzzle>,
}

impl Problem<'_> {
    pub(crate) fn is_plain(&self) -> bool {
        self.surface == Surface::Plane && self.puzzle.is_none()
    }

    /// Whether it is the question that the published tables answer.
    pub(crate) fn is_classic(&self) -> bool {
        self.is_plain() && self.piece == Piece::Queen
    }

    /// The job with the same solutions. No strategy knows the other surfaces.
    fn job(&self) -> Option<Job> {
        let job = Job::new(self.n).with_piece(self.piece).with_surface(self.surface);
        matches!(self.surface, Surface::Plane | Surface::Torus).then_some(job)
    }

    /// The number of solutions, where it needs no search.
    pub(crate) fn known_count(&self) -> Option<u128> {
        let job = self.job()?;
        match (job.construct(), self.puzzle, self.piece) {
            (Construction::Impossible, ..) => Some(0),
            (_, Some(_), _) => None,
            (_, _, Piece::Rook) => factorial(self.n),
            _ => published::answer(job),
        }
    }

    /// The same, up to symmetry.
    pub(crate) fn known_distinct(&self) -> Option<u128> {
        published::answer(self.job()?.with_distinct(true)).filter(|_| self.puzzle.is_none())
    }

    /// Shows `visit` each solution, and gives their number if it came to the end. It gives up after
    /// about a second, and some more for each of the solutions that are `claimed`.
    pub(crate) fn search(&self, claimed: usize, mut visit: impl FnMut(&Board) -> Flow) -> Option<u128> {
        let Self { n, piece, surface, puzzle } = *self;
        // Joining edges only adds attacks, so every surface's solutions are among the plane's, but they are rare there.
        let job = Some(self.job().unwrap_or(Job::new(n).with_piece(piece))).filter(|_| n <= MAX_N)?;
        let (strategy, cost) = match puzzle {
            Some(_) => (queens_ladder::fastest_walker(job), SLOW_STEP),
            None => (queens_ladder::strategy("bitmask")?, 1),
        };
        let allowance = if self.is_plain() { FREE_NODES } else { 9 * FREE_NODES };
        let (mut nodes, mut found) = (allowance + NODES_A_SOLUTION * claimed as u64, 0);
        let mut observer = |event: Event<'_>| {
            if let Event::Solution(columns) = event {
                let board = Board::from_columns(columns, piece).expect("a search stays on the board");
                if surface == job.surface || board.is_peaceful_as(piece, surface) {
                    found += 1;
                    visit(&board)?;
                }
                nodes = nodes.saturating_sub(SLOW_STEP);
            } else if let Event::Place(..) = event {
                nodes = nodes.saturating_sub(cost);
            }
            if nodes == 0 { Flow::Break(()) } else { Flow::Continue(()) }
        };
        let flow = match puzzle {
            Some(puzzle) => strategy.walk_puzzle(job, puzzle, 0, &mut observer),
            None => strategy.walk(job, &mut observer),
        };
        flow.ok()?.is_continue().then_some(found)
    }

    /// Whether there is any solution, if that can be told. For a puzzle it takes as long as `find` does.
    pub(crate) fn is_solvable(&self) -> Option<bool> {
        if let Some(count) = self.known_count() {
            return Some(count > 0);
        } else if let (Some(Construction::Solution(_)), None) = (self.job().map(|job| job.construct()), self.puzzle) {
            return Some(true);
        }
        if let (Some(puzzle), Piece::Queen, Surface::Plane) = (self.puzzle, self.piece, self.surface) {
            let (quick, complete) = queens_ladder::finders_for(puzzle);
            let mut hunts = [complete].into_iter().chain(quick).filter_map(|finder| finder.hunt(puzzle, 0, 1).ok());
            return match hunts.next()?.work(0, &AtomicBool::new(false), &AtomicU64::new(0)) {
                Finding::Unknown => None,
                finding => Some(finding != Finding::None),
            };
        }
        let mut is_found = false;
        let count = self.search(0, |_| {
            is_found = true;
            Flow::Break(())
        });
        (is_found || count.is_some()).then_some(is_found)
    }
}
