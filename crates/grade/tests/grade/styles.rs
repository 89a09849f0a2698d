//! Makes up ways to write boards, as a class of students would: a form, with its symbols, separators and labels.

use fastrand::Rng;

/// Words that the reader cannot know, so that only their shape can guide it.
const WORDS: [&str; 10] = ["queen", "dame", "reina", "put", "Cell", "at", "pos", "Place", "on", "ferz"];
const LABELS: [&str; 12] = [
    "",
    "",
    "Solution {k}: ",
    "Solution {k}:\n",
    "Answer: {k}\n",
    "Lösung Nr. {k}\n",
    "--- {k} ---\n",
    "{k}) ",
    "#{k}\n",
    "{word} {k} -> ",
    "{word} = ",
    "[12:00:0{k}] INFO found: ",
];
const OPENINGS: [&str; 5] = ["", "", "N-Queens, n = {n}\n", "$ ./solve\nSolving...\n", "{n}x{n} board\n\n"];
const ENDINGS: [&str; 5] = ["", "", "Total: {k}\n", "Done in 0.02 s\n", "\n{k} solutions, 1,234 nodes, 15 ms\n"];

/// One student's way to write a board.
#[derive(Debug)]
pub(crate) struct Style {
    label: String,
    form: Form,
    /// What stands before the first item, between two, and after the last.
    around: [&'static str; 3],
}

#[derive(Debug)]
enum Form {
    /// An item for each row: its cells, with their own opening, separator and closing.
    Grid {
        queen: &'static str,
        empty: &'static str,
        around: [&'static str; 3],
    },
    /// An item for each queen, in which `{row}` and `{col}` count from `base`.
    Items {
        item: String,
        base: usize,
    },
    Fen,
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

impl Style {
    pub(crate) fn random(rng: &mut Rng) -> Self {
        // A label that has the items' own word could be one of them, and is rightly refused.
        let ([word, other_word], base) = (rng.choose_multiple(WORDS, 2).try_into().unwrap(), rng.usize(..2));
        let items = |item: &str| Form::Items { item: item.replace("{word}", word), base };
        let on_a_line = [["", " ", ""], ["", ", ", ""], ["[", ", ", "]"], ["(", ", ", ")"], ["{", "; ", "}"]];
        let (form, around) = match rng.usize(..10) {
            0..3 => {
                let symbols = [("Q", "."), ("q", "-"), ("1", "0"), ("X", "O"), ("*", "_"), ("♛", "□"), ("#", ".")];
                let rows = [["", "", ""], ["", " ", ""], ["| ", " | ", " |"], ["", ",", ""], ["[", ", ", "]"]];
                let (queen, empty) = pick(rng, &symbols);
                (Form::Grid { queen, empty, around: pick(rng, &rows) }, ["", "\n", ""])
            }
            3..6 => {
                let item = pick(rng, &["{col}", "{col}", "{col}.0", "np.int64({col})", "{word}({col})", "'{col}'"]);
                (items(item), pick(rng, &on_a_line))
            }
            6..9 => {
                let squares = [
                    "({row}, {col})",
                    "{word}({row},{col})",
                    "{word}{row}={col}",
                    "{word}[{row}] = {col}",
                    "<{row} {col}>",
                    "{word} in row {row} and column {col}",
                    "{word} at ({row}, {col})",
                    "{file}{rank}",
                ];
                let around = if rng.bool() { ["", "\n", ""] } else { pick(rng, &on_a_line) };
                (items(pick(rng, &squares)), around)
            }
            _ => (Form::Fen, ["", "/", pick(rng, &["", " w - - 0 1"])]),
        };
        let mut label = pick(rng, &LABELS).replace("{word}", other_word);
        if around[1] == "\n" && label.ends_with(' ') {
            label = format!("{}\n", label.trim_end());
        }
        Self { label, form, around }
    }

    /// The board with a queen in each row's column, as the `k`th of a file.
    pub(crate) fn write(&self, k: usize, columns: &[usize]) -> String {
        let n = columns.len();
        let item = |(row, &col): (usize, &usize)| match &self.form {
            Form::Grid { queen, empty, around } => {
                joined(*around, (0..n).map(|at| if at == col { queen } else { empty }.to_string()))
            }
            Form::Items { item, base } => item
                .replace("{row}", &(row + base).to_string())
                .replace("{col}", &(col + base).to_string())
                .replace("{file}", &char::from(b'a' + col as u8).to_string())
                .replace("{rank}", &(n - row).to_string()),
            Form::Fen => [col, n - 1 - col].map(|gap| if gap == 0 { String::new() } else { gap.to_string() }).join("Q"),
        };
        let board = joined(self.around, columns.iter().enumerate().map(item));
        let gap = if self.around[1] == "\n" { "\n" } else { "" };
        format!("{}{board}\n{gap}", self.label.replace("{k}", &k.to_string()))
    }
}

fn joined([open, between, close]: [&str; 3], items: impl Iterator<Item = String>) -> String {
    format!("{open}{}{close}", Vec::from_iter(items).join(between))
}

/// The boards of one size, between an opening and an ending that `seed` chooses.
pub(crate) fn file(seed: u64, n: usize, boards: &[String]) -> String {
    let mut rng = Rng::with_seed(seed);
    let opening = pick(&mut rng, &OPENINGS).replace("{n}", &n.to_string());
    opening + &boards.concat() + &pick(&mut rng, &ENDINGS).replace("{k}", &boards.len().to_string())
}

fn is_peaceful(columns: &[usize]) -> bool {
    let attacks = |a: usize, b: usize| [0, b - a].contains(&columns[a].abs_diff(columns[b]));
    (0..columns.len()).all(|b| (0..b).all(|a| !attacks(a, b)))
}

/// A solution, found by shuffling. There must be one.
pub(crate) fn solution(rng: &mut Rng, n: usize) -> Vec<usize> {
    let mut columns = Vec::from_iter(0..n);
    while !is_peaceful(&columns) {
        rng.shuffle(&mut columns);
    }
    columns
}

/// The solution with a queen moved along her row, or two rows exchanged, so that it has an attack.
pub(crate) fn spoilt(rng: &mut Rng, solution: &[usize]) -> Vec<usize> {
    let mut columns = solution.to_vec();
    while is_peaceful(&columns) {
        let (row, other) = (rng.usize(..columns.len()), rng.usize(..columns.len()));
        if rng.bool() { columns[row] = other } else { columns.swap(row, other) }
    }
    columns
}
