//! Answers the conditions that content asks.

use crate::cargo::CargoHold;
use crate::catalog::Catalog;
use crate::changing_places::ChangingPlaces;
use crate::deadlines::Deadlines;
use crate::fight::Armed;
use crate::fleet::{Fleet, PilotReport};
use crate::landmark::Landmark;
use crate::loadout::Loadout;
use crate::luck::Luck;
use crate::mode::Mode;
use crate::passage::{Lamp, Passage};
use crate::place::Place;
use crate::progress::Progress;
use crate::ship::{Health, Hull, Player};
use crate::standing::Standing;
use crate::surroundings::Surroundings;
use crate::wallet::Wallet;
use crate::whereabouts::Whereabouts;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Condition, Id, Mission, Pilot, PlaceId};
use farhaul_math::Position;
use std::sync::Arc;

/// Answers conditions.
///
/// It reads bodies only through [`Surroundings`] and [`Fleet`], so a system that has it may move them.
#[derive(SystemParam)]
pub struct Facts<'w, 's> {
    pub(crate) catalog: Res<'w, Catalog>,
    pub(crate) progress: Res<'w, Progress>,
    whereabouts: Res<'w, Whereabouts>,
    pub(crate) wallet: Res<'w, Wallet>,
    standing: Res<'w, Standing>,
    pub(crate) surroundings: Res<'w, Surroundings>,
    pub(crate) deadlines: Res<'w, Deadlines>,
    pub(crate) changing: Res<'w, ChangingPlaces>,
    fleet: Res<'w, Fleet>,
    holdings: Res<'w, crate::Holdings>,
    firm: Res<'w, crate::Firm>,
    pub(crate) ship: Query<'w, 's, (&'static Health, &'static Hull), With<Player>>,
    holds: Query<'w, 's, &'static CargoHold, With<Player>>,
    loadouts: Query<'w, 's, &'static Loadout, With<Player>>,
    landmarks: Query<'w, 's, &'static Landmark>,
    flying: Query<'w, 's, (&'static Passage, &'static Lamp), (With<Player>, Without<crate::Parked>)>,
    fighters: Query<'w, 's, &'static Armed>,
}

impl Facts<'_, '_> {
    /// Whether the condition is true now. Those that belong to a stage are false.
    pub fn hold(&self, condition: &Condition) -> bool {
        self.hold_or(condition, &|_| false)
    }

    /// As [`Self::hold`], for the thing with this name, whose chances are rolled once for the whole game.
    pub fn hold_for(&self, name: &str, condition: &Condition) -> bool {
        *condition == Condition::Always || self.hold_with(condition, self.surroundings.luck().of(name), &|_| false)
    }

    /// As [`Self::hold`], asking `stage` about those that belong to one.
    pub fn hold_or(&self, condition: &Condition, stage: &dyn Fn(&Condition) -> bool) -> bool {
        self.hold_with(condition, self.surroundings.luck(), stage)
    }

    /// As [`Self::hold_or`], rolling its chances with this luck.
    pub fn hold_with(&self, condition: &Condition, luck: Luck, stage: &dyn Fn(&Condition) -> bool) -> bool {
        let part_holds = |(part, number)| self.hold_with(part, luck.of_part(number), stage);
        let (progress, here, mode) = (&*self.progress, &*self.surroundings, || self.whereabouts.mode());
        match condition {
            Condition::Always => true,
            Condition::Never => false,
            Condition::Not(inner) => !self.hold_with(inner, luck, stage),
            Condition::All(inner) => inner.iter().zip(0..).all(part_holds),
            Condition::Any(inner) => inner.iter().zip(0..).any(part_holds),
            Condition::Chance(chance) => luck.comes_up(*chance),

            Condition::Flag(flag) => progress.flags.contains(flag),
            Condition::AtLeast(counter, least) => progress.counter(counter) >= *least,
            Condition::Standing(culture, least) => self.standing.with(culture) >= *least as f32,
            Condition::Stage(id, stage) => {
                progress.stages.get(id) == Some(stage)
                    || progress.open_stages.get(id).is_some_and(|open| open.contains(stage))
            }
            Condition::UnderWay(id) => progress.stages.contains_key(id),
            Condition::Done(id) => progress.done.contains(id),
            Condition::Failed(id) => progress.failed.contains_key(id),
            Condition::Available(id) => self.is_available(id),

            Condition::HasGoods => self.holds.iter().any(|hold| !hold.goods(&self.catalog).is_empty()),
            Condition::HasSpoiled => self.holds.iter().any(|hold| hold.spoiled(&self.catalog).next().is_some()),
            Condition::Remembers(name) => self
                .whereabouts
                .place()
                .and_then(|it| progress.memories.get(&it.id))
                .is_some_and(|it| it.contains(name)),
            Condition::Served | Condition::LetDown => {
                let doors = self.whereabouts.place().and_then(|place| progress.remembered.get(&place.id));
                doors.is_some_and(|doors| {
                    doors.values().all(|was_clean| *was_clean) == (*condition == Condition::Served)
                })
            }
            Condition::Intact(id, least) => {
                self.holds.iter().any(|hold| hold.count(id) > 0 && hold.condition(id) >= *least)
            }
            Condition::Rank(least) => self.catalog.tuning.haul.rank_for(progress.clean) >= *least as usize,
            Condition::Damaged => self.ship.iter().any(|(health, hull)| health.hull < hull.hull),
            Condition::Hull(share) => self.ship.iter().any(|(health, hull)| health.hull >= share * hull.hull),
            Condition::Fitted(id) => self.loadouts.iter().any(|it| it.upgrades.values().any(|fitted| fitted == id)),
            Condition::HasShip(id) => self.loadouts.iter().any(|loadout| loadout.ship == *id),
            Condition::HasRover(id) => self.loadouts.iter().any(|loadout| loadout.rover == *id),
            Condition::Speed(least) => {
                *least <= if mode() == Mode::Planet { here.rover_speed } else { here.ship_speed }
            }

            Condition::InSpace => self.whereabouts.place().is_none(),
            Condition::InStation => mode() == Mode::Station,
            Condition::OnPlanet => mode() == Mode::Planet,
            Condition::Day => mode() == Mode::Planet && !here.is_dark,
            Condition::Night => mode() == Mode::Planet && here.is_dark,
            Condition::At(id) => self.is_at(id),
            Condition::AtCulture(id) => self.whereabouts.place().is_some_and(|place| place.culture() == Some(id)),
            Condition::InRegion(id) => here.region.as_ref() == Some(id),
            Condition::Near(id, units) => {
                self.is_at(id) || self.landmark(id).is_some_and(|it| it.gap(here.position) <= *units)
            }
            Condition::NearPoint(point, units) => (Position::from_units(*point) - here.position).length() <= *units,

            Condition::InDark => self.flying.iter().any(|(passage, _)| passage.is_dark()),
            Condition::OnLane => self.flying.iter().any(|(passage, _)| passage.is_on_lane),
            Condition::InStorm => self.flying.iter().any(|(passage, _)| passage.is_in_storm()),
            Condition::InCurrent => self.flying.iter().any(|(passage, _)| passage.is_in_current()),
            Condition::Slung => self.flying.iter().any(|(passage, _)| passage.is_slung()),
            Condition::LampOn => self.flying.iter().any(|(_, lamp)| lamp.is_on),
            Condition::Pinged => self.flying.iter().any(|(_, lamp)| lamp.is_pinging()),
            Condition::Hunted => self.fighters.iter().any(|armed| armed.hostile),
            Condition::Towing(id) => here.loads.iter().flatten().any(|load| load == id),
            Condition::HasTow => !here.loads.is_empty(),
            Condition::PilotTowed(id) => here.towed_pilots.contains(id),
            Condition::Strayed(units) => here.encounter_at.is_some_and(|at| (at - here.position).length() > *units),

            Condition::Planned(planet, kind) => {
                self.holding(planet).is_some_and(|holding| holding.structures.iter().any(|it| it.kind == *kind))
            }
            Condition::InVillage(stage) => {
                let holding = self.whereabouts.place().and_then(|place| self.holdings.on(&place.id));
                holding.is_some_and(|holding| holding.settlements.iter().any(|it| it.reached().contains(stage)))
            }
            Condition::Wanted(id) => {
                let wants = self.holdings.iter().flat_map(|(_, holding)| holding.wants(&self.catalog));
                let wanted: u64 = wants.filter(|it| it.1 == id).map(|it| u64::from(it.2)).sum();
                self.holds.iter().all(|hold| wanted > hold.count(id).into())
            }
            Condition::Lit(id) => self.landmark(id).is_some_and(|place| {
                here.beacons.iter().any(|at| place.gap(*at) <= self.catalog.tuning.holdings.lane_range)
            }),
            Condition::Employs(who) => self.firm.hand(who).is_some(),
            Condition::Mayday => self.firm.hands.iter().any(|hand| hand.is_stranded(here.now())),
            Condition::Stranded(who) => self.firm.hand(who).is_some_and(|hand| hand.is_stranded(here.now())),
            Condition::PilotAt(pilot, place) => {
                self.afloat(pilot).is_some_and(|report| self.has_reached(report, place))
            }
            Condition::PilotNear(pilot, units) => {
                let flying = self.afloat(pilot).filter(|report| report.port.is_none() && mode() == Mode::Space);
                flying.is_some_and(|report| (report.position - here.position).length() <= *units)
            }
            Condition::PilotHurt(pilot, share) => self.fleet.get(pilot).is_some_and(|report| report.hull < *share),
            Condition::PilotDestroyed(pilot) => self.fleet.get(pilot).is_some_and(PilotReport::is_destroyed),
            Condition::PilotHailed(pilot) => self.fleet.get(pilot).is_some_and(|report| report.is_hailed),
            _ => self.count(condition).map_or_else(|| stage(condition), |(has, needs)| has >= needs),
        }
    }

    fn is_available(&self, id: &Id<Mission>) -> bool {
        let Some(mission) = self.catalog.get(id) else { return false };
        let can_be_there =
            |id| self.landmark(id).is_some() || self.changing.find(id).is_some() || self.catalog.story_makes_place(id);
        let has_begun = self.progress.stages.contains_key(id) || self.progress.done.contains(id) && !mission.repeatable;
        !has_begun && mission.stages.iter().filter_map(|stage| stage.place.as_ref()).all(can_be_there)
    }

    /// What is on a planet, or on the one that was chosen for an id.
    pub fn holding(&self, planet: &PlaceId) -> Option<&crate::Holding> {
        self.holdings.on(self.progress.place(planet))
    }

    fn is_at(&self, id: &PlaceId) -> bool {
        self.whereabouts.place().is_some_and(|place| place.id == *self.progress.place(id))
    }

    pub(crate) fn landmark(&self, id: &PlaceId) -> Option<&Arc<Place>> {
        let id = self.progress.place(id);
        self.landmarks.iter().map(|landmark| &landmark.0).find(|place| place.id == *id)
    }

    fn afloat(&self, pilot: &Id<Pilot>) -> Option<&PilotReport> {
        self.fleet.get(pilot).filter(|report| !report.is_destroyed())
    }

    fn has_reached(&self, report: &PilotReport, id: &PlaceId) -> bool {
        match &report.port {
            Some(port) => port == self.progress.place(id),
            None => self.landmark(id).is_some_and(|place| place.is_reached_from(report.position)),
        }
    }

    /// How much the player has and how much is needed, if the condition is an amount.
    pub fn count(&self, condition: &Condition) -> Option<(u32, u32)> {
        Some(match condition {
            Condition::Credits(credits) => (self.wallet.credits, *credits),
            Condition::Carrying(commodity, crates) => {
                (self.holds.single().map_or(0, |hold| hold.count(commodity)), *crates)
            }
            Condition::Loaded(crates) => {
                (self.holds.single().map_or(0, |hold| hold.on_rover().count() as u32), *crates)
            }
            Condition::Dropped(crates) => {
                let here = self.holds.single().ok().zip(self.whereabouts.place());
                (here.map_or(0, |(hold, place)| hold.dropped_on(&place.id).count() as u32), *crates)
            }
            Condition::Built(kind, count) => (self.holdings.iter().map(|(_, it)| it.count(kind)).sum(), *count),
            Condition::BuiltOn(planet, kind, count) => (self.holding(planet).map_or(0, |it| it.count(kind)), *count),
            Condition::Grown(planet, stages) => {
                let camp = self.holding(planet).and_then(|it| it.settlement(farhaul_content::Work::CAMP));
                (camp.map_or(0, |camp| camp.reached().len().saturating_sub(1) as u32), *stages)
            }
            Condition::Reached(stage, count) => {
                (self.holdings.settlements().filter(|it| it.reached().contains(stage)).count() as u32, *count)
            }
            Condition::Routes(count) => (self.firm.routes.len() as u32, *count),
            Condition::Hired(count) => {
                (self.firm.hands.iter().filter(|it| it.ship.is_some() && it.route.is_some()).count() as u32, *count)
            }
            Condition::Ships(count) => {
                let flown = self.firm.hands.iter().filter(|it| it.ship.is_some()).count();
                ((self.firm.ships.len() + flown) as u32, *count)
            }
            Condition::Hauled(count) => (self.firm.hauls, *count),
            Condition::Room(crates) => (self.holds.single().map_or(0, CargoHold::room), *crates),
            Condition::ShipWorth(credits) => {
                (self.loadouts.single().map_or(0, |loadout| loadout.worth(&self.catalog)), *credits)
            }
            Condition::Standing(culture, least) => (self.standing.with(culture) as u32, (*least).max(0) as u32),
            Condition::AtLeast(counter, least) => {
                let shown = |number: i64| number.clamp(0, u32::MAX.into()) as u32;
                (shown(self.progress.counter(counter)), shown(*least))
            }
            _ => return None,
        })
    }
}
