//! Boards as SVG, for notebooks.

use pyo3::prelude::*;
use queens::board::{Attack, Board, Chessman, Format, Surface, Writer};

use crate::{names, refusal};

/// The library's drawing of a board, with `marks` over it. They are SVG elements, in which a square's side is 1.
fn svg(board: &Board, surface: Surface, note: &str, marks: &str) -> PyResult<String> {
    let mut writer = Writer::new(Vec::new(), Format::Svg).with_surface(surface);
    writer.write_with_note(board, note)?;
    let mut svg = String::from_utf8_lossy(&writer.finish()?).into_owned();
    // The group that paints the squares is the one with that scale.
    let end = svg.find("url(#squares)").and_then(|squares| Some(squares + svg[squares..].find("</g>")?));
    svg.insert_str(end.expect("a drawing has a group of squares"), marks);
    Ok(svg)
}

/// A board with a ring round each piece that attacks, and a line for each attack that stays on the board.
pub(crate) fn with_attacks(board: &Board, surface: Surface, attacks: &[Attack]) -> PyResult<String> {
    let mark = |&Attack { from: (y1, x1), to: (y2, x2), wraps, .. }: &Attack| {
        let line = if wraps { String::new() } else { format!(r#"<path d="M{x1}.5 {y1}.5L{x2}.5 {y2}.5"/>"#) };
        format!(r#"<circle cx="{x1}.5" cy="{y1}.5" r=".46"/><circle cx="{x2}.5" cy="{y2}.5" r=".46"/>{line}"#)
    };
    let marks = String::from_iter(attacks.iter().map(mark));
    svg(board, surface, "", &format!(r##"<g fill="none" stroke="#D1242F" stroke-width=".07">{marks}</g>"##))
}

/// A board of this many rows and columns. A piece is its row, its column and its letter.
#[pyfunction]
pub(crate) fn draw(
    sides: (usize, usize),
    pieces: Vec<(usize, usize, char)>,
    blocked: Vec<(usize, usize)>,
    surface: &str,
    note: &str,
) -> PyResult<String> {
    let man = |letter| [Chessman::Rook, Chessman::Pawn].into_iter().find(|man| man.letter() == letter);
    let pieces = pieces.into_iter().map(|(row, column, letter)| (row, column, man(letter).unwrap_or(Chessman::Queen)));
    let board = Board::new(sides.0, sides.1, pieces).map_err(refusal)?;
    let crosses = String::from_iter(blocked.iter().map(|(y, x)| format!("M{x}.2 {y}.2l.6 .6m0 -.6l-.6 .6")));
    let marks = format!(r##"<path d="{crosses}" stroke="#5B4630" stroke-width=".1"/>"##);
    svg(&board, names::surface(surface)?, note, if blocked.is_empty() { "" } else { &marks })
}
