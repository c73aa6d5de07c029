//! Finding the way in space: the radar, names and distances, and the marker on the target.

use crate::symbols::{paint_brackets, paint_symbol};
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{
    Armed, Attention, Body, Catalog, Chart, Clock, Contour, Course, Hull, Landmark, Mode, Objective, Parked, Place,
    Player, PreviousPose, Summoned, distance_text,
};
use farhaul_draw::{Hint, Layer, Markers, Readout, SpaceCamera, Stage, ViewSet, WorldLabel};
use farhaul_math::nose;

/// Units that the radar's rim stands for.
const RADAR_RANGE: f32 = 4200.0;
/// Units within which a station or planet that is off screen gets a marker at the edge.
const MARKER_RANGE: f32 = 4200.0;
/// Steps of travel that the dotted line shows.
const DRIFT_STEPS: f32 = 42.0;
/// The most units that the dotted line shows.
const LONGEST_DRIFT: f32 = 600.0;
/// The share of the radar's radius that blips keep within.
const RADAR_RIM: f32 = 0.9;

/// Pixels before the HUD's scale: on the radar, the radius of each kind of blip and of the rings round two of them.
const ROCK_BLIP: f32 = 0.9;
const BLIP: f32 = 4.0;
const PLAYER_BLIP: f32 = 5.0;
const FOE_RING: f32 = 6.5;
const TARGET_RING: f32 = 7.5;
/// Likewise, the radius of the symbol on a marker at the edge.
const BADGE_SYMBOL: f32 = 5.5;
/// Likewise, from a place's edge to its label and to the target's brackets.
const LABEL_GAP: f32 = 20.0;
const BRACKET_GAP: f32 = 26.0;
/// Likewise, how far the autopilot's caption is under the banner spot, as it has two lines.
const AUTOPILOT_DROP: f32 = 24.0;
/// Pixels: the spacing and radius of the dotted line's dots.
const DRIFT_DOTS: (f32, f32) = (9.0, 1.1);
/// Turns.
const DIAGONAL: f32 = 0.125;

pub(crate) fn plugin(app: &mut App) {
    let flying = |stage: Res<Stage>, attention: Res<Attention>| stage.settled_in(Mode::Space) && !attention.on_menu;
    app.add_systems(
        Update,
        (paint_radar, add_hints, mark_places, paint_drift).chain().run_if(flying).in_set(ViewSet::Overlay),
    );
}

fn paint_radar(
    player: Single<&Body, With<Player>>,
    bodies: Query<(&Body, Has<Hull>, Option<&Armed>, Option<&Summoned>), (Without<Player>, Without<Parked>)>,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
    course: Res<Course>,
    objective: Res<Objective>,
    mut markers: Markers,
) {
    let ((dial, reach), scale, palette) = (markers.dial(), markers.screen.ui_scale(), *markers.palette);
    let canvas = markers.painter.on(Layer::Overlay);
    let blip = |offset: Vec2| dial + (offset / RADAR_RANGE).clamp_length_max(RADAR_RIM) * reach;
    for (body, is_ship, armed, pilot) in &bodies {
        match body.position - player.position {
            offset if armed.is_some_and(Armed::is_foe) => {
                canvas.pointer(blip(offset), nose(body.heading), BLIP * scale, palette.danger);
                canvas.ring(blip(offset), FOE_RING * scale, 1.0, palette.danger);
            }
            offset if pilot.is_some_and(|pilot| objective.marks_pilot(pilot)) => {
                canvas.pointer(blip(offset), nose(body.heading), BLIP * scale, palette.player);
                canvas.ring(blip(offset), TARGET_RING * scale, 1.0, palette.player);
            }
            offset if offset.length() > RADAR_RANGE * RADAR_RIM => {}
            offset if is_ship => canvas.pointer(blip(offset), nose(body.heading), BLIP * scale, palette.info),
            offset => canvas.dot(blip(offset), ROCK_BLIP * scale, palette.quiet),
        }
    }
    for place in landmarks.iter().filter(|place| place.is_solid() && place.gap(player.position) < 2.0 * RADAR_RANGE) {
        paint_symbol(canvas, place, blip(place.position - player.position), BLIP * scale, &catalog, &palette);
    }
    if let Some(target) = &course.target {
        canvas.ring(blip(target.aim_from(player.position)), TARGET_RING * scale, 1.5 * scale, palette.player);
    }
    canvas.pointer(dial, nose(player.heading), PLAYER_BLIP * scale, palette.text);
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
        if !camera.lens.shows(at, radius / camera.lens.scale / 2.0) || chosen && markers.tags.is_covered(at) {
            if chosen || place.port().is_some() {
                let badge = markers.badged_edge(
                    at,
                    &place.name,
                    &distance,
                    if chosen { palette.player } else { palette.quiet },
                );
                paint_symbol(
                    markers.painter.on(Layer::Overlay),
                    place,
                    badge,
                    BADGE_SYMBOL * scale,
                    &catalog,
                    &palette,
                );
            }
            continue;
        }
        if is_target(place) {
            let canvas = markers.painter.on(Layer::Overlay);
            paint_brackets(canvas, at, radius + BRACKET_GAP * scale, DIAGONAL, 2.0 * scale, palette.player);
        }
        let label = WorldLabel::new(&place.name, if chosen { palette.player } else { palette.text });
        let thing = Rect::from_center_half_size(at, Vec2::splat(radius + LABEL_GAP * scale));
        markers.label(label.with_detail(distance, palette.detail()), thing, Dir2::NEG_Y);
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
    let end = start + along * (body.velocity.length() * DRIFT_STEPS).min(LONGEST_DRIFT);
    markers.painter.on(Layer::Overlay).dotted(&[end, start], DRIFT_DOTS.0, DRIFT_DOTS.1, color);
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
        let (at, color) = (
            markers.screen.banner_spot() - Vec2::Y * AUTOPILOT_DROP * markers.screen.ui_scale(),
            markers.palette.player,
        );
        markers.caption(
            at,
            &catalog.say("hud.autopilot", &[("place", &target.name)]),
            catalog.text("hud.autopilot_hint"),
            color,
        );
    }
}
