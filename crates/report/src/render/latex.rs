//! `complexity.tex` and `first.tex`: the two main tables as LaTeX floats that need no package and fit a plain article.

use super::document::Table;
use super::{MARK, complexity, first};
use crate::Results;

const SUPERSCRIPTS: (&str, &str) = ("⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵏ⁺⁻ᐟ", "0123456789nk+-/");
/// A word with more characters than this may be broken anywhere, so that a long name stays on the page.
const LONGEST_WORD: usize = 20;

pub(super) fn complexity(results: &Results) -> String {
    let [words, numbers] = complexity::halves(results);
    let tabulars = [
        tabular(&words, r"lp{0.34\linewidth}ll"),
        tabular(&numbers, &format!(r"p{{0.17\linewidth}}{}", "r".repeat(numbers.header.len() - 1))),
    ];
    float(&tabulars, &format!("N-Queens, measured. {}", complexity::caption(results)), "queens")
}

/// The strategies are shared out between several tables, one above the other, where one would be too wide.
pub(super) fn first(results: &Results) -> String {
    const MOST_NUMBERS: usize = 6;
    let mut tabulars = Vec::new();
    for whole in first::summary(&results.first) {
        for kept in Vec::from_iter(whole.text_columns..whole.header.len()).chunks(MOST_NUMBERS) {
            let table = whole.columns(|column| whole.is_text(column) || kept.contains(&column));
            tabulars.push(tabular(&table, &format!("ll{}", "r".repeat(kept.len()))));
        }
    }
    float(&tabulars, &first::caption(results), "queens-first")
}

fn float(tabulars: &[String], caption: &str, label: &str) -> String {
    format!(
        r"% {MARK} from results.json. Use it with \input.
\begin{{table}}[htbp]
  \centering\footnotesize\setlength{{\tabcolsep}}{{3pt}}\renewcommand{{\arraystretch}}{{1.2}}
{}
  \caption{{{}}}
  \label{{tab:{label}}}
\end{{table}}
",
        tabulars.join("\n\n  \\bigskip\n"),
        words(caption)
    )
}

fn tabular(table: &Table, columns: &str) -> String {
    let stacked = |name: &String| match name.split(' ').map(escape).collect::<Vec<_>>() {
        lines if lines.len() > 1 => format!(r"\begin{{tabular}}[b]{{@{{}}r@{{}}}}{}\end{{tabular}}", lines.join(r"\\")),
        _ => escape(name),
    };
    let header: Vec<String> = table.header.iter().map(stacked).collect();
    let mut lines = vec![r"\hline".into(), format!(r"{} \\", header.join(" & ")), r"\hline".into()];
    for row in &table.rows {
        // This also keeps a name that opens with `[` or `*` from being read as an option of the line break before it.
        let ragged = |column| if table.is_text(column) && column < 2 { r"\raggedright " } else { "" };
        let cells: Vec<String> =
            row.iter().enumerate().map(|(column, cell)| ragged(column).to_owned() + &words(cell)).collect();
        lines.push(format!(r"{} \\", cells.join(" & ")));
    }
    format!(
        r"  \begin{{tabular*}}{{\linewidth}}{{@{{\extracolsep{{\fill}}}}{columns}@{{}}}}
    {}
    \hline
  \end{{tabular*}}",
        lines.join("\n    ")
    )
}

fn words(text: &str) -> String {
    let word = |word: &str| match word.chars().count() > LONGEST_WORD {
        true => word.chars().map(|one| escape(&one.to_string())).collect::<Vec<_>>().join(r"\hspace{0pt}"),
        false => escape(word),
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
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
        '±' => r"$\pm$",
        'µ' => r"$\mu$",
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
