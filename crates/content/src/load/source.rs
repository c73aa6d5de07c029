//! One file's text: decoding it, parsing it, and pointing into it.

use super::locate::locate;
use crate::Diagnostic;
use crate::check::{Fault, suggest};
use ron::error::{Error, Position};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

pub(super) struct Source {
    path: String,
    pub text: String,
}

impl Source {
    /// Takes UTF-8, or UTF-16 with a byte-order mark, with either line ending.
    pub fn decode(path: String, bytes: &[u8]) -> Result<Self, Box<Diagnostic>> {
        let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
            String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
        };
        let text = match bytes {
            [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
            [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
                let text = String::from_utf8_lossy(rest).into_owned();
                if let Err(error) = str::from_utf8(rest) {
                    let span = error.valid_up_to()..error.valid_up_to() + char::REPLACEMENT_CHARACTER.len_utf8();
                    let (message, help) = ("this character is not UTF-8".into(), "save the file as UTF-8".into());
                    return Err(Box::new(Diagnostic::at(&path, &text, span, message, Some(help))));
                }
                text
            }
        };
        Ok(Self { path, text: text.replace("\r\n", "\n") })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Box<Diagnostic>> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(&self.text).map_err(|error| {
            let (start, end) = (self.offset(error.span.start), self.offset(error.span.end));
            let (message, help) = self.explain(&error.code, end);
            // What ron expected and did not find is at the end of its span; what it found and refused is inside.
            let refused = matches!(
                error.code,
                Error::NoSuchStructField { .. }
                    | Error::NoSuchEnumVariant { .. }
                    | Error::DuplicateStructField { .. }
                    | Error::Message(_)
            );
            let start = if refused { self.text.len() - self.text[start..].trim_start().len() } else { end };
            let start = start - usize::from(refused && self.text[..start].ends_with('"'));
            Box::new(Diagnostic::at(&self.path, &self.text, start..end.max(start + 1), message, help))
        })
    }

    pub fn report(&self, fault: Fault) -> Diagnostic {
        Diagnostic::at(&self.path, &self.text, locate(&self.text, &fault.path), fault.message, fault.help)
    }

    fn explain(&self, error: &Error, offset: usize) -> (String, Option<String>) {
        let advice = |message: &str, help: &str| (message.to_owned(), Some(help.to_owned()));
        match (error, self.text[offset..].chars().next()) {
            _ if self.text.trim().is_empty() => advice("the file is empty", "write its fields between ( and )"),
            (Error::NoSuchStructField { expected, found, .. }, _) => {
                (format!("there is no field `{found}`"), suggest(found, expected.iter().copied()))
            }
            (Error::NoSuchEnumVariant { expected, found, .. }, _) => {
                (format!("`{found}` is not a choice here"), suggest(found, expected.iter().copied()))
            }
            (Error::MissingStructField { field, .. }, _) => (format!("the field `{field}` is missing"), None),
            (_, Some('“' | '”' | '‘' | '’')) => advice("this is a curly quote", "use straight quotes: \""),
            (_, Some('\u{a0}')) => advice("this is a no-break space", "use an ordinary space"),
            (Error::SuggestRawIdentifier(name), _) if name.starts_with(|first: char| first.is_ascii_digit()) => {
                advice("a number stands where a field's name should", "write decimals with a point: 0.98, not 0,98")
            }
            _ => (error.to_string(), None),
        }
    }

    /// ron counts lines and characters from 1.
    fn offset(&self, position: Position) -> usize {
        let line: usize = self.text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
        line + self.text[line..].chars().take(position.col.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
    }
}
