//! `queens pawns table`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use queens::board::Surface;
use queens::pawns::table::{Folder, MAX_SIZE, Table};

use crate::{Outcome, arguments, output, progress};

/// Answer the paper's three open questions as Markdown and CSV, with drawings
///
/// Size 10 takes under a minute, and each size beyond it far longer.
/// Ctrl-C writes the sizes that are finished: into DIR/interrupted, if DIR holds an earlier table.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens pawns table --max-size 6")]
pub(super) struct Arguments {
    /// The folder to write into; other files in it are left alone
    #[arg(long, value_name = "DIR", default_value = "reports/latest/pawns")]
    out: PathBuf,
    /// The longest side of a board
    #[arg(long, value_name = "N", default_value = "8", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| arguments::whole_number(text, 1, MAX_SIZE))]
    max_size: usize,
    /// Only this surface; may be repeated [default: all]
    #[arg(long, value_name = "S", value_parser = arguments::surface())]
    surface: Vec<Surface>,
    /// Threads to search on [default: all allowed cores]
    #[arg(long, value_name = "T", value_parser = arguments::at_least_one, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// The time allowed for one entry, after which it is given as bounds
    #[arg(long, value_name = "S", default_value = "30", allow_negative_numbers = true)]
    #[arg(value_parser = arguments::seconds)]
    seconds: Duration,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Outcome> {
        let (folder, control) = (Folder::prepare(&self.out)?, arguments::control(self.threads, false)?);
        let surfaces = if self.surface.is_empty() { Surface::ALL } else { &self.surface };
        let table = progress::show("searching", &control, |control| {
            Table::compute(self.max_size, surfaces, self.seconds, control)
        })?;
        let size = table.size();
        if size == 0 {
            return Ok(super::search::cut_short("no table was written"));
        }
        let interrupted = size < self.max_size;
        let written = format!("the tables up to {size}×{size} are in {}", folder.write(&table, interrupted)?.display());
        if table.unfinished() > 0 {
            output::warn(format_args!("time ran out on {} of the entries; --seconds allows more", table.unfinished()));
        }
        if interrupted {
            return Ok(super::search::cut_short(written));
        }
        output::note(written);
        Ok(if table.unfinished() > 0 { Outcome::No } else { Outcome::Done })
    }
}
