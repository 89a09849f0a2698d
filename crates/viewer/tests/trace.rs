//! Traces as JSON. What the page does in a browser is tested in `browser/`.

use queens_bitmask::Bitmask;
use queens_core::{Job, Piece, Puzzle, Strategy};
use queens_hashset::HashSets;
use queens_naive::Naive;
use queens_viewer::{Error, MAX_STEPS, Page, Trace};
use serde_json::{Value, json};

const STRATEGIES: [&dyn Strategy; 3] = [&Naive, &HashSets, &Bitmask];

fn record(strategy: &dyn Strategy, n: usize, piece: Piece) -> Result<Trace, Error> {
    Trace::record(strategy, &Puzzle::empty(n).unwrap(), Job::new(n).with_piece(piece), 0)
}

fn as_json(strategy: &dyn Strategy, n: usize, piece: Piece) -> Value {
    let mut bytes = Vec::new();
    record(strategy, n, piece).unwrap().write_json(&mut bytes).unwrap();
    serde_json::from_slice(&bytes).unwrap()
}

fn small_jobs() -> impl Iterator<Item = (&'static dyn Strategy, usize, Piece)> {
    let on_every_board =
        |strategy| (0..=4).flat_map(move |n| Piece::ALL.iter().map(move |&piece| (strategy, n, piece)));
    STRATEGIES.into_iter().flat_map(on_every_board)
}

#[test]
fn json_replays_on_a_stack() {
    for (strategy, n, piece) in small_jobs() {
        let mut board: Vec<Value> = Vec::new();
        for step in as_json(strategy, n, piece)["steps"].as_array().unwrap() {
            match step["event"].as_str().unwrap() {
                "place" => {
                    assert_eq!(step["row"], board.len());
                    board.push(step["col"].clone());
                }
                "skip" => assert_eq!(step["row"], board.len()),
                "remove" => {
                    assert_eq!(step["col"], board.pop().unwrap());
                    assert_eq!(step["row"], board.len());
                }
                _ => {
                    assert_eq!((board.len(), &step["columns"]), (n, &json!(board)));
                    assert_eq!((&step["row"], &step["col"]), (&json!(n.checked_sub(1)), &json!(board.last())));
                }
            }
        }
        assert!(board.is_empty());
    }
}

#[test]
fn json_is_still_version_1() {
    let sample: Value = serde_json::from_str(include_str!("trace-v1.json")).unwrap();
    assert_eq!(as_json(&HashSets, 2, Piece::Rook), sample);
}

#[test]
fn the_size_that_a_refusal_names_does_fit() {
    let refusal = record(&Naive, 7, Piece::Queen).unwrap_err();
    assert_eq!(refusal, Error::TooLong { strategy: "naive", n: 7, largest: 6 });
    let steps = |n: usize| (1..=n as u32).map(|rows| n.pow(rows)).sum::<usize>() + n.pow(n as u32);
    assert_eq!(record(&Naive, 6, Piece::Queen).unwrap().steps(), steps(6));
    assert!(steps(7) > MAX_STEPS);
    assert_eq!(Page::open(&[], &Puzzle::empty(4).unwrap(), Job::new(4), 0).unwrap_err(), Error::NoStrategy);
}
