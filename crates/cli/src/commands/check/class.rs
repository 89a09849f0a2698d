//! `check` on several answers: a line for each.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use queens::grade::{Outcome as Word, Task, Verdict};
use queens_report::as_text;
use walkdir::{DirEntry, WalkDir};

use super::{Format, explained, json, judged, printable, remarks, status};
use crate::{Outcome, output};

#[derive(serde::Serialize)]
struct Line {
    file: String,
    verdict: &'static str,
    boards: usize,
    reason: String,
}

#[derive(serde::Serialize)]
struct Named<'a> {
    file: &'a str,
    #[serde(flatten)]
    verdict: &'a Verdict,
}

pub(super) fn run(paths: &[PathBuf], format: Format, task: &Task) -> Result<Outcome> {
    let (mut lines, mut worst) = (Vec::new(), Word::Right);
    for (path, obstacle) in paths.iter().flat_map(|path| answers(path)) {
        let (file, verdict) =
            (path.display().to_string(), obstacle.map_or_else(|| judged(&path, task), Verdict::unreadable));
        remarks(&verdict, &format!("{}: ", printable(&file)));
        if format == Format::Verdict {
            output::unless_closed(output::print(|out| json(out, &Named { file: &file, verdict: &verdict })))?;
        }
        worst = worst.max(verdict.outcome());
        let (word, boards) = (verdict.outcome().name(), verdict.boards_read());
        lines.push(Line { file, verdict: word, boards, reason: explained(&verdict) });
    }
    output::unless_closed(output::print(|out| match format {
        Format::Text => text(out, &lines),
        Format::Json => json(out, &lines),
        Format::Csv => csv(out, &lines),
        Format::Verdict => Ok(()),
    }))?;
    Ok(status(worst))
}

/// A file, or the files in and below a folder in the order of their names, but for hidden ones. Whatever cannot be an
/// answer comes with the reason, so that no student goes missing.
fn answers(path: &Path) -> Vec<(PathBuf, Option<String>)> {
    if !path.is_dir() {
        return vec![(path.into(), None)];
    }
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown).peekable();
    let mut answers = Vec::new();
    while let Some(entry) = entries.next() {
        let next_depth = entries.peek().map(|next| next.as_ref().map_or(usize::MAX, DirEntry::depth));
        answers.extend(match entry {
            Err(error) => Some((error.path().unwrap_or(path).into(), Some(format!("cannot read the folder: {error}")))),
            Ok(entry) if entry.path().is_file() => Some((entry.into_path(), None)),
            // A link to a folder could lead round in a circle, and a pipe could never end.
            Ok(entry) if entry.depth() > 0 && !entry.file_type().is_dir() => {
                Some((entry.into_path(), Some("it is not an ordinary file or folder".into())))
            }
            Ok(folder) if next_depth > Some(folder.depth()) => None,
            Ok(folder) => Some((folder.into_path(), Some("the folder holds no files".into()))),
        });
    }
    answers
}

fn text(out: &mut dyn Write, lines: &[Line]) -> io::Result<()> {
    let width = lines.iter().map(|line| line.file.chars().count()).max().unwrap_or(0).min(60);
    for Line { file, verdict, reason, .. } in lines {
        writeln!(out, "{:width$}  {verdict:10}  {}", printable(file), printable(reason))?;
    }
    out.flush()?;
    let count = |word: Word| lines.iter().filter(|line| line.verdict == word.name()).count();
    let [right, wrong, unreadable] = [Word::Right, Word::Wrong, Word::Unreadable].map(count);
    output::note(format_args!("{right} right, {wrong} wrong, {unreadable} unreadable"));
    Ok(())
}

fn csv(out: &mut dyn Write, lines: &[Line]) -> io::Result<()> {
    // Without a byte-order mark, Excel garbles any name that is not ASCII.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    for line in lines {
        writer.serialize(Line { file: as_text(&line.file), reason: as_text(&line.reason), ..*line })?;
    }
    out.write_all(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
