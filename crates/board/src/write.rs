//! Writes a sequence of boards as it comes, in any format.

use std::io::{self, ErrorKind, Write};

use crate::draw::{svg, tikz};
use crate::{Board, Surface};

/// The most boards that one drawing holds, in SVG or in LaTeX.
pub const MAX_SVG_BOARDS: usize = 100;

/// What follows the ranks of a FEN.
pub(crate) const FEN_FIELDS: &str = " w - - 0 1";

/// How boards are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Rows of `Q`, `R`, `P` and `.`, with a blank line between boards.
    #[default]
    Text,
    /// An array of boards, each an array of row strings.
    Json,
    /// A line a board: the column of each row's piece, from 0. It needs a square board with one piece in each row.
    Columns,
    /// A line a board, in Forsyth–Edwards Notation with row 0 first. The board with no squares is `0`.
    Fen,
    /// One picture of at most [`MAX_SVG_BOARDS`] boards, each with a caption.
    Svg,
    /// The same drawings as TikZ pictures, for LaTeX's `\input`. A board has at most 1,000 pieces, rows and columns.
    Latex,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Text, Self::Json, Self::Columns, Self::Fen, Self::Svg, Self::Latex];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "json",
            Self::Columns => "columns",
            Self::Fen => "fen",
            Self::Svg => "svg",
            Self::Latex => "latex",
        }
    }

    /// The most boards that one output holds, if there is a limit.
    pub const fn most_boards(self) -> Option<usize> {
        if matches!(self, Self::Svg | Self::Latex) { Some(MAX_SVG_BOARDS) } else { None }
    }
}

/// Writes boards one at a time. It allocates nothing for a board, except in a drawing. Each board is one write or more, so
/// give it a [`BufWriter`](io::BufWriter) for many.
///
/// ```
/// # use queens_board::{Board, Format, Writer};
/// # use queens_core::Piece;
/// let mut writer = Writer::new(Vec::new(), Format::Fen);
/// writer.write(&Board::from_columns(&[1, 3, 0, 2], Piece::Queen)?)?;
/// assert_eq!(writer.finish()?, b"1Q2/3Q/Q3/2Q1 w - - 0 1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "the output is complete only after `finish`"]
pub struct Writer<W: Write> {
    out: W,
    format: Format,
    started: bool,
    buffer: Vec<u8>,
    /// A drawing is laid out for its largest board, so its boards wait for the last.
    waiting: Vec<Board>,
    notes: Vec<String>,
    surface: Surface,
    heading: Option<String>,
}

impl<W: Write> Writer<W> {
    /// Starts a sequence of boards.
    pub fn new(out: W, format: Format) -> Self {
        let surface = Surface::Plane;
        Self {
            out,
            format,
            started: false,
            buffer: Vec::new(),
            waiting: Vec::new(),
            notes: Vec::new(),
            surface,
            heading: None,
        }
    }

    /// The same, for boards on this surface. Drawings name it and mark its joined edges; other formats ignore it.
    pub fn with_surface(self, surface: Surface) -> Self {
        Self { surface, ..self }
    }

    /// The same, with a line of text above an SVG's boards.
    pub fn with_heading(self, heading: impl Into<String>) -> Self {
        Self { heading: Some(heading.into()), ..self }
    }

    /// Writes a board, and hands all of it to the output. One that the format cannot hold is an error of kind
    /// [`ErrorKind::InvalidInput`], and nothing of it is written.
    pub fn write(&mut self, board: &Board) -> io::Result<()> {
        self.write_with_note(board, "")
    }

    /// The same, with a line of text that a drawing puts under the board's caption. Other formats ignore it.
    pub fn write_with_note(&mut self, board: &Board, note: &str) -> io::Result<()> {
        match self.format {
            Format::Text => {
                self.buffer.extend(self.started.then_some(b'\n'));
                self.rows(board, b"", b"\n", b"")?;
            }
            Format::Json => {
                self.buffer.extend(if self.started { b",\n [".as_slice() } else { b"[[" });
                self.rows(board, b"\"", b"\"", b", ")?;
                self.buffer.push(b']');
            }
            Format::Columns => self.columns(board)?,
            Format::Fen => self.fen(board)?,
            Format::Svg | Format::Latex if self.waiting.len() == MAX_SVG_BOARDS => {
                return Err(unfit(format!("a drawing holds at most {MAX_SVG_BOARDS} boards")));
            }
            Format::Latex if board.rows().max(board.cols()).max(board.pieces().len()) > tikz::MOST => {
                let most = tikz::MOST;
                return Err(unfit(format!(
                    "a board in LaTeX has at most {most} pieces, rows and columns; svg has no limit"
                )));
            }
            Format::Svg | Format::Latex => {
                self.waiting.push(board.clone());
                self.notes.push(note.into());
            }
        }
        self.started = true;
        self.spill(0)
    }

    /// Ends the sequence, flushes the output and gives it back.
    pub fn finish(mut self) -> io::Result<W> {
        match self.format {
            Format::Json => self.out.write_all(if self.started { b"]\n" } else { b"[]\n" })?,
            Format::Svg | Format::Latex => {
                let mut out = io::BufWriter::new(&mut self.out);
                match self.format {
                    Format::Svg => {
                        svg::draw(&self.waiting, &self.notes, self.surface, self.heading.as_deref(), &mut out)?
                    }
                    _ => tikz::draw(&self.waiting, &self.notes, self.surface, &mut out)?,
                }
                out.flush()?;
            }
            _ => {}
        }
        self.out.flush()?;
        Ok(self.out)
    }

    fn rows(&mut self, board: &Board, before: &[u8], after: &[u8], between: &[u8]) -> io::Result<()> {
        let mut pieces = board.pieces().peekable();
        for row in 0..board.rows() {
            self.buffer.extend(if row > 0 { between } else { b"" }.iter().chain(before));
            let start = self.buffer.len();
            self.buffer.resize(start + board.cols(), b'.');
            while let Some((_, col, man)) = pieces.next_if(|piece| piece.0 == row) {
                self.buffer[start + col] = man.letter() as u8;
            }
            self.buffer.extend(after);
            self.spill(SPILL)?;
        }
        Ok(())
    }

    fn columns(&mut self, board: &Board) -> io::Result<()> {
        if board.rows() != board.cols() || !board.has_one_a_row() {
            return Err(unfit(
                "a list of columns needs a square board with one piece in each row, and no pawns".into(),
            ));
        }
        for (row, col, _) in board.pieces() {
            self.buffer.extend((row > 0).then_some(b' '));
            self.number(col);
            self.spill(SPILL)?;
        }
        self.buffer.push(b'\n');
        Ok(())
    }

    fn fen(&mut self, board: &Board) -> io::Result<()> {
        let mut pieces = board.pieces().peekable();
        for row in 0..board.rows() {
            self.buffer.extend((row > 0).then_some(b'/'));
            let mut written = 0;
            while let Some((_, col, man)) = pieces.next_if(|piece| piece.0 == row) {
                if col > written {
                    self.number(col - written);
                }
                self.buffer.push(man.letter() as u8);
                written = col + 1;
            }
            if board.cols() > written {
                self.number(board.cols() - written);
            }
            self.spill(SPILL)?;
        }
        self.buffer.extend((board.rows() == 0).then_some(b'0'));
        self.buffer.extend(FEN_FIELDS.as_bytes());
        self.buffer.push(b'\n');
        Ok(())
    }

    fn number(&mut self, number: usize) {
        if number >= 10 {
            self.number(number / 10);
        }
        self.buffer.push(b'0' + (number % 10) as u8);
    }

    /// Empties the buffer if it holds more than `most` bytes.
    fn spill(&mut self, most: usize) -> io::Result<()> {
        if self.buffer.len() > most {
            let written = self.out.write_all(&self.buffer);
            self.buffer.clear();
            written?;
        }
        Ok(())
    }
}

/// A board larger than this many bytes goes out in pieces.
const SPILL: usize = 1 << 16;

fn unfit(why: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, why)
}
