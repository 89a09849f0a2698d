//! Boards in made-up styles: a clean file is read, and a spoilt one never passes.

use std::collections::BTreeSet;

use fastrand::Rng;
use queens_board::Board;
use queens_core::Piece;
use queens_grade::{Demand, Task, judge};

use crate::styles::{self, Style};

const FILES: u64 = 1_500;

/// A few solutions, the style of their file, and each one's text.
fn answer(rng: &mut Rng) -> (Vec<Vec<usize>>, Style, Vec<String>) {
    let (n, style) = (rng.usize(4..=9), Style::random(rng));
    let solutions = BTreeSet::from_iter((0..rng.usize(1..=5)).map(|_| styles::solution(rng, n)));
    let solutions = Vec::from_iter(solutions);
    let texts = (1..).zip(&solutions).map(|(k, columns)| style.write(k, columns)).collect();
    (solutions, style, texts)
}

fn assert_none(failures: impl Iterator<Item = String>) {
    let failures = Vec::from_iter(failures);
    assert!(failures.is_empty(), "{} files:\n{}", failures.len(), failures[..failures.len().min(12)].join("\n\n"));
}

#[test]
fn a_clean_file_is_read_with_its_size() {
    assert_none((0..FILES).filter_map(|seed| {
        let (solutions, _, texts) = answer(&mut Rng::with_seed(seed));
        let (n, text) = (solutions[0].len(), styles::file(seed, solutions[0].len(), &texts));
        let expected = solutions.iter().map(|columns| Board::from_columns(columns, Piece::Queen).unwrap());
        let verdict = judge(&Task::new(Demand::Any, n), text.as_bytes());
        let is_read = verdict.is_right() && verdict.boards().iter().map(|one| one.board.clone()).eq(expected);
        (!is_read).then(|| format!("{text}--> {}", verdict.reason()))
    }));
}

/// Half of the wrong boards are in a style of their own, as when two people's answers are pasted together.
#[test]
fn a_spoilt_file_never_passes() {
    assert_none((0..FILES).filter_map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let (solutions, style, mut texts) = answer(rng);
        let (n, at) = (solutions[0].len(), rng.usize(..texts.len()));
        let style = if rng.bool() { style } else { Style::random(rng) };
        texts[at] = style.write(at + 1, &styles::spoilt(rng, &solutions[at]));
        let text = styles::file(seed, n, &texts);
        let passes = |size| judge(&Task { size, ..Task::default() }, text.as_bytes()).is_right();
        [Some(n), None].into_iter().find(|&size| passes(size)).map(|size| format!("{text}--> passes, size {size:?}"))
    }));
}
