//! Clauses in DIMACS, and counters made of them.

use std::io::{self, Write};
use std::ops::Range;

/// A variable's number, or its negative for the variable's opposite.
pub(super) type Literal = i32;

/// DIMACS has its comments and the number of clauses before the first clause. So the clauses are made twice, first to
/// be counted and then to be written, and none is kept.
pub(super) struct Clauses<'a> {
    /// What each variable means, from variable 1 on.
    meanings: Vec<String>,
    /// What the clauses from each of these numbers on say.
    comments: Vec<(usize, &'static str)>,
    clauses: usize,
    out: Option<&'a mut dyn Write>,
    written: io::Result<()>,
}

/// Some whole rows and columns.
pub(super) type Area = [Range<usize>; 2];

/// Writes the clauses that `state` adds, after comments that explain them.
pub(super) fn write(out: &mut dyn Write, state: impl Fn(&mut Clauses<'_>)) -> io::Result<()> {
    let made = |out| {
        let mut clauses = Clauses { meanings: Vec::new(), comments: Vec::new(), clauses: 0, out, written: Ok(()) };
        state(&mut clauses);
        clauses
    };
    let Clauses { meanings, comments, clauses, .. } = made(None);
    (1..).zip(&meanings).try_for_each(|(number, meaning)| writeln!(out, "c variable {number}: {meaning}"))?;
    comments.iter().try_for_each(|(first, comment)| writeln!(out, "c from clause {first}: {comment}"))?;
    writeln!(out, "p cnf {} {clauses}", meanings.len())?;
    made(Some(out)).written
}

impl Clauses<'_> {
    pub(super) fn variable(&mut self, meaning: String) -> Literal {
        self.meanings.push(meaning);
        self.meanings.len() as Literal
    }

    pub(super) fn add(&mut self, clause: impl IntoIterator<Item = Literal>) {
        self.clauses += 1;
        if let (Some(out), Ok(())) = (&mut self.out, &self.written) {
            self.written =
                clause.into_iter().try_for_each(|literal| write!(out, "{literal} ")).and_then(|()| writeln!(out, "0"));
        }
    }

    pub(super) fn comment(&mut self, text: &'static str) {
        self.comments.push((self.clauses + 1, text));
    }

    /// A variable that is true just when one of `literals` is.
    pub(super) fn any(&mut self, meaning: String, literals: &[Literal]) -> Literal {
        let any = self.variable(meaning);
        self.add(literals.iter().copied().chain([-any]));
        literals.iter().for_each(|&literal| self.add([-literal, any]));
        any
    }

    /// Counts pieces by halving the area again and again, at even rows and columns where it can. This is Bailleux and
    /// Boufkhad's totalizer. It returns the variables for "at least 1", "at least 2" and so on, up to `most` + 1.
    /// `whole` gives the variable of an area that has room for one piece only.
    pub(super) fn count(
        &mut self,
        pieces: &str,
        area: Area,
        most: usize,
        whole: &impl Fn(&mut Self, &Area) -> Option<Literal>,
    ) -> Vec<Literal> {
        if let Some(piece) = whole(self, &area) {
            return vec![piece];
        }
        let longer = usize::from(area[1].len() > area[0].len());
        let middle = area[longer].start + ((area[longer].len() + 2) / 4 * 2).min(area[longer].len() - 1);
        let (mut first, mut second) = (area.clone(), area.clone());
        (first[longer].end, second[longer].start) = (middle, middle);
        let (first, second) = (self.count(pieces, first, most, whole), self.count(pieces, second, most, whole));
        let meaning = |least| format!("at least {least} of the {pieces} in {}", describe(&area));
        let counted = 1..=(first.len() + second.len()).min(most.saturating_add(1));
        let sum: Vec<_> = counted.map(|least| self.variable(meaning(least))).collect();
        let at_least = |counter: &[Literal], least: usize| counter.get(least.checked_sub(1)?).copied();
        for (i, j) in (0..=first.len()).flat_map(|i| (0..=second.len()).map(move |j| (i, j))) {
            // At least i and at least j make at least i + j, and at most i and at most j make at most i + j.
            if let Some(both) = at_least(&sum, i + j) {
                self.add([at_least(&first, i), at_least(&second, j)].into_iter().flatten().map(|is| -is).chain([both]));
            }
            if let Some(more) = at_least(&sum, i + j + 1) {
                self.add([at_least(&first, i + 1), at_least(&second, j + 1), Some(-more)].into_iter().flatten());
            }
        }
        sum
    }
}

pub(super) fn describe([rows, cols]: &Area) -> String {
    format!("rows {}-{}, columns {}-{}", rows.start, rows.end - 1, cols.start, cols.end - 1)
}
