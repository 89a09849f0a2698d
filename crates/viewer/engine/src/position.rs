//! The board that a request is about.

use queens_core::{Job, Piece, Puzzle};
use serde::Deserialize;

use crate::Result;

/// A row and a column, from 0.
pub(crate) type Square = (usize, usize);

#[derive(Clone, Deserialize)]
pub(crate) struct Position {
    pub(crate) n: usize,
    piece: String,
    pub(crate) given: Vec<Square>,
    pub(crate) blocked: Vec<Square>,
}

impl Position {
    pub(crate) fn job(&self) -> Result<Job> {
        let piece = Piece::ALL.iter().find(|piece| piece.name() == self.piece).ok_or("there is no such piece")?;
        Ok(Job::new(self.n).with_piece(*piece))
    }

    pub(crate) fn puzzle(&self) -> Result<Puzzle> {
        Ok(Puzzle::new(self.n, self.given.iter().copied(), self.blocked.iter().copied())?)
    }
}
