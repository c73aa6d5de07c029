//! A real window, on a virtual display.
#![cfg(target_os = "linux")]

use crate::support::program::{Scratch, errors, farhaul, reports};
use bevy::asset::RenderAssetUsages;
use bevy::image::{CompressedImageFormats, ImageSampler, ImageType};
use bevy::prelude::*;
use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Output, Stdio};

struct Display(Child, String);

impl Display {
    fn open() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb; scripts/test installs it");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self(server, format!(":{}", number.trim()))
    }

    fn run(&self, command: &mut Command) -> Output {
        command.env("DISPLAY", &self.1).env("XDG_RUNTIME_DIR", std::env::temp_dir()).output().unwrap()
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The colours in the part of the picture that the HUD leaves free.
fn colours_in_the_middle(png: &[u8]) -> usize {
    let format = (ImageType::Extension("png"), CompressedImageFormats::NONE);
    let image =
        Image::from_buffer(png, format.0, format.1, true, ImageSampler::Default, RenderAssetUsages::all()).unwrap();
    let pixels = (340..940).flat_map(|x| (380..560).map(move |y| (x, y)));
    pixels.map(|(x, y)| image.get_color_at(x, y).unwrap().to_srgba().to_u8_array()).collect::<HashSet<_>>().len()
}

fn assert_draws_and_matches(script: &str, window_flags: &str, mode: &str) {
    let (display, scratch) = (Display::open(), Scratch::new());
    let picture = scratch.0.join("last frame.png");
    let output = display.run(farhaul(&format!("{script} {window_flags} --screenshot")).arg(&picture));
    assert!(!errors(&output).contains("ERROR") && !errors(&output).contains("panicked"), "{}", errors(&output));
    let (windowed, headless) = (reports(&output), reports(&farhaul(&format!("simulate {script}")).output().unwrap()));
    assert_eq!((&windowed[0]["mode"], &windowed[0]["hash"]), (&mode.into(), &headless[0]["hash"]));
    let colours = colours_in_the_middle(&std::fs::read(picture).unwrap());
    assert!(colours > 250, "the frame is blank: {colours} colours");
}

#[test]
fn flying() {
    assert_draws_and_matches(
        "--steps 330 --hold turn-right=0..34 --hold thrust=30..330 --hold fire=0..330",
        "--letterbox",
        "space",
    );
}

#[test]
fn docking_and_walking() {
    assert_draws_and_matches("--steps 620 --autopilot harbor_ring --hold right=540..620", "", "station");
}

#[test]
fn landing_and_driving() {
    assert_draws_and_matches("--steps 480 --autopilot mossfall --hold thrust=380..480", "--graphics low", "planet");
}

#[test]
fn a_script_is_not_asked_where_to_land() {
    let script = r#"--steps 560 --autopilot mossfall --do Start("the_good_plates")"#;
    assert_draws_and_matches(script, "--graphics low", "planet");
}

#[test]
fn driving_on_the_high_preset() {
    assert_draws_and_matches("--steps 60 --scene mossfall --hold thrust=0..60", "--graphics high", "planet");
}

#[test]
fn walking_on_the_high_preset() {
    assert_draws_and_matches("--steps 30 --scene harbor_ring --hold right=0..30", "--graphics high", "station");
}

#[test]
fn bench_prints_its_figures_for_each_case() {
    let output = Display::open().run(&mut farhaul("bench station --graphics low --seconds 0.2"));
    let [report] = &reports(&output)[..] else { panic!("{}", errors(&output)) };
    assert!(report["case"] == "station" && report["adapter"].as_str().is_some_and(|name| !name.is_empty()));
    assert!(["fps", "empty_fps", "slowest_ms", "peak_mb"].iter().all(|key| report[key].as_f64().unwrap() > 0.0));
    assert!(errors(&farhaul("bench space").output().unwrap()).contains("no display"));
}

#[test]
fn no_display_and_no_adapter_get_plain_messages() {
    let none = farhaul("").output().unwrap();
    let no_server = farhaul("").env("DISPLAY", "/no/such/display:0").output().unwrap();
    let no_driver =
        Display::open().run(farhaul("").env("VK_DRIVER_FILES", "/none.json").env("VK_ICD_FILENAMES", "/none.json"));
    for (output, words) in [(none, "no display"), (no_server, "no display"), (no_driver, "no graphics adapter")] {
        assert!(
            output.status.code() == Some(1) && errors(&output).contains(words) && !errors(&output).contains("panicked"),
            "{}",
            errors(&output)
        );
    }
}

#[test]
fn logging_out_autosaves_a_game_that_a_script_started() {
    let (display, scratch) = (Display::open(), Scratch::new());
    // A shell leaves Ctrl-C ignored in what it starts with `&`, and systemd ends a session with two signals.
    let script = r#""$0" --scene open_space --data-dir . &
        while kill -0 $! && [ ! -e locks/0 ]; do sleep 0.1; done
        kill -TERM $! && kill -HUP $! && wait $!"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_farhaul")]).env_remove("WAYLAND_DISPLAY").current_dir(&scratch.0);
    let output = display.run(&mut shell);
    assert!(output.status.success() && scratch.0.join("saves/auto-0.ron").is_file(), "{}", errors(&output));
}

#[test]
fn with_no_display_it_draws_off_screen() {
    let scratch = Scratch::new();
    let picture = scratch.0.join("frame.png");
    let mut command = farhaul("--scene mossfall --steps 5 --offscreen --screenshot");
    let output = command.arg(&picture).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    assert!(output.status.success(), "{}", errors(&output));
    assert!(colours_in_the_middle(&std::fs::read(picture).unwrap()) > 250);
}
