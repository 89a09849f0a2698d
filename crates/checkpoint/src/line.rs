//! The checksum that ends every line.

/// CRC-32 of `context` and then `text`. The context is not stored: it ties the line to its run.
fn checksum(context: &str, text: &str) -> String {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(context.as_bytes());
    hasher.update(text.as_bytes());
    format!("{:08x}", hasher.finalize())
}

/// `text`, a space and its checksum.
pub(crate) fn seal(context: &str, text: &str) -> String {
    format!("{text} {}", checksum(context, text))
}

/// The text of a line whose checksum holds.
pub(crate) fn unseal<'a>(context: &str, line: &'a str) -> Option<&'a str> {
    line.rsplit_once(' ').filter(|&(text, sum)| checksum(context, text) == sum).map(|(text, _)| text)
}
