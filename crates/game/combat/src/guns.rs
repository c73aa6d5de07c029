//! Aiming and firing.

use crate::party::{Crew, Party};
use crate::shots::Shot;
use bevy::prelude::*;
use farhaul_content::{Action, Occasion};
use farhaul_core::{Armed, Body, Catalog, Cue, DigestApp, Hull, Intent, Parked, SimId, SimIds, lead};
use farhaul_math::{heading_toward, nose, turn_between};

pub(crate) fn plugin(app: &mut App) {
    app.register_required_components::<Hull, Reload>().digest_component::<Reload>();
}

/// Turns off the nose within which a homing shot finds a foe.
const SEEKING_CONE: f32 = 0.15;
/// A gun minds the foes within this many times its range.
const AWARENESS: f32 = 2.0;
/// A hull's length over the distance from its centre to its muzzle.
const LENGTH_PER_MUZZLE: f32 = 3.0;

/// Steps until a ship's gun is ready.
#[derive(Component, Debug, Default)]
pub(crate) struct Reload(u32);

pub(crate) fn fire(
    mut commands: Commands,
    mut guns: Query<(&SimId, &Intent, &mut Reload, Entity), Without<Parked>>,
    ships: Query<(&SimId, &Hull, &Body, Crew, Option<&Armed>), Without<Parked>>,
    catalog: Res<Catalog>,
    mut ids: ResMut<SimIds>,
    mut cues: MessageWriter<Cue>,
) {
    for (&owner, intent, mut reload, entity) in guns.iter_mut().sort::<&SimId>() {
        reload.0 = reload.0.saturating_sub(1);
        let Ok((_, hull, body, crew, armed)) = ships.get(entity) else { continue };
        let Some(weapon) = hull.gun(&catalog).filter(|_| reload.0 == 0 && intent.holds(Action::Fire)) else { continue };
        reload.0 = weapon.reload;

        let (party, is_player) = (Party::of(&crew, armed), crew.is_player);
        let foes = ships.iter().sort::<&SimId>().filter(|(.., crew, armed)| party.fights(Party::of(crew, *armed)));
        let aims = foes.map(|(&id, _, foe, ..)| {
            (id, lead(foe.position - body.position, foe.velocity - body.velocity, weapon.speed))
        });
        let near: Vec<_> =
            aims.filter(|(_, aim)| aim.length() < AWARENESS * weapon.speed * weapon.life as f32).collect();
        let off_nose = |aim: Vec2| turn_between(body.heading, heading_toward(aim)).abs();
        let best = near.iter().min_by(|a, b| off_nose(a.1).total_cmp(&off_nose(b.1)));
        let swivelled = best.filter(|(_, aim)| is_player && off_nose(*aim) <= weapon.swivel);
        let aim = swivelled.map_or(body.heading, |(_, aim)| heading_toward(*aim));

        let strength = armed.and_then(|armed| catalog.get(&armed.fighter)).map_or(1.0, |fighter| fighter.damage);
        // The ship has moved this step and the shot has yet to.
        let at = body.position + (nose(body.heading) * hull.length() / LENGTH_PER_MUZZLE - body.velocity);
        for shot in 0..weapon.shots {
            let heading = aim
                + weapon.spread * (shot as f32 - (weapon.shots - 1) as f32 / 2.0) / (weapon.shots - 1).max(1) as f32;
            let shot = Shot {
                at,
                velocity: body.velocity + nose(heading) * weapon.speed,
                heading,
                life: weapon.life,
                weapon: weapon.clone(),
                damage: weapon.damage * strength,
                owner,
                party,
                // In the thick of a fight, a stray shot is no crime.
                spares_friends: !is_player || !near.is_empty(),
                quarry: best.filter(|(_, aim)| off_nose(*aim) <= SEEKING_CONE).map(|(id, _)| *id),
            };
            commands.spawn((ids.next_id(), shot));
        }
        let mut cue = Cue::new(Occasion::Shot).at(at);
        cue.sound = weapon.sound.clone();
        cues.write(cue);
    }
}
