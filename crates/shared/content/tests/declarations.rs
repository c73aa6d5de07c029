//! Reads the formats' declarations from their source, which has the comments that the reference is made of.
//!
//! It relies on rustfmt's layout for enums, and on one field a line in `record!`.

use crate::support::root;
use std::collections::BTreeMap;
use std::fs;

#[derive(Default)]
pub struct Field {
    pub name: String,
    pub doc: String,
    pub rust_type: String,
    pub range: Option<[String; 2]>,
    pub default: Option<String>,
}

#[derive(Default)]
pub struct Variant {
    pub name: String,
    pub doc: String,
    /// The types in `Name(A, B)`.
    pub holds: Vec<String>,
    pub fields: Vec<Field>,
    /// What its arm of `impl Check` bounds.
    pub ranges: Vec<[String; 2]>,
}

/// A record, an enum, or a type that is written as one plain value.
#[derive(Default)]
pub struct Declaration {
    pub doc: String,
    pub fields: Vec<Field>,
    pub variants: Vec<Variant>,
    /// The constants that its ranges and defaults may name.
    pub constants: BTreeMap<String, String>,
}

const FORMATS: &str = "crates/shared/content/src/formats";
const MANIFEST: &str = "crates/shared/loader/src/manifest.rs";
const CHECKS: &str = "crates/shared/content/src/checks";

/// The text of these files, and of those in these folders.
fn sources(paths: &[&str]) -> Vec<String> {
    let (mut pending, mut texts) = (Vec::from_iter(paths.iter().map(|path| root().join(path))), BTreeMap::new());
    while let Some(path) = pending.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => _ = texts.insert(path.clone(), fs::read_to_string(path).unwrap().replace("\r\n", "\n")),
        }
    }
    texts.into_values().collect()
}

/// Each kind's folder and type.
pub fn kinds() -> Vec<(String, String)> {
    // The first text in an `impl Kind` is its folder.
    let kind = |code: &str| Some((code.split('"').nth(1)?.to_owned(), first_word(code).to_owned()));
    sources(&[FORMATS]).concat().split("impl Kind for ").skip(1).filter_map(kind).collect()
}

pub fn declarations() -> BTreeMap<String, Declaration> {
    let (texts, mut found) = (sources(&[FORMATS, MANIFEST]), BTreeMap::new());
    let checks = sources(&[FORMATS, CHECKS]).concat();
    let shared: Vec<_> = texts.iter().flat_map(|text| constants(text, "pub")).collect();
    for text in &texts {
        let mut lines = Lines { lines: text.lines(), doc: String::new(), attributes: String::new() };
        while let Some(line) = lines.next() {
            let mut declaration = Declaration { doc: lines.doc.clone(), ..Default::default() };
            let name = if line == "record! {" {
                let head = lines.next().unwrap();
                declaration.doc = lines.doc.clone();
                declaration.fields = lines.fields();
                first_word(head)
            } else if let Some(name) = line.strip_prefix("enum Written").map(first_word) {
                // Files have this form of the public enum above it.
                declaration.variants = lines.variants(&checks, name);
                declaration.doc = found.remove(name).map(|public: Declaration| public.doc).unwrap();
                name
            } else if let Some(rest) = line.strip_prefix("pub enum ").or(line.strip_prefix("pub struct ")) {
                let name = first_word(rest);
                if line.starts_with("pub enum") && line.ends_with('{') && !lines.attributes.contains("try_from") {
                    declaration.variants = lines.variants(&checks, name);
                }
                name
            } else {
                continue;
            };
            declaration.constants = shared.iter().cloned().chain(constants(text, "")).collect();
            found.insert(name.to_owned(), declaration);
        }
    }
    found
}

fn constants(text: &str, visibility: &str) -> Vec<(String, String)> {
    let constant = |line: &str| {
        let (name, rest) = line.split_once("const ")?.1.strip_suffix(';')?.split_once(':')?;
        Some((name.to_owned(), rest.split_once(" = ")?.1.to_owned()))
    };
    text.lines().filter(|line| line.starts_with(visibility)).filter_map(constant).collect()
}

pub fn first_word(text: &str) -> &str {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').next().unwrap_or_default()
}

/// Splits at the commas that are outside all brackets, up to a closing bracket that was never opened.
pub fn arguments(text: &str) -> Vec<String> {
    let (mut depth, mut parts) = (0, vec![String::new()]);
    for character in text.chars() {
        depth += i32::from("(<[{".contains(character)) - i32::from(")>]}".contains(character));
        match character {
            _ if depth < 0 => break,
            ',' if depth == 0 => parts.push(String::new()),
            _ => parts.last_mut().unwrap().push(character),
        }
    }
    parts.iter().map(|part| part.trim().to_owned()).filter(|part| !part.is_empty()).collect()
}

/// The last two arguments of each call that begins so.
fn ranges(code: &str, call: &str) -> Vec<[String; 2]> {
    code.split(call).skip(1).filter_map(|rest| arguments(rest).last_chunk().cloned()).collect()
}

/// Lines of code, each with the comment and attributes above it.
struct Lines<'a> {
    lines: std::str::Lines<'a>,
    doc: String,
    attributes: String,
}

impl<'a> Lines<'a> {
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
                self.doc = doc.join(" ");
                return Some(line);
            }
        }
    }

    fn next_inside(&mut self) -> Option<&'a str> {
        self.next().filter(|line| !line.starts_with('}'))
    }

    fn fields(&mut self) -> Vec<Field> {
        let mut fields = Vec::new();
        while let Some(line) = self.next_inside() {
            let (doc, mut line) = (self.doc.clone(), line.to_owned());
            let serde_default = self.attributes.contains("default").then(|| "Default::default()".to_owned());
            while !line.ends_with(',') || line.matches(['(', '[', '{']).count() > line.matches([')', ']', '}']).count()
            {
                line = format!("{line} {}", self.next().unwrap());
            }
            let (name, rest) = line[..line.len() - 1].split_once(": ").unwrap_or_else(|| panic!("not a field: {line}"));
            let (rest, default) =
                rest.split_once(" = ").map_or((rest, serde_default), |(rest, is)| (rest, Some(is.into())));
            let (rust_type, range) = rest.split_once(" [").unwrap_or((rest, ""));
            let range = arguments(range).try_into().ok();
            fields.push(Field { name: name.into(), doc, rust_type: rust_type.into(), range, default });
        }
        fields
    }

    fn variants(&mut self, checks: &str, name: &str) -> Vec<Variant> {
        let check =
            checks.split_once(&format!("impl Check for {name} {{\n")).and_then(|(_, rest)| rest.split("\n}\n").next());
        let (check, mut variants) = (check.unwrap_or_default(), Vec::new());
        while let Some(line) = self.next_inside() {
            if line.starts_with('$') {
                // A macro declares it, so the variants are where the macro is called, further down the file.
                while self.next().is_some_and(|line| !line.ends_with("s! {")) {}
                continue;
            }
            let mut variant = Variant { name: first_word(line).into(), doc: self.doc.clone(), ..Default::default() };
            variant.holds = line.split_once('(').map_or(Vec::new(), |(_, types)| arguments(types));
            let arm = arm(check, &variant.name);
            if line.ends_with('{') {
                variant.fields = self.fields();
            } else {
                variant.ranges = [ranges(&arm, ".bound("), ranges(&arm, ".number(")].concat();
            }
            for field in &mut variant.fields {
                let call = format!(".number(\"{}\"", field.name);
                field.range = ranges(&arm, &call).pop().or_else(|| ranges(check, &call).pop());
            }
            variants.push(variant);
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
