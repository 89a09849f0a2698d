//! Times our three textbook strategies at the class's sizes, for the students' growth to be set beside.

use std::time::{Duration, Instant};

use queens_core::{Job, Puzzle, Strategy};
use queens_grade::Demand;
use queens_run::Control;

use crate::Options;
use crate::standing::Growth;

const NAMES: [&str; 3] = ["naive", "hashset", "bitmask"];
/// A strategy ends at the first size that takes longer than this.
const PATIENCE: Duration = Duration::from_millis(400);
/// A search is repeated for this long, and its fastest time is kept.
const SAMPLING: Duration = Duration::from_millis(5);

pub(crate) struct Rung {
    pub name: &'static str,
    /// At each of the class's sizes.
    pub times: Vec<Option<f64>>,
    pub growth: Option<Growth>,
}

pub(crate) fn measure(options: &Options, control: &Control<'_>) -> Vec<Rung> {
    let rung = |name| {
        let strategy = queens_ladder::strategy(name)?;
        let timed = options.sizes.clone().map_while(|n| fastest(strategy, n, options.demand, control));
        let mut times = Vec::from_iter(timed.map(Some));
        times.resize(options.sizes.clone().count(), None);
        Some(Rung { name, growth: Growth::over(*options.sizes.start(), &times, 0.0), times })
    };
    NAMES.into_iter().filter_map(rung).collect()
}

fn fastest(strategy: &dyn Strategy, n: usize, demand: Demand, control: &Control<'_>) -> Option<f64> {
    control.clone().with_time_limit(PATIENCE).with_flag(|stop| {
        let (alone, began, mut least) = (Control::new().with_stop(stop), Instant::now(), f64::INFINITY);
        while began.elapsed() < SAMPLING {
            let started = Instant::now();
            if demand == Demand::One {
                strategy.hunt(&Puzzle::empty(n).ok()?, 1, 1).ok()?.work(0, stop, &Default::default());
            } else {
                alone.count(&*strategy.plan(Job::new(n)).ok()?, false).ok()?;
            }
            least = least.min(started.elapsed().as_secs_f64().max(1e-9));
        }
        (!alone.is_stopped() && least.is_finite()).then_some(least)
    })
}
