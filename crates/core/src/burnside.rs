//! A count up to symmetry, as one plan. By Burnside's lemma it is the mean, over the board's symmetries, of the number
//! of solutions that each one leaves as they are.

use std::sync::atomic::AtomicBool;

use crate::{CardError, Counted, Job, Kernel, Plan, Stats, Worker};

/// The units of a whole count, followed by those that count the symmetric solutions.
pub struct Burnside {
    job: Job,
    every: Box<dyn Plan>,
    symmetric: Box<dyn Plan>,
}

impl Burnside {
    /// The plan for `job`, from one for `every` solution. If the job is up to symmetry, it takes a second plan too, which
    /// counts the pairs of a solution and a symmetry, other than the identity, that fixes it.
    pub fn if_distinct(job: Job, every: impl Plan + 'static, symmetric: impl Plan + 'static) -> Box<dyn Plan> {
        let every = Box::new(every);
        if job.distinct { Box::new(Self { job, every, symmetric: Box::new(symmetric) }) } else { every }
    }
}

impl Plan for Burnside {
    fn units(&self) -> u64 {
        self.every.units() + self.symmetric.units()
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(EitherWorker { plan: self, every: self.every.worker(), symmetric: self.symmetric.worker() })
    }

    fn kernel(&self) -> Option<Kernel> {
        self.every.kernel()
    }

    fn worker_bytes(&self) -> u64 {
        self.every.worker_bytes()
    }

    fn total(&self, sum: u128) -> Option<u128> {
        self.job.up_to_symmetry(self.every.total(sum)?)
    }
}

struct EitherWorker<'a> {
    plan: &'a Burnside,
    every: Box<dyn Worker + 'a>,
    symmetric: Box<dyn Worker + 'a>,
}

impl Worker for EitherWorker<'_> {
    fn count(&mut self, unit: u64, stats: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128> {
        match unit.checked_sub(self.plan.every.units()) {
            None => self.every.count(unit, stats, stop),
            Some(unit) => Some(self.symmetric.count(unit, stats, stop)? * self.plan.every.scale()),
        }
    }

    fn count_several(
        &mut self,
        units: &mut dyn Iterator<Item = u64>,
        mut stats: Option<&mut Stats>,
        stop: &AtomicBool,
    ) -> Result<Vec<Counted>, CardError> {
        // The other worker may take units until one for the symmetric solutions comes.
        let mut symmetric = None;
        let is_its_own = |&unit: &u64| {
            symmetric = (unit >= self.plan.every.units()).then_some(unit);
            symmetric.is_none()
        };
        let mut counted = self.every.count_several(&mut units.take_while(is_its_own), stats.as_deref_mut(), stop)?;
        counted.extend(symmetric.and_then(|unit| Some(Counted { unit, sum: self.count(unit, stats, stop)? })));
        Ok(counted)
    }
}
