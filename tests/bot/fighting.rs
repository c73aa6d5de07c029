//! Fighting as the screen advises: out of the red, round to the weak side, and in bursts.

use super::Bot;
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Armed, Body, Catalog, Contour, Heat, Mode, Parts, Threats, lead};
use farhaul_math::{TAU, heading_toward, nose, turn_between, turned};

/// Steps ahead that it looks for threats.
const FORESIGHT: f32 = 22.0;

pub(super) struct Foe {
    pub body: Body,
    radius: f32,
    /// From its centre to where it can be hurt, if that is not everywhere.
    weak_spot: Option<Vec2>,
}

impl Bot {
    pub(super) fn nearest_foe(&mut self) -> Option<Foe> {
        let (here, catalog) = (self.body().position, self.get::<Catalog>().clone());
        let foes = self
            .all::<(&Armed, &Body, &Contour, Option<&Parts>), ()>()
            .into_iter()
            .filter(|(armed, ..)| armed.is_foe());
        let (armed, &body, contour, parts) =
            foes.min_by_key(|(_, body, shape, _)| ((body.position - here).length() - shape.radius()) as i64)?;
        let fighter = catalog.get(&armed.fighter).unwrap();
        let vital = parts.into_iter().flat_map(|parts| parts.working(fighter)).filter(|(_, part)| part.share > 0.0);
        let part = vital
            .map(|(_, part)| turned(part.at, body.heading))
            .min_by_key(|at| (body.position + *at - here).length() as i64);
        let stern = (fighter.front_armour > 0.0).then(|| nose(body.heading) * -contour.radius() / 2.0);
        Some(Foe { body, radius: contour.radius(), weak_spot: part.or(stern) })
    }

    /// Fights until nobody is left to, for five minutes at most.
    pub fn fight(&mut self) {
        self.fight_by(Self::engage);
    }

    /// The same without ever moving.
    pub fn stand_and_fire(&mut self) {
        self.fight_by(|bot, foe| {
            let (error, is_on_target) = bot.aim_at(foe);
            bot.steer(error, &[(Action::Fire, is_on_target)], 2);
        });
    }

    fn fight_by(&mut self, mut turn: impl FnMut(&mut Self, &Foe)) {
        for _ in 0..5 * 60 * 30 {
            let before = self.body().position;
            let Some(foe) = self.nearest_foe() else { return };
            turn(self, &foe);
            // Only a tug moves a ship so far.
            if self.mode() != Mode::Space || (self.body().position - before).length() > 1000.0 {
                println!("wrecked at {:.0} minutes, in a fight at {:?}", self.minutes(), self.open_stages());
                self.wrecks += 1;
                return;
            }
        }
    }

    /// The turns to its mark, and whether to fire.
    fn aim_at(&mut self, foe: &Foe) -> (f32, bool) {
        let (body, gun, heat) = (self.body(), self.gun(), self.ship::<Heat>().level);
        let aim = lead(
            foe.body.position + foe.weak_spot.unwrap_or_default() - body.position,
            foe.body.velocity - body.velocity,
            gun.speed,
        );
        let error = turn_between(body.heading, heading_toward(aim));
        let is_in_range = aim.length() < gun.speed * gun.life as f32 + foe.radius / 2.0;
        (error, is_in_range && (error * TAU).abs() * aim.length() < 100.0 && heat + gun.heat < 1.0)
    }

    fn engage(&mut self, foe: &Foe) {
        let (body, radius) = (self.body(), self.ship::<Contour>().radius());
        let (toward, range) = (foe.body.position - body.position, self.gun().speed * self.gun().life as f32);
        let soon = body.position + body.velocity * FORESIGHT;
        let escape = self.get::<Threats>().iter().find_map(|threat| {
            let aside = threat.catches(soon, radius + 25.0)?;
            let across = threat.span.perp().normalize_or(aside.normalize_or(Vec2::X));
            // It keeps on the way that it is already going or pointing, unless it is nearly out the other side.
            Some(across * across.dot(aside + body.velocity * FORESIGHT + nose(body.heading) * 60.0).signum())
        });
        let is_shielded =
            |spot: &Vec2| toward.length() < foe.radius + 900.0 && spot.normalize().dot(-toward.normalize()) < 0.3;
        let flank = foe.weak_spot.filter(is_shielded).map(|spot| {
            let round = toward.perp().normalize() * toward.perp().dot(spot).signum();
            round + toward.normalize() * ((toward.length() - foe.radius - 260.0) / 200.0).clamp(-1.0, 1.0)
        });
        let (error, fires) = self.aim_at(foe);
        match escape.or(flank).or(self.obstacle(toward).map(Vec2::perp)) {
            Some(way) => {
                let error = turn_between(body.heading, heading_toward(way));
                self.steer(error, &[(Action::Thrust, error.abs() < 0.18), (Action::Fire, fires)], 2);
            }
            None => {
                let closing = (body.velocity - foe.body.velocity).dot(toward.normalize());
                let is_far = toward.length() > foe.radius + (0.45 * range).min(400.0) + 25.0 * closing;
                let actions = [
                    (Action::Thrust, is_far && error.abs() < 0.08),
                    (Action::Brake, !is_far && closing > 2.0),
                    (Action::Fire, fires),
                ];
                self.steer(error, &actions, 2);
            }
        }
    }
}
