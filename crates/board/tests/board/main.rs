//! The board crate's tests, as one program that links once.

mod attacks;
mod damage;
mod doubts;
mod drawings;
mod forms;
mod round_trip;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queens_board::{Board, Chessman};

/// The same cases on every run.
fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() }
}

/// Boards of up to `side` by `side`, from empty to crowded, with these kinds of piece.
fn boards(side: usize, men: &'static [Chessman]) -> impl Strategy<Value = Board> {
    let piece = (0..side * side, proptest::sample::select(men));
    let pieces = prop_oneof![prop::collection::vec(piece.clone(), 0..4), prop::collection::vec(piece, 0..24)];
    (1..=side, 1..=side, pieces).prop_map(|(rows, cols, pieces)| {
        let squares: std::collections::BTreeMap<_, _> =
            pieces.into_iter().map(|(square, man)| (square % (rows * cols), man)).collect();
        Board::new(rows, cols, squares.into_iter().map(|(square, man)| (square / cols, square % cols, man))).unwrap()
    })
}

/// The boards in a text, or the message for it.
fn read(text: &str) -> Result<Vec<Board>, String> {
    let reading = queens_board::read(text.as_bytes()).map_err(|error| error.to_string())?;
    Ok(reading.entries.into_iter().map(|entry| entry.board).collect())
}
