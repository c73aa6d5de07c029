//! Every RON snippet in the manual loads.
//!
//! The paragraph before a snippet ends by naming its file, as `` `my_mod/ships/dart.ron`: ``. A page's
//! snippets are saved in order and loaded after each, as a reader would.

use crate::support::{Scratch, clean, only_error, root, sources};
use std::fs;

/// Returns how many snippets the page has.
fn follow(page: &str, scratch: &Scratch) -> usize {
    let text = fs::read_to_string(root().join("docs").join(page)).unwrap().replace("\r\n", "\n");
    let pieces: Vec<&str> = text.split("```ron\n").collect();
    for pair in pieces.windows(2) {
        let named = pair[0].trim_end().strip_suffix(".ron`:").and_then(|before| before.rsplit_once('`'));
        let (_, path) = named.unwrap_or_else(|| panic!("{page} does not name the file for:\n{}", pair[1]));
        scratch.write(&format!("{path}.ron"), pair[1].split("```").next().unwrap());
        // Two files that name each other can only be loaded together.
        let next = pair[1].split_once("```").unwrap().1;
        if !next.contains("neither passes `check` alone") {
            clean(&scratch.installed());
        }
    }
    pieces.len() - 1
}

#[test]
fn the_first_mod_by_hand_can_be_followed() {
    let scratch = Scratch::new();
    farhaul_content::write_new_mod(&scratch.0.join("my_mod")).unwrap();
    assert!(follow("by-hand.md", &scratch) >= 5);

    let dart = fs::read_to_string(scratch.0.join("my_mod/ships/dart.ron")).unwrap();
    scratch.write("my_mod/ships/dart.ron", dart.replace("drag:", "darg:"));
    let error = only_error(&sources().with_mods(vec![scratch.0.join("my_mod")]), "darg").to_string();
    let shown = error.replace(&format!("{}{}", scratch.0.display(), std::path::MAIN_SEPARATOR), "").replace('\\', "/");
    let tutorial = fs::read_to_string(root().join("docs/by-hand.md")).unwrap();
    assert!(shown.lines().all(|line| tutorial.contains(line)), "the page should show:\n{shown}");
}

#[test]
fn the_other_pages_snippets_load() {
    for page in ["modding.md", "planets.md", "stations.md"] {
        assert!(follow(page, &Scratch::new()) >= 5);
    }
    assert!(follow("space.md", &Scratch::new()) >= 4);
    follow("content.md", &Scratch::new());
}
