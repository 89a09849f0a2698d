//! The flags that describe a puzzle, which several commands take.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use queens::{ChosenLine, Direction, Job, Piece, Puzzle, puzzles};

use crate::{arguments, output};

#[derive(clap::Args)]
pub(crate) struct PuzzleArguments {
    /// A file of given queens and blocked squares, which also gives the size; - is standard input
    #[arg(long = "puzzle", id = "puzzle", value_name = "FILE", help_heading = "Puzzle")]
    file: Option<PathBuf>,
    /// Exclude only the first D diagonals of a file of CSPLib's problem 079 [default: all]
    #[arg(long, value_name = "D", requires = "puzzle", allow_negative_numbers = true, help_heading = "Puzzle")]
    #[arg(value_parser = arguments::at_least_zero)]
    diagonals: Option<usize>,
    /// A queen that every solution must have: ROW,COL from 0, or chess notation such as b4. Repeat it for more
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, help_heading = "Puzzle")]
    given: Vec<String>,
    /// A square that must stay empty. Repeat it for more
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, help_heading = "Puzzle")]
    blocked: Vec<String>,
}

impl PuzzleArguments {
    /// Whether any of the flags was used.
    pub(crate) fn is_given(&self) -> bool {
        self.file.is_some() || !self.given.is_empty() || !self.blocked.is_empty()
    }

    /// Whether squares are named, and no file gives their board's size.
    pub(crate) fn lacks_size(&self) -> bool {
        self.is_given() && self.file.is_none()
    }

    pub(crate) fn is_on_stdin(&self) -> bool {
        self.file.as_deref() == Some(Path::new("-"))
    }

    /// The puzzle of size `n`, or of its file's size. With no flags it is the empty board. If it plainly has no
    /// solution, stderr says why.
    pub(crate) fn resolve(&self, n: Option<usize>, piece: Piece) -> Result<Puzzle> {
        Ok(self.resolve_each(n, piece)?.swap_remove(0))
    }

    /// The puzzle at each of these sizes, or at its file's size if there are none. The file is read once.
    pub(crate) fn resolve_each(&self, sizes: impl IntoIterator<Item = usize>, piece: Piece) -> Result<Vec<Puzzle>> {
        let boards = match &self.file {
            Some(path) => vec![self.read(path, sizes)?],
            None => sizes.into_iter().map(Puzzle::empty).collect::<Result<_, _>>()?,
        };
        ensure!(!boards.is_empty(), "the size is missing: give N, or a file with --puzzle");
        boards.into_iter().map(|board| self.add_squares(board, piece)).collect()
    }

    fn add_squares(&self, board: Puzzle, piece: Piece) -> Result<Puzzle> {
        let squares = |texts: &[String]| -> Result<Vec<_>> {
            texts.iter().map(|text| Ok(puzzles::square(text, board.n())?)).collect()
        };
        let (given, blocked) = (squares(&self.given)?, squares(&self.blocked)?);
        let name = |square: (usize, usize)| {
            let mut typed = given.iter().zip(&self.given).chain(blocked.iter().zip(&self.blocked));
            let typed = typed.find(|&(&other, _)| other == square);
            typed.map_or_else(|| format!("{},{}", square.0, square.1), |(_, text)| text.trim().into())
        };
        if given.is_empty() && blocked.is_empty() {
            explain(&board, piece, name)?;
            return Ok(board);
        }
        // The squares are copied, at eight bytes each, into lists that grow by doubling.
        queens::require_memory(16 * (board.given().len() + board.blocked().len()) as u64)?;
        match Puzzle::new(board.n(), board.given().chain(given.clone()), board.blocked().chain(blocked.clone())) {
            Err(queens::PuzzleError::GivenAndBlocked { row, column, .. }) => {
                bail!("square {} is both given and blocked", name((row, column)))
            }
            Err(error) => Err(error.into()),
            Ok(puzzle) => explain(&puzzle, piece, name).map(|()| puzzle),
        }
    }

    fn read(&self, path: &Path, sizes: impl IntoIterator<Item = usize>) -> Result<Puzzle> {
        let (name, input): (_, io::Result<Box<dyn Read>>) = match self.is_on_stdin() {
            true => ("standard input".into(), Ok(Box::new(io::stdin().lock()))),
            false => (path.display().to_string(), File::open(path).map(|file| Box::new(file) as _)),
        };
        let puzzle = input.map_err(Into::into).and_then(|input| puzzles::read_with_diagonals(input, self.diagonals));
        let puzzle = puzzle.with_context(|| format!("cannot read the puzzle in {name}"))?;
        match sizes.into_iter().find(|&n| n != puzzle.n()) {
            Some(n) => bail!("the size is {n}, but the puzzle in {name} has n = {}", puzzle.n()),
            None => Ok(puzzle),
        }
    }
}

/// Says why a puzzle has no solution, if that can be seen without a search.
fn explain(puzzle: &Puzzle, piece: Piece, name: impl Fn((usize, usize)) -> String) -> Result<()> {
    // It sorts a copy of the given queens, and lists the free lines if the puzzle names enough squares to close one.
    let (given, blocked) = (puzzle.given().len(), puzzle.blocked().len());
    queens::require_memory((16 * given).max(10 * puzzle.n().min(4 * given + blocked)) as u64)?;
    let man = piece.name();
    if let Some([a, b]) = puzzle.clash(piece) {
        let line = match Direction::between(a, b) {
            Some(Direction::Row) => "row",
            Some(Direction::Column) => "column",
            _ => "diagonal",
        };
        output::note(format_args!("the given {man}s on {} and {} attack each other along a {line}", name(a), name(b)));
    } else if let Some(line) = puzzle.closed_line(piece) {
        let (line, number, blocked) = match line {
            ChosenLine::Row(row) => ("row", row, puzzle.blocked_in(row).count()),
            ChosenLine::Column(column) => {
                ("column", column, puzzle.blocked().filter(|square| square.1 == column).count())
            }
        };
        let why = match blocked {
            0 => format!("attacked by a given {man}"),
            all if all == puzzle.n() => "blocked".into(),
            _ => format!("blocked, or attacked by a given {man}"),
        };
        output::note(format_args!(
            "every square of {line} {number} (from 0) is {why}, and a solution needs a {man} in each {line}"
        ));
    }
    Ok(())
}

/// What to say of a puzzle that has been proved impossible.
pub(crate) fn no_solution(job: Job, puzzle: &Puzzle) -> String {
    match puzzle.is_empty() {
        true => format!("there is no solution for {job}"),
        false => "there is no solution to this puzzle".into(),
    }
}
