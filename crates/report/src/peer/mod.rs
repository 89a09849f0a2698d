//! Another program, timed as a whole process beside the strategies.

mod answer;
mod figures;

use std::str::FromStr;

pub(crate) use answer::{Answer, ask};
pub(crate) use figures::Figures;

use crate::{Error, stored};

/// Another program to time. It is parsed from `NAME=COMMAND`; the command runs in the shell, with `{n}` for the size.
#[derive(Clone, Debug)]
pub struct Peer {
    pub(crate) name: String,
    pub(crate) command: String,
}

impl FromStr for Peer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, command) = text.split_once('=').ok_or(Error::PeerForm)?;
        let peer = Self { name: name.trim().into(), command: command.trim().into() };
        (stored::is_name(&peer.name) && !peer.command.is_empty()).then_some(peer).ok_or(Error::PeerForm)
    }
}
