//! Draws boards side by side in one SVG. Pieces are shapes, so no font is needed, and the squares are one pattern,
//! so the file grows with the pieces alone.

use std::io::{self, Write};

use crate::Board;

/// Pixels a square, until the picture would pass `LONGEST`.
const SQUARE: f64 = 36.0;
const LONGEST: f64 = 4000.0;

/// Every shape fills the unit square. Pawns are pale and small so that they cannot be taken for queens.
const SHAPES: &str = r##"<defs>
<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse"><rect width="2" height="2" fill="#f1e4c8"/><path d="M1 0h1v1H0v1h1z" fill="#c2a178"/></pattern>
<g id="queen" transform="scale(.01)" fill="#1c1c24"><path d="M27 72 15 32l17 21 1-30 11 27 6-32 6 32 11-27 1 30 17-21-12 40zM25 76h50v10H25z"/><circle cx="15" cy="30" r="5"/><circle cx="33" cy="21" r="5"/><circle cx="50" cy="16" r="5"/><circle cx="67" cy="21" r="5"/><circle cx="85" cy="30" r="5"/></g>
<g id="rook" transform="scale(.01)" fill="#1c1c24"><path d="M26 17h11v9h7v-9h12v9h7v-9h11v19l-8 7v23l6 6H28l6-6V43l-8-7zM22 76h56v10H22z"/></g>
<g id="pawn" transform="scale(.01)" fill="#fff" stroke="#1c1c24" stroke-width="4" stroke-linejoin="round"><path d="M30 83q0-12 11-18l4-18h10l4 18q11 6 11 18z"/><circle cx="50" cy="39" r="12"/></g>
</defs>"##;

pub(crate) fn draw(boards: &[Board], out: &mut impl Write) -> io::Result<()> {
    // Each board has a slot of one size, a square wider than the largest board.
    let slot = |side: fn(&Board) -> usize| boards.iter().map(side).max().unwrap_or(0) + 1;
    let (slot_width, slot_height) = (slot(Board::cols), slot(Board::rows));
    let squarish = (boards.len() as f64 * slot_height as f64 / slot_width as f64).sqrt().ceil() as usize;
    let across = squarish.clamp(1, boards.len().max(1));
    let down = boards.len().div_ceil(across).max(1);
    let (width, height) = (across as u64 * slot_width as u64, down as u64 * slot_height as u64);
    let scale = SQUARE.min(LONGEST / width.max(height) as f64);
    let pixels = |squares: u64| (squares as f64 * scale).round().max(1.0);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" height="{}" viewBox="-.5 -.5 {width} {height}" role="img">"#,
        pixels(width),
        pixels(height),
    )?;
    writeln!(out, "<title>{} board{}</title>\n{SHAPES}", boards.len(), if boards.len() == 1 { "" } else { "s" })?;
    for (index, board) in boards.iter().enumerate() {
        let (x, y) = ((index % across) as u64 * slot_width as u64, (index / across) as u64 * slot_height as u64);
        let (rows, cols) = (board.rows(), board.cols());
        writeln!(out, r#"<g transform="translate({x} {y})"><title>Board {}: {rows} by {cols}</title>"#, index + 1)?;
        writeln!(
            out,
            r##"<rect width="{cols}" height="{rows}" fill="url(#squares)" stroke="#5b4630" stroke-width=".05"/>"##
        )?;
        for (row, col, man) in board.pieces() {
            writeln!(out, r##"<use xlink:href="#{}" x="{col}" y="{row}"/>"##, man.name())?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}
