//! `queens check`.

mod class;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use queens::Piece;
use queens::board::{MAX_SIDE, Surface};
use queens::grade::{self, CountPattern, Demand, Form, Task, Verdict, judge};

use crate::puzzle::PuzzleArguments;
use crate::{Outcome, arguments, output, progress};

/// Check a solver's boards or count, or a class's answers
///
/// Reads grids, lists, squares, JSON and FEN, as programs print them and people type them. Square boards must be full
/// solutions, each once. The status is 0 if every answer is right, 1 if one is wrong, and 2 if one cannot be read.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 1 3 0 2 | queens check\n  queens solve 8 | queens check --all\n  \
                        queens check --size 8 --format csv class/\n  python3 search.py 6 | queens check --size 6 --log --all")]
pub(crate) struct Arguments {
    /// Files, or folders of them, each with one answer; standard input if absent or -
    #[arg(value_name = "FILE|FOLDER")]
    paths: Vec<PathBuf>,
    /// Demand N × N solutions, or else their count or "no solution"
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = |text: &str| arguments::whole_number(text, 0, MAX_SIDE))]
    size: Option<usize>,
    /// Also demand every solution of that size, in any order
    #[arg(long)]
    all: bool,
    /// Demand only that no two pieces attack: boards may lack queens, or come twice
    #[arg(long, conflicts_with = "all")]
    partial: bool,
    /// Judge only the last board
    #[arg(long, conflicts_with = "all")]
    last: bool,
    /// Judge rows of a size and its count, such as `8 92`
    #[arg(long, conflicts_with_all = ["size", "all", "partial", "last", "puzzle", "given", "blocked", "count_pattern", "input_format"])]
    counts: bool,
    /// Replay a search's log of placing and removing queens, and name its first wrong step. With --all it must lose no solution
    #[arg(long, requires = "size", conflicts_with_all = ["partial", "last", "counts", "piece", "surface", "puzzle", "given", "blocked", "count_pattern"])]
    log: bool,
    /// Judge every piece but the pawns as this one, whatever its symbol [default: queen]
    #[arg(long, value_parser = arguments::piece())]
    piece: Option<Piece>,
    /// How the board's edges are joined [default: the file's own, or plane]
    #[arg(long, value_parser = arguments::surface())]
    surface: Option<Surface>,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Where the count is: the first group of this regular expression, such as 'Lösungen: (\d+)'
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true, help_heading = "Reading")]
    count_pattern: Option<CountPattern>,
    /// The form of the boards [default: told from the text]
    #[arg(long, value_name = "F", help_heading = "Reading", value_parser = form())]
    input_format: Option<Form>,
    /// The symbol that stands for a queen in a grid [default: Q, or the rarer of two]
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true, help_heading = "Reading")]
    queen: Option<char>,
    /// Leave out every line that contains this text. Repeat it for more
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Reading", value_parser = NonEmptyStringValueParser::new())]
    skip: Vec<String>,
    /// List on standard error the lines that were taken as captions
    #[arg(long, help_heading = "Reading")]
    captions: bool,
    #[command(flatten)]
    puzzle: PuzzleArguments,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A report on one answer, or a line for each of several
    Text,
    /// An array, with an object for each board of one answer, or for each of several answers
    Json,
    /// A row for each answer
    Csv,
    /// A line for each answer, readable or not: a JSON object with the verdict, its reason and what was read
    Verdict,
}

fn form() -> impl TypedValueParser<Value = Form> {
    let named = |name: String| Form::ALL.iter().copied().find(|form| form.name() == name).ok_or("unknown form");
    PossibleValuesParser::new(Form::ALL.iter().map(|form| form.name())).try_map(named)
}

impl Arguments {
    pub(crate) fn run(mut self) -> Result<Outcome> {
        if self.paths.is_empty() && io::stdin().is_terminal() {
            bail!("no boards to check; name a file, pipe them in, or type them after `queens check -`");
        }
        self.paths.extend(self.paths.is_empty().then(|| "-".into()));
        if self.paths.iter().filter(|path| is_stdin(path)).count() + usize::from(self.puzzle.is_on_stdin()) > 1 {
            bail!("standard input can be read only once; put the puzzle or the answer in a file");
        } else if self.size.is_none() && self.puzzle.lacks_size() {
            bail!("the puzzle's size is missing: give --size N, or a file with --puzzle");
        }
        let task = self.task()?;
        match (&self.paths[..], self.format) {
            // A log has no boards to make an array of.
            ([path], Format::Json) if self.log && !path.is_dir() => class::run(&self.paths, Format::Verdict, &task),
            ([path], Format::Text | Format::Json) if !path.is_dir() => one(path, &task, self.format),
            _ => class::run(&self.paths, self.format, &task),
        }
    }

    fn task(&self) -> Result<Task> {
        let piece = self.piece.unwrap_or_default();
        let demand = match (self.counts, self.all) {
            (true, _) => Demand::Table,
            (_, true) => Demand::All,
            _ => Demand::Any,
        };
        Ok(Task {
            demand,
            size: self.size,
            puzzle: self.puzzle.is_given().then(|| self.puzzle.resolve(self.size, piece)).transpose()?,
            piece,
            surface: self.surface,
            partial: self.partial,
            last: self.last,
            log: self.log,
            count_pattern: self.count_pattern.clone(),
            form: self.input_format,
            queen: self.queen,
            skip: self.skip.clone(),
            captions: self.captions,
            room: Some(queens::require_memory),
            ..Task::default()
        })
    }
}

/// Gives the full report on one answer.
fn one(path: &Path, task: &Task, format: Format) -> Result<Outcome> {
    let verdict = judged(path, task);
    if verdict.outcome() == grade::Outcome::Unreadable {
        bail!("{}: {}", name(path), printable(&explained(&verdict)));
    }
    remarks(&verdict, "");
    let is_json = format == Format::Json;
    let printed = output::print(|out| if is_json { json(out, verdict.boards()) } else { write!(out, "{verdict}") });
    // The objects are about single boards, and say nothing of a count or of what is missing.
    if is_json && (verdict.census().is_some() || !verdict.counts().is_empty()) {
        output::note(format_args!("{}: {}", verdict.outcome().name(), explained(&verdict)));
    }
    verdict
        .remedies()
        .iter()
        .for_each(|remedy| output::note(format_args!("to {}, give {}", remedy.purpose(), remedy.flag())));
    output::unless_closed(printed)?;
    Ok(status(verdict.outcome()))
}

fn status(outcome: grade::Outcome) -> Outcome {
    match outcome {
        grade::Outcome::Right => Outcome::Done,
        grade::Outcome::Wrong => Outcome::No,
        grade::Outcome::Unreadable => Outcome::Unreadable,
    }
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

/// The verdict on a file or on standard input. No handler is set for signals, so one ends the command at once.
fn judged(path: &Path, task: &Task) -> Verdict {
    if is_stdin(path) {
        return judge(task, io::stdin().lock());
    }
    match File::open(path) {
        Ok(file) => progress::show("checking", &queens::Control::new(), |_| judge(task, file)),
        Err(error) => Verdict::unreadable(format_args!("cannot open the file: {error}")),
    }
}

fn explained(verdict: &Verdict) -> String {
    verdict.explain(|remedy| Some(remedy.flag()))
}

/// Prints a verdict's doubts and captions, each after `prefix`.
fn remarks(verdict: &Verdict, prefix: &str) {
    verdict.doubts().iter().for_each(|doubt| output::warn(format_args!("{prefix}{doubt}")));
    for (line, caption) in verdict.captions() {
        output::note(format_args!("caption: {prefix}line {line}: {}", printable(caption)));
    }
}

/// Text that cannot start a new line or steer the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

fn json(out: &mut dyn Write, value: &(impl serde::Serialize + ?Sized)) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
