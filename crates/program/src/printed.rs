//! Keeps what a program prints, in bounded memory.

use std::collections::VecDeque;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// How much is kept of each end of an output, however long it is.
const END_BYTES: usize = 4096;

/// What came down one of a program's pipes.
#[derive(Debug, Default)]
pub struct Printed {
    start: Vec<u8>,
    end: VecDeque<u8>,
    length: u64,
    /// A folder that is left out of the paths in it.
    folder: String,
}

impl Printed {
    /// Takes more output, and keeps the whole for as long as it is at most `most` bytes.
    pub(crate) fn add(&mut self, bytes: &[u8], most: u64) {
        self.length += bytes.len() as u64;
        self.start.extend(bytes);
        if self.length > most {
            self.start.truncate(END_BYTES);
            self.start.shrink_to(END_BYTES);
        }
        self.end.extend(&bytes[bytes.len().saturating_sub(END_BYTES)..]);
        self.end.drain(..self.end.len().saturating_sub(END_BYTES));
    }

    /// Shortens the paths inside a scratch folder, whose name means nothing to a reader.
    pub(crate) fn forget(&mut self, folder: String) {
        self.folder = folder;
    }

    /// How many bytes were printed.
    pub fn bytes(&self) -> u64 {
        self.length
    }

    /// All of it, unless it was too long to keep.
    pub fn whole(&self) -> Option<&[u8]> {
        (self.start.len() as u64 == self.length).then_some(&self.start)
    }

    /// Its start, as plain text of about `most` bytes. An ellipsis shows that there was more.
    pub fn start(&self, most: usize) -> String {
        let shown = &self.start[..most.min(self.start.len())];
        self.plain(shown) + if shown.len() as u64 == self.length { "" } else { "…" }
    }

    /// Its end, in the same way.
    pub fn end(&self, most: usize) -> String {
        let shown = Vec::from_iter(self.end.range(self.end.len().saturating_sub(most)..).copied());
        let text = self.plain(&shown);
        if shown.len() as u64 == self.length { text } else { format!("…{text}") }
    }

    /// Text with no colours, and nothing else that would steer a terminal.
    fn plain(&self, bytes: &[u8]) -> String {
        let text = strip_ansi_escapes::strip_str(decode(bytes).replace('\t', "    ").replace(&self.folder, ""));
        text.trim().replace(|character: char| character.is_control() && character != '\n', "")
    }
}

pub(crate) fn decode(bytes: &[u8]) -> String {
    let mut text = String::new();
    let mut reader = DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes);
    reader.read_to_string(&mut text).expect("bad bytes are replaced, and reading from memory cannot fail");
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_a_long_output_only_the_ends_are_kept() {
        let mut printed = Printed::default();
        printed.add(b"first\n", 10_000);
        assert_eq!(printed.whole(), Some(&b"first\n"[..]));
        (0..100).for_each(|_| printed.add(&[b'.'; 1000], 10_000));
        printed.add(b"\x1b[31mlast\x1b[0m\x07", 10_000);
        assert_eq!((printed.whole(), printed.bytes()), (None, 100_020));
        assert_eq!([printed.start(5), printed.end(16)], ["first…", "…..last"]);
    }
}
