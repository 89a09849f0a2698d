//! Text for the library to read.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;

use pyo3::prelude::*;

/// The text itself as `bytes`, or a file's path as `str`. The library reads a file only as far as its limits allow.
#[derive(FromPyObject)]
pub(crate) enum Source {
    Text(Vec<u8>),
    File(PathBuf),
}

impl Source {
    pub(crate) fn open(self) -> io::Result<Box<dyn Read>> {
        match self {
            Self::Text(text) => Ok(Box::new(Cursor::new(text))),
            Self::File(path) => match File::open(&path) {
                Ok(file) => Ok(Box::new(file)),
                Err(error) => Err(io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()))),
            },
        }
    }
}
