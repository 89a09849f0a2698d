//! `README.md`: the report in GitHub's Markdown.

use super::MARK;
use super::document::{Block, Table, anchor};

pub(super) fn render(blocks: &[Block]) -> String {
    let parts: Vec<String> = blocks.iter().map(block).collect();
    format!("<!-- {MARK} from results.json. -->\n\n# N-Queens, measured\n\n{}\n", parts.join("\n\n"))
}

fn block(block: &Block) -> String {
    match block {
        Block::Contents(titles) => {
            titles.iter().map(|title| format!("- [{title}](#{})", anchor(title))).collect::<Vec<_>>().join("\n")
        }
        Block::Section(title) => format!("## {title}"),
        Block::Subsection(title) => format!("### {}", escape(title)),
        Block::Paragraph(text) | Block::Note(text) => escape(text),
        Block::Caution(text) => format!("> **Caution.** {}", escape(text)),
        Block::List(items) => items.iter().map(|item| format!("- {}", escape(item))).collect::<Vec<_>>().join("\n"),
        Block::Table(contents) => table(contents),
        Block::Figures(figures) => figures
            .iter()
            .map(|figure| format!("![{}]({})\n\n{}", escape(&figure.title), figure.file, escape(figure.caption)))
            .collect::<Vec<_>>()
            .join("\n\n"),
    }
}

fn table(table: &Table) -> String {
    let line = |cells: &Vec<String>| cells.iter().fold("|".to_owned(), |line, cell| line + " " + &escape(cell) + " |");
    let rule: String =
        (0..table.header.len()).map(|column| if table.is_text(column) { "---|" } else { "--:|" }).collect();
    let lines = [line(&table.header), format!("|{rule}")].into_iter().chain(table.rows.iter().map(line));
    lines.collect::<Vec<_>>().join("\n")
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => escaped.extend(['\\', character]),
            _ if character.is_control() => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    escaped
}
