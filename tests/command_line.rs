//! The flags and output keys that scripts rely on.

use crate::support::program::{Scratch, errors, farhaul, reports, simulate};
use crate::support::{probe_mod, root};
use farhaul_content::{Content, Scene};
use serde_json::{Value, json};
use std::process::Stdio;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn check_passes_the_base_game_and_the_format_1_fixture() {
    assert!(farhaul("check").arg(probe_mod()).output().unwrap().stdout.starts_with(b"ok"));
}

#[test]
fn the_embedded_game_is_whole() {
    let content = Content::load_embedded(&[]).unwrap();
    assert_eq!(content.all::<Scene>().count(), root().join("assets/scenes").read_dir().unwrap().count());
    assert!(content.shader("flat").contains("@fragment"));
}

#[test]
fn each_mode_prints_its_keys() {
    let space = &simulate("--scene probe_void --steps 600 --hold thrust=0..600")[0];
    assert!((number(&space["chunk"][1]) * 1200.0 + number(&space["offset"][1]) - 4525.04).abs() < 0.5, "{space}");
    assert!((number(&space["velocity"][1]) - 7.84).abs() < 1e-3);
    assert_eq!(
        [&space["step"], &space["mode"], &space["heading"], &space["throttle"]],
        [&json!(600), &json!("space"), &json!(0.0), &json!(0.3)]
    );
    assert!(space["hash"].is_string() && space["credits"] == 0 && number(&space["entities"]) >= 1.0);

    let station = &simulate("--scene probe_cross --steps 600 --walk-to=660,640")[0];
    assert_eq!([&station["mode"], &station["position"]], [&json!("station"), &json!([660.0, 640.0])]);

    let planet = &simulate("--scene probe_ball --steps 0")[0];
    assert!(planet["mode"] == "planet" && planet["grounded"] == true && planet["speed"] == 0.0);
    assert!(
        (number(&planet["position"][0]) - 60.0).abs() < 0.1
            && number(&planet["forward"][2]) > 0.999
            && number(&planet["up"][0]) > 0.999
    );
}

#[test]
fn every_prints_each_kth_step_and_the_last_at_any_frame_rate() {
    for fps in ["7", "60", "1000"] {
        let steps: Vec<Value> = simulate(&format!("--scene probe_void --steps 25 --every 10 --fps {fps}"))
            .iter()
            .map(|line| line["step"].clone())
            .collect();
        assert_eq!(steps, [10, 20, 25]);
    }
}

#[test]
fn the_autopilot_flag_docks_and_lands() {
    assert_eq!(simulate("--scene probe_approach --steps 1500 --autopilot cross")[0]["mode"], "station");
    assert_eq!(simulate("--scene probe_approach --steps 1500 --autopilot ball")[0]["mode"], "planet");
}

#[test]
fn the_autopilot_flag_flies_on_where_a_player_would_be_handed_the_controls() {
    let mut command = farhaul("simulate --scene start --steps 9000 --autopilot halfpenny --do");
    let output = command.arg(r#"900:Storm("hail", Ahead(7000))"#).output().unwrap();
    assert_eq!(reports(&output)[0]["mode"], "station");
}

#[test]
fn do_applies_an_effect_once_its_step_is_done() {
    let effects = r#"--do Give("iron",4) --do 2:Set("b:") --do 2:Set("a") --do 3:Pay(9) --do 1:Start("odd_jobs")"#;
    for fps in [7, 144] {
        let lines = simulate(&format!("--scene probe_void --steps 3 --every 1 --fps {fps} {effects}"));
        let seen: Vec<_> = lines.iter().map(|line| json!([line["flags"], line["credits"]])).collect();
        assert_eq!(seen, [json!([[], 0]), json!([["a", "b:"], 0]), json!([["a", "b:"], 9])]);
        assert!(lines[0]["jobs"]["odd_jobs"].is_string() && lines[0]["done"] == json!([]));
    }
    assert_eq!(simulate(&format!("--scene probe_void --steps 0 {effects}"))[0]["cargo"], json!({"iron": 4}));
}

#[test]
fn the_later_mod_wins() {
    let rich = |credits: u32| {
        Scratch::with_mod(&[("scenes/start.ron", &format!("(ship: \"courier\", start: Space(), credits: {credits})"))])
    };
    let (first, second) = (rich(1), rich(2));
    let output = farhaul("simulate --steps 0 --mod").arg(&first.0).arg("--mod").arg(&second.0).output().unwrap();
    assert_eq!(reports(&output)[0]["credits"], 2);
}

#[test]
fn the_status_tells_success_from_bad_content_and_bad_usage() {
    for (arguments, status, words) in [
        ("--help", 0, ""),
        ("--version", 0, ""),
        ("simulate --scene strat", 1, "did you mean `start`?"),
        ("simulate --autopilot nowhere", 1, "harbor_ring"),
        ("simulate --hold warp=0..9", 2, "thrust"),
        ("simulate --hold thrust=9..0", 2, "ends before"),
        ("simulate --fps 0", 2, "--fps"),
        ("simulate --every 0", 2, "--every"),
        ("simulate --walk-to=NaN,0", 2, "two numbers"),
        ("--frobnicate", 2, "--frobnicate"),
        ("simulate --do Chrage(1)", 2, "did you mean `Charge`?"),
        ("simulate --do soon:Pay(1)", 2, "whole number"),
        ("simulate --do 9:Give(\"irn\",1)", 1, "did you mean `iron`?"),
    ] {
        let output = farhaul(arguments).output().unwrap();
        assert!(
            output.status.code() == Some(status) && errors(&output).contains(words),
            "{arguments}: {}",
            errors(&output)
        );
    }
}

#[test]
fn new_mod_prints_a_command_that_plays_it_and_never_overwrites() {
    let scratch = Scratch::new();
    let run = |arguments: &str| farhaul(arguments).current_dir(&scratch.0).output().unwrap();
    let printed = String::from_utf8(run("new-mod mine").stdout).unwrap();
    let flags = &printed[printed.find("--mod").unwrap()..];
    assert_eq!(reports(&run(&format!("simulate {flags}")))[0]["mode"], "space");
    scratch.write("mine/mod.ron", "(name: \"Changed\")");
    assert_eq!((run("new-mod mine").status.code(), run("check mine").status.code()), (Some(1), Some(0)));
    assert!(std::fs::read_to_string(scratch.0.join("mine/mod.ron")).unwrap().contains("Changed"));
}

#[test]
fn each_example_mod_plays_in_each_of_its_scenes() {
    for (name, scene) in [
        ("teapot", "tea_time"),
        ("teapot", "start"),
        ("night_mail", "night_mail"),
        ("lamplighter", "long_night"),
        ("cider_country", "builder"),
        ("duty_free", "start"),
        ("duty_free", "duty_free"),
        ("duty_free", "duty_free_ending"),
    ] {
        let mut command = farhaul(&format!("simulate --scene {scene} --hold thrust=0..600 --mod"));
        let output = command.arg(crate::support::root().join("examples/mods").join(name)).output().unwrap();
        assert_eq!((&reports(&output)[0]["step"], output.stderr.len()), (&600.into(), 0));
    }
}

#[test]
fn simulate_carries_on_from_a_save_and_leaves_the_data_folder_alone() {
    let scratch = Scratch::new();
    let run = |arguments: &str| reports(&farhaul(arguments).current_dir(&scratch.0).output().unwrap()).remove(0);
    let whole = run("simulate --scene mossfall --hold thrust=0..200 --steps 200");
    run("simulate --scene mossfall --hold thrust=0..200 --steps 80 --save a.ron --data-dir data");
    let resumed = run("simulate --load a.ron --hold thrust=0..200 --steps 120");
    // A save holds the pose and motion, but not all that rapier and the springs remember. This is 26 m of rough ground.
    for axis in 0..3 {
        let [resumed, whole] = [&resumed, &whole].map(|report| report["position"][axis].as_f64().unwrap());
        assert!((resumed - whole).abs() < 0.15, "{resumed}, not {whole}");
    }
    assert!(!scratch.0.join("data").exists());
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child =
        farhaul("simulate --steps 9999999 --every 1").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
