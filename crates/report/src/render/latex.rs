//! `complexity.tex`: the lesson's table as a LaTeX float that needs no package and fits a plain article.

use super::document::Table;
use super::{MARK, complexity};
use crate::Results;

const SUPERSCRIPTS: (&str, &str) = ("⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵏ⁺⁻ᐟ", "0123456789nk+-/");

pub(super) fn render(results: &Results) -> String {
    let [words, numbers] = complexity::halves(results);
    format!(
        r"% {MARK} from results.json. Use it with \input.
\begin{{table}}[htbp]
  \centering\footnotesize\setlength{{\tabcolsep}}{{4pt}}\renewcommand{{\arraystretch}}{{1.2}}
{}

  \bigskip
{}
  \caption{{N-Queens, measured. {}}}
  \label{{tab:queens}}
\end{{table}}
",
        tabular(&words, r"lp{0.34\linewidth}ll"),
        tabular(&numbers, &format!("l{}", "r".repeat(numbers.header.len() - 1))),
        escape(&complexity::caption(results))
    )
}

fn tabular(table: &Table, columns: &str) -> String {
    let stacked = |name: &String| match name.split_once(' ') {
        Some((first, rest)) => {
            format!(r"\begin{{tabular}}[b]{{@{{}}r@{{}}}}{}\\{}\end{{tabular}}", escape(first), escape(rest))
        }
        None => escape(name),
    };
    let header: Vec<String> = table.header.iter().map(stacked).collect();
    let mut lines = vec![r"\hline".into(), format!(r"{} \\", header.join(" & ")), r"\hline".into()];
    for row in &table.rows {
        // The braces keep a name that opens with `[` or `*` from being read as an option of the line break before it.
        let ragged = if table.is_text(1) { r"\raggedright " } else { "" };
        let rest: Vec<String> = row[1..].iter().map(|cell| escape(cell)).collect();
        lines.push(format!(r"{{{}}} & {ragged}{} \\", escape(&row[0]), rest.join(" & ")));
    }
    format!(
        r"  \begin{{tabular*}}{{\linewidth}}{{@{{\extracolsep{{\fill}}}}{columns}@{{}}}}
    {}
    \hline
  \end{{tabular*}}",
        lines.join("\n    ")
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
