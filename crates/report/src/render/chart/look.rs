//! Each solver's colour and marker. They follow from its name, so they are the same in every plot of every run.

use std::collections::HashMap;
use std::f64::consts::TAU;

/// Colours after Okabe and Ito's for colour-blind readers, moved to tones that stand out on both backgrounds. A name
/// takes the shape at its own place in [`SHAPES`].
const KNOWN: [(&str, &str); 10] = [
    ("naive", "#d55e00"),
    ("hashset", "#c98f00"),
    ("bitmask", "#009e73"),
    ("symmetry", "#cc79a7"),
    ("split", "#2f7fe0"),
    ("links", "#8f6fd8"),
    ("forward", "#147d92"),
    ("repair", "#7f8f1a"),
    ("lanes", "#5b6ee1"),
    ("triples", "#c2478f"),
];

/// A polygon's corners lie round a circle, with every other one nearer the middle.
#[derive(Clone, Copy)]
struct Shape {
    corners: u8,
    /// The two distances from the middle, which make all shapes look about as large.
    radii: [f64; 2],
    /// How far round from the top the first corner is, as a share of a turn.
    turn: f64,
}

const SHAPES: [Shape; 10] = [
    Shape { corners: 8, radii: [1.6, 0.7], turn: 0.125 },   // ×
    Shape { corners: 4, radii: [1.25, 1.25], turn: 0.125 }, // ■
    Shape { corners: 3, radii: [1.35, 1.35], turn: 0.0 },   // ▲
    Shape { corners: 4, radii: [1.45, 1.0], turn: 0.0 },    // ◆
    Shape { corners: 12, radii: [1.0, 1.0], turn: 0.0 },    // ●
    Shape { corners: 3, radii: [1.35, 1.35], turn: 0.5 },   // ▼
    Shape { corners: 8, radii: [1.6, 0.7], turn: 0.0 },     // +
    Shape { corners: 10, radii: [1.5, 0.65], turn: 0.0 },   // ★
    Shape { corners: 3, radii: [1.35, 1.35], turn: 0.25 },  // ▶
    Shape { corners: 3, radii: [1.35, 1.35], turn: 0.75 },  // ◀
];
/// The places in [`SHAPES`] of those that are clear as outlines.
const OUTLINES: [usize; 7] = [1, 2, 3, 4, 5, 8, 9];
const DASHES: [&str; 3] = ["7 4", "2 3", "9 3 2 3"];

/// How one solver is drawn.
#[derive(Clone)]
pub(crate) struct Look {
    pub(super) colour: String,
    shape: Shape,
    /// A solver that is not [`KNOWN`] has a dashed line and hollow markers.
    pub(super) dashes: Option<&'static str>,
}

/// The looks of one run's solvers.
pub(crate) struct Looks<'a>(HashMap<&'a str, Look>);

impl<'a> Looks<'a> {
    /// An unknown name's hash gives its hue and its marker. If another has taken that marker, it gets the next.
    pub(crate) fn of(names: impl Iterator<Item = &'a str>) -> Self {
        const MARKERS: usize = OUTLINES.len() * DASHES.len();
        let (mut looks, mut taken) = (HashMap::new(), [false; MARKERS]);
        for name in names {
            looks.entry(name).or_insert_with(|| match KNOWN.iter().position(|known| known.0 == name) {
                Some(place) => Look { colour: KNOWN[place].1.into(), shape: SHAPES[place], dashes: None },
                None => {
                    let hash = crc32fast::hash(name.as_bytes()) as usize;
                    let is_free = |&marker: &usize| !taken[marker];
                    let outline_is_free = |marker: &usize| {
                        (marker % OUTLINES.len()..MARKERS).step_by(OUTLINES.len()).all(|other| is_free(&other))
                    };
                    let mut markers = (0..MARKERS).map(|step| (hash % MARKERS + step) % MARKERS);
                    let marker = markers
                        .clone()
                        .find(outline_is_free)
                        .or_else(|| markers.find(is_free))
                        .unwrap_or(hash % MARKERS);
                    taken[marker] = true;
                    Look {
                        colour: format!("hsl({}, 60%, 48%)", hash / MARKERS % 360),
                        shape: SHAPES[OUTLINES[marker % OUTLINES.len()]],
                        dashes: Some(DASHES[marker / OUTLINES.len()]),
                    }
                }
            });
        }
        Self(looks)
    }

    /// The look of one of the names that it was made from.
    pub(crate) fn get(&self, name: &str) -> Look {
        self.0[name].clone()
    }
}

impl Look {
    /// A marker of about this radius. A filled one has a rim of paper, so it shows against another behind it.
    pub(super) fn marker(&self, (x, y): (f64, f64), radius: f64) -> String {
        let Shape { corners, radii, turn } = self.shape;
        let corner = |index: u8| {
            let angle = TAU * (turn + f64::from(index) / f64::from(corners));
            let reach = radius * radii[usize::from(index % 2)];
            format!("{:.1},{:.1}", x + reach * angle.sin(), y - reach * angle.cos())
        };
        let (points, colour) = ((0..corners).map(corner).collect::<Vec<_>>().join(" "), &self.colour);
        match self.dashes {
            None => format!(
                r#"<polygon class="halo" points="{points}" fill="{colour}" paint-order="stroke" stroke-width="1.5"/>"#
            ),
            Some(_) => format!(r#"<polygon class="paper" points="{points}" stroke="{colour}" stroke-width="1.6"/>"#),
        }
    }

    /// A stretch of its line, centred on a point, with a marker on it.
    pub(super) fn sample(&self, (x, y): (f64, f64), length: f64) -> String {
        format!(
            r#"<path d="M{:.1},{y:.1}h{length}" stroke="{}" stroke-width="2" stroke-dasharray="{}"/>{}"#,
            x - length / 2.0,
            self.colour,
            self.dashes.unwrap_or("none"),
            self.marker((x, y), 4.5)
        )
    }
}
