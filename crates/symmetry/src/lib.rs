//! N-Queens counting with all eight symmetries of the board.
