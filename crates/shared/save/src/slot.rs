//! The names of saves.

use crate::career::Career;
use std::path::Path;

/// A place for one save.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Slot {
    /// One that the player has named.
    Named(String),
    /// Each career has its own, so that a new game never overwrites another's.
    Auto(Career),
    /// Likewise.
    Quick(Career),
}

impl Slot {
    /// Characters of a name that count. Any this long fits in a file's name.
    pub const LONGEST_NAME: usize = 28;

    /// Letters, digits and hyphens stand for themselves, and nothing else does, so no name is a path.
    /// The prefix keeps it from being hidden, or one of the names that Windows reserves.
    pub(crate) fn file_name(&self) -> String {
        let spell = |letter: char| match letter {
            ' ' => "_".into(),
            _ if letter.is_alphanumeric() || letter == '-' => letter.to_string(),
            _ => format!("%{:x};", letter as u32),
        };
        match self {
            Self::Named(name) => {
                format!("save-{}.ron", name.chars().take(Self::LONGEST_NAME).map(spell).collect::<String>())
            }
            Self::Auto(career) => format!("auto-{}.ron", career.0),
            Self::Quick(career) => format!("quick-{}.ron", career.0),
        }
    }

    /// The slot whose file this is, or one named after it if it was put there by hand.
    pub fn of_file(path: &Path) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let career = |prefix| stem.strip_prefix(prefix)?.parse().ok().map(Career);
        let unspell = |spelled: &str| {
            let mut pieces = spelled.split('%').map(|piece| piece.replace('_', " "));
            let first = pieces.next()?;
            pieces.try_fold(first, |name, piece| {
                let (code, rest) = piece.split_once(';')?;
                Some(format!("{name}{}{rest}", char::from_u32(u32::from_str_radix(code, 16).ok()?)?))
            })
        };
        let named = || Self::Named(stem.strip_prefix("save-").and_then(unspell).unwrap_or_else(|| stem.to_string()));
        career("auto-").map(Self::Auto).or(career("quick-").map(Self::Quick)).unwrap_or_else(named)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::Component;

    #[test]
    fn any_name_is_one_plain_file_and_comes_back() {
        let longest = "\u{10ffff}".repeat(Slot::LONGEST_NAME);
        let names =
            ["../../x", "/etc/passwd", "C:\\x", "..", ".", "", "CON", "a\0b", "a_b c", "%2f;", "Проба 1", "x.ron"];
        for name in names.into_iter().chain([longest.as_str()]) {
            let file = Slot::Named(name.into()).file_name();
            assert!(matches!(Path::new(&file).components().collect::<Vec<_>>()[..], [Component::Normal(_)]), "{file}");
            assert!(!file.contains(['\\', ':', '\0']) && file.len() < 240, "{file}");
            assert_eq!(Slot::of_file(file.as_ref()), Slot::Named(name.into()));
        }
        assert_eq!(Slot::of_file(Slot::Auto(Career(7)).file_name().as_ref()), Slot::Auto(Career(7)));
    }
}
