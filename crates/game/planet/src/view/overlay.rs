//! Markers that see over the horizon, the compass, and the HUD on a planet.

use super::{GlobeCamera, Sight};
use crate::Landed;
use crate::memory::{Memory, key, marks};
use crate::race::seconds;
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{CargoHold, Catalog, Mode, Objective, Player, distance_text};
use farhaul_draw::{Gauge, Hint, Layer, Markers, Palette, Readout, Stage, Tag, Tags, ViewSet, linear};
use farhaul_terrain::{Spherical, arc_between, tangent_toward};
use std::f32::consts::PI;

/// Sites nearer than this many metres are named, and so is the nearest.
const NAMING_RANGE: f32 = 45.0;
/// m/s² in one g.
const STANDARD_GRAVITY: f32 = 9.81;
/// Metres within which a target needs no marker, and within which it is pinned even if it is behind the rover.
const ARRIVED: f32 = 9.0;
const IN_PLAIN_SIGHT: f32 = 25.0;
/// A bearing that is further down the screen than this is behind the rover.
const BEHIND: f32 = -0.3;
/// Metres above the ground that a pin stands.
const PIN_HEIGHT: f32 = 5.0;
/// The share of the way to the camera's horizon at which a far target's pin stands.
const HORIZON_SHARE: f32 = 0.7;
/// How far from the middle a pin may be, as shares of the window's size.
const PIN_FIELD: Vec2 = Vec2::new(0.46, 0.28);
/// Metres from the ground to the rover's middle, and its radius in wheelbases.
const ROVER_MIDDLE: f32 = 0.8;
const ROVER_REACH: f32 = 0.9;
/// Shares of the dial's radius: where the letters are, and where the planet's far side is.
const COMPASS_LETTERS: f32 = 0.87;
const COMPASS_RIM: f32 = 0.75;

/// Pixels, before the HUD's scale.
const LETTER_SIZE: f32 = 11.0;
const ROVER_BLIP: f32 = 6.0;
const URGENT_BLIP: f32 = 4.0;
const BLIP: f32 = 2.5;
const TIMER_SIZE: f32 = 26.0;
const TIMER_ROOM: Vec2 = Vec2::new(140.0, 50.0);
/// From the top of the window to the timer's middle, best first; and from there up to its two lines.
const TIMER_DROPS: [f32; 4] = [39.0, 110.0, 150.0, 190.0];
const TIMER_LINES: [f32; 2] = [9.0, -16.0];

pub(super) fn plugin(app: &mut App) {
    let on_screen = |stage: Res<Stage>, sight: Option<Res<Sight>>| stage.mode() == Mode::Planet && sight.is_some();
    let settled = |stage: Res<Stage>, landed: Option<Res<Landed>>| stage.settled_in(Mode::Planet) && landed.is_some();
    app.add_systems(
        Update,
        (
            (fill_readout, keep_rover_clear).in_set(ViewSet::World),
            (time_the_race, mark).chain().run_if(settled).in_set(ViewSet::Overlay),
        )
            .run_if(on_screen),
    );
}

fn fill_readout(
    sight: Res<Sight>,
    catalog: Res<Catalog>,
    palette: Res<Palette>,
    hold: Single<&CargoHold, With<Player>>,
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
    readout.gauges = vec![
        Gauge::percent(catalog.text("hud.boost"), rover.charge, palette.info),
        Gauge::crates(&catalog, &hold, &palette),
    ];
    readout
        .gauges
        .extend((rover.heat > 0.0).then(|| Gauge::percent(catalog.text("hud.heat"), rover.heat, palette.danger)));
    let hints = [
        (&[Action::Thrust, Action::TurnLeft, Action::Brake, Action::TurnRight][..], "key.drive"),
        (&[Action::Jump], "key.jump"),
        (&[Action::Boost], "key.boost"),
        (&[Action::OrbitLeft, Action::OrbitRight], "key.look"),
        (&[Action::Recall], "key.recall"),
    ];
    readout.hints.extend(hints.map(|(actions, text)| Hint::bound(&catalog, actions, text)));
}

struct Target {
    name: String,
    position: Vec3,
    color: LinearRgba,
    /// Whether it is pointed to even when it is behind the camera.
    urgent: bool,
}

/// Most important first.
fn targets(
    sight: &Sight,
    landed: &Landed,
    memory: &Memory,
    objective: &Objective,
    catalog: &Catalog,
    palette: &Palette,
) -> Vec<Target> {
    let surface = &sight.surface;
    let color = if objective.leads_away_from(&sight.place) { palette.player } else { palette.text };
    let ship = Target { name: catalog.say("hud.your_ship", &[]), position: surface.pad, color, urgent: true };
    if let Some((race, gates)) =
        landed.race.as_ref().and_then(|race| Some((race, &surface.sites.get(race.site)?.gates)))
    {
        let name = catalog.say("hud.gate", &[("n", &(race.gate + 1)), ("of", &gates.len())]);
        return vec![Target { name, position: gates[race.gate], color: palette.player, urgent: true }, ship];
    }
    let open = surface.sites.iter().filter(|site| memory.is_open(&sight.place, site, objective));
    let sites = open.map(|site| {
        let urgent = objective.wants(&sight.place, &marks(site));
        let color = if urgent { palette.player } else { linear(site.site.livery.accent) };
        Target { name: site.name.clone(), position: site.position, color, urgent }
    });
    let mut targets: Vec<Target> = sites.chain([ship]).collect();
    targets.sort_by_key(|target| {
        (target.color != palette.player, !target.urgent, target.position.distance(sight.pose[0]) as u32)
    });
    targets
}

fn keep_rover_clear(sight: Res<Sight>, camera: Res<GlobeCamera>, mut tags: ResMut<Tags>) {
    let [position, _, up] = sight.pose;
    let (middle, radius) = (position + up * ROVER_MIDDLE, sight.spec.wheelbase.max(sight.spec.track) * ROVER_REACH);
    let edge = camera.to_screen(middle + camera.transform.right() * radius);
    if let Some((at, edge)) = camera.to_screen(middle).zip(edge) {
        tags.keep_clear(Rect::from_center_half_size(at, Vec2::splat(at.distance(edge))));
    }
}

fn mark(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    landed: Res<Landed>,
    memory: Res<Memory>,
    objective: Res<Objective>,
    catalog: Res<Catalog>,
    mut markers: Markers,
) {
    let targets = targets(&sight, &landed, &memory, &objective, &catalog, &markers.palette);
    paint_compass(&targets, &sight, &camera, &catalog, &mut markers);
    let (surface, here) = (&sight.surface, sight.pose[0]);
    let nearest = targets.iter().position(|target| !target.urgent);
    for (index, target) in targets.iter().enumerate() {
        let (arc, toward) = (arc_between(here, target.position), tangent_toward(here, target.position));
        let metres = arc * surface.planet.radius;
        if metres < ARRIVED || !(target.urgent || metres < NAMING_RANGE || Some(index) == nearest) {
            continue;
        }
        // Beyond the horizon, a marker stands on it, where the great circle to the target crosses.
        let shown_arc = arc.min(camera.horizon(surface) * HORIZON_SHARE);
        let foot = surface.terrain.ground_at(here.normalize() * shown_arc.cos() + toward * shown_arc.sin());
        let seen = camera
            .to_screen(foot + foot.normalize() * PIN_HEIGHT)
            .filter(|at| at.abs().cmplt(markers.screen.size * PIN_FIELD).all());
        let (distance, bearing) = (distance_text(&catalog, metres), bearing(toward, &sight, &camera));
        match seen.filter(|_| metres < IN_PLAIN_SIGHT || bearing.y > BEHIND) {
            Some(at) => markers.pin(at, &target.name, &distance, target.color),
            None if target.urgent => markers.edge(bearing, &target.name, &distance, target.color),
            None => {}
        }
    }
}

/// A level direction from the rover, as a unit vector on the screen with the camera's forward up.
fn bearing(tangent: Vec3, sight: &Sight, camera: &GlobeCamera) -> Vec2 {
    let (up, right) = (sight.pose[0].normalize(), *camera.transform.right());
    Vec2::new(tangent.dot(right), tangent.dot(up.cross(right))).normalize_or(Vec2::Y)
}

fn paint_compass(targets: &[Target], sight: &Sight, camera: &GlobeCamera, catalog: &Catalog, markers: &mut Markers) {
    let ([here, forward, _], palette, scale) = (sight.pose, *markers.palette, markers.screen.ui_scale());
    let (dial, reach) = markers.dial();
    let north = bearing(-Spherical::from_cartesian(here).south(), sight, camera);
    for (point, direction) in
        [("hud.north", north), ("hud.east", -north.perp()), ("hud.south", -north), ("hud.west", north.perp())]
    {
        let color = if direction == north { palette.text } else { palette.quiet };
        let at = dial + direction * reach * COMPASS_LETTERS;
        markers.tags.push(Tag { size: LETTER_SIZE, ..Tag::name(catalog.text(point), at, color) });
    }
    let canvas = markers.painter.on(Layer::Overlay);
    canvas.pointer(dial, bearing(forward, sight, camera), ROVER_BLIP * scale, palette.text);
    for target in targets {
        // The compass shows the whole planet: its rim is the far side.
        let out = reach * COMPASS_RIM * (arc_between(here, target.position) / PI).sqrt();
        let blip = dial + bearing(tangent_toward(here, target.position), sight, camera) * out;
        if target.urgent {
            canvas.ring(blip, URGENT_BLIP * scale, 2.0 * scale, target.color)
        } else {
            canvas.disc(blip, BLIP * scale, target.color)
        }
    }
}

fn time_the_race(landed: Res<Landed>, memory: Res<Memory>, catalog: Res<Catalog>, mut markers: Markers) {
    let Some(race) = &landed.race else { return };
    let best = memory.best_runs.get(&key(&landed.place, &landed.surface.sites[race.site]));
    let to_beat = match best {
        Some(best) if best.steps <= race.par => catalog.say("hud.race_best", &[("time", &seconds(best.steps))]),
        _ => catalog.say("hud.race_par", &[("time", &seconds(race.par))]),
    };
    let (scale, color) = (markers.screen.ui_scale(), markers.palette.text);
    let (top, size) = (markers.screen.size.y / 2.0, TIMER_ROOM * scale);
    // The radio speaks from the same spot.
    let spots = TIMER_DROPS.map(|drop| Rect::from_center_size(Vec2::Y * (top - drop * scale), size));
    let Some(area) = markers.tags.claim(spots, &markers.screen) else { return };
    let [upper, lower] = TIMER_LINES.map(|lift| area.center() + Vec2::Y * lift * scale);
    let time = Tag { size: TIMER_SIZE, ..Tag::name(seconds(race.run.steps), upper, color) };
    markers.tags.extend([time, Tag::detail(to_beat, lower, color)]);
}
