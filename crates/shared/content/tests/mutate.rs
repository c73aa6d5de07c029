//! Seeded damage to the base game's files, and the example campaign's.
//!
//! It uses only std, `farhaul_math` and `farhaul_content`, so that the whole-game tests can include it and
//! play the mutants that pass.

use farhaul_content::{Content, Diagnostics, Sources};
use farhaul_math::Rand;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

/// Numbers at and beyond the edges of what fields hold.
const EDGES: &[&str] = &[
    "0",
    "-0.0",
    "1",
    "-1",
    "2",
    "0.5",
    "0.01",
    "0.000001",
    "1e-40",
    "20",
    "100",
    "400",
    "1000",
    "20000",
    "1000000",
    "4294967295",
    "4294967296",
    "18446744073709551615",
    "1e18",
    "-1e18",
    "3e38",
    "1e60",
    "NaN",
    "inf",
];
/// What a slip of the hand, or another program, might leave in a file.
const DEBRIS: &[&str] = &[
    "(", ")", "[", "]", "{", "}", ",", ":", "\"", "'", "\\", "/*", "//", "r#\"", "#![", "“", "\u{a0}", "\u{feff}",
    "\0", "\u{1b}", "\r", "\n", "-", ".", "9", "é", "None", "Some(", "()", "[]",
];

/// It has every field of the story's rules.
const CAMPAIGN: &str = "examples/mods/duty_free";

/// What a mutator loads from its folder.
pub fn sources_in(folder: &Path) -> Sources {
    Sources::default().with_base(folder.into()).with_mods(vec![folder.join(CAMPAIGN)])
}

/// A scratch copy of the base game, in which one file at a time is damaged. It is removed when dropped.
pub struct Mutator {
    folder: PathBuf,
    /// Each RON file's path within the copy, and its text.
    files: Vec<(PathBuf, String)>,
    sources: Sources,
}

/// The base game with one file changed.
pub struct Mutant {
    /// Which file, such as `assets/ships/skiff.ron`.
    pub file: PathBuf,
    /// What it held instead.
    pub bytes: Vec<u8>,
    /// What the loader made of that.
    pub outcome: Result<Content, Diagnostics>,
}

impl Mutator {
    /// Copies the assets/, config/ and example campaign of a checkout.
    pub fn new(checkout: &Path) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name = format!("farhaul-mutants-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let folder = std::env::temp_dir().join(name);
        let (mut pending, mut files) = (Vec::from(["assets", "config", CAMPAIGN].map(PathBuf::from)), Vec::new());
        while let Some(path) = pending.pop() {
            if let Ok(entries) = fs::read_dir(checkout.join(&path)) {
                fs::create_dir_all(folder.join(&path)).unwrap();
                pending.extend(entries.map(|entry| path.join(entry.unwrap().file_name())));
            } else {
                fs::copy(checkout.join(&path), folder.join(&path)).unwrap();
                if path.extension().is_some_and(|extension| extension == "ron") {
                    files.push((path.clone(), fs::read_to_string(checkout.join(&path)).unwrap()));
                }
            }
        }
        files.sort();
        Self { sources: sources_in(&folder), folder, files }
    }

    /// Loads the mutant for a seed. The same seed and base files always give the same one.
    pub fn mutant(&self, seed: u64) -> Mutant {
        self.mutant_with(seed, |_| self.sources.load())
    }

    /// As [`Self::mutant`], with the caller's way of loading the folder that holds it.
    pub fn mutant_with(&self, seed: u64, load: impl FnOnce(&Path) -> Result<Content, Diagnostics>) -> Mutant {
        let mut rand = Rand::chacha(seed);
        let (file, original) = rand.choice(&self.files).unwrap();
        let changed = std::iter::repeat_with(|| mutate(original, &mut rand));
        let bytes = changed.into_iter().find(|bytes| bytes != original.as_bytes()).unwrap();
        fs::write(self.folder.join(file), &bytes).unwrap();
        let outcome = load(&self.folder);
        fs::write(self.folder.join(file), original).unwrap();
        Mutant { file: file.clone(), bytes, outcome }
    }
}

impl Drop for Mutator {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

/// The text with one to three changes, either to its values or to its bytes.
pub fn mutate(text: &str, rand: &mut Rand) -> Vec<u8> {
    let changes = 0..*rand.choice(&[1, 1, 1, 2, 3]).unwrap();
    if rand.chance(0.65) {
        changes.fold(text.to_owned(), |text, _| change_value(text, rand)).into_bytes()
    } else {
        changes.fold(text.into(), |bytes, _| change_bytes(bytes, rand))
    }
}

fn change_bytes(mut bytes: Vec<u8>, rand: &mut Rand) -> Vec<u8> {
    let start = rand.below(bytes.len() as i64 + 1) as usize;
    let end = bytes.len().min(start + 1 + rand.below(40) as usize);
    let (span, new) = match rand.below(6) {
        0 => (start..end.min(start + 1), vec![rand.next_u32() as u8]),
        1 => (start..end, Vec::new()),
        2 => (start..start, bytes[start..end].to_vec()),
        3 => (start..bytes.len(), Vec::new()),
        4 => (start..start, rand.choice(DEBRIS).unwrap().repeat(200).into_bytes()),
        _ => (start..start, rand.choice(DEBRIS).unwrap().as_bytes().to_vec()),
    };
    bytes.splice(span, new);
    bytes
}

fn change_value(mut text: String, rand: &mut Rand) -> String {
    if rand.chance(0.15) {
        // In these files a line is usually one field or one item.
        let mut lines: Vec<&str> = text.lines().collect();
        let [first, second] = [(); 2].map(|()| rand.below(lines.len() as i64) as usize);
        match rand.below(3) {
            _ if lines.is_empty() => {}
            0 => _ = lines.remove(first),
            1 => lines.insert(first, lines[first]),
            _ => lines.swap(first, second),
        }
        return lines.join("\n");
    }
    let spans = values(&text);
    let Ok(span) = rand.choice(&spans).cloned() else { return text };
    let old = &text[span.clone()];
    let new = match old.parse::<f64>() {
        Ok(_) if rand.chance(0.4) => rand.choice(EDGES).unwrap().to_string(),
        Ok(number) => {
            let scaled = number * rand.choice(&[-1.0, 0.1, 0.5, 0.9, 1.1, 2.0, 10.0]).unwrap();
            if old.contains('.') { scaled } else { scaled.round() }.to_string()
        }
        Err(_) if old.starts_with('"') && rand.chance(0.3) => {
            format!(
                "{:?}",
                rand.choice(&["", " ", "{", "{place}{n}", "小船 🚀", "#000000", &"long ".repeat(400)]).unwrap()
            )
        }
        Err(_) if old == "true" || old == "false" => (old == "false").to_string(),
        Err(_) => {
            let form = |word: &str| (word.starts_with('"'), word.starts_with("\"#"), word.parse::<f64>().is_ok());
            let alike: Vec<&str> =
                spans.iter().map(|span| &text[span.clone()]).filter(|word| form(word) == form(old)).collect();
            rand.choice(&alike).unwrap().to_string()
        }
    };
    text.replace_range(span, &new);
    text
}

/// Where each number, text and choice stands. Comments and fields' names are left out.
fn values(text: &str) -> Vec<Range<usize>> {
    let in_word = |character: char| character.is_ascii_alphanumeric() || "_.-".contains(character);
    let (mut spans, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let length = match first {
            '/' => rest.find('\n'),
            '"' => rest[1..].find('"').map(|end| end + 2),
            _ if in_word(first) => rest.find(|character| !in_word(character)),
            _ => Some(first.len_utf8()),
        };
        let end = at + length.unwrap_or(rest.len());
        spans.extend(((first == '"' || in_word(first)) && !text[end..].starts_with(':')).then_some(at..end));
        at = end;
    }
    spans
}
