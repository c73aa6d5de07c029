//! Loose loads that a job is waiting for, as somewhere to set a course to.

use crate::loads::is_needed;
use crate::pods::Contents;
use bevy::prelude::*;
use farhaul_content::{Condition, Content};
use farhaul_core::{Body, Catalog, Course, Freight, Objective, Place, Player, SimId, Towed, WantedLoads};
use std::sync::Arc;

fn is_asked_for(freight: &Freight, condition: &Condition) -> bool {
    matches!(condition, Condition::Towing(kind) if Some(kind) == freight.kind.as_ref())
}

pub(crate) fn is_wanted(freight: &Freight, contents: &Contents, objective: &Objective, content: &Content) -> bool {
    is_needed(freight, Some(contents), content)
        || objective.iter().flat_map(|goal| goal.stage().until.parts()).any(|part| is_asked_for(freight, part))
}

/// Keeps a course on its load as that drifts. With `AIMS`, one that the followed job has just lost or found becomes the target.
pub(crate) fn track<const AIMS: bool>(
    loads: Query<(&SimId, &Freight, &Contents, &Body, Option<&Towed>)>,
    player: Single<(&SimId, &Body), With<Player>>,
    objective: Res<Objective>,
    catalog: Res<Catalog>,
    mut wanted: ResMut<WantedLoads>,
    mut course: ResMut<Course>,
) {
    let (&ship, here) = *player;
    let mut loose = Vec::from_iter(loads.iter().filter(|(_, freight, contents, _, towed)| {
        *towed != Some(&Towed(ship)) && is_wanted(freight, contents, &objective, &catalog)
    }));
    loose.sort_by_key(|(id, _, _, body, _)| ((body.position - here.position).length() as i64, **id));
    let before = std::mem::take(&mut wanted.0);
    for (_, freight, _, body, _) in loose {
        let place = freight.kind.as_ref().and_then(|kind| Place::adrift(kind, body.position, &catalog));
        let is_new = |place: &Arc<Place>, list: &[Arc<Place>]| list.iter().all(|other| other.id != place.id);
        let Some(place) = place.filter(|place| is_new(place, &wanted)) else { continue };
        let is_awaited = || objective.awaited(|part| is_asked_for(freight, part).then_some(())).is_some();
        if AIMS && !course.autopilot && is_new(&place, &before) && is_awaited() {
            course.target = Some(place.clone());
        }
        wanted.0.push(place);
    }
    if let Some(target) = course.target.as_ref().filter(|target| target.load().is_some()) {
        let target = wanted.iter().find(|place| place.id == target.id).cloned();
        *course = Course { autopilot: course.autopilot && target.is_some(), target };
    }
}
