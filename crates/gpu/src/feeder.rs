//! One thread's part in a count on cards. It hands them units, counts those that they cannot, and checks their sums.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use queens_core::{CardError, Clock, Counted, Plan, Stats, Worker};
use queens_split::Part;

use crate::OnCards;
use crate::card::{Answers, Card, Outcome};
use crate::shaders::Shaders;

/// A thread takes as many units at once as last about this long. More keep a large card full; fewer are lost to a stop.
const HELPING: Duration = Duration::from_millis(500);
/// The share of a thread's time in which it recounts units on the processor.
const RECOUNTED: f64 = 0.01;
/// A sample for an estimate grows until it keeps the card busy for this long.
const SAMPLE: Duration = Duration::from_millis(40);
/// Each size of sample is twice the one before. Size 0 is one root in 64 of a single row set, and this size is all of them.
const WHOLE_ROW_SET: u32 = 6;
/// No unit has more than 2¹² row sets.
const WHOLE_UNIT: u32 = WHOLE_ROW_SET + 12;

pub(crate) struct Feeder<'a> {
    plan: &'a OnCards,
    processor: Box<dyn Worker + 'a>,
    /// Each card's shaders, once all have passed their trials.
    shaders: Vec<Arc<Shaders>>,
    /// The card that was used last.
    latest: usize,
    /// How many units to take at once.
    helping: usize,
    /// The size of the last sample for an estimate.
    sample_size: u32,
    began: Instant,
    recounting: Duration,
}

impl<'a> Feeder<'a> {
    pub(crate) fn new(plan: &'a OnCards) -> Self {
        Self {
            plan,
            processor: plan.units.worker(),
            shaders: Vec::new(),
            latest: plan.feeders.fetch_add(1, Ordering::Relaxed),
            helping: 1,
            sample_size: 0,
            began: Instant::now(),
            recounting: Duration::ZERO,
        }
    }

    /// Has every card pass its trial. Returns false if `stop` was raised first.
    fn is_ready(&mut self, stop: &AtomicBool) -> Result<bool, CardError> {
        for card in &self.plan.cards[self.shaders.len()..] {
            let Some(shaders) = card.shaders(&self.plan.units, stop)? else { return Ok(false) };
            self.shaders.push(shaders);
        }
        Ok(true)
    }

    /// Counts on the card with the fewest users. Those that tie take turns.
    fn ask(&mut self, units: &[u64], part: Part, stop: &AtomicBool) -> Result<Option<(&'a Card, Answers)>, CardError> {
        let cards = &self.plan.cards;
        let in_turn = (1..=cards.len()).map(|later| (self.latest + later) % cards.len());
        self.latest = in_turn.min_by_key(|&card| cards[card].users.load(Ordering::Relaxed)).expect("there is a card");
        let card = &*cards[self.latest];
        card.users.fetch_add(1, Ordering::Relaxed);
        let answers = card.count(&self.shaders[self.latest], &self.plan.units, units, part, stop);
        card.users.fetch_sub(1, Ordering::Relaxed);
        Ok(answers?.map(|answers| (card, answers)))
    }

    /// Recounts some of a card's units, chosen at random, while there is time to spare. The first always has some.
    fn recount_some(&mut self, card: &Card, counted: &mut [Counted], stop: &AtomicBool) -> Result<(), CardError> {
        fastrand::shuffle(counted);
        for &mut Counted { unit, sum } in counted {
            if self.recounting > self.began.elapsed().mul_f64(RECOUNTED) {
                break;
            }
            let began = Instant::now();
            if self.processor.count(unit, None, stop).is_some_and(|right| right != sum) {
                return Err(card.miscounted(unit));
            }
            self.recounting += began.elapsed();
        }
        Ok(())
    }

    /// The seconds for each unit, by a sample of the present size from `first` on, and how long it kept the card busy.
    fn sample(
        &mut self,
        first: u64,
        draw: u64,
        clock: Clock,
        stop: &AtomicBool,
    ) -> Result<Option<(f64, Duration)>, CardError> {
        let (plan, size) = (self.plan, self.sample_size);
        // The numbering is scattered, so a range of units is a fair sample.
        let units =
            Vec::from_iter((first..).take(1 << size.saturating_sub(WHOLE_UNIT)).map(|unit| unit % plan.units()));
        let (part, scale) = if size >= WHOLE_UNIT {
            (Part::WHOLE, 1.0)
        } else {
            let part = Part {
                row_sets: 1 << size.saturating_sub(WHOLE_ROW_SET),
                one_in: 1 << WHOLE_ROW_SET.saturating_sub(size),
            };
            let outline = plan.units.outline(first);
            let searches = |part| outline.legs(part).iter().flat_map(|leg| &leg.searches).map(Vec::len).sum::<usize>();
            (part, (part.one_in * searches(Part::WHOLE)) as f64 / searches(part).max(1) as f64)
        };
        let began = clock();
        let Some((_, Answers { outcomes, busy })) = self.ask(&units, part, stop)? else { return Ok(None) };
        let (mut own, on_card) = ((clock() - began) * scale, busy.as_secs_f64() * scale);
        for (&unit, _) in units.iter().zip(outcomes).filter(|(_, outcome)| !matches!(outcome, Outcome::Sum(_))) {
            let Some(seconds) = self.processor.seconds(unit, draw, clock, stop)? else { return Ok(None) };
            own += seconds;
        }
        // A thread prepares its units and waits for them. If the threads keep the cards busy, it waits for the others' too.
        let sharing = plan.feeders.load(Ordering::Relaxed) as f64 / plan.cards.len() as f64;
        Ok(Some(((own + on_card).max(on_card * sharing) / units.len() as f64, busy)))
    }
}

impl Worker for Feeder<'_> {
    fn count(&mut self, unit: u64, stats: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128> {
        self.processor.count(unit, stats, stop)
    }

    fn count_several(
        &mut self,
        units: &mut dyn Iterator<Item = u64>,
        stats: Option<&mut Stats>,
        stop: &AtomicBool,
    ) -> Result<Vec<Counted>, CardError> {
        if stats.is_some() {
            return self.processor.count_several(units, stats, stop);
        }
        let units = Vec::from_iter(units.take(self.helping));
        if !self.is_ready(stop)? {
            return Ok(Vec::new());
        }
        let began = Instant::now();
        let Some((card, answers)) = self.ask(&units, Part::WHOLE, stop)? else { return Ok(Vec::new()) };

        let (mut by_card, mut by_processor) = (Vec::new(), Vec::new());
        for (&unit, outcome) in units.iter().zip(answers.outcomes) {
            match outcome {
                Outcome::Sum(sum) => by_card.push(Counted { unit, sum }),
                _ => by_processor.extend(self.processor.count(unit, None, stop).map(|sum| Counted { unit, sum })),
            }
        }
        let growth = HELPING.div_duration_f64(began.elapsed()).min(2.0);
        self.helping = (units.len() as f64 * growth).ceil().max(1.0) as usize;
        self.recount_some(card, &mut by_card, stop)?;
        Ok([by_card, by_processor].concat())
    }

    /// The time for which this thread is taken up by a unit, while the plan's other workers are at work too.
    fn seconds(&mut self, unit: u64, draw: u64, clock: Clock, stop: &AtomicBool) -> Result<Option<f64>, CardError> {
        if !self.is_ready(stop)? {
            return Ok(None);
        }
        // These units may be much longer than the last sample's, so it starts smaller.
        self.sample_size = self.sample_size.saturating_sub(2);
        loop {
            let Some((seconds, busy)) = self.sample(unit, draw, clock, stop)? else { return Ok(None) };
            let is_everything = 1 << self.sample_size.saturating_sub(WHOLE_UNIT) > self.plan.units();
            if busy >= SAMPLE || busy.is_zero() || is_everything {
                return Ok(Some(seconds));
            }
            self.sample_size += 1;
        }
    }
}

impl Drop for Feeder<'_> {
    fn drop(&mut self) {
        self.plan.feeders.fetch_sub(1, Ordering::Relaxed);
    }
}
