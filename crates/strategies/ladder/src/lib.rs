//! The list of strategies. The command line, the report, the benchmarks and the tests all work from it.
//!
//! Without its `gpu` feature, nothing that it depends on uses threads or files, so it also compiles to WebAssembly.

use queens_core::{Ability, Job, Piece, Plan, Puzzle, Strategy, Surface, Symmetric, Unsupported};

/// The colour split, which can also run on graphics cards if this build has them.
#[cfg(feature = "gpu")]
const SPLIT: &dyn Strategy = &queens_gpu::Split;
/// The colour split.
#[cfg(not(feature = "gpu"))]
const SPLIT: &dyn Strategy = &queens_split::Split;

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

/// The fast counters for the variants: `lanes` for amazons and for n + k queens, and `triples` for the torus.
pub fn variant_counters() -> &'static [&'static dyn Strategy] {
    &[&queens_lanes::Lanes, &queens_triples::Triples]
}

/// The [`strategies`], then those of the [`finders`] that cannot count, and then the [`variant_counters`].
pub fn every_strategy() -> impl Iterator<Item = &'static dyn Strategy> + Clone {
    all().chain(variant_counters().iter().copied())
}

/// The one of [`every_strategy`] with this name.
pub fn strategy(name: &str) -> Option<&'static dyn Strategy> {
    every_strategy().find(|strategy| strategy.about().name == name)
}

/// The strategy that counts queens fastest.
pub fn fastest() -> &'static dyn Strategy {
    SPLIT
}

/// The strategy that counts a job fastest on a large, empty board. Stored checkpoints hold its units.
pub fn fastest_for(job: Job) -> &'static dyn Strategy {
    match (job.piece, job.surface) {
        (Piece::Queen, Surface::Plane) if job.pawns == 0 => SPLIT,
        (Piece::Queen | Piece::Amazon, Surface::Plane) => &queens_lanes::Lanes,
        (Piece::Queen, _) => &queens_triples::Triples,
        _ => &queens_bitmask::Bitmask,
    }
}

/// The plan that counts the pairs of a job's solution and a symmetry, other than the identity, that fixes it.
pub fn symmetric(job: Job) -> Result<Box<dyn Plan>, Unsupported> {
    job.check(fastest_for(job).about())?;
    Ok(if job.is_variant() { Box::new(Symmetric::new(job)) } else { Box::new(queens_split::Rotations::new(job.n)?) })
}

/// On boards so small that setting [`fastest`] up takes longer than backtracking, the strategy that backtracks fastest.
pub fn fastest_if_small(n: usize) -> Option<&'static dyn Strategy> {
    (n <= 11).then_some(&queens_symmetry::Symmetry)
}

/// The strategy that counts and lists a puzzle's solutions fastest.
pub fn fastest_walker(job: Job) -> &'static dyn Strategy {
    if job.piece == Piece::Queen && !job.is_variant() { &queens_forward::Forward } else { &queens_bitmask::Bitmask }
}

/// The strategies that suit a search for one solution: perhaps a quick one that may give up, and then a complete one.
pub fn finders_for(puzzle: &Puzzle) -> (Option<&'static dyn Strategy>, &'static dyn Strategy) {
    /// Up to here a complete search is quick on any easy puzzle, and a try at a hard one would only delay it.
    const FEW_ROWS: usize = 64;
    let has_many_rows = puzzle.n() > FEW_ROWS + puzzle.given().len();
    (has_many_rows.then_some(&queens_repair::Repair), &queens_forward::Forward)
}
