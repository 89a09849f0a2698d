//! Replaces a set of generated files in a folder. No old file is touched until every new one is on the disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use tempfile::TempDir;

/// How much of a file is searched for its mark.
const OPENING: u64 = 256;

/// Creates the folder if need be, and tests that a file can be written there.
pub fn try_writing(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    stage(folder, &[("trial", "trial")]).map(drop)
}

/// Whether this is a file with `mark` near its start, by which a generator knows its own work.
pub fn opens_with(path: &Path, mark: &str) -> bool {
    let mut opening = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(OPENING).read_to_end(&mut opening)).is_ok()
        && String::from_utf8_lossy(&opening).contains(mark)
}

/// Writes `files`, each a name and its contents. `names` is all that the generator can write: those of them that it
/// has not written this time are removed, since they would belong to an earlier run.
pub fn replace(
    folder: &Path,
    names: impl IntoIterator<Item = impl AsRef<Path>>,
    files: &[(impl AsRef<Path>, impl AsRef<[u8]>)],
) -> io::Result<()> {
    let staged = stage(folder, files)?;
    for name in names {
        let (new, old) = (staged.path().join(&name), folder.join(&name));
        if new.exists() {
            fs::rename(new, old)?;
        } else if old.exists() {
            fs::remove_file(old)?;
        }
    }
    Ok(())
}

fn stage(folder: &Path, files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> io::Result<TempDir> {
    let staged = TempDir::with_prefix_in(".queens-", folder)?;
    for (name, contents) in files {
        let mut file = File::create(staged.path().join(name))?;
        file.write_all(contents.as_ref())?;
        file.sync_all()?;
    }
    Ok(staged)
}
