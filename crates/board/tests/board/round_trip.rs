//! What is written reads back the same.

use proptest::prelude::*;
use queens_board::Chessman::{Pawn, Queen, Rook};
use queens_board::{Board, Format, MAX_SVG_BOARDS, Surface, Writer};
use queens_core::Piece;

fn written(boards: &[Board], format: Format) -> String {
    let mut writer = Writer::new(Vec::new(), format);
    boards.iter().for_each(|board| writer.write(board).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

fn assert_reads_back(boards: &[Board], format: Format) {
    let text = written(boards, format);
    assert_eq!(crate::read(&text).unwrap_or_else(|error| panic!("{error}\n{text}")), boards, "{text}");
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn any_board(board in prop_oneof![crate::boards(12, &[Queen, Pawn]), crate::boards(4, &[Rook, Pawn])]) {
        prop_assume!(board.pieces().len() > 0);
        let boards = [board];
        assert_reads_back(&boards, Format::Fen);
        // A crowded or tall rectangle may be square boards with no break between them.
        if boards[0].rows() == boards[0].cols() || boards[0].is_peaceful(Surface::Plane) && boards[0].rows() <= 2 * boards[0].cols() {
            assert_reads_back(&boards, Format::Text);
            assert_reads_back(&boards, Format::Json);
        }
    }

    #[test]
    fn any_sequence_as_fen(boards in prop::collection::vec(crate::boards(12, &[Queen, Pawn]), 1..5)) {
        assert_reads_back(&boards, Format::Fen);
    }

    #[test]
    fn any_permutations(
        lists in (1..14_usize).prop_flat_map(|n| prop::collection::vec(Just((0..n).collect::<Vec<_>>()).prop_shuffle(), 1..5))
    ) {
        let boards = |piece| lists.iter().map(|list| Board::from_columns(list, piece).unwrap()).collect::<Vec<_>>();
        // Only so many boards of these sizes differ, and more lines would be one board's columns or squares.
        prop_assume!(lists[0].len() > 2 || lists.len() <= lists[0].len());
        assert_reads_back(&boards(Piece::Queen), Format::Columns);
        for format in [Format::Text, Format::Json, Format::Fen] {
            assert_reads_back(&boards(Piece::Queen), format);
            assert_reads_back(&boards(Piece::Rook), format);
        }
    }
}

#[test]
fn the_board_with_no_squares() {
    assert_eq!(written(&[Board::default()], Format::Json), "[[]]\n");
    assert_reads_back(&[Board::default()], Format::Json);
    assert_reads_back(&[Board::default()], Format::Fen);
    assert_eq!(written(&[], Format::Json), "[]\n");
}

#[test]
fn listings_of_thin_boards() {
    for fens in [
        &["Q/1", "1/Q"][..],
        &["Q/P/1", "Q/1/P"],
        &["Q1", "1Q"],
        &["Q3", "1Q2"],
        &["Q1PQ", "QP1Q", "1QPQ", "QPQ1"],
        &["Q/P/Q/1", "Q/P/1/Q", "Q/1/P/Q", "1/Q/P/Q"],
        &["Q3/2Q1", "Q3/3Q", "1Q2/3Q", "2Q1/Q3", "3Q/Q3", "3Q/1Q2"],
    ] {
        let boards: Vec<Board> = fens.iter().map(|fen| format!("{fen} w - - 0 1").parse().unwrap()).collect();
        assert_reads_back(&boards, Format::Text);
        // As JSON, n boards of n rows and one column are a square, cell by cell.
        if boards[0].cols() > 1 || boards[0].rows() != boards.len() {
            assert_reads_back(&boards, Format::Json);
        }
    }
}

#[test]
fn a_format_refuses_what_it_cannot_hold() {
    let board: Board = "QPQ".parse().unwrap();
    assert!(Writer::new(Vec::new(), Format::Columns).write(&board).is_err());
    let mut writer = Writer::new(Vec::new(), Format::Svg);
    assert_eq!((0..200).take_while(|_| writer.write(&board).is_ok()).count(), MAX_SVG_BOARDS);
    let svg = String::from_utf8(writer.finish().unwrap()).unwrap();
    assert_eq!([r##""#queen""##, r##""#pawn""##].map(|shape| svg.matches(shape).count()), [200, 100]);
}

#[test]
fn a_note_stands_under_a_drawing_as_text() {
    let noted = |format| {
        let mut writer = Writer::new(Vec::new(), format);
        writer.write_with_note(&"QPQ".parse().unwrap(), "<b> & 50%").unwrap();
        String::from_utf8(writer.finish().unwrap()).unwrap()
    };
    assert!(noted(Format::Svg).contains(">&lt;b&gt; &amp; 50%</text>"));
    assert!(noted(Format::Latex).contains(r"1 pawn\\<b> \& 50\%}"));
    assert_eq!(noted(Format::Text), "QPQ\n");
}
