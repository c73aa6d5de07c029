//! Advice for a mistyped name.

/// These two bound the search, so that thousands of mistakes among thousands of names are still quick.
const MOST_COMPARED: usize = 2000;
const LONGEST_COMPARED: usize = 64;
/// How alike two names must be, from 0 to 1, for one to be taken as a slip for the other.
const LEAST_LIKENESS: f64 = 0.8;
const MOST_LISTED: usize = 24;

/// Advice for a name that is not among the known ones: the nearest, or else a list.
pub fn suggest<'k>(name: &str, known: impl Iterator<Item = &'k str> + Clone) -> Option<String> {
    let folded = |name: &str| name[..name.floor_char_boundary(LONGEST_COMPARED)].to_lowercase();
    let wanted = folded(name);
    let scored = known.clone().take(MOST_COMPARED).map(|known| (strsim::jaro_winkler(&wanted, &folded(known)), known));
    let (likeness, nearest) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    if likeness > LEAST_LIKENESS {
        return Some(format!("did you mean `{nearest}`?"));
    }
    let listed: Vec<_> = known.take(MOST_LISTED).map(|known| format!("`{known}`")).collect();
    Some(format!("choose from {}", listed.join(", ")))
}
