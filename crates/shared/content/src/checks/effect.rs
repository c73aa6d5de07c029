//! Effects that name what is not there, or do nothing.

use super::cargo::never_taken;
use super::flags::{unset_flag, unwritten_counter};
use super::mission::can_fail;
use super::place::{expect_subject, expect_unused_id};
use super::story::{expect_stage, expect_summoned, reachable, started_by};
use crate::effects::effects_outside_missions;
use crate::{Activity, Effect, Mission, Scene, Subject};
use farhaul_loader::{At, Catalog, Check, Id, Summary, Words};
use std::collections::{BTreeMap, BTreeSet};

impl Check for Effect {
    fn gather_words(&self, words: &mut Words) {
        match self {
            Self::Radio(_, text) => words.part("radio", text),
            Self::Banner(heading, line) => {
                words.part("heading", heading);
                words.part("line", line);
            }
            Self::Wreck { name, .. } | Self::Site { name, .. } => words.part("name", name),
            _ => {}
        }
    }

    fn check(&self, at: &At) {
        let (first, second) = (at.item(0), at.item(1));
        match self {
            Self::Give(id, crates) | Self::Take(id, crates) => {
                id.check(&first);
                second.bound(crates, 0.0, 10_000.0);
                if matches!(self, Self::Give(..)) {
                    never_taken(id, &first);
                }
            }
            Self::Fit(id) => id.check(&first),
            Self::Standing(id, _) => id.check(&first),
            Self::Chart(id) => id.check(&first),
            Self::Clear(flag) => unset_flag(flag, &first),
            Self::Start(id) => {
                id.check(&first);
                second_start(id, at);
            }
            Self::Radio(id, words) => {
                id.check(&first);
                words.check(&second);
            }
            Self::BuySpoiled(share) => at.number("share", share, 0.0, 1.0),
            Self::Play(id) => id.check(&at.item(0)),
            Self::Banner(heading, line) => {
                heading.check(&first);
                line.check(&second);
            }
            Self::Call(id, dialogue) => {
                id.check(&first);
                dialogue.check(&second);
            }
            Self::ChartNearby(reach) => at.number("reach", reach, 0.0, 36_000.0),
            Self::Reset(counter) | Self::Repay(counter) => unwritten_counter(counter, &first),
            Self::Goto(id, stage) => {
                id.check(&first);
                expect_stage(id, stage, &second);
            }
            Self::Fail(id) | Self::Finish(id) => id.check(&first),
            Self::Summon(id, location, duty) => {
                id.check(&first);
                location.check(&second);
                duty.check(&at.item(2));
            }
            Self::Assign(id, duty) => {
                expect_summoned(id, &first);
                duty.check(&second);
            }
            Self::Crates(id, crates, location) => {
                id.check(&first);
                second.bound(crates, 0.0, 10_000.0);
                location.check(&at.item(2));
            }
            Self::Adrift(id, location) => {
                id.check(&first);
                location.check(&second);
            }
            Self::Unload(id) | Self::Hitch(id) => id.check(&first),
            Self::Build(id, latitude, longitude, heading) => {
                id.check(&first);
                second.number("latitude", latitude, -90.0, 90.0);
                at.item(2).number("longitude", longitude, -360.0, 360.0);
                at.item(3).number("heading", heading, -1000.0, 1000.0);
            }
            Self::Grow(planet, id) => {
                expect_subject(planet, &[Subject::Planet], &first);
                id.check(&second);
            }
            Self::Shine(units) => at.number("reach", units, 0.0, 200_000.0),
            Self::Pod(id, crates) => {
                id.check(&first);
                second.bound(crates, 0.0, 10_000.0);
            }
            Self::Ambush(id, count, location) => {
                id.check(&first);
                second.bound(count, 1.0, 12.0);
                location.check(&at.item(2));
            }
            Self::Storm(id, location) => {
                id.check(&first);
                location.check(&second);
            }
            Self::Stock(place, id, crates) => {
                expect_subject(place, &[Subject::Station, Subject::Planet], &first);
                id.check(&second);
                at.item(2).bound(crates, -10_000.0, 10_000.0);
            }
            Self::Owner(place, id) => {
                expect_subject(place, &[Subject::Station], &first);
                id.check(&second);
            }
            Self::Wreck { id, tag, at: location, name, when } => {
                id.check(&at.field("id"));
                expect_unused_id(tag, &at.field("tag"));
                location.check(&at.field("at"));
                name.check(&at.field("name"));
                when.check(&at.field("when"));
            }
            Self::Site { planet, site, at: coordinates, name, when, .. } => {
                expect_subject(planet, &[Subject::Planet], &at.field("planet"));
                site.check(&at.field("site"));
                coordinates.check(&at.field("at"));
                name.check(&at.field("name"));
                when.check(&at.field("when"));
                if at.catalog().get(site).is_some_and(|site| matches!(site.activity, Activity::Race(_))) {
                    at.field("site")
                        .advise("an effect cannot lay out a race", "list it in the planet's `sites`, with a `when`");
                }
            }
            _ => {}
        }
    }
}

/// What can start each mission.
#[derive(Default)]
struct Starters {
    missions: BTreeMap<Id<Mission>, Vec<Id<Mission>>>,
    /// Those that something other than a mission starts.
    first: BTreeSet<Id<Mission>>,
}

impl Summary for Starters {
    fn of(catalog: &Catalog) -> Self {
        let mut starters = Self::default();
        for (id, mission) in catalog.all::<Mission>() {
            for started in started_by(mission.effects()) {
                starters.missions.entry(started).or_default().push(id.clone());
            }
        }
        starters.first.extend(catalog.all::<Scene>().flat_map(|(_, scene)| scene.missions.iter().cloned()));
        starters.first.extend(started_by(effects_outside_missions(catalog)));
        starters
    }
}

impl Starters {
    /// Whether every way for `later` to start goes through `earlier`.
    fn always_precedes(&self, earlier: &Id<Mission>, later: &Id<Mission>) -> bool {
        let before = |id: &Id<Mission>| self.missions.get(id).filter(|_| id != earlier).cloned().unwrap_or_default();
        let ways = reachable([later.clone()], before);
        ways.contains(earlier) && ways.iter().all(|id| id == earlier || !self.first.contains(id))
    }
}

fn second_start(started: &Id<Mission>, at: &At) {
    let (Some(own), Some(mission)) = (at.own_id(), at.catalog().get(started)) else { return };
    let may_end_and_restart = mission.repeatable || can_fail(started, mission, at);
    if own == *started && may_end_and_restart {
        let has_ended = at.name() == "on_fail" || mission.effects().any(|effect| *effect == Effect::Fail(own.clone()));
        if !has_ended {
            at.warn(
                format!("this does nothing: `{started}` is still under way"),
                "use `Goto`, or start it from an event",
            );
        }
    } else if !may_end_and_restart && at.catalog().summary::<Starters>().always_precedes(started, &own) {
        let message = format!("this does nothing: `{started}` has always begun by now, and a mission runs only once");
        at.warn(message, "make that mission `repeatable`, or remove this");
    }
}
