//! Draws boards for LaTeX: a TikZ picture each, in centred lines that fit a plain article's page.

use std::io::{self, Write};

use super::{DARK, FIGURES, FRAME, INK, LIGHT, Point, SEAM, Seam, caption, extent, key, seams};
use crate::{Board, Surface};

/// The most pieces on one board, and its longest side. TeX holds a whole picture in a memory of fixed size.
pub(crate) const MOST: usize = 1000;

/// Lengths are in millimetres. A square has this side, until a board would be wider or taller than the text is wide.
const SQUARE: f64 = 4.0;
const TEXT_WIDTH: f64 = 118.0;
/// The room round each board, which the seams are in.
const MARGIN: f64 = 3.0;
const SEAM_SIZE: f64 = 1.0;
/// The width of a generous character of a caption.
const CHARACTER: f64 = 1.5;

pub(crate) fn draw(boards: &[Board], notes: &[String], surface: Surface, out: &mut impl Write) -> io::Result<()> {
    let (cols, rows) = extent(boards);
    let square = SQUARE.min((TEXT_WIDTH - 2.0 * MARGIN) / cols.max(rows));
    let captioned =
        Vec::from_iter(boards.iter().zip(notes).map(|(board, note)| (board, caption(board, surface, note))));
    let characters = captioned.iter().flat_map(|(_, caption)| caption).map(|line| line.chars().count());
    let slot = (cols * square).max(characters.max().unwrap_or(0) as f64 * CHARACTER) + 2.0 * MARGIN;

    writeln!(out, "% Drawn by queens. Put \\usepackage{{tikz}} in the preamble, and \\input this file.")?;
    writeln!(out, r"\par\begingroup\centering\footnotesize")?;
    define(square, out)?;
    // A paragraph for each line lets TeX send pages out as they fill.
    for line in captioned.chunks(((TEXT_WIDTH / slot) as usize).max(1)) {
        writeln!(out, r"\medskip")?;
        for (board, caption) in line {
            writeln!(out, r"\makebox[{slot:.1}mm]{{%")?;
            picture(board, caption, surface, square, out)?;
            writeln!(out, "}}%")?;
        }
        writeln!(out, r"\par")?;
    }
    writeln!(out, r"\nopagebreak {}\par\medskip\endgroup", key(surface).join(" "))
}

/// The colours, and a command for each piece that takes its column and row. They last until the group ends.
/// Each piece is drawn once, into a box, since copies of a box take a small share of the time and memory.
fn define(square: f64, out: &mut impl Write) -> io::Result<()> {
    for (name, colour) in [("light", LIGHT), ("dark", DARK), ("frame", FRAME), ("ink", INK), ("seam", SEAM)] {
        writeln!(out, r"\definecolor{{queens{name}}}{{HTML}}{{{colour}}}%")?;
    }
    for figure in &FIGURES {
        let paint = if figure.is_pale() { "fill=white,draw=queensink,line join=round" } else { "fill=queensink" };
        let hundredths = |value: u8| f64::from(value) / 100.0;
        let polygons = figure
            .polygons
            .iter()
            .map(|polygon| format!("{}--cycle", path(polygon.iter().map(|&(x, y)| (hundredths(x), hundredths(y))))));
        let circles = figure.circles.iter().map(|&(x, y, radius)| {
            format!("({},{})circle[radius={}]", hundredths(x), hundredths(y), hundredths(radius))
        });
        let name = format!(r"\queens{}", figure.man.name());
        writeln!(out, r"\ifdefined{name}box\else\newsavebox{name}box\fi")?;
        writeln!(out, r"\sbox{name}box{{{}\useasboundingbox(0,0)rectangle(1,1);", begin(square))?;
        polygons.chain(circles).try_for_each(|part| writeln!(out, r"  \path[{paint}]{part};"))?;
        writeln!(out, r"\end{{tikzpicture}}}}%")?;
        writeln!(out, r"\def{name}#1#2{{\pgftext[at=\pgfpointxy{{#1.5}}{{#2.5}}]{{\usebox{name}box}}}}%")?;
    }
    Ok(())
}

fn picture(board: &Board, caption: &[String], surface: Surface, square: f64, out: &mut impl Write) -> io::Result<()> {
    let (rows, cols) = (board.rows(), board.cols());
    writeln!(out, "{}", begin(square))?;
    writeln!(out, r"\fill[queenslight](0,0)rectangle({cols},{rows});")?;
    // A square is dark if it lies in an odd row or an odd column, but not in both.
    write!(out, r"\fill[queensdark,even odd rule]")?;
    (1..rows).step_by(2).try_for_each(|row| writeln!(out, "(0,{row})rectangle({cols},{})", row + 1))?;
    (1..cols).step_by(2).try_for_each(|col| writeln!(out, "({col},0)rectangle({},{rows})", col + 1))?;
    writeln!(out, ";\n\\draw[queensframe,line width=.25mm](0,0)rectangle({cols},{rows});")?;
    for (row, col, man) in board.pieces() {
        writeln!(out, r"\queens{}{{{col}}}{{{row}}}", man.name())?;
    }
    for Seam { line, heads } in seams(surface, (cols as f64, rows as f64), SEAM_SIZE / square) {
        writeln!(out, r"\draw[queensseam,line width=.5mm]{};", path(line))?;
        heads.into_iter().try_for_each(|head| writeln!(out, r"\fill[queensseam]{}--cycle;", path(head)))?;
    }
    let caption = Vec::from_iter(caption.iter().map(|line| escaped(line))).join(r"\\");
    writeln!(out, r"\node[below={}mm,align=center]at({},{rows}){{{caption}}};", 1.5 * SEAM_SIZE, cols as f64 / 2.0)?;
    write!(out, r"\end{{tikzpicture}}")
}

/// Text that LaTeX sets as it stands.
fn escaped(text: &str) -> String {
    let escaped = |c: char| match c {
        '×' => r"$\times$".into(),
        'ö' => "\\\"o".into(),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"\{c}"),
        '\\' | '^' | '~' | '[' => format!(r"{{\ttfamily\char{}}}", u32::from(c)),
        c => c.to_string(),
    };
    text.chars().map(escaped).collect()
}

/// Opens a picture whose unit is a square, with y downwards.
fn begin(square: f64) -> String {
    format!(r"\begin{{tikzpicture}}[x={square:.4}mm,y=-{square:.4}mm,line width={:.4}mm]", square / 25.0)
}

fn path(points: impl IntoIterator<Item = Point>) -> String {
    points.into_iter().map(|(x, y)| format!("({x:.2},{y:.2})")).collect::<Vec<_>>().join("--")
}
