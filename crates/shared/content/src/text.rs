//! Filling in text.

pub(crate) use farhaul_language::fill_with;

use farhaul_language::Phrasebook;
use std::fmt::Display;

/// Fills in each `{name}` and `{plural:name|one|many}` of a text. Braces in the values are left as they are.
pub fn fill(template: &str, values: &[(&str, &dyn Display)]) -> String {
    Phrasebook::default().fill(template, values)
}

/// What the story's text can ask to have filled in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Placeholder<'t> {
    /// `{credits}`: the player's money.
    Credits,
    /// `{ship}`: the name of their hull.
    Ship,
    /// `{count:debt}`: a counter.
    Count(&'t str),
    /// `{money:debt}`: a counter, as money.
    Money(&'t str),
    /// `{plural:debt|# day|# days}`: a counter, and the words for one and for any other number, in which `#` is it.
    Plural(&'t str, &'t str, &'t str),
    /// `{time:rush}`: what is left of a mission's. In its own text, `{time}` is enough.
    Time(Option<&'t str>),
    /// `{drop}`: the name of the place with that id, unless the field has a meaning of its own for it.
    Name(&'t str),
}

impl<'t> Placeholder<'t> {
    /// Replaces each one in a text for which `value` has words.
    pub fn fill(template: &str, mut value: impl FnMut(Placeholder) -> Option<String>) -> String {
        fill_with(template, |inside| value(Placeholder::parse(inside)?))
    }

    /// What is between a pair of braces.
    pub(crate) fn parse(inside: &'t str) -> Option<Self> {
        Some(match inside.split_once(':').map(|(form, rest)| (form.trim(), rest.trim_start())) {
            None if inside == "credits" => Self::Credits,
            None if inside == "ship" => Self::Ship,
            None if inside == "time" => Self::Time(None),
            None => Self::Name(inside),
            Some(("count", counter)) => Self::Count(counter.trim_end()),
            Some(("money", counter)) => Self::Money(counter.trim_end()),
            Some(("time", mission)) => Self::Time(Some(mission.trim_end())),
            Some(("plural", rest)) => match rest.split('|').collect::<Vec<_>>()[..] {
                [counter, one, other] => Self::Plural(counter.trim_end(), one, other),
                _ => return None,
            },
            Some(_) => return None,
        })
    }
}
