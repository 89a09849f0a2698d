//! An interval for the median of a series, which may be looked at after every new value.
//!
//! If m is the median, each value falls above it like the toss of a fair coin, whatever the noise is like. Picture a
//! gambler who starts with 1 and bets on each toss, in proportion to how the tosses have fallen so far. With a fair coin
//! the chance that she *ever* holds 100 is at most 1 in 100 (Ville's inequality). So each m on which she would by now
//! have won 100 can be ruled out, however often we look. After 10 values all on one side of m she holds 180.

/// The chance that the interval ever fails to hold the median.
const RISK: f64 = 0.01;
/// With fewer values nothing can be ruled out.
pub(super) const FEWEST_VALUES: usize = 10;

/// The least and the most that the median may be, from values in rising order.
pub(super) fn of_median(sorted: &[f64]) -> Option<(f64, f64)> {
    let n = sorted.len();
    // The logarithm of her fortune, first with no value below m. She stakes as if she had seen half a toss each way.
    let mut fortune: f64 = (0..n).map(|seen| ((2 * seen + 1) as f64 / (seen + 1) as f64).ln()).sum();
    let mut ruled_out = 0;
    while fortune >= -RISK.ln() {
        fortune += ((ruled_out as f64 + 0.5) / ((n - ruled_out) as f64 - 0.5)).ln();
        ruled_out += 1;
    }
    (ruled_out > 0).then(|| (sorted[ruled_out - 1], sorted[n - ruled_out]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_values_are_the_fewest_that_give_an_interval() {
        let values = Vec::from_iter((1..=100).map(f64::from));
        assert_eq!(of_median(&values[..FEWEST_VALUES - 1]), None);
        assert_eq!(of_median(&values[..FEWEST_VALUES]), Some((1.0, 10.0)));
        // 2¹⁰⁰ B(k + ½, 100 − k + ½) / π is 130 at k = 31, and 60 at k = 32.
        assert_eq!(of_median(&values), Some((32.0, 69.0)));
    }

    /// Exactly, over every way that a fair coin can fall, with a look after each of 500 tosses.
    #[test]
    fn looking_after_every_value_keeps_the_risk() {
        let (mut chances, mut missed) = (vec![1.0], 0.0);
        for n in 1..=500 {
            let either =
                |below: usize| chances.get(below).unwrap_or(&0.0) + chances.get(below.wrapping_sub(1)).unwrap_or(&0.0);
            chances = (0..=n).map(|below| either(below) / 2.0).collect();
            let Some((least, most)) = of_median(&Vec::from_iter((0..n).map(|place| place as f64))) else { continue };
            for (below, chance) in chances.iter_mut().enumerate() {
                if !(least..=most).contains(&(below as f64 - 0.5)) {
                    missed += std::mem::take(chance);
                }
            }
        }
        assert!((RISK / 4.0..=RISK).contains(&missed), "{missed}");
    }
}
