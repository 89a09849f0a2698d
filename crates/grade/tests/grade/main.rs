//! The judge's tests, as one program that links once.

mod answers;
mod any_style;
mod hidden;
mod impartial;
mod logs;
mod mistakes;
mod planted;
mod reports;
mod styles;
