//! `index.html`: the report as one page that needs no other file and runs no script.

use askama::Template;

use super::MARK;
use super::document::{Block, anchor};

/// The style sheet of a page of tables and plots.
pub const STYLE: &str = include_str!("../../templates/index.css");

#[derive(Template)]
#[template(path = "index.html")]
struct Page<'a> {
    mark: &'a str,
    style: &'a str,
    blocks: &'a [Block],
}

pub(super) fn render(blocks: &[Block]) -> String {
    format!("{}\n", Page { mark: MARK, style: STYLE, blocks })
}
