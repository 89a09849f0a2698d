//! Whole counts, and parts of units on every board that is too large for those.

use queens_core::{Burnside, Job, Kernel, Plan, published};
use queens_run::Control;
use queens_split::{Part, Rotations, Units};

use super::{GO, open};
use crate::card::Outcome;
use crate::frame::{Frame, LEVELS};
use crate::shaders::Shaders;
use crate::{OnCards, Tuning};

/// Compares the card with the processor on a part of each of the first units, until `wanted` have had sums above 0.
fn compare_parts(n: usize, tuning: Tuning, part: Part, wanted: usize) {
    let (card, units) = (open(tuning), Units::new(n, Kernel::best()));
    let shaders = Shaders::compile(&card.device, n as u32, tuning).unwrap();
    let mut random = fastrand::Rng::with_seed(n as u64);
    let agrees_above_zero =
        |&unit: &u64| match card.count(&shaders, &units, &[unit], part, &GO).unwrap().unwrap().outcomes[0] {
            Outcome::Unsuited => false,
            outcome => {
                let right = units.count_part(unit, part, &GO).unwrap();
                assert_eq!(outcome, Outcome::Sum(right), "unit {unit} of n = {n}, by {tuning}");
                right > 0
            }
        };
    let drawn = (0..10 * wanted).map(|_| random.u64(..units.units()));
    assert_eq!(drawn.filter(agrees_above_zero).take(wanted).count(), wanted, "n = {n}");
}

#[test]
#[ignore = "needs a card"]
fn counts_are_the_published_ones_on_two_cards_at_once() {
    let (cards, control) = ([(); 2].map(|()| open(Tuning::default())), Control::new().with_threads(2));
    for n in [0, 1, 5, 11, 12, 13, 14, 15, 16] {
        let total = control.count(&OnCards::on(n, cards.to_vec()), false).unwrap();
        assert_eq!(Some(total.solutions), published::solutions(n), "n = {n}");
    }
    let job = Job::new(14).with_distinct(true);
    let plan = Burnside::if_distinct(job, OnCards::on(14, cards.to_vec()), Rotations::new(14).unwrap());
    let distinct = control.count(&*plan, false).unwrap();
    assert_eq!(Some(distinct.solutions), published::distinct(14));
}

#[test]
#[ignore = "needs a card"]
fn parts_of_units_equal_the_processors_sliced_and_not() {
    for n in 20..=32_usize {
        let part = Part { row_sets: 4, one_in: 1 << n.saturating_sub(24) };
        // 128 threads leave the most room for the table. Where that is still too little, it is sliced anyway.
        compare_parts(n, Tuning { threads: 128, ..Tuning::default() }, part, 2);
        compare_parts(n, Tuning { sliced: 4, ..Tuning::default() }, part, 1);
    }
}

#[test]
#[ignore = "needs a card"]
fn searches_that_take_many_rounds_go_on_where_they_left_off() {
    compare_parts(28, Tuning::default(), Part { row_sets: 2, one_in: 1 }, 2);
    compare_parts(32, Tuning::default(), Part { row_sets: 1, one_in: 8 }, 1);
}

#[test]
#[ignore = "needs a card"]
fn every_tuning_gives_the_same_sums() {
    for tuning in ["threads=512,leaves=1", "leaves=4,merged=0", "leaves=3,checked=1"] {
        compare_parts(19, tuning.parse().unwrap(), Part::WHOLE, 2);
    }
}

#[test]
fn nearly_every_unit_of_a_record_size_suits_a_card() {
    for n in [24, 28, 30, 31, 32] {
        let units = Units::new(n, Kernel::best());
        let suits = |&unit: &u64| {
            let outline = units.outline(unit);
            let mut forks = outline.legs(Part::WHOLE).into_iter().flat_map(|leg| leg.searches).flatten();
            outline.second_queens().iter().all(|queens| LEVELS.contains(queens))
                && forks.all(|fork| Frame::new(fork, n as u32).is_some())
        };
        let suited = (0..200).filter(suits).count();
        assert!(suited >= 196, "{suited} of 200 at n = {n}");
    }
}
