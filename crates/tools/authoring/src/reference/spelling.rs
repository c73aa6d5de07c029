//! From Rust's types and expressions to what a file would have.

use super::Type;
use std::collections::BTreeMap;

/// The constants that a declaration's ranges and defaults may name.
pub(super) type Constants<'a> = BTreeMap<&'a str, &'a str>;

pub(super) fn first_word(text: &str) -> &str {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').next().unwrap_or_default()
}

/// Splits at the commas that are outside all brackets, up to a closing bracket that was never opened.
pub(super) fn arguments(text: &str) -> Vec<&str> {
    let (mut depth, mut start, mut parts) = (0, 0, Vec::new());
    for (at, character) in text.char_indices().chain([(text.len(), ')')]) {
        depth += i32::from("(<[{".contains(character)) - i32::from(")>]}".contains(character));
        if depth < 0 || depth == 0 && character == ',' {
            parts.push(text[start..at].trim());
            start = at + 1;
        }
        if depth < 0 {
            break;
        }
    }
    parts.into_iter().filter(|part| !part.is_empty()).collect()
}

pub(super) fn type_of(rust: &str) -> Type {
    let rust = rust.replace("crate::", "");
    let inner = rust.split_once('<').map_or(Vec::new(), |(_, inner)| arguments(inner));
    let boxed = |rust: &str| Box::new(type_of(rust));
    match (first_word(&rust), inner.as_slice()) {
        ("Box", [inner]) => type_of(inner),
        ("Option", [inner]) => Type::Optional(boxed(inner)),
        ("Vec", [item]) => Type::List(boxed(item)),
        ("BTreeMap", [key, value]) => Type::Map(boxed(key), boxed(value)),
        ("Id", [kind]) => Type::Id((*kind).into()),
        ("PlaceId", _) => Type::Place,
        ("String", _) => Type::Text,
        ("bool", _) => Type::Bool,
        ("f32" | "f64", _) => Type::Number,
        ("u8" | "u16" | "u32" | "u64" | "usize", _) => Type::Count,
        ("i8" | "i16" | "i32" | "i64", _) => Type::Integer,
        ("Vec2" | "DVec2", _) => Type::Vector(2),
        ("Vec3", _) => Type::Vector(3),
        (name, _) => Type::Declared(name.into()),
    }
}

/// A doc comment without rustdoc's links.
pub(super) fn prose(doc: &str) -> String {
    doc.replace("[`", "`").replace("`]", "`")
}

pub(super) fn default_of(expression: &str, holds: &Type, constants: &Constants) -> String {
    match holds {
        _ if !expression.ends_with("::default()") => return spelled(expression, constants),
        Type::Optional(_) => "None",
        Type::List(_) => "[]",
        Type::Text => "\"\"",
        Type::Bool => "false",
        Type::Vector(2) => "(0, 0)",
        Type::Number | Type::Count | Type::Integer => "0",
        _ => "()",
    }
    .into()
}

/// A Rust expression as a file would spell it.
pub(super) fn spelled(expression: &str, constants: &Constants) -> String {
    let mut text = expression.replace("crate::", "");
    let word = first_word(text.trim_start_matches('-')).to_owned();
    if let Some(value) = constants.get(word.as_str()) {
        text = text.replace(&word, value);
    }
    let unwrap = |text: &str, call: &str, write: fn(&str) -> String| {
        let (before, rest) = text.split_once(call)?;
        rest.split_once(')').map(|(inside, after)| format!("{before}{}{after}", write(inside)))
    };
    while let Some(plainer) = unwrap(&text, "Rgb::hex(0x", |digits| format!("\"#{}\"", digits.replace('_', "")))
        .or_else(|| unwrap(&text, "Id::new(", str::to_owned))
    {
        text = plainer;
    }
    while let Some((before, rest)) = text.split_once(" { ") {
        text = format!("{}({rest}", before.trim_end_matches(char::is_alphanumeric));
    }
    for (rust, ron) in [
        (" }", ")"),
        ("vec!", ""),
        (".into()", ""),
        ("Span(", "("),
        ("String::new()", "\"\""),
        ("Vec::new()", "[]"),
        ("BTreeMap::new()", "{}"),
        ("Vec2::new", ""),
        ("Vec3::new", ""),
        ("Vec2::ZERO", "(0, 0)"),
        ("Vec3::ZERO", "(0, 0, 0)"),
        ("Paint::Main", "\"main\""),
        (".0,", ","),
        (".0)", ")"),
    ] {
        text = text.replace(rust, ron);
    }
    // What is left before `::` is the name of an enum.
    while let Some((before, variant)) = text.split_once("::") {
        text = format!("{}{variant}", before.trim_end_matches(char::is_alphanumeric));
    }
    match text.replace('_', "").parse::<f64>() {
        Ok(number) if number.abs() >= 1e12 => format!("{number:e}"),
        Ok(number) => number.to_string(),
        Err(_) => text,
    }
}
