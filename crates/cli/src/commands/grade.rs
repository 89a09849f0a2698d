//! `queens grade`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::builder::TypedValueParser;
use queens::grade::{CountPattern, Demand};
use queens_class::{Class, Error, Folder, Grades, Options};

use crate::arguments::{self, Sizes};
use crate::{Outcome, output, progress};

/// Build, run and judge a folder of students' programs; the status is 1 unless every answer is right
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens grade class --sizes 1..10 --out marks")]
pub(crate) struct Arguments {
    /// Each file or sub-folder in it is one student's program
    folder: PathBuf,
    /// The sizes to run each program at, such as 8 or 1..10
    #[arg(long, value_name = "A..B", value_parser = Sizes::parse, allow_hyphen_values = true)]
    sizes: Sizes,
    /// What a program must print [default: the count, or all the solutions]
    #[arg(long, value_parser = task())]
    task: Option<Demand>,
    /// The time allowed for one run; a program that takes longer is not run at larger sizes
    #[arg(long, value_name = "S", default_value = "10", value_parser = arguments::seconds, allow_negative_numbers = true)]
    seconds: Duration,
    /// The memory allowed for one run, in megabytes
    #[arg(long, value_name = "MB", default_value = "1024", value_parser = megabytes, allow_negative_numbers = true)]
    memory: usize,
    // clap would print a literal n in braces as a line break.
    /// The shell command for programs in other languages. In curly brackets, `file` stands for the student's file and `n` for the size
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
    /// Where the count is in an output: a regular expression, whose first group is the count
    #[arg(long, value_name = "REGEX")]
    count_pattern: Option<CountPattern>,
    /// The form of the marks on stdout
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The folder for a page of the whole class, the marks, and a file of advice for each student
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Let the programs read this file or folder too, such as a library's; may be repeated
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// Let the programs reach all of your files and the network, as they could if you ran them yourself
    #[arg(long)]
    unconfined: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Csv,
    Json,
}

pub(super) fn task() -> impl TypedValueParser<Value = Demand> {
    arguments::one_of([("count", Demand::Count), ("all", Demand::All), ("one", Demand::One)])
}

fn megabytes(text: &str) -> Result<usize, String> {
    arguments::whole_number(text, 64, 1 << 24)
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        let mut options = Options::new(self.sizes.each());
        options.demand = self.task.unwrap_or(options.demand);
        (options.time, options.memory) = (self.seconds, (self.memory as u64) << 20);
        (options.command, options.count_pattern) = (self.run, self.count_pattern);
        (options.readable, options.unconfined) = (self.allow_read, self.unconfined);

        let control = arguments::control(None, false)?;
        let class = match Class::open(&self.folder, self.out.as_deref(), options) {
            Err(error @ Error::CannotConfine(_)) => {
                bail!("{error}. To run them all the same, with your own rights, add --unconfined")
            }
            class => class?,
        };
        let folder = self.out.as_deref().map(|out| Folder::prepare(out, &class)).transpose()?;
        let Some(grades) = progress::show("grading", &control, |control| class.grade(control))? else {
            output::note("stopped; no marks were written");
            return Ok(Outcome::Stopped);
        };
        publish(&grades, folder.as_ref(), self.format)?;
        grades.faults().iter().for_each(|fault| output::note(format_args!("error: {fault}")));
        Ok(match grades {
            _ if !grades.faults().is_empty() => Outcome::Unreadable,
            _ if grades.are_all_right() => Outcome::Done,
            _ => Outcome::No,
        })
    }
}

fn publish(grades: &Grades, folder: Option<&Folder>, format: Format) -> Result<()> {
    // The marks are shown even if the disk has filled, and the files are written even if the reader has gone.
    let written = folder.map(|folder| folder.write(grades)).transpose();
    let marks = match format {
        Format::Text => grades.table(),
        Format::Csv => grades.csv(),
        Format::Json => grades.json(),
    };
    output::unless_closed(output::print(|out| out.write_all(marks.as_bytes())))?;
    match (written?, format) {
        (Some(page), _) => {
            output::note(format_args!("\nThe page is {}, beside a file for each student", page.display()))
        }
        (None, Format::Text) => output::note("\nWith --out DIR you get a page, and a file of advice for each student"),
        (None, _) => {}
    }
    Ok(())
}
