//! Writes docs/content.md from the formats' declarations, and fails when the page is out of date.
//!
//! `FARHAUL_WRITE_DOCS=1 cargo test --workspace reference` rewrites it.

use crate::declarations::{Declaration, Field, Variant, arguments, declarations, first_word, kinds};
use crate::support::root;
use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

const INTRODUCTION: &str = "# Content reference

Every field of every RON file. [Modding](modding.md) says where files go and how to patch them.

A range bounds a number, each part of a pair, or the length of a list. A field's unit is in its meaning, or under
its heading. A step is 1/60 s, a turn is 360°, a share runs from 0 to 1, and a unit of length in space or a station
is the one that F3 shows. An id is a file's name without `.ron`, in quotes. A list goes in `[ ]`, a map in `{ }` and
fields in `( )`. A field whose default is `None` may be left out, and needs no `Some`.

This page is made from the declarations in `crates/shared/content/src/formats`. To rewrite it, run
`FARHAUL_WRITE_DOCS=1 cargo test --workspace reference`.
";

/// The files that are not things, and their types.
const SINGLE_FILES: [(&str, &str); 5] = [
    ("mod.ron", "Manifest"),
    ("config/tuning.ron", "Tuning"),
    ("config/theme.ron", "Theme"),
    ("config/settings.ron", "Settings"),
    ("config/keys.ron", "Keys"),
];

struct Page {
    declarations: BTreeMap<String, Declaration>,
    kinds: Vec<(String, String)>,
    /// Types that the section being written mentions.
    mentioned: Vec<String>,
}

fn link(text: &str, name: &str) -> String {
    format!("[{text}](#{})", name.to_lowercase())
}

/// A doc comment without rustdoc's links.
fn prose(doc: &str) -> String {
    doc.replace("[`", "`").replace("`]", "`").replace('|', "\\|")
}

/// A Rust expression as a file would spell it.
fn spelled(expression: &str, owner: &Declaration) -> String {
    let mut text = expression.replace("crate::", "");
    let word = first_word(text.trim_start_matches('-')).to_owned();
    if let Some(value) = owner.constants.get(&word) {
        text = text.replace(&word, value);
    }
    while let Some((before, rest)) = text.split_once("Rgb::hex(0x") {
        let (digits, after) = rest.split_once(')').unwrap();
        text = format!("{before}\"#{}\"{after}", digits.replace('_', ""));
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
    match text.replace('_', "").parse::<f64>() {
        Ok(number) if number.abs() >= 1e12 => format!("{number:e}"),
        Ok(number) => number.to_string(),
        Err(_) => text.split_once("::").map_or(&*text, |(_, variant)| variant).to_owned(),
    }
}

fn range([lowest, highest]: &[String; 2], owner: &Declaration) -> String {
    format!("{} to {}", spelled(lowest, owner), spelled(highest, owner))
}

fn default(field: &Field, owner: &Declaration) -> String {
    let Some(expression) = &field.default else { return "required".into() };
    let text = match first_word(&field.rust_type) {
        _ if !expression.ends_with("::default()") => &spelled(expression, owner),
        "Option" => "None",
        "Vec" => "[]",
        "String" => "\"\"",
        "bool" => "false",
        "Vec2" | "DVec2" => "(0, 0)",
        "f32" | "f64" | "u32" | "u64" | "i32" => "0",
        _ => return "its defaults".into(),
    };
    format!("`{text}`")
}

impl Page {
    fn type_name(&mut self, rust_type: &str) -> String {
        let rust_type = rust_type.replace("crate::", "");
        let inner = rust_type.split_once('<').map_or(Vec::new(), |(_, inner)| arguments(inner));
        match first_word(&rust_type) {
            "Option" | "Box" => self.type_name(&inner[0]),
            "Vec" => format!("list of {}", self.type_name(&inner[0])),
            "BTreeMap" => format!("map from {} to {}", self.type_name(&inner[0]), self.type_name(&inner[1])),
            "Id" => format!("{} id", link(&inner[0], &inner[0])),
            "PlaceId" => "id of a station or planet, or a scene's tag".into(),
            "String" => "text".into(),
            "bool" => "`true` or `false`".into(),
            "f32" | "f64" => "number".into(),
            "u8" | "u16" | "u32" | "u64" | "usize" => "whole number".into(),
            "i8" | "i16" | "i32" | "i64" => "whole number, or negative".into(),
            "Vec2" | "DVec2" => "(x, y)".into(),
            "Vec3" => "(x, y, z)".into(),
            name if self.declarations.contains_key(name) => {
                self.mentioned.push(name.to_owned());
                link(name, name)
            }
            _ => panic!("the reference has no words for the type `{rust_type}`: add them here"),
        }
    }

    fn fields(&mut self, fields: &[Field], owner: &Declaration) -> String {
        let row = |field: &Field| {
            let (name, type_name, meaning) = (&field.name, self.type_name(&field.rust_type), prose(&field.doc));
            let range = field.range.as_ref().map(|bounds| range(bounds, owner)).unwrap_or_default();
            format!("| `{name}` | {type_name} | {range} | {} | {meaning} |\n", default(field, owner))
        };
        let rows: String = fields.iter().map(row).collect();
        format!("\n| Field | Type | Range | Default | Meaning |\n|---|---|---|---|---|\n{rows}")
    }

    fn variants(&mut self, owner: &Declaration) -> String {
        let has_values = owner.variants.iter().any(|variant| !variant.holds.is_empty());
        let row = |variant: &Variant| {
            let brackets = if variant.holds.is_empty() && variant.fields.is_empty() { "" } else { "(…)" };
            let holds: Vec<_> = variant.holds.iter().map(|held| self.type_name(held)).collect();
            let ranges: Vec<_> = variant.ranges.iter().map(|bounds| range(bounds, owner)).collect();
            let values =
                if has_values { format!(" {} | {} |", holds.join(", "), ranges.join(", ")) } else { String::new() };
            format!("| `{}{brackets}` |{values} {} |\n", variant.name, prose(&variant.doc))
        };
        let head = match has_values {
            true => "\n| Choice | Holds | Range | Meaning |\n|---|---|---|---|\n",
            false => "\n| Choice | Meaning |\n|---|---|\n",
        };
        let mut text = head.to_owned() + &owner.variants.iter().map(row).collect::<String>();
        for variant in owner.variants.iter().filter(|variant| !variant.fields.is_empty()) {
            text += &format!("\nThe fields of `{}(…)`:\n{}", variant.name, self.fields(&variant.fields, owner));
        }
        text
    }

    /// A type's section, and then one for each type inside it that has none yet.
    fn section(&mut self, name: &str, level: &str, written: &mut BTreeSet<String>) -> String {
        if !written.insert(name.to_owned()) {
            return String::new();
        }
        let declaration = std::mem::take(self.declarations.get_mut(name).unwrap());
        let mut text = format!("\n{level} {name}\n\n{}\n", prose(&declaration.doc));
        if !declaration.fields.is_empty() {
            text += &self.fields(&declaration.fields, &declaration);
        } else if !declaration.variants.is_empty() {
            text += &self.variants(&declaration);
        } else if name == "KeyName" {
            let names: Vec<_> = farhaul_content::KeyName::all().map(|key| format!("`{}`", String::from(key))).collect();
            text += &format!("\n{}.\n", names.join(", "));
        }
        for inner in std::mem::take(&mut self.mentioned) {
            if self.kinds.iter().all(|(_, kind)| *kind != inner) {
                text += &self.section(&inner, "###", written);
            }
        }
        text
    }
}

fn page() -> String {
    let mut page = Page { declarations: declarations(), kinds: kinds(), mentioned: Vec::new() };
    let mut files: Vec<_> = page.kinds.iter().map(|(folder, kind)| (format!("{folder}/"), kind.clone())).collect();
    files.sort();
    files.extend(SINGLE_FILES.map(|(path, name)| (path.into(), name.into())));
    let contents: String = files.iter().map(|(path, name)| format!("| `{path}` | {} |\n", link(name, name))).collect();
    let mut written = BTreeSet::new();
    let sections: String = files.iter().map(|(_, name)| page.section(name, "##", &mut written)).collect();
    format!(
        "{INTRODUCTION}\n| Where | What |\n|---|---|\n{contents}| `text/` | A map from key to words, as in the base game's `text/en.ron` |\n{sections}"
    )
}

#[test]
fn the_reference_is_up_to_date() {
    let (path, page) = (root().join("docs/content.md"), page());
    if env::var_os("FARHAUL_WRITE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    let on_disk = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let missing = page.lines().find(|line| !on_disk.contains(line));
    assert!(on_disk == page, "rewrite docs/content.md with FARHAUL_WRITE_DOCS=1; it lacks {missing:?}");
}

/// serde is a second witness, in case the source is laid out in a way that `declarations` misreads.
#[test]
fn the_reference_has_every_field_that_the_parser_accepts() {
    let page = page();
    let mut files: Vec<_> = kinds().into_iter().map(|(folder, kind)| (format!("{folder}/a.ron"), kind)).collect();
    files.extend(SINGLE_FILES[..3].iter().map(|&(path, name)| (path.into(), name.into())));
    for (path, name) in files {
        let scratch = crate::support::Scratch::with_mod(&[(&path, "(q9q9: 0)")]);
        let accepted = crate::support::only_error(&scratch.sources(), "choose from").help.unwrap();
        let section = page.split(&format!("## {name}\n")).nth(1).unwrap().split("\n#").next().unwrap();
        for field in accepted.split('`').skip(1).step_by(2) {
            assert!(section.contains(&format!("| `{field}` |")), "{name} lacks `{field}`");
        }
    }
}
