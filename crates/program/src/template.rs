//! A command that the user gives for running programs in other languages, such as `ruby {file} {n}`.

use std::ffi::OsString;
use std::path::Path;

use crate::recipe::{Line, from_here};
use crate::sources::Sources;

pub(crate) struct Template(String);

impl Template {
    /// Adds the places that `command` leaves out: the file after a lone interpreter, and the size at the end.
    pub(crate) fn new(command: &str) -> Self {
        let command = command.trim();
        let is_lone = !command.contains([' ', '{']) && !command.starts_with('.');
        let (file, n) = (if is_lone { " {file}" } else { "" }, if command.contains("{n}") { "" } else { " {n}" });
        Self(format!("{command}{file}{n}"))
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.0.split(|c: char| c.is_whitespace() || "\"';&|<>()".contains(c)).filter(|word| !word.is_empty())
    }

    /// The program that it starts with, unless that is one of the files handed in, or the shell's own.
    pub(crate) fn interpreter(&self) -> Option<&str> {
        const OF_THE_SHELL: [&str; 12] =
            ["case", "cd", "eval", "exec", "exit", "export", "for", "if", "read", "set", "ulimit", "while"];
        let is_name = |word: &str| word.chars().all(|c| c.is_alphanumeric() || "+-_.".contains(c));
        let first = self.words().next().filter(|word| !word.starts_with('.') && !OF_THE_SHELL.contains(word));
        first.filter(|word| word.starts_with('/') || is_name(word))
    }

    /// Whether it is meant for these files: they are in no known language, or it names a tool for theirs, or one of them.
    pub(crate) fn suits(&self, sources: &Sources) -> bool {
        let is_theirs = |word: &str| sources.files.iter().any(|file| from_here(file) == from_here(Path::new(word)));
        sources.main().is_none_or(|main| self.words().any(|word| main.language.has_tool(word) || is_theirs(word)))
    }

    /// The command for `file` at size `n`. A file's name is never read by the shell.
    #[cfg(unix)]
    pub(crate) fn line(&self, file: &Path, n: usize) -> Line {
        let mut script = self.0.replace("{n}", &n.to_string());
        for place in ["\"{file}\"", "'{file}'", "{file}"] {
            script = script.replace(place, "\"$1\"");
        }
        ["/bin/sh", "-c", &script, "sh"].map(OsString::from).into_iter().chain([from_here(file).into()]).collect()
    }

    /// Windows has no safe way to hand a name to its shell, so there the words are run as they stand.
    #[cfg(not(unix))]
    pub(crate) fn line(&self, file: &Path, n: usize) -> Line {
        let word = |word: &str| match word {
            "{file}" => from_here(file).into(),
            _ => OsString::from(word.replace("{n}", &n.to_string())),
        };
        self.words().map(word).collect()
    }
}
