//! Rocks that have taken enough damage split, and shed their ore.

use crate::blast::Blast;
use crate::loose::Loose;
use bevy::prelude::*;
use farhaul_content::Occasion;
use farhaul_core::{Body, Catalog, Contour, Cue, Rock, SimId, SimIds, Streams};
use farhaul_math::nose;

const PIECES: usize = 3;
/// A piece's radius, and its distance from the centre, as shares of the whole. Together they keep the
/// pieces clear of each other and inside the old rock, so none appears in a ship.
const PIECE_RADIUS: f32 = 0.42;
const PIECE_OFFSET: f32 = 0.49;
/// Units a step.
const SCATTER_SPEED: f32 = 0.7;
/// The same for the ore.
const ORE_SPEED: f32 = 1.5;
/// Turns a step, either way.
const MOST_SPIN: f32 = 0.003;
/// The chance that a piece other than the first has ore.
const ORE_CHANCE: f32 = 0.4;
/// Units of radius at which a rock breaks as loudly as any.
const LOUDEST_RADIUS: f32 = 150.0;

pub(crate) fn shatter(
    mut commands: Commands,
    rocks: Query<(Entity, &SimId, &Rock, &Body, &Contour), Changed<Rock>>,
    catalog: Res<Catalog>,
    mut streams: ResMut<Streams>,
    mut ids: ResMut<SimIds>,
    mut blasts: MessageWriter<Blast>,
    mut cues: MessageWriter<Cue>,
) {
    let tuning = &catalog.tuning.space;
    for (entity, _, rock, body, contour) in rocks.iter().sort::<&SimId>() {
        let radius = contour.radius();
        if rock.damage < radius * tuning.rock_strength {
            continue;
        }
        let rand = streams.get("mining");
        commands.entity(entity).despawn();
        blasts.write(Blast { at: body.position, radius, color: rock.color });
        cues.write(Cue::new(Occasion::Explosion).at(body.position).with_strength(radius / LOUDEST_RADIUS));
        if let Some(ore) = &rock.ore {
            commands.spawn((
                ids.next_id(),
                Loose::new(ore.clone(), body.position, body.velocity + rand.in_disc(ORE_SPEED)),
            ));
        }
        for piece in (0..PIECES).filter(|_| radius >= tuning.smallest_split) {
            let outward = nose(body.heading + piece as f32 / PIECES as f32);
            let (position, velocity) =
                (body.position + outward * radius * PIECE_OFFSET, body.velocity + outward * SCATTER_SPEED);
            let body = Body { position, velocity, heading: rand.random(), spin: rand.between(-MOST_SPIN, MOST_SPIN) };
            let rock =
                Rock { ore: rock.ore.clone().filter(|_| piece == 0 || rand.chance(ORE_CHANCE)), damage: 0.0, ..*rock };
            commands.spawn(rock.bundle(ids.next_id(), body, radius * PIECE_RADIUS, rand));
        }
    }
}
