//! What somebody handed in: its files, its language, and the file in which the program starts.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::PoisonError;
use std::{fs, io};

use regex_lite::Regex;
use walkdir::{DirEntry, WalkDir};

use crate::BuildError;
use crate::language::Language;
use crate::limits::MEGABYTE;
use crate::printed::decode;
use crate::process::STARTING;

const MOST_FILES: usize = 2000;
const MOST_BYTES: u64 = 64 * MEGABYTE;
/// Folders that tools make, and nobody wrote. Hidden ones are left out too.
const GENERATED: [&str; 6] = ["__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "target", "venv"];

/// A copy of a file or a folder.
pub(crate) struct Sources {
    /// Every file, from the copy's root, in order of name.
    pub files: Vec<PathBuf>,
    pub code: Vec<Source>,
}

/// A file in a known language.
pub(crate) struct Source {
    pub path: PathBuf,
    pub language: Language,
    pub text: String,
    /// Whether a program seems to start in it.
    pub starts: bool,
}

impl Sources {
    /// Copies `handed_in` into the folder `copy`. Links are left behind, since they could lead to anybody's files.
    pub(crate) fn copy(handed_in: &Path, copy: &Path) -> Result<Self, BuildError> {
        if handed_in.is_symlink() {
            return Err(BuildError::unbuilt("it is a link, and links are not followed"));
        }
        let unreadable = |error: &dyn std::error::Error| crate::Error::Tool(format!("cannot read it: {error}"));
        let root = if handed_in.is_dir() { handed_in } else { handed_in.parent().unwrap_or(handed_in) };
        let is_written = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !name.starts_with('.') && !GENERATED.contains(&&*name)
        };
        let (mut sources, mut bytes) = (Self { files: Vec::new(), code: Vec::new() }, 0);
        for entry in WalkDir::new(handed_in).sort_by_file_name().into_iter().filter_entry(is_written) {
            let entry = entry.map_err(|error| unreadable(&error))?;
            if entry.file_type().is_file() {
                bytes += entry.metadata().map_err(|error| unreadable(&error))?.len();
                if bytes > MOST_BYTES || sources.files.len() == MOST_FILES {
                    let megabytes = MOST_BYTES / MEGABYTE;
                    return Err(BuildError::unbuilt(format!("it has more than {MOST_FILES} files or {megabytes} MB")));
                }
                let contents = fs::read(entry.path()).map_err(|error| unreadable(&error))?;
                sources.add(entry.path().strip_prefix(root).unwrap_or(entry.path()), contents, copy)?;
            }
        }
        Ok(sources)
    }

    fn add(&mut self, path: &Path, mut contents: Vec<u8>, copy: &Path) -> io::Result<()> {
        if let Some(language) = Language::of(path) {
            // Several compilers refuse what editors on Windows save.
            let text = decode(&contents);
            contents = text.clone().into_bytes();
            let starts = Regex::new(language.facts().start).expect("the patterns are constants").is_match(&text);
            self.code.push(Source { path: path.into(), language, text, starts });
        }
        self.files.push(path.into());
        write(&copy.join(path), &contents)
    }

    /// The likeliest file for the program to start in.
    pub(crate) fn main(&self) -> Option<&Source> {
        self.code.iter().min_by_key(|source| {
            let is_used = self.code.len() < 100 && self.code.iter().any(|other| other.imports(source));
            (source.is_a_test(), is_used, Reverse(source.starts), likelihood(&source.path))
        })
    }

    /// The likeliest file for a command to be run on, whatever its language.
    pub(crate) fn main_file(&self) -> Option<&Path> {
        let is_prose = |path: &Path| {
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            ["md", "txt", "pdf", "docx", "png", "jpg", "csv"].iter().any(|prose| extension == *prose)
                || ["readme", "license", "makefile"].contains(&stem(path).as_str())
        };
        let other = self.files.iter().min_by_key(|path| (is_prose(path), likelihood(path)));
        self.main().map(|source| &source.path).or(other).map(PathBuf::as_path)
    }

    /// `main`, and the files that are compiled with it: those of its language that are no program of their own.
    pub(crate) fn beside<'a>(&'a self, main: &'a Source) -> impl Iterator<Item = &'a Source> {
        let is_part = move |source: &&Source| {
            let name = source.path.file_name().unwrap_or_default().to_string_lossy();
            let is_included = main.text.contains(&format!("#include \"{name}\""));
            source.language == main.language && !source.starts && !source.is_a_test() && !is_included
        };
        [main].into_iter().chain(self.code.iter().filter(is_part).filter(|source| source.path != main.path))
    }
}

impl Source {
    fn is_a_test(&self) -> bool {
        let is_test = |name: String| name.starts_with("test") || name.ends_with("_test") || name == "setup";
        self.path.iter().map(|part| stem(Path::new(part))).any(is_test)
            || self.path.file_stem().is_some_and(|name| name.to_string_lossy().ends_with("Test"))
    }

    fn imports(&self, other: &Self) -> bool {
        let name = stem(&other.path);
        let names_it = |line: &str| {
            (line.contains("import ") || line.contains("require("))
                && line.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word.eq_ignore_ascii_case(&name))
        };
        let is_script = matches!(self.language, Language::Python | Language::JavaScript);
        // A file that only draws or times the solver must not take its place, so it counts only if it reads its input.
        is_script && self.starts && self.path != other.path && !self.is_a_test() && self.text.lines().any(names_it)
    }
}

/// Lower is likelier: by its name, and then by how deep it lies.
fn likelihood(path: &Path) -> (usize, usize) {
    let (names, stem) = (["main", "queen", "solution", "solve"], stem(path));
    (names.iter().position(|name| stem.contains(name)).unwrap_or(names.len()), path.components().count())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Copies the plain files of one folder of ours into another.
pub(crate) fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        if let (true, Ok(path)) = (entry.file_type().is_file(), entry.path().strip_prefix(from)) {
            write(&to.join(path), &fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

/// Writes a file and its folders. It is marked as a program, since archives often lose that mark.
pub(crate) fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let _writing = STARTING.read().unwrap_or_else(PoisonError::into_inner);
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, contents)?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn main_of(files: &[(&str, &str)]) -> String {
        let (handed_in, copy) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| write(&handed_in.path().join(name), text.as_bytes()).unwrap());
        let sources = Sources::copy(handed_in.path(), copy.path()).unwrap();
        sources.main_file().unwrap().to_string_lossy().replace('\\', "/")
    }

    #[test]
    fn the_program_starts_in_the_file_that_uses_the_others() {
        let board = ("queens.py", "def solve(n): ...\nif __name__ == '__main__': pass");
        assert_eq!(main_of(&[board, ("run.py", "import sys, queens\nqueens.solve(sys.argv[1])")]), "run.py");
        assert_eq!(main_of(&[board, ("test_queens.py", "import queens, sys\nsys.argv")]), "queens.py");
        assert_eq!(main_of(&[("a.c", "int f(void);"), ("src/z.c", "int main (void) {}")]), "src/z.c");
        assert_eq!(main_of(&[("README.md", ""), ("z.rb", ""), (".hidden.py", ""), ("venv/main.py", "")]), "z.rb");
    }
}
