//! Texts with `{names}` in them.

/// Replaces each `{…}` for whose inside `value` has words, and leaves the others.
pub fn fill_with(template: &str, mut value: impl FnMut(&str) -> Option<String>) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once('}').and_then(|(inside, rest)| Some(value(inside)? + rest));
        text += &known.unwrap_or_else(|| format!("{{{piece}"));
    }
    text
}

/// What is between each pair of braces.
pub(crate) fn insides(template: &str) -> impl Iterator<Item = &str> + Clone {
    template.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0))
}

/// The name and the forms of a `plural:name|one|many`.
pub(crate) fn plural(inside: &str) -> Option<(&str, Vec<&str>)> {
    let (name, forms) = inside.trim_start().strip_prefix("plural")?.trim_start().strip_prefix(':')?.split_once('|')?;
    Some((name.trim(), forms.split('|').collect()))
}

/// The value that the inside of a pair of braces asks for. A count and a plural of one name ask for the same.
pub(crate) fn name_of(inside: &str) -> &str {
    plural(inside).map_or_else(|| inside.strip_prefix("count:").map_or(inside, str::trim), |(name, _)| name)
}

/// The name of each value that a text asks for.
pub fn names_in(template: &str) -> impl Iterator<Item = &str> + Clone {
    insides(template).map(name_of)
}
