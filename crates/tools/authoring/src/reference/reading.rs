//! Reads the declarations from the formats' source.
//!
//! It relies on rustfmt's layout for enums, and on one field a line in `record!`. The tests hold it against serde.

use super::spelling::{Constants, arguments, default_of, first_word, prose, spelled, type_of};
use super::{Declaration, Field, Reference, Type, Variant};
use include_dir::{Dir, include_dir};
use std::collections::BTreeMap;

// This crate is built again whenever those are, so the copies are never stale.
static FORMATS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../shared/content/src/formats");
static CHECKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../shared/content/src/checks");
const MANIFEST: &str = include_str!("../../../../shared/loader/src/manifest.rs");

const SINGLE_FILES: [(&str, &str); 5] = [
    ("mod.ron", "Manifest"),
    ("config/tuning.ron", "Tuning"),
    ("config/theme.ron", "Theme"),
    ("config/settings.ron", "Settings"),
    ("config/keys.ron", "Keys"),
];

fn texts(folder: &'static Dir) -> impl Iterator<Item = &'static str> + Clone {
    folder.entries().iter().filter_map(|entry| entry.as_file()?.contents_utf8())
}

pub(super) fn read() -> Reference {
    let formats = texts(&FORMATS).chain([MANIFEST]);
    let checks = formats.clone().chain(texts(&CHECKS)).flat_map(|text| text.split("\nimpl Check for ").skip(1));
    let checks: BTreeMap<_, _> =
        checks.map(|code| (first_word(code), code.split("\n}").next().unwrap_or(code))).collect();
    let shared: Constants = formats.clone().flat_map(|text| constants(text, "pub")).collect();
    let mut declarations = BTreeMap::new();
    for text in formats.clone() {
        let constants = shared.clone().into_iter().chain(imported(text)).chain(constants(text, "")).collect();
        let lines = Lines { lines: text.lines(), doc: String::new(), attributes: String::new(), constants };
        lines.read_into(&mut declarations, &checks);
    }
    // The first text in an `impl Kind` is its folder.
    let kind = |code: &str| Some((code.split('"').nth(1)?.to_owned(), Type::Declared(first_word(code).into())));
    let mut kinds: Vec<_> = formats.flat_map(|text| text.split("\nimpl Kind for ").skip(1)).filter_map(kind).collect();
    kinds.sort_by(|a, b| a.0.cmp(&b.0));
    let single_files = SINGLE_FILES.map(|(path, name)| (path.into(), Type::Declared(name.into()))).into();
    Reference { declarations, kinds, single_files }
}

fn constants<'a>(text: &'a str, visibility: &str) -> Vec<(&'a str, &'a str)> {
    let constant = |line: &'a str| {
        let (name, rest) = line.split_once("const ")?.1.strip_suffix(';')?.split_once(':')?;
        Some((name, rest.split_once(" = ")?.1))
    };
    text.lines().filter(|line| line.starts_with(visibility)).filter_map(constant).collect()
}

/// The constants that a file takes by name from the files beside it, two of which may use the same name.
fn imported(text: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let imports = text.lines().filter_map(|line| line.strip_prefix("use super::")?.split_once("::"));
    imports.flat_map(|(module, names)| {
        let source = FORMATS.get_file(format!("{module}.rs")).and_then(|file| file.contents_utf8());
        constants(source.unwrap_or_default(), "pub").into_iter().filter(|(name, _)| names.contains(name))
    })
}

/// Lines of code, each with the comment and attributes above it.
struct Lines<'a> {
    lines: std::str::Lines<'a>,
    doc: String,
    attributes: String,
    constants: Constants<'a>,
}

impl<'a> Lines<'a> {
    /// `checks` has the body of each type's `impl Check`.
    fn read_into(mut self, found: &mut BTreeMap<String, Declaration>, checks: &BTreeMap<&str, &str>) {
        let check_of = |name: &str| checks.get(name).copied().unwrap_or_default();
        while let Some(line) = self.next() {
            let mut declaration = Declaration { meaning: self.doc.clone(), ..Default::default() };
            let name = if line == "record! {" {
                let name = first_word(self.next().unwrap_or_default());
                declaration.meaning = self.doc.clone();
                declaration.fields = self.fields();
                name
            } else if let Some(name) = line.strip_prefix("enum Written").map(first_word) {
                // Files have this form of the public enum above it.
                declaration.variants = self.variants(check_of(name));
                declaration.meaning = found.remove(name).unwrap_or_default().meaning;
                name
            } else if let Some(name) =
                line.strip_prefix("pub enum ").or(line.strip_prefix("pub struct ")).map(first_word)
            {
                if line.starts_with("pub enum") && line.ends_with('{') && !self.attributes.contains("try_from") {
                    declaration.variants = self.variants(check_of(name));
                }
                name
            } else {
                continue;
            };
            found.insert(name.to_owned(), declaration);
        }
    }

    fn next(&mut self) -> Option<&'a str> {
        let mut doc = Vec::new();
        self.attributes.clear();
        loop {
            let line = self.lines.next()?.trim();
            if let Some(comment) = line.strip_prefix("///") {
                doc.push(comment.trim());
            } else if line.starts_with("#[") {
                self.attributes += line;
            } else if !line.is_empty() && !line.starts_with("//") {
                self.doc = prose(&doc.join(" "));
                return Some(line);
            }
        }
    }

    fn next_inside(&mut self) -> Option<&'a str> {
        self.next().filter(|line| !line.starts_with('}'))
    }

    /// The last two of some arguments.
    fn range(&self, text: &str) -> Option<[String; 2]> {
        arguments(text).last_chunk().map(|bounds: &[&str; 2]| bounds.map(|bound| spelled(bound, &self.constants)))
    }

    /// The range in each call that begins so.
    fn ranges(&self, code: &str, call: &str) -> Vec<[String; 2]> {
        code.split(call).skip(1).filter_map(|rest| self.range(rest)).collect()
    }

    fn fields(&mut self) -> Vec<Field> {
        std::iter::from_fn(|| self.field()).collect()
    }

    fn field(&mut self) -> Option<Field> {
        let mut line = self.next_inside()?.to_owned();
        let meaning = self.doc.clone();
        let serde_default = self.attributes.contains("default").then_some("Default::default()");
        while !line.ends_with(',') || line.matches(['(', '[', '{']).count() > line.matches([')', ']', '}']).count() {
            line = format!("{line} {}", self.next()?);
        }
        let (name, rest) = line[..line.len() - 1].split_once(": ")?;
        let (rest, default) = rest.split_once(" = ").map_or((rest, serde_default), |(rest, is)| (rest, Some(is)));
        let (rust_type, range) = rest.split_once(" [").unwrap_or((rest, ""));
        let (holds, range) = (type_of(rust_type), self.range(range));
        let default = default.map(|expression| default_of(expression, &holds, &self.constants));
        Some(Field { name: name.into(), meaning, holds, range, default })
    }

    fn variants(&mut self, check: &str) -> Vec<Variant> {
        let mut variants = Vec::new();
        while let Some(line) = self.next_inside() {
            if line.starts_with('$') {
                // A macro declares it, so the variants are where the macro is called, further down the file.
                while self.next().is_some_and(|line| !line.ends_with("s! {")) {}
                continue;
            }
            let (name, meaning, arm) = (first_word(line).into(), self.doc.clone(), arm(check, first_word(line)));
            let holds = line.split_once('(').map_or(Vec::new(), |(_, types)| arguments(types));
            let (mut fields, ranges) = match line.ends_with('{') {
                true => (self.fields(), Vec::new()),
                false => (Vec::new(), [self.ranges(&arm, ".bound("), self.ranges(&arm, ".number(")].concat()),
            };
            for field in &mut fields {
                let call = format!(".number(\"{}\"", field.name);
                field.range = self.ranges(&arm, &call).pop().or_else(|| self.ranges(check, &call).pop());
            }
            variants.push(Variant { name, meaning, holds: holds.into_iter().map(type_of).collect(), fields, ranges });
        }
        variants
    }
}

/// The lines of a `match` that deal with one variant.
fn arm(code: &str, variant: &str) -> String {
    let is_its = |line: &&str| line.split("Self::").skip(1).any(|rest| first_word(rest) == variant);
    let mut lines = code.lines().map(str::trim).skip_while(|line| !is_its(line));
    let first = lines.next();
    first.into_iter().chain(lines.take_while(|line| !line.starts_with("Self::") && !line.starts_with('}'))).collect()
}
