//! A fault is planted in a generated search, and the step that is named must be the first at which it shows.

use fastrand::Rng;
use queens_grade::{Demand, Slip, Square, Task, judge};

const SEARCHES: u64 = 600;

/// How a placement and a removal are worded.
const WORDINGS: [[&str; 2]; 8] = [
    ["Placing queen at (R, C)", "Removing queen from (R, C)"],
    ["place R C", "remove R C"],
    ["+ R C", "- R C"],
    ["Setze Dame auf Zeile R, Spalte C", "Entferne Dame von Zeile R, Spalte C"],
    ["pongo R,C", "quito R,C"],
    ["[DEBUG] step S: put col=C row=R", "[DEBUG] step S: undo col=C row=R"],
    ["Trying [R][C]", "Backtracking from [R][C]"],
    ["q(R,C) on", "q(R,C) off"],
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    /// An attacked square is taken for a safe one.
    Attack,
    /// A removal is left out.
    Forgotten,
    /// A solution is reported with two rows exchanged.
    Report,
    /// A square with a solution beyond it is passed over.
    Skip,
}

/// A backtracking search that writes its log. It fills *levels*, which are rows or else columns, in any order.
struct Search {
    rng: Rng,
    n: usize,
    wording: [&'static str; 2],
    base: usize,
    by_columns: bool,
    has_removals: bool,
    /// Whether it passes over some squares with no solution beyond them.
    prunes: bool,
    levels: Vec<usize>,
    queens: Vec<Square>,
    lines: Vec<String>,
    fault: Fault,
    /// How many chances to plant the fault are let go first.
    wait: usize,
    /// The line at which the fault first shows, and the square that it is about.
    shows: Option<(usize, Option<Square>)>,
}

impl Search {
    fn square(&self, level: usize, at: usize) -> Square {
        if self.by_columns { (at, level) } else { (level, at) }
    }

    fn is_safe(&self, (row, col): Square) -> bool {
        self.queens.iter().all(|&(r, c)| r != row && c != col && r.abs_diff(row) != c.abs_diff(col))
    }

    fn has_solution_beyond(&mut self, square: Square) -> bool {
        self.queens.push(square);
        let has = self.levels.get(self.queens.len()).copied().is_none_or(|level| {
            (0..self.n)
                .any(|at| self.is_safe(self.square(level, at)) && self.has_solution_beyond(self.square(level, at)))
        });
        self.queens.pop();
        has
    }

    fn write(&mut self, action: usize, (row, col): Square) {
        let numbers = [("R", row + self.base), ("C", col + self.base), ("S", self.lines.len())];
        let is_mark = |text: &str, at: usize| !text[at + 1..].starts_with(char::is_alphabetic);
        let fill = |text: String, (mark, number): (&str, usize)| match text
            .match_indices(mark)
            .find(|&(at, _)| is_mark(&text, at))
        {
            Some((at, _)) => format!("{}{number}{}", &text[..at], &text[at + 1..]),
            None => text,
        };
        self.lines.push(numbers.into_iter().fold(self.wording[action].into(), fill));
    }

    fn strikes(&mut self, fault: Fault) -> bool {
        let strikes = self.fault == fault && self.wait == 0;
        self.wait = self.wait.wrapping_sub(usize::from(self.fault == fault));
        strikes
    }

    fn report(&mut self) {
        let mut queens = self.queens.clone();
        queens.sort_unstable();
        let mut columns = Vec::from_iter(queens.iter().map(|queen| queen.1 + self.base));
        if self.strikes(Fault::Report) {
            columns.swap(0, 1);
            self.shows = Some((self.lines.len() + 1, None));
        }
        self.lines.push(format!("Solution: {columns:?}"));
    }

    fn go(&mut self) {
        let Some(&level) = self.levels.get(self.queens.len()) else { return self.report() };
        let (mut order, mut skipped) = (Vec::from_iter(0..self.n), None);
        self.rng.shuffle(&mut order);
        for square in Vec::from_iter(order.into_iter().map(|at| self.square(level, at))) {
            if !self.is_safe(square) {
                if self.strikes(Fault::Attack) {
                    self.write(0, square);
                    self.shows = Some((self.lines.len(), Some(square)));
                    self.has_removals.then(|| self.write(1, square));
                }
            } else if self.has_solution_beyond(square) && self.strikes(Fault::Skip) {
                skipped = Some(square);
            } else if !self.prunes || self.rng.bool() || self.has_solution_beyond(square) {
                self.write(0, square);
                self.queens.push(square);
                self.go();
                self.queens.pop();
                if !self.queens.is_empty() && self.strikes(Fault::Forgotten) {
                    self.shows = Some((self.lines.len() + 1, Some(square)));
                } else if self.has_removals {
                    self.write(1, square);
                }
            }
        }
        // In any order of squares, a skip shows only with the next step, which turns back.
        if skipped.is_some() {
            self.shows = Some((self.lines.len() + 1, skipped));
        }
    }
}

fn search(seed: u64) -> Search {
    let mut rng = Rng::with_seed(seed);
    let (n, has_removals) = (rng.usize(4..=7), rng.usize(..4) > 0);
    let mut levels = Vec::from_iter(0..n);
    let is_shuffled = has_removals && rng.usize(..3) == 0;
    match is_shuffled {
        true => rng.shuffle(&mut levels),
        false if rng.bool() => levels.reverse(),
        false => {}
    }
    let fault = [Fault::None, Fault::Attack, Fault::Report, Fault::Skip, Fault::Forgotten]
        [rng.usize(..4 + usize::from(has_removals))];
    let wordings =
        Vec::from_iter(WORDINGS.into_iter().filter(|wording| has_removals || !wording[0].starts_with("Try")));
    let mut search = Search {
        n,
        wording: wordings[rng.usize(..wordings.len())],
        base: rng.usize(..2),
        by_columns: rng.bool(),
        has_removals,
        prunes: rng.bool(),
        levels,
        queens: Vec::new(),
        lines: vec![format!("Solving for n = {n}")],
        fault,
        wait: if fault == Fault::Report { rng.usize(..2) } else { rng.usize(..7) },
        shows: None,
        rng,
    };
    search.go();
    search
}

#[test]
fn the_step_that_is_named_is_the_first_at_which_the_fault_shows() {
    let mut faults = 0;
    for seed in 0..SEARCHES {
        let Search { n, lines, fault, shows, levels, .. } = search(seed);
        let is_shuffled = !levels.is_sorted() && !levels.iter().rev().is_sorted();
        let text = lines.join("\n");
        let verdict = judge(&Task { log: true, ..Task::new(Demand::All, n) }, text.as_bytes());
        let replay = verdict.replay().unwrap_or_else(|| panic!("seed {seed}: {}\n{text}", verdict.reason()));
        let named = replay.misstep.as_ref().map(|misstep| match misstep.slip {
            Slip::Attacked { square, .. } => (Fault::Attack, misstep.line, Some(square)),
            Slip::NeverTakenBack(square) => (Fault::Forgotten, misstep.line, Some(square)),
            Slip::Misreported(_) => (Fault::Report, misstep.line, None),
            // Where rows come in no order and none was tried, any square of the lost solution was skipped.
            Slip::Skipped { ref solution, .. } if is_shuffled => {
                let planted = shows.and_then(|shows| shows.1);
                (Fault::Skip, misstep.line, planted.filter(|&(row, col)| solution.get(row, col).is_some()))
            }
            Slip::Skipped { square, .. } => (Fault::Skip, misstep.line, Some(square)),
            _ => (Fault::None, misstep.line, None),
        });
        // A skip that no step follows shows at the last one.
        let last_step = replay.moves.last().unwrap().line as usize;
        let planted =
            shows.map(|(line, square)| (fault, if fault == Fault::Skip { line.min(last_step) } else { line }, square));
        assert_eq!(named, planted, "seed {seed}: {}\n{text}", verdict.reason());
        faults += u64::from(shows.is_some());
    }
    assert!(faults > SEARCHES * 2 / 3, "only {faults} faults were planted");
}
