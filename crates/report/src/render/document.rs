//! A report's contents, free of any format. Every string but a figure's SVG is plain text.

/// Stands in a cell that has no value.
pub(super) const NONE: &str = "–";

pub(super) enum Block {
    /// The title of every section.
    Contents(Vec<&'static str>),
    Section(&'static str),
    Subsection(String),
    Paragraph(String),
    /// Small print, under a table.
    Note(String),
    /// Something that the reader should know before trusting the numbers.
    Caution(String),
    List(Vec<String>),
    Table(Table),
    Figures(Vec<Figure>),
}

impl Block {
    /// Whether it is a list with nothing in it.
    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::List(items) => items.is_empty(),
            Self::Figures(figures) => figures.is_empty(),
            _ => false,
        }
    }
}

/// Columns of text, and then columns of numbers.
#[derive(Clone, Debug)]
pub struct Table {
    /// What it holds, for those who cannot see it.
    pub title: String,
    /// Each column's name.
    pub header: Vec<String>,
    /// How many columns of text come before those of numbers.
    pub text_columns: usize,
    /// The cells of each line.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with no rows yet.
    pub fn new(title: impl Into<String>, header: &[&str], text_columns: usize) -> Self {
        let header = header.iter().map(|&name| name.into()).collect();
        Self { title: title.into(), header, text_columns, rows: Vec::new() }
    }

    /// Whether a column holds text, and is set to the left.
    pub fn is_text(&self, column: usize) -> bool {
        column < self.text_columns
    }

    /// The same table with only some of its columns.
    pub(super) fn columns(&self, keep: impl Fn(usize) -> bool) -> Self {
        let kept = |cells: &Vec<String>| (0..cells.len()).filter(|&at| keep(at)).map(|at| cells[at].clone()).collect();
        let text_columns = (0..self.text_columns).filter(|&at| keep(at)).count();
        Self {
            title: self.title.clone(),
            header: kept(&self.header),
            text_columns,
            rows: self.rows.iter().map(kept).collect(),
        }
    }
}

pub(super) struct Figure {
    pub file: &'static str,
    pub title: String,
    pub caption: &'static str,
    pub svg: String,
}

/// What a link to a section ends with, as GitHub makes it from the title.
pub(super) fn anchor(title: &str) -> String {
    title.to_lowercase().replace(' ', "-")
}

/// A cell for a value that may be missing.
pub(super) fn cell<T>(value: Option<T>, show: impl FnOnce(T) -> String) -> String {
    value.map_or_else(|| NONE.into(), show)
}
