//! Storms and flares, and warnings of them.

use super::scatter;
use bevy::prelude::*;
use farhaul_core::{Age, Body, Clock, Flare, Frontier, Landmark, Options, Passage, Player, Storms, distance_text};
use farhaul_draw::{Layer, Markers, Painter, Palette, SpaceCamera, Translated, linear};
use farhaul_math::{nose, ray_to_circle, sin_t, smoothstep};

/// From a storm's middle: shares of its radius, and opacities.
const CLOUD: [(f32, f32); 5] = [(0.0, 0.1), (0.55, 0.085), (0.85, 0.05), (0.97, 0.07), (1.04, 0.0)];
/// Its streaks: how many, the units a second at which they whirl, and their length in units.
const STREAKS: u64 = 420;
const WHIRL: f64 = 520.0;
const STREAK_LENGTH: f32 = 330.0;
/// Steps of flight ahead within which a storm is pointed out, and the least units.
const WARNING_STEPS: f32 = 200.0;
const WARNING_RANGE: f32 = 2500.0;
const FLAME: LinearRgba = LinearRgba::rgb(1.0, 0.42, 0.16);

pub(super) fn paint_storms(
    storms: Res<Storms>,
    catalog: Res<Translated>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    mut painter: ResMut<Painter>,
) {
    let scale = camera.lens.scale;
    for storm in storms.iter() {
        let (Some(at), Some(kind)) = (camera.sees(storm.at, storm.radius), catalog.get(&storm.kind)) else { continue };
        let (color, canvas) = (linear(kind.color), painter.on(Layer::Trails));
        canvas.radial(at, &CLOUD.map(|(share, alpha)| (share * storm.radius * scale, color.with_alpha(alpha))));
        for streak in 0..STREAKS {
            let radius = storm.radius * (0.02 + 0.98 * scatter(streak, 0)).sqrt();
            let turns =
                (clock.seconds() * WHIRL / f64::from(radius * farhaul_math::TAU)).fract() as f32 + scatter(streak, 1);
            let (head, outward) = (at + nose(turns) * radius * scale, nose(turns));
            if camera.lens.shows(head, STREAK_LENGTH) {
                let (color, across) = (color.with_alpha(0.2 + 0.5 * scatter(streak, 2)), outward * 1.6);
                let tail = head + (outward.perp() + outward * 0.12) * STREAK_LENGTH * scale;
                canvas.triangle([(head + across, color), (head - across, color), (tail, color.with_alpha(0.0))]);
            }
        }
    }
}

/// The flare's reach glows brighter as it nears, but for the shadow behind each place.
pub(super) fn paint_flares(
    frontier: Res<Frontier>,
    landmarks: Query<&Landmark>,
    age: Res<Age>,
    camera: Res<SpaceCamera>,
    options: Res<Options>,
    palette: Res<Palette>,
    mut painter: ResMut<Painter>,
) {
    for flare in frontier.flares(**age) {
        let Some(at) = camera.sees(flare.sun.position, flare.reach()) else { continue };
        let (canvas, reach) = (painter.on(Layer::Stars), flare.reach() * camera.lens.scale);
        let burning = sin_t(-flare.seconds.min(0.0) / Flare::BURN / 2.0) * f32::from(!options.reduced_flashes);
        let glow = 0.07 * smoothstep(Flare::WARNING, 0.0, flare.seconds) + 0.3 * burning;
        let stops = [(0.1, 2.0), (0.5, 1.0), (0.985, 0.6), (1.0, 2.5), (1.01, 0.0)];
        canvas.radial(at, &stops.map(|(share, alpha)| (reach * share, FLAME.with_alpha((glow * alpha).min(0.8)))));
        for place in landmarks.iter().filter(|place| Flare::is_shelter(place) && flare.reaches(place.position)) {
            let near = camera.to_screen(place.position);
            let ((outward, distance), half) = ((near - at).normalize_and_length(), place.radius * camera.lens.scale);
            let (far, across) = (at + outward * reach, outward.perp() * half);
            let corners =
                [near + across, near - across, far - across * reach / distance, far + across * reach / distance];
            canvas.convex(&corners, palette.space.with_alpha(0.85));
            canvas.outline(&corners, 1.2, palette.gain.with_alpha(0.35));
        }
    }
}

pub(super) fn warn(
    ship: Single<(&Body, &Passage), With<Player>>,
    storms: Res<Storms>,
    frontier: Res<Frontier>,
    landmarks: Query<&Landmark>,
    age: Res<Age>,
    catalog: Res<Translated>,
    camera: Res<SpaceCamera>,
    mut markers: Markers,
) {
    let ((body, passage), palette) = (*ship, *markers.palette);
    let overhead = -markers.screen.banner_spot();
    if let Some(flare) = frontier.flares(**age).find(|flare| flare.reaches(body.position)) {
        let is_exposed = flare.burns(body.position, landmarks.iter().map(|place| &*place.0));
        let title = catalog
            .say(if flare.seconds > 0.0 { "hud.flare_in" } else { "hud.flare" }, &[("n", &flare.seconds.ceil())]);
        let (advice, color) =
            if is_exposed { ("hud.flare_advice", palette.danger) } else { ("hud.sheltered", palette.gain) };
        markers.caption(overhead, &title, catalog.text(advice), color);
    }
    for storm in storms.iter().filter(|_| !passage.is_on_lane) {
        let Some(kind) = catalog.get(&storm.kind) else { continue };
        let (toward, course) = (storm.at - body.position, body.velocity.normalize_or_zero());
        let lookout = WARNING_RANGE.max(body.velocity.length() * WARNING_STEPS);
        if toward.length() < storm.radius {
            markers.caption(overhead, &kind.name, &kind.about, palette.danger);
        } else if let Some(gap) = ray_to_circle(course, toward, storm.radius).filter(|gap| *gap < lookout) {
            markers.pin(
                camera.to_screen(body.position + course * gap),
                &kind.name,
                &distance_text(&catalog, gap),
                palette.danger,
            );
        }
    }
}
