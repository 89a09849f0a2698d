//! Prints the board that `build` or `min` found.

use std::io;

use anyhow::Result;
use queens::board::{Board, Format, Surface, Writer};
use queens::pawns::Pattern;
use serde::{Serialize, Serializer};

use crate::output;

/// A board, and how good it is.
pub(super) struct Answer<'a> {
    pub(super) queens: usize,
    pub(super) pawns: usize,
    pub(super) lower_bound: usize,
    pub(super) surface: Surface,
    pub(super) pattern: Option<Pattern>,
    pub(super) board: &'a Board,
}

#[derive(Serialize)]
struct Json<'a> {
    queens: usize,
    pawns: usize,
    lower_bound: usize,
    proved: bool,
    surface: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<&'static str>,
    #[serde(serialize_with = "row_by_row")]
    board: &'a Board,
}

fn row_by_row<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(board.row_strings())
}

impl Answer<'_> {
    /// JSON has the numbers too. The other formats are the board alone, so that they can be piped on.
    pub(super) fn print(self, format: Format) -> Result<()> {
        let Self { queens, pawns, lower_bound, surface, pattern, board } = self;
        if format != Format::Json {
            return print_board(board, surface, pawns == lower_bound, format);
        }
        queens::require_memory(board.cols() as u64)?;
        let (surface, pattern) = (surface.name(), pattern.map(Pattern::name));
        let json = Json { queens, pawns, lower_bound, proved: pawns == lower_bound, surface, pattern, board };
        output::print(|out| serde_json::to_writer(&mut *out, &json).map_err(Into::into).and_then(|()| writeln!(out)))
    }
}

/// A drawing travels without stderr, so it says for itself if its pawns are not proved fewest.
pub(super) fn print_board(board: &Board, surface: Surface, is_proved: bool, format: Format) -> Result<()> {
    output::print(|out| -> io::Result<()> {
        let mut writer = Writer::new(out, format).with_surface(surface);
        writer.write_with_note(board, if is_proved { "" } else { "not proved fewest" })?;
        writer.finish().map(drop)
    })
}
