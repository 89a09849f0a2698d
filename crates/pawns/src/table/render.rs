//! A table as files: Markdown to read, CSV to load, and drawings.

use std::fmt::Display;

use queens_board::{Format, Surface, Writer};
use queens_folder::Generated;
use serde::Serialize;

use super::{Entry, Table, Verdict};

pub(super) const MARKDOWN: &str = "README.md";
/// How the Markdown and the drawings of every format begin, by which they are told from a user's own files.
const ANY_MARK: &str = "<!-- Written by `queens pawns table`";
/// Their first line. The number is the version of the files.
const MARK: &str = "<!-- Written by `queens pawns table`, format 1. -->";
const CSV: &str = "pawns.csv";
const HEADING: &str = "surface,rows,cols,queens,most,pawns,lower_bound,proved,arrangements,distinct,paper_pawns,paper";
const BEATEN: &str = "beaten.svg";

/// Every file that a table may have.
pub(super) fn generated() -> Vec<Generated> {
    let named = [(MARKDOWN, ANY_MARK), (CSV, HEADING), (BEATEN, ANY_MARK)].map(|(name, mark)| (name.into(), mark));
    let drawings = Surface::ALL.iter().map(|&surface| (drawing(surface), ANY_MARK));
    named.into_iter().chain(drawings).map(|(name, mark)| Generated { name, mark }).collect()
}

fn drawing(surface: Surface) -> String {
    format!("{surface}.svg")
}

pub(super) fn files(table: &Table) -> Vec<(String, Vec<u8>)> {
    let mut files = vec![(MARKDOWN.into(), markdown(table).into_bytes()), (CSV.into(), csv(table))];
    for &surface in &table.surfaces {
        let squares = fullest(table, surface).filter(|entry| entry.shape.rows == entry.shape.cols);
        files.push((drawing(surface), svg("The most queens and their fewest pawns", surface, squares)));
    }
    if beaten(table).next().is_some() {
        files.push((BEATEN.into(), svg("Fewer pawns than in the paper", Surface::Plane, beaten(table))));
    }
    files
}

fn fullest(table: &Table, surface: Surface) -> impl Iterator<Item = &Entry> {
    table.entries.iter().filter(move |entry| entry.shape.surface == surface && entry.is_most())
}

fn beaten(table: &Table) -> impl Iterator<Item = &Entry> {
    table.entries.iter().filter(|entry| entry.verdict() == Some(Verdict::Beaten))
}

fn svg<'a>(heading: &str, surface: Surface, mut entries: impl Iterator<Item = &'a Entry>) -> Vec<u8> {
    let writer = Writer::new(format!("{MARK}\n").into_bytes(), Format::Svg);
    let mut writer = writer.with_surface(surface).with_heading(heading);
    let written = entries.try_for_each(|Entry { fewest, .. }| {
        writer.write_with_note(&fewest.board, if fewest.is_proved() { "" } else { "not proved fewest" })
    });
    written.and_then(|()| writer.finish()).expect("a drawing has few boards, and memory takes every write")
}

/// An entry as a line of the CSV. The names are those of [`HEADING`].
#[derive(Serialize)]
struct Record {
    surface: &'static str,
    rows: usize,
    cols: usize,
    queens: usize,
    most: bool,
    pawns: usize,
    lower_bound: usize,
    proved: bool,
    arrangements: Option<u128>,
    distinct: Option<u128>,
    paper_pawns: Option<usize>,
    paper: Option<&'static str>,
}

fn csv(table: &Table) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for entry in &table.entries {
        let Entry { shape, ref fewest, arrangements, distinct } = *entry;
        let record = Record {
            surface: shape.surface.name(),
            rows: shape.rows,
            cols: shape.cols,
            queens: fewest.queens,
            most: entry.is_most(),
            pawns: fewest.pawns,
            lower_bound: fewest.lower_bound,
            proved: fewest.is_proved(),
            arrangements,
            distinct,
            paper_pawns: entry.paper_pawns(),
            paper: entry.verdict().map(Verdict::name),
        };
        writer.serialize(record).expect("a record is flat");
    }
    writer.into_inner().expect("memory takes every write")
}

fn markdown(table: &Table) -> String {
    let size = table.size;
    let mut text = format!(
        "{MARK}\n# The maximum queens problem, up to {size}×{size}\n\n\
         Answers to the three questions that end Doug Chatham's \"The maximum queens problem with pawns\" (2016).\n\
         Boards are rows × columns. Every number is exact, and [{CSV}]({CSV}) has them all. There, the counts are blank\n\
         except for the most queens, and the paper's columns except for the most queens on the plane.\n"
    );
    if table.unfinished() > 0 {
        text += "Where time ran out, a range gives the bounds on the fewest pawns, and `?` stands for a count.\n";
    }
    if table.surfaces.contains(&Surface::Plane) {
        text += &first_question(table);
        text += &second_question(table);
    }
    let wrapped: Vec<_> = table.surfaces.iter().filter(|&&surface| surface != Surface::Plane).collect();
    if !wrapped.is_empty() {
        text += "\n## 3. What about other surfaces?\n\n\
                 Each cell is the most queens / the fewest pawns for them. The CSV has the counts.\n";
    }
    text.extend(wrapped.into_iter().map(|&surface| third_question(table, surface)));
    text
}

fn first_question(table: &Table) -> String {
    let mut text = String::from(
        "\n## 1. How many arrangements have the most queens and the fewest pawns?\n\n\
         The paper's formula is *met* where no fewer pawns will do, **beaten** where fewer will, and *impossible* where\n\
         more are needed. A dash stands where the formula falls below zero, and so gives no number of pawns.\n\n\
         | board | queens | fewest pawns | paper's pawns | formula | arrangements | up to symmetry |\n\
         |---|--:|--:|--:|---|--:|--:|\n",
    );
    for entry in fullest(table, Surface::Plane) {
        let verdict = match entry.verdict() {
            Some(Verdict::Beaten) => "**beaten**".into(),
            other => or(other.map(Verdict::name), ""),
        };
        let (queens, paper) = (entry.fewest.queens.to_string(), or(entry.paper_pawns(), "–"));
        let (all, distinct) = (or(entry.arrangements, "?"), or(entry.distinct, "?"));
        text += &row([board(entry), queens, pawns(entry), paper, verdict, all, distinct]);
    }
    text += &picture(table, Surface::Plane);
    let beaten: Vec<_> = beaten(table).map(board).collect();
    if !beaten.is_empty() {
        text += &format!("\nFewer pawns than in the paper, on {}:\n\n![These boards]({BEATEN})\n", beaten.join(", "));
    }
    text
}

fn second_question(table: &Table) -> String {
    let mut text = String::from(
        "\n## 2. How many pawns does each number of queens need?\n\n\
         In the last column, `3: 1` says that 3 queens need 1 pawn. It is blank where pawns make room for no more queens.\n\n\
         | board | most queens with no pawn | queens: fewest pawns |\n|---|--:|---|\n",
    );
    let plane: Vec<_> = table.entries.iter().filter(|entry| entry.shape.surface == Surface::Plane).collect();
    for entries in plane.chunk_by(|one, next| one.shape == next.shape) {
        let free = entries.iter().take_while(|entry| entry.fewest.pawns == 0).count();
        let rest = entries[free..].iter().map(|entry| format!("{}: {}", entry.fewest.queens, pawns(entry)));
        text += &row([board(entries[0]), free.to_string(), rest.collect::<Vec<_>>().join(", ")]);
    }
    text
}

fn third_question(table: &Table, surface: Surface) -> String {
    let title = match surface {
        Surface::Cylinder => "Cylinder: the columns wrap",
        Surface::Torus => "Torus: the rows wrap too",
        _ => "Möbius strip: the columns wrap, upside down",
    };
    let sides = || 1..=table.size;
    let mut text = format!("\n### {title}\n\n");
    if surface == Surface::Torus && table.size > 1 {
        text += "The cells below the diagonal are blank, since a torus of 3×2 is one of 2×3, turned.\n\n";
    }
    text += &row(["rows \\ columns".into()].into_iter().chain(sides().map(|cols| cols.to_string())));
    text += &format!("|---|{}\n", ":-:|".repeat(table.size));
    for rows in sides() {
        let cell = |cols| {
            let entry = fullest(table, surface).find(|entry| (entry.shape.rows, entry.shape.cols) == (rows, cols));
            or(entry.map(|entry| format!("{}/{}", entry.fewest.queens, pawns(entry))), "")
        };
        text += &row([format!("**{rows}**")].into_iter().chain(sides().map(cell)));
    }
    text + &picture(table, surface)
}

fn picture(table: &Table, surface: Surface) -> String {
    let (size, file) = (table.size, drawing(surface));
    format!("\nThe square boards from 1×1 to {size}×{size}:\n\n![Queens and pawns on each square board]({file})\n")
}

fn row(cells: impl IntoIterator<Item = String>) -> String {
    cells.into_iter().fold("|".into(), |line, cell| format!("{line} {cell} |")) + "\n"
}

fn board(entry: &Entry) -> String {
    format!("{}×{}", entry.shape.rows, entry.shape.cols)
}

fn pawns(Entry { fewest, .. }: &Entry) -> String {
    if fewest.is_proved() { fewest.pawns.to_string() } else { format!("{}–{}", fewest.lower_bound, fewest.pawns) }
}

fn or(value: Option<impl Display>, otherwise: &str) -> String {
    value.map_or_else(|| otherwise.into(), |value| value.to_string())
}
