//! Finding the way in space: the radar, names and distances, and the marker on the target.

use crate::symbols::paint_symbol;
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{
    Armed, Attention, Body, Catalog, Chart, Clock, Contour, Course, Hull, Landmark, Mode, Objective, Parked, Place,
    Player, PreviousPose, distance_text,
};
use farhaul_draw::{Hint, Layer, Markers, Readout, SpaceCamera, Stage, ViewSet};
use farhaul_math::nose;

/// Units that the radar's rim stands for.
const RADAR_RANGE: f32 = 4200.0;
/// Units within which a station or planet that is off screen gets a marker at the edge.
const MARKER_RANGE: f32 = 4200.0;
/// Steps of travel that the dotted line shows.
const DRIFT_STEPS: f32 = 42.0;
/// Pixels that a place's name keeps from the player's ship.
const SHIP_CLEARANCE: f32 = 70.0;

pub(crate) fn plugin(app: &mut App) {
    let flying = |stage: Res<Stage>, attention: Res<Attention>| stage.settled_in(Mode::Space) && !attention.on_menu;
    app.add_systems(
        Update,
        (paint_radar, add_hints, mark_places, paint_drift).chain().run_if(flying).in_set(ViewSet::Overlay),
    );
}

fn paint_radar(
    player: Single<&Body, With<Player>>,
    bodies: Query<(&Body, Has<Hull>, Option<&Armed>), (Without<Player>, Without<Parked>)>,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
    course: Res<Course>,
    mut markers: Markers,
) {
    let ((dial, reach), scale, palette) = (markers.dial(), markers.screen.ui_scale(), *markers.palette);
    let (canvas, blip) = (markers.painter.on(Layer::Overlay), |offset: Vec2| {
        dial + (offset / RADAR_RANGE).clamp_length_max(0.9) * reach
    });
    for (body, is_ship, armed) in &bodies {
        match body.position - player.position {
            offset if armed.is_some_and(Armed::is_foe) => {
                canvas.pointer(blip(offset), nose(body.heading), 4.0 * scale, palette.danger);
                canvas.ring(blip(offset), 6.5 * scale, 1.0, palette.danger);
            }
            offset if offset.length() > RADAR_RANGE * 0.9 => {}
            offset if is_ship => canvas.pointer(blip(offset), nose(body.heading), 4.0 * scale, palette.info),
            offset => canvas.dot(blip(offset), 0.9 * scale, palette.quiet),
        }
    }
    for place in landmarks.iter().filter(|place| place.is_solid() && place.gap(player.position) < 2.0 * RADAR_RANGE) {
        paint_symbol(canvas, place, blip(place.position - player.position), 4.0 * scale, &catalog, &palette);
    }
    if let Some(target) = &course.target {
        canvas.ring(blip(target.aim_from(player.position)), 7.5 * scale, 1.5 * scale, palette.player);
    }
    canvas.pointer(dial, nose(player.heading), 5.0 * scale, palette.text);
}

fn mark_places(
    player: Single<&Body, With<Player>>,
    chart: Res<Chart>,
    course: Res<Course>,
    objective: Res<Objective>,
    camera: Res<SpaceCamera>,
    catalog: Res<Catalog>,
    mut markers: Markers,
) {
    let (palette, scale) = (*markers.palette, markers.screen.ui_scale());
    let is_target = |place: &Place| course.target.as_ref().is_some_and(|target| target.id == place.id);
    let is_goal = |place: &Place| objective.iter().any(|goal| goal.is_at(place));
    let worth_marking = |place: &Place| {
        is_target(place) || is_goal(place) || place.is_solid() && place.gap(player.position) < MARKER_RANGE
    };
    // Inside a belt, its nearest point is the ship.
    let is_within = |place: &Place| !place.is_solid() && place.gap(player.position) <= 0.0;
    let mut places: Vec<_> = chart.places().filter(|place| worth_marking(place) && !is_within(place)).collect();
    places.sort_by_key(|place| (!is_target(place), !is_goal(place)));
    for place in places {
        let chosen = is_target(place) || is_goal(place);
        let (at, distance) = (
            camera.to_screen(player.position + place.aim_from(player.position)),
            distance_text(&catalog, place.gap(player.position)),
        );
        let radius = if place.is_solid() { place.radius * camera.lens.scale } else { 0.0 };
        if !camera.lens.shows(at, radius / camera.lens.scale * 0.5) {
            if chosen || place.port().is_some() {
                markers.edge(at, &place.name, &distance, if chosen { palette.player } else { palette.quiet });
            }
            continue;
        }
        for corner in (0..4).filter(|_| is_target(place)) {
            let from = corner as f32 / 4.0 + 0.095;
            markers.painter.on(Layer::Overlay).arc(at, radius + 26.0 * scale, 2.0 * scale, from, 0.06, palette.player);
        }
        // The name goes on whichever side is clear of the key bar and the ship.
        let (drop, floor) = (radius + 34.0 * scale, 130.0 * scale - markers.screen.size.y / 2.0);
        let hides_ship = (at - Vec2::Y * drop).distance(camera.to_screen(player.position)) < SHIP_CLEARANCE * scale;
        let caption = at + Vec2::Y * if hides_ship || at.y - drop < floor { drop + 16.0 * scale } else { -drop };
        markers.caption(caption, &place.name, &distance, if chosen { palette.player } else { palette.text });
    }
}

/// Where the ship is drifting, which is not always where it points.
fn paint_drift(
    player: Single<(&Body, &PreviousPose, &Contour), With<Player>>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    mut markers: Markers,
) {
    let (body, previous, contour) = *player;
    let (at, along) = (
        camera.to_screen(previous.toward(body, clock.blend()).0),
        body.velocity.normalize_or_zero() * camera.lens.scale,
    );
    let (start, color) = (at + along * contour.radius(), markers.palette.info.with_alpha(0.5));
    let end = start + along * (body.velocity.length() * DRIFT_STEPS).min(600.0);
    markers.painter.on(Layer::Overlay).dotted(&[end, start], 9.0, 1.1, color);
}

fn add_hints(course: Res<Course>, catalog: Res<Catalog>, mut readout: ResMut<Readout>, mut markers: Markers) {
    let hints = [
        (Action::Fire, "key.fire"),
        (Action::Autopilot, "key.autopilot"),
        (Action::NextTarget, "key.target"),
        (Action::Map, "key.map"),
    ];
    readout.hints.extend(hints.map(|(action, text)| Hint::bound(&catalog, &[action], text)));
    if let Some(target) = course.target.as_ref().filter(|_| course.autopilot) {
        let (at, color) =
            (markers.screen.banner_spot() - Vec2::Y * 24.0 * markers.screen.ui_scale(), markers.palette.player);
        markers.caption(
            at,
            &catalog.say("hud.autopilot", &[("place", &target.name)]),
            catalog.text("hud.autopilot_hint"),
            color,
        );
    }
}
