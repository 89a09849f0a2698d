//! The questions that are answered without the searches, and the first boards.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use queens_board::Surface;
use queens_pawns::{Error, Fewest, Problem, Solver, build};
use queens_run::{Control, Progress};

use crate::{assert_holds, count, count_distinct, fewest_pawns, sizes};

fn choose(of: u128, chosen: u128) -> u128 {
    (0..chosen).fold(1, |ways, at| ways * (of - at) / (at + 1))
}

#[test]
fn a_few_queens_are_counted_as_the_formulas_have_it() {
    for n in [12_u128, 30, 41] {
        let on_board = |queens| count(Problem::new(n as usize, n as usize).with_queens(queens));
        // Lucas's formula for two queens, and Landau's for three.
        assert_eq!(on_board(2), Ok(n * (n - 1) * (n - 2) * (3 * n - 1) / 6));
        let twelve_times = if n % 2 == 0 {
            n * (n - 2).pow(2) * (2 * n.pow(3) - 12 * n * n + 23 * n - 10)
        } else {
            (n - 1) * (n - 3) * (2 * n.pow(4) - 12 * n.pow(3) + 25 * n * n - 14 * n + 1)
        };
        assert_eq!(on_board(3), Ok(twelve_times / 12));
    }
    // On a torus of prime side, a queen is in line with 4 × 16 squares.
    assert_eq!(count(Problem::new(17, 17).with_surface(Surface::Torus).with_queens(2)), Ok(289 * (288 - 64) / 2));
}

#[test]
fn spare_pawns_are_counted_and_not_listed() {
    assert_eq!(count(Problem::new(12, 12).with_queens(1).with_pawns(20)), Ok(144 * choose(143, 20)));
    let pair = |(one, other): (u128, u128)| {
        let (down, across) = ((one / 8).abs_diff(other / 8), (one % 8).abs_diff(other % 8));
        let in_line = down == 0 || across == 0 || down == across;
        choose(62, 30) - if in_line { choose(63 - down.max(across), 30) } else { 0 }
    };
    let pairs = (0..64).flat_map(|one| (0..one).map(move |other| (one, other)));
    assert_eq!(count(Problem::new(8, 8).with_queens(2).with_pawns(30)), Ok(pairs.map(pair).sum()));
    assert_eq!(count(Problem::new(40, 40).with_queens(1).with_pawns(800)), Err(Error::Overflow));
}

#[test]
fn a_list_with_many_spare_pawns_begins_at_once() {
    for pawns in [50, 200, 390] {
        let mut boards = 0;
        let first = |board| {
            assert_holds(&board, (20, 20), Surface::Plane, 3, pawns);
            boards += 1;
            ControlFlow::Break(())
        };
        let problem = Problem::new(20, 20).with_queens(3).with_pawns(pawns);
        Solver::new(problem, &Control::new()).unwrap().list(false, first).unwrap();
        assert_eq!(boards, 1);
    }
}

#[test]
fn plain_n_queens_are_counted_by_the_fast_counter() {
    let plain = Problem::new(15, 15).with_queens(15);
    assert_eq!((count(plain), count_distinct(plain)), (Ok(2_279_184), Ok(285_053)));
    let stop = AtomicBool::new(true);
    let mut solver = Solver::new(Problem::new(24, 24).with_queens(24), &Control::new().with_stop(&stop)).unwrap();
    assert_eq!(solver.count(false), Err(Error::Stopped));
}

#[test]
fn what_is_proved_needs_no_search_on_a_board_of_any_size() {
    for (rows, cols, queens, pawns) in [
        (33, 33, 289, 800),
        (2, 300, 150, 148),
        (300, 2, 100, 98),
        (1, 1000, 17, 16),
        (50, 51, 650, 648),
        (4, 304, 304, 300),
        (400, 4, 16, 12),
        (500, 400, 400, 0),
        (3, 999, 3, 0),
    ] {
        let fewest = fewest_pawns(Problem::new(rows, cols).with_queens(queens)).unwrap();
        assert!(fewest.is_proved());
        assert_holds(&fewest.board, (rows, cols), Surface::Plane, queens, pawns);
    }
    for (rows, cols) in sizes(22).map(|(rows, cols)| (rows, cols + 256)) {
        let built = build(rows, cols).unwrap();
        assert_eq!(
            fewest_pawns(Problem::new(rows, cols)).ok().map(|best| best.board),
            built.is_proved().then_some(built.board)
        );
    }
    assert_eq!((count(Problem::new(31, 31)), count_distinct(Problem::new(9999, 9999))), (Ok(1), Ok(1)));
    assert_eq!(count(Problem::new(33, 33).with_pawns(799)), Ok(0));
    assert_eq!(count(Problem::new(2, 300).with_pawns(147)), Ok(0));
}

/// What a search has when it is stopped as it begins.
fn first_board(problem: Problem) -> Fewest {
    let stop = AtomicBool::new(false);
    let listen = |_: Progress| stop.store(true, Ordering::Relaxed);
    let first = Solver::new(problem, &Control::new().with_stop(&stop).with_progress(&listen)).unwrap().fewest();
    assert_holds(&first.board, (problem.rows(), problem.cols()), problem.surface(), problem.queens(), first.pawns);
    first
}

#[test]
fn first_boards_are_tiled_and_improved() {
    // The 8×8 torus has 16 pawns.
    for (rows, surface) in [(16, Surface::Torus), (16, Surface::Cylinder), (15, Surface::Cylinder)] {
        assert!(first_board(Problem::new(rows, 16).with_surface(surface)).pawns <= 64, "{surface}");
    }
    // The search proves 43 and 42.
    assert!(first_board(Problem::new(11, 11).with_surface(Surface::Torus)).pawns <= 45);
    assert!(first_board(Problem::new(12, 12).with_surface(Surface::Mobius)).pawns <= 48);
    assert!(first_board(Problem::new(16, 16).with_queens(24)).pawns <= 16);
}

#[test]
fn full_mobius_strips_are_settled() {
    // CP-SAT proves the same.
    for (rows, cols, pawns) in [(13, 13, 58), (15, 16, 80)] {
        let fewest = fewest_pawns(Problem::new(rows, cols).with_surface(Surface::Mobius)).unwrap();
        assert_eq!((fewest.pawns, fewest.lower_bound), (pawns, pawns));
    }
}
