//! Paints every ship and rock, between its last two steps.

use crate::space_painter::Lighting;
use crate::{Canvas, Layer, Placing, Pose, SpacePainter, Sparks, ViewSet, linear, showing};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use farhaul_core::{
    Armed, Body, Catalog, Clock, Contour, Health, Hull, Loadout, Mode, Options, Parts, Player, Presence, PreviousPose,
    Rock, SimId, Summoned, Trader,
};
use farhaul_math::{Rand, mix, smoothstep, turn_between, turned};

/// In a rock's radii: how far off its middle a vein of ore is, and the radius of the vein and of its glow.
const VEIN_OFFSET: f32 = 0.18;
const VEIN_RADIUS: f32 = 0.1;
const VEIN_GLOW: f32 = 0.7;
/// Pixels.
const SMALLEST_VEIN: f32 = 1.5;
/// A rock's shoulder: the least and most shares of the way out to its rim, and of its radius in height. Then its peak's height.
const SHOULDER: [(f32, f32); 2] = [(0.55, 0.78), (0.45, 0.7)];
const PEAK: f32 = 0.85;
/// Turns that a ship rolls at its full rate of turn, and the decay rate a second with which it does.
const BANK: f32 = 0.085;
const BANK_EASING: f32 = 6.0;
/// Units. A ship with a greater radius rolls less.
const NIMBLE: f32 = 110.0;
/// The share of its hull below which a ship burns, and the embers a second that it sheds with none left.
const BURNING: f32 = 0.5;
const EMBERS: f32 = 26.0;
/// The least that the dark leaves of the player's ship, and of one that is after them or has a name.
const OWN_CLARITY: f32 = 0.75;
const KNOWN_CLARITY: f32 = 0.6;
/// A creature's strokes a second.
const STROKE_RATE: f64 = 0.22;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (paint_rocks, paint_ships).chain().run_if(showing(Mode::Space)).in_set(ViewSet::World));
}

fn paint_rocks(
    rocks: Query<(&SimId, &Rock, &Body, &PreviousPose, &Contour)>,
    catalog: Res<Catalog>,
    clock: Res<Clock>,
    mut space: SpacePainter,
) {
    let scale = space.camera.lens.scale;
    for (id, rock, body, previous, contour) in &rocks {
        let (position, heading) = previous.toward(body, clock.blend());
        let Some(at) = space.camera.sees(position, contour.radius()) else { continue };
        let (pose, radius, lighting) =
            (Pose { at, scale, heading }, contour.radius() * scale, space.lighting(position, 0.0));
        let canvas = space.painter.on(Layer::Bodies);
        paint_rock(
            canvas,
            contour,
            pose,
            linear(rock.color),
            &lighting,
            &mut Rand::xorshift(mix([id.number()]) as u32),
        );
        if let Some(ore) = rock.ore.as_ref().and_then(|ore| catalog.get(ore)) {
            let (vein, color) = (pose.place(Vec2::X * contour.radius() * VEIN_OFFSET), linear(ore.color));
            canvas.glow(vein, radius * VEIN_GLOW, color.with_alpha(0.35 + 0.35 * lighting.brightness()));
            canvas.disc(vein, (radius * VEIN_RADIUS).max(SMALLEST_VEIN), color);
        }
    }
}

/// Its outline is the rim, from which facets rise by a shoulder to a peak.
fn paint_rock(
    canvas: &mut Canvas,
    contour: &Contour,
    pose: Pose,
    color: LinearRgba,
    lighting: &Lighting,
    rand: &mut Rand,
) {
    let (radius, [out, up]) = (contour.radius() * pose.scale, SHOULDER);
    let rim: Vec<Vec2> = contour.corners().iter().map(|&corner| pose.place(corner)).collect();
    let next = |index: usize| (index + 1) % rim.len();
    let rise = |index: usize| {
        pose.at
            .lerp(rim[index].midpoint(rim[next(index)]), rand.between(out.0, out.1))
            .extend(radius * rand.between(up.0, up.1))
    };
    let shoulder: Vec<Vec3> = (0..rim.len()).map(rise).collect();
    let peak = pose.place(rand.in_disc(contour.radius() / 5.0)).extend(radius * PEAK);
    canvas.fringe(&rim, (rim[0] - pose.at).perp_dot(rim[1] - pose.at).signum(), lighting.on(color * 0.5, Vec3::Z));
    for (here, after) in (0..rim.len()).map(|index| (index, next(index))) {
        let (foot, next_foot) = (rim[here].extend(0.0), rim[after].extend(0.0));
        for [a, b, c] in [
            [foot, next_foot, shoulder[here]],
            [shoulder[here], next_foot, shoulder[after]],
            [shoulder[here], shoulder[after], peak],
        ] {
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Z);
            canvas.fan(
                &[a, b, c].map(Vec3::truncate),
                lighting.on(color * rand.between(0.88, 1.1), normal * normal.z.signum()),
            );
        }
    }
}

fn paint_ships(
    ships: Query<(
        (Entity, &Hull, &Body, &PreviousPose, &Presence, &Health),
        (Option<&Trader>, Option<&Loadout>, Option<&Armed>, Option<&Parts>, Has<Summoned>, Has<Player>),
    )>,
    catalog: Res<Catalog>,
    clock: Res<Clock>,
    time: Res<Time>,
    options: Res<Options>,
    mut sparks: ResMut<Sparks>,
    mut space: SpacePainter,
    mut banks: Local<HashMap<Entity, f32>>,
) {
    banks.retain(|ship, _| ships.contains(*ship));
    for ((ship, hull, body, previous, presence, health), (trader, loadout, armed, parts, is_named, is_player)) in &ships
    {
        let ((position, heading), out) = (previous.toward(body, clock.blend()), smoothstep(0.0, 1.0, presence.out));
        let position = position + presence.berth * (1.0 - out);
        if out == 0.0 || space.camera.sees(position, 1.3 * hull.radius()).is_none() {
            continue;
        }
        let turning =
            (turn_between(previous.toward(body, 0.0).1, body.heading) / hull.flight.turn_rate).clamp(-1.0, 1.0);
        let bank = banks.entry(ship).or_default();
        bank.smooth_nudge(&(turning * BANK * (NIMBLE / hull.radius()).min(1.0)), BANK_EASING, time.delta_secs());
        let placing = Placing::new(position, heading).with(|it| {
            (it.scale, it.bank, it.damage) = (out.sqrt(), *bank, 1.0 - health.hull / hull.hull);
            it.clarity = if is_player {
                OWN_CLARITY
            } else {
                KNOWN_CLARITY * f32::from(is_named || armed.is_some_and(Armed::is_foe))
            };
            it.stroke = hull.is_alive.then(|| ((clock.seconds() * STROKE_RATE).fract() as f32, hull.length()));
        });
        let livery = trader.map_or(&hull.livery, |trader| &trader.livery);
        space.ship(Layer::Bodies, hull, livery, loadout.map(|loadout| &**loadout), placing);
        let embers = EMBERS * time.delta_secs() * options.debris * f32::from(!clock.paused);
        sparks.smoulder(position, hull.radius() / 2.0, embers * (1.0 - health.hull / hull.hull / BURNING));

        let Some((parts, fighter)) = parts.zip(armed.and_then(|armed| catalog.get(&armed.fighter))) else { continue };
        for (index, part) in fighter.parts.iter().enumerate() {
            let (at, is_lost) = (position + turned(part.at, heading) * placing.scale, parts.is_lost(index, part));
            let placing = placing.with(|it| {
                (it.position, it.is_mirrored) = (at, part.at.x < 0.0);
                (it.is_dead, it.damage) = (
                    is_lost || part.phase as usize > parts.phase,
                    if is_lost { 2.0 } else { parts.damage[index] / part.hull.max(1.0) },
                );
            });
            space.thing(
                Layer::Bodies,
                part.model.as_ref().map_or("", |id| id.as_str()),
                &[],
                part.model.as_ref(),
                livery,
                placing,
            );
            if is_lost {
                sparks.smoulder(at, part.radius / 2.0, embers);
                let (spot, radius) = (space.camera.to_screen(at), part.radius * space.camera.lens.scale);
                space.painter.on(Layer::Effects).glow(spot, radius, Sparks::EMBER.with_alpha(0.6));
            }
        }
    }
}
