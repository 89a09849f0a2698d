//! The languages that are built by their extension.

use std::fmt;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Language {
    Python,
    Cpp,
    C,
    Java,
    Rust,
    Go,
    JavaScript,
}

pub(crate) struct Facts {
    name: &'static str,
    /// The usual one first.
    pub extensions: &'static [&'static str],
    /// The commands that build it. The first that is installed is used.
    pub compilers: &'static [&'static str],
    /// Other commands that show a command line to be meant for it.
    pub other_tools: &'static [&'static str],
    /// A pattern for a file in which a program starts.
    pub start: &'static str,
    /// A program that prints 1, by which a broken compiler is told from a broken program.
    pub trial: &'static str,
}

impl Language {
    pub(crate) const ALL: [Self; 7] =
        [Self::Python, Self::Cpp, Self::C, Self::Java, Self::Rust, Self::Go, Self::JavaScript];

    pub(crate) fn of(file: &Path) -> Option<Self> {
        let extension = file.extension()?.to_str()?.to_ascii_lowercase();
        Self::ALL.into_iter().find(|language| language.facts().extensions.contains(&extension.as_str()))
    }

    /// Whether `word` is one of its commands, with or without a folder and a version: `/usr/bin/python3.12`.
    pub(crate) fn has_tool(self, word: &str) -> bool {
        let bare = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit() || ".-".contains(c)).to_owned();
        let (facts, word) = (self.facts(), bare(word.rsplit('/').next().unwrap_or(word)));
        facts.compilers.iter().chain(facts.other_tools).any(|tool| bare(tool) == word)
    }

    pub(crate) fn facts(self) -> Facts {
        match self {
            Self::Python => Facts {
                name: "Python",
                extensions: &["py"],
                compilers: &["python3", "python"],
                other_tools: &["pypy"],
                start: r"__main__|\bargv\b|\binput\s*\(|\bstdin\b",
                trial: "print(1)",
            },
            Self::Cpp => Facts {
                name: "C++",
                extensions: &["cpp", "cc", "cxx", "c++"],
                compilers: &["c++", "g++", "clang++"],
                other_tools: &["make", "cmake"],
                start: r"\bmain\s*\(",
                trial: "#include <cstdio>\nint main() { std::puts(\"1\"); }",
            },
            Self::C => Facts {
                name: "C",
                extensions: &["c"],
                compilers: &["cc", "gcc", "clang"],
                other_tools: &["make", "cmake"],
                start: r"\bmain\s*\(",
                trial: "#include <stdio.h>\nint main(void) { puts(\"1\"); }",
            },
            Self::Java => Facts {
                name: "Java",
                extensions: &["java"],
                compilers: &["javac"],
                other_tools: &["java"],
                start: r"\bvoid\s+main\s*\(",
                trial: "class Trial { public static void main(String[] n) { System.out.println(1); } }",
            },
            Self::Rust => Facts {
                name: "Rust",
                extensions: &["rs"],
                compilers: &["rustc"],
                other_tools: &["cargo"],
                start: r"\bfn\s+main\s*\(",
                trial: "fn main() { println!(\"1\"); }",
            },
            Self::Go => Facts {
                name: "Go",
                extensions: &["go"],
                compilers: &["go"],
                other_tools: &[],
                start: r"\bfunc\s+main\s*\(",
                trial: "package main\nimport \"fmt\"\nfunc main() { fmt.Println(1) }",
            },
            Self::JavaScript => Facts {
                name: "JavaScript",
                extensions: &["js", "mjs", "cjs"],
                compilers: &["node", "nodejs"],
                other_tools: &["deno", "bun"],
                start: r"\bargv\b|\bstdin\b|readFileSync",
                trial: "console.log('1')",
            },
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.facts().name)
    }
}
