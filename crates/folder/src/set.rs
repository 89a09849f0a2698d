//! Replaces a set of generated files in a folder. No old file is touched until every new one is on the disk.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::{DRAFT, Draft, Error, refuse_foreign};

/// How much of a file is searched for its mark.
const OPENING: u64 = 256;
/// The folder, inside the chosen one, for a run that was stopped and would have replaced an earlier one.
const INTERRUPTED: &str = "interrupted";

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
        let trial = fs::create_dir_all(path)
            .and_then(|()| Draft::new(&path.join("trial"), DRAFT, |out| out.write_all(b"trial")));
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
            refuse_foreign(&self.path.join(name), OPENING, |opening| opening.contains(mark))
        })
    }

    fn replace(&self, files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> io::Result<()> {
        let mut drafts = HashMap::new();
        for (name, contents) in files {
            let draft = Draft::new(&self.path.join(name), DRAFT, |out| out.write_all(contents.as_ref()))?;
            drafts.insert(name.as_ref(), draft);
        }
        self.generated.iter().try_for_each(|Generated { name, .. }| {
            match (drafts.remove(Path::new(name)), self.path.join(name)) {
                (Some(draft), _) => draft.put_in_place(),
                (None, old) if old.exists() => fs::remove_file(old),
                (None, _) => Ok(()),
            }
        })
    }
}
