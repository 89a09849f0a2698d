//! Statistics of one row's samples.

/// A spread above this is called noisy.
pub(crate) const NOISY: f64 = 0.05;
/// With fewer samples, a spread means nothing.
pub(crate) const FEWEST_SAMPLES: usize = 3;
/// No budget buys more samples than this.
pub(crate) const MOST_SAMPLES: usize = 21;

/// At least one sample, fastest first.
#[derive(Clone, Debug)]
pub(crate) struct Timing(Vec<f64>);

impl Timing {
    pub(crate) fn of(samples: &[f64]) -> Option<Self> {
        let mut sorted = samples.to_vec();
        sorted.sort_by(f64::total_cmp);
        (!sorted.is_empty()).then_some(Self(sorted))
    }

    pub(crate) fn sorted(&self) -> &[f64] {
        &self.0
    }

    pub(crate) fn fastest(&self) -> f64 {
        self.0[0]
    }

    pub(crate) fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    /// Half the distance between the quartiles, as a share of the median.
    pub(crate) fn spread(&self) -> Option<f64> {
        (self.0.len() >= FEWEST_SAMPLES).then(|| (self.quantile(0.75) - self.quantile(0.25)) / 2.0 / self.median())
    }

    pub(crate) fn is_noisy(&self) -> bool {
        self.spread().is_some_and(|spread| spread > NOISY)
    }

    /// The value that `share` of the samples lie below, interpolated between neighbours.
    pub(crate) fn quantile(&self, share: f64) -> f64 {
        let position = share * (self.0.len() - 1) as f64;
        let (below, above) = (self.0[position.floor() as usize], self.0[position.ceil() as usize]);
        below + (above - below) * position.fract()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slow_sample_moves_neither_median_nor_spread() {
        let timing = Timing::of(&[11.0, 500.0, 9.0, 10.0, 8.0]).unwrap();
        assert_eq!((timing.fastest(), timing.median(), timing.spread()), (8.0, 10.0, Some(0.1)));
        assert!(timing.is_noisy());
    }

    #[test]
    fn two_samples_have_a_median_and_no_spread() {
        let timing = Timing::of(&[1.0, 2.0]).unwrap();
        assert_eq!((timing.median(), timing.spread()), (1.5, None));
    }
}
