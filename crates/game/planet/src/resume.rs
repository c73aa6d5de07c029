//! Saves the rover, and whatever it is in the middle of.

use crate::activities::{Race, Work};
use crate::landed::Landed;
use crate::memory::present_id;
use crate::rover::Rover;
use bevy::prelude::*;
use farhaul_content::Content;
use farhaul_core::{Avatar, Catalog, Section};
use serde::{Deserialize, Serialize};

/// Planet radii from the centre beyond which no rover could have been thrown.
const OUT_OF_REACH: f32 = 3.5;
/// Metres by which the ground may differ, and still be the same.
const SAME_GROUND: f32 = 0.01;
/// Far more steps than anyone plays, and few enough to add to.
const MOST_STEPS: u64 = 1 << 48;

/// The player's drive, if they are on a planet.
#[derive(Resource, Serialize, Deserialize)]
pub(crate) struct SavedDrive(Option<Moment>);

#[derive(Serialize, Deserialize)]
struct Moment {
    rover: Rover,
    /// Metres from the centre to the ground under the rover, by which a change to the ground is noticed.
    ground: f32,
    steps: u64,
    work: Option<Work>,
    race: Option<Race>,
    /// The id of the site of that work or race, whose index a change to the planet may shift.
    #[serde(default)]
    site: Option<String>,
}

impl Section for SavedDrive {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        let is_sound = |moment: &Moment| moment.rover.is_sound() && moment.steps < MOST_STEPS;
        if self.0.iter().all(is_sound) { Ok(()) } else { Err("no rover could be in this state".into()) }
    }
}

impl SavedDrive {
    pub fn take(world: &mut World) -> Self {
        let rover = world.query_filtered::<&Rover, With<Avatar>>().single(world).ok().cloned();
        Self(rover.zip(world.get_resource::<Landed>()).map(|(rover, landed)| {
            Moment {
                ground: landed.surface.terrain.radius_at(rover.position),
                rover,
                steps: landed.steps,
                work: landed.work,
                race: landed.race.clone(),
                site: (landed.work.map(|work| work.site).or(landed.race.as_ref().map(|race| race.site)))
                    .and_then(|index| Some(landed.surface.sites.get(index)?.id.clone())),
            }
        }))
    }
}

/// If the ground has moved, or is out of reach, the rover is set down on it at the same latitude and longitude.
pub(crate) fn drive_on(
    mut commands: Commands,
    mut drive: If<ResMut<SavedDrive>>,
    landed: Option<ResMut<Landed>>,
    mut rovers: Query<&mut Rover, With<Avatar>>,
    catalog: Res<Catalog>,
) {
    commands.remove_resource::<SavedDrive>();
    let (Some(mut saved), Some(mut landed), Ok(mut rover)) = (drive.0.0.take(), landed, rovers.single_mut()) else {
        return;
    };
    let (surface, at) = (landed.surface.clone(), saved.rover.position);
    landed.steps = saved.steps;
    let has_escaped = at.length() > OUT_OF_REACH * surface.planet.radius;
    if has_escaped || (surface.terrain.radius_at(at) - saved.ground).abs() > SAME_GROUND {
        *rover = landed.rover_at(at, saved.rover.forward());
        return;
    }
    if let Some(id) = saved.site.map(|id| present_id(&landed.place.id, id, &catalog)) {
        let index = surface.sites.iter().position(|site| site.id == id);
        saved.work = saved.work.zip(index).map(|(work, site)| Work { site, ..work });
        saved.race = saved.race.zip(index).map(|(race, site)| Race { site, ..race });
    }
    let can_go_on = |race: &Race| surface.sites.get(race.site).is_some_and(|site| race.gate < site.gates.len());
    (*rover, landed.work, landed.race) = (saved.rover, saved.work, saved.race.filter(can_go_on));
}
