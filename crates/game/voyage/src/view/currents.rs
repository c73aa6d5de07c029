//! Currents: a faint band, with streaks that run the way that it does.

use super::{ribbon, scatter};
use bevy::prelude::*;
use farhaul_core::{Body, Clock, Course, Current, Frontier, Passage, Player, distance_text};
use farhaul_draw::{Layer, Markers, Painter, Palette, SpaceCamera, Translated};
use farhaul_math::{Position, sin_t};

/// Across a current: shares of its half width, and opacities.
const BAND: [(f32, f32); 6] = [(-1.05, 0.0), (-0.9, 0.028), (-0.5, 0.01), (0.5, 0.01), (0.9, 0.028), (1.05, 0.0)];
/// On each leg of it: how many streaks, the legs that each runs in a second, and its length in legs.
const STREAKS: u64 = 14;
const STREAK_SPEED: f64 = 0.9;
const STREAK_LENGTH: f32 = 0.3;
/// Units within which a ship that is flown by hand is shown one that runs toward its target.
const SEEN_FROM: f32 = 7000.0;
/// The cosine of the angle within which it must do so.
const USEFUL: f32 = 0.6;

pub(super) fn paint(
    frontier: Res<Frontier>,
    catalog: Res<Translated>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    mut painter: ResMut<Painter>,
) {
    let (canvas, half) = (painter.on(Layer::Stars), catalog.tuning.frontier.current_width / 2.0);
    for current in frontier.currents().filter(|current| current.nearest(camera.centre, camera.reach() + half).is_some())
    {
        let last = current.points().len() - 1;
        let strength = |index: usize, point| frontier.wildness(point) * f32::from(index > 0 && index < last);
        let points =
            current.points().enumerate().map(|(index, point)| (camera.to_screen(point), strength(index, point)));
        let (points, half) = (Vec::from_iter(points), half * camera.lens.scale);
        ribbon(canvas, &points, &BAND.map(|(aside, alpha)| (aside * half, alpha)), Palette::CURRENT);
        for (leg, number) in
            points.windows(2).zip(0..).filter(|(leg, _)| camera.lens.shows(leg[0].0, 4.0 * half / camera.lens.scale))
        {
            let (along, strength) = (leg[1].0 - leg[0].0, leg[0].1.midpoint(leg[1].1));
            for streak in number * STREAKS..(number + 1) * STREAKS {
                let share = (clock.seconds() * STREAK_SPEED + f64::from(scatter(streak, 0))).fract() as f32;
                let head = leg[0].0
                    + along * share
                    + along.normalize_or_zero().perp() * half * (1.8 * scatter(streak, 1) - 0.9);
                let (color, across) = (
                    Palette::CURRENT.with_alpha(0.55 * strength * sin_t(share / 2.0)),
                    along.normalize_or_zero().perp() * 1.4,
                );
                canvas.triangle([
                    (head + across, color),
                    (head - across, color),
                    (head - along * STREAK_LENGTH, color.with_alpha(0.0)),
                ]);
            }
        }
    }
}

pub(super) fn label(
    ship: Single<(&Body, &Passage), With<Player>>,
    frontier: Res<Frontier>,
    course: Res<Course>,
    camera: Res<SpaceCamera>,
    catalog: Res<Translated>,
    mut markers: Markers,
) {
    let (body, passage) = *ship;
    let Some(goal) = course.target.as_ref().map(|place| place.position - body.position) else { return };
    if course.autopilot || passage.is_in_current() || goal.length() < 2.0 * SEEN_FROM {
        return;
    }
    let way_in = |current: &Current| {
        let ([from, to], (inward, along)) = (current.suns(), current.nearest(body.position, SEEN_FROM)?);
        let left = current.points().last()? - body.position;
        let is_useful = (to - from).normalize().dot(goal.normalize()) > USEFUL && left.dot(along) > SEEN_FROM;
        let is_running = |point: &Position| frontier.wildness(*point) > 0.5;
        is_useful
            .then(|| Some(body.position + inward).filter(is_running).or_else(|| current.points().find(is_running)))?
    };
    let gap = |point: &Position| (*point - body.position).length();
    if let Some(point) = frontier.currents().filter_map(way_in).min_by(|a, b| gap(a).total_cmp(&gap(b))) {
        markers.pin(
            camera.to_screen(point),
            catalog.text("hud.current"),
            &distance_text(&catalog, gap(&point)),
            Palette::CURRENT,
        );
    }
}
