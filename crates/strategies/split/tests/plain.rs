//! The colour split with none of its tuning. `docs/colour-split-by-hand.md` works it through on a small board, and the
//! tests hold `split` to it.
//!
//! A set of rows or columns is a number, with a bit for each.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

use queens_core::{Job, Kernel, Strategy, published};
use queens_split::Split;

/// A square's colour is its row plus its column, modulo 2.
const DARK: usize = 0;
const LIGHT: usize = 1;

/// The number of solutions with `n` queens: the sum over every set of rows that the dark queens might have.
fn count(n: usize) -> u128 {
    (0..1 << n).map(|dark_rows| with_dark_rows(n, dark_rows)).sum()
}

/// The number of solutions whose queens are on dark squares in just these rows.
fn with_dark_rows(n: usize, dark_rows: u32) -> u128 {
    let every_line = (1 << n) - 1;

    // Tally the dark placements by their columns.
    let mut tally = HashMap::new();
    place(n, DARK, dark_rows, &mut Vec::new(), &mut |columns| *tally.entry(columns).or_insert(0) += 1);

    // Each light placement is completed by every dark one that has the other columns.
    let mut solutions = 0;
    place(n, LIGHT, every_line - dark_rows, &mut Vec::new(), &mut |columns| {
        solutions += tally.get(&(every_line - columns)).unwrap_or(&0);
    });
    solutions
}

/// Adds a queen in each of `rows`, on one colour, in every peaceful way, and tells `found` the columns of each way.
fn place(n: usize, colour: usize, rows: u32, queens: &mut Vec<(usize, usize)>, found: &mut dyn FnMut(u32)) {
    if rows == 0 {
        return found(queens.iter().map(|&(_, column)| 1 << column).sum());
    }
    let row = rows.trailing_zeros() as usize;
    for column in (0..n).filter(|column| (row + column) % 2 == colour) {
        if queens.iter().all(|&(r, c)| c != column && r.abs_diff(row) != c.abs_diff(column)) {
            queens.push((row, column));
            place(n, colour, rows - (1 << row), queens, found);
            queens.pop();
        }
    }
}

#[test]
fn the_plain_version_gives_the_published_counts() {
    (0..=10).for_each(|n| assert_eq!(Some(count(n)), published::solutions(n), "n = {n}"));
}

#[test]
fn split_agrees_with_the_plain_version_on_every_kernel() {
    for n in 0..=12 {
        let expected = count(n);
        for kernel in Kernel::available() {
            let plan = Split.plan(Job::new(n).with_kernel(kernel)).unwrap();
            let mut worker = plan.worker();
            let sum = (0..plan.units()).map(|unit| worker.count(unit, None, &AtomicBool::new(false)).unwrap()).sum();
            assert_eq!(plan.total(sum), Some(expected), "n = {n} on {kernel:?}");
        }
    }
}

#[test]
fn the_worked_example_has_the_numbers_that_the_manual_gives() {
    let set = |lines: &[u32]| lines.iter().map(|line| 1 << line).sum::<u32>();
    let columns = |colour, rows| {
        let mut all = Vec::new();
        place(5, colour, set(rows), &mut Vec::new(), &mut |columns| all.push(columns));
        all
    };
    assert_eq!(columns(DARK, &[0, 2, 3]), [set(&[0, 1, 4]), set(&[0, 3, 4])]);
    assert_eq!(columns(LIGHT, &[1, 4]), [set(&[0, 1]), set(&[1, 2]), set(&[2, 3]), set(&[3, 4])]);
    for rows in [&[2][..], &[0, 1, 4], &[0, 2, 3], &[0, 3, 4], &[1, 2, 4]] {
        assert_eq!(with_dark_rows(5, set(rows)), 2);
    }
}
