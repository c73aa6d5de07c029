//! Writes docs/content.md from the formats' declarations, and fails when the page is out of date.
//!
//! `FARHAUL_WRITE_DOCS=1 cargo test --workspace reference` rewrites it.

use crate::support::{Scratch, root};
use farhaul_authoring::{Declaration, Field, Reference, Type, Variant};
use std::collections::BTreeSet;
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

#[derive(Default)]
struct Page {
    /// Types that the section being written mentions.
    mentioned: Vec<String>,
    written: BTreeSet<String>,
}

fn link(name: &str) -> String {
    format!("[{name}](#{})", name.to_lowercase())
}

fn cell(meaning: &str) -> String {
    meaning.replace('|', "\\|")
}

fn range([lowest, highest]: &[String; 2]) -> String {
    format!("{lowest} to {highest}")
}

fn name_of(declared: &Type) -> String {
    declared.describe(&mut str::to_owned)
}

impl Page {
    fn type_name(&mut self, holds: &Type) -> String {
        holds.describe(&mut |name| {
            assert!(Reference::get().declarations.contains_key(name), "the reference has no words for `{name}`");
            self.mentioned.push(name.to_owned());
            link(name)
        })
    }

    fn fields(&mut self, fields: &[Field]) -> String {
        let row = |field: &Field| {
            let (name, type_name, meaning) = (&field.name, self.type_name(&field.holds), cell(&field.meaning));
            let default = match field.default.as_deref() {
                None => "required".into(),
                Some("()") => "its defaults".into(),
                Some(default) => format!("`{default}`"),
            };
            let range = field.range.as_ref().map(range).unwrap_or_default();
            format!("| `{name}` | {type_name} | {range} | {default} | {meaning} |\n")
        };
        let rows: String = fields.iter().map(row).collect();
        format!("\n| Field | Type | Range | Default | Meaning |\n|---|---|---|---|---|\n{rows}")
    }

    fn variants(&mut self, owner: &Declaration) -> String {
        let has_values = owner.variants.iter().any(|variant| !variant.holds.is_empty());
        let row = |variant: &Variant| {
            let brackets = if variant.holds.is_empty() && variant.fields.is_empty() { "" } else { "(…)" };
            let holds: Vec<_> = variant.holds.iter().map(|held| self.type_name(held)).collect();
            let ranges: Vec<_> = variant.ranges.iter().map(range).collect();
            let values =
                if has_values { format!(" {} | {} |", holds.join(", "), ranges.join(", ")) } else { String::new() };
            format!("| `{}{brackets}` |{values} {} |\n", variant.name, cell(&variant.meaning))
        };
        let head = match has_values {
            true => "\n| Choice | Holds | Range | Meaning |\n|---|---|---|---|\n",
            false => "\n| Choice | Meaning |\n|---|---|\n",
        };
        let mut text = head.to_owned() + &owner.variants.iter().map(row).collect::<String>();
        for variant in owner.variants.iter().filter(|variant| !variant.fields.is_empty()) {
            text += &format!("\nThe fields of `{}(…)`:\n{}", variant.name, self.fields(&variant.fields));
        }
        text
    }

    /// A type's section, and then one for each type inside it that has none yet.
    fn section(&mut self, name: &str, level: &str) -> String {
        if !self.written.insert(name.to_owned()) {
            return String::new();
        }
        let declaration = &Reference::get().declarations[name];
        let mut text = format!("\n{level} {name}\n\n{}\n", cell(&declaration.meaning));
        if !declaration.fields.is_empty() {
            text += &self.fields(&declaration.fields);
        } else if !declaration.variants.is_empty() {
            text += &self.variants(declaration);
        } else if name == "KeyName" {
            let names: Vec<_> = farhaul_content::KeyName::all().map(|key| format!("`{}`", String::from(key))).collect();
            text += &format!("\n{}.\n", names.join(", "));
        }
        for inner in std::mem::take(&mut self.mentioned) {
            if Reference::get().folder_of(&inner).is_none() {
                text += &self.section(&inner, "###");
            }
        }
        text
    }
}

/// Each kind's folder with this ending, and then each other file, with the name of its type.
fn files(ending: &str) -> Vec<(String, String)> {
    let reference = Reference::get();
    let kinds = reference.kinds.iter().map(|(folder, kind)| (format!("{folder}/{ending}"), name_of(kind)));
    kinds.chain(reference.single_files.iter().map(|(path, holds)| (path.clone(), name_of(holds)))).collect()
}

fn page() -> String {
    let (mut page, files) = (Page::default(), files(""));
    let contents: String = files.iter().map(|(path, name)| format!("| `{path}` | {} |\n", link(name))).collect();
    let sections: String = files.iter().map(|(_, name)| page.section(name, "##")).collect();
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

/// serde is a second witness, in case the source is laid out in a way that is misread.
#[test]
fn the_reference_has_every_field_that_the_parser_accepts() {
    for (path, name) in files("a.ron").into_iter().filter(|(_, name)| !["Settings", "Keys"].contains(&name.as_str())) {
        let faults = Scratch::with_mod(&[(&path, "(q9q9: 0)")]).sources().load().unwrap_err();
        let accepted = faults.0[0].help.as_deref().unwrap();
        let has_fields = !Reference::get().declarations[&name].fields.is_empty();
        assert_eq!(accepted.starts_with("choose from"), has_fields, "{name}: {accepted}");
        for field in accepted.split('`').skip(1).step_by(2) {
            assert!(
                Reference::get().declarations[&name].fields.iter().any(|it| it.name == field),
                "{name} lacks `{field}`"
            );
        }
    }
}
