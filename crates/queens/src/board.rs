//! Boards with queens, rooks and pawns, on four surfaces. The checker shares no attack logic with the solvers.
//!
//! ```
//! use queens::board::{Board, Surface};
//!
//! let board: Board = "Q.P.Q\n.....\n..Q..".parse()?;
//! let attacks = board.attacks(Surface::Plane);
//! assert_eq!(attacks.len(), 2);
//! assert_eq!((attacks[0].from, attacks[0].to), ((0, 0), (2, 2)));
//!
//! let solution = queens::solutions(8)?.next().unwrap();
//! let board = Board::from(&solution);
//! assert!(board.is_solution(Surface::Plane) && !board.is_peaceful(Surface::Torus));
//!
//! let unfinished: Board = "Q...\n..Q.\n....\n....".parse()?;
//! assert!(unfinished.is_peaceful(Surface::Plane) && !unfinished.is_solution(Surface::Plane));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use queens_board::{
    Attack, Board, BoardError, Chessman, Doubt, Entry, Format, Line, MAX_SIDE, MAX_SVG_BOARDS, ReadError, Reading,
    Surface, Writer, read,
};
