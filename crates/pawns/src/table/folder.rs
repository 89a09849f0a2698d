//! Saves a table's files without harming anything else in the folder.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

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
        let folder = Self(path.to_owned());
        let trial = [(render::MARKDOWN.into(), render::MARK.into())];
        let tested = fs::create_dir_all(path).and_then(|()| folder.stage(&trial));
        tested.map_err(|error| FolderError::Write(path.into(), error))?;
        let holds_table = folder.holds_table();
        let is_foreign = |file: &PathBuf| fs::metadata(file).is_ok_and(|found| !(found.is_file() && holds_table));
        match render::file_names().map(|name| path.join(name)).find(is_foreign) {
            Some(file) => Err(FolderError::Foreign(file)),
            None => Ok(folder),
        }
    }

    /// Saves the table, and returns the path of its Markdown. An earlier table stays whole until every new file is.
    pub fn write(&self, table: &Table) -> Result<PathBuf, FolderError> {
        let files = render::files(table);
        let replace = |staged: TempDir| {
            render::file_names().map(|name| (staged.path().join(&name), self.0.join(name))).try_for_each(
                |(new, old)| match (new.exists(), old.exists()) {
                    (true, _) => fs::rename(new, old),
                    (false, true) => fs::remove_file(old),
                    (false, false) => Ok(()),
                },
            )
        };
        self.stage(&files).and_then(replace).map_err(|error| FolderError::Write(self.0.clone(), error))?;
        Ok(self.0.join(render::MARKDOWN))
    }

    fn stage(&self, files: &[(String, Vec<u8>)]) -> io::Result<TempDir> {
        let staged = TempDir::with_prefix_in(".pawns-", &self.0)?;
        for (name, contents) in files {
            let mut file = File::create(staged.path().join(name))?;
            file.write_all(contents).and_then(|()| file.sync_all())?;
        }
        Ok(staged)
    }

    fn holds_table(&self) -> bool {
        let (markdown, mut opening) = (self.0.join(render::MARKDOWN), [0; render::MARK.len()]);
        markdown.is_file()
            && File::open(markdown).and_then(|mut file| file.read_exact(&mut opening)).is_ok()
            && opening == render::MARK.as_bytes()
    }
}
