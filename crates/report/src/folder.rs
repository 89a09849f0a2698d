//! Puts a report into a folder without losing anything that was there.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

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
        let folder = Self(path.to_owned());
        fs::create_dir_all(path)
            .and_then(|()| folder.stage(&[(stored::FILE_NAME, FORMAT.into())]))
            .map_err(|error| Error::Write(folder.0.clone(), error))?;
        let holds_report = folder.opens_with(stored::FILE_NAME, &format!("\"{FORMAT}\""))
            || folder.opens_with(render::MARKDOWN, render::MARK);
        for name in render::file_names() {
            let is_ours =
                if COMMON_NAMES.contains(&name) { folder.opens_with(name, render::MARK) } else { holds_report };
            if fs::metadata(path.join(name)).is_ok_and(|found| found.is_dir() || (found.len() > 0 && !is_ours)) {
                return Err(Error::Foreign(path.join(name)));
            }
        }
        Ok(folder)
    }

    /// Writes the report. No file of an earlier one is touched until all the new ones are on the disk.
    pub fn write(&self, results: &Results) -> Result<(), Error> {
        self.replace(&render::files(results)).map_err(|error| Error::Write(self.0.clone(), error))
    }

    /// Where the report's page is.
    pub fn page(&self) -> PathBuf {
        self.0.join(render::PAGE)
    }

    fn replace(&self, files: &[(&str, String)]) -> io::Result<()> {
        let staged = self.stage(files)?;
        for name in render::file_names() {
            let target = self.0.join(name);
            if files.iter().any(|&(written, _)| written == name) {
                fs::rename(staged.path().join(name), target)?;
            } else if target.exists() {
                // An earlier run's plot, for which this one has no data.
                fs::remove_file(target)?;
            }
        }
        Ok(())
    }

    fn stage(&self, files: &[(&str, String)]) -> io::Result<TempDir> {
        let staged = TempDir::with_prefix_in(".report-", &self.0)?;
        for (name, contents) in files {
            let mut file = File::create(staged.path().join(name))?;
            file.write_all(contents.as_bytes())?;
            file.sync_all()?;
        }
        Ok(staged)
    }

    fn opens_with(&self, name: &str, mark: &str) -> bool {
        let (path, mut opening) = (self.0.join(name), Vec::new());
        path.is_file()
            && File::open(path).and_then(|file| file.take(256).read_to_end(&mut opening)).is_ok()
            && String::from_utf8_lossy(&opening).contains(mark)
    }
}
