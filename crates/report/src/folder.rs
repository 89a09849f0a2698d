//! Puts a report into a folder without losing anything that was there.

use std::path::{Path, PathBuf};

use crate::{Error, Results, render};

/// A folder that a report can be written into.
#[derive(Debug)]
pub struct Folder(queens_folder::Folder);

impl Folder {
    /// Creates the folder if need be. It fails if writing there does, or would lose a file that no report wrote.
    pub fn prepare(path: &Path) -> Result<Self, Error> {
        Ok(Self(queens_folder::Folder::prepare(path, render::generated())?))
    }

    /// Writes the report, and returns the path of its page. With `interrupted`, an earlier report stays where it is.
    pub fn write(&self, results: &Results, interrupted: bool) -> Result<PathBuf, Error> {
        Ok(self.0.write(&render::files(results), interrupted)?.join(render::PAGE))
    }
}
