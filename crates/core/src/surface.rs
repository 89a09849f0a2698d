//! The ways in which a board's edges may be joined.

use std::fmt;

/// How a board's edges are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Surface {
    /// An ordinary board: a line ends at the edge.
    #[default]
    Plane,
    /// The left edge joins the right.
    Cylinder,
    /// The left edge joins the right, and the top joins the bottom.
    Torus,
    /// The left edge joins the right, upside down: a line that steps past the side to row r comes back at row
    /// `rows - 1 - r`, and falls where it rose.
    Mobius,
}

impl Surface {
    /// Every surface.
    pub const ALL: &[Self] = &[Self::Plane, Self::Cylinder, Self::Torus, Self::Mobius];

    /// The name on the command line and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Plane => "plane",
            Self::Cylinder => "cylinder",
            Self::Torus => "torus",
            Self::Mobius => "mobius",
        }
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
