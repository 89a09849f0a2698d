//! The searches that a stretch of row sets needs, and which of their results meet.

use crate::rows::Rows;
use crate::shape::{Fork, Shape};

/// One side of one of a colour's searches.
#[derive(Clone, Copy)]
pub struct Side {
    /// The search's place among that colour's.
    pub search: usize,
    /// 0, or 1 for the other side of a fork.
    pub side: usize,
}

/// One row set: the tallies that one side of a looking search must meet.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub(crate) tallied: Side,
    pub(crate) looking: Side,
}

/// The terms go through each colour's searches in order, except that they may come back to the first tallied one, as
/// the end of a cycle does.
pub(crate) struct Route {
    pub(crate) tallied: Vec<Fork>,
    pub(crate) looking: Vec<Fork>,
    pub(crate) terms: Vec<Term>,
}

impl Route {
    /// The route along these row sets of X, which is the tallied colour if `tallies_x`.
    pub(crate) fn new(stretch: &[Rows], tallies_x: bool) -> Self {
        let shapes = |&x: &Rows| if tallies_x { [x, x.other_colour()] } else { [x.other_colour(), x] }.map(Rows::shape);
        let mut shapes: Vec<[Shape; 2]> = stretch.iter().map(shapes).collect();
        // Start where the looking colour needs a new search anyway.
        let before = shapes.last().into_iter().chain(&shapes);
        let start = before.zip(&shapes).position(|(before, here)| !Fork::can_join(before[1], here[1]));
        shapes.rotate_left(start.unwrap_or(0));

        let (mut tallied, mut looking) = (Vec::with_capacity(shapes.len()), Vec::with_capacity(shapes.len()));
        let term = |&[tallied_shape, looking_shape]: &[Shape; 2]| Term {
            tallied: serve(&mut tallied, tallied_shape, true),
            looking: serve(&mut looking, looking_shape, false),
        };
        let terms = shapes.iter().map(term).collect();
        Self { tallied, looking, terms }
    }
}

/// The side that serves `shape`: of the last search, or if `may_return` of the first, or else of a new one.
fn serve(searches: &mut Vec<Fork>, shape: Shape, may_return: bool) -> Side {
    let last = searches.len().checked_sub(1);
    let mut known = last.into_iter().chain(last.filter(|_| may_return).map(|_| 0));
    known.find_map(|search| Some(Side { search, side: searches[search].side_for(shape)? })).unwrap_or_else(|| {
        searches.push(Fork::new(shape));
        Side { search: searches.len() - 1, side: 0 }
    })
}
