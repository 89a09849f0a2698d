//! Puts a report into a folder without losing anything that was there.

use std::fs;
use std::path::{Path, PathBuf};

use queens_folder::opens_with;

use crate::stored::{self, FORMAT};
use crate::{Error, Results, render};

/// Names that other things bear too. Such a file is ours only if it says so itself.
const COMMON_NAMES: [&str; 2] = [render::MARKDOWN, render::PAGE];

/// A folder that a report can be written into.
#[derive(Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// Creates the folder if need be. It fails if writing there does, or would overwrite a file that no report wrote.
    pub fn prepare(path: &Path) -> Result<Self, Error> {
        queens_folder::try_writing(path).map_err(|error| Error::Write(path.into(), error))?;
        let holds_report = opens_with(&path.join(stored::FILE_NAME), &format!("\"{FORMAT}\""))
            || opens_with(&path.join(render::MARKDOWN), render::MARK);
        for name in render::file_names() {
            let is_ours =
                if COMMON_NAMES.contains(&name) { opens_with(&path.join(name), render::MARK) } else { holds_report };
            if fs::metadata(path.join(name)).is_ok_and(|found| found.is_dir() || (found.len() > 0 && !is_ours)) {
                return Err(Error::Foreign(path.join(name)));
            }
        }
        Ok(Self(path.into()))
    }

    /// Writes the report. No file of an earlier one is touched until all the new ones are on the disk.
    pub fn write(&self, results: &Results) -> Result<(), Error> {
        queens_folder::replace(&self.0, render::file_names(), &render::files(results))
            .map_err(|error| Error::Write(self.0.clone(), error))
    }

    /// Where the report's page is.
    pub fn page(&self) -> PathBuf {
        self.0.join(render::PAGE)
    }
}
