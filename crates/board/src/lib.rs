//! Boards with queens and pawns: reading, writing, drawing and checking.
