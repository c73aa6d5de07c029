//! The HUD on a planet.

use super::arrival::Arrival;
use super::markers::{mark, mark_crates_and_rivals};
use super::{GlobeCamera, Sight, load_panel};
use crate::Landed;
use crate::haul::stack::CREAKING;
use crate::memory::{Memory, key};
use crate::race::seconds;
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{CargoHold, Mode, Player, STEPS_PER_SECOND};
use farhaul_draw::{Gauge, Hint, Markers, Palette, Readout, Stage, Tag, Tags, Translated, ViewSet};
use farhaul_terrain::Spherical;

/// m/s² in one g.
const STANDARD_GRAVITY: f32 = 9.81;
/// Metres from the ground to the rover's middle, and its radius in wheelbases.
const ROVER_MIDDLE: f32 = 0.8;
const ROVER_REACH: f32 = 0.9;
/// Pixels, before the HUD's scale.
const TIMER_SIZE: f32 = 26.0;
const TIMER_ROOM: Vec2 = Vec2::new(260.0, 50.0);
/// From the top of the window to the timer's middle, best first; and from there up to its two lines.
const TIMER_DROPS: [f32; 4] = [39.0, 110.0, 150.0, 190.0];
const TIMER_LINES: [f32; 2] = [9.0, -16.0];

pub(super) fn plugin(app: &mut App) {
    let on_screen = |stage: Res<Stage>, sight: Option<Res<Sight>>| stage.mode() == Mode::Planet && sight.is_some();
    let settled = |stage: Res<Stage>, landed: Option<Res<Landed>>, arrival: Res<Arrival>| {
        stage.settled_in(Mode::Planet) && landed.is_some() && !arrival.is_surveying()
    };
    app.add_systems(
        Update,
        (
            (fill_readout, keep_rover_clear).in_set(ViewSet::World),
            (time_the_race, show_assist, load_panel::paint, mark, mark_crates_and_rivals, super::villages::name_people)
                .chain()
                .run_if(settled)
                .in_set(ViewSet::Overlay),
        )
            .run_if(on_screen),
    );
}

fn fill_readout(
    sight: Res<Sight>,
    catalog: Res<Translated>,
    palette: Res<Palette>,
    hold: Single<&CargoHold, With<Player>>,
    landed: Option<Res<Landed>>,
    mut readout: ResMut<Readout>,
) {
    let (rover, surface, at) = (&sight.rover, &sight.surface, Spherical::from_cartesian(sight.pose[0]));
    let gravity = format!("{:.1}", surface.planet.gravity / STANDARD_GRAVITY);
    let degrees = |angle: f32, positive, negative| {
        format!("{:.0}°{}", angle.abs(), catalog.text(if angle.round() < 0.0 { negative } else { positive }))
    };
    readout.title = surface.planet.name.clone();
    readout.subtitle = catalog.say("hud.planet", &[("kind", &surface.kind.name), ("g", &gravity)]);
    readout.speed = Some(rover.velocity.length());
    readout.corner = format!(
        "{} {}",
        degrees(at.latitude(), "hud.north", "hud.south"),
        degrees(at.longitude(), "hud.east", "hud.west")
    );
    readout.gauges = vec![Gauge::percent(catalog.text("hud.boost"), rover.charge, palette.info)];
    let is_stacked = hold.on_rover().count() as u32 > sight.spec.tray.safe();
    readout.gauges.push(match landed.as_ref().map(|landed| &landed.stack).filter(|_| is_stacked) {
        Some(stack) => {
            let (strain, is_creaking) = (stack.strain.max(stack.fray), stack.strain > CREAKING || stack.has_snapped);
            let mut gauge = Gauge::percent(
                catalog.text("hud.straps"),
                strain,
                if is_creaking { palette.danger } else { palette.gain },
            );
            gauge.value = if stack.has_snapped { catalog.say("hud.snapped", &[]) } else { gauge.value };
            gauge
        }
        None => Gauge::crates(&catalog, &hold, &palette),
    });
    let dangers = [("hud.heat", rover.heat), ("hud.flood", rover.flood)].into_iter().filter(|(_, share)| *share > 0.0);
    readout.gauges.extend(dangers.map(|(key, share)| Gauge::percent(catalog.text(key), share, palette.danger)));
    let is_at_ship = landed.is_some_and(|landed| landed.can_load(rover)) && hold.used() > 0;
    let hints = [
        (&[Action::Thrust, Action::TurnLeft, Action::Brake, Action::TurnRight][..], "key.drive"),
        (&[Action::Jump], "key.jump"),
        (&[Action::Boost], "key.boost"),
        match (is_at_ship, sight.surface.is_shaped() || !hold.outside().is_empty()) {
            (true, _) => (&[Action::Load], "key.load"),
            (false, true) => (&[Action::Winch], "key.winch"),
            (false, false) => (&[Action::OrbitLeft, Action::OrbitRight], "key.look"),
        },
        (&[Action::Recall], "key.recall"),
    ];
    readout.hints.extend(hints.map(|(actions, text)| Hint::bound(&catalog, actions, text)));
}

fn keep_rover_clear(sight: Res<Sight>, camera: Res<GlobeCamera>, mut tags: ResMut<Tags>) {
    let [position, _, up] = sight.pose;
    let (middle, radius) = (position + up * ROVER_MIDDLE, sight.spec.wheelbase.max(sight.spec.track) * ROVER_REACH);
    let edge = camera.to_screen(middle + camera.transform.right() * radius);
    if let Some((at, edge)) = camera.to_screen(middle).zip(edge) {
        tags.keep_clear(Rect::from_center_half_size(at, Vec2::splat(at.distance(edge))));
    }
}

fn show_assist(landed: Res<Landed>, catalog: Res<Translated>, mut markers: Markers) {
    if landed.is_assisted {
        let at = Vec2::Y * (markers.screen.size.y / 2.0 - TIMER_DROPS[1] * markers.screen.ui_scale());
        markers.caption(at, catalog.text("hud.assist"), catalog.text("hud.autopilot_hint"), markers.palette.info);
    }
}

fn time_the_race(landed: Res<Landed>, memory: Res<Memory>, catalog: Res<Translated>, mut markers: Markers) {
    let Some(race) = &landed.race else { return };
    let best = memory.best_runs.get(&key(&landed.place, &landed.surface.sites[race.site]));
    let medal = race.medals().find(|(_, steps)| race.run.steps <= *steps);
    let prize = catalog.say("hud.race_par", &[("time", &seconds(race.par))]);
    let to_beat = match (best, medal) {
        _ if race.countdown > 0 => catalog.say("hud.race_ready", &[]),
        (_, Some((key, steps))) => {
            let medal = catalog.say("hud.race_medal", &[("medal", &catalog.text(key)), ("time", &seconds(steps))]);
            if steps < race.par { format!("{medal}  ·  {prize}") } else { medal }
        }
        (Some(best), _) if best.steps <= race.par => catalog.say("hud.race_best", &[("time", &seconds(best.steps))]),
        _ => prize,
    };
    let (scale, color) = (markers.screen.ui_scale(), markers.palette.text);
    let (top, size) = (markers.screen.size.y / 2.0, TIMER_ROOM * scale);
    // The radio speaks from the same spot.
    let spots = TIMER_DROPS.map(|drop| Rect::from_center_size(Vec2::Y * (top - drop * scale), size));
    let Some(area) = markers.tags.claim(spots, &markers.screen) else { return };
    let [upper, lower] = TIMER_LINES.map(|lift| area.center() + Vec2::Y * lift * scale);
    let count = race.countdown.div_ceil(STEPS_PER_SECOND as u32);
    let time = if count > 0 { count.to_string() } else { seconds(race.run.steps) };
    let time = Tag { size: TIMER_SIZE, ..Tag::name(time, upper, color) };
    markers.tags.extend([time, Tag::detail(to_beat, lower, color)]);
}
