//! The commands that build and run a program in each language.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use regex_lite::Regex;
use walkdir::WalkDir;

use crate::language::Language;
use crate::limits::MEGABYTE;
use crate::sources::{Source, Sources, write};

/// The folder, among the copied files, for what we add to them. No hidden folder is copied, so it is ours alone.
const OURS: &str = ".queens";
const CALLER: &str = include_str!("python/call.py");
const SEMAPHORES: &str = include_str!("python/sitecustomize.py");

/// A program and its arguments.
pub(crate) type Line = Vec<OsString>;

macro_rules! words {
    ($($word:expr),*) => { vec![$(OsString::from($word)),*] };
}

/// How one program is built and run.
pub(crate) struct Recipe<'a> {
    pub sources: &'a Sources,
    pub main: &'a Source,
    pub compiler: &'a Path,
    /// The copy, in which the commands run.
    pub folder: &'a Path,
}

impl Recipe<'_> {
    /// The command that builds it or, for a script, checks its syntax.
    pub(crate) fn build(&self) -> io::Result<Line> {
        let (compiler, main) = (self.compiler, from_here(&self.main.path));
        let parts = || self.sources.beside(self.main);
        let with_parts = |line: Line| line.into_iter().chain(parts().map(|part| from_here(&part.path).into()));
        fs::create_dir_all(self.folder.join(OURS))?;
        Ok(match self.main.language {
            Language::Python => {
                write(&self.folder.join(ours("call.py")), CALLER.as_bytes())?;
                if self.has_workers() {
                    write(&self.folder.join(ours("sitecustomize.py")), SEMAPHORES.as_bytes())?;
                }
                words![compiler, ours("call.py"), "inspect", main]
            }
            Language::JavaScript => words![compiler, "--check", main],
            Language::C | Language::Cpp => {
                let mut line = words![compiler, "-O2", "-w", "-pthread", "-I.", "-Iinclude", "-o", executable()];
                line.extend(match self.main.language {
                    Language::C => words!["-x", "c"],
                    _ => words!["-std=gnu++2a", "-x", "c++"],
                });
                with_parts(line).chain(words!["-lm"]).collect()
            }
            Language::Rust => {
                let edition = self.rust_edition();
                words![
                    compiler,
                    "-O",
                    "-Awarnings",
                    "--crate-name=program",
                    "--edition",
                    edition,
                    "-o",
                    executable(),
                    main
                ]
            }
            Language::Go => {
                let beside_main = parts().filter(|part| part.path.parent() == self.main.path.parent());
                let line = words![compiler, "build", "-p=2", "-o", executable()];
                line.into_iter().chain(beside_main.map(|part| from_here(&part.path).into())).collect()
            }
            Language::Java => {
                let mut line =
                    words![compiler, "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"];
                line.extend(words![
                    "-J-Xmx1g",
                    "-encoding",
                    "UTF-8",
                    "-nowarn",
                    "-proc:none",
                    "-d",
                    OURS,
                    "-sourcepath"
                ]);
                line.push(from_here(self.main.path.parent().unwrap_or(Path::new(""))).into());
                for part in parts() {
                    line.push(self.named_for_its_class(part)?.into());
                }
                line
            }
        })
    }

    /// The command that runs it, but for the size, given what the build printed. `None` if it has nowhere to start.
    pub(crate) fn run(&self, built: &[u8], only_counts: bool, memory: u64) -> Option<Line> {
        let (compiler, main) = (self.compiler, from_here(&self.main.path));
        Some(match self.main.language {
            Language::Python if built.starts_with(b"call") => {
                words![compiler, ours("call.py"), if only_counts { "count" } else { "list" }, main]
            }
            Language::Python | Language::JavaScript => words![compiler, main],
            Language::C | Language::Cpp | Language::Rust | Language::Go => words![executable()],
            Language::Java => {
                let java = compiler.with_file_name("java").with_extension(env::consts::EXE_EXTENSION);
                let heap = format!("-Xmx{}m", (memory / MEGABYTE * 3 / 4).max(8));
                let mut line = words![java, heap, "-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData"];
                line.extend(words!["-Dfile.encoding=UTF-8", "-Djava.io.tmpdir=.", "-cp", OURS, self.java_class()?]);
                line
            }
        })
    }

    /// The variables that it needs, beside its toolchain's.
    pub(crate) fn environment(&self) -> Vec<(&'static str, PathBuf)> {
        Vec::from_iter(self.has_workers().then(|| ("PYTHONPATH", OURS.into())))
    }

    fn has_workers(&self) -> bool {
        let uses_them =
            |source: &Source| ["multiprocessing", "ProcessPool"].iter().any(|word| source.text.contains(word));
        cfg!(target_os = "linux") && self.main.language == Language::Python && self.sources.code.iter().any(uses_them)
    }

    fn rust_edition(&self) -> String {
        let manifest = self.sources.files.iter().find(|file| file.ends_with("Cargo.toml"));
        let manifest = manifest.and_then(|file| fs::read_to_string(self.folder.join(file)).ok()).unwrap_or_default();
        first_group(r#"edition\s*=\s*"(\d+)""#, &manifest).unwrap_or("2021").into()
    }

    /// Java wants a public class in a file of its name, but a file that is handed in often has its author's.
    fn named_for_its_class(&self, source: &Source) -> io::Result<PathBuf> {
        let class = first_group(r"(?m)^\s*public\s+(?:final\s+|abstract\s+)*class\s+(\w+)", &source.text);
        let mut named = class.map_or(source.path.clone(), |class| source.path.with_file_name(class));
        named.set_extension("java");
        if self.sources.files.contains(&named) {
            return Ok(from_here(&source.path));
        }
        fs::rename(self.folder.join(&source.path), self.folder.join(&named))?;
        Ok(from_here(&named))
    }

    /// The compiled class that has a method called `main`, with its package.
    fn java_class(&self) -> Option<String> {
        let root = self.folder.join(OURS);
        // A class file holds each name after its length, in two bytes.
        let has_main = |path: &Path| fs::read(path).is_ok_and(|class| class.windows(6).any(|at| at == b"\0\x04main"));
        let files = WalkDir::new(&root).sort_by_file_name().into_iter().flatten().map(walkdir::DirEntry::into_path);
        let is_declared = |path: &Path| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            self.main.text.contains(&format!("class {name}"))
        };
        let class = files.filter(|path| has_main(path)).min_by_key(|path| !is_declared(path))?.with_extension("");
        Some(Vec::from_iter(class.strip_prefix(&root).ok()?.iter().map(|part| part.to_string_lossy())).join("."))
    }
}

/// A path that cannot be taken for an option, whatever the file is called.
pub(crate) fn from_here(path: &Path) -> PathBuf {
    Path::new(".").join(path)
}

fn ours(name: &str) -> PathBuf {
    Path::new(OURS).join(name)
}

fn executable() -> PathBuf {
    ours("program").with_extension(env::consts::EXE_EXTENSION)
}

fn first_group<'a>(pattern: &str, text: &'a str) -> Option<&'a str> {
    Some(Regex::new(pattern).expect("the patterns are constants").captures(text)?.get(1)?.as_str())
}
