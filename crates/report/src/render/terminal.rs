//! The heart of the report as plain text.

use comfy_table::{CellAlignment, presets};
use textwrap::WordSplitter;

use super::document::Table;
use super::{complexity, findings, first, tables};
use crate::Results;

const WIDTH: usize = 100;

/// The complexity table, what more cores add, the findings and the first solutions, for a terminal.
pub fn terminal(results: &Results) -> String {
    let mut parts = Vec::new();
    if !results.rows.is_empty() {
        let [words, mut numbers] = complexity::halves(results);
        numbers.header.iter_mut().for_each(|name| *name = name.replace(' ', "\n"));
        parts.extend([plain_table(&words), plain_table(&numbers), wrap(&complexity::caption(results), "")]);
        parts.extend([tables::threads(results), tables::kernels(results)].iter().flatten().map(plain_table));
        parts.extend(list(&findings::steps(results)));
    }
    if !results.first.is_empty() {
        parts.extend(first::summary(&results.first).map(|table| format!("{}\n{}", table.title, plain_table(&table))));
        parts.push(wrap(&first::caption(results), ""));
        parts.extend(list(&first::steps(&results.first)));
    }
    parts.extend(findings::cautions(results).iter().map(|caution| wrap(&format!("Caution. {caution}"), "")));
    parts.join("\n\n").replace('\u{a0}', " ")
}

/// A table as columns of plain text.
pub fn plain_table(table: &Table) -> String {
    let mut plain = comfy_table::Table::new();
    plain.load_style(presets::NOTHING).set_header(&table.header).add_rows(&table.rows);
    for (index, column) in plain.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if table.is_text(index) { CellAlignment::Left } else { CellAlignment::Right });
    }
    plain.trim_fmt()
}

fn list(items: &[String]) -> Option<String> {
    items.iter().map(|item| wrap(&format!("- {item}"), "  ")).reduce(|above, item| above + "\n" + &item)
}

fn wrap(text: &str, indent: &str) -> String {
    let whole_words = textwrap::Options::new(WIDTH).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, whole_words.subsequent_indent(indent))
}
