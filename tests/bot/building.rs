//! Placing plans, and supplying them and villages.

use super::Bot;
use super::sourcing::Crates;
use bevy::prelude::*;
use farhaul_content::{Action, Function, Growth, Id, Structure, Surface, Work};
use farhaul_core::{
    BuildOrder, CargoHold, Catalog, Counter, Hold, Holding, Holdings, Mark, Mode, Order, Place, Settlement,
    VillageOrder, Wares,
};
use farhaul_planet::Landed;
use farhaul_terrain::tangent_toward;
use std::sync::Arc;

/// Seconds to look for a place for a plan, or to read a village's page.
const PONDERING: f32 = 10.0;
/// Metres from a plan at which it stops to place it.
const NEAR: f32 = 22.0;

/// The middle and the heading of the span that most shortens the drive from a pad to a door, and the pad.
pub fn best_span(
    surface: &Surface,
    kind: &Id<Structure>,
    door: Vec3,
    content: &Catalog,
) -> Option<(usize, Vec3, Vec3)> {
    let structure = content.get(kind).unwrap();
    let length =
        |surface: &Surface, pad| surface.way(pad, door).array_windows().map(|[a, b]| a.distance(*b)).sum::<f32>();
    let mut spans = Vec::new();
    for (index, &(_, pad)) in surface.pads().iter().enumerate() {
        let (before, side) = (length(surface, pad), pad.cross(door).normalize());
        for (share, aside) in
            (0..8).flat_map(|step| [0.0, -8.0, 8.0, -14.0, 14.0].map(|aside| (step as f32 / 10.0, aside)))
        {
            let from = surface.terrain.ground_at(pad.lerp(door, share) + side * aside);
            let (middle, ahead) = surface.aim(structure, from, tangent_toward(from, door + side * aside), content);
            if let (lot, None) = surface.fit(structure, middle, ahead, content) {
                let after = surface.with_works(&[Work::Structure(String::new(), kind.clone(), lot, true)], content);
                spans.push((length(&after, pad) / before, (index, middle, ahead)));
            }
        }
    }
    spans.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, span)| span)
}

impl Bot {
    pub fn holding(&self, planet: &Place) -> Holding {
        self.get::<Holdings>().on(&planet.id).cloned().unwrap_or_default()
    }

    pub fn settlement(&self, planet: &Place, site: &str) -> Option<Settlement> {
        self.holding(planet).settlement(site).cloned()
    }

    /// With no crate left behind.
    pub fn return_to_ship(&mut self) {
        self.finish_business();
        let pad = self.get::<Landed>().pad();
        if self.ship::<CargoHold>().on_rover().next().is_some() {
            self.drive_toward(pad, 5.0, 3 * 60 * 60, |game| game.rover().position.distance(pad) < 8.0);
            self.hold(&[Action::Thrust, Action::Brake], 40);
        }
        if self.rover().position.distance(pad) > 9.0 || self.ship::<CargoHold>().on_rover().next().is_none() {
            self.tap(Action::Recall);
        }
    }

    fn wants_of(&self, planet: &Place, site: &str) -> Crates {
        let holding = self.holding(planet);
        holding
            .wants(self.get::<Catalog>())
            .filter(|want| want.0 == site)
            .map(|(_, id, crates)| (id.clone(), crates))
            .collect()
    }

    /// Drives to a site whatever it wants that is in the hold, in as many trips as that takes.
    fn haul_to(&mut self, planet: &Arc<Place>, site: &str) {
        let aboard = |bot: &Self| {
            Crates::from_iter(bot.wants_of(planet, site).into_iter().filter(|it| bot.get::<Hold>().count(&it.0) > 0))
        };
        for _ in 0..12 {
            let list = aboard(self);
            if list.is_empty() || !self.travel(planet) {
                break;
            }
            self.think(0.2);
            let has_depot = self.holding(planet).has_depot_by(site, self.get::<Catalog>());
            if !has_depot && list.iter().all(|(id, _)| self.ship::<CargoHold>().loaded(id) == 0) {
                self.return_to_ship();
                let others: Vec<_> =
                    self.get::<Catalog>().all::<farhaul_content::Commodity>().map(|(id, _)| id.clone()).collect();
                others.into_iter().for_each(|id| self.order(Order::Load(id, 0)));
                list.into_iter().for_each(|(id, crates)| self.order(Order::Load(id, crates)));
                self.think(3.0);
            }
            self.use_site(&Mark::Named(site.into()));
        }
        self.keeping.clear();
    }

    /// Opens a settlement's page.
    pub fn call_at(&mut self, site: &str) -> bool {
        let is_open = |bot: &Self| matches!(&bot.get::<Counter>().0, Some(Wares::Settlement(at)) if at == site);
        (0..3).any(|_| {
            is_open(self) || self.mode() == Mode::Planet && self.use_site(&Mark::Named(site.into())) && is_open(self)
        })
    }

    /// One trip toward a settlement's next stage. Where there is a choice, it takes the first of these that it can.
    pub fn grow(&mut self, planet: &Arc<Place>, site: &str, liked: &[&str]) {
        let catalog = self.get::<Catalog>().clone();
        if self.settlement(planet, site).is_none_or(|it| !it.is_known || it.aim(&catalog).is_none()) {
            if !self.travel(planet) || !self.call_at(site) {
                return;
            }
            self.think(PONDERING);
            let next: Vec<Id<Growth>> =
                self.settlement(planet, site).unwrap().next(&catalog).map(|(id, _)| id.clone()).collect();
            let choice =
                next.into_iter().min_by_key(|id| liked.iter().position(|it| *it == id.as_str()).unwrap_or(usize::MAX));
            choice.into_iter().for_each(|id| self.order(Order::Village(VillageOrder::Supply(id))));
        }
        let Some(stage) = self.settlement(planet, site).unwrap().aim(&catalog).map(|(_, it)| it.clone()) else {
            return;
        };
        let lacking = self.holding(planet).lacks(&stage).next().map(|(kind, _)| kind.clone());
        if let Some(kind) = lacking {
            return self.build(planet, &kind, Some(site));
        }
        self.procure(&self.wants_of(planet, site));
        self.haul_to(planet, site);
        let is_supplied = self.wants_of(planet, site).is_empty();
        if !is_supplied
            || self.settlement(planet, site).unwrap().aim(&catalog).is_none_or(|now| !Arc::ptr_eq(now.1, &stage))
        {
        } else if self.credits() < stage.price {
            self.earn();
        } else if self.travel(planet) && self.call_at(site) {
            self.order(Order::Village(VillageOrder::Fund));
            self.think(PONDERING);
        }
    }

    /// One trip toward another of a structure: near a site, or on the way to it if it is a span.
    pub fn build(&mut self, planet: &Arc<Place>, kind: &Id<Structure>, by: Option<&str>) {
        let structure = self.get::<Catalog>().get(kind).unwrap().clone();
        let plan =
            |bot: &Self| bot.holding(planet).structures.into_iter().find(|it| it.kind == *kind && !it.is_finished());
        if plan(self).is_none() {
            if self.credits() < structure.price + 500 {
                return self.earn();
            }
            self.procure(&structure.materials.clone().into_iter().collect());
            self.place_plan(planet, kind, by);
        } else {
            self.procure(&self.wants_of(planet, &plan(self).unwrap().site));
        }
        if let Some(plan) = plan(self) {
            self.haul_to(planet, &plan.site);
        }
    }

    pub fn place_plan(&mut self, planet: &Arc<Place>, kind: &Id<Structure>, by: Option<&str>) {
        if !self.travel(planet) {
            return;
        }
        let catalog = self.get::<Catalog>().clone();
        let (structure, landed) = (catalog.get(kind).unwrap(), self.get::<Landed>());
        let (surface, pad) = (landed.surface(), landed.pad());
        let by = if let Function::Mine(seam, ..) = &structure.function { Some(seam.as_str()) } else { by };
        let site = surface.sites.iter().find(|it| by.is_some_and(|by| it.id == by || it.kind.as_str() == by));
        let centre = site.map_or(pad, |site| site.position);
        let lots: Vec<_> = if matches!(structure.function, Function::Bridge(_) | Function::Lift(_)) {
            let (pad, middle, ahead) =
                best_span(surface, kind, centre, &catalog).expect("there is nowhere for the span");
            self.order(Order::Land(pad));
            vec![(middle, ahead)]
        } else {
            // A spiral outward.
            let ahead = centre.normalize().any_orthonormal_vector();
            let spot = |n: u16| {
                Quat::from_axis_angle(centre.normalize(), 2.4 * f32::from(n)) * ahead * (6.0 + 0.25 * f32::from(n))
            };
            let lots = (0..240)
                .map(|n| surface.terrain.ground_at(centre + spot(n)))
                .map(|at| (at, tangent_toward(at, centre)));
            lots.filter(|&(at, ahead)| surface.fit(structure, at, ahead, &catalog).1.is_none()).take(6).collect()
        };
        let before = self.holding(planet).structures.len();
        for (middle, ahead) in lots {
            let goal = self.get::<Landed>().surface().nearest_firm(middle);
            self.finish_business();
            self.drive_toward(goal, 5.0, 3 * 60 * 60, |game| game.rover().position.distance(middle) < NEAR);
            self.hold(&[Action::Thrust, Action::Brake], 40);
            self.think(PONDERING);
            self.order(Order::Build(BuildOrder::Place(kind.clone(), middle, ahead)));
            self.think(0.5);
            if self.holding(planet).structures.len() > before {
                return;
            }
        }
    }
}
