//! Finding the way in space: the radar, names and distances, and the marker on the target.

use crate::symbols::{paint_brackets, paint_symbol};
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{
    Armed, Body, Chart, Clock, Contour, Course, Drive, Frontier, Hull, Landmark, Lanes, Objective, Parked, Place,
    Player, PreviousPose, Sight, Storms, Summoned, distance_text,
};
use farhaul_draw::{Hint, Layer, Markers, Palette, Readout, SpaceCamera, Translated, ViewSet, WorldLabel, flying};
use farhaul_math::{Position, nose};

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
/// Likewise, the width of a lane, a current or a storm's edge; and the sides that such an edge has.
const TRACE: f32 = 2.5;
const STORM_SIDES: u8 = 20;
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
    app.add_systems(
        Update,
        (paint_radar, add_hints, mark_places, crate::map::name_haulers, paint_drift)
            .chain()
            .run_if(flying)
            .in_set(ViewSet::Overlay),
    );
}

/// The part of a line that is within a circle round the origin.
fn within_circle(from: Vec2, to: Vec2, radius: f32) -> Option<[Vec2; 2]> {
    let (along, length) = (to - from).normalize_and_length();
    let (middle, half) = (-from.dot(along), (radius * radius - from.perp_dot(along).powi(2)).sqrt());
    let (first, last) = ((middle - half).max(0.0), (middle + half).min(length));
    (half > 0.0 && first < last).then(|| [from + along * first, from + along * last])
}

/// Amber is kept for where a job leads, so that any other target is not taken for that.
pub(crate) fn target_color(target: &Place, objective: &Objective, palette: &Palette) -> LinearRgba {
    if target.mover().is_some() || objective.iter().any(|goal| goal.is_at(target)) {
        palette.player
    } else {
        palette.info
    }
}

fn paint_radar(
    player: Single<&Body, With<Player>>,
    bodies: Query<(&Body, Has<Hull>, Option<&Armed>, Option<&Summoned>), (Without<Player>, Without<Parked>)>,
    landmarks: Query<&Landmark>,
    catalog: Res<Translated>,
    course: Res<Course>,
    objective: Res<Objective>,
    chart: Res<Chart>,
    sight: Sight,
    frontier: Res<Frontier>,
    lanes: Res<Lanes>,
    storms: Res<Storms>,
    mut markers: Markers,
) {
    let ((dial, reach), scale, palette) = (markers.dial(), markers.screen.ui_scale(), *markers.palette);
    let canvas = markers.painter.on(Layer::Overlay);
    let blip = |offset: Vec2| dial + (offset / RADAR_RANGE).clamp_length_max(RADAR_RIM) * reach;
    let mut trace = |from: Position, to: Position, color: LinearRgba| {
        if let Some([from, to]) = within_circle(from - player.position, to - player.position, RADAR_RANGE * RADAR_RIM) {
            canvas.line(blip(from), blip(to), TRACE * scale, color.with_alpha(0.3));
        }
    };
    lanes.lanes().for_each(|lane| trace(lane.from, lane.from + lane.span, Palette::LANE));
    for current in frontier.currents().filter(|current| current.nearest(player.position, RADAR_RANGE).is_some()) {
        let legs = current.points().zip(current.points().skip(1));
        legs.filter(|(from, _)| frontier.wildness(*from) > 0.5)
            .for_each(|(from, to)| trace(from, to, Palette::CURRENT));
    }
    for (storm, side) in storms.iter().flat_map(|storm| (0..STORM_SIDES).map(move |side| (storm, side))) {
        let [from, to] =
            [side, side + 1].map(|side| storm.at + nose(f32::from(side) / f32::from(STORM_SIDES)) * storm.radius);
        trace(from, to, palette.danger);
    }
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
            offset if offset.length() > RADAR_RANGE * RADAR_RIM || pilot.is_none() && !sight.shows(body.position) => {}
            offset if is_ship => canvas.pointer(blip(offset), nose(body.heading), BLIP * scale, palette.info),
            offset => canvas.dot(blip(offset), ROCK_BLIP * scale, palette.quiet),
        }
    }
    let is_known = |place: &Place| !place.is_secret(&catalog) || chart.find(&place.id).is_some();
    for place in landmarks
        .iter()
        .filter(|place| place.is_solid() && is_known(place) && place.gap(player.position) < 2.0 * RADAR_RANGE)
    {
        paint_symbol(canvas, place, blip(place.position - player.position), BLIP * scale, &catalog, &palette);
    }
    if let Some(target) = &course.target {
        let color = target_color(target, &objective, &palette);
        canvas.ring(blip(target.aim_from(player.position)), TARGET_RING * scale, 1.5 * scale, color);
    }
    canvas.pointer(dial, nose(player.heading), PLAYER_BLIP * scale, palette.text);
}

fn mark_places(
    player: Single<&Body, With<Player>>,
    chart: Res<Chart>,
    course: Res<Course>,
    objective: Res<Objective>,
    camera: Res<SpaceCamera>,
    catalog: Res<Translated>,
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
    let has_rivals = places.iter().any(|place| is_goal(place) && !is_target(place));
    for place in places {
        let (chosen, color) = (is_target(place) || is_goal(place), target_color(place, &objective, &palette));
        let at = camera.to_screen(player.position + place.aim_from(player.position));
        let mut distance = distance_text(&catalog, place.gap(player.position));
        // Of several that stand out, it says which the autopilot would fly to.
        if has_rivals && is_target(place) {
            distance = format!("{distance} · {}", catalog.text("key.target"));
        }
        let radius = if place.is_solid() { place.radius * camera.lens.scale } else { 0.0 };
        if !camera.lens.shows(at, radius / camera.lens.scale / 2.0) || chosen && markers.tags.is_covered(at) {
            if chosen || place.port().is_some() {
                let badge = markers.badged_edge(at, &place.name, &distance, if chosen { color } else { palette.quiet });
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
            paint_brackets(canvas, at, radius + BRACKET_GAP * scale, DIAGONAL, 2.0 * scale, color);
        }
        let label = WorldLabel::new(&place.name, if chosen { color } else { palette.text });
        let thing = Rect::from_center_half_size(at, Vec2::splat(radius + LABEL_GAP * scale));
        markers.label(label.with_detail(distance, palette.detail()), thing, Dir2::NEG_Y);
    }
}

/// Where the ship is drifting, which is not always where it points.
fn paint_drift(
    player: Single<(&Body, &PreviousPose, &Contour, &Drive), With<Player>>,
    frontier: Res<Frontier>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    mut markers: Markers,
) {
    let (body, previous, contour, drive) = *player;
    // At cruise on a frontier, the whole path is shown instead.
    if frontier.is_on() && drive.spool > 0.0 {
        return;
    }
    let (at, along) = (
        camera.to_screen(previous.toward(body, clock.blend()).0),
        body.velocity.normalize_or_zero() * camera.lens.scale,
    );
    let (start, color) = (at + along * contour.radius(), markers.palette.info.with_alpha(0.5));
    let end = start + along * (body.velocity.length() * DRIFT_STEPS).min(LONGEST_DRIFT);
    markers.painter.on(Layer::Overlay).dotted(&[end, start], DRIFT_DOTS.0, DRIFT_DOTS.1, color);
}

fn add_hints(course: Res<Course>, catalog: Res<Translated>, mut readout: ResMut<Readout>, mut markers: Markers) {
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
