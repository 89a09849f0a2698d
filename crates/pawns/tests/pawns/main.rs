//! Judges the constructions and the searches by the board crate's checker, by brute force, and by reference values.

mod brute_force;
mod cnf;
mod control;
mod easy;
mod patterns;
mod reference;
mod table;

use queens_board::{Board, Chessman, Surface};
use queens_pawns::{Error, Fewest, Problem, Solver};
use queens_run::Control;

fn fewest_pawns(problem: Problem) -> Result<Fewest, Error> {
    Ok(Solver::new(problem, &Control::new())?.fewest())
}

fn count(problem: Problem) -> Result<u128, Error> {
    Solver::new(problem, &Control::new())?.count(false)
}

fn count_distinct(problem: Problem) -> Result<u128, Error> {
    Solver::new(problem, &Control::new())?.count(true)
}

#[track_caller]
fn assert_holds(board: &Board, (rows, cols): (usize, usize), surface: Surface, queens: usize, pawns: usize) {
    let found = (board.rows(), board.cols(), board.count(Chessman::Queen), board.count(Chessman::Pawn));
    assert_eq!(found, (rows, cols, queens, pawns), "on the {surface}:\n{board}");
    assert!(board.is_peaceful(surface), "an attack on the {surface}:\n{board}");
}

fn sizes(longest: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..=longest).flat_map(move |rows| (1..=longest).map(move |cols| (rows, cols)))
}
