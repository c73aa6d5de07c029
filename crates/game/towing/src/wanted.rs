//! Loose loads that a job is waiting for, as somewhere to set a course to.

use crate::loads::is_needed;
use crate::pods::Contents;
use bevy::prelude::*;
use farhaul_content::{Condition, Content, Id, Load};
use farhaul_core::{
    Body, Catalog, Course, Freight, Mover, Objective, Player, Section, SimId, StateApp, Towed, WantedLoads,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Known>("wanted_loads");
}

/// The kinds that were loose and wanted in the step before.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Known(BTreeSet<Id<Load>>);

impl Section for Known {}

fn asks_for(condition: &Condition, kind: &Id<Load>) -> bool {
    matches!(condition, Condition::Towing(asked) if asked == kind)
}

pub(crate) fn is_wanted(freight: &Freight, contents: &Contents, objective: &Objective, content: &Content) -> bool {
    is_needed(freight, Some(contents), content)
        || freight.kind.as_ref().is_some_and(|kind| {
            objective.iter().flat_map(|goal| goal.stage().until.parts()).any(|part| asks_for(part, kind))
        })
}

pub(crate) fn list(
    loads: Query<(&SimId, &Freight, &Contents, &Body, Option<&Towed>)>,
    player: Single<(&SimId, &Body), With<Player>>,
    objective: Res<Objective>,
    catalog: Res<Catalog>,
    mut wanted: ResMut<WantedLoads>,
) {
    let (&ship, here) = *player;
    let mut loose = Vec::from_iter(loads.iter().filter(|(_, freight, contents, _, towed)| {
        *towed != Some(&Towed(ship)) && is_wanted(freight, contents, &objective, &catalog)
    }));
    loose.sort_by_key(|(id, _, _, body, _)| ((body.position - here.position).length() as i64, **id));
    let mut kinds = BTreeSet::new();
    let nearest = loose.iter().filter_map(|(_, freight, _, body, _)| {
        Mover::Load(freight.kind.clone().filter(|kind| kinds.insert(kind.clone()))?).at(body.position, &catalog)
    });
    wanted.0 = nearest.collect();
}

/// A load that the followed job has just lost or found becomes the target, and a course to one follows it as it drifts.
pub(crate) fn aim(
    wanted: Res<WantedLoads>,
    objective: Res<Objective>,
    mut known: ResMut<Known>,
    mut course: ResMut<Course>,
) {
    let before = std::mem::take(&mut known.0);
    for place in wanted.iter() {
        let Some(Mover::Load(kind)) = place.mover() else { continue };
        let is_awaited = || objective.awaited(|part| asks_for(part, kind).then_some(())).is_some();
        if !course.autopilot && !before.contains(kind) && is_awaited() {
            course.target = Some(place.clone());
        }
        known.0.insert(kind.clone());
    }
    if let Some(mover @ Mover::Load(_)) = course.mover() {
        let target = wanted.iter().find(|place| place.mover() == Some(mover)).cloned();
        *course = Course { autopilot: course.autopilot && target.is_some(), target };
    }
}
