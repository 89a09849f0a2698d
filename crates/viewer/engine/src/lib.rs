//! What the lesson page runs: the real strategies and the real judge, behind one function from JSON to JSON.
//!
//! ```
//! let mut engine = queens_engine::Engine::default();
//! let request = br#"{"count": {"position": {"n": 6, "piece": "queen", "given": [[0, 1]], "blocked": []}}}"#;
//! assert_eq!(engine.answer(request), r#"{"ok":1}"#);
//! ```
//!
//! `page/engine.js` is the other end. Both travel in one file, so what passes between them is no stored format.

mod completions;
mod count;
#[cfg(target_arch = "wasm32")]
mod exports;
mod position;
mod replay;
mod search;
mod step;
mod verdict;

use queens_core::{Ability, MAX_N, Strategy};
use queens_puzzle::Kind;
use serde::{Deserialize, Serialize};

use crate::position::{Position, Square};
use crate::search::Search;

/// Every failure goes to the page as its message.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Answers the page's requests, and keeps the searches that it is watching.
#[derive(Default)]
pub struct Engine {
    lanes: [Option<Search>; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    About {},
    Square { text: String, n: usize },
    Open { lane: usize, strategy: String, position: Position, seed: u64 },
    Survey { lane: usize },
    Step { lane: usize, number: u64 },
    Stretch { lane: usize, first: u64, last: u64 },
    Solution { lane: usize, number: u64 },
    Completions { position: Position, placed: Vec<Square> },
    Uses { position: Position },
    Exercise { n: usize, seed: u64 },
    Count { position: Position },
    Tally { position: Position, strategy: String },
    Repeat { position: Position, strategy: String, times: u32 },
    Check(verdict::Question),
    Replay { n: usize, all: bool },
}

impl Engine {
    /// Answers one line of JSON with `{"ok": …}` or `{"error": "…"}`. Whatever follows the line is a file to judge.
    pub fn answer(&mut self, message: &[u8]) -> String {
        let mut parts = message.splitn(2, |&byte| byte == b'\n');
        let (request, file) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        match self.serve(request, file) {
            Ok(json) => format!(r#"{{"ok":{json}}}"#),
            Err(error) => serde_json::json!({ "error": error.to_string() }).to_string(),
        }
    }

    fn serve(&mut self, request: &[u8], file: &[u8]) -> Result<String> {
        match serde_json::from_slice(request)? {
            Request::About {} => json(about()),
            Request::Square { text, n } => json(queens_puzzle::square(&text, n)?),
            Request::Open { lane, strategy, position, seed } => {
                let search = Search::new(named(&strategy)?, &position, seed)?;
                json(self.lanes.get_mut(lane).ok_or("there is no such lane")?.insert(search).bounds())
            }
            Request::Survey { lane } => json(self.search(lane)?.survey()),
            Request::Step { lane, number } => json(self.search(lane)?.scene(number)),
            Request::Stretch { lane, first, last } => json(self.search(lane)?.stretch(first, last)),
            Request::Solution { lane, number } => json(self.search(lane)?.solution(number)),
            Request::Completions { position, placed } => json(completions::of(&position, &placed)?),
            Request::Uses { position } => json(completions::uses(&position)?),
            Request::Exercise { n, seed } => {
                json(queens_puzzle::generate(Kind::Exercise, n, seed)?.given().collect::<Vec<_>>())
            }
            Request::Count { position } => json(count::fastest(&position)?),
            Request::Tally { position, strategy } => json(count::tally(named(&strategy)?, &position)?),
            Request::Repeat { position, strategy, times } => json(count::repeat(named(&strategy)?, &position, times)?),
            Request::Check(question) => json(verdict::of(&question, file)?),
            Request::Replay { n, all } => json(replay::of(n, all, file)),
        }
    }

    fn search(&mut self, lane: usize) -> Result<&mut Search> {
        Ok(self.lanes.get_mut(lane).and_then(Option::as_mut).ok_or("no search is open in that lane")?)
    }
}

fn json(value: impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(&value)?)
}

fn named(name: &str) -> Result<&'static dyn Strategy> {
    Ok(queens_ladder::strategy(name).ok_or("there is no such strategy")?)
}

/// The largest board, and what each strategy says of itself.
fn about() -> serde_json::Value {
    let strategies = queens_ladder::all().map(|strategy| {
        let about = strategy.about();
        serde_json::json!({
            "name": about.name,
            "idea": about.idea,
            "time": about.time,
            "space": about.space,
            "steps": about.can(Ability::Steps),
            "counts": about.can(Ability::Count),
            "rooks": about.can(Ability::Rooks),
            "amazons": about.can(Ability::Amazons),
            "plane": about.can(Ability::Plane),
            "torus": about.can(Ability::Torus),
            "puzzles": about.can(Ability::Puzzles),
            "inOrder": about.can(Ability::InOrder),
        })
    });
    serde_json::json!({ "largest": MAX_N, "strategies": strategies.collect::<Vec<_>>() })
}
