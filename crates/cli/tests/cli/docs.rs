//! The commands that the manual and `--help` show.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{queens, stdout};

/// The README and the manual.
fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([root.join("README.md")]).map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

/// The lines of every block of this language.
fn blocks(language: &str) -> Vec<Vec<String>> {
    let mut blocks = Vec::new();
    for (_, page) in pages() {
        let mut lines = page.lines();
        while lines.any(|line| line.strip_prefix("```") == Some(language)) {
            blocks.push(lines.by_ref().take_while(|&line| line != "```").map(String::from).collect());
        }
    }
    blocks
}

/// The arguments of each `queens` command in a line of shell, up to any pipe, redirection or comment.
fn commands(line: &str) -> Vec<Vec<String>> {
    let line = line.replace("cargo run --release --", "queens");
    let words = shlex::split(&line).unwrap_or_default();
    let commands =
        words.split(|word| ["|", "&&", ";"].contains(&word.as_str())).filter_map(|words| words.split_first());
    let arguments = commands.filter(|(program, _)| *program == "queens").map(|(_, arguments)| arguments);
    arguments.map(|words| words.iter().take_while(|word| !word.starts_with(['>', '<'])).cloned().collect()).collect()
}

/// Asserts that the arguments are understood: clap reads them in order, and reaches `--help` only if they are.
fn assert_understood(arguments: &[String]) {
    queens("").args(arguments).arg("--help").assert().success();
}

#[cfg(unix)]
#[test]
fn console_blocks_print_what_they_show() {
    let folder = Path::new(env!("CARGO_BIN_EXE_queens")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let blocks = blocks("console");
    assert!(blocks.len() >= 5);
    for block in blocks {
        let scratch = tempfile::tempdir().unwrap();
        for shown in block.chunk_by(|_, next| !next.starts_with("$ ")) {
            let command = shown[0].strip_prefix("$ ").expect("a block starts with a command");
            let output = std::process::Command::new("sh")
                .args(["-c", command])
                .env("PATH", &path)
                .current_dir(&scratch)
                .output()
                .unwrap();
            assert_ne!(output.status.code(), Some(2), "{command}: {}", String::from_utf8_lossy(&output.stderr));
            assert_eq!(String::from_utf8_lossy(&output.stdout).lines().collect::<Vec<_>>(), shown[1..], "{command}");
        }
    }
}

#[test]
fn the_arguments_in_shell_blocks_are_understood() {
    let shown: Vec<_> = blocks("sh").concat().iter().flat_map(|line| commands(line)).collect();
    assert!(shown.len() >= 10);
    shown.iter().for_each(|arguments| assert_understood(arguments));
    queens("count 8 --no-such-flag --help").assert().code(2);
}

#[test]
fn every_command_has_an_example_that_is_understood() {
    let mut paths = vec![String::new()];
    while let Some(path) = paths.pop() {
        let help = stdout(&format!("{path} --help"));
        let section = |title: &'static str| {
            help.lines().skip_while(move |line| !line.starts_with(title)).skip(1).take_while(|line| !line.is_empty())
        };
        let examples: Vec<_> = section("Example").flat_map(commands).collect();
        assert!(!examples.is_empty(), "queens {path} --help has no example");
        examples.iter().for_each(|arguments| assert_understood(arguments));
        let names =
            section("Commands").filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
        paths.extend(names.map(|name| format!("{path} {name}")));
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(path.with_file_name(target).exists(), "{} links to {target}", path.display());
        }
    }
}
