//! A card that goes wrong gives the right count, or an error that names it.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use queens_core::{CardError, Plan, Unsupported};
use queens_run::{Control, CountError, Progress};
use queens_split::Part;

use super::{GO, open};
use crate::card::{Card, Outcome};
use crate::{OnCards, Tuning};

/// Why a count of n = 16 fails, where `harm` is done to the card after every unit from the `first`.
fn failure(first: u64, harm: impl Fn(&Card) + Sync) -> CardError {
    let card = open(Tuning::default());
    let listen = |progress: Progress| {
        if matches!(progress, Progress::Units { done, .. } if done >= first) {
            harm(&card);
        }
    };
    match Control::new().with_progress(&listen).count(&OnCards::on(16, vec![Arc::clone(&card)]), false) {
        Err(CountError::Unsupported(Unsupported::Card(error))) => {
            assert!(error.to_string().starts_with(&card.device.adapter.to_string()), "{error}");
            error
        }
        other => panic!("{other:?}"),
    }
}

#[test]
#[ignore = "needs a card"]
fn a_unit_with_a_wrapped_counter_is_counted_by_the_processor() {
    let card = open(Tuning { counter_bits: 4, ..Tuning::default() });
    let plan = OnCards::on(15, vec![Arc::clone(&card)]);
    let (shaders, all) = (card.shaders(&plan.units, &GO).unwrap().unwrap(), Vec::from_iter(0..plan.units()));
    let outcomes = card.count(&shaders, &plan.units, &all, Part::WHOLE, &GO).unwrap().unwrap().outcomes;
    assert!(outcomes.contains(&Outcome::Unbalanced), "no counter wrapped");
    assert_eq!(Control::new().count(&plan, false).unwrap().solutions, 2_279_184);
}

#[test]
#[ignore = "needs a card"]
fn a_card_whose_tables_never_add_up_fails_its_trial() {
    let plan = OnCards::on(20, vec![open(Tuning { counter_bits: 1, ..Tuning::default() })]);
    let error = Control::new().count(&plan, false).unwrap_err();
    assert!(error.to_string().contains("in its trial") && !error.is_miscount(), "{error}");
}

#[test]
#[ignore = "needs a card"]
fn a_wrong_sum_is_caught_by_the_trial_or_by_a_recount() {
    for first in [0, 1] {
        let error = failure(first, |card| {
            card.error.store(12, Ordering::Relaxed);
            // Time passes as in a long run, so that a recount falls due.
            std::thread::sleep(std::time::Duration::from_millis(20));
        });
        assert!(matches!(error, CardError::Miscounted { unit, .. } if unit >= first), "{error}");
    }
}

#[test]
#[ignore = "needs a card"]
fn a_lost_device_is_an_error_before_a_count_or_during_one() {
    for first in [0, 3] {
        let error = failure(first, |card| card.device.handle.destroy());
        assert!(error.to_string().contains("lost") && matches!(error, CardError::Failed { .. }), "{error}");
    }
}

#[test]
#[ignore = "needs a card"]
fn a_buffer_that_the_card_cannot_give_is_an_error() {
    let error = failure(3, |card| drop(card.device.empty(1 << 60)));
    assert!(matches!(error, CardError::Failed { .. }), "{error}");
}
