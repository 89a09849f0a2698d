//! Numbers as people read them.

/// `19,173,960`.
pub(crate) fn grouped(number: u128) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// Three significant digits, in the unit that suits them: `1.52 ms`.
pub fn time(seconds: f64) -> String {
    let units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)];
    let (unit, length) = units.into_iter().find(|&(_, length)| seconds >= 0.9995 * length).unwrap_or(("ns", 1e-9));
    match seconds / length {
        amount if amount >= 99.95 => format!("{amount:.0} {unit}"),
        amount if amount >= 9.995 => format!("{amount:.1} {unit}"),
        amount => format!("{amount:.2} {unit}"),
    }
}

/// The time that is this power of ten in seconds: `10 ms`.
pub(crate) fn round_time(exponent: i32) -> String {
    time(10f64.powi(exponent)).replace(".00", "").replace(".0 ", " ")
}

/// `100`, `10⁶`.
pub(crate) fn power_of_ten(exponent: i32) -> String {
    let raised = exponent.to_string().into_bytes().into_iter().map(|digit| digit.wrapping_sub(b'0'));
    match exponent {
        ..=2 => 10f64.powi(exponent).to_string(),
        _ => "10".chars().chain(raised.filter_map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.into()))).collect(),
    }
}

/// `1.9×`, `38×`, `9,326×`.
pub fn times(ratio: f64) -> String {
    match ratio {
        _ if ratio >= 29.95 => format!("{}×", grouped(ratio.round() as u128)),
        _ if ratio >= 0.95 => format!("{ratio:.1}×"),
        _ => format!("{ratio:.2}×"),
    }
}

/// `0.4%`, `25%`.
pub(crate) fn percent(share: f64) -> String {
    format!("{:.*}%", usize::from(share < 0.0995), share * 100.0)
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Sizes in order, with three or more in a row as one item: `3`, `6 to 9`.
pub(crate) fn ranges(sizes: impl Iterator<Item = usize>) -> Vec<String> {
    let sizes = Vec::from_iter(sizes.collect::<std::collections::BTreeSet<_>>());
    let items = |run: &[usize]| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(usize::to_string).collect(),
    };
    sizes.chunk_by(|one, next| one + 1 == *next).flat_map(items).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_carries_into_the_next_unit() {
        assert_eq!([0.99996, 0.09996, 1.5e-6, 4e-10].map(time), ["1.00 s", "100 ms", "1.50 µs", "0.40 ns"]);
        assert_eq!([999, 1000, 19_003_060].map(grouped), ["999", "1,000", "19,003,060"]);
    }
}
