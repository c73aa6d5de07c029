//! The fuzzer's targets, on the inputs that it starts from. Whatever it has found a fault with is among them.

mod targets;

use crate::support::root;
use std::fs;

#[test]
fn every_seed_of_the_fuzzer_passes() {
    let targets: [(_, fn(&str)); 3] =
        [("tree", targets::tree), ("patches", targets::patches), ("templates", targets::templates)];
    for (name, target) in targets {
        let files = fs::read_dir(root().join("tests/fuzz/seeds").join(name)).unwrap();
        let seeds = Vec::from_iter(files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()));
        assert!(!seeds.is_empty() && seeds.iter().all(|seed| name == "tree" || seed.contains(targets::APART)));
        seeds.iter().for_each(|seed| target(seed));
    }
}
