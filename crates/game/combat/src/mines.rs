//! Mines. One that is set off shows its reach for a moment, and then harms every ship in it.

use crate::blast::Blast;
use crate::hits::Hit;
use crate::party::{Crew, Party};
use crate::shots::Shot;
use bevy::prelude::*;
use farhaul_content::{Occasion, Rgb, Weapon};
use farhaul_core::{Armed, Body, Contour, Cue, Decoy, DigestApp, Hull, Parked, SimId, Threat, Threats};
use farhaul_math::{Position, closest_on_segment};

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<Mine>();
}

/// Multiplies its velocity each step.
const DRAG: f32 = 0.96;
/// Steps until it is live, and from being set off to going off.
const ARMING_STEPS: u32 = 40;
const FUSE_STEPS: u32 = 42;
/// The share of its blast within which a foe sets it off, and the units within which the player's shot does.
const TRIGGER: f32 = 0.7;
const TARGET_RADIUS: f32 = 36.0;
/// It creeps up on a foe within so many units that is slower than so many a step, gaining so many a step.
const LURE_RANGE: f32 = 2200.0;
const LURE_SPEED: f32 = 1.5;
const CREEP: f32 = 0.14;

#[derive(Component, Debug)]
pub(crate) struct Mine {
    pub at: Position,
    pub velocity: Vec2,
    /// Units.
    pub blast: f32,
    pub color: Rgb,
    /// Steps.
    pub age: u32,
    life: u32,
    damage: f32,
    party: Party,
    /// Steps since it was set off, and by whom.
    fuse: Option<(u32, Party)>,
}

impl Mine {
    pub fn new(at: Position, velocity: Vec2, weapon: &Weapon, damage: f32, party: Party) -> Self {
        Self {
            at,
            velocity,
            blast: weapon.blast,
            color: weapon.color,
            age: 0,
            life: weapon.life,
            damage,
            party,
            fuse: None,
        }
    }
}

pub(crate) fn watch(
    mut commands: Commands,
    mut mines: Query<(Entity, &SimId, &mut Mine)>,
    ships: Query<(Entity, &SimId, &Body, &Contour, Crew, Option<&Armed>), (With<Hull>, Without<Parked>)>,
    shots: Query<&Shot>,
    decoys: Query<&Decoy>,
    mut threats: ResMut<Threats>,
    mut hits: MessageWriter<Hit>,
    mut blasts: MessageWriter<Blast>,
    mut cues: MessageWriter<Cue>,
) {
    for (entity, _, mut mine) in mines.iter_mut().sort::<&SimId>() {
        (mine.at, mine.velocity, mine.age) = (mine.at + mine.velocity, mine.velocity * DRAG, mine.age + 1);
        let (at, blast, party) = (mine.at, mine.blast, mine.party);
        let within = |reach: f32| {
            ships
                .iter()
                .sort::<&SimId>()
                .filter(move |(_, _, body, shape, ..)| (body.position - at).length() < reach + shape.radius())
        };
        match mine.fuse {
            Some((FUSE_STEPS.., by)) => {
                let caught = within(blast).filter(|(.., crew, armed)| {
                    by != Party::Player || by.fights(Party::of(crew, *armed)) || crew.is_player
                });
                hits.write_batch(caught.map(|(victim, ..)| Hit { victim, at, damage: mine.damage, pierce: 0.0, by }));
                blasts.write(Blast { at, radius: blast / 2.0, color: mine.color });
                cues.write(Cue::new(Occasion::Explosion).at(at));
                commands.entity(entity).despawn();
            }
            Some((steps, by)) => {
                mine.fuse = Some((steps + 1, by));
                threats.push(Threat::disc(at, blast, steps as f32 / FUSE_STEPS as f32));
            }
            None if mine.age >= mine.life => commands.entity(entity).despawn(),
            None if mine.age >= ARMING_STEPS => {
                let passes = |shot: &Shot| {
                    closest_on_segment(at - shot.at, Vec2::ZERO, -shot.velocity).distance(at - shot.at) < TARGET_RADIUS
                };
                let is_shot = shots.iter().any(|shot| shot.party == Party::Player && passes(shot));
                let is_tripped = within(blast * TRIGGER).any(|(.., crew, armed)| party.fights(Party::of(&crew, armed)))
                    || party != Party::Player && decoys.iter().any(|decoy| (decoy.body.position - at).length() < blast);
                let lure = within(LURE_RANGE).find(|(_, _, body, _, crew, armed)| {
                    body.velocity.length() < LURE_SPEED && party.fights(Party::of(crew, *armed))
                });
                mine.velocity +=
                    lure.map_or(Vec2::ZERO, |(_, _, body, ..)| (body.position - at).normalize_or_zero() * CREEP);
                mine.fuse = (is_shot || is_tripped).then_some((0, if is_shot { Party::Player } else { party }));
                cues.write_batch(mine.fuse.map(|_| Cue::new(Occasion::Windup).at(at)));
            }
            None => {}
        }
    }
}
