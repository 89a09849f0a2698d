//! What a strategy says of itself: its name and idea, what it can do, and which strategy it improves on.

use crate::{MAX_N, Unsupported};

/// Something that a strategy may be able to do. A request that needs one which the strategy lacks is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ability {
    /// Count the solutions with queens.
    Count,
    /// Count up to rotation and reflection.
    Distinct,
    /// Place rooks.
    Rooks,
    /// Report each step of its search, and so each solution.
    Steps,
    /// Fill row 0, then row 1, and so on, from left to right, so that solutions come in sorted order.
    InOrder,
    /// Save a count to a checkpoint, and share it among machines.
    Checkpoints,
    /// Take given queens and blocked squares, in everything that it does.
    Puzzles,
    /// Look for one solution.
    Find,
    /// Go on looking until it has a solution or a proof that there is none.
    Prove,
    /// Choose at random as it looks, so that another seed may give another solution.
    Seeded,
    /// Count on graphics cards.
    Cards,
    /// Take a board whose edges are not joined. A strategy has this unless it says otherwise.
    Plane,
    /// Take a board whose edges are joined as a torus.
    Torus,
    /// Place amazons.
    Amazons,
    /// Place n + k queens with k pawns.
    Pawns,
}

impl Ability {
    /// The words that follow "can" in a sentence.
    pub const fn phrase(self) -> &'static str {
        match self {
            Self::Count => "count",
            Self::Distinct => "count up to symmetry",
            Self::Rooks => "place rooks",
            Self::Steps => "show its steps",
            Self::InOrder => "go row by row",
            Self::Checkpoints => "save a checkpoint",
            Self::Puzzles => "take given queens or blocked squares",
            Self::Find => "look for one solution",
            Self::Prove => "prove that there is no solution",
            Self::Seeded => "take a seed",
            Self::Cards => "run on a graphics card",
            Self::Plane => "take the plane",
            Self::Torus => "take the torus",
            Self::Amazons => "place amazons",
            Self::Pawns => "place pawns",
        }
    }

    const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// What a strategy says of itself in help and reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct About {
    /// One lower-case word.
    pub name: &'static str,
    /// The idea, in a line.
    pub idea: &'static str,
    /// Time complexity.
    pub time: &'static str,
    /// Space complexity.
    pub space: &'static str,
    /// The name of the strategy that it adds its idea to. The simplest has none.
    pub improves_on: Option<&'static str>,
    /// Whether it runs on the job's kernel.
    pub uses_kernels: bool,
    /// The largest board on which it looks for one solution, if it has [`Ability::Find`].
    pub finds_up_to: usize,
    abilities: u32,
}

impl About {
    /// Describes a strategy that can do nothing yet.
    #[doc(hidden)]
    pub const fn new(name: &'static str, idea: &'static str, time: &'static str, space: &'static str) -> Self {
        Self {
            name,
            idea,
            time,
            space,
            improves_on: None,
            uses_kernels: false,
            finds_up_to: MAX_N,
            abilities: Ability::Plane.bit(),
        }
    }

    /// The same, with these abilities too.
    #[doc(hidden)]
    #[must_use]
    pub const fn able_to(mut self, mut abilities: &[Ability]) -> Self {
        while let [ability, rest @ ..] = abilities {
            (self.abilities, abilities) = (self.abilities | ability.bit(), rest);
        }
        self
    }

    /// The same, without an ability.
    #[doc(hidden)]
    #[must_use]
    pub const fn unable_to(self, ability: Ability) -> Self {
        Self { abilities: self.abilities & !ability.bit(), ..self }
    }

    /// The same, for a strategy that adds its idea to the one called `name`.
    #[doc(hidden)]
    #[must_use]
    pub const fn improving_on(self, name: &'static str) -> Self {
        Self { improves_on: Some(name), ..self }
    }

    /// The same, for a strategy that runs on the job's kernel.
    #[doc(hidden)]
    #[must_use]
    pub const fn with_kernels(self) -> Self {
        Self { uses_kernels: true, ..self }
    }

    /// The same, for a strategy that looks for one solution on boards as large as `n`.
    #[doc(hidden)]
    #[must_use]
    pub const fn finding_up_to(self, n: usize) -> Self {
        Self { finds_up_to: n, ..self }
    }

    /// Whether the strategy has this ability.
    pub const fn can(&self, ability: Ability) -> bool {
        self.abilities & ability.bit() != 0
    }

    /// Refuses, by the strategy's name, unless it has this ability.
    pub fn require(&self, ability: Ability) -> Result<(), Unsupported> {
        if self.can(ability) { Ok(()) } else { Err(Unsupported::lacking(self, ability)) }
    }
}
