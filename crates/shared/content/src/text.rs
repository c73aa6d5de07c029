//! Filling in text.

use std::fmt::Display;

/// Fills in each `{name}` of a text. Braces in the values are left as they are.
pub fn fill(template: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once('}').and_then(|(name, rest)| Some((values.iter().find(|v| v.0 == name)?.1, rest)));
        text += &known.map_or_else(|| format!("{{{piece}"), |(value, rest)| format!("{value}{rest}"));
    }
    text
}
