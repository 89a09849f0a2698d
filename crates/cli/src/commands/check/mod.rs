//! `queens check`.

mod all;
mod summary;
mod verdicts;

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use queens::Piece;
use queens_board::{Entry, Surface};

use crate::arguments::Format;
use crate::{Outcome, arguments, output, progress};

/// Check boards for pieces that attack each other
///
/// Reads grids, lists of columns, chess notation, JSON and FEN, as programs print them and people type them. The status is 0 if every
/// board is peaceful, 1 if not, and 2 if the input cannot be read.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 1 3 0 2 | queens check\n  queens solve 8 | queens check --all")]
pub(crate) struct Arguments {
    /// The file of boards; standard input if absent or -
    file: Option<PathBuf>,
    /// Judge every piece but the pawns as this one [default: R is a rook, and all else a queen]
    #[arg(long, value_parser = arguments::piece())]
    piece: Option<Piece>,
    /// How the board's edges are joined [default: the file's own, or plane]
    #[arg(long, value_parser = arguments::surface())]
    surface: Option<Surface>,
    /// Also demand every solution of that size exactly once, in any order
    #[arg(long)]
    all: bool,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

/// A board and its verdict.
struct Judged {
    board: queens_board::Board,
    line: usize,
    surface: Surface,
    peaceful: bool,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        let entries = self.read()?;
        let overruled = |entry: &Entry| entry.surface.zip(self.surface).filter(|(own, asked)| own != asked);
        if let Some((own, asked)) = entries.iter().find_map(overruled) {
            output::warn(format_args!("the input names the surface {own}, but --surface {asked} is used"));
        }
        let (boards, tally) = progress::show("checking", |_| {
            let boards: Vec<Judged> = entries.into_iter().map(|entry| self.judge(entry)).collect();
            let tally = self.all.then(|| all::Tally::of(&boards, self.piece)).transpose();
            tally.map(|tally| (boards, tally))
        })?;
        let printed = output::print(|out| match self.format {
            Format::Text => {
                verdicts::text(out, &boards).and_then(|()| tally.iter().try_for_each(|t| write!(out, "{t}")))
            }
            Format::Json => verdicts::json(out, &boards),
        });
        if let (Some(tally), Format::Json) = (&tally, self.format) {
            output::note(tally.to_string().trim_end());
        }
        output::unless_closed(printed)?;
        let holds = boards.iter().all(|board| board.peaceful) && tally.is_none_or(|tally| tally.is_complete());
        Ok(if holds { Outcome::Done } else { Outcome::No })
    }

    fn read(&self) -> Result<Vec<Entry>> {
        let reading = match self.file.as_ref().filter(|path| path.as_os_str() != "-") {
            Some(path) => {
                let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
                queens_board::read(file).with_context(|| path.display().to_string())?
            }
            None if self.file.is_none() && io::stdin().is_terminal() => {
                bail!("no boards to check; name a file, pipe them in, or type them after `queens check -`")
            }
            None => queens_board::read(io::stdin().lock()).context("standard input")?,
        };
        reading.doubts.iter().for_each(output::warn);
        Ok(reading.entries)
    }

    fn judge(&self, Entry { board, line, surface, .. }: Entry) -> Judged {
        let board = self.piece.into_iter().fold(board, queens_board::Board::with_attackers_as);
        let surface = self.surface.or(surface).unwrap_or_default();
        Judged { peaceful: board.is_peaceful(surface), board, line, surface }
    }
}
