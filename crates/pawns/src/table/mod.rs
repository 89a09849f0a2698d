//! The paper's three questions, answered for every board up to a size: [`Table`] computes and [`Folder`] saves.

mod folder;
mod render;

use std::cmp::Ordering;
use std::time::Duration;

use queens_board::Surface;
pub use queens_folder::Error as FolderError;

pub use self::folder::Folder;
use crate::shape::Shape;
use crate::{Control, Error, Fewest, Problem, Progress, Solver, rings};

/// The longest side that a table can reach on every surface.
pub const MAX_SIZE: usize = rings::MAX_SQUARES.isqrt();

/// What is known of every board up to a size.
#[derive(Clone, Debug)]
pub struct Table {
    size: usize,
    surfaces: Vec<Surface>,
    entries: Vec<Entry>,
}

/// One number of queens on one board.
#[derive(Clone, Debug)]
struct Entry {
    shape: Shape,
    fewest: Fewest,
    /// Counted only for the most queens, and only if there was time.
    arrangements: Option<u128>,
    distinct: Option<u128>,
}

impl Table {
    /// Solves the boards of `surfaces` with no side over `max_size`, smallest first, giving each entry `patience`.
    /// `control` hears which entry is next. If it stops the work, the table ends at the last size that it finished.
    pub fn compute(
        max_size: usize,
        surfaces: &[Surface],
        patience: Duration,
        control: &Control<'_>,
    ) -> Result<Self, Error> {
        let surfaces = Surface::ALL.iter().copied().filter(|surface| surfaces.contains(surface)).collect();
        let mut table = Self { size: 0, surfaces, entries: Vec::new() };
        for size in 1..=max_size.min(MAX_SIZE) {
            let mut entries = Vec::new();
            for problem in table.surfaces.iter().flat_map(|&surface| problems(size, surface)) {
                control.tell(Progress::Stage(&format!("{} queens on the {}", problem.queens(), problem.shape)));
                entries.push(Entry::solve(problem, &control.silent().with_time_limit(patience))?);
                if control.is_stopped() {
                    return Ok(table);
                }
            }
            table.entries.append(&mut entries);
            table.entries.sort_by_key(|entry| (entry.shape.surface, entry.shape.rows, entry.shape.cols));
            table.size = size;
        }
        Ok(table)
    }

    /// The longest side in the table.
    pub fn size(&self) -> usize {
        self.size
    }

    /// How many entries ran out of time.
    pub fn unfinished(&self) -> usize {
        self.entries.iter().filter(|entry| !entry.is_finished()).count()
    }
}

/// The entries whose longer side is `size`. The plane has every number of queens, and the other surfaces the most.
fn problems(size: usize, surface: Surface) -> impl Iterator<Item = Problem> {
    let can_turn = matches!(surface, Surface::Plane | Surface::Torus);
    let upright = (1..size).filter(move |_| !can_turn).map(move |cols| (size, cols));
    (1..=size).map(move |rows| (rows, size)).chain(upright).flat_map(move |(rows, cols)| {
        let board = Problem::new(rows, cols).with_surface(surface);
        let least = if surface == Surface::Plane { 1 } else { board.most_queens() };
        (least..=board.most_queens()).map(move |queens| board.with_queens(queens))
    })
}

impl Entry {
    fn solve(problem: Problem, control: &Control<'_>) -> Result<Self, Error> {
        let mut solver = Solver::new(problem, control)?;
        let mut entry = Self { shape: problem.shape, fewest: solver.fewest(), arrangements: None, distinct: None };
        if entry.is_most() {
            (entry.arrangements, entry.distinct) = (solver.count(false).ok(), solver.count(true).ok());
        }
        Ok(entry)
    }

    fn is_most(&self) -> bool {
        self.fewest.queens == self.shape.most_queens()
    }

    fn is_finished(&self) -> bool {
        self.fewest.is_proved() && (!self.is_most() || self.distinct.is_some())
    }

    /// The pawns that the paper gives. On 1×2 and 2×2 its formula falls below zero, and so gives none.
    fn paper_pawns(&self) -> Option<usize> {
        self.formula()?.try_into().ok()
    }

    /// The paper's formula, as printed, for the most queens on the plane.
    fn formula(&self) -> Option<isize> {
        let (m, n, queens) = (self.shape.rows, self.shape.cols, self.fewest.queens as isize);
        (self.shape.surface == Surface::Plane && self.is_most()).then(|| match (m % 2, n % 2) {
            (1, 1) => (m * n) as isize - queens,
            (0, 0) if m == n && m.is_multiple_of(4) => queens - 4,
            (0, 0) if m.min(n) > 2 => queens - 3,
            _ => queens - 2,
        })
    }

    fn verdict(&self) -> Option<Verdict> {
        let (paper, Fewest { pawns, lower_bound, .. }) = (self.formula()?, &self.fewest);
        Some(match (*lower_bound as isize).cmp(&paper) {
            _ if (*pawns as isize) < paper => Verdict::Beaten,
            Ordering::Less => Verdict::Open,
            Ordering::Equal => Verdict::Met,
            Ordering::Greater => Verdict::Impossible,
        })
    }
}

/// How the paper's number compares with the fewest pawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Met,
    Beaten,
    Impossible,
    Open,
}

impl Verdict {
    const fn name(self) -> &'static str {
        match self {
            Self::Met => "met",
            Self::Beaten => "beaten",
            Self::Impossible => "impossible",
            Self::Open => "open",
        }
    }
}
