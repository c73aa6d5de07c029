//! Advice for a mistyped name.

/// These two bound the search, so that thousands of mistakes among thousands of names are still quick.
const MOST_COMPARED: usize = 2000;
const LONGEST_COMPARED: usize = 64;
/// How alike two names must be, from 0 to 1, for one to be taken as a slip for the other.
const LEAST_LIKENESS: f64 = 0.8;
/// Up to this many choices are all listed. Of more, only the nearest few are.
const MOST_LISTED: usize = 32;
const NEAREST: usize = 3;

/// Advice for a name that is not among the known ones: the likely one, or else a list.
pub fn suggest<'k>(name: &str, known: impl Iterator<Item = &'k str> + Clone) -> Option<String> {
    let &(likeness, nearest) = by_likeness(name, known.clone()).first()?;
    if likeness > LEAST_LIKENESS {
        return Some(format!("did you mean `{nearest}`?"));
    }
    if known.clone().nth(MOST_LISTED).is_some() {
        return suggest_nearest(name, known);
    }
    Some(format!("choose from {}", quoted(known)))
}

/// The few known names that are most like this one. It suits names that share long beginnings, and so are all alike.
pub(crate) fn suggest_nearest<'k>(name: &str, known: impl Iterator<Item = &'k str>) -> Option<String> {
    let nearest = by_likeness(name, known);
    (!nearest.is_empty()).then(|| format!("the nearest are {}", quoted(nearest.iter().take(NEAREST).map(|it| it.1))))
}

/// The most alike first.
fn by_likeness<'k>(name: &str, known: impl Iterator<Item = &'k str>) -> Vec<(f64, &'k str)> {
    let folded = |name: &str| name[..name.floor_char_boundary(LONGEST_COMPARED)].to_lowercase();
    let wanted = folded(name);
    let score = |known| (strsim::jaro_winkler(&wanted, &folded(known)), known);
    let mut scored: Vec<_> = known.take(MOST_COMPARED).map(score).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(a.1)));
    scored
}

fn quoted<'k>(names: impl Iterator<Item = &'k str>) -> String {
    names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}
