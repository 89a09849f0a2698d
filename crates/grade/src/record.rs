//! Verdicts and judged boards as records, for JSON.

use queens_board::read::{Counted, Form};
use queens_board::{Attack, Chessman};
use serde::{Serialize, Serializer};

use crate::exhibit::first_attacks;
use crate::{Judged, Replay, Rung, Verdict};

/// How many wrong boards a verdict's record holds.
const WRONG_BOARDS: usize = 10;

#[derive(Serialize)]
struct VerdictRecord<'a> {
    verdict: &'static str,
    reason: String,
    hints: Vec<HintRecord>,
    remedies: Vec<&'static str>,
    size: Option<usize>,
    form: Option<&'static str>,
    boards: usize,
    count: Option<u128>,
    counts: Vec<CountRecord>,
    wrong: Vec<&'a Judged>,
    missing: Vec<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<LogRecord>,
}

#[derive(Serialize)]
struct LogRecord {
    steps: usize,
    nodes: u64,
    solutions: usize,
    /// The line of the first wrong step, and the queens that stand there.
    line: Option<usize>,
    queens: Vec<(usize, usize)>,
    rungs: Vec<RungRecord>,
}

#[derive(Serialize)]
struct RungRecord {
    strategy: &'static str,
    nodes: u128,
    more: bool,
}

impl From<&Replay> for LogRecord {
    fn from(Replay { moves, nodes, solutions, misstep, rungs, .. }: &Replay) -> Self {
        let queens = misstep.iter().flat_map(|misstep| misstep.board.pieces()).map(|(row, col, _)| (row, col));
        let rung = |rung: &Rung| RungRecord { strategy: rung.name, nodes: rung.nodes, more: rung.is_more };
        Self {
            steps: moves.len(),
            nodes: *nodes,
            solutions: *solutions,
            line: misstep.as_ref().map(|misstep| misstep.line),
            queens: queens.collect(),
            rungs: rungs.iter().map(rung).collect(),
        }
    }
}

#[derive(Serialize)]
struct HintRecord {
    kind: &'static str,
    text: String,
}

#[derive(Serialize)]
struct CountRecord {
    line: usize,
    n: usize,
    count: u128,
    distinct: bool,
    right: bool,
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let count = |count: &crate::Count| CountRecord {
            line: count.line,
            n: count.n,
            count: count.stated,
            distinct: count.of == Counted::Distinct,
            right: count.is_right(),
        };
        let missing = self.census.iter().flat_map(|census| &census.missing);
        let record = VerdictRecord {
            verdict: self.outcome().name(),
            reason: self.reason() + &crate::verdict::advice(self.remedies(), |remedy| Some(remedy.flag())),
            hints: self.hints.iter().map(|hint| HintRecord { kind: hint.name(), text: hint.to_string() }).collect(),
            remedies: self.remedies().iter().map(|remedy| remedy.flag()).collect(),
            size: self.n,
            form: self.form.map(Form::name),
            boards: self.boards.len(),
            count: self.stated_count().filter(|_| self.n.is_some() || !self.boards.is_empty()),
            counts: self.counts.iter().map(count).collect(),
            wrong: self.wrong().take(WRONG_BOARDS).map(|(_, judged)| judged).collect(),
            missing: missing.map(|board| board.pieces().map(|(_, col, _)| col).collect()).collect(),
            log: self.replay.as_ref().map(LogRecord::from),
        };
        record.serialize(serializer)
    }
}

#[derive(Serialize)]
struct BoardRecord {
    rows: usize,
    cols: usize,
    queens: usize,
    pawns: usize,
    rooks: usize,
    valid: bool,
    surface: &'static str,
    line: usize,
    attacks: Vec<AttackRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
}

#[derive(Serialize)]
struct AttackRecord {
    from: (usize, usize),
    to: (usize, usize),
    along: &'static str,
    wraps: bool,
}

impl Serialize for Judged {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { ref board, line, surface, peaceful, fault, .. } = *self;
        let attack = |Attack { from, to, along, wraps, .. }| AttackRecord { from, to, along: along.name(), wraps };
        let attacks = first_attacks(self).0.into_iter().map(attack).collect();
        let [queens, pawns, rooks] = [Chessman::Queen, Chessman::Pawn, Chessman::Rook].map(|man| board.count(man));
        let (rows, cols, surface) = (board.rows(), board.cols(), surface.name());
        let (valid, fault) = (fault.is_none(), fault.filter(|_| peaceful).map(|fault| fault.to_string()));
        BoardRecord { rows, cols, queens, pawns, rooks, valid, surface, line, attacks, fault }.serialize(serializer)
    }
}
