//! The board that a request is about.

use queens_core::{Job, Piece, Puzzle, Surface};
use serde::Deserialize;

use crate::Result;

/// A row and a column, from 0.
pub(crate) type Square = (usize, usize);

#[derive(Clone, Deserialize)]
pub(crate) struct Position {
    pub(crate) n: usize,
    piece: String,
    /// With none, it is the plane.
    surface: Option<String>,
    pub(crate) given: Vec<Square>,
    pub(crate) blocked: Vec<Square>,
}

impl Position {
    pub(crate) fn job(&self) -> Result<Job> {
        let piece = Piece::ALL.iter().find(|piece| piece.name() == self.piece).ok_or("there is no such piece")?;
        let name = self.surface.as_deref().unwrap_or(Surface::Plane.name());
        let surface = Surface::ALL.iter().find(|surface| surface.name() == name).ok_or("there is no such surface")?;
        Ok(Job::new(self.n).with_piece(*piece).with_surface(*surface))
    }

    pub(crate) fn puzzle(&self) -> Result<Puzzle> {
        Ok(Puzzle::new(self.n, self.given.iter().copied(), self.blocked.iter().copied())?)
    }
}
