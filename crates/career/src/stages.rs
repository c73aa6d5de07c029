//! Moves each job from stage to stage.

use crate::jobs::{Jobs, Source};
use bevy::prelude::*;
use farhaul_content::{Condition, Deed, Effect, Subject};
use farhaul_core::*;
use farhaul_math::Position;

/// Units from the edge of a place with no dock within which the player has arrived.
const ARRIVAL_RANGE: f32 = 450.0;

fn is_near(place: &Place, ship: Position) -> bool {
    let heat = if place.subject() == Subject::Sun { place.radius / 2.0 } else { 0.0 };
    place.port().is_none() && place.gap(ship) < ARRIVAL_RANGE + heat
}

/// Counts what the player did, and ends each stage whose condition is true.
pub(crate) fn finish(
    (facts, catalog, controls): (Facts, Res<Catalog>, Res<Controls>),
    (ship, chart, whereabouts): (Single<&Body, With<Player>>, Res<Chart>, Res<Whereabouts>),
    (mut uses, mut deeds, mut kills): (MessageReader<Used>, MessageReader<Did>, MessageReader<Destroyed>),
    mut jobs: ResMut<Jobs>,
    mut happenings: MessageWriter<Happen>,
) {
    let held = controls.given().iter().map(|action| Did(Deed::Hold(action), 1));
    let (uses, kills): (Vec<_>, Vec<_>) = (uses.read().collect(), kills.read().collect());
    let deeds: Vec<Did> = deeds.read().cloned().chain(held).collect();
    for job in jobs.list.iter_mut().filter(|job| job.stage.is_some()) {
        let Some(mission) = job.mission(&catalog).cloned() else { continue };
        let stage = &mission.stages[job.index];
        for Did(deed, times) in &deeds {
            if stage.until.parts().iter().any(|part| matches!(part, Condition::Did(counted, _) if counted == deed)) {
                job.tallies.insert(deed.clone(), job.tally(deed).saturating_add(*times));
            }
        }
        let own = kills.iter().filter(|Destroyed(foe)| (foe.job, foe.stage) == (job.id, job.index));
        job.defeated.extend(own.map(|Destroyed(wanted)| wanted.foe));

        let place = || chart.find(stage.place.as_ref()?);
        let is_done = facts.hold_or(&stage.until, &|condition| match condition {
            Condition::Arrived => place().is_some_and(|place| {
                whereabouts.place().map_or_else(|| is_near(place, ship.position), |inside| inside.id == place.id)
            }),
            Condition::Used => uses
                .iter()
                .any(|used| stage.place.as_ref() == Some(&used.place) && used.marks.contains(&Mark::of(stage))),
            Condition::Cleared => (0..stage.foes.len()).all(|foe| job.defeated.contains(&foe)),
            Condition::Did(deed, times) => job.tally(deed) >= *times,
            _ => false,
        });
        if is_done {
            happenings.write(job.cause(&stage.effects));
            (job.index, job.stage, job.tallies, job.defeated) = (job.index + 1, None, default(), default());
        }
    }
}

/// Begins each job's next stage that applies, or pays for the job if it has none left.
pub(crate) fn enter(
    mut story: ParamSet<(Facts, ResMut<Progress>)>,
    catalog: Res<Catalog>,
    mut jobs: ResMut<Jobs>,
    (mut happenings, mut deeds): (MessageWriter<Happen>, MessageWriter<Did>),
    mut notices: MessageWriter<Notice>,
) {
    jobs.list.retain_mut(|job| {
        let Some(mission) = job.mission(&catalog).filter(|_| job.stage.is_none()).cloned() else { return true };
        let mut left = mission.stages.iter().enumerate().skip(job.index);
        if let Some((index, stage)) = left.find(|(_, stage)| story.p0().hold(&stage.when)) {
            (job.index, job.stage) = (index, Some(stage.id.clone()));
            happenings.write(job.cause(&stage.begin));
            if let Source::Story(id) = &job.source {
                story.p1().stages.insert(id.clone(), stage.id.clone());
            }
            return true;
        }
        notices.write(Notice(Tone::Gain, catalog.say("notice.mission_done", &[("mission", &mission.title)])));
        happenings.write(Happen(vec![Effect::Pay(mission.reward)]));
        match &job.source {
            Source::Story(id) => {
                story.p1().stages.remove(id);
                story.p1().done.push(id.clone());
            }
            Source::Contract(_, employer) => {
                let esteem = catalog.tuning.career.contract_standing as i32;
                happenings.write(Happen(vec![Effect::Standing(employer.clone(), esteem)]));
                deeds.write(Did(Deed::Contract, 1));
            }
        }
        false
    });
}
