//! Stages that cannot be reached, or that mark what is not there.

use super::cargo::never_given;
use super::loops::{endless_loops, leaves};
use super::place::subject_of;
use super::story::{is_story_sound, reachable};
use crate::effects::every_effect;
use crate::story_names::StoryNames;
use crate::{Condition, Effect, Mission, Planet, Site, Stage, Station, Subject};
use farhaul_loader::{At, Catalog, Id, Summary};
use std::collections::{BTreeMap, BTreeSet};

/// What effects do to each mission that is under way.
#[derive(Default)]
struct Jumps(BTreeMap<Id<Mission>, Vec<Effect>>);

impl Summary for Jumps {
    fn of(catalog: &Catalog) -> Self {
        let mut jumps = Self::default();
        for effect in every_effect(catalog) {
            if let Effect::Goto(id, _) | Effect::Fail(id) | Effect::Finish(id) = effect {
                jumps.0.entry(id.clone()).or_default().push(effect.clone());
            }
        }
        jumps
    }
}

pub(super) fn can_fail(id: &Id<Mission>, mission: &Mission, at: &At) -> bool {
    let limits = mission.stages.iter().map(|stage| (stage.deadline, &stage.fail_when));
    limits.chain([(mission.deadline, &mission.fail_when)]).any(|it| it != (None, &Condition::Never))
        || at.catalog().summary::<Jumps>().0.get(id).is_some_and(|jumps| jumps.contains(&Effect::Fail(id.clone())))
}

impl Mission {
    pub(crate) fn check_stages(&self, at: &At) {
        at.field("stages").expect_distinct(self.stages.iter().map(|stage| stage.id.as_str()));
        at.field("choose").expect_distinct(self.choose.iter().map(|choice| choice.id.as_str()));
        if let Some(own) = at.own_id().filter(|_| is_story_sound(at)) {
            self.check_reach(&own, at);
            endless_loops(self, at);
        }
        self.check_deliveries(at);
    }

    fn check_deliveries(&self, at: &At) {
        let (stages, effects) =
            (at.field("stages"), self.stages.iter().flat_map(|it| it.begin.iter().chain(&it.effects)));
        for (index, delivery) in
            self.stages.iter().enumerate().filter_map(|(index, it)| Some((index, it.deliver.as_ref()?)))
        {
            let gifts = effects.clone().filter_map(|effect| match effect {
                Effect::Give(id, crates) if *id == delivery.cargo => Some(*crates),
                _ => None,
            });
            let (given, stage) = (gifts.reduce(u32::saturating_add), stages.item(index));
            let is_sealed = at.catalog().get(&delivery.cargo).map(|cargo| cargo.sealed);
            match (is_sealed, delivery.crates, given) {
                (Some(false), None, _) => {
                    stage
                        .field("deliver")
                        .warn("these can be sold first, and then none are owed", "say how many `crates`");
                }
                (Some(true), crates, Some(given)) if given < crates.unwrap_or(1) => {
                    let message = format!("the mission gives only {given}, and no market sells what is sealed");
                    stage.field("deliver").warn(message, "`Give` as many as it asks for");
                }
                _ => {}
            }
        }
    }

    fn check_reach(&self, own: &Id<Self>, at: &At) {
        let jumps = at.catalog().summary::<Jumps>();
        let jumps = jumps.0.get(own).map_or(&[][..], Vec::as_slice);
        let (reached, stages) = (self.reached_stages(own, jumps, at), at.field("stages"));
        let help = "check the spelling of its flags: some effect must `Set` each";
        let Some(index) = (0..=self.stages.len()).find(|index| !reached.contains(index)) else { return };
        let lost = self.stages.get(index).map_or("the end".into(), |stage| format!("the stage `{}`", stage.id));
        let before = self.stages[..index].iter().enumerate().rfind(|(_, stage)| !stage.is_side_goal());
        match (self.stages.get(index), before) {
            // A mission may be meant to end only by an effect or by failing.
            (None, _) if !jumps.is_empty() || can_fail(own, self, at) => {}
            (Some(stage), _) if stage.when.is_always(false, at) => {
                let help = if stage.when == Condition::Never { "name it in a `Goto`" } else { help };
                stages.item(index).field("when").warn(format!("{lost} cannot be reached, as this is never true"), help);
            }
            (_, Some((before, stage))) if stage.until.is_always(false, at) => {
                stages
                    .item(before)
                    .field("until")
                    .warn(format!("{lost} cannot be reached, as this is never true"), help);
            }
            _ => {
                let message = format!("{lost} cannot be reached, as the mission has always left by then");
                stages.item(index).field("id").warn(message, "name it in a `Goto`, or remove it");
            }
        }
    }

    /// The indices of the stages that can begin, and their number if the end can come.
    fn reached_stages(&self, own: &Id<Self>, jumps: &[Effect], at: &At) -> BTreeSet<usize> {
        let targets = |effects: &mut dyn Iterator<Item = &Effect>| -> Vec<usize> {
            let target = |effect: &Effect| match effect {
                Effect::Goto(id, stage) if id == own => self.stages.iter().position(|it| it.id == *stage),
                _ => None,
            };
            effects.filter_map(target).collect()
        };
        // The stages whose turn can come, from this one on.
        let in_turn = |from: usize| {
            let sure = (from..self.stages.len()).find(|&index| self.stages[index].when.is_always(true, at));
            let may_begin = |index: &usize| self.stages.get(*index).is_none_or(|it| !it.when.is_always(false, at));
            (from..=sure.unwrap_or(self.stages.len())).filter(may_begin)
        };
        let next = |&index: &usize| {
            let Some(stage) = self.stages.get(index) else { return Vec::new() };
            let own_effects = || stage.begin.iter().chain(&stage.effects);
            let does_not_wait = stage.is_side_goal() || stage.any_order;
            let goes_on =
                does_not_wait || !stage.until.is_always(false, at) && !own_effects().any(|it| leaves(it, own));
            targets(&mut own_effects()).into_iter().chain(in_turn(index + 1).filter(|_| goes_on)).collect()
        };
        let staged = || self.stages.iter().flat_map(|stage| stage.begin.iter().chain(&stage.effects));
        let count =
            |effects: &mut dyn Iterator<Item = &Effect>, jump: &Effect| effects.filter(|it| *it == jump).count();
        let mut from_elsewhere =
            jumps.iter().filter(|jump| count(&mut jumps.iter(), jump) > count(&mut staged(), jump));
        reachable(in_turn(0).chain(targets(&mut from_elsewhere)), next)
    }
}

impl Stage {
    pub(crate) fn check_marks(&self, at: &At) {
        let (catalog, asks) = (at.catalog(), |condition| self.until.parts().contains(&&condition));
        if asks(Condition::Cleared) && self.foes.is_empty() {
            at.field("until").advise("this stage has nobody to clear", "give it `foes`");
        }
        if asks(Condition::Finished) && !self.is_side_goal() {
            at.field("until").warn("`Finished` is true only in a side goal", "give this stage a `bonus`");
        }
        if self.addressee.as_ref().is_some_and(|name| name.trim().is_empty()) {
            at.field("addressee").advise("this name is empty", "give a name, or remove it");
        }
        let marks_someone =
            self.spot.is_some() || self.keeper.is_some() || self.meet.is_some() || self.addressee.is_some();
        match &self.deliver {
            None if asks(Condition::Delivered) => {
                at.field("until").advise("this stage delivers nothing", "give it a `deliver`")
            }
            Some(_) if !marks_someone => at
                .field("deliver")
                .advise("there is nobody to take this", "give the stage a `spot`, `keeper` or `meet`"),
            Some(_) if !asks(Condition::Delivered) => {
                at.field("until").warn("this does not wait for the delivery", "write `until: Delivered`")
            }
            Some(delivery) => never_given(&delivery.cargo, &at.field("deliver").field("cargo")),
            None => {}
        }
        let Some(place) = &self.place else {
            if marks_someone || asks(Condition::Arrived) || asks(Condition::Used) {
                at.advise("this stage happens in no place", "give it a `place`");
            }
            return;
        };
        let (station, planet) = (catalog.get(&place.cast::<Station>()), catalog.get(&place.cast::<Planet>()));
        let (subject, names) = (subject_of(place, at), catalog.summary::<StoryNames>());
        if asks(Condition::Used) && !marks_someone && matches!(subject, Some(Subject::Station | Subject::Planet)) {
            at.field("until").advise("this stage marks nothing to use", "give it a `spot`, `keeper` or `meet`");
        }
        let is_sound = at.all_sound::<Station>() && is_story_sound(at);
        if subject != Some(Subject::Station)
            && (self.keeper.is_some() || self.meet.is_some() || self.addressee.is_some())
            && is_sound
        {
            at.field("place").advise("there is nobody to meet here", "`keeper`, `meet` and `addressee` need a station");
        }
        if let (Some(station), Some(service)) = (station, self.keeper)
            && !station.has_keeper(service)
        {
            at.field("keeper").advise(format!("nobody keeps a {service:?} here"), "give a person there this `service`");
        }
        if let (Some(station), Some(spot)) = (station, &self.spot) {
            let ids = station.people.iter().map(|person| person.id.as_str());
            at.field("spot").expect_known("person with the id", spot, ids.filter(|id| !id.is_empty()));
        } else if let (Some(planet), Some(spot)) = (planet, &self.spot) {
            let placed = planet.sites.iter().flat_map(|site| [site.id.as_str(), site.site.as_str()]);
            let scattered = catalog.all::<Site>().filter(|(_, site)| planet.scatter && site.count.0 >= 1.0);
            let scattered = scattered.map(|(id, _)| id.as_str());
            at.field("spot").expect_known(
                "site with the id",
                spot,
                placed.chain(scattered).chain(names.sites.iter().map(String::as_str)),
            );
        } else if let (Some(Subject::Station), Some(_)) = (subject, &self.spot) {
            at.field("spot").warn("nobody in a generated station has an id", "use `keeper` or `meet`");
        } else if let (Some(Subject::Planet), Some(spot)) = (subject, &self.spot) {
            let known = catalog.ids::<Site>().chain(names.sites.iter().map(String::as_str));
            at.field("spot").expect_known("site with the id", spot, known);
        }
    }
}
