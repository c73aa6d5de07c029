//! The program reports bad content by path, line and column. The loader's own tests are in crates/shared/content.

use crate::support::program::{Scratch, errors, farhaul};

#[test]
fn every_command_exits_1_and_names_each_broken_file() {
    let scratch =
        Scratch::with_mod(&[("ships/a.ron", "(name: 3)"), ("planets/b.ron", "(name: \"B\",\n radius: 1, gravity: 9)")]);
    for command in ["check", "simulate --mod", "--mod"] {
        let output = farhaul(command).arg(&scratch.0).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        assert!(errors(&output).contains("a.ron:1:8") && errors(&output).contains("b.ron:2:10"), "{}", errors(&output));
    }
    let missing = farhaul("check no/such/mod").output().unwrap();
    assert!(missing.status.code() == Some(1) && errors(&missing).contains("mod.ron:1:1: this file is missing"));
}
