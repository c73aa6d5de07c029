//! Shots, loose cargo, shields and explosions.

use crate::blast::Blast;
use crate::loose::Loose;
use crate::mines::Mine;
use crate::shots::Shot;
use bevy::prelude::*;
use farhaul_content::{Id, Livery};
use farhaul_core::{Body, Catalog, Clock, Contour, Decoy, Health, Mode, Options, Parked, PreviousPose};
use farhaul_draw::{
    Burst, Layer, Painter, Palette, Placing, SpaceCamera, SpacePainter, Sparks, ViewSet, linear, showing,
};
use farhaul_math::{nose, sin_t};

pub(crate) fn plugin(app: &mut App) {
    let painters = (paint_shots, paint_mines, paint_decoys, paint_cargo, paint_hits).run_if(showing(Mode::Space));
    app.add_systems(Update, (painters, explode).in_set(ViewSet::World));
}

/// Steps that a hit shows on a ship.
const FLASH_STEPS: f32 = 30.0;
/// The most that it shows, of 1, with reduced flashes.
const DIM_FLASH: f32 = 0.3;
/// A shield's radius in those of its ship, and a hurt hull's glow in those of the shield.
const SHIELD_RADII: f32 = 1.25;
const HULL_GLOW_RADII: f32 = 1.6;
/// A shield's rings, from the inside out: each one's share of the radius, and its opacity.
const BUBBLE: [(f32, f32); 4] = [(0.55, 0.0), (0.93, 0.18), (1.0, 0.7), (1.06, 0.0)];
/// How far beyond the screen a shot or a crate is still painted.
const MARGIN: f32 = 60.0;

/// A shot's size, in units.
const SHOT_LENGTH: f32 = 36.0;
const SHOT_WIDTH: f32 = 6.0;
const SHOT_GLOW_RADIUS: f32 = 30.0;
const SHOT_GLOW_ALPHA: f32 = 0.6;
/// The share of white in its core.
const SHOT_WHITENESS: f32 = 0.4;
/// Steps over which it fades at the end.
const SHOT_FADE_STEPS: f32 = 8.0;

/// Units.
const CRATE_RADIUS: f32 = 15.0;
const CRATE_GLOW_RADII: f32 = 3.5;
const CRATE_GLOW_ALPHA: f32 = 0.5;
/// Steps that a crate takes to turn round once, and to shrink away at the end.
const CRATE_TURN_STEPS: f32 = 240.0;
const CRATE_SHRINK_STEPS: f32 = 120.0;

/// Units of a blast's radius for each spark.
const RADIUS_PER_SPARK: f32 = 2.5;
/// Units a second: the least for any blast, and more for each unit of its radius.
const SPARK_SPEED: f32 = 130.0;
const SPARK_SPEED_PER_RADIUS: f32 = 4.0;
/// The size of its flash, in its radii.
const FLASH_RADII: f32 = 2.5;

fn paint_shots(shots: Query<&Shot>, camera: Res<SpaceCamera>, clock: Res<Clock>, mut painter: ResMut<Painter>) {
    let (canvas, scale) = (painter.on(Layer::Effects), camera.lens.scale);
    for shot in &shots {
        let Some(at) = camera.sees(shot.at + shot.velocity * (clock.blend() - 1.0), MARGIN) else { continue };
        let color = linear(shot.weapon.color).with_alpha((shot.life as f32 / SHOT_FADE_STEPS).min(1.0));
        canvas.glow(at, SHOT_GLOW_RADIUS * scale, color.with_alpha(color.alpha * SHOT_GLOW_ALPHA));
        let tail = at - nose(shot.heading) * SHOT_LENGTH * scale;
        canvas.line(at, tail, SHOT_WIDTH * scale, color.mix(&LinearRgba::WHITE, SHOT_WHITENESS));
    }
}

fn paint_mines(mines: Query<&Mine>, clock: Res<Clock>, mut space: SpacePainter) {
    /// Steps that a mine takes to turn once, and between its winks.
    const PERIODS: (f32, f32) = (500.0, 70.0);
    for mine in &mines {
        let (position, age) = (mine.at + mine.velocity * (clock.blend() - 1.0), mine.age as f32);
        let Some(at) = space.camera.sees(position, mine.blast) else { continue };
        let (color, scale) = (linear(mine.color), space.camera.lens.scale);
        space.thing(
            Layer::Bodies,
            "mine",
            &[],
            Some(&Id::new("space_mine")),
            &Livery::default(),
            Placing::new(position, age / PERIODS.0),
        );
        let canvas = space.painter.on(Layer::Trails);
        canvas.glow(at, 75.0 * scale, color.with_alpha(0.5 + 0.25 * sin_t(age / PERIODS.1)));
        canvas.ring(at, mine.blast * scale, 1.0, color.with_alpha(0.07));
    }
}

fn paint_decoys(
    decoys: Query<&Decoy>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    palette: Res<Palette>,
    mut painter: ResMut<Painter>,
) {
    /// Units.
    const RADIUS: f32 = 230.0;
    for Decoy { body, life, .. } in &decoys {
        let (at, left) = (
            camera.to_screen(body.position + body.velocity * (clock.blend() - 1.0)),
            *life as f32 / crate::decoys::LIFE as f32,
        );
        let (canvas, radius) = (painter.on(Layer::Effects), RADIUS * camera.lens.scale * left.sqrt());
        canvas.glow(at, radius, palette.info);
        for ray in [0.0, 0.25].map(|turns| nose(turns + left) * radius * 0.6) {
            canvas.line(at - ray, at + ray, 1.5, palette.text);
        }
    }
}

fn paint_cargo(
    crates: Query<&Loose>,
    catalog: Res<Catalog>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    mut painter: ResMut<Painter>,
) {
    let canvas = painter.on(Layer::Effects);
    for loose in &crates {
        let seen = camera.sees(loose.at + loose.velocity * (clock.blend() - 1.0), MARGIN);
        let (Some(at), Some(commodity)) = (seen, catalog.get(&loose.commodity)) else { continue };
        let (color, life) = (linear(commodity.color), loose.life as f32 - clock.blend());
        let size = CRATE_RADIUS * camera.lens.scale * (life / CRATE_SHRINK_STEPS).min(1.0);
        canvas.glow(at, size * CRATE_GLOW_RADII, color.with_alpha(CRATE_GLOW_ALPHA));
        // One that waits for the player does not age.
        let age =
            if loose.is_placed { (clock.steps() % CRATE_TURN_STEPS as u64) as f32 + clock.blend() } else { -life };
        canvas.gem(&[0.0, 0.25, 0.5, 0.75].map(|corner| at + nose(corner - age / CRATE_TURN_STEPS) * size), at, color);
    }
}

fn paint_hits(
    ships: Query<(&Health, &Body, &PreviousPose, &Contour), Without<Parked>>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    palette: Res<Palette>,
    options: Res<Options>,
    mut painter: ResMut<Painter>,
) {
    for (health, body, previous, contour) in &ships {
        let flash = 1.0 - health.calm as f32 / FLASH_STEPS;
        let radius = contour.radius() * SHIELD_RADII * camera.lens.scale;
        let at = camera.to_screen(previous.toward(body, clock.blend()).0);
        // Under steady fire a dim, level glow does not blink.
        let flash = if options.reduced_flashes { flash.min(DIM_FLASH) } else { flash };
        if flash > 0.0 && health.shield > 0.0 {
            let stops = BUBBLE.map(|(reach, alpha)| (radius * reach, palette.info.with_alpha(alpha * flash)));
            painter.on(Layer::Effects).radial(at, &stops);
        } else if flash > 0.0 {
            painter.on(Layer::Effects).glow(at, radius * HULL_GLOW_RADII, palette.danger.with_alpha(flash));
        }
    }
}

fn explode(mut blasts: MessageReader<Blast>, mut sparks: ResMut<Sparks>) {
    for &Blast { at, radius, color } in blasts.read() {
        sparks.shatter(at, radius, linear(color));
        sparks.emit(Burst {
            at,
            count: (radius / RADIUS_PER_SPARK) as usize,
            speed: SPARK_SPEED + radius * SPARK_SPEED_PER_RADIUS,
            flash: radius * FLASH_RADII,
            color: linear(color),
        });
    }
}
