//! The list of strategies. The command line, the report, the benchmarks and the tests all work from it.
//!
//! Without its `gpu` feature, nothing that it depends on uses threads or files, so it also compiles to WebAssembly.

use queens_core::{Ability, Piece, Puzzle, Strategy};

/// The colour split, which can also run on graphics cards if this build has them.
#[cfg(feature = "gpu")]
pub const SPLIT: &dyn Strategy = &queens_gpu::Split;
/// The colour split.
#[cfg(not(feature = "gpu"))]
pub const SPLIT: &dyn Strategy = &queens_split::Split;

/// Every strategy that counts, from the simplest to the fastest.
///
/// | name | idea |
/// |---|---|
/// | `naive` | try every board |
/// | `hashset` | prune with three sets |
/// | `bitmask` | the same, with bit masks |
/// | `links` | exact cover, by dancing links |
/// | `forward` | fill the row or column with the fewest free squares first |
/// | `symmetry` | search one of each eight images |
/// | `split` | count the two colours apart, in vector lanes |
///
/// [`About::can`](queens_core::About::can) says what else each does.
pub fn strategies() -> &'static [&'static dyn Strategy] {
    &[
        &queens_naive::Naive,
        &queens_hashset::HashSets,
        &queens_bitmask::Bitmask,
        &queens_links::Links,
        &queens_forward::Forward,
        &queens_symmetry::Symmetry,
        SPLIT,
    ]
}

/// The [`strategies`], and then `repair`, which cannot count.
pub fn all() -> impl Iterator<Item = &'static dyn Strategy> + Clone {
    strategies().iter().copied().chain([&queens_repair::Repair as _])
}

/// Every strategy that can look for one solution.
pub fn finders() -> impl Iterator<Item = &'static dyn Strategy> + Clone {
    all().filter(|strategy| strategy.about().can(Ability::Find))
}

/// The one of the [`strategies`] or [`finders`] with this name.
pub fn strategy(name: &str) -> Option<&'static dyn Strategy> {
    all().find(|strategy| strategy.about().name == name)
}

/// The strategy that counts queens fastest.
pub fn fastest() -> &'static dyn Strategy {
    SPLIT
}

/// On boards so small that setting [`fastest`] up takes longer than backtracking, the strategy that backtracks fastest.
pub fn fastest_if_small(n: usize) -> Option<&'static dyn Strategy> {
    (n <= 11).then_some(&queens_symmetry::Symmetry)
}

/// The strategy that counts and lists a puzzle's solutions fastest.
pub fn fastest_on_puzzles(piece: Piece) -> &'static dyn Strategy {
    if piece == Piece::Rook { &queens_bitmask::Bitmask } else { &queens_forward::Forward }
}

/// The strategies that suit a search for one solution: perhaps a quick one that may give up, and then a complete one.
pub fn finders_for(puzzle: &Puzzle) -> (Option<&'static dyn Strategy>, &'static dyn Strategy) {
    /// Up to here a complete search is quick on any easy puzzle, and a try at a hard one would only delay it.
    const FEW_ROWS: usize = 64;
    let has_many_rows = puzzle.n() > FEW_ROWS + puzzle.given().len();
    (has_many_rows.then_some(&queens_repair::Repair), &queens_forward::Forward)
}
