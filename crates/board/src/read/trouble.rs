//! Text that is no answer, whatever numbers and boards stand in it: a crash, or a program's source.

use super::captions::quoted;
use super::text::Line;
use super::{Step, refuse};

/// What runtimes, shells and tests print when a program fails, in lower case.
const CRASHES: [&str; 21] = [
    "traceback (most",
    "exception in thread",
    "unhandled exception",
    "uncaught ",
    "panicked at",
    "panic: ",
    "fatal error",
    "runtime error",
    "segmentation fault",
    "bus error",
    "floating point exception",
    "core dumped",
    "stack overflow",
    "stack smashing",
    "out of memory",
    "terminate called",
    "assertion ",
    ": error: ",
    "sanitizer:",
    "timed out",
    "time limit exceeded",
];
/// The same, at the start of a line.
const LAST_WORDS: [&str; 7] = ["error:", "error in ", "exception", "aborted", "killed", "terminated", "interrupted"];
/// How lines of the usual languages start. Those of the second list are words too, and need code's punctuation.
const DIRECTIVES: &str = "import #include #define #!/ package letting \"\"\" puts";
const KEYWORDS: &str = "def class using public static void int fn func function const let var return for while if";
const CALLS: [&str; 7] = ["print(", "printf(", "println(", "println!(", "console.log(", "cout <<", "echo "];

/// Refuses lines among which is a crash or source code.
pub(super) fn check<'a>(lines: impl Iterator<Item = Line<'a>>) -> Step {
    // No sign is as short as two letters, and a listing has millions of lines with fewer.
    let has_words = |line: &Line<'_>| {
        line.text.bytes().filter(u8::is_ascii_lowercase).nth(1).is_some() || line.text.contains("ERR")
    };
    for line in lines.filter(has_words) {
        let text = line.text.trim();
        if is_crash(text) {
            refuse!(line.number(), "{} shows that the program failed, so this is no answer", quoted(text));
        } else if is_source(text) {
            refuse!(line.number(), "{} is source code; run the program, and check what it prints", quoted(text));
        }
    }
    Ok(())
}

fn is_crash(text: &str) -> bool {
    // `IndexError: …` and `java.lang.StackOverflowError`.
    let is_thrown = |word: &str| {
        ["Error", "Exception", "Interrupt"].iter().any(|end| word.len() > end.len() && word.ends_with(end))
    };
    let lower = text.to_ascii_lowercase();
    let is_denied =
        lower == "error:" || [": 0", ": none", ": null", ": false", ": no"].iter().any(|end| lower.ends_with(end));
    let is_named =
        CRASHES.iter().any(|sign| lower.contains(sign)) || LAST_WORDS.iter().any(|sign| lower.starts_with(sign));
    is_named && !is_denied || text.split(|c: char| !c.is_alphabetic()).any(is_thrown)
}

fn is_source(text: &str) -> bool {
    let first = text.split([' ', '<']).next().unwrap_or_default();
    let is_directive =
        |start: &str| first == start || !start.starts_with(char::is_alphabetic) && first.starts_with(start);
    let is_punctuated = text.ends_with([';', '{']) || text.ends_with("):") || first == "class" && text.ends_with(':');
    // After a prompt it is what somebody typed, and the answer follows.
    let is_typed = text.starts_with('>') || text.contains("$ ") || text.starts_with("In [");
    let is_call = !is_typed && CALLS.iter().any(|call| text.contains(call));
    is_call || DIRECTIVES.split(' ').any(is_directive) || is_punctuated && KEYWORDS.split(' ').any(|word| word == first)
}
