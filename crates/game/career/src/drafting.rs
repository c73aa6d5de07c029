//! Makes a contract from a template, out of places that really have what each leg needs.

use crate::amenities::{always_has_keeper, always_has_site, has_keeper, has_site};
use crate::terms;
use bevy::prelude::*;
use farhaul_content::{
    Commodity, Condition, Content, Contract, Deed, Delivery, Effect, Handling, Id, Leg, Mission, PlaceId, Stage,
    Subject, fill,
};
use farhaul_core::{Frontier, Lanes, Place, PlaceKind, STEPS_PER_SECOND, Setup, shared};
use farhaul_math::Rand;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The share by which pay strays from the template's.
const PAY_VARIETY: f32 = 0.1;
/// The danger that a place must have for a fight there to stay clear of home.
const FIGHTING_DANGER: f32 = 0.15;
const UNITS_PER_KM: f32 = 1000.0;

/// A contract that has yet to be signed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Draft {
    pub template: Id<Contract>,
    #[serde(with = "shared")]
    pub mission: Arc<Mission>,
    /// Room that it needs in the hold.
    pub crates: u32,
    pub distance: f32,
    pub is_risky: bool,
    #[serde(default)]
    pub cargo: Option<Id<Commodity>>,
    /// The seconds that can be promised, and the credits that it adds.
    #[serde(default)]
    pub promise: Option<(u32, u32)>,
    /// The share of its way that is dark, even by the lanes.
    #[serde(default)]
    pub dark: f32,
}

impl Draft {
    pub fn is_towed(&self, content: &Content) -> bool {
        content.get(&self.template).is_some_and(|template| template.towed)
    }
}

/// Drafts the contracts of one place's board.
pub(crate) struct Clerk<'a> {
    pub here: &'a Place,
    /// Everywhere that a leg might go, in a stable order.
    pub places: &'a [&'a Place],
    pub content: &'a Content,
    pub setup: &'a Setup,
    pub frontier: &'a Frontier,
    pub lanes: &'a Lanes,
    /// The index of the courier's.
    pub rank: usize,
}

impl<'a> Clerk<'a> {
    pub fn draft(&self, id: &Id<Contract>, rand: &mut Rand) -> Option<Draft> {
        let (content, template) = (self.content, self.content.get(id)?);
        let cargo = rand.choice(&template.cargo).ok();
        let crates = cargo.map_or(0, |_| template.crates.count(rand));
        let route = self.route(template, cargo, rand)?;
        let distance = [self.here].iter().chain(&route).zip(&route).map(|(from, to)| gap(from, to)).sum::<f32>();
        let danger = route.iter().filter_map(|place| self.setup.danger_at(place.position, content)).reduce(f32::max);

        let commodity = cargo.and_then(|id| content.get(id));
        let value = commodity.filter(|commodity| !commodity.sealed).map_or(0, |commodity| commodity.price);
        let work = template.pay as f32 + template.pay_per_km as f32 * distance / UNITS_PER_KM;
        let work = work + template.pay_per_crate as f32 * crates as f32;
        let (dark, frontier) = (self.dark_share(&route), &content.tuning.frontier);
        let premium = 1.0 + danger.unwrap_or(0.0) * content.tuning.career.danger_pay + dark * frontier.dark_pay;
        let rank = self.rank.max(template.rank as usize).min(content.tuning.haul.ranks.len() - 1);
        let by_hand = commodity.zip(route.last()).filter(|_| template.by_hand);
        let premium = premium * by_hand.map_or(1.0, |(cargo, to)| terms::difficulty(cargo, crates, to, rank, content));
        let pay = work * premium * rand.between(1.0 - PAY_VARIETY, 1.0 + PAY_VARIETY) + value as f32 * crates as f32;

        let name =
            content.get(self.here.culture().unwrap_or(&content.tuning.defaults.culture))?.people_names.roll(rand);
        let cargo_name = commodity.map_or("", |commodity| &commodity.name);
        let say = |text: &str, place: &Place| {
            let (place, from) = (&place.name, &self.here.name);
            fill(text, &[("n", &crates), ("cargo", &cargo_name), ("name", &name), ("from", from), ("place", place)])
        };
        let load = cargo.map(|id| (id, crates));
        let legs = template.legs.iter().zip(&route).enumerate();
        let mut stages: Vec<Stage> =
            legs.map(|(n, (leg, to))| stage(n, say(&leg.text, to), leg, to, load, template.by_hand, &name)).collect();
        if !template.legs.iter().any(|leg| matches!(leg.cargo, Handling::Load | Handling::Gather)) {
            stages[0].begin.extend(cargo.map(|id| Effect::Give(id.clone(), crates)));
        }
        for stage in stages.iter_mut().filter(|_| template.towed) {
            for effects in [&mut stage.begin, &mut stage.effects] {
                let given = effects
                    .iter()
                    .find_map(|it| if let Effect::Give(id, n) = it { Some(Effect::Pod(id.clone(), *n)) } else { None });
                effects.extend(given);
            }
        }
        let last = route.iter().rfind(|place| place.id != self.here.id).unwrap_or(&self.here);
        let (title, about) = (say(&template.title, last), say(rand.choice(&template.about).ok()?, last));
        let mission = Arc::new(Mission::new(title, about, terms::round_pay(pay), stages));
        let pace = self.frontier.pace_in(dark).min(if template.towed { frontier.tow_pace } else { 1.0 });
        let promise =
            by_hand.map(|_| terms::promise(&route, distance / pace / UNITS_PER_KM, crates, mission.reward, content));
        let (template, cargo) = (id.clone(), cargo.cloned());
        Some(Draft { template, mission, crates, distance, is_risky: danger.is_some(), cargo, promise, dark })
    }

    fn dark_share(&self, route: &[&Place]) -> f32 {
        let mut points = vec![self.here.position];
        for stop in route {
            points.extend(self.lanes.route(points[points.len() - 1], stop.position).into_iter().chain([stop.position]));
        }
        self.frontier.trip(&points, STEPS_PER_SECOND, self.lanes).dark
    }

    fn route(&self, template: &Contract, cargo: Option<&Id<Commodity>>, rand: &mut Rand) -> Option<Vec<&'a Place>> {
        let mut route: Vec<&Place> = Vec::new();
        for leg in &template.legs {
            let from = route.last().copied().unwrap_or(self.here);
            let is_new = |place: &Place| place.id != self.here.id && route.iter().all(|been| been.id != place.id);
            let fits = |place: &&Place| match leg.to {
                Some(subject) => place.subject() == subject && is_new(place) && template.reach.holds(gap(from, place)),
                None => place.id == self.here.id,
            };
            let choices: Vec<_> =
                self.places.iter().copied().filter(fits).filter(|to| self.suits(leg, to, cargo)).collect();
            route.push(rand.choice(&choices).ok()?);
        }
        Some(route)
    }

    fn suits(&self, leg: &Leg, place: &Place, cargo: Option<&Id<Commodity>>) -> bool {
        let content = self.content;
        if !leg.foes.is_empty() {
            return self.setup.danger_at(place.position, content).is_some_and(|danger| danger > FIGHTING_DANGER);
        }
        match &place.kind {
            PlaceKind::Station(..) => always_has_keeper(place, leg.keeper, content),
            PlaceKind::Planet(_) => leg.site.as_ref().is_none_or(|site| always_has_site(place, site, content)),
            PlaceKind::Belt(..) if leg.cargo == Handling::Gather => {
                cargo.is_some_and(|ore| has_ore(place, ore, content))
            }
            _ => true,
        }
    }
}

fn has_ore(place: &Place, ore: &Id<Commodity>, content: &Content) -> bool {
    let PlaceKind::Belt(id, _) = &place.kind else { return false };
    content.get(id).is_some_and(|belt| belt.density * belt.richness > 0.0 && belt.ores.contains(ore))
}

/// Whether the content and the places still have all that these stages of a contract were drafted from.
pub(crate) fn is_possible<'p>(
    stages: &[Stage],
    find: impl Fn(&PlaceId) -> Option<&'p Place>,
    content: &Content,
) -> bool {
    stages.iter().filter(|stage| !stage.is_side_goal()).all(|stage| {
        let Some(place) = stage.place.as_ref().and_then(&find) else { return false };
        let can_be_met = |part: &Condition| match part {
            Condition::Carrying(id, _) => content.get(id).is_some(),
            Condition::Did(Deed::Scoop(ore), _) => has_ore(place, ore, content),
            _ => true,
        };
        stage.until.parts().into_iter().all(can_be_met)
            && stage.deliver.iter().all(|delivery| content.get(&delivery.cargo).is_some())
            && stage.foes.iter().all(|id| content.get(id).is_some())
            && stage.keeper.is_none_or(|keeper| has_keeper(place, keeper, content))
            && stage.spot.as_ref().is_none_or(|site| has_site(place, &Id::new(site), content))
    })
}

fn gap(from: &Place, to: &Place) -> f32 {
    if from.is_solid() { to.gap(from.position) } else { from.gap(to.position) }.max(0.0)
}

fn stage(
    number: usize,
    text: String,
    leg: &Leg,
    place: &Place,
    load: Option<(&Id<Commodity>, u32)>,
    by_hand: bool,
    name: &str,
) -> Stage {
    let mut stage = Stage::new(number.to_string(), text, Condition::Used);
    stage.place = Some(place.id.clone());
    match (place.subject(), &leg.site) {
        _ if !leg.foes.is_empty() => (stage.foes, stage.until) = (leg.foes.clone(), Condition::Cleared),
        (Subject::Station, _) if leg.addressed => stage.addressee = Some(name.into()),
        (Subject::Station, _) => stage.keeper = Some(leg.keeper),
        (Subject::Planet, Some(site)) => stage.spot = Some(site.to_string()),
        (Subject::Derelict, _) => {}
        _ => stage.until = Condition::Arrived,
    }
    let Some((id, crates)) = load.map(|(id, crates)| (id.clone(), crates)) else { return stage };
    match leg.cargo {
        Handling::Load => stage.effects.push(Effect::Give(id, crates)),
        Handling::Gather => stage.until = Condition::Did(Deed::Scoop(id), crates),
        Handling::Unload
            if by_hand && (stage.keeper.is_some() || stage.spot.is_some() || stage.addressee.is_some()) =>
        {
            (stage.deliver, stage.until) = (Some(Delivery::new(id, crates)), Condition::Delivered);
        }
        Handling::Unload => {
            stage.until = Condition::All(vec![Condition::Carrying(id.clone(), crates), stage.until]);
            stage.effects.push(Effect::Take(id, crates));
        }
        _ => {}
    }
    stage
}
