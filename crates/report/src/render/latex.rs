//! `complexity.tex`: the lesson's table as a LaTeX float that needs no package.

use super::MARK;
use super::document::Table;

/// The share of the line that each column of text takes. With the numbers they fit a plain article.
const TEXT_WIDTHS: [f64; 4] = [0.1, 0.18, 0.085, 0.07];
const SUPERSCRIPTS: (&str, &str) = ("⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵏ⁺⁻ᐟ", "0123456789nk+-/");

pub(super) fn render(table: &Table, caption: &str) -> String {
    let columns: String = (0..table.header.len())
        .map(|column| TEXT_WIDTHS.get(column).map_or("r".into(), |width| format!("p{{{width}\\linewidth}}")))
        .collect();
    let stacked = |name: &String| match name.split_once(' ') {
        Some((first, rest)) => format!("\\shortstack[r]{{{}\\strut\\\\{}\\strut}}", escape(first), escape(rest)),
        None => escape(name),
    };
    let header: Vec<String> = table.header.iter().map(stacked).collect();
    let mut rows = String::new();
    for row in &table.rows {
        let ragged = |(column, cell): (usize, &String)| {
            format!("{}{}", if table.is_text(column) { "\\raggedright " } else { "" }, escape(cell))
        };
        rows += &format!("    {} \\\\\n", row.iter().enumerate().map(ragged).collect::<Vec<_>>().join(" & "));
    }
    format!(
        r"% {MARK} from results.json. Use it with \input.
\begin{{table}}
  \centering\scriptsize\setlength{{\tabcolsep}}{{2pt}}\renewcommand{{\arraystretch}}{{1.3}}
  \begin{{tabular}}{{@{{}}{columns}@{{}}}}
    \hline
    {} \\
    \hline
{rows}    \hline
  \end{{tabular}}
  \caption{{N-Queens, measured. {}}}
\end{{table}}
",
        header.join(" & "),
        escape(caption)
    )
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        let raised = SUPERSCRIPTS.0.chars().zip(SUPERSCRIPTS.1.chars()).find(|&(raised, _)| raised == character);
        match (character, command(character), raised) {
            (_, Some(command), _) => escaped += command,
            (_, _, Some((_, plain))) => escaped += &format!("\\textsuperscript{{{plain}}}"),
            ('&' | '%' | '$' | '#' | '_' | '{' | '}', ..) => escaped.extend(['\\', character]),
            // Two hyphens would join into a dash.
            ('-', ..) if escaped.ends_with('-') => escaped += "{}-",
            _ if character.is_control() => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// What stands for a character that means something to LaTeX, or that its default fonts lack or mistake.
fn command(character: char) -> Option<&'static str> {
    Some(match character {
        '\\' => r"\textbackslash{}",
        '~' => r"\textasciitilde{}",
        '^' => r"\textasciicircum{}",
        '<' => r"\textless{}",
        '>' => r"\textgreater{}",
        '|' => r"\textbar{}",
        '`' => r"\textasciigrave{}",
        '"' => r"\texttt{\char34}",
        '\u{a0}' => "~",
        '–' => "--",
        '−' => "$-$",
        '×' => r"$\times$",
        '·' => r"$\cdot$",
        '≥' => r"$\geq$",
        '≤' => r"$\leq$",
        '≈' => r"$\approx$",
        '√' => r"$\surd$",
        'Θ' => r"$\Theta$",
        'Ω' => r"$\Omega$",
        _ => return None,
    })
}
