//! The formula against the checker, on every way to fill a tiny board. `.ci/proofs` gives larger ones to a real solver.

use queens_board::{Board, Chessman, Surface};
use queens_pawns::cnf::Formula;

fn clauses(formula: Formula) -> (usize, Vec<Vec<isize>>) {
    let mut text = Vec::new();
    formula.write(&mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    // Some solvers, such as Sat4j, take no comment after the header.
    let mut lines = text.lines().skip_while(|line| line.starts_with("c "));
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<isize>>();
    let header = numbers(lines.next().unwrap().strip_prefix("p cnf ").unwrap());
    let clauses: Vec<_> = lines.map(|line| numbers(line).strip_suffix(&[0]).unwrap().to_vec()).collect();
    assert_eq!([text.matches("\nc variable ").count(), clauses.len()].map(|count| count as isize), header[..]);
    (header[0] as usize, clauses)
}

/// Whether the clauses hold for these pieces. Every other variable follows from them, one clause at a time.
fn holds((variables, clauses): &(usize, Vec<Vec<isize>>), men: &[Option<Chessman>]) -> bool {
    let is = |man| men.iter().map(move |&other| Some(other == Some(man)));
    let mut values: Vec<_> = [None].into_iter().chain(is(Chessman::Queen)).chain(is(Chessman::Pawn)).collect();
    values.resize(variables + 1, None);
    for clause in clauses {
        let open: Vec<_> =
            clause.iter().filter(|literal| values[literal.unsigned_abs()] != Some(**literal < 0)).collect();
        match open[..] {
            [] => return false,
            [&only] => values[only.unsigned_abs()] = Some(only > 0),
            _ => {}
        }
    }
    assert!(values[1..].iter().all(Option::is_some));
    true
}

#[test]
fn a_formula_holds_for_just_the_peaceful_boards_with_its_pieces() {
    let mut held = 0;
    for &surface in Surface::ALL {
        for (rows, cols) in [(1, 1), (1, 6), (6, 1), (2, 4), (4, 2), (3, 3)] {
            for (queens, pawns) in [(0, 0), (1, 99), (2, 1), (2, 3), (3, 2), (3, 4), (99, 0)] {
                let formula = clauses(Formula::new(rows, cols, surface, queens, pawns).unwrap());
                for code in 0..3_usize.pow((rows * cols) as u32) {
                    let man =
                        |at| [None, Some(Chessman::Queen), Some(Chessman::Pawn)][code / 3_usize.pow(at as u32) % 3];
                    let men: Vec<_> = (0..rows * cols).map(man).collect();
                    if men.iter().filter(|&&man| man == Some(Chessman::Queen)).count() > queens.min(3) + 1 {
                        continue;
                    }
                    let pieces = (0..rows * cols).filter_map(|at| Some((at / cols, at % cols, men[at]?)));
                    let board = Board::new(rows, cols, pieces).unwrap();
                    let has_pieces = board.count(Chessman::Queen) == queens && board.count(Chessman::Pawn) <= pawns;
                    let is_answer = has_pieces && board.is_peaceful(surface);
                    assert_eq!(holds(&formula, &men), is_answer, "{queens} and {pawns} on the {surface}:\n{board}");
                    held += usize::from(is_answer);
                }
            }
        }
    }
    assert!(held > 10_000, "{held}");
}

fn read(model: &[u8]) -> Result<Option<String>, String> {
    let board = Formula::new(1, 3, Surface::Plane, 2, 1).unwrap().read_model(model);
    board.map(|board| board.map(|board| board.to_string())).map_err(|error| error.to_string())
}

#[test]
fn a_model_is_read_as_solvers_print_it() {
    let competition = "c a remark\nc\ns SATISFIABLE\nv 1 -2 3\nv -4 5 -6 7 8 0\nc the end\n";
    let utf16: Vec<_> = format!("\u{feff}{competition}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for model in [competition.as_bytes(), b"SAT\r\n1 -2 3 -4 5 -6 0\r\n", b"1 3 5 0", b"sat\n1 -2 3 -4 5 -6 \n", &utf16]
    {
        assert_eq!(read(model), Ok(Some("QPQ\n".into())));
    }
    for verdict in ["c remark\ns UNSATISFIABLE\n", "UNSAT\n", "unsat\n"] {
        assert_eq!(read(verdict.as_bytes()), Ok(None));
    }
}

#[test]
fn what_is_not_a_model_of_the_formula_is_refused_with_the_reason() {
    for (model, reason) in [
        ("", "no model"),
        ("s UNKNOWN", "no model"),
        ("s SATISFIABLE", "no model"),
        ("s SATISFIABLE\nv 1 -2 3", "cut short"),
        ("c\np cnf 6 9", "line 2 is not"),
        ("v 1 3 5 0\nv 1 3 5 0", "line 2 goes on"),
        ("UNSAT\n1 3 5 0", "line 2 goes on"),
        ("v 1 3 0", "attack each other along row 0"),
        ("v 1 5 0", "number 1 and 1, not 2"),
        ("v 1 3 4 0", "holds two pieces"),
    ] {
        let refusal = read(model.as_bytes()).unwrap_err();
        assert!(refusal.contains(reason), "{model}: {refusal}");
    }
}
