//! The ships that jobs have marked, as somewhere to set a course to.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_core::{Body, Catalog, Course, Mover, Objective, Parked, Place, SimId, Summoned, Towed};
use std::sync::Arc;

#[derive(SystemParam)]
pub(crate) struct MarkedShips<'w, 's> {
    ships: Query<'w, 's, (&'static SimId, &'static Summoned, &'static Body), (Without<Parked>, Without<Towed>)>,
    objective: Res<'w, Objective>,
    catalog: Res<'w, Catalog>,
}

impl MarkedShips<'_, '_> {
    pub fn places(&self) -> impl Iterator<Item = Arc<Place>> {
        let marked = self.ships.iter().sort::<&SimId>().filter(|(_, pilot, _)| self.objective.marks_pilot(pilot));
        marked.filter_map(|(_, pilot, body)| Mover::Pilot(pilot.0.clone()).at(body.position, &self.catalog))
    }
}

/// A course to a ship follows it for as long as it is marked.
pub(crate) fn follow(ships: MarkedShips, mut course: ResMut<Course>) {
    if let Some(mover @ Mover::Pilot(_)) = course.mover() {
        let target = ships.places().find(|place| place.mover() == Some(mover));
        *course = Course { autopilot: course.autopilot && target.is_some(), target };
    }
}
