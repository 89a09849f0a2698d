//! Names the mistake behind a wrong answer, where the answer itself shows it.
//!
//! A hint about a listing is given only if the listing is exactly what that mistake makes. A hint about a count says
//! what the number is the count of, which is a fact, and leaves the cause open.

use std::collections::{BTreeSet, HashSet};
use std::fmt;
use std::ops::ControlFlow;

use queens_board::read::Counted;
use queens_board::{Board, Line, Surface};
use queens_core::{MAX_N, Piece, factorial, published};

use crate::fault::fault;
use crate::{Census, Count, Fault, Judged, Task, Verdict};

/// What a wrong answer shows about its cause. It displays as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// There are several attacks, all along this kind of line.
    Along(Line),
    /// There are attacks along both diagonals, and along nothing else.
    Diagonals,
    /// The boards are all those with no attack between neighbouring rows.
    Neighbours,
    /// The boards are all the permutations, or the count is their number.
    Rooks,
    /// The boards are the solutions that start in the left half of row 0, or the count is half the true one.
    FirstHalf,
    /// The boards are one of each solution's rotations and reflections, or the count is their number.
    UpToSymmetry,
    /// The one board is the first solution in the order of columns, and no total is stated.
    OnlyTheFirst,
    /// Every solution comes exactly twice, or the count is twice the true one.
    Twice,
    /// There are several boards, all the same.
    SameBoard,
    /// The boards keep to the puzzle once their rows and columns are exchanged.
    Transposed,
    /// The answer is right for the size before or after.
    OffByOne,
}

impl Hint {
    /// Its name in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Along(_) => "one-line",
            Self::Diagonals => "diagonals",
            Self::Neighbours => "neighbours",
            Self::Rooks => "rooks",
            Self::FirstHalf => "first-half",
            Self::UpToSymmetry => "up-to-symmetry",
            Self::OnlyTheFirst => "only-the-first",
            Self::Twice => "twice",
            Self::SameBoard => "same-board",
            Self::Transposed => "transposed",
            Self::OffByOne => "off-by-one",
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Along(line) => {
                return write!(f, "every attack is on a {}, so that test is missing or wrong", line.name());
            }
            Self::Diagonals => "every attack is on a diagonal, so the tests of both diagonals are missing or wrong",
            Self::Neighbours => "no attack is between neighbouring rows, so only the last queen placed is tested",
            Self::Rooks => "this is the answer for rooks, which have no diagonals",
            Self::FirstHalf => "this is half of the solutions, without their mirror images",
            Self::UpToSymmetry => "this is the answer up to symmetry, without rotations and reflections",
            Self::OnlyTheFirst => "only the first solution in the order of columns is here, and nothing after it",
            Self::Twice => "this is every solution twice",
            Self::SameBoard => "every board is the same, as when one list is stored again and again without a copy",
            Self::Transposed => "the rows and columns are exchanged",
            Self::OffByOne => "the size is off by one",
        })
    }
}

pub(crate) fn of(verdict: &Verdict, task: &Task, surface: Surface) -> Vec<Hint> {
    let boards = &verdict.boards[..];
    let Some(first) = boards.first() else {
        return Vec::from_iter(in_counts(&verdict.counts).filter(|_| task.problem(0, surface).is_classic()));
    };
    let n = verdict.n.unwrap_or(first.board.rows());
    let is_classic = task.problem(n, surface).is_classic();
    let hint = match &verdict.census {
        _ if verdict.wrong().next().is_none() => {
            verdict.census.as_ref().filter(|_| is_classic).and_then(|census| in_gaps(boards, census, &verdict.counts))
        }
        _ if boards.len() > 1 && boards.iter().all(|judged| judged.board == first.board) => Some(Hint::SameBoard),
        _ if boards.iter().any(|judged| !judged.peaceful) => {
            in_attacks(boards, n).filter(|_| surface == Surface::Plane && task.piece != Piece::Amazon)
        }
        _ if boards.iter().all(|one| one.board.rows().abs_diff(n) == 1 && one.board.is_solution(one.surface)) => {
            Some(Hint::OffByOne)
        }
        Some(census) if census.is_complete() && is_each_twice(boards, census) => Some(Hint::Twice),
        _ => (task.puzzle.is_some()
            && boards.iter().all(|judged| is_right_if_turned(judged, n, task))
            && !has_repeats(boards))
        .then_some(Hint::Transposed),
    };
    Vec::from_iter(hint)
}

fn has_repeats(boards: &[Judged]) -> bool {
    boards.iter().any(|judged| matches!(judged.fault, Some(Fault::Repeat { .. })))
}

fn is_right_if_turned(judged: &Judged, n: usize, task: &Task) -> bool {
    let turned = Board::new(n, n, judged.board.pieces().map(|(row, col, man)| (col, row, man)));
    turned.is_ok_and(|turned| fault(&turned, judged.peaceful, Some(n), task).is_none())
}

fn is_each_twice(boards: &[Judged], census: &Census) -> bool {
    let repeated = boards.iter().filter_map(|judged| match judged.fault? {
        Fault::Repeat { board, .. } => Some(board),
        _ => None,
    });
    boards.len() == 2 * census.present && HashSet::<u32>::from_iter(repeated).len() == census.present
}

fn in_attacks(boards: &[Judged], n: usize) -> Option<Hint> {
    let (mut lines, mut attacks, mut has_neighbours) = (BTreeSet::new(), 0, false);
    for judged in boards.iter().filter(|judged| !judged.peaceful) {
        let _ = judged.board.visit_attacks(judged.surface, |attack| {
            lines.insert(attack.along);
            has_neighbours |= attack.from.0.abs_diff(attack.to.0) <= 1;
            attacks += 1;
            ControlFlow::Continue(())
        });
    }
    let is_all_of = |count: Option<u128>| {
        let is_full =
            |judged: &Judged| (judged.board.rows(), judged.board.cols(), judged.board.pieces().len()) == (n, n, n);
        let different =
            HashSet::<_>::from_iter(boards.iter().filter(|judged| is_full(judged)).map(|judged| &judged.board));
        count == Some(boards.len() as u128) && different.len() == boards.len()
    };
    match Vec::from_iter(lines)[..] {
        [Line::Falling, Line::Rising] if is_all_of(factorial(n)) => Some(Hint::Rooks),
        _ if !has_neighbours && is_all_of(without_attacks_between_neighbours(n)) => Some(Hint::Neighbours),
        // One attack shows no pattern.
        [line] if attacks > 1 => Some(Hint::Along(line)),
        [Line::Falling, Line::Rising] if boards.len() > 1 => Some(Hint::Diagonals),
        _ => None,
    }
}

/// How many boards have a queen in each row, and no attack between neighbouring rows.
fn without_attacks_between_neighbours(n: usize) -> Option<u128> {
    // How many ways there are to reach each column of the row at hand.
    let mut ways = vec![1_u128; Some(n).filter(|&n| n <= MAX_N)?];
    for _ in 1..n {
        let to = |col: usize| {
            (0..n).filter(|above| above.abs_diff(col) > 1).try_fold(0_u128, |sum, above| sum.checked_add(ways[above]))
        };
        ways = (0..n).map(to).collect::<Option<_>>()?;
    }
    ways.into_iter().try_fold(0, u128::checked_add)
}

/// The pattern in a listing of true solutions that lacks some.
fn in_gaps(boards: &[Judged], census: &Census, counts: &[Count]) -> Option<Hint> {
    let (n, first_missing) = (census.n, census.missing.first()?);
    let start = |board: &Board| board.pieces().next().map_or(0, |(_, col, _)| col);
    let starts_left = boards.iter().all(|judged| 2 * start(&judged.board) < n);
    match boards {
        [only] => (counts.is_empty() && columns(&only.board) < columns(first_missing)).then_some(Hint::OnlyTheFirst),
        _ if starts_left && start(first_missing) >= n / 2 => Some(Hint::FirstHalf),
        _ if published::distinct(n) == Some(boards.len() as u128) => {
            let kinds = HashSet::<_>::from_iter(boards.iter().map(|judged| least_image(columns(&judged.board))));
            (kinds.len() == boards.len()).then_some(Hint::UpToSymmetry)
        }
        _ => None,
    }
}

fn columns(board: &Board) -> Vec<usize> {
    board.pieces().map(|(_, col, _)| col).collect()
}

/// The first of a solution's eight rotations and reflections.
fn least_image(columns: Vec<usize>) -> Option<Vec<usize>> {
    let turned =
        |columns: &Vec<usize>| (0..columns.len()).map(|col| columns.iter().rev().position(|&at| at == col)).collect();
    let turns = std::iter::successors(Some(columns), turned).take(4);
    turns.flat_map(|columns| [columns.iter().rev().copied().collect(), columns]).min()
}

/// The one other thing that every count of queens on the plane is the count of, if one is wrong.
fn in_counts(counts: &[Count]) -> Option<Hint> {
    type CountOf = fn(usize) -> Option<u128>;
    let others: [(Hint, CountOf); 6] = [
        (Hint::UpToSymmetry, published::distinct),
        (Hint::Rooks, factorial),
        (Hint::FirstHalf, |n| published::solutions(n).map(|count| count.div_ceil(2))),
        (Hint::Twice, |n| published::solutions(n).map(|count| count * 2)),
        (Hint::OffByOne, |n| published::solutions(n + 1)),
        (Hint::OffByOne, |n| published::solutions(n.checked_sub(1)?)),
    ];
    let totals = counts.iter().filter(|count| count.of == Counted::All);
    // A count of ten or less is too easily met by chance.
    totals.clone().find(|count| !count.is_right() && count.stated > 10)?;
    let explains = |count_of: CountOf| totals.clone().all(|count| count_of(count.n) == Some(count.stated));
    others.into_iter().find(|&(_, count_of)| explains(count_of)).map(|(hint, _)| hint)
}
