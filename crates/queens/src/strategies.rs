//! The list of strategies. The command line, the report, the benchmarks and the tests all work from it.

use queens_core::Strategy;

/// Every strategy, from the simplest to the fastest.
///
/// | name | idea | row by row |
/// |---|---|---|
/// | `naive` | try every board | yes |
/// | `hashset` | prune with three sets | yes |
/// | `bitmask` | the same, with bit masks | yes |
/// | `symmetry` | search one of each eight images | |
/// | `split` | count the two colours apart, in vector lanes | |
///
/// Only a row-by-row strategy can be [watched](crate::watch), or place rooks.
pub fn strategies() -> &'static [&'static dyn Strategy] {
    &[
        &queens_naive::Naive,
        &queens_hashset::HashSets,
        &queens_bitmask::Bitmask,
        &queens_symmetry::Symmetry,
        &queens_split::Split,
    ]
}

/// The one of the [`strategies`] with this name.
pub fn strategy(name: &str) -> Option<&'static dyn Strategy> {
    strategies().iter().copied().find(|strategy| strategy.about().name == name)
}

/// The strategy that counts queens fastest.
pub fn fastest() -> &'static dyn Strategy {
    &queens_split::Split
}
