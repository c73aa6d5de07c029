//! Aiming and firing.

use crate::shots::Shot;
use bevy::prelude::*;
use farhaul_content::{Action, Occasion, Side};
use farhaul_core::*;
use farhaul_math::{heading_toward, nose, turn_between};

/// Turns off the nose within which a homing shot finds a foe.
const SEEKING_CONE: f32 = 0.15;

/// Steps until a ship's gun is ready.
#[derive(Component, Debug, Default)]
pub(crate) struct Reload(u32);

/// Who a ship is, as far as shots care.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Party {
    Player,
    Trader,
    Pirate,
    /// And whether it is after the player.
    Patrol(bool),
}

impl Party {
    pub fn of(is_player: bool, armed: Option<&Armed>) -> Self {
        match armed {
            Some(armed) if armed.side == Side::Pirate => Self::Pirate,
            Some(armed) => Self::Patrol(armed.hostile),
            None if is_player => Self::Player,
            None => Self::Trader,
        }
    }

    pub fn fights(self, other: Self) -> bool {
        use Party::*;
        let one_way = |pair| matches!(pair, (Player, Pirate | Patrol(true)) | (Pirate, Patrol(_)));
        one_way((self, other)) || one_way((other, self))
    }
}

pub(crate) fn fire(
    mut commands: Commands,
    mut guns: Query<(&SimId, &Intent, &mut Reload, Entity), Without<Parked>>,
    ships: Query<(&SimId, &Hull, &Body, Has<Player>, Option<&Armed>), Without<Parked>>,
    catalog: Res<Catalog>,
    mut ids: ResMut<SimIds>,
    mut cues: MessageWriter<Cue>,
) {
    for (&owner, intent, mut reload, entity) in guns.iter_mut().sort::<&SimId>() {
        reload.0 = reload.0.saturating_sub(1);
        let Ok((_, hull, body, is_player, armed)) = ships.get(entity) else { continue };
        let Some(weapon) = hull.gun(&catalog).filter(|_| reload.0 == 0 && intent.holds(Action::Fire)) else { continue };
        reload.0 = weapon.reload;

        let party = Party::of(is_player, armed);
        let foes = ships.iter().sort::<&SimId>().filter(|ship| party.fights(Party::of(ship.3, ship.4)));
        let aims = foes.map(|(&id, _, foe, ..)| {
            (id, lead(foe.position - body.position, foe.velocity - body.velocity, weapon.speed))
        });
        let near: Vec<_> = aims.filter(|(_, aim)| aim.length() < 2.0 * weapon.speed * weapon.life as f32).collect();
        let off_nose = |aim: Vec2| turn_between(body.heading, heading_toward(aim)).abs();
        let best = near.iter().min_by(|a, b| off_nose(a.1).total_cmp(&off_nose(b.1)));
        let swivelled = best.filter(|(_, aim)| is_player && off_nose(*aim) <= weapon.swivel);
        let aim = swivelled.map_or(body.heading, |(_, aim)| heading_toward(*aim));

        let strength = armed.and_then(|armed| catalog.get(&armed.fighter)).map_or(1.0, |fighter| fighter.damage);
        // The ship has moved this step and the shot has yet to.
        let at = body.position + (nose(body.heading) * hull.length() / 3.0 - body.velocity);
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
