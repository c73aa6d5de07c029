//! Markers that see over the horizon, the compass, and the HUD on a planet.

use super::{GlobeCamera, Sight};
use crate::Landed;
use crate::race::seconds;
use crate::sites::{Memory, key, marks};
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Catalog, Hold, Mode, Objective, distance_text};
use farhaul_draw::{Gauge, Hint, Layer, Markers, Palette, Readout, Stage, Tag, ViewSet, linear};
use farhaul_terrain::{Spherical, arc_between, tangent_toward};
use std::f32::consts::PI;

/// Sites nearer than this many metres are named, and so is the nearest.
const NAMING_RANGE: f32 = 45.0;
/// m/s² in one g.
const STANDARD_GRAVITY: f32 = 9.81;

pub(super) fn plugin(app: &mut App) {
    let on_screen = |stage: Res<Stage>, sight: Option<Res<Sight>>| stage.mode() == Mode::Planet && sight.is_some();
    let settled = |stage: Res<Stage>, landed: Option<Res<Landed>>| stage.settled_in(Mode::Planet) && landed.is_some();
    app.add_systems(
        Update,
        (fill_readout.in_set(ViewSet::World), (mark, time_the_race).run_if(settled).in_set(ViewSet::Overlay))
            .run_if(on_screen),
    );
}

fn fill_readout(
    sight: Res<Sight>,
    catalog: Res<Catalog>,
    palette: Res<Palette>,
    hold: Res<Hold>,
    mut readout: ResMut<Readout>,
) {
    let (rover, surface, at) = (&sight.rover, &sight.surface, Spherical::from_cartesian(sight.pose[0]));
    let gravity = format!("{:.1}", surface.planet.gravity / STANDARD_GRAVITY);
    let degrees = |angle: f32, positive, negative| {
        format!("{:.0}°{}", angle.abs(), catalog.text(if angle < -0.5 { negative } else { positive }))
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
        Gauge::cargo(&catalog, &hold, &palette),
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

fn mark(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    landed: Res<Landed>,
    memory: Res<Memory>,
    objective: Res<Objective>,
    catalog: Res<Catalog>,
    mut markers: Markers,
) {
    let (surface, here, palette) = (&sight.surface, sight.pose[0], *markers.palette);
    let (up, right) = (here.normalize(), *camera.transform.right());
    let flatten = |tangent: Vec3| Vec2::new(tangent.dot(right), tangent.dot(up.cross(right))).normalize_or(Vec2::Y);
    let (dial, reach) = markers.dial();
    let north = flatten(-Spherical::from_cartesian(here).south());
    for (point, direction) in
        [("hud.north", north), ("hud.east", -north.perp()), ("hud.south", -north), ("hud.west", north.perp())]
    {
        let color = if direction == north { palette.text } else { palette.quiet };
        markers.tags.push(Tag { size: 11.0, ..Tag::name(catalog.text(point), dial + direction * reach * 0.87, color) });
    }
    let scale = markers.screen.ui_scale();
    markers.painter.on(Layer::Overlay).pointer(dial, flatten(sight.pose[1]), 6.0 * scale, palette.text);

    let targets = targets(&sight, &landed, &memory, &objective, &catalog, &palette);
    let nearest = targets.iter().position(|target| !target.urgent);
    for (index, target) in targets.iter().enumerate() {
        let (arc, toward) = (arc_between(here, target.position), tangent_toward(here, target.position));
        // The compass shows the whole planet: its rim is the far side.
        let blip = dial + flatten(toward) * reach * 0.75 * (arc / PI).sqrt();
        let canvas = markers.painter.on(Layer::Overlay);
        if target.urgent {
            canvas.ring(blip, 4.0 * scale, 2.0 * scale, target.color)
        } else {
            canvas.disc(blip, 2.5 * scale, target.color)
        }

        let metres = arc * surface.planet.radius;
        if metres < 9.0 || !(target.urgent || metres < NAMING_RANGE || Some(index) == nearest) {
            continue;
        }
        // Beyond the horizon, a marker stands on it, where the great circle to the target crosses.
        let shown_arc = arc.min(camera.horizon(surface) * 0.7);
        let foot = surface.terrain.ground_at(up * shown_arc.cos() + toward * shown_arc.sin());
        let seen = camera
            .to_screen(foot + foot.normalize() * 5.0)
            .filter(|at| at.abs().cmplt(markers.screen.size * Vec2::new(0.46, 0.28)).all());
        let distance = distance_text(&catalog, metres);
        match seen.filter(|_| metres < 25.0 || flatten(toward).y > -0.3) {
            Some(at) => markers.pin(at, &target.name, &distance, target.color),
            None if target.urgent => markers.edge(flatten(toward), &target.name, &distance, target.color),
            None => {}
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
    let (scale, palette) = (markers.screen.ui_scale(), *markers.palette);
    let top = Vec2::Y * (markers.screen.size.y / 2.0 - 30.0 * scale);
    let time = Tag { size: 26.0, ..Tag::name(seconds(race.run.steps), top, palette.text) };
    markers.tags.extend([time, Tag::detail(to_beat, top - Vec2::Y * 25.0 * scale, palette.text)]);
}
