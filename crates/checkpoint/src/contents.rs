//! Reads a checkpoint in any state, keeping only what is sound.

use std::cmp::Reverse;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use queens_core::counted;
use queens_run::{Control, Progress};

use crate::{Fault, Header, Record};

/// No true line is this long. Reading in such pieces keeps a stranger's file out of memory.
const LONGEST_LINE: u64 = 4096;

/// What a file holds.
pub(crate) struct Contents {
    pub(crate) header: Header,
    /// In order, within the shard, and with no unit twice.
    pub(crate) records: Vec<Record>,
    /// The numbers of the lines that were passed over.
    pub(crate) damaged_lines: Vec<u64>,
}

impl Contents {
    /// `None` if the file is empty, or blank.
    pub(crate) fn read(file: impl Read) -> Result<Option<Self>, Fault> {
        let mut lines = lines(file);
        let Some((_, first)) = lines.next().transpose()? else { return Ok(None) };
        match Header::parse(&first) {
            Ok(header) => Self::under(header, lines).map(Some),
            Err(Fault::Unrelated)
                if Header::is_remnant(&first)
                    || lines.next().transpose()?.is_some_and(|(_, next)| Record::may_be(&next)) =>
            {
                Err(Fault::DamagedHeader)
            }
            Err(fault) => Err(fault),
        }
    }

    /// What a file holds of `header`'s shard, whatever has become of its first line.
    pub(crate) fn salvage(file: impl Read, header: Header) -> Result<Self, Fault> {
        Self::under(header, lines(file))
    }

    fn under(header: Header, lines: impl Iterator<Item = Result<(u64, String), Fault>>) -> Result<Self, Fault> {
        let (context, shard) = (header.context(), header.range());
        let (mut records, mut damaged_lines) = (Vec::new(), Vec::new());
        for line in lines {
            let (number, line) = line?;
            match (Record::parse(&context, &line), Header::parse(&line)) {
                (Some(record), _) if shard.start <= record.units.start && record.units.end <= shard.end => {
                    records.push(record);
                }
                (_, Ok(other)) if other != header => return Err(Fault::Joined(number)),
                (_, Ok(_)) => {}
                _ => damaged_lines.push(number),
            }
        }
        Ok(Self { header, records: without_overlaps(records)?, damaged_lines })
    }

    /// Warns of the lines that were passed over, if there were any.
    pub(crate) fn warn_of_damage(&self, path: &Path, control: &Control<'_>) {
        if let damaged @ 1.. = self.damaged_lines.len() {
            let (lines, verb) = (counted(damaged, "line"), if damaged == 1 { "is" } else { "are" });
            let warning = format!("{}: {lines} {verb} torn or damaged, and will not be used", path.display());
            control.tell(Progress::Warning(&warning));
        }
    }
}

/// Each line that is not blank, trimmed, with its number.
fn lines(file: impl Read) -> impl Iterator<Item = Result<(u64, String), Fault>> {
    let mut text = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(file));
    let all = (1..).map_while(move |number| {
        let mut bytes = Vec::new();
        match text.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes) {
            Ok(0) => None,
            Ok(_) => Some(Ok((number, String::from_utf8_lossy(&bytes).trim().to_owned()))),
            Err(error) => Some(Err(Fault::Read(error))),
        }
    });
    all.filter(|line| !matches!(line, Ok((_, line)) if line.is_empty()))
}

/// Overlaps come from an interrupted compaction, or from two writers where files cannot be locked.
fn without_overlaps(mut records: Vec<Record>) -> Result<Vec<Record>, Fault> {
    records.sort_by_key(|record| (record.units.start, Reverse(record.units.end)));
    if let Some(pair) = records.windows(2).find(|pair| pair[0].units == pair[1].units && pair[0].sum != pair[1].sum) {
        return Err(Fault::Disagreement(pair[0].units.clone()));
    }
    records.dedup_by(|next, kept| next.units.start < kept.units.end);
    Ok(records)
}
