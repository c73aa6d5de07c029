//! No damage to a file makes the loader panic or hang. `FARHAUL_LONG=1` runs the long form.

use crate::mutate::{Mutant, Mutator, mutate, sources_in};
use crate::support::{Scratch, clean, root};
use farhaul_content::{Diagnostic, decode_text};
use farhaul_math::Rand;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{env, fs, thread};

fn mutations() -> u64 {
    if env::var_os("FARHAUL_LONG").is_some() { 100_000 } else { 1500 }
}

fn assert_well_formed(found: &[Diagnostic]) {
    for diagnostic in found {
        let shown = diagnostic.to_string();
        assert!(diagnostic.help.as_ref().is_some_and(|help| !help.is_empty()), "no fix:\n{shown}");
        assert!(!shown.contains(|character: char| character.is_control() && character != '\n'), "{shown:?}");
    }
}

fn passes(mutant: Mutant) -> bool {
    let found = mutant.outcome.as_ref().map_or_else(|errors| &errors.0[..], |content| content.warnings());
    assert_well_formed(found);
    assert_eq!(found.iter().any(Diagnostic::is_error), mutant.outcome.is_err());
    mutant.outcome.is_ok()
}

#[test]
fn mutants_of_the_base_game_load_or_are_refused() {
    let (count, threads) = (mutations(), thread::available_parallelism().map_or(1, usize::from));
    let share = |first: usize| {
        let mutator = Mutator::new(root());
        let run = |seed| catch_unwind(AssertUnwindSafe(|| passes(mutator.mutant(seed))));
        let seeds = (first as u64..count).step_by(threads);
        seeds.filter(|&seed| run(seed).unwrap_or_else(|_| panic!("the mutant with seed {seed} failed"))).count() as u64
    };
    let passed: u64 = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|first| scope.spawn(move || share(first))).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).sum()
    });
    println!("{passed} of {count} mutants passed check");
    assert!((count / 5..count * 4 / 5).contains(&passed), "{passed} of {count} passed");
}

#[test]
fn remembering_checks_changes_no_outcome() {
    let mutator = Mutator::new(root());
    for seed in 0..60 {
        let afresh = mutator.mutant_with(seed, |folder| sources_in(folder).load());
        let Mutant { file, bytes, outcome } = mutator.mutant(seed);
        let [afresh, remembered] =
            [afresh.outcome, outcome].map(|outcome| outcome.map(|content| content.digest()).map_err(|found| found.0));
        assert_eq!(afresh, remembered, "{}:\n{}", file.display(), String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn mutants_of_patches_and_players_files_load_or_are_refused() {
    let patch = r#"(
        credits: 9, start: Space(at: (1, 2)),
        places: Replace([Belt(id: "strays", at: (0, 0), width: 99), Sun(id: "red", at: (5000, 5), name: "A")]),
        places: Add(Derelict(id: "hauler", at: (7, 700))), places: Edit(id: "red", name: "B"),
        places: Remove([Belt(width: 99)]), optional: true, flags: Prepend(["a"]),
        places: After("red", [Planet(id: "kiln", at: (0, -9000), when: Flag("a"))]),
    )"#;
    let scratch =
        Scratch::with_mod(&[("scenes/a.ron", "(ship: \"courier\", start: Space())"), ("scenes/a.patch.ron", patch)]);
    let content = clean(&scratch.sources());
    let [settings, keys] =
        ["settings", "keys"].map(|id| fs::read_to_string(root().join(format!("config/{id}.ron"))).unwrap());
    for seed in 0..mutations() / 10 {
        let rand = &mut Rand::chacha(seed);
        scratch.write("scenes/a.patch.ron", mutate(patch, rand));
        assert_well_formed(&scratch.sources().load().map_or_else(|found| found.0, |content| content.warnings().into()));
        if let Ok(text) = decode_text("settings.ron", &mutate(&settings, rand), 1 << 20) {
            assert_well_formed(&content.overlay_settings("settings.ron", &text).1);
        }
        if let Ok(text) = decode_text("keys.ron", &mutate(&keys, rand), 1 << 20) {
            assert_well_formed(&content.overlay_keys("keys.ron", &text).1);
        }
    }
}
