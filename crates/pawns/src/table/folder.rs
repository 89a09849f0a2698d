//! Saves a table's files without harming anything else in the folder.

use std::path::{Path, PathBuf};

use queens_folder::Error;

use super::{Table, render};

/// A folder that a table can be written into.
#[derive(Debug)]
pub struct Folder(queens_folder::Folder);

impl Folder {
    /// Creates the folder if need be. It fails if writing there does, or would lose a file that no table wrote.
    pub fn prepare(path: &Path) -> Result<Self, Error> {
        queens_folder::Folder::prepare(path, render::generated()).map(Self)
    }

    /// Writes the table, and returns the path of its Markdown. With `interrupted`, an earlier table stays where it is.
    pub fn write(&self, table: &Table, interrupted: bool) -> Result<PathBuf, Error> {
        Ok(self.0.write(&render::files(table), interrupted)?.join(render::MARKDOWN))
    }
}
