//! JSON with objects in it. The objects are unwrapped into lines, for the other readers:
//!
//! ```text
//! {"n": 4, "surface": "torus", "count": 2,       {n: 4, count: 2},
//!  "board": [1, 3, 0, 2]}                        board: [1, 3, 0, 2]      on a torus
//! ```
//!
//! Arrays alone need no unwrapping, since they are written as Python's and Java's lists are.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::text::{MAX_DEPTH, Place};
use super::tokens::is_among;
use super::{Form, Options, Refusal, Step, refuse};
use crate::Surface;

/// The most memory that a byte of JSON can take up as lines.
const BYTES_A_BYTE: usize = 16;

/// The lines of a text that is JSON, one value or several. `None` leaves the text as it is.
pub(super) fn unwrap(text: &str, options: &Options) -> Step<Option<Vec<(Place, String)>>> {
    let is_bracketed = text.trim_start().starts_with(['[', '{']);
    let has_objects = is_bracketed && text.contains('{');
    let is_demanded = options.form == Some(Form::Json);
    if !has_objects && !is_demanded {
        return Ok(None);
    }
    if !is_bracketed {
        refuse!(1, "this is no JSON array or object");
    }
    options.require_room(1, text.len().saturating_mul(BYTES_A_BYTE))?;
    let values: Vec<&RawValue> = match Deserializer::from_str(text).into_iter().collect() {
        Ok(values) => values,
        Err(error) if is_demanded || error.is_eof() => refuse!(error.line(), "this is no whole JSON: {error}"),
        Err(_) => return Ok(None),
    };
    let mut unwrapped = Unwrapped { text, at: 0, line: 1, lines: Vec::new() };
    values.into_iter().try_for_each(|value| unwrapped.value("", value.get(), None, 0))?;
    Ok(Some(unwrapped.lines))
}

struct Unwrapped<'a> {
    text: &'a str,
    /// How far the text's lines have been counted, and the line there.
    at: usize,
    line: u32,
    lines: Vec<(Place, String)>,
}

impl Unwrapped<'_> {
    fn value(&mut self, label: &str, json: &str, surface: Option<Surface>, depth: usize) -> Step {
        let start = json.as_ptr().addr() - self.text.as_ptr().addr();
        self.line += self.text[self.at..start].matches('\n').count() as u32;
        self.at = start;
        let place = Place { line: self.line, surface };
        let invalid = |error: serde_json::Error| Refusal::new(place.number(), format!("this is no JSON: {error}"));
        match json.as_bytes()[0] {
            _ if depth > MAX_DEPTH => refuse!(place.number(), "brackets nest past the limit of {MAX_DEPTH}"),
            b'{' => {
                self.object(Deserializer::from_str(json).deserialize_map(Members).map_err(invalid)?, place, depth)?
            }
            b'[' if json[1..].contains(['[', '{']) => {
                self.lines.push((place, format!("{label}[")));
                for item in serde_json::from_str::<Vec<&RawValue>>(json).map_err(invalid)? {
                    // An item that is `null` stands where a board should.
                    let label = if item.get() == "null" { "board: " } else { "" };
                    self.value(label, item.get(), surface, depth + 1)?;
                }
                self.lines.push((Place { line: self.line, surface }, "]".into()));
            }
            b'"' => {
                let string: String = serde_json::from_str(json).map_err(invalid)?;
                self.lines.extend(format!("{label}{string}").lines().map(|line| (place, line.into())));
            }
            _ => self.lines.push((place, format!("{label}{json}"))),
        }
        Ok(())
    }

    /// Its numbers share a line, as a row and a column must, or a size and its count.
    fn object(&mut self, mut members: Vec<(String, &str)>, mut place: Place, depth: usize) -> Step {
        for (_, name) in members.extract_if(.., |(key, _)| is_among(key, "surface")) {
            let Some(&surface) = Surface::ALL.iter().find(|surface| surface.name() == name.trim_matches('"')) else {
                refuse!(place.number(), "unknown surface {name}");
            };
            place.surface = Some(surface);
        }
        let is_scalar =
            |json: &str| !json.starts_with(['[', '{', '"']) || json.trim_matches('"').parse::<u128>().is_ok();
        let scalars = Vec::from_iter(
            members.extract_if(.., |(_, json)| is_scalar(json)).map(|(key, json)| format!("{key}: {json}")),
        );
        self.lines.extend((!scalars.is_empty()).then(|| (place, format!("{{{}}},", scalars.join(", ")))));
        members.into_iter().try_for_each(|(key, json)| self.value(&format!("{key}: "), json, place.surface, depth + 1))
    }
}

/// Takes an object's members in their order, and keeps both of two with one name, which a map would not.
struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(String, &'a str)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            members.push((key, value.get()));
        }
        Ok(members)
    }
}
