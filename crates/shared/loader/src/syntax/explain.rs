//! Turns an error from `ron` into a place, a cause and a fix.

use super::problem::Problem;
use super::slips::{decimal_comma, stray_character};
use super::source::Source;
use super::tokens::{Class, Token, tokens};
use super::tree::Node;
use crate::suggest::suggest;
use ron::error::{Error, Position, SpannedError};
use std::sync::Arc;

pub(super) fn explain(source: &Arc<Source>, error: &SpannedError) -> Problem {
    let text = &source.text;
    // A slip in the punctuation makes nonsense of whatever ron expected next, so it comes first.
    let tree = match (stray_character(text), Node::read(source)) {
        (Some(problem), _) | (None, Err(problem)) => return problem,
        (None, Ok(tree)) => tree,
    };
    // ron stops just after what it read and refused, or just before what it could not read.
    let stop = offset(text, error.span.end);
    let read = tokens(text).take_while(|token| token.span.start < stop).last().map_or(0..0, |token| token.span);
    let next = tokens(text).find(|token| token.span.end > stop);
    let next = next.unwrap_or(Token { class: Class::Close, span: stop..stop });
    let choose = |found, expected: &[&str]| suggest(found, expected.iter().copied()).unwrap_or("remove it".into());
    match &error.code {
        Error::NoSuchStructField { expected, found, .. } => {
            Problem::new(read, format!("there is no field `{found}`"), choose(found, expected))
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            Problem::new(read, format!("`{found}` is not a choice here"), choose(found, expected))
        }
        Error::DuplicateStructField { field, .. } => {
            Problem::new(read, format!("`{field}` is given twice"), "remove one")
        }
        Error::MissingStructField { field, .. } => {
            let record = tree.record_before(stop).unwrap_or(&tree).span.clone();
            Problem::new(record, format!("the field `{field}` is missing"), format!("add `{field}:` and its value"))
        }
        Error::ExpectedDifferentStructName { expected, found } => {
            let help = format!("write `{expected}(` or just `(`, and check that the file is in the right folder");
            Problem::new(read, format!("a `{expected}` belongs here, not `{found}`"), help)
        }
        Error::ExpectedDifferentLength { expected, found } => {
            Problem::new(next.span, format!("this has {found} values, but should be {expected}"), "add what is missing")
        }
        Error::IntegerOutOfBounds => {
            let message = "this number is too large, or is negative where it cannot be";
            Problem::new(read, message, "use a smaller whole number, from 0 up")
        }
        Error::InvalidEscape(_) => {
            Problem::new(read, "a backslash in this text begins no known escape", "write \\\\ for a backslash")
        }
        Error::Message(message) => Problem::new(read, message, "correct the value; the content reference has its form"),
        Error::InvalidValueForType { expected, found } => {
            Problem::new(read, format!("this is {found}"), format!("write {expected}"))
        }
        other => decimal_comma(text, stop).unwrap_or_else(|| wrong_form(other, text, next, stop)),
    }
}

/// `found` is not the kind of value that belongs there.
fn wrong_form(error: &Error, text: &str, found: Token, stop: usize) -> Problem {
    let word = &text[found.span.clone()];
    let is_part_read =
        found.span.start < stop && word.starts_with(|first: char| first.is_ascii_digit() || first == '-');
    let (message, help) = match error {
        Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } => {
            ("a whole number belongs here", "write digits only, such as 12")
        }
        _ if is_part_read && word.parse::<f64>().is_ok() => ("a whole number belongs here", "leave out the decimals"),
        _ if is_part_read => ("this is not a plain number", "write it with no unit, such as 0.5"),
        Error::ExpectedFloat | Error::FloatUnderscore | Error::UnderscoreAtBeginning => {
            ("a number belongs here", "write it with no quotes or unit, such as 0.5")
        }
        Error::ExpectedString => ("text belongs here", "put it between double quotes"),
        Error::ExpectedBoolean => {
            ("`true` or `false` belongs here", "write one of them, in small letters with no quotes")
        }
        Error::ExpectedArray if word == "{" => ("a list goes in square brackets, not braces", "use [ and ]"),
        Error::ExpectedArray => ("a list belongs here", "put it between [ and ], even if it has one entry"),
        Error::ExpectedMap => ("a map belongs here", "write it between braces, as {key: value}"),
        Error::ExpectedNamedStructLike(_) | Error::ExpectedStructLike if word == "{" => {
            ("fields go in round brackets, not braces", "use ( and )")
        }
        Error::ExpectedNamedStructLike(_) | Error::ExpectedStructLike => {
            ("round brackets belong here", "write fields as (name: value), and a pair as (1, 2)")
        }
        Error::ExpectedStructLikeEnd => ("there are too many values in these brackets", "remove this one"),
        Error::ExpectedIdentifier if found.class == Class::Text => {
            ("a name belongs here, not text", "remove the quotes")
        }
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => {
            ("the name of a field or a choice belongs here", "the content reference lists them")
        }
        Error::ExpectedMapColon => ("a colon and a value are missing before this", "write each field as name: value"),
        Error::ExpectedComma => ("this does not belong after the value before it", "remove it, or add a comma"),
        _ => return Problem::new(found.span, error.to_string(), "compare it with the content reference"),
    };
    Problem::new(found.span, message, help)
}

/// ron counts lines and characters from 1.
fn offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    line + text[line..].chars().take(position.col.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
}
