//! Stored checkpoints hold unit numbers and sums, so what those mean must never change by accident.
//!
//! If a change here is deliberate, it needs a new name in `division::DIVISION`, and a way to go on reading old checkpoints.

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;

use queens_core::{Job, Kernel, Plan, Strategy, fingerprint};

use crate::Split;
use crate::class::{Class, Ranks, SCALE};
use crate::division::Division;
use crate::plan::Units;

#[test]
fn the_division_of_work_is_the_released_one() {
    let mut text = String::from("n units fingerprint | middle unit: queens of X, ranks, keys | its sum\n");
    for n in 3..=32 {
        let units = Units::new(n, Kernel::best());
        let (middle, go) = (units.units() / 2, AtomicBool::new(false));
        let division = Division::new(n);
        let unit = division.unit(middle);
        let ranks = [unit.ranks.key, unit.ranks.first_rows, unit.ranks.second_rows];
        let keys: Vec<u32> = unit.keys.iter().map(|key| key.bits).collect();
        let sum = if n <= 22 { units.worker().count(middle, None, &go).unwrap().to_string() } else { "-".into() };
        let (len, fingerprint, queens) = (units.units(), units.fingerprint().unwrap(), unit.class.queens);
        writeln!(text, "{n} {len} {fingerprint:016x} | {queens} {ranks:?} {keys:?} | {sum}").unwrap();
    }
    assert!(text.lines().eq(include_str!("division.txt").lines()), "the division is now:\n{text}");
}

/// The fingerprint leaves out the families, their order, the weights and the scale. Sums would take too long to pin
/// those at every size, so they are hashed.
#[test]
fn every_class_has_the_released_families_and_weights() {
    let mut text = String::from("n scale | for each class: queens of X, and a hash of its families and weights\n");
    for n in 3..=32 {
        write!(text, "{n} {SCALE} |").unwrap();
        for class in Class::all(n) {
            let mut numbers = vec![class.factor()];
            for family in class.firsts.iter().chain(&class.seconds) {
                numbers.extend(family.iter().map(|set| set.bits).chain([u32::MAX]));
            }
            for (rank, keys) in class.keys.iter().enumerate() {
                // Each of the other three sets ranks below the key, level with it, or above it.
                for choice in 0..27 {
                    let [first_rows, second_rows, odd] = [1, 3, 9].map(|place| (rank + choice / place % 3).max(1) - 1);
                    let ranks = Ranks { key: rank, first_rows, second_rows };
                    numbers.extend(keys.iter().map(|&key| class.weight(ranks, key, odd)));
                }
            }
            write!(
                text,
                " {} {:016x}",
                class.queens,
                fingerprint("", Job::new(n as usize), numbers.into_iter().map(u64::from))
            )
            .unwrap();
        }
        text.push('\n');
    }
    assert!(text.lines().eq(include_str!("classes.txt").lines()), "the classes are now:\n{text}");
}

/// Checks the lines of `sums.txt` for these sizes. Release a937789 counted them.
fn check_released_sums(sizes: RangeInclusive<usize>) {
    let numbers = |line: &str| line.split(' ').map(|number| number.parse().unwrap()).collect::<Vec<u128>>();
    let pinned: Vec<_> = include_str!("sums.txt").lines().skip(1).map(numbers).collect();
    for n in sizes {
        let plan = Split.plan(Job::new(n)).unwrap();
        let line = pinned.iter().find(|line| line[0] == n as u128).unwrap();
        let (mut worker, go) = (plan.worker(), AtomicBool::new(false));
        for (unit, &sum) in (line[1] as u64..).zip(&line[2..]) {
            assert_eq!(worker.count(unit, None, &go), Some(sum), "n = {n}, unit {unit}");
        }
    }
}

#[test]
fn units_have_the_released_sums() {
    check_released_sums(14..=24);
}

#[test]
#[ignore = "whole units of these sizes take minutes"]
fn units_of_record_sizes_have_the_released_sums() {
    check_released_sums(25..=32);
}
