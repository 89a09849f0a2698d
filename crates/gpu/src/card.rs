//! One card, which threads take turns to use. It counts no board until it has passed a trial on that size.

use std::collections::BTreeMap;
use std::mem;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use queens_core::{CardError, Plan};
use queens_split::{Part, Units};

use crate::batch::Batch;
use crate::device::Device;
use crate::frame::LEVELS;
use crate::rounds::{Rounds, Uploaded};
use crate::shaders::Shaders;
use crate::{Adapter, Tuning};

/// A trial ends when this many units have agreed with the processor on a sum other than 0.
const TRIAL_UNITS: usize = 3;
/// It looks for them among this many.
const TRIAL_CANDIDATES: u64 = 64;

pub(crate) struct Card {
    pub(crate) device: Device,
    tuning: Tuning,
    rounds: Mutex<Rounds>,
    /// The shaders that have passed their trial, by n.
    tried: Mutex<BTreeMap<u32, Arc<Shaders>>>,
    /// How many threads are using it, or waiting to.
    pub(crate) users: AtomicUsize,
    /// Tests make the card miscount, by adding this to every leg.
    #[cfg(test)]
    pub(crate) error: std::sync::atomic::AtomicU32,
}

/// What became of one unit, or part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Sum(u128),
    /// It does not suit the card.
    Unsuited,
    /// One of its tables does not add up to the leaves that were tallied in it, as when a counter wraps.
    Unbalanced,
}

/// What a card made of some units.
pub(crate) struct Answers {
    pub(crate) outcomes: Vec<Outcome>,
    /// For how long they had the card to themselves.
    pub(crate) busy: Duration,
}

impl Card {
    pub(crate) fn open(adapter: &'static Adapter, tuning: Tuning) -> Result<Self, CardError> {
        let device = Device::open(adapter)?;
        Ok(Self {
            rounds: Mutex::new(Rounds::new(&device)),
            device,
            tuning,
            tried: Mutex::default(),
            users: AtomicUsize::new(0),
            #[cfg(test)]
            error: 0.into(),
        })
    }

    /// The adapter, opened once for each tuning, and again only if it has failed.
    pub(crate) fn shared(adapter: &'static Adapter, tuning: Tuning) -> Result<Arc<Self>, CardError> {
        static OPEN: Mutex<Vec<Arc<Card>>> = Mutex::new(Vec::new());
        let (mut open, is_ours) = (lock(&OPEN), |card: &Self| card.device.adapter.number() == adapter.number());
        open.retain(|card| !is_ours(card) || card.tuning == tuning && card.device.check().is_ok());
        if !open.iter().any(|card| is_ours(card)) {
            open.push(Arc::new(Self::open(adapter, tuning)?));
        }
        Ok(Arc::clone(open.iter().find(|card| is_ours(card)).expect("it has been opened")))
    }

    pub(crate) fn miscounted(&self, unit: u64) -> CardError {
        CardError::Miscounted { card: self.device.adapter.to_string(), unit }
    }

    /// The shaders for a board, once they have passed their trial, or `None` if `stop` was raised first.
    pub(crate) fn shaders(&self, units: &Units, stop: &AtomicBool) -> Result<Option<Arc<Shaders>>, CardError> {
        let mut tried = lock(&self.tried);
        if !tried.contains_key(&units.n()) && !stop.load(Ordering::Relaxed) {
            let shaders = Shaders::compile(&self.device, units.n(), self.tuning)?;
            if self.try_out(&shaders, units, stop)?.is_some() {
                tried.insert(units.n(), Arc::new(shaders));
            }
        }
        Ok(tried.get(&units.n()).cloned())
    }

    /// Compares the card with the processor on a few units, or on parts of them where whole ones would take long.
    fn try_out(&self, shaders: &Shaders, units: &Units, stop: &AtomicBool) -> Result<Option<()>, CardError> {
        let n = units.n();
        let part = if n <= 18 { Part::WHOLE } else { Part { row_sets: 4, one_in: 1 << n.saturating_sub(25) } };
        let (mut agreed, mut unbalanced) = (0, 0);
        for unit in 0..TRIAL_CANDIDATES.min(units.units()) {
            let Some(answers) = self.count(shaders, units, &[unit], part, stop)? else { return Ok(None) };
            match answers.outcomes[0] {
                Outcome::Sum(sum) => match units.count_part(unit, part, stop) {
                    Some(right) if right == sum => agreed += usize::from(sum > 0),
                    Some(_) => return Err(self.miscounted(unit)),
                    None => return Ok(None),
                },
                Outcome::Unbalanced => unbalanced += 1,
                Outcome::Unsuited => {}
            }
            if agreed == TRIAL_UNITS {
                break;
            }
        }
        if agreed == 0 && unbalanced > 0 {
            return Err(self.device.fail("in its trial, its tables did not add up to what was tallied in them"));
        }
        Ok(Some(()))
    }

    /// Counts the same part of each of the `numbered` units, in as many batches as that takes. Returns `None` if `stop`
    /// was raised first.
    pub(crate) fn count(
        &self,
        shaders: &Shaders,
        units: &Units,
        numbered: &[u64],
        part: Part,
        stop: &AtomicBool,
    ) -> Result<Option<Answers>, CardError> {
        let mut answers = Answers { outcomes: vec![Outcome::Sum(0); numbered.len()], busy: Duration::ZERO };
        // For each of the batch's legs, its unit's place and its factor.
        let (mut batch, mut owners) = (Batch::new(units.n()), Vec::new());
        for (place, &unit) in numbered.iter().enumerate() {
            let mut outline = units.outline(unit);
            if !outline.second_queens().iter().all(|queens| LEVELS.contains(queens)) {
                answers.outcomes[place] = Outcome::Unsuited;
                continue;
            }
            batch.begin_unit();
            for leg in outline.legs(part) {
                if batch.is_full(self.device.largest_buffer()) {
                    let full = mem::replace(&mut batch, Batch::new(units.n()));
                    self.run(shaders, &full, &mem::take(&mut owners), &mut answers, stop)?;
                }
                if stop.load(Ordering::Relaxed) || batch.add(&mut outline, &leg, part, stop).is_none() {
                    answers.outcomes[place] = Outcome::Unsuited;
                    break;
                }
                owners.push((place, leg.factor));
            }
        }
        self.run(shaders, &batch, &owners, &mut answers, stop)?;
        Ok((!stop.load(Ordering::Relaxed)).then_some(answers))
    }

    /// Adds a batch's legs to their units' sums. If `stop` is raised first, those units are left unfinished.
    fn run(
        &self,
        shaders: &Shaders,
        batch: &Batch,
        owners: &[(usize, u32)],
        answers: &mut Answers,
        stop: &AtomicBool,
    ) -> Result<(), CardError> {
        if owners.is_empty() {
            return Ok(());
        }
        let uploaded = Uploaded::new(&self.device, batch);
        let (mut rounds, began) = (lock(&self.rounds), Instant::now());
        self.device.check()?;
        let sums = rounds.count(&self.device, shaders, (batch, &uploaded), stop)?;
        answers.busy += began.elapsed();
        for (leg, &(place, factor)) in owners.iter().enumerate() {
            let sum = sums.as_ref().and_then(|sums| sums[leg]);
            #[cfg(test)]
            let sum = sum.map(|sum| sum + u128::from(self.error.load(Ordering::Relaxed)));
            if let Outcome::Sum(so_far) = answers.outcomes[place] {
                answers.outcomes[place] =
                    sum.map_or(Outcome::Unbalanced, |sum| Outcome::Sum(so_far + sum * u128::from(factor)));
            }
        }
        Ok(())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
