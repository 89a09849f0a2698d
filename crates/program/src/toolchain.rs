//! Finds a language's compiler or interpreter, and the folders that it needs.
//!
//! What is on the `PATH` is often a version manager's stand-in, as with pyenv, rustup and asdf, which would need the
//! user's home and environment. So each is asked once, unconfined, where the real one is.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use crate::language::Language;
use crate::limits::MEGABYTE;
use crate::printed::decode;
use crate::process::Launch;
use crate::{Error, Stop};

const PATIENCE: Duration = Duration::from_secs(60);
const WHERE_IS_PYTHON: &str = "import site, sys; print(sys.executable, sys.base_prefix, site.getuserbase(), site.getusersitepackages(), sep='\\n')";

#[derive(Clone, Debug, Default)]
pub(crate) struct Toolchain {
    pub compiler: PathBuf,
    pub readable: Vec<PathBuf>,
    pub environment: Vec<(&'static str, PathBuf)>,
}

impl Toolchain {
    pub(crate) fn find(language: Language, stop: Stop<'_>) -> Result<Self, Error> {
        let names = language.facts().compilers;
        let missing =
            || Error::Tool(format!("{language} needs `{}`, which is not installed or not on the PATH", names[0]));
        let found = names.iter().find_map(|name| which::which(name).ok()).ok_or_else(missing)?;
        let ask = |arguments: &[&str]| ask(&found, arguments, stop);
        let within = |root: &str, name: &str| {
            let compiler = Path::new(root.trim()).join("bin").join(name).with_extension(env::consts::EXE_EXTENSION);
            Self::of(compiler)
        };
        Ok(match language {
            Language::C | Language::Cpp => Self::of(found),
            Language::JavaScript => Self::of(ask(&["-p", "process.execPath"])?.trim().into()),
            Language::Rust => within(&ask(&["--print", "sysroot"])?, "rustc"),
            Language::Java => {
                let settings = ask(&["-J-XshowSettings:properties", "-version"])?;
                let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
                // Java 8 calls a folder inside the kit its home.
                within(home.ok_or_else(missing)?.trim_end_matches("jre"), "javac")
            }
            Language::Go => {
                let root = PathBuf::from(ask(&["env", "GOROOT"])?.trim());
                let own = Some(root.join("bin/go")).filter(|own| own.exists());
                let mut toolchain = Self::of(own.unwrap_or(found));
                toolchain.readable.push(root.clone());
                toolchain.environment.push(("GOROOT", root));
                toolchain
            }
            Language::Python => {
                let answer = ask(&["-c", WHERE_IS_PYTHON])?;
                let [real, base, user, packages, ..] = Vec::from_iter(answer.lines())[..] else {
                    return Err(missing());
                };
                let mut toolchain = Self::of(real.into());
                toolchain.readable.extend(installed_in(Path::new(base)).chain([packages.into()]));
                toolchain.environment.push(("PYTHONUSERBASE", user.into()));
                toolchain
            }
        })
    }

    /// A program, and what was installed with it or with the program that it links to.
    pub(crate) fn of(compiler: PathBuf) -> Self {
        let mut readable = Vec::new();
        for program in [compiler.clone()].into_iter().chain(fs::canonicalize(&compiler)) {
            let prefix = program.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
            readable.extend(prefix.into_iter().flat_map(installed_in));
            readable.push(program);
        }
        Self { compiler, readable, environment: Vec::new() }
    }
}

/// The parts of an installation that hold code. The whole may be `~/.local` or `~/.cargo`, which hold secrets too.
fn installed_in(prefix: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_code = |name: &str| {
        ["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"].contains(&name) || name.contains("-linux-")
    };
    let entries = fs::read_dir(prefix).into_iter().flatten().flatten();
    entries.filter(move |entry| is_code(&entry.file_name().to_string_lossy())).map(|entry| entry.path())
}

/// What a tool of the user's own prints. Java answers on stderr.
fn ask(tool: &Path, arguments: &[&str], stop: Stop<'_>) -> Result<String, Error> {
    // In the user's folder, which may be the class's, a file could stand in for one of the tool's own.
    let (mut command, empty) = (Command::new(tool), tempfile::tempdir()?);
    command.args(arguments).current_dir(&empty);
    let run = Launch { command, input: String::new(), time: PATIENCE, kept: MEGABYTE, cell: None }.run(stop)?;
    if run.ending.code() != Some(0) {
        return Err(Error::Tool(format!(
            "{} does not work: it {}: {}",
            tool.display(),
            run.ending,
            run.stderr.end(300)
        )));
    }
    Ok(decode(run.stdout.whole().unwrap_or_default()) + &run.stderr.start(usize::MAX))
}
