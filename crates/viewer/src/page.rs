//! Puts the WebAssembly module, the player, its styles and the listings into one HTML file.

use std::io::{self, Write};

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use queens_core::{Job, Puzzle, Strategy};

use crate::Error;
use crate::trace::fits;

/// The text of these files of `page/`.
macro_rules! page_files {
    ($($name:literal)*) => { [$(include_str!(concat!("../page/", $name))),*] };
}

/// The files of `listings/`, by name and then by language. Those with a bug are in JavaScript alone.
macro_rules! listings {
    ($($strategy:literal)*; $($bug:literal)*) => {
        serde_json::json!({
            $($strategy: {
                "python": include_str!(concat!("../listings/", $strategy, ".py")),
                "javascript": include_str!(concat!("../listings/", $strategy, ".js")),
                "rust": include_str!(concat!("../listings/", $strategy, ".rs")),
            },)*
            $($bug: { "javascript": include_str!(concat!("../listings/", $bug, ".js")) },)*
        })
    };
}

/// The player's modules, each after those that it imports.
const MODULES: &[&str] = &page_files!(
    "dom.js" "keys.js" "kept.js" "words.js" "lines.js" "engine.js" "search.js" "replay.js" "lesson.js" "board.js"
    "narration.js" "scene.js" "listing.js" "variables.js" "program.js" "transcript.js" "tree.js" "gallery.js" "lane.js"
    "player.js" "watch.js" "address.js" "history.js" "advice.js" "try.js" "box.js" "sandbox.js" "editor.js" "yours.js"
    "check.js" "chart.js" "measure.js" "main.js"
);
const STYLES: &[&str] = &page_files!("page.css" "watch.css" "views.css");
/// Built from `engine/` by the script `rebuild`.
const ENGINE: &[u8] = include_bytes!("../page/engine.wasm.gz");

/// The lesson page. Every copy can run every search: they differ only in what they open on.
#[derive(Clone, Debug)]
pub struct Page {
    /// In the form of the page's own addresses.
    opening: String,
}

#[derive(Template)]
#[template(path = "page.html")]
struct Html<'a> {
    opening: &'a str,
    style: String,
    listings: String,
    script: String,
    module: String,
}

impl Page {
    /// A page that opens on the first of `strategies` whose whole search is short enough to watch, or else on the last.
    pub fn open(strategies: &[&dyn Strategy], puzzle: &Puzzle, job: Job, seed: u32) -> Result<Self, Error> {
        let mut opening = Err(Error::NoStrategy);
        for &strategy in strategies {
            opening = Ok(strategy.about().name);
            if fits(strategy, job, puzzle, seed)? {
                break;
            }
        }
        let (n, piece, surface, strategy) = (puzzle.n(), job.piece.name(), job.surface.name(), opening?);
        let (given, blocked) = (squares(puzzle.given()), squares(puzzle.blocked()));
        Ok(Self {
            opening: format!(
                "n={n}&piece={piece}&surface={surface}&strategy={strategy}&seed={seed}&given={given}&blocked={blocked}"
            ),
        })
    }

    /// Writes the whole page. It loads nothing else.
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let html = Html {
            opening: &self.opening,
            style: STYLES.join("\n"),
            // `<` can stand only inside a JSON string, where this escape keeps it from closing the script element.
            listings: listings!("naive" "hashset" "bitmask" "links" "forward" "repair"; "bug-1" "bug-2" "bug-3")
                .to_string()
                .replace('<', "\\u003c"),
            script: script(),
            module: BASE64_STANDARD.encode(ENGINE),
        };
        // Rendered first, so that a failed write keeps its own cause.
        writeln!(out, "{}", html.render().map_err(io::Error::other)?)
    }
}

fn squares(squares: impl Iterator<Item = (usize, usize)>) -> String {
    squares.map(|(row, column)| format!("{row},{column}")).collect::<Vec<_>>().join("+")
}

/// Joins the modules into one. They then share a scope, so their imports are dropped and their names must differ.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines.filter(|line| !line.starts_with("import ")).collect::<Vec<_>>().join("\n")
}
