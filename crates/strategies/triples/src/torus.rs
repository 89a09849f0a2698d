//! Squares of the torus, and its symmetries that leave the square (0, 0) where it is.

use std::collections::BTreeSet;

/// A row and a column, or the way from one square to another. Both are below n.
pub(crate) type Step = [u8; 2];

/// A symmetry, as the images of the steps (1, 0) and (0, 1).
pub(crate) type Map = [Step; 2];

/// A torus whose side is prime to 6, and at least 5.
pub(crate) struct Torus {
    pub(crate) n: u8,
    /// Each symmetry that fixes (0, 0), and its inverse. With the n² shifts, they make all of them.
    pub(crate) maps: Vec<(Map, Map)>,
}

impl Torus {
    pub(crate) fn new(n: u8) -> Self {
        const IDENTITY: Map = [[1, 0], [0, 1]];
        let mut torus = Self { n, maps: Vec::new() };
        let (mirror, eighth_turn) = ([[1, 0], [0, n - 1]], [[1, 1], [n - 1, 1]]);
        let has_inverse = |&by: &u8| (1..n).any(|back| torus.apply([[by, 0], [0, by]], [back, 0]) == [1, 0]);
        let stretches = (2..n).filter(has_inverse).map(|by| [[by, 0], [0, by]]);
        let generators = Vec::from_iter(stretches.chain([mirror, eighth_turn]));

        let after = |first: Map, second: Map| first.map(|step| torus.apply(second, step));
        let (mut all, mut new) = (BTreeSet::from([IDENTITY]), vec![IDENTITY]);
        while let Some(map) = new.pop() {
            new.extend(generators.iter().map(|&more| after(map, more)).filter(|&product| all.insert(product)));
        }
        let inverse = |map| {
            let powers = std::iter::successors(Some(IDENTITY), |&power| Some(after(power, map)));
            powers.into_iter().find(|&power| after(power, map) == IDENTITY).expect("a symmetry has an order")
        };
        torus.maps = all.iter().map(|&map| (map, inverse(map))).collect();
        torus
    }

    pub(crate) fn apply(&self, [down, across]: Map, [rows, columns]: Step) -> Step {
        let part = |k: usize| u16::from(rows) * u16::from(down[k]) + u16::from(columns) * u16::from(across[k]);
        [0, 1].map(|k| (part(k) % u16::from(self.n)) as u8)
    }

    /// The way from one square to another.
    #[inline(always)]
    pub(crate) fn between(&self, from: Step, to: Step) -> Step {
        let wrapped = |from: u8, to: u8| if to >= from { to - from } else { to + self.n - from };
        [wrapped(from[0], to[0]), wrapped(from[1], to[1])]
    }

    /// Every square, in reading order.
    pub(crate) fn squares(&self) -> impl Iterator<Item = Step> + Clone + use<> {
        let n = self.n;
        (0..n).flat_map(move |row| (0..n).map(move |column| [row, column]))
    }

    /// A square's place in reading order.
    #[inline(always)]
    pub(crate) fn place(&self, [row, column]: Step) -> usize {
        usize::from(row) * usize::from(self.n) + usize::from(column)
    }
}
