//! Replaces a set of generated files in a folder. No old file is touched until every new one is on the disk, and one
//! that the generator did not write is never touched at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// How much of a file is searched for its mark.
const OPENING: u64 = 256;
/// The folder, inside the chosen one, for a run that was stopped and would have replaced an earlier one.
const INTERRUPTED: &str = "interrupted";

/// Why files cannot be saved.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The folder cannot be made or written to.
    #[error("cannot write into {}", .0.display())]
    Write(PathBuf, #[source] io::Error),
    /// Something that the generator did not write has the name of one of its files.
    #[error("{} is not from an earlier run, and would be lost; move it, or choose another folder", .0.display())]
    Foreign(PathBuf),
}

/// A file that a generator may write.
#[derive(Clone, Debug)]
pub struct Generated {
    /// Its name in the folder.
    pub name: String,
    /// Text near its start, by which it is told from a user's file of the same name.
    pub mark: &'static str,
}

/// A folder that a generator's files can be written into.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    generated: Vec<Generated>,
}

impl Folder {
    /// Creates the folder if need be, and tests that all of `generated` can be written there without harm.
    pub fn prepare(path: &Path, generated: Vec<Generated>) -> Result<Self, Error> {
        let folder = Self { path: path.into(), generated };
        let trial = fs::create_dir_all(path).and_then(|()| folder.stage(&[("trial", "trial")]));
        trial.map_err(|error| Error::Write(path.into(), error))?;
        folder.refuse_foreign().map(|()| folder)
    }

    /// Writes `files`, each a name and its contents, and returns the folder that they went to. The generator's other
    /// files are removed, since they would belong to an earlier run. An interrupted run does not replace an earlier one.
    pub fn write(&self, files: &[(impl AsRef<Path>, impl AsRef<[u8]>)], interrupted: bool) -> Result<PathBuf, Error> {
        if interrupted && self.generated.iter().any(|file| self.path.join(&file.name).exists()) {
            return Self::prepare(&self.path.join(INTERRUPTED), self.generated.clone())?.write(files, false);
        }
        self.refuse_foreign()?;
        self.replace(files).map_err(|error| Error::Write(self.path.clone(), error))?;
        Ok(self.path.clone())
    }

    fn refuse_foreign(&self) -> Result<(), Error> {
        self.generated.iter().try_for_each(|Generated { name, mark }| {
            let path = self.path.join(name);
            match fs::metadata(&path) {
                Ok(found) if !found.is_file() || found.len() > 0 && !opens_with(&path, mark) => {
                    Err(Error::Foreign(path))
                }
                _ => Ok(()),
            }
        })
    }

    fn replace(&self, files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> io::Result<()> {
        let staged = self.stage(files)?;
        for Generated { name, .. } in &self.generated {
            let (new, old) = (staged.path().join(name), self.path.join(name));
            if new.exists() {
                fs::rename(new, old)?;
            } else if old.exists() {
                fs::remove_file(old)?;
            }
        }
        Ok(())
    }

    fn stage(&self, files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> io::Result<TempDir> {
        let staged = TempDir::with_prefix_in(".queens-", &self.path)?;
        for (name, contents) in files {
            let mut file = File::create(staged.path().join(name))?;
            file.write_all(contents.as_ref())?;
            file.sync_all()?;
        }
        Ok(staged)
    }
}

fn opens_with(path: &Path, mark: &str) -> bool {
    let mut opening = Vec::new();
    File::open(path).and_then(|file| file.take(OPENING).read_to_end(&mut opening)).is_ok()
        && String::from_utf8_lossy(&opening).contains(mark)
}
