//! The searches against an oracle that knows nothing but the checker: it tries every set of queens and of pawns.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use queens_board::{Board, Chessman, Surface};
use queens_pawns::{Error, Problem, Solver};
use queens_run::Control;

use crate::{assert_holds, fewest_pawns, sizes};

/// Boards of up to this many squares are tried with every number of pawns, and larger ones with the fewest.
const TINY: usize = 9;
const SMALL: usize = 20;

#[derive(Clone, Copy, Debug)]
struct Oracle {
    rows: usize,
    cols: usize,
    surface: Surface,
}

impl Oracle {
    fn all(self) -> u32 {
        (1 << (self.rows * self.cols)) - 1
    }

    fn board(self, queens: u32, pawns: u32) -> Board {
        let men = |set: u32, man| squares(set).map(move |at| (at as usize / self.cols, at as usize % self.cols, man));
        Board::new(self.rows, self.cols, men(queens, Chessman::Queen).chain(men(pawns, Chessman::Pawn))).unwrap()
    }

    fn is_peaceful(self, queens: u32, pawns: u32) -> bool {
        self.board(queens, pawns).is_peaceful(self.surface)
    }

    /// For each number of queens that fits, the sets that pawns on all other squares can part.
    fn queen_sets(self) -> Vec<Vec<u32>> {
        let grow = |sets: &Vec<u32>| {
            let larger = sets
                .iter()
                .flat_map(|&set| squares(self.all()).filter(move |&at| set >> at == 0).map(move |at| set | 1 << at));
            let larger: Vec<_> = larger.filter(|&set| self.is_peaceful(set, self.all() & !set)).collect();
            (!larger.is_empty()).then_some(larger)
        };
        std::iter::successors(Some(vec![0]), grow).collect()
    }

    /// The pawns without which even a full board is not peaceful.
    fn forced(self, queens: u32) -> u32 {
        let others = self.all() & !queens;
        squares(others).filter(|at| !self.is_peaceful(queens, others ^ 1 << at)).map(|at| 1 << at).sum()
    }

    fn arrangements(self, sets: &[(u32, u32)], pawns: usize) -> BTreeSet<Board> {
        let mut found = BTreeSet::new();
        for &(queens, forced) in sets.iter().filter(|(_, forced)| forced.count_ones() as usize <= pawns) {
            subsets(self.all() & !queens & !forced, pawns - forced.count_ones() as usize, forced, &mut |pawns| {
                found.extend(Some(self.board(queens, pawns)).filter(|board| board.is_peaceful(self.surface)));
            });
        }
        found
    }

    /// Takes out of `boards` all that mirrors, transposes and shifts make of `board`.
    fn remove_class(self, board: Board, boards: &mut BTreeSet<Board>) {
        let Self { rows, cols, surface } = self;
        let moved = |board: &Board, how: usize| {
            let pieces = board.pieces().map(|(row, col, man)| match (how, surface) {
                (0, _) => (rows - 1 - row, col, man),
                (1, _) => (row, cols - 1 - col, man),
                (2, Surface::Plane | Surface::Torus) if rows == cols => (col, row, man),
                (3, Surface::Torus) => ((row + 1) % rows, col, man),
                (4, Surface::Mobius) if col + 1 == cols => (rows - 1 - row, 0, man),
                (4, Surface::Cylinder | Surface::Torus | Surface::Mobius) => (row, (col + 1) % cols, man),
                _ => (row, col, man),
            });
            Board::new(rows, cols, pieces).unwrap()
        };
        assert!(boards.remove(&board), "{self:?}: listed twice, or not an arrangement:\n{board}");
        let mut fresh = vec![board];
        while let Some(board) = fresh.pop() {
            fresh.extend((0..5).map(|how| moved(&board, how)).filter(|image| boards.remove(image)));
        }
    }

    fn check(self, problem: Problem, mut expected: BTreeSet<Board>) {
        let mut solver = Solver::new(problem, &Control::new()).unwrap();
        let [mut all, distinct] = [false, true].map(|distinct| {
            let mut boards = Vec::new();
            let keep = |board| {
                boards.push(board);
                ControlFlow::Continue(())
            };
            solver.list(distinct, keep).unwrap();
            assert_eq!(solver.count(distinct), Ok(boards.len() as u128), "{problem:?}, distinct: {distinct}");
            boards
        });
        all.sort();
        assert!(all.iter().eq(&expected), "{problem:?}: {} boards, not {}", all.len(), expected.len());
        distinct.into_iter().for_each(|board| self.remove_class(board, &mut expected));
        assert!(expected.is_empty(), "{problem:?}: a class is missing");
    }
}

fn squares(set: u32) -> impl Iterator<Item = u32> {
    (0..u32::BITS - set.leading_zeros()).filter(move |at| set >> at & 1 == 1)
}

fn subsets(of: u32, size: usize, chosen: u32, visit: &mut impl FnMut(u32)) {
    if size == 0 {
        return visit(chosen);
    }
    squares(of).for_each(|at| subsets(of & ((1 << at) - 1), size - 1, chosen | 1 << at, visit));
}

fn agrees(surface: Surface) {
    for (rows, cols) in sizes(9).filter(|(rows, cols)| rows * cols <= SMALL) {
        let (oracle, board) = (Oracle { rows, cols, surface }, Problem::new(rows, cols).with_surface(surface));
        let queen_sets = oracle.queen_sets();
        let too_many = board.with_queens(queen_sets.len());
        assert_eq!(board.most_queens(), queen_sets.len() - 1, "{oracle:?}");
        assert!(matches!(fewest_pawns(too_many), Err(Error::TooManyQueens { problem, .. }) if problem == too_many));
        for (queens, sets) in queen_sets.iter().enumerate() {
            let sets: Vec<_> = sets.iter().map(|&set| (set, oracle.forced(set))).collect();
            let problem = board.with_queens(queens);
            let (pawns, boards) =
                (0..).map(|pawns| (pawns, oracle.arrangements(&sets, pawns))).find(|(_, all)| !all.is_empty()).unwrap();
            let fewest = fewest_pawns(problem).unwrap();
            assert_eq!((fewest.pawns, fewest.lower_bound), (pawns, pawns), "{problem:?}");
            assert_holds(&fewest.board, (rows, cols), surface, queens, pawns);
            oracle.check(problem, boards);
            let others =
                if rows * cols <= TINY { 0..TINY + 2 } else { pawns + 1..pawns + 1 + usize::from(rows * cols <= 16) };
            others.for_each(|pawns| oracle.check(problem.with_pawns(pawns), oracle.arrangements(&sets, pawns)));
        }
    }
}

#[test]
fn on_the_plane() {
    agrees(Surface::Plane);
}

#[test]
fn on_the_cylinder() {
    agrees(Surface::Cylinder);
}

#[test]
fn on_the_torus() {
    agrees(Surface::Torus);
}

#[test]
fn on_the_mobius_strip() {
    agrees(Surface::Mobius);
}
