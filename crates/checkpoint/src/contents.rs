//! Reads a checkpoint in any state, keeping only what is sound.

use std::cmp::Reverse;
use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Fault, Header, Record};

/// No true line is this long. Reading in such pieces keeps a stranger's file out of memory.
const LONGEST_LINE: u64 = 4096;

/// What a file holds.
pub(crate) struct Contents {
    pub(crate) header: Header,
    /// In order, within the shard, and with no unit twice.
    pub(crate) records: Vec<Record>,
    pub(crate) damaged_lines: u64,
}

impl Contents {
    /// `None` if the file is empty.
    pub(crate) fn read(file: impl Read) -> Result<Option<Self>, Fault> {
        let mut text = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(file));
        let mut lines = std::iter::from_fn(|| {
            let mut bytes = Vec::new();
            match text.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes) {
                Ok(0) => None,
                Ok(_) => Some(Ok(String::from_utf8_lossy(&bytes).trim().to_owned())),
                Err(error) => Some(Err(Fault::Read(error))),
            }
        });
        let Some(first) = lines.next() else { return Ok(None) };
        let header = Header::parse(&first?)?;

        let (context, shard) = (header.context(), header.range());
        let (mut records, mut damaged_lines) = (Vec::new(), 0);
        for (number, line) in (2..).zip(lines) {
            let line = line?;
            match (Record::parse(&context, &line), Header::parse(&line)) {
                (Some(record), _) if shard.start <= record.units.start && record.units.end <= shard.end => {
                    records.push(record);
                }
                (_, Ok(other)) if other != header => return Err(Fault::Joined(number)),
                (_, Ok(_)) => {}
                _ => damaged_lines += u64::from(!line.is_empty()),
            }
        }
        Ok(Some(Self { header, records: without_overlaps(records)?, damaged_lines }))
    }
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
