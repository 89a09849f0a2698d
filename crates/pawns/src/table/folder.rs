//! Saves a table's files without harming anything else in the folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Table, render};

/// Why a table cannot be saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FolderError {
    /// The folder cannot be made or written to.
    #[error("cannot write into {}", .0.display())]
    Write(PathBuf, #[source] io::Error),
    /// Something that no table wrote has the name of a table's file.
    #[error("{} is not part of a pawns table and would be overwritten; choose another folder", .0.display())]
    Foreign(PathBuf),
}

/// A folder that a table can be written into.
#[derive(Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// Creates the folder if need be, and tests that a table can be saved there.
    pub fn prepare(path: &Path) -> Result<Self, FolderError> {
        queens_folder::try_writing(path).map_err(|error| FolderError::Write(path.into(), error))?;
        let holds_table = queens_folder::opens_with(&path.join(render::MARKDOWN), render::ANY_MARK);
        let is_foreign = |file: &PathBuf| fs::metadata(file).is_ok_and(|found| !(found.is_file() && holds_table));
        match render::file_names().map(|name| path.join(name)).find(is_foreign) {
            Some(file) => Err(FolderError::Foreign(file)),
            None => Ok(Self(path.into())),
        }
    }

    /// Saves the table, and returns the path of its Markdown. An earlier table stays whole until every new file is.
    pub fn write(&self, table: &Table) -> Result<PathBuf, FolderError> {
        queens_folder::replace(&self.0, render::file_names(), &render::files(table))
            .map_err(|error| FolderError::Write(self.0.clone(), error))?;
        Ok(self.0.join(render::MARKDOWN))
    }
}
