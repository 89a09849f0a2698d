//! How much work the next dispatch may have, so that it takes about a tenth of a second on a card of any speed.
//!
//! A desktop resets a card whose dispatch lasts two seconds. Work is measured in *turns* of the search's loops. A
//! dispatch with `groups` workgroups of at most `turns` turns each cannot do more than their product.

use std::time::Duration;

const TARGET: Duration = Duration::from_millis(100);
/// Fewer turns would spend most of a workgroup's time on loading and storing its table.
const FEWEST_TURNS: u32 = 1 << 9;
/// Mesa's software adapter silently ends all of a shader's loops after 65,535 turns. This leaves half of them for the
/// table, and for emptying the queues.
const MOST_TURNS: u32 = 1 << 15;

pub(crate) struct Pace {
    /// The turns that all of a dispatch's workgroups may take together.
    allowance: f64,
    /// The turns that one may take.
    pub(crate) turns: u32,
}

impl Pace {
    /// It starts slowly enough for any adapter.
    pub(crate) fn new() -> Self {
        Self { allowance: MOST_TURNS.into(), turns: 8 * FEWEST_TURNS }
    }

    pub(crate) fn groups(&self) -> usize {
        (self.allowance / f64::from(self.turns)).ceil() as usize
    }

    /// Learns from a dispatch in which `groups` workgroups took `turns` turns in all.
    pub(crate) fn learn(&mut self, groups: usize, turns: u64, time: Duration) {
        let affordable = turns as f64 * TARGET.div_duration_f64(time);
        // A quick dispatch may have left most of the card idle, so it is no reason to do less.
        self.allowance =
            if time > TARGET { affordable } else { affordable.clamp(self.allowance, 4.0 * self.allowance) };
        self.allowance = self.allowance.max(MOST_TURNS.into());
        self.turns = (4 * turns / groups as u64).clamp(FEWEST_TURNS.into(), MOST_TURNS.into()) as u32;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The longest and the last of the dispatches on a made-up card, whose searches are light and then suddenly endless.
    fn dispatch_times(seconds_a_turn: f64, groups_at_once: usize) -> (Duration, Duration) {
        let (mut pace, mut times) = (Pace::new(), Vec::new());
        for round in 0..60 {
            let (groups, turns) = (pace.groups(), if round < 30 { 100 } else { pace.turns });
            let seconds = 2e-4 + groups.div_ceil(groups_at_once) as f64 * f64::from(turns) * seconds_a_turn;
            times.push(Duration::from_secs_f64(seconds));
            pace.learn(groups, groups as u64 * u64::from(turns), times[round]);
        }
        (*times.iter().max().unwrap(), times[59])
    }

    #[test]
    fn dispatches_grow_to_the_target_and_no_further_on_slow_cards_and_fast() {
        for (seconds_a_turn, groups_at_once) in [(1e-6, 2), (3e-7, 24), (1e-7, 500)] {
            let (longest, last) = dispatch_times(seconds_a_turn, groups_at_once);
            assert!(longest < 2 * TARGET && last > TARGET / 2, "{groups_at_once}: {longest:?}, {last:?}");
        }
    }
}
