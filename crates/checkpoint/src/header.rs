//! A checkpoint's first line, which says what run it belongs to.

use std::fmt;
use std::ops::Range;

use queens_core::{Job, MAX_N, Piece, Plan, Surface};

use crate::{Fault, Record, Shard, line};

const MAGIC: &str = "queens-checkpoint ";
const FORMAT: u32 = 1;

/// What a checkpoint counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The question. It names no kernel, and is never up to symmetry.
    pub job: Job,
    /// The share of the units that the file is for.
    pub shard: Shard,
    /// How many units the whole run has.
    pub units: u64,
    /// How the work is divided into those units.
    pub fingerprint: u64,
}

impl Header {
    /// The header for one shard of `plan`, which counts every solution of `job`.
    ///
    /// # Panics
    ///
    /// If the plan has no fingerprint.
    pub fn new(job: Job, shard: Shard, plan: &dyn Plan) -> Self {
        let job = Job::new(job.n).with_piece(job.piece).with_surface(job.surface).with_pawns(job.pawns);
        Self { job, shard, units: plan.units(), fingerprint: plan.fingerprint().expect("the plan can be checkpointed") }
    }

    /// The units of its shard.
    pub fn range(&self) -> Range<u64> {
        self.shard.range(self.units)
    }

    /// How many units its shard has.
    pub fn shard_units(&self) -> u64 {
        self.range().end - self.range().start
    }

    /// This header, if it is one of those `wanted`. They are for one shard, and differ only in their division.
    pub(crate) fn among(self, wanted: &[Self]) -> Result<Self, Fault> {
        if (self.job, self.shard) != (wanted[0].job, wanted[0].shard) {
            return Err(Fault::OtherRun { found: Box::new(self), wanted: Box::new(wanted[0]) });
        }
        if wanted.contains(&self) { Ok(self) } else { Err(Fault::OtherDivision) }
    }

    /// Whether a file that opens so is new, or plainly a checkpoint. A few letters may as well be a stranger's file.
    pub(crate) fn may_begin(opening: &[u8]) -> bool {
        opening.is_empty() || opening.starts_with(MAGIC.as_bytes())
    }

    /// Whether a first line that is no header is what a crash leaves of one: its first letters, or zeros in its place.
    pub(crate) fn is_remnant(line: &str) -> bool {
        MAGIC.starts_with(line.split('\0').next().unwrap_or_default())
    }

    /// The lines of these records, each with its line end.
    pub(crate) fn lines<'a>(&self, records: impl IntoIterator<Item = &'a Record>) -> String {
        let context = self.context();
        records.into_iter().map(|record| record.line(&context) + "\n").collect()
    }

    pub(crate) fn line(&self) -> String {
        let Self { job: Job { n, piece, surface, pawns, .. }, shard, units, fingerprint } = *self;
        let mut text = format!("{MAGIC}{FORMAT} n={n} shard={shard} units={units} fingerprint={fingerprint:016x}");
        if self.job.is_variant() {
            text += &format!(" piece={} surface={surface} pawns={pawns}", piece.name());
        }
        line::seal("", &text)
    }

    /// What records' checksums cover besides their own text, so that a line from another run never passes.
    pub(crate) fn context(&self) -> String {
        format!("{} {:016x} ", self.job.n, self.fingerprint)
    }

    pub(crate) fn parse(line: &str) -> Result<Self, Fault> {
        let rest = line.strip_prefix(MAGIC).ok_or(Fault::Unrelated)?;
        match rest.split(' ').next().and_then(|format| format.parse().ok()) {
            Some(FORMAT) if line.contains('\r') => Err(Fault::LineEnds),
            Some(FORMAT) => Self::parse_fields(line).ok_or(Fault::DamagedHeader),
            Some(later) if later > FORMAT => Err(Fault::Format(later)),
            _ => Err(Fault::DamagedHeader),
        }
    }

    fn parse_fields(line: &str) -> Option<Self> {
        let mut fields = line::unseal("", line)?.split(' ').skip(2);
        let mut field = |name: &str| fields.next()?.strip_prefix(name);
        let mut header = Self {
            job: Job::new(field("n=")?.parse().ok().filter(|&n| n <= MAX_N)?),
            shard: field("shard=")?.parse().ok()?,
            units: field("units=")?.parse().ok()?,
            fingerprint: u64::from_str_radix(field("fingerprint=")?, 16).ok()?,
        };
        if let Some(piece) = field("piece=") {
            let (surface, pawns) = (field("surface=")?, field("pawns=")?.parse().ok()?);
            let piece = *Piece::ALL.iter().find(|known| known.name() == piece)?;
            let surface = *Surface::ALL.iter().find(|known| known.name() == surface)?;
            header.job = header.job.with_piece(piece).with_surface(surface).with_pawns(pawns);
        }
        Some(header)
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shard {
            Shard::WHOLE => write!(f, "{}", self.job),
            shard => write!(f, "shard {shard} of {}", self.job),
        }
    }
}
