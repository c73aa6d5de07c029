//! Flames, trails, braking jets and the sparks of impacts.

use bevy::prelude::*;
use farhaul_content::Ship;
use farhaul_core::{
    Body, Clock, Drive, Hull, Impact, Intent, Mode, Options, Parked, Player, Presence, PreviousPose, SimId, StateApp,
};
use farhaul_draw::{Burst, Canvas, Layer, Painter, Palette, Pose, SpaceCamera, Sparks, ViewSet, linear, showing};
use farhaul_math::{Position, lerp, sin_t, turned};
use std::collections::{BTreeMap, VecDeque};

/// Steps that a trail lasts.
const TRAIL_STEPS: usize = 70;
/// How far out of its berth a ship is when its engine shows, 0 to 1.
const CLEAR_OF_BERTH: f32 = 0.85;
/// In ship lengths: half the flame's width, the radius of its glow, and half a trail's width at its end and start.
const FLAME_WIDTH: f32 = 0.11;
const FLAME_GLOW: f32 = 0.8;
const TRAIL_WIDTH: (f32, f32) = (0.04, 0.12);
/// Shares of the way from the flame's root to its tip: the middle of its glow, and the end of its white core.
const GLOW_ALONG: f32 = 0.3;
const CORE_ALONG: f32 = 0.6;
/// Units. A longer ship's flame is no wider.
const LARGEST_ENGINE: f32 = 220.0;
/// The size of a further nozzle's flame, against the middle one; and the share of white in another pilot's.
const NOZZLE_FLAME: f32 = 0.8;
const PALE_FLAME: f32 = 0.25;
/// At full throttle.
const GLOW_OPACITY: f32 = 0.55;
const TRAIL_OPACITY: f32 = 0.5;
/// The share of its size by which the flame flickers, and how many times a second.
const FLICKER: f32 = 0.12;
const FLICKER_RATE: f64 = 13.0;
/// In ship lengths: how far aside and ahead a braking jet is, and its radius.
const JET_AT: Vec2 = Vec2::new(0.3, 0.45);
const JET_RADIUS: f32 = 0.3;
/// Units a step. A harder jolt makes no more of a show.
const HARDEST_JOLT: f32 = 12.0;
/// Units a second.
const SPARK_SPEED: f32 = 120.0;
/// What each unit of jolt adds: sparks, their speed, and units of flash.
const SPARKS_PER_JOLT: f32 = 4.0;
const SPEED_PER_JOLT: f32 = 40.0;
const FLASH_PER_JOLT: f32 = 16.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Trails>()
        .add_systems(FixedLast, lay_trails)
        .on_reset(|world| world.insert_resource(Trails::default()))
        .add_systems(Update, (paint.run_if(showing(Mode::Space)), spark).in_set(ViewSet::World));
}

/// Where each ship's exhaust was on recent steps, newest first, and how hard it burned.
#[derive(Resource, Default)]
struct Trails(BTreeMap<SimId, VecDeque<(Position, f32)>>);

/// The flame's root and tip, in the hull's own units.
fn flame(ship: &Ship, throttle: f32) -> (Vec2, Vec2) {
    (ship.exhaust(), ship.exhaust() - Vec2::Y * ship.length() * throttle)
}

fn burn(hull: &Hull, drive: &Drive) -> f32 {
    (drive.throttle / hull.flight.max_thrust).min(1.0)
}

fn lay_trails(mut trails: ResMut<Trails>, ships: Query<(&SimId, &Hull, &Body, &Drive), Without<Parked>>) {
    let mut before = std::mem::take(&mut trails.0);
    for (id, hull, body, drive) in &ships {
        let mut trail = before.remove(id).unwrap_or_default();
        trail.truncate(TRAIL_STEPS);
        trail.push_front((body.position + turned(hull.exhaust(), body.heading), burn(hull, drive)));
        trails.0.insert(*id, trail);
    }
}

fn paint(
    ships: Query<(&SimId, &Hull, &Body, &PreviousPose, &Drive, &Intent, &Presence, Has<Player>), Without<Parked>>,
    trails: Res<Trails>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    palette: Res<Palette>,
    options: Res<Options>,
    mut painter: ResMut<Painter>,
) {
    let canvas = painter.on(Layer::Trails);
    for (id, hull, body, previous, drive, intent, _, is_player) in
        ships.iter().filter(|(_, hull, .., presence, _)| presence.out > CLEAR_OF_BERTH && !hull.is_alive)
    {
        let (position, heading) = previous.toward(body, clock.blend());
        let Some(at) = camera.sees(position, hull.radius() + body.velocity.length() * TRAIL_STEPS as f32) else {
            continue;
        };
        let pose = Pose { at, scale: camera.lens.scale, heading };
        let size = hull.length().min(LARGEST_ENGINE) * camera.lens.scale;
        let (root, tip) = flame(hull, drive.throttle);
        let own = if is_player { palette.player } else { linear(hull.livery.accent).mix(&palette.text, PALE_FLAME) };
        let (root, tip, color) = (pose.place(root), pose.place(tip), own.mix(&palette.info, drive.spool));
        if let Some(trail) = trails.0.get(id) {
            // The newest point is ahead of the moment being drawn, so the flame's root stands in for it.
            let older = trail.iter().skip(1).map(|&(at, burn)| (camera.to_screen(at), burn));
            paint_trail(canvas, &[(root, burn(hull, drive))].into_iter().chain(older).collect::<Vec<_>>(), size, color);
        }
        if drive.throttle > 0.0 {
            let flicker = 1.0
                + FLICKER
                    * f32::from(!options.reduced_flashes)
                    * sin_t((clock.seconds() * FLICKER_RATE).fract() as f32);
            let across = turned(Vec2::X, heading) * size * FLAME_WIDTH * flicker;
            canvas.glow(
                root.lerp(tip, GLOW_ALONG),
                size * FLAME_GLOW * flicker,
                color.with_alpha(GLOW_OPACITY * burn(hull, drive)),
            );
            let nozzles = hull.nozzles.iter().map(|&at| (pose.place(at), NOZZLE_FLAME));
            for (from, share) in nozzles.chain([(root, 1.0)]) {
                let (tip, across) = (from + (tip - root) * share, across * share);
                canvas.convex(&[from + across, tip, from - across], color);
                canvas.convex(&[from + across / 2.0, from.lerp(tip, CORE_ALONG), from - across / 2.0], palette.text);
            }
        }
        if intent.fires_brakes(body.velocity) {
            let ahead = body.velocity.normalize() * size;
            for side in [-JET_AT.x, JET_AT.x] {
                canvas.glow(
                    at + ahead * JET_AT.y + ahead.perp() * side,
                    size * JET_RADIUS,
                    palette.info.with_alpha(0.7),
                );
            }
        }
    }
}

fn paint_trail(canvas: &mut Canvas, points: &[(Vec2, f32)], size: f32, color: LinearRgba) {
    canvas.sheet(3, points.len() as u32, |side, index| {
        let (index, side) = (index as usize, side as f32 - 1.0);
        let ((at, burn), fade) = (points[index], 1.0 - index as f32 / TRAIL_STEPS as f32);
        let along = points[index.saturating_sub(1)].0 - points[(index + 1).min(points.len() - 1)].0;
        let across = along.normalize_or_zero().perp() * size * lerp(TRAIL_WIDTH.0, TRAIL_WIDTH.1, fade);
        (at + across * side, color.with_alpha((1.0 - side.abs()) * TRAIL_OPACITY * burn * fade.powi(3)))
    });
}

fn spark(mut impacts: MessageReader<Impact>, mut sparks: ResMut<Sparks>, palette: Res<Palette>) {
    for impact in impacts.read() {
        let force = impact.jolt.length().min(HARDEST_JOLT);
        let count = (force * SPARKS_PER_JOLT) as usize;
        sparks.emit(Burst {
            at: impact.at,
            count,
            speed: SPARK_SPEED + force * SPEED_PER_JOLT,
            flash: force * FLASH_PER_JOLT,
            color: palette.player,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use farhaul_content::Content;

    #[test]
    fn the_flame_leaves_the_back_edge_and_grows_with_the_throttle() {
        let mut ship = Ship::clone(Content::load(&[]).unwrap().all().next().unwrap().1);
        ship.outline = vec![Vec2::new(0.0, 20.0), Vec2::new(9.0, -10.0), Vec2::new(-9.0, -10.0)];
        let (root, tip) = flame(&ship, 0.3);
        assert!(root.abs_diff_eq(Vec2::new(0.0, -10.0), 1e-4) && tip.abs_diff_eq(Vec2::new(0.0, -19.0), 1e-4));
    }
}
