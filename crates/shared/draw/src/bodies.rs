//! Paints every ship and rock, between its last two steps.

use crate::{LIGHT, Layer, Painter, Pose, SpaceCamera, ViewSet, linear, showing};
use bevy::prelude::*;
use farhaul_core::{Body, Catalog, Clock, Contour, Hull, Mode, Presence, PreviousPose, Rock, Trader};
use farhaul_math::smoothstep;

/// In a rock's radii: how far its peak leans toward the light; how far off its middle a vein of ore is; and the
/// radius of the vein and of its glow.
const PEAK_OFFSET: f32 = 0.16;
const VEIN_OFFSET: f32 = 0.18;
const VEIN_RADIUS: f32 = 0.1;
const VEIN_GLOW: f32 = 0.7;
/// Pixels.
const SMALLEST_VEIN: f32 = 1.5;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (paint_rocks, paint_ships).chain().run_if(showing(Mode::Space)).in_set(ViewSet::World));
}

fn paint_rocks(
    rocks: Query<(&Rock, &Body, &PreviousPose, &Contour)>,
    catalog: Res<Catalog>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    mut painter: ResMut<Painter>,
) {
    let (canvas, scale) = (painter.on(Layer::Bodies), camera.lens.scale);
    for (rock, body, previous, contour) in &rocks {
        let (position, heading) = previous.toward(body, clock.blend());
        let Some(at) = camera.sees(position, contour.radius()) else { continue };
        let (pose, radius) = (Pose { at, scale, heading }, contour.radius() * scale);
        let corners: Vec<Vec2> = contour.corners().iter().map(|&corner| pose.place(corner)).collect();
        canvas.gem(&corners, at + LIGHT * radius * PEAK_OFFSET, linear(rock.color));
        if let Some(ore) = rock.ore.as_ref().and_then(|ore| catalog.get(ore)) {
            let vein = pose.place(Vec2::X * contour.radius() * VEIN_OFFSET);
            canvas.glow(vein, radius * VEIN_GLOW, linear(ore.color).with_alpha(0.7));
            canvas.disc(vein, (radius * VEIN_RADIUS).max(SMALLEST_VEIN), linear(ore.color));
        }
    }
}

fn paint_ships(
    ships: Query<(&Hull, &Body, &PreviousPose, &Presence, Option<&Trader>)>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    mut painter: ResMut<Painter>,
) {
    for (hull, body, previous, presence, trader) in ships.iter().filter(|(.., presence, _)| presence.out > 0.0) {
        let ((position, heading), out) = (previous.toward(body, clock.blend()), smoothstep(0.0, 1.0, presence.out));
        let Some(at) = camera.sees(position + presence.berth * (1.0 - out), hull.radius()) else { continue };
        let livery = trader.map_or(&hull.livery, |trader| &trader.livery);
        painter.on(Layer::Bodies).ship(hull, livery, Pose { at, scale: camera.lens.scale * out.sqrt(), heading });
    }
}
