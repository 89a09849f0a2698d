//! The line by which a peer reports its own work: `queens-report nodes=2056 seconds=0.00012`.

const WORD: &[u8] = b"queens-report ";

/// What a peer says of one run. Nothing can check it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Figures {
    pub nodes: Option<u128>,
    pub seconds: Option<f64>,
}

/// Parts an output into the answer, and what follows the word on the last line of figures.
pub(super) fn take_line(output: &[u8]) -> (Vec<u8>, Option<String>) {
    let (mut answer, mut figures) = (Vec::with_capacity(output.len()), None);
    for line in output.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_prefix(WORD) {
            Some(rest) => figures = Some(rest),
            None => answer.extend(line),
        }
    }
    (answer, figures.map(|line| line.trim_ascii().escape_ascii().take(200).map(char::from).collect()))
}

impl Figures {
    /// `whole` is the time of the whole process. A zero, as from a coarse clock, is no figure.
    pub(super) fn parse(line: &str, whole: f64) -> Result<Self, String> {
        let mut figures = Self::default();
        for field in line.split_whitespace() {
            let bad = |why: &str| format!("`{field}` {why}");
            match field.split_once('=') {
                Some(("nodes", digits)) => {
                    let nodes = digits.parse().map_err(|_| bad("is not a whole number"))?;
                    figures.nodes = Some(nodes).filter(|&nodes| nodes > 0);
                }
                Some(("seconds", number)) => {
                    let seconds = number.parse().ok().filter(|seconds| (0.0..=whole).contains(seconds));
                    let seconds = seconds.ok_or_else(|| bad("is not a time within that of its whole process"))?;
                    figures.seconds = Some(seconds).filter(|&seconds| seconds >= 1e-12);
                }
                _ => return Err(bad("is neither nodes=NUMBER nor seconds=NUMBER")),
            }
        }
        Ok(figures)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_is_no_part_of_the_answer() {
        let (answer, line) = take_line(b"queens-report seconds=2e-3 nodes=2056\r\n92\r\n");
        assert_eq!(answer, b"92\r\n");
        assert_eq!(Figures::parse(&line.unwrap(), 1.0), Ok(Figures { nodes: Some(2056), seconds: Some(0.002) }));
    }

    #[test]
    fn figures_that_cannot_be_true_are_refused() {
        for line in ["seconds=12", "seconds=-1", "seconds=NaN", "nodes=1.5", "node=3", "17"] {
            assert!(Figures::parse(line, 1.0).is_err_and(|fault| fault.contains(line)), "{line}");
        }
    }
}
