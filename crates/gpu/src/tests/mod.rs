//! The card against the processor. Those that are ignored need a card, or a software adapter: `.ci/gpu` runs them.

mod faults_on_a_card;
mod sums_on_a_card;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use queens_core::Cards;

use crate::card::Card;
use crate::{Tuning, chosen};

static GO: AtomicBool = AtomicBool::new(false);

/// The first card, opened for one test alone.
fn open(tuning: Tuning) -> Arc<Card> {
    Arc::new(Card::open(chosen(Cards::ALL).unwrap()[0], tuning).unwrap())
}

#[test]
fn a_tuning_reads_back_as_it_is_written() {
    let tuning: Tuning = " threads=512, leaves=3,sliced=2".parse().unwrap();
    assert_eq!(tuning, Tuning { threads: 512, leaves: 3, sliced: 2, ..Tuning::default() });
    assert_eq!(tuning.to_string().parse(), Ok(tuning));
    for wrong in ["threads=100", "leaves", "leaves=0", "speed=1", "sliced=-1"] {
        assert!(wrong.parse::<Tuning>().unwrap_err().to_string().contains(wrong));
    }
}
