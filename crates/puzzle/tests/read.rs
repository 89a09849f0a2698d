//! Puzzle files as people save them, and as they spoil them.

use std::io::{self, Read};

use queens_core::{Puzzle, Unsupported};
use queens_puzzle::{MAX_BYTES, ReadError};

const GRID: &str = ".Q..\n....\n..#.\n#...\n";
const CSPLIB: &str = "letting n = 4\nletting init = [[0,1]]\nletting blocks = [[3,3],\n[4,1],\n]\n";

const DIAGONALS: &str = "n =  4\nnumdiags =  3\ndiags =  [[1, 1], [5, 0], [0, 0]]\n";

fn read(input: impl Read) -> Result<Puzzle, ReadError> {
    queens_puzzle::read(input, None, |_| Ok(()))
}

fn expected() -> Puzzle {
    Puzzle::new(4, [(0, 1)], [(2, 2), (3, 0)]).unwrap()
}

fn refusal(text: &str) -> String {
    read(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn each_way_of_writing_a_puzzle_gives_that_puzzle() {
    for text in [
        GRID,
        ". q . .\n. . . .\n. . x .\n* . . .",
        "\n  .Q..  \n\n  ....\t\n  ..X.\n  #...\n\n",
        "# Exercise 3, for Monday\nn = 4\n```\n.Q..\n....\n..#.\n#...\n```\nGood luck!\n",
        ".♛..\n….\n··×·\n#…\n",
        ".,Q,.,.,\n.,.,.,.,\n,,,,\n.,.,#,.,\n#,.,.,.,\n",
        "Week 1;;;\n;Q;;\n;;;\n;;x;\nx;;;\n",
        "\tQ\t\t\n\t\t\t\n\t\t#\t\n#\t\t\t\n",
        "[\".Q..\",\n \"....\",\n \"..#.\",\n \"#...\"]\n",
        "|.|Q|.|.|\n|.|.|.|.|\n|.|.|#|.|\n|#|.|.|.|\n",
        "4 4\n0 1 2 3\n.Q..\n....\n..#.\n#...\n1,2,3,4\nSaved 2026-01-02 03:04, version 1.2\nQ given, # blocked\n",
        CSPLIB,
        "language ESSENCE' 1.0\n$ [[1,1]]\nletting blocks be [[4, 1], [3, 3]] $ two\nletting init=[[0,1]] letting n be 4",
        "Letting N = 4;\nletting init = [[0, 1; int(1..2)]; int(1..1)];\nletting blocks = [[3,3],[4,1],[3,3]];",
    ] {
        assert_eq!(read(text.as_bytes()).unwrap(), expected(), "{text}");
    }
    assert_eq!(expected().to_string(), GRID);
}

#[test]
fn line_ends_and_encodings_do_not_matter() {
    for text in
        [GRID, CSPLIB].into_iter().flat_map(|text| ["\n", "\r\n", "\r", "\r\r\n"].map(|end| text.replace('\n', end)))
    {
        let marked = format!("\u{feff}{text}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| Vec::from_iter(marked.encode_utf16().flat_map(bytes));
        let latin1 = [b"\xdcbung\n", text.as_bytes()].concat();
        for bytes in [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1] {
            assert_eq!(read(&bytes[..]).unwrap(), expected(), "{bytes:?}");
        }
    }
}

#[test]
fn small_and_bare_puzzles_are_read() {
    assert_eq!(read(&b"#"[..]).unwrap(), Puzzle::new(1, [], [(0, 0)]).unwrap());
    assert_eq!(read(&b"letting n = 10000000\nletting init = []"[..]).unwrap(), Puzzle::empty(10_000_000).unwrap());
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    for (text, cause) in [
        (" \n\n", "it is empty"),
        (".Q..\n...\n....\n....", "line 2: the grid is ragged: this row is 3 wide, and the row on line 1 is 4"),
        (".Q..\n....\n....", "line 3: the grid is not square: it ends here, 4 wide and 3 high"),
        (".Q\n..\n\n.Q\n..", "line 5: the grid is not square"),
        ("Q,,\n,,", "3 wide and 2 high, since with no dots each empty cell is an open square"),
        (".O..\n....\n....\n....", "line 1: `O` is not a square"),
        (".Q\nand\n..", "line 2: `a` is not a square"),
        ("0 1\n0 0", "line 1: `0` is not a square"),
        ("Q#,\n,", "line 1: a cell holds more than one square"),
        (".\0Q\0", "line 1: `\\0` is not a square"),
        ("letting n = 4\nletting init = [[0,4]]", "line 2: square [0,4] is off the 4×4 board; `init` counts from 0"),
        ("letting n = 4\nletting init = [[-1,0]]", "square [-1,0] is off"),
        ("letting n = 4\nletting blocks = [[0,1]]", "square [0,1] is off the 4×4 board; `blocks` counts from 1"),
        ("letting n = 4\nletting init = [[0,0]]\nletting blocks = [[1,1]]", "square 0,0 is both given and blocked"),
        ("letting n = 4\nletting blocks = [[1,1,1]]", "line 2: a square is two numbers"),
        ("letting n = 4\nletting blocks = [[1,1],\n[1,2],", "line 3: the file is cut short"),
        ("letting n = 4\nletting blocks = [[1,1] [1,2]]", "line 2: there is `[` where `]` should be"),
        ("letting n = 4\nletting walls = [[1,1]]", "line 2: `walls` is unknown"),
        ("n = 4\ndiags = [[7,1]]", "line 2: [7,1] is no diagonal"),
        ("n = 4\ndiags = [[1,2]]", "line 2: [1,2] is no diagonal"),
        ("n = 0\ndiags = [[0,0]]", "line 2: [0,0] is no diagonal"),
        ("n = 4\nnumdiags = 2\ndiags = [[1,1]]", "`numdiags` is 2, but `diags` lists 1"),
        ("n = 100000000\ndiags = [[99999999,1]]", "the diagonals have 100000000 squares"),
        ("letting n = 4\nletting n = 5", "line 2: `n` is set twice"),
        ("letting init = [[1,1]]", "the size is missing"),
        ("letting n = -4", "n = -4 is negative"),
        ("letting n = 4.5", "there is `.` where `letting` should be"),
        ("letting n = 100000001", "n = 100000001 is too large for a puzzle; the most is 100000000"),
        ("letting n = 99999999999999999999999", "is too large; the most for n is 100000000"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
}

#[test]
fn a_rule_beside_a_puzzle_is_refused() {
    let rules =
        ["given: 0,1", "given:0,9", "and one at (2, 3)", "also 2 3", "not on b4.", "Row 2 is closed", "# blocked a1"];
    for rule in rules.into_iter().chain(["init = [[0,1]]", "nothing on the long diagonal"]) {
        assert!(refusal(&format!("{GRID}{rule}")).starts_with(&format!("line 5: `{rule}` may be a rule")), "{rule}");
        assert!(refusal(&format!("{rule}\n{GRID}")).starts_with(&format!("line 1: `{rule}` may be a rule")), "{rule}");
    }
    for text in [format!("given: 0,1\n{CSPLIB}"), format!("{GRID}{CSPLIB}"), format!("{GRID}{DIAGONALS}")] {
        assert!(refusal(&text).contains("may be a rule"), "{text}");
    }
}

#[test]
fn the_first_diagonals_of_a_list_are_excluded() {
    let first = |text: &str, count| {
        queens_puzzle::read(text.as_bytes(), count, |_| Ok(()))
            .map(|puzzle| puzzle.to_string())
            .map_err(|error| error.to_string())
    };
    let with_letting: String = DIAGONALS.lines().map(|line| format!("letting {line}\n")).collect();
    for text in [DIAGONALS, &with_letting] {
        assert_eq!(first(text, Some(0)).unwrap(), "....\n....\n....\n....\n");
        assert_eq!(first(text, Some(1)).unwrap(), ".#..\n#...\n....\n....\n");
        assert_eq!(first(text, Some(2)).unwrap(), ".#..\n#...\n#...\n.#..\n");
        assert_eq!(first(text, None).unwrap(), ".#.#\n#...\n#...\n.#..\n");
        assert_eq!(first(text, Some(4)).unwrap_err(), "it lists 3 diagonals, so 4 cannot be excluded");
    }
    for text in [GRID, CSPLIB] {
        assert_eq!(first(text, Some(1)).unwrap_err(), "it lists 0 diagonals, so 1 cannot be excluded");
    }
}

#[test]
fn room_is_asked_for_the_text_and_for_its_squares() {
    let (grid, list) = (format!("{}\n", "#".repeat(100)).repeat(100), "[1,1],".repeat(3000));
    for text in [
        " ".repeat(300_000),
        grid,
        format!("letting n = 4 letting blocks = [{list}]"),
        "n = 9000\ndiags = [[8999,0]]".into(),
    ] {
        let read = queens_puzzle::read(text.as_bytes(), None, |bytes| {
            if bytes < 100_000 { Ok(()) } else { Err(Unsupported::memory(bytes, 0)) }
        });
        assert!(matches!(read, Err(ReadError::Memory(_))), "{text:.40}");
    }
}

#[test]
fn a_file_cut_inside_a_list_is_never_read() {
    let (opened, closed) = (CSPLIB.find("blocks").unwrap(), CSPLIB.rfind(']').unwrap());
    assert!((opened..=closed).all(|length| read(&CSPLIB.as_bytes()[..length]).is_err()));
}

#[test]
fn an_endless_file_is_refused() {
    let mut endless = io::repeat(b'.').take(2 * MAX_BYTES as u64);
    assert!(matches!(read(&mut endless), Err(ReadError::TooLong)));
    assert!(endless.limit() > 0);
}
