//! A count up to symmetry, as one plan: the mean, over the eight symmetries, of the solutions that each one fixes.

use std::sync::atomic::AtomicBool;

use queens_core::{CardError, Counted, Kernel, Plan, Stats, Worker};

use crate::class::SCALE;
use crate::rotations::Rotations;

/// The units of a whole count, followed by those of [`Rotations`].
pub struct UpToSymmetry<P> {
    every: P,
    rotations: Rotations,
}

impl<P: Plan> UpToSymmetry<P> {
    /// The plan for an `n` × `n` board, given one for `every` solution that has the units of [`Units`](crate::Units).
    pub fn new(n: usize, every: P) -> Self {
        Self { every, rotations: Rotations::of(n) }
    }
}

impl<P: Plan> Plan for UpToSymmetry<P> {
    fn units(&self) -> u64 {
        self.every.units() + self.rotations.units()
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(EitherWorker {
            every: self.every.worker(),
            every_units: self.every.units(),
            rotations: self.rotations,
        })
    }

    fn kernel(&self) -> Option<Kernel> {
        self.every.kernel()
    }

    fn worker_bytes(&self) -> u64 {
        self.every.worker_bytes()
    }

    fn total(&self, sum: u128) -> Option<u128> {
        Rotations::mean(self.every.total(sum)?)
    }
}

struct EitherWorker<'a> {
    every: Box<dyn Worker + 'a>,
    every_units: u64,
    rotations: Rotations,
}

impl Worker for EitherWorker<'_> {
    fn count(&mut self, unit: u64, stats: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128> {
        match unit.checked_sub(self.every_units) {
            None => self.every.count(unit, stats, stop),
            Some(unit) => Some(self.rotations.count(unit, stats, stop)? * u128::from(SCALE)),
        }
    }

    fn count_several(
        &mut self,
        units: &mut dyn Iterator<Item = u64>,
        mut stats: Option<&mut Stats>,
        stop: &AtomicBool,
    ) -> Result<Vec<Counted>, CardError> {
        // The other worker may take units until one of the rotations' comes.
        let mut rotation = None;
        let is_its_own = |&unit: &u64| {
            rotation = (unit >= self.every_units).then_some(unit);
            rotation.is_none()
        };
        let mut counted = self.every.count_several(&mut units.take_while(is_its_own), stats.as_deref_mut(), stop)?;
        counted.extend(rotation.and_then(|unit| Some(Counted { unit, sum: self.count(unit, stats, stop)? })));
        Ok(counted)
    }
}
