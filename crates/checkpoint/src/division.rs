//! A strategy may divide a count into units in more than one way. A file's header says which way it holds.

use queens_core::{Job, Plan, Strategy, Unsupported};

use crate::{Header, Shard};

/// The divisions of one shard of one job, with the one for new files first.
pub(crate) struct Divisions {
    pub(crate) headers: Vec<Header>,
    plans: Vec<Box<dyn Plan>>,
}

impl Divisions {
    /// A file always holds every solution, so that it serves with and without `job.distinct`.
    pub(crate) fn of(strategy: &dyn Strategy, job: Job, shard: Shard) -> Result<Self, Unsupported> {
        let plans = strategy.divisions(job.with_distinct(false))?;
        Ok(Self { headers: plans.iter().map(|plan| Header::new(job, shard, &**plan)).collect(), plans })
    }

    /// The plan whose units a file with this header holds.
    pub(crate) fn plan_for(self, header: Header) -> Option<Box<dyn Plan>> {
        self.headers.into_iter().zip(self.plans).find(|(ours, _)| *ours == header).map(|(_, plan)| plan)
    }
}
