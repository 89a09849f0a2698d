//! The heart of the report as plain text.

use comfy_table::{CellAlignment, presets};

use super::document::Table;
use super::{complexity, findings, tables};
use crate::Results;

const WIDTH: usize = 100;

/// The complexity table, what more cores add, and the findings, for a terminal.
pub fn terminal(results: &Results) -> String {
    let [words, mut numbers] = complexity::halves(results);
    numbers.header.iter_mut().for_each(|name| *name = name.replacen(' ', "\n", 1).replace('\u{a0}', " "));

    let mut parts = vec![plain_table(&words), plain_table(&numbers), wrap(&complexity::caption(results), "")];
    parts.extend([tables::threads(results), tables::kernels(results)].iter().flatten().map(plain_table));
    let steps = findings::steps(results).into_iter().map(|step| wrap(&format!("- {step}"), "  "));
    parts.extend(steps.reduce(|above, step| above + "\n" + &step));
    parts.extend(findings::cautions(results).iter().map(|caution| wrap(&format!("Caution. {caution}"), "")));
    parts.join("\n\n")
}

pub(crate) fn plain_table(table: &Table) -> String {
    let mut plain = comfy_table::Table::new();
    plain.load_style(presets::NOTHING).set_header(&table.header).add_rows(&table.rows);
    for (index, column) in plain.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if table.is_text(index) { CellAlignment::Left } else { CellAlignment::Right });
    }
    plain.trim_fmt()
}

fn wrap(text: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => *line += &format!(" {word}"),
            Some(_) => lines.push(format!("{indent}{word}")),
            None => lines.push(word.into()),
        }
    }
    lines.join("\n")
}
