//! Builds and runs programs that are not trusted.
//!
//! All happens under one temporary folder. A program's files are copied there and built, and each run gets a new copy
//! of the result, so no run can leave anything for the next.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{env, fs};

use tempfile::TempDir;

use crate::language::Language;
use crate::limits::MEGABYTE;
use crate::process::{Access, Cell, Launch, behind_a_gate};
use crate::recipe::{Line, Recipe};
use crate::sources::{self, Sources};
use crate::template::Template;
use crate::toolchain::Toolchain;
use crate::{BuildError, Ending, Error, Limits, Run, Stop};

const BUILD_TIME: Duration = Duration::from_secs(30);
/// A compiler's first build may be slow: Go compiles its standard library then.
const TRIAL_TIME: Duration = Duration::from_secs(180);
const SHOWN_MESSAGES: usize = 3000;
/// The folders in a scratch folder: the program's files, and its home.
const WORK: &str = "work";
const HOME: &str = "home";

/// How a [`Workshop`] treats every program.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Leaves programs free to reach files and the network. They still have their limits.
    pub unconfined: bool,
    /// Folders that no program may read, wherever they lie. The user's home is always one.
    pub hidden: Vec<PathBuf>,
    /// Files and folders that every program may read, beside the system's and its compiler's.
    pub readable: Vec<PathBuf>,
    /// A shell command for programs in other languages, with `{file}` and `{n}`.
    pub command: Option<String>,
    /// Of two Python functions, calls the one that counts rather than the one that lists.
    pub only_counts: bool,
    /// What one run may use.
    pub limits: Limits,
}

/// A place to build programs in. Dropping it removes all that they wrote.
pub struct Workshop {
    setup: Setup,
    template: Option<Template>,
    root: TempDir,
    /// Each is found and tried when it is first needed.
    toolchains: HashMap<Language, Mutex<Option<Result<Toolchain, String>>>>,
}

/// A program that has been built.
pub struct Program<'a> {
    workshop: &'a Workshop,
    built: TempDir,
    /// `None` if the user's command runs it.
    line: Option<Line>,
    tools: Vec<Toolchain>,
    main: PathBuf,
    language: Option<Language>,
}

/// One process of a build or a run.
struct Step<'a> {
    line: Line,
    input: String,
    scratch: &'a Path,
    tools: &'a [Toolchain],
    limits: Limits,
    /// Whether it may make a program.
    links: bool,
    /// Another folder that it may write in.
    cache: Option<PathBuf>,
}

impl Workshop {
    /// It fails if programs should be confined and cannot be, or if the command's interpreter is missing.
    pub fn new(mut setup: Setup) -> Result<Self, Error> {
        let root = private_folder(&env::temp_dir())?;
        let hidden = setup.hidden.iter().cloned().chain(env::home_dir()).chain([root.path().into()]);
        // A service's home may be the root of the file system, or the folder of its programs.
        let is_system = |path: &Path| path.parent().is_none() || path.ends_with("bin") || path.ends_with("sbin");
        setup.hidden = hidden.flat_map(fs::canonicalize).filter(|path| !is_system(path)).collect();
        let template = setup.command.as_deref().map(Template::new);
        if let Some(missing) =
            template.as_ref().and_then(Template::interpreter).filter(|name| which::which(name).is_err())
        {
            return Err(Error::Tool(format!(
                "the command needs `{missing}`, which is not installed or not on the PATH"
            )));
        }
        let toolchains = Language::ALL.into_iter().map(|language| (language, Mutex::default())).collect();
        let workshop = Self { setup, template, root, toolchains };
        if !workshop.setup.unconfined {
            let (scratch, line) = (workshop.scratch()?, ["/bin/sh", "-c", ":"].map(Into::into).into());
            let (scratch, limits) = (scratch.path(), Limits::default());
            let step = Step { line, input: String::new(), scratch, tools: &[], limits, links: false, cache: None };
            workshop.run(step, &|| false)?;
        }
        Ok(workshop)
    }

    /// Builds a file, or a folder of them.
    pub fn build(&self, handed_in: &Path, stop: Stop<'_>) -> Result<Program<'_>, BuildError> {
        let built = self.scratch()?;
        let sources = Sources::copy(handed_in, &built.path().join(WORK))?;
        let main = sources.main_file().ok_or_else(|| BuildError::unbuilt("it has no files"))?.to_owned();
        if let Some(template) = self.template.as_ref().filter(|template| template.suits(&sources)) {
            let tools = self.tools_named_in(template, stop)?;
            return Ok(Program { workshop: self, built, line: None, tools, main, language: None });
        }
        let unknown =
            "it has no file in Python, C, C++, Java, JavaScript, Rust or Go, and no command was given to run it";
        let language = sources.main().ok_or_else(|| BuildError::unbuilt(unknown))?.language;
        self.compile(built, &sources, self.toolchain(language, stop)?, BUILD_TIME, stop)
    }

    fn compile(
        &self,
        built: TempDir,
        sources: &Sources,
        mut toolchain: Toolchain,
        time: Duration,
        stop: Stop<'_>,
    ) -> Result<Program<'_>, BuildError> {
        let main = sources.main().expect("only files of a known language are compiled");
        let (compiler, folder) = (toolchain.compiler.clone(), built.path().join(WORK));
        let recipe = Recipe { sources, main, compiler: &compiler, folder: &folder };
        // Go's compiler runs none of the code that it builds, so its builds can share the standard library.
        let cache = (main.language == Language::Go).then(|| self.root.path().join("go"));
        cache.iter().try_for_each(fs::create_dir_all)?;
        let usual = Limits::default();
        let limits = Limits { time, memory: 2048 * MEGABYTE, tasks: 4 * usual.tasks, ..usual };
        let (line, tools) = (recipe.build()?, &[toolchain.clone()]);
        let step = Step { line, input: String::new(), scratch: built.path(), tools, limits, links: true, cache };
        let run = self.run(step, stop)?;
        if run.ending.code() != Some(0) {
            return Err(failed_build(&run));
        }
        let line = recipe.run(run.stdout.whole().unwrap_or_default(), self.setup.only_counts, self.setup.limits.memory);
        let line = Some(line.ok_or_else(|| BuildError::unbuilt("it has no `main` method"))?);
        toolchain.environment.extend(recipe.environment());
        let (main, language) = (main.path.clone(), Some(main.language));
        Ok(Program { workshop: self, built, line, tools: vec![toolchain], main, language })
    }

    fn toolchain(&self, language: Language, stop: Stop<'_>) -> Result<Toolchain, Error> {
        let mut known = self.toolchains[&language].lock().unwrap_or_else(PoisonError::into_inner);
        let found = match known.take() {
            Some(found) => found,
            None => match Toolchain::find(language, stop).and_then(|found| self.try_out(language, found, stop)) {
                Err(Error::Tool(fault)) => Err(fault),
                found => Ok(found?),
            },
        };
        known.insert(found).clone().map_err(Error::Tool)
    }

    /// Builds and runs a program of our own, so that nobody is blamed for a compiler that does not work here.
    fn try_out(&self, language: Language, toolchain: Toolchain, stop: Stop<'_>) -> Result<Toolchain, Error> {
        let (written, built, facts) = (self.scratch()?, self.scratch()?, language.facts());
        let file = written.path().join("trial").with_extension(facts.extensions[0]);
        sources::write(&file, facts.trial.as_bytes())?;
        let program = Sources::copy(&file, &built.path().join(WORK))
            .and_then(|sources| self.compile(built, &sources, toolchain.clone(), TRIAL_TIME, stop));
        let fault = match program {
            Ok(program) => match program.run(1, Limits { time: TRIAL_TIME, ..self.setup.limits }, stop)? {
                run if run.ending.code() == Some(0) && run.stdout.start(100) == "1" => return Ok(toolchain),
                run => format!("it {}: {} {}", run.ending, run.stdout.end(300), run.stderr.end(300)),
            },
            Err(BuildError::Unbuilt { reason, .. }) => reason,
            Err(BuildError::Other(error)) => return Err(error),
        };
        let (compiler, how) = (toolchain.compiler.display(), if self.setup.unconfined { "" } else { ", confined" });
        Err(Error::Tool(format!("{compiler} cannot build and run even a one-line {language} program{how}: {fault}")))
    }

    /// Each program or file that the user's command names, and for a known language the real tool behind that name.
    fn tools_named_in(&self, template: &Template, stop: Stop<'_>) -> Result<Vec<Toolchain>, Error> {
        let (mut known, mut others) = (Vec::new(), Vec::new());
        for word in template.words() {
            let languages = Language::ALL.into_iter().filter(|language| language.has_tool(word));
            for found in languages.map(|language| self.toolchain(language, stop)) {
                match found {
                    Err(Error::Tool(_)) => {}
                    found => known.push(found?),
                }
            }
            if Path::new(word).is_absolute() && Path::new(word).is_file() {
                others.push(Toolchain::of(word.into()));
            } else if !word.contains('/') {
                others.extend(which::which(word).map(Toolchain::of));
            }
        }
        Ok([known, others].concat())
    }

    fn scratch(&self) -> Result<TempDir, Error> {
        let scratch = private_folder(self.root.path())?;
        [WORK, HOME].iter().try_for_each(|name| fs::create_dir(scratch.path().join(name)))?;
        Ok(scratch)
    }

    fn run(&self, step: Step<'_>, stop: Stop<'_>) -> Result<Run, Error> {
        let Step { line, input, scratch, tools, limits, links, cache } = step;
        let (work, home) = (scratch.join(WORK), scratch.join(HOME));
        let mut command = behind_a_gate(&work.join(&line[0]), &limits);
        command.args(&line[1..]).current_dir(&work);
        // Windows starts no program without some of its variables.
        if cfg!(unix) {
            let folders = tools.iter().filter_map(|tool| tool.compiler.parent());
            let path = env::join_paths(folders.chain(["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new)));
            command.env_clear().env("PATH", path.map_err(std::io::Error::other)?);
        }
        command.envs([("HOME", &home), ("TMPDIR", &home)]).envs([("LANG", "C.UTF-8"), ("PYTHONUTF8", "1")]);
        command.envs(tools.iter().flat_map(|tool| tool.environment.iter().cloned()));
        if let Some(cache) = &cache {
            command.env("GOCACHE", cache).envs([("CGO_ENABLED", "0"), ("GOTOOLCHAIN", "local"), ("GOPROXY", "off")]);
        }
        let access = (!self.setup.unconfined).then(|| Access {
            readable: tools.iter().flat_map(|tool| &tool.readable).chain(&self.setup.readable).cloned().collect(),
            writable: cache.into_iter().chain([scratch.into()]).collect(),
            hidden: self.setup.hidden.clone(),
            links,
        });
        let cell = Some(Cell { limits: &limits, scratch, access });
        let mut run = Launch { command, input, time: limits.time, kept: limits.output, cell }.run(stop)?;
        run.stderr.forget(format!("{}{}", work.display(), std::path::MAIN_SEPARATOR));
        Ok(run)
    }
}

impl Program<'_> {
    /// The file in which it starts, from the folder that was handed in.
    pub fn main(&self) -> &Path {
        &self.main
    }

    /// The name of its language, unless the user's command runs it.
    pub fn language(&self) -> Option<String> {
        self.language.map(|language| language.to_string())
    }

    /// Runs it once, in a new scratch folder, with `n` as its argument and on stdin.
    pub fn run(&self, n: usize, limits: Limits, stop: Stop<'_>) -> Result<Run, Error> {
        let scratch = self.workshop.scratch()?;
        sources::copy_folder(&self.built.path().join(WORK), &scratch.path().join(WORK))?;
        let line = match (&self.line, &self.workshop.template) {
            (Some(line), _) => line.iter().cloned().chain([n.to_string().into()]).collect(),
            (None, template) => template.iter().flat_map(|template| template.line(&self.main, n)).collect(),
        };
        // The user's command may compile before it runs.
        let (input, links) = (format!("{n}\n"), self.line.is_none());
        let step = Step { line, input, scratch: scratch.path(), tools: &self.tools, limits, links, cache: None };
        self.workshop.run(step, stop)
    }
}

fn failed_build(run: &Run) -> BuildError {
    let messages = format!("{}\n{}", run.stderr.start(SHOWN_MESSAGES), run.stdout.start(SHOWN_MESSAGES));
    let mut lines = messages.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let is_the_error = |line: &&str| ["error:", "error[", "Error", "undefined"].iter().any(|word| line.contains(word));
    let reason = match (run.ending, lines.clone().find(is_the_error).or_else(|| lines.next())) {
        (Ending::Exited(_), Some(first)) => {
            format!("it does not compile: {}", String::from_iter(first.chars().take(200)))
        }
        (ending, _) => format!("its build {ending}"),
    };
    BuildError::Unbuilt { reason, messages: messages.trim().into() }
}

/// A new folder that other users cannot enter.
fn private_folder(parent: &Path) -> std::io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("queens-").tempdir_in(parent)
}
