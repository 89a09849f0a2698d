//! What a drawing of a board holds, whether [`svg`] or [`tikz`] writes it: pieces, marks on joined edges, and a caption.
//!
//! Points are (x, y), with y downwards. Pieces are shapes, so they need no font.

pub(crate) mod svg;
pub(crate) mod tikz;

use crate::{Board, Chessman, Surface};

type Point = (f64, f64);

/// Colours, in hexadecimal.
const LIGHT: &str = "F1E4C8";
const DARK: &str = "C2A178";
const FRAME: &str = "5B4630";
const INK: &str = "1C1C24";
const SEAM: &str = "0B5FB5";

/// A piece in a square of 100 by 100.
struct Figure {
    man: Chessman,
    polygons: &'static [&'static [(u8, u8)]],
    /// Each is a centre and a radius.
    circles: &'static [(u8, u8, u8)],
}

#[rustfmt::skip]
const FIGURES: [Figure; 3] = [
    Figure {
        man: Chessman::Queen,
        polygons: &[
            &[(27, 72), (15, 32), (32, 53), (33, 23), (44, 50), (50, 18), (56, 50), (67, 23), (68, 53), (85, 32), (73, 72)],
            &[(25, 76), (75, 76), (75, 86), (25, 86)],
        ],
        circles: &[(15, 30, 5), (33, 21, 5), (50, 16, 5), (67, 21, 5), (85, 30, 5)],
    },
    Figure {
        man: Chessman::Rook,
        polygons: &[
            &[(26, 17), (37, 17), (37, 26), (44, 26), (44, 17), (56, 17), (56, 26), (63, 26), (63, 17), (74, 17),
              (74, 36), (66, 43), (66, 66), (72, 72), (28, 72), (34, 66), (34, 43), (26, 36)],
            &[(22, 76), (78, 76), (78, 86), (22, 86)],
        ],
        circles: &[],
    },
    Figure {
        man: Chessman::Pawn,
        polygons: &[&[(30, 83), (31, 76), (35, 69), (41, 65), (45, 47), (55, 47), (59, 65), (65, 69), (69, 76), (70, 83)]],
        circles: &[(50, 39, 12)],
    },
];

impl Figure {
    /// Pawns are pale and small so that they cannot be taken for queens.
    fn is_pale(&self) -> bool {
        self.man == Chessman::Pawn
    }
}

/// The lines under a board: `5×5 cylinder`, `5 queens, 2 pawns`, and any note.
fn caption(board: &Board, surface: Surface, note: &str) -> Vec<String> {
    let surface = if surface == Surface::Mobius { "Möbius strip" } else { surface.name() };
    let (queens, rooks) = (board.count(Chessman::Queen), board.count(Chessman::Rook));
    let men = [
        (queens > 0 || rooks == 0).then_some((queens, Chessman::Queen)),
        (rooks > 0).then_some((rooks, Chessman::Rook)),
        Some((board.count(Chessman::Pawn), Chessman::Pawn)),
    ];
    let men = men.into_iter().flatten().map(|(count, man)| queens_core::counted(count, man.name()));
    let lines = [format!("{}×{} {surface}", board.rows(), board.cols()), men.collect::<Vec<_>>().join(", ")];
    lines.into_iter().chain((!note.is_empty()).then(|| note.replace(char::is_control, " "))).collect()
}

/// What the arrows mean, in short lines. It stands once, under all the boards.
fn key(surface: Surface) -> &'static [&'static str] {
    match surface {
        Surface::Plane => &[],
        Surface::Cylinder => &["The left edge joins the right."],
        Surface::Torus => &["The left edge joins the right,", "and the top joins the bottom."],
        Surface::Mobius => &["The left edge joins the right", "with a twist: arrow to arrow."],
    }
}

/// The mark beside a joined edge: a line with arrowheads. Two edges with as many heads join so that the arrows agree.
struct Seam {
    line: [Point; 2],
    heads: Vec<[Point; 3]>,
}

/// The marks round a board of `width` by `height`. They reach twice `size` beyond it, and `size` is half a head's width.
fn seams(surface: Surface, (width, height): Point, size: f64) -> Vec<Seam> {
    let seam = |from: Point, to: Point, heads: u8| {
        let length = (to.0 - from.0).hypot(to.1 - from.1).max(f64::MIN_POSITIVE);
        let (dx, dy) = (size * (to.0 - from.0) / length, size * (to.1 - from.1) / length);
        let at = |along: f64, across: f64| {
            ((from.0 + to.0) / 2.0 + along * dx - across * dy, (from.1 + to.1) / 2.0 + along * dy + across * dx)
        };
        let bases = (0..heads).map(|head| 2.0 * f64::from(head) - f64::from(heads));
        Seam {
            line: [from, to],
            heads: bases.map(|base| [at(base, -1.0), at(base + 2.2, 0.0), at(base, 1.0)]).collect(),
        }
    };
    let upwards = |x| seam((x, height), (x, 0.0), 1);
    let rightwards = |y| seam((0.0, y), (width, y), 2);
    let (left, right) = (-size, width + size);
    match surface {
        Surface::Plane => Vec::new(),
        Surface::Cylinder => vec![upwards(left), upwards(right)],
        Surface::Torus => vec![upwards(left), upwards(right), rightwards(-size), rightwards(height + size)],
        Surface::Mobius => vec![upwards(left), seam((right, 0.0), (right, height), 1)],
    }
}

/// The most columns, and the most rows, of any of the boards. Both are at least 1.
fn extent(boards: &[Board]) -> Point {
    let most = |side: fn(&Board) -> usize| boards.iter().map(side).fold(1, usize::max) as f64;
    (most(Board::cols), most(Board::rows))
}
