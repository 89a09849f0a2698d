//! The maximum queens problem with pawns: constructions and exact search.
