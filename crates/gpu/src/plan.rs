//! A count on graphics cards, as a runner sees it: the processor's own units, with workers that feed the cards.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use queens_core::{CardError, Cards, Kernel, Plan, Worker};
use queens_split::Units;

use crate::batch::MOST_ROOTS;
use crate::card::Card;
use crate::feeder::Feeder;
use crate::frame::LEVELS;
use crate::{Tuning, chosen};

/// Every unit of one size of board, on some cards.
pub struct OnCards {
    pub(crate) units: Units,
    pub(crate) cards: Vec<Arc<Card>>,
    /// How many workers it has now.
    pub(crate) feeders: AtomicUsize,
}

impl OnCards {
    /// Opens the cards for an `n` × `n` board, where `n` is at most 32.
    pub fn new(n: usize, cards: Cards, tuning: Tuning) -> Result<Self, CardError> {
        let cards = chosen(cards)?.into_iter().map(|adapter| Card::shared(adapter, tuning));
        Ok(Self::on(n, cards.collect::<Result<_, _>>()?))
    }

    pub(crate) fn on(n: usize, cards: Vec<Arc<Card>>) -> Self {
        Self { units: Units::new(n, Kernel::best()), cards, feeders: AtomicUsize::new(0) }
    }

    /// On a smaller board, no unit has enough queens on the odd columns for both colours.
    fn suits_cards(&self) -> bool {
        self.units.n() / 2 >= 2 * LEVELS.start()
    }
}

impl Plan for OnCards {
    fn units(&self) -> u64 {
        self.units.units()
    }

    fn fingerprint(&self) -> Option<u64> {
        self.units.fingerprint()
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        if self.suits_cards() { Box::new(Feeder::new(self)) } else { self.units.worker() }
    }

    fn kernel(&self) -> Option<Kernel> {
        if self.suits_cards() { Some(Kernel::Gpu(Cards::ALL)) } else { self.units.kernel() }
    }

    /// A batch is mostly its roots, of 8 bytes each, and they are copied once on their way to the card.
    fn worker_bytes(&self) -> u64 {
        self.units.worker_bytes() + 2 * 8 * MOST_ROOTS as u64
    }

    fn scale(&self) -> u128 {
        self.units.scale()
    }
}
