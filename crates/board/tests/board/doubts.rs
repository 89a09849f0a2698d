//! What can be read, but deserves a second look, gets a doubt.

use queens_board::Board;

fn doubts(text: &str) -> Vec<String> {
    queens_board::read(text.as_bytes()).unwrap().doubts.iter().map(ToString::to_string).collect()
}

#[test]
fn a_doubt_names_its_line_and_its_cause() {
    for (text, start) in [
        ("1 3 0 2\n2 0 3 1\nTotal solutions: 3", "line 3: the total here is 3, but the input holds 2"),
        ("Found 3 solutions for n = 4\n1 3 0 2\n2 0 3 1", "line 1: the total here is 3"),
    ] {
        let doubts = doubts(text);
        assert!(matches!(&doubts[..], [doubt] if doubt.starts_with(start)), "{text:?}: {doubts:?}");
    }
}

#[test]
fn titles_that_agree_with_the_boards_raise_none() {
    let text = "Solutions for n = 4\nSolution 1:\n1 3 0 2\nSolution 2:\n2 0 3 1\nTotal: 2\nDistinct solutions: 1\nTotal nodes: 16";
    assert_eq!(doubts(text), [""; 0]);
}

#[test]
fn parsing_one_board_fails_on_a_doubt() {
    assert!("1 3 0 2\nTotal: 2".parse::<Board>().unwrap_err().to_string().starts_with("line 2: the total"));
}
