//! Who is in a class: a student for each file and sub-folder.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::{Error, folder};

/// What archives and file managers leave behind. Hidden files are passed over too.
const LITTER: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];
/// It leaves room in a file's name for a number and an extension.
const LONGEST_NAME: usize = 200;

/// One student's work.
pub(crate) struct Entry {
    /// On one line, and unlike any other, even on a disk that ignores case.
    pub name: String,
    pub path: PathBuf,
}

/// The students in order of name. `out` is where the marks will go.
pub(crate) fn read(class: &Path, out: Option<&Path>) -> Result<Vec<Entry>, Error> {
    if class.is_file() {
        return Err(Error::NotAFolder(class.into()));
    }
    let unread = |error| Error::Read(class.into(), error);
    let root = fs::canonicalize(class).map_err(unread)?;
    let listed = fs::read_dir(&root).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(unread)?;
    // The nearest folder that exists, since the rest of the way will be made.
    let out_lies_in = out.and_then(|out| std::path::absolute(out).ok()?.ancestors().flat_map(fs::canonicalize).next());
    let is_for_marks = |path: &Path| {
        folder::holds_marks(path)
            || out_lies_in.as_deref() == Some(path) && fs::read_dir(path).is_ok_and(|mut held| held.next().is_none())
    };
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with('.') && !LITTER.contains(&&*name) && !is_for_marks(path)
    });
    paths.sort();
    if let (Some(out), Some(lies_in)) = (out, &out_lies_in)
        && (out.exists() && *lies_in == root || paths.iter().any(|path| lies_in.starts_with(path)))
    {
        return Err(Error::OutAmongPrograms(out.into()));
    }
    if paths.is_empty() { Err(Error::Empty(class.into())) } else { Ok(named(paths)) }
}

/// A file's student has its name without the extension, unless another would then have the same.
fn named(paths: Vec<PathBuf>) -> Vec<Entry> {
    let short =
        |path: &Path| plain(if path.is_dir() { path.file_name() } else { path.file_stem() }.unwrap_or_default());
    let mut uses = HashMap::<String, usize>::new();
    paths.iter().for_each(|path| *uses.entry(short(path).to_lowercase()).or_default() += 1);
    let mut taken = HashSet::new();
    let entry = |path: PathBuf| {
        let is_shared = uses.get(&short(&path).to_lowercase()) > Some(&1);
        let wanted = if is_shared { plain(path.file_name().unwrap_or_default()) } else { short(&path) };
        let mut names = [wanted.clone()].into_iter().chain((2..).map(|number| format!("{wanted} ({number})")));
        Entry { name: names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default(), path }
    };
    paths.into_iter().map(entry).collect()
}

fn plain(name: &std::ffi::OsStr) -> String {
    let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let name = name.to_string_lossy().replace(is_unsafe, "\u{fffd}");
    name[..name.floor_char_boundary(LONGEST_NAME)].into()
}
