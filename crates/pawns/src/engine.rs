//! What the two exact searches have in common: the questions that they answer, and the ways in which they end.

use std::ops::ControlFlow;

use crate::shape::Arrangement;
use crate::{Control, Error};

/// Why a search ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// Whoever asked has seen enough.
    Enough,
    Stopped,
    Overflow,
}

/// Halting unwinds the search, so that no half-finished result is ever kept.
pub(crate) type Flow<T = ()> = Result<T, Halt>;

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        if halt == Halt::Overflow { Self::Overflow } else { Self::Stopped }
    }
}

/// Whether a search was ended by [`Halt::Enough`], and not by running out.
pub(crate) fn had_enough(flow: Flow) -> Flow<bool> {
    flow.map(|()| false).or_else(|halt| if halt == Halt::Enough { Ok(true) } else { Err(halt) })
}

pub(crate) fn enough_if(flow: ControlFlow<()>) -> Flow {
    if flow.is_break() { Err(Halt::Enough) } else { Ok(()) }
}

pub(crate) fn add(total: &mut u128, more: u128) -> Flow {
    *total = total.checked_add(more).ok_or(Halt::Overflow)?;
    Ok(())
}

/// Looks at the clock and the stop flag once in so many steps.
pub(crate) struct Watch<'a> {
    control: &'a Control<'a>,
    steps: u64,
}

impl<'a> Watch<'a> {
    const STEPS_PER_LOOK: u64 = 1 << 8;

    pub(crate) fn new(control: &'a Control<'a>) -> Self {
        Self { control, steps: 0 }
    }

    #[inline]
    pub(crate) fn step(&mut self) -> Flow {
        let looks = self.steps.is_multiple_of(Self::STEPS_PER_LOOK);
        self.steps += 1;
        if looks && self.control.is_stopped() { Err(Halt::Stopped) } else { Ok(()) }
    }
}

/// How many of each piece. The queens fit on the board, and the pawns fit beside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pieces {
    pub(crate) queens: usize,
    pub(crate) pawns: usize,
}

/// An exact search of one board. It may keep what it learns from one question to the next.
pub(crate) trait Engine {
    /// An arrangement with no more pawns than asked, if there is one. It is the same on any number of threads.
    fn find(&mut self, pieces: Pieces, control: &Control<'_>) -> Flow<Option<Arrangement>>;

    /// How many arrangements there are, in all or up to symmetry.
    fn count(&mut self, pieces: Pieces, distinct: bool, control: &Control<'_>) -> Flow<u128>;

    /// Visits the arrangements that `count` counts, on the caller's thread.
    fn list(&mut self, pieces: Pieces, distinct: bool, control: &Control<'_>, visit: Visit<'_>) -> Flow;
}

pub(crate) type Visit<'a> = &'a mut dyn FnMut(&Arrangement) -> Flow;
