//! The one way in which a file is replaced: a draft is written beside it, reaches the disk, and then takes its name.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// The new contents of a file, whole and on the disk. If it is dropped, it is removed and the file stays as it was.
#[derive(Debug)]
pub struct Draft {
    path: TempPath,
    target: PathBuf,
}

impl Draft {
    /// Writes a draft for `target`, with that file's permissions if it exists. Through a link, it is for the file at the
    /// far end. Its name starts with `prefix`.
    pub fn new(target: &Path, prefix: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Self> {
        let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target))?;
        let folder = target.parent().filter(|folder| folder.is_dir());
        let folder = folder.ok_or_else(|| io::Error::other("its folder does not exist; create that first"))?;
        // Made as any new file is: a temporary file's usual permissions would hide a page from a web server.
        let draft = tempfile::Builder::new().prefix(prefix).make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        let mut out = BufWriter::new(draft.as_file());
        write(&mut out)?;
        sync(out.into_inner()?)?;
        Ok(Self { path: draft.into_temp_path(), target })
    }

    /// Gives it the target's name.
    pub fn put_in_place(self) -> io::Result<()> {
        Ok(self.path.persist(self.target)?)
    }

    /// Leaves it beside the target, and returns its name.
    pub fn keep(self) -> io::Result<PathBuf> {
        Ok(self.path.keep()?)
    }
}

/// Waits until the disk has what was written to `file`.
pub fn sync(file: &File) -> io::Result<()> {
    file.sync_data().or_else(|refusal| sync_plainly(file, refusal))
}

/// On macOS the standard library asks the drive itself to flush, which a network share refuses. A plain `fsync` is then
/// all that there is. Any other error is a failed write, and a second sync might hide it.
#[cfg(unix)]
fn sync_plainly(file: &File, refusal: io::Error) -> io::Result<()> {
    use rustix::io::Errno;
    let is_not_offered = [Errno::NOTSUP, Errno::NOTTY].map(Some).contains(&Errno::from_io_error(&refusal));
    if is_not_offered { Ok(rustix::fs::fsync(file)?) } else { Err(refusal) }
}

#[cfg(not(unix))]
fn sync_plainly(_: &File, refusal: io::Error) -> io::Result<()> {
    Err(refusal)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_changes_only_when_a_whole_draft_is_put_in_place() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, "old").unwrap();
        let draft = |end: io::Result<()>| Draft::new(&path, ".", |out| out.write_all(b"new").and(end));
        assert!(draft(Err(io::ErrorKind::StorageFull.into())).is_err());
        drop(draft(Ok(())).unwrap());
        assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()), (b"old".into(), 1));
        draft(Ok(())).unwrap().put_in_place().unwrap();
        assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()), (b"new".into(), 1));
    }

    #[cfg(unix)]
    #[test]
    fn a_share_that_refuses_a_full_sync_gets_a_plain_one_and_a_failed_write_does_not() {
        let file = tempfile::tempfile().unwrap();
        assert!(sync_plainly(&file, rustix::io::Errno::NOTSUP.into()).is_ok());
        assert!(sync_plainly(&file, rustix::io::Errno::IO.into()).is_err());
    }
}
