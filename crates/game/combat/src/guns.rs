//! Aiming and firing, heat, and the warning that a heavy gun gives.

use crate::mines::Mine;
use crate::party::{Crew, Party};
use crate::shots::Shot;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Action, Occasion, Weapon};
use farhaul_core::{
    Armed, Body, Catalog, Cue, DigestApp, Heat, Hull, Intent, Parked, Parts, Quarry, STEPS_PER_SECOND, SimId, SimIds,
    Threat, Threats, lead,
};
use farhaul_math::{Position, TAU, heading_toward, nose, turn_between, turned};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.register_required_components::<Hull, Guns>().digest_component::<Guns>();
}

/// Turns off the nose within which a homing shot finds a foe.
const SEEKING_CONE: f32 = 0.15;
/// A gun minds the foes within this many times its range.
const AWARENESS: f32 = 2.0;
/// A hull's length over the distance from its centre to its muzzle.
const LENGTH_PER_MUZZLE: f32 = 3.0;
/// Turns that a fighter's own heavy gun can swing to either side.
const HEAVY_ARC: f32 = 0.1;
/// The share of its warning for which a heavy gun follows its mark. After that it can be dodged.
const TRACKING: f32 = 0.35;
/// Units to either side of a shot's line that its warning covers.
const THREAT_WIDTH: f32 = 14.0;
/// The heat at which a gun that has overheated works again.
const COOLED: f32 = 0.4;

/// A ship's own gun, and then one for each of its parts.
#[derive(Component, Debug, Default)]
pub(crate) struct Guns(Vec<Gun>);

#[derive(Clone, Copy, Debug, Default)]
struct Gun {
    /// Steps until it is ready.
    reload: u32,
    /// While it is giving its warning: the steps of that which have gone, and the point that it is laid on.
    aiming: Option<(u32, Position)>,
}

#[derive(QueryData)]
pub(crate) struct Shooter {
    id: &'static SimId,
    hull: &'static Hull,
    body: &'static Body,
    crew: Crew,
    armed: Option<&'static Armed>,
}

/// A volley that is about to leave.
struct Volley<'a> {
    weapon: &'a Arc<Weapon>,
    at: Position,
    /// What it gets from its ship.
    velocity: Vec2,
    heading: f32,
    quarry: Option<SimId>,
    spares_friends: bool,
}

#[derive(SystemParam)]
pub(crate) struct Muzzles<'w, 's> {
    commands: Commands<'w, 's>,
    ids: ResMut<'w, SimIds>,
    threats: ResMut<'w, Threats>,
    cues: MessageWriter<'w, Cue>,
}

impl Muzzles<'_, '_> {
    fn fire(&mut self, ship: &ShooterItem, strength: f32, volley: Volley) {
        let Volley { weapon, at, velocity, heading, quarry, spares_friends } = volley;
        let (party, damage) = (Party::of(&ship.crew, ship.armed), weapon.damage * strength);
        for shot in 0..weapon.shots {
            let heading = heading
                + weapon.spread * (shot as f32 - (weapon.shots - 1) as f32 / 2.0) / (weapon.shots - 1).max(1) as f32;
            let mut entity = self.commands.spawn(self.ids.next_id());
            if weapon.blast > 0.0 {
                entity.insert(Mine::new(at, nose(heading) * weapon.speed, weapon, damage, party));
            } else {
                let (velocity, life, owner, weapon) =
                    (velocity + nose(heading) * weapon.speed, weapon.life, *ship.id, weapon.clone());
                entity.insert(Shot {
                    at,
                    velocity,
                    heading,
                    life,
                    weapon,
                    damage,
                    owner,
                    party,
                    spares_friends,
                    quarry,
                });
            }
        }
        let mut cue = Cue::new(Occasion::Shot).at(at);
        cue.sound = weapon.sound.clone();
        self.cues.write(cue);
    }

    /// Works a gun that aims itself, within an arc of `(middle, half)` turns. It fires exactly where it has shown.
    fn work<'a>(
        &mut self,
        gun: &mut Gun,
        weapon: &'a Arc<Weapon>,
        at: Position,
        arc: (f32, f32),
        mark: Option<Body>,
    ) -> Option<Volley<'a>> {
        let (range, is_mine) = (weapon.speed * weapon.life as f32, weapon.blast > 0.0);
        let aim =
            mark.map(|mark| lead(mark.position - at, mark.velocity, weapon.speed)).filter(|aim| aim.length() < range);
        let aim = aim.filter(|aim| turn_between(arc.0, heading_toward(*aim)).abs() <= arc.1);
        let aim = if is_mine { mark.map(|_| nose(arc.0) * range) } else { aim }.map(|aim| at + aim);
        let (steps, held) = gun.aiming.or(aim.filter(|_| gun.reload == 0).map(|aim| (0, aim)))?;
        let progress = steps as f32 / weapon.windup.max(1) as f32;
        let point = aim.filter(|_| progress < TRACKING).unwrap_or(held);
        let heading = heading_toward(point - at);
        if steps >= weapon.windup {
            *gun = Gun { reload: weapon.reload, aiming: None };
            return Some(Volley { weapon, at, velocity: Vec2::ZERO, heading, quarry: None, spares_friends: true });
        }
        gun.aiming = Some((steps + 1, point));
        let widths = (THREAT_WIDTH, THREAT_WIDTH + range * ops::sin(weapon.spread / 2.0 * TAU));
        self.threats.push(Threat::strip(at, nose(heading) * range, widths, progress));
        self.cues.write_batch((steps == 0).then(|| Cue::new(Occasion::Windup).at(at)));
        None
    }
}

pub(crate) fn cool(mut ships: Query<(&Hull, &mut Heat)>, catalog: Res<Catalog>) {
    for (hull, mut heat) in &mut ships {
        heat.level = (heat.level - catalog.tuning.space.gun_cooling * hull.cooling / STEPS_PER_SECOND).max(0.0);
        heat.is_locked &= heat.level > COOLED;
    }
}

pub(crate) fn fire(
    mut guns: Query<
        (&SimId, Entity, &Intent, &mut Guns, Option<&mut Heat>, Option<&Quarry>, Option<&Parts>),
        Without<Parked>,
    >,
    ships: Query<Shooter, Without<Parked>>,
    catalog: Res<Catalog>,
    mut muzzles: Muzzles,
) {
    for (_, entity, intent, mut guns, heat, quarry, parts) in guns.iter_mut().sort::<&SimId>() {
        let Ok(ship) = ships.get(entity) else { continue };
        let (fighter, body) = (ship.armed.and_then(|armed| catalog.get(&armed.fighter)), ship.body);
        let (strength, mark) = (fighter.map_or(1.0, |fighter| fighter.damage), quarry.and_then(|quarry| quarry.0));
        guns.0.resize(1 + fighter.map_or(0, |fighter| fighter.parts.len()), default());
        guns.0.iter_mut().for_each(|gun| gun.reload = gun.reload.saturating_sub(1));
        for (index, part) in parts.zip(fighter).into_iter().flat_map(|(parts, fighter)| parts.working(fighter)) {
            let Some(weapon) = part.weapon.as_ref().and_then(|id| catalog.get(id)) else { continue };
            let (at, arc) = (body.position + turned(part.at, body.heading), (body.heading + part.facing, part.arc));
            if let Some(volley) = muzzles.work(&mut guns.0[1 + index], weapon, at, arc, mark) {
                muzzles.fire(&ship, strength, volley);
            }
        }

        let (Some(weapon), gun, pulls) = (ship.hull.gun(&catalog), &mut guns.0[0], intent.holds(Action::Fire)) else {
            continue;
        };
        // The ship has moved this step and the shot has yet to.
        let muzzle = nose(body.heading) * ship.hull.length() / LENGTH_PER_MUZZLE;
        let volley = if weapon.windup > 0 && weapon.blast == 0.0 && fighter.is_some() {
            muzzles.work(
                gun,
                weapon,
                body.position + muzzle,
                (body.heading, HEAVY_ARC),
                mark.filter(|_| pulls || gun.aiming.is_some()),
            )
        } else if pulls && gun.reload == 0 && heat.as_ref().is_none_or(|heat| !heat.is_locked) {
            gun.reload = weapon.reload;
            Some(aim_by_hand(&ship, weapon, muzzle, &ships))
        } else {
            None
        };
        let Some(volley) = volley else { continue };
        muzzles.fire(&ship, strength, volley);
        if let Some(mut heat) = heat {
            heat.level = (heat.level + weapon.heat).min(1.0);
            heat.is_locked = heat.level == 1.0;
            muzzles.cues.write_batch(heat.is_locked.then(|| Cue::new(Occasion::Overheat)));
        }
    }
}

/// A volley from a gun that points where the ship does, but for the player's swivel. A mine leaves astern.
fn aim_by_hand<'a>(
    ship: &ShooterItem,
    weapon: &'a Arc<Weapon>,
    muzzle: Vec2,
    ships: &Query<Shooter, Without<Parked>>,
) -> Volley<'a> {
    let (body, party, is_player) = (ship.body, Party::of(&ship.crew, ship.armed), ship.crew.is_player);
    let foes = ships.iter().sort::<&SimId>().filter(|other| party.fights(Party::of(&other.crew, other.armed)));
    let aims = foes
        .map(|foe| (*foe.id, lead(foe.body.position - body.position, foe.body.velocity - body.velocity, weapon.speed)));
    let near: Vec<_> = aims.filter(|(_, aim)| aim.length() < AWARENESS * weapon.speed * weapon.life as f32).collect();
    let off_nose = |aim: Vec2| turn_between(body.heading, heading_toward(aim)).abs();
    let best = near.iter().min_by(|a, b| off_nose(a.1).total_cmp(&off_nose(b.1)));
    let swivelled = best.filter(|(_, aim)| is_player && off_nose(*aim) <= weapon.swivel);
    let (at, heading) = match weapon.blast > 0.0 {
        true => (body.position + muzzle * -2.0, body.heading + 0.5),
        false => {
            (body.position + (muzzle - body.velocity), swivelled.map_or(body.heading, |(_, aim)| heading_toward(*aim)))
        }
    };
    Volley {
        weapon,
        at,
        velocity: body.velocity,
        heading,
        quarry: best.filter(|(_, aim)| off_nose(*aim) <= SEEKING_CONE).map(|(id, _)| *id),
        // In the thick of a fight, a stray shot is no crime.
        spares_friends: !is_player || !near.is_empty(),
    }
}
