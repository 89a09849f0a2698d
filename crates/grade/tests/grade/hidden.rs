//! A wrong board is judged or refused, however it is written and whatever stands beside it.

use queens_grade::{Demand, Outcome, Task, judge};

/// Asserts that no text is right, with its size or without.
fn assert_none_passes(texts: impl IntoIterator<Item = String>) {
    let passes = |text: &String| {
        [Task::default(), Task::new(Demand::Any, 4)].iter().any(|task| judge(task, text.as_bytes()).is_right())
    };
    assert_eq!(texts.into_iter().filter(passes).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn among_words_or_in_an_object() {
    let wrong = [
        "Solution 3: 0 1 2 3 (time: 5)",
        "Solution 3: 0123 (time: 5)",
        "cols = 0 1 2 3, other = 1 3 0 2",
        "at: 5: 0 1 2 3 is: it",
        "0 1 2 3 is a solution",
        "0123 is a solution",
        "Found solution 0 1 2 3 ok now",
        "Found solution 0-1-2-3 ok now",
        "Solution: 0123",
        "Solution: 3210",
        "Solution: 1111",
        "None None None None",
        "a1 b2 c3 d4",
        "a1 a2 a3 a4",
        "Cara: Qa1 Qa2 Qa3 Qa4",
        "Cara: a1 a2 c3 c4 (0.2 s)",
        "Cara: a0 b1 c2 d3",
        "Cara: a1 b2 c3 4d",
        "Cara: Ra1 Ra2 Rc3 Rd4",
        "Cara: a1 b2 c3 d4, Ben: a2 b4 c1 d3",
        "Cara: Q3/Q3/Q3/Q3 Ben: 1Q2/3Q/Q3/2Q1",
        "Cara: a1 b2 c3 d9",
        "Cara: a2 a2 c1 d3",
        "Cara has a1, b2, c3 and d4",
        r#"["a1", "b2", "c3", "d4"]"#,
        "Dan: B A C D",
        "Dan: A B C D",
        "Eve: Row 1 col 2, row 2 col 3, row 3 col 1, row 4 col 4",
        "Solution 3 is 3210",
        "[0, 1, undefined, undefined]",
        "[ 0, 1, <2 empty items> ]",
        "[None, None, None, None]",
        "Solution 3: []",
        "[]",
        "{0: 0, 1: 1, 2: 2, 3: 3}",
        "{0: 0, 1: 1, 3: 3}",
        r#"{"board":null}"#,
        r#"{"board":"0123"}"#,
        r#"{"board":[]}"#,
        r#"{"cols":"0 1 2 3"}"#,
        r#"{"board":[1,3,0,2],"reshape":[0,1,2,3]}"#,
    ];
    let files = ["1 3 0 2\n2 0 3 1\n@", "@\n\n[1, 3, 0, 2]\n[2, 0, 3, 1]", ".Q..\n...Q\nQ...\n..Q.\n\n@"];
    assert_none_passes(files.iter().flat_map(|file| wrong.map(|wrong| file.replace('@', wrong))));
}

#[test]
fn in_json() {
    let wrong = ["[null,null,null,null]", r#"{"board":null}"#, r#"{"board":[]}"#, r#"{"cols":"0 1 2 3"}"#];
    let files =
        ["[[1,3,0,2],[2,0,3,1],@]", r#"{"all":[@,{"board":[1,3,0,2]}]}"#, r#"[[".Q..","...Q","Q...","..Q."],@]"#];
    assert_none_passes(files.iter().flat_map(|file| wrong.map(|wrong| file.replace('@', wrong))));
}

#[test]
fn after_a_fen() {
    assert_none_passes(
        [" ", ",", "\t", " w - - 0 1 ", " w - - 0 1; "].map(|gap| format!("1Q2/3Q/Q3/2Q1{gap}Q3/Q3/Q3/Q3")),
    );
}

#[test]
fn among_more_ones_than_noughts() {
    let grid = "1 0 1 1\n1 1 1 0\n0 1 1 1\n1 1 0 1";
    assert_none_passes([grid.into(), grid.replace(' ', ""), grid.replace('1', "true").replace('0', "false")]);
}

#[test]
fn with_no_queens() {
    let file = |(open, empty, between): (&str, &str, &str), gap: &str| {
        let row =
            |at| format!("{open}{}{open}\n", [0, 1, 2, 3].map(|col| if col == at { "Q" } else { empty }).join(between));
        [[1, 3, 0, 2], [2, 0, 3, 1], [4; 4]].map(|columns| columns.map(row).concat()).join(gap)
    };
    let styles = [("", "-", ""), ("", "_", " "), ("", "*", " "), ("", ".", ""), ("|", " ", "|"), ("|", "-", "|")];
    assert_none_passes(styles.into_iter().flat_map(|style| ["\n", "Next:\n", "=======\n"].map(|gap| file(style, gap))));
    assert_none_passes([file(styles[0], ""), file(styles[3], "")]);
}

#[test]
fn double_spaced_or_cell_by_cell() {
    let spaced = [
        "Q... Q... Q... Q...",
        "...Q ..Q. .Q.. Q...",
        "Q... .... Q... ..Q.",
        "Q.. ..Q .Q.",
        "Q--- -Q-- --Q- ---Q",
        "Q... .Q.. ..Q. ...Q .Q.. ...Q Q... ..Q.",
        "QP.. .... .Q.. ..Q.",
    ];
    let matrices = [r#"[["Q","P","."],[".","Q","P"],["P",".","Q"]]"#, r#"[["Q","."],[".","Q"]]"#];
    for text in spaced.map(|rows| rows.replace(' ', "\n\n")).into_iter().chain(matrices.map(String::from)) {
        let verdict = judge(&Task::default(), text.as_bytes());
        let first = &verdict.boards().first().expect(&text).board;
        assert_eq!((verdict.outcome(), first.rows()), (Outcome::Wrong, first.cols()), "{text:?}");
    }
}
