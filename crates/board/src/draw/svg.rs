//! Draws boards side by side in one SVG. The squares are one pattern, so the file grows with the pieces alone.
//!
//! The sheet is laid out in units of about a pixel, in which a large board shrinks and its caption does not. The whole
//! is then enlarged, to give the squares back what size they can have.

use std::io::{self, Write};

use super::{DARK, FIGURES, FRAME, INK, LIGHT, Point, SEAM, Seam, caption, extent, key, seams};
use crate::{Board, Surface};

/// A square's side, until a board's would pass `LONGEST_BOARD`.
const SQUARE: f64 = 36.0;
const LONGEST_BOARD: f64 = 720.0;
/// The most pixels on a side of the picture.
const LONGEST: f64 = 4000.0;
/// The room round each board, which the seams are in.
const MARGIN: f64 = 18.0;
const SEAM_SIZE: f64 = 6.0;
/// The height of a line of text, and the width of a generous character.
const LINE: f64 = 18.0;
const CHARACTER: f64 = 8.0;

pub(crate) fn draw(
    boards: &[Board],
    notes: &[String],
    surface: Surface,
    heading: Option<&str>,
    out: &mut impl Write,
) -> io::Result<()> {
    let captions: Vec<_> = boards.iter().zip(notes).map(|(board, note)| caption(board, surface, note)).collect();
    let caption_height = (captions.iter().map(Vec::len).fold(2, usize::max) as f64 + 0.5) * LINE;
    let (cols, rows) = extent(boards);
    let square = SQUARE.min(LONGEST_BOARD / cols.max(rows));
    let slot_width = (cols * square).max(widest(captions.iter().flatten())) + 2.0 * MARGIN;
    let slot_height = rows * square + 2.0 * MARGIN + caption_height;
    let squarish = (boards.len() as f64 * slot_height / slot_width).sqrt().ceil() as usize;
    let lines: Vec<&[Board]> = boards.chunks(squarish.clamp(1, boards.len().max(1))).collect();

    let top = if heading.is_some() { 2.0 * LINE } else { 0.0 };
    let line_height = |line: &[Board]| extent(line).1 * square + 2.0 * MARGIN + caption_height;
    let bottom = top + lines.iter().map(|line| line_height(line)).sum::<f64>().max(LINE);
    let boards_width = lines.first().map_or(1, |line| line.len()) as f64 * slot_width;
    let width = boards_width.max(widest(key(surface).iter().chain(&heading)) + 2.0 * MARGIN);
    let height = bottom + key(surface).first().map_or(0.0, |_| (key(surface).len() as f64 + 0.5) * LINE);
    let zoom = (SQUARE / square).min(LONGEST / width.max(height));
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{:.0}" height="{:.0}" viewBox="0 0 {width:.1} {height:.1}" role="img" font-family="sans-serif" font-size="13" text-anchor="middle" fill="#{INK}">"##,
        width * zoom,
        height * zoom,
    )?;
    let name = if let [only] = &captions[..] { format!(": {}", escaped(&only.join(", "))) } else { String::new() };
    writeln!(out, "<title>{}{name}</title>", queens_core::counted(boards.len(), "board"))?;
    define(out)?;
    // The words need a background of their own, since the page behind them may be dark.
    writeln!(out, r##"<rect width="100%" height="100%" rx="6" fill="#fff"/>"##)?;
    if let Some(heading) = heading {
        let heading = escaped(heading);
        writeln!(out, r#"<text x="50%" y="{}" font-weight="bold">{heading}</text>"#, 1.5 * LINE)?;
    }
    let (mut y, mut captions) = (top, captions.iter().zip(1..));
    for line in lines {
        y += line_height(line);
        for ((place, board), (caption, number)) in (0..).zip(line).zip(&mut captions) {
            let size = (board.cols() as f64 * square, board.rows() as f64 * square);
            let x = (width - boards_width) / 2.0 + (f64::from(place) + 0.5) * slot_width - size.0 / 2.0;
            writeln!(out, r#"<g transform="translate({x:.1} {:.1})">"#, y - caption_height - MARGIN - size.1)?;
            writeln!(out, "<title>Board {number}: {} by {}</title>", board.rows(), board.cols())?;
            squares(board, square, out)?;
            border(size, surface, out)?;
            words(caption, (size.0 / 2.0, size.1 + 2.0 * SEAM_SIZE), out)?;
            writeln!(out, "</g>")?;
        }
    }
    writeln!(out, r##"<g fill="#{SEAM}">"##)?;
    words(key(surface), (width / 2.0, bottom - 0.25 * LINE), out)?;
    writeln!(out, "</g>\n</svg>")
}

/// The pattern of squares and the pieces, each of which fills the unit square.
fn define(out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        r##"<defs>
<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse"><rect width="2" height="2" fill="#{LIGHT}"/><path d="M1 0h1v1H0v1h1z" fill="#{DARK}"/></pattern>"##
    )?;
    for figure in &FIGURES {
        let pale = format!(r##" fill="#fff" stroke="#{INK}" stroke-width="4" stroke-linejoin="round""##);
        let paint = if figure.is_pale() { &pale } else { "" };
        write!(out, r#"<g id="{}" transform="scale(.01)"{paint}>"#, figure.man.name())?;
        for polygon in figure.polygons {
            write!(out, r#"<path d="M{}z"/>"#, points(polygon.iter().map(|&(x, y)| (x.into(), y.into()))))?;
        }
        for (x, y, radius) in figure.circles {
            write!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#)?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</defs>")
}

fn squares(board: &Board, square: f64, out: &mut impl Write) -> io::Result<()> {
    let (rows, cols) = (board.rows(), board.cols());
    writeln!(out, r#"<g transform="scale({square})"><rect width="{cols}" height="{rows}" fill="url(#squares)"/>"#)?;
    for (row, col, man) in board.pieces() {
        writeln!(out, r##"<use xlink:href="#{}" x="{col}" y="{row}"/>"##, man.name())?;
    }
    writeln!(out, "</g>")
}

fn border(size @ (width, height): Point, surface: Surface, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        r##"<rect width="{width:.1}" height="{height:.1}" fill="none" stroke="#{FRAME}" stroke-width="1.8"/>"##
    )?;
    for Seam { line, heads } in seams(surface, size, SEAM_SIZE) {
        let heads: String = heads.into_iter().map(|head| format!("M{}z", points(head))).collect();
        writeln!(
            out,
            r##"<g class="seam"><path d="M{}" stroke="#{SEAM}" stroke-width="3"/><path d="{heads}" fill="#{SEAM}"/></g>"##,
            points(line)
        )?;
    }
    Ok(())
}

/// Lines of text, centred under a point.
fn words(lines: &[impl AsRef<str>], (x, y): Point, out: &mut impl Write) -> io::Result<()> {
    (1..).zip(lines).try_for_each(|(number, line)| {
        writeln!(out, r#"<text x="{x:.1}" y="{:.1}">{}</text>"#, y + f64::from(number) * LINE, escaped(line.as_ref()))
    })
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn widest(lines: impl Iterator<Item = impl AsRef<str>>) -> f64 {
    lines.map(|line| line.as_ref().chars().count()).max().unwrap_or(0) as f64 * CHARACTER
}

fn points(points: impl IntoIterator<Item = Point>) -> String {
    let tenths = |value: f64| (value * 10.0).round() / 10.0;
    points.into_iter().map(|(x, y)| format!("{},{}", tenths(x), tenths(y))).collect::<Vec<_>>().join(" ")
}
