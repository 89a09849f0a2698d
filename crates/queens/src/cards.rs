//! The graphics cards that a count can use.

/// A graphics card, or a program that stands in for one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card {
    /// The number by which [`Cards`](crate::Cards) chooses it.
    pub number: usize,
    /// Its name, the interface through which it is reached, and the width of its subgroups.
    pub description: String,
    /// Why it cannot count, if it cannot.
    pub obstacle: Option<String>,
}

/// Every card on this machine, for [`Kernel::Gpu`](crate::Kernel::Gpu). A build without the `gpu` feature finds none.
///
/// ```no_run
/// use queens::{Cards, Control, Count, Job, Kernel};
///
/// for card in queens::cards() {
///     println!("{}: {}", card.number, card.description);
/// }
/// let job = Job::new(20).with_kernel(Kernel::Gpu(Cards::ALL));
/// println!("{}", Count::new(job).run(&Control::new().with_threads(4))?.solutions);
/// # Ok::<(), queens::CountError>(())
/// ```
pub fn cards() -> Vec<Card> {
    #[cfg(feature = "gpu")]
    return Vec::from_iter(queens_gpu::adapters().iter().map(|adapter| Card {
        number: adapter.number(),
        description: adapter.description(),
        obstacle: adapter.obstacle().map(String::from),
    }));
    #[cfg(not(feature = "gpu"))]
    Vec::new()
}
