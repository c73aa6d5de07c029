//! The loader with a made-up game, of which it can know nothing. Farhaul's content tests it in much more detail.

use farhaul_loader::{At, Catalog, Id, Kind, Loader, ModState, Schema, Summary, parse_ron, record};
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

record! {
    /// A drink, from teas/.
    Tea {
        /// Seconds in the pot.
        steep: u32 [10, 600] = 180,
        /// What the waiter says.
        greeting: String = String::new(),
        /// The ids of the cups that it comes in.
        cups: Vec<String> = Vec::new(),
    }
}

impl Kind for Tea {
    const FOLDER: &'static str = "teas";
    const NOUN: &'static str = "tea";
    const PARTS: Option<fn(&Self) -> Vec<&str>> = Some(|tea| tea.cups.iter().map(String::as_str).collect());

    fn placeholders(_field: &str) -> &'static [&'static str] {
        &["{guest}"]
    }
}

record! {
    /// What a table is served, from trays/.
    Tray {
        /// What is on it.
        teas: Vec<Id<Tea>> = Vec::new(),
        /// Seconds that the guests will wait for any tea in the house.
        patience: u32 = 300,
    } then check_patience
}

impl Kind for Tray {
    const FOLDER: &'static str = "trays";
    const NOUN: &'static str = "tray";
}

struct LongestSteep(u32);

impl Summary for LongestSteep {
    fn of(catalog: &Catalog) -> Self {
        Self(catalog.all::<Tea>().map(|(_, tea)| tea.steep).max().unwrap_or_default())
    }
}

impl Tray {
    fn check_patience(&self, at: &At) {
        if at.all_sound::<Tea>() && at.catalog().summary::<LongestSteep>().0 > self.patience {
            at.field("patience").advise("the guests leave", "wait longer");
        }
    }
}

record! {
    /// config/house.ron.
    House {
        /// How many there are.
        tables: u32 [1, 50],
    }
}

static WITHOUT_TRAYS: LazyLock<Schema> = LazyLock::new(without_trays);
static SCHEMA: LazyLock<Schema> = LazyLock::new(|| without_trays().with_kind::<Tray>());

fn without_trays() -> Schema {
    Schema::new("tearoom", 1).with_moddable_config::<House>("house").with_kind::<Tea>()
}

/// The base game and a mod in mods/mine, in a folder that is removed when dropped.
struct Tearoom(PathBuf);

impl Tearoom {
    fn with_mod(files: &[(&str, &str)]) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name = format!("farhaul-loader-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let room = Self(std::env::temp_dir().join(name));
        room.write("config/house.ron", "(tables: 4)");
        room.write("assets/mod.ron", r#"(name: "Tearoom")"#);
        room.write("assets/teas/green.ron", r#"(steep: 120, greeting: "For {guest}.", cups: ["small"])"#);
        room.write("assets/teas/mint.ron", "()");
        room.write("assets/trays/plain.ron", r#"(teas: ["green"])"#);
        room.write("mods/mine/mod.ron", r#"(name: "Mine")"#);
        files.iter().for_each(|(path, text)| room.write(&format!("mods/mine/{path}"), text));
        room
    }

    fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.0.join(path).parent().unwrap()).unwrap();
        fs::write(self.0.join(path), text).unwrap();
    }

    fn loader(&self) -> Loader {
        Loader::new(&SCHEMA).with_base(self.0.clone()).with_mods(vec![self.0.join("mods/mine")])
    }
}

impl Drop for Tearoom {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

#[test]
fn one_entry_in_the_schema_adds_a_kind() {
    let room = Tearoom::with_mod(&[]);
    let before = Loader::new(&WITHOUT_TRAYS).with_base(room.0.clone()).load().unwrap();
    assert_eq!(before.all::<Tray>().count(), 0);
    assert!(before.warnings()[0].path.ends_with("trays") && before.warnings()[0].message.contains("ignored"));

    let after = room.loader().load().unwrap();
    let tray = after.get(&Id::<Tray>::new("plain")).unwrap();
    assert_eq!(after.get(&tray.teas[0]).unwrap().steep, 120);
    assert!(after.source_of(&Id::<Tray>::new("plain")).unwrap().ends_with("plain.ron"));
    assert_eq!(after.warnings(), []);
    assert_ne!(after.digest(), before.digest());
    assert!(WITHOUT_TRAYS.verify(&after, &**tray).is_err());
    assert_eq!(SCHEMA.verify(&after, &**tray), Ok(()));
    assert_eq!(SCHEMA.verify(&after, &Tray { patience: 1, teas: vec![] }), Err("the guests leave; wait longer".into()));
}

#[test]
fn a_mod_adds_patches_removes_and_renames_things_of_any_kind() {
    let manifest = r#"(
        name: "Mine", needs: {"tearoom": "*"}, remove: ["teas/mint"],
        renamed: {"teas/mint": "peppermint", "teas/green#small": "dainty"},
    )"#;
    let room = Tearoom::with_mod(&[
        ("mod.ron", manifest),
        ("teas/peppermint.ron", "()"),
        ("teas/green.patch.ron", r#"(cups: Replace(["dainty"]))"#),
        ("trays/plain.patch.ron", r#"(teas: Add(["peppermint"]))"#),
        ("config/house.ron", "(tables: 9)"),
    ]);
    let catalog = room.loader().load().unwrap();
    assert_eq!(catalog.warnings(), []);
    assert_eq!(Vec::from_iter(catalog.ids::<Tea>()), ["green", "peppermint"]);
    assert_eq!(catalog.get(&Id::<Tray>::new("plain")).unwrap().teas, ["green", "peppermint"].map(Id::new));
    assert_eq!(catalog.config(), Some(&House { tables: 9 }));
    assert_eq!(catalog.new_name::<Tea>("green#small"), Some("dainty"));

    let read_save = || parse_ron::<(Id<Tea>, Id<Tray>)>("save.ron", r#"("mint", "mint")"#).unwrap();
    assert_eq!(catalog.renames().follow(read_save), (Id::new("peppermint"), Id::new("mint")));
    assert_eq!(read_save().0, Id::new("mint"));
}

#[test]
fn faults_in_any_kind_are_pointed_at_and_explained() {
    for (path, text, column, words) in [
        ("teas/a.ron", "(steep: 5)", 9, "use a value from 10 to 600"),
        ("teas/a.ron", "(step: 50)", 2, "did you mean `steep`?"),
        ("teas/a.ron", r#"(greeting: "{gest}")"#, 12, "did you mean `{guest}`?"),
        ("trays/a.ron", r#"(teas: ["gren"])"#, 9, "there is no tea `gren`"),
        ("trays/plain.patch.ron", "(patience: 1)", 12, "the guests leave"),
    ] {
        let room = Tearoom::with_mod(&[(path, text)]);
        let found = room.loader().load().map_or_else(|errors| errors.0, |catalog| catalog.warnings().into());
        assert!(found.len() == 1 && found[0].to_string().contains(words), "{found:?}");
        assert!(PathBuf::from(&found[0].path).ends_with(path) && found[0].column == column, "{}", found[0]);
    }
}

#[test]
fn what_is_removed_while_the_base_game_names_it_is_found_but_not_listed() {
    let room = Tearoom::with_mod(&[("mod.ron", r#"(name: "Mine", remove: ["teas/green"])"#)]);
    let catalog = room.loader().load().unwrap();
    assert!(matches!(catalog.mods()[0].state, ModState::Loaded) && catalog.warnings().len() == 1);
    assert!(catalog.get(&Id::<Tea>::new("green")).is_some() && catalog.ids::<Tea>().all(|id| id != "green"));
}

/// The first tray makes the summary, and the second only borrows it.
#[test]
fn a_thing_is_checked_again_when_what_a_summary_was_made_from_changes() {
    let room = Tearoom::with_mod(&[("trays/a.ron", "()"), ("trays/b.ron", "()")]);
    let loader = room.loader();
    loader.load().unwrap();
    room.write("mods/mine/teas/stewed.ron", "(steep: 500)");
    assert_eq!(loader.load().unwrap_err().0.len(), 3);
}
