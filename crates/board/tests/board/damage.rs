//! Damaged, ambiguous and oversized input never passes in silence.

use std::io::{self, Read};

use queens_board::{ReadError, Surface};

#[test]
fn the_message_names_the_line_and_the_cause() {
    let mut failures = Vec::new();
    for (text, line, cause) in [
        ("Q...\n\n.Q..\n\n..Q.\n\n...Q", 1, "double-spaced"),
        ("1 1 3 0 2\n2 2 0 3 1", 1, "could be its label"),
        ("1 3 0 2\n2 0 3 1\nSolution 1\nSolution 2\nSolution 3:", 5, "announced"),
        ("Q..\n...Q\nQ...\n..Q.", 1, "3 squares"),
        (".Q..\n...Q\nK...\n..Q.", 3, "`K`"),
        (".Q..\n...Q\nQ.x.\n..Q.", 3, "`x`"),
        (".Q..\n...Q\nQ... oops\n..Q.", 3, "damaged row"),
        (".Q..\n...Q\nQ...\n..ab", 4, "damaged row"),
        (".Q..\n...Q\nerror\n..Q.", 3, "damaged row"),
        ("asdf\n...Q\nQ...\n..Q.", 1, "damaged row"),
        ("-Q--\n---Q\n---\n--Q-", 1, "damaged row"),
        (".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...", 6, "2×4"),
        (",Q,,\nSolution 1,,,\n,,,Q\nQ,,,\n,,Q,\n,,Q,\nQ,,,\n,,,Q\n,Q,,", 2, "within a board"),
        (".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\nSolution 2\n...Q\n.Q..", 7, "within a board"),
        (".Q..\n...Q\nR...\n..Q.", 1, "rook"),
        ("0 1 0 0\n0 0 0 1\n2 0 0 0\n0 0 1 0", 3, "`2`"),
        (" Q  \n   Q\nQ   \n  Q ", 1, "spaces"),
        ("X O\nO X", 1, "could be the queen"),
        ("1 3 0 2\n2 0 3", 2, "3 numbers"),
        ("1 3 0 2\n2 0 x 1", 2, "`2 0 x 1`"),
        ("1 3 0 2\n2 0 three 1", 2, "could hold a board"),
        ("1 3 0 2\n2 0 -1 1", 2, "negative"),
        ("1 3 0 2\n3 1 4 2", 2, "counted from 0"),
        ("1 3 0 99999999999999999999999", 1, "off the board"),
        ("[[1, 3, 0, 2],\n [2, 0, 3", 2, "never closed"),
        ("[[1, 3, 0, 2], 2, 0]", 1, "could hold a board"),
        ("[[1, 3, 0, 2], null]", 1, "null"),
        ("[[1, 3, 0, 2], undefined]", 1, "undefined"),
        ("[1, 3, 0, 2]\n[2, 0, NaN, 1]", 2, "no column"),
        ("[1, 3, 0, 2]]", 1, "never opened"),
        ("[\".Q..\",\n\"oops\",\n\"Q...\"]", 1, "damaged row"),
        (r#"{"surface": "klein", "board": ["Q."]}"#, 1, "unknown surface"),
        ("1Q2/3Q/Q2/2Q1", 1, "rank 3"),
        ("1Q2/3Q/K3/2Q1 w - - 0 1", 1, "`K`"),
        ("Q999999999999999999999999/8", 1, "too large"),
        ("Q99999999 w - - 0 1", 1, "too large"),
        (&"[".repeat(33), 1, "limit of 32"),
        ("Q.\n\0", 2, "not text"),
        ("No solutions.", 1, "no board"),
        ("[]\n", 1, "the list is empty"),
        (".Q..\n...Q\n# a remark\nQ...\n..Q.", 3, "a title within a board"),
        ("[[0,1,0,0],[0,0,0,1],[1,0,0,0]]", 1, "lists of columns"),
        ("[1, 3, 0, 2, None]", 1, "no column"),
        ("Q...\n\nQ...\n\n..Q.", 1, "within a board"),
    ] {
        match crate::read(text) {
            Err(error) if error.starts_with(&format!("line {line}: ")) && error.contains(cause) => {}
            other => failures.push(format!("{text:?}: {other:?}")),
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Whatever one changed byte does, the board with the attack is still judged, or the file is refused.
#[test]
fn damage_to_a_bad_board_does_not_hide_it() {
    let mut hidden = Vec::new();
    for (good, bad) in [
        (".Q..\n...Q\nQ...\n..Q.\n\n", "Q...\n.Q..\n..Q.\n...Q"),
        ("1 3 0 2\n", "0 1 2 3"),
        ("[1, 3, 0, 2]\n", "[0, 1, 2, 3]"),
        ("1Q2/3Q/Q3/2Q1\n", "Q3/1Q2/2Q1/3Q"),
    ] {
        for (at, symbol) in (0..bad.len()).flat_map(|at| (' '..='~').map(move |symbol| (at, symbol))) {
            let text = format!("{good}{}{symbol}{}", &bad[..at], &bad[at + 1..]);
            if crate::read(&text).is_ok_and(|boards| boards.iter().all(|board| board.is_peaceful(Surface::Plane))) {
                hidden.push(text);
            }
        }
    }
    assert!(hidden.is_empty(), "{hidden:?}");
}

#[test]
fn endless_input_is_refused() {
    assert!(matches!(queens_board::read(b"Q".chain(io::repeat(b'.'))), Err(ReadError::TooLong)));
}
