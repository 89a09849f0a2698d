//! The mean of some samples, and how far it may be from the truth.

/// An estimate with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The mean of the samples.
    pub estimate: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// How many samples it rests on.
    pub samples: u64,
}

/// Running sums of samples that are never negative.
#[derive(Clone, Copy, Default)]
pub(crate) struct Samples {
    len: u64,
    sum: f64,
    squares: f64,
}

impl Samples {
    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    pub(crate) fn push(&mut self, sample: f64) {
        *self = self.merged(Self { len: 1, sum: sample, squares: sample * sample });
    }

    pub(crate) fn merged(self, other: Self) -> Self {
        Self { len: self.len + other.len, sum: self.sum + other.sum, squares: self.squares + other.squares }
    }

    /// The standard error of the mean, as a share of the mean. It needs two samples or more.
    pub(crate) fn relative_error(&self) -> f64 {
        let len = self.len as f64;
        if self.sum == 0.0 {
            0.0
        } else {
            ((len * self.squares / self.sum.powi(2) - 1.0).max(0.0) / (len - 1.0)).sqrt()
        }
    }

    /// The interval, allowing for a further relative error of `drift` that more samples would not reduce.
    ///
    /// Samples have a long upper tail, so the interval is symmetric in the logarithm and not in the value.
    pub(crate) fn interval(&self, drift: f64) -> Interval {
        // Student's t at 97.5%, to within 1% from five degrees of freedom.
        let freedom = (self.len - 1) as f64;
        let t = 1.96 + 2.37 / freedom + 2.82 / freedom.powi(2);
        let (estimate, factor) = (self.sum / self.len as f64, (t * self.relative_error().hypot(drift)).exp());
        Interval { estimate, low: estimate / factor, high: estimate * factor, samples: self.len }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_threads_samples_give_the_textbook_interval() {
        let [mut one, mut other] = [Samples::default(); 2];
        [1.0, 2.0].into_iter().for_each(|sample| one.push(sample));
        [3.0, 4.0, 5.0, 9.0].into_iter().for_each(|sample| other.push(sample));
        // The mean is 4 and the variance 8. With five degrees of freedom, tables give t = 2.571.
        let (all, error) = (one.merged(other), (8.0_f64 / 6.0).sqrt() / 4.0);
        assert!((all.relative_error() - error).abs() < 1e-12);
        let Interval { estimate, low, high, samples } = all.interval(0.0);
        assert_eq!((estimate, samples), (4.0, 6));
        for factor in [high / estimate, estimate / low] {
            assert!((factor.ln() / error / 2.571 - 1.0).abs() < 0.01, "{factor}");
        }
    }
}
