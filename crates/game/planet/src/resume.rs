//! Saves the rover, and whatever it is in the middle of.

use crate::activities::{Race, Work};
use crate::building::lift::Ride;
use crate::driver::{Driver, Errand};
use crate::felling::Felled;
use crate::haul::saving::{Placed, SAME_GROUND, SavedCrate};
use crate::haul::stack::Stack;
use crate::landed::Landed;
use crate::memory::present_id;
use crate::rivals::SavedRival;
use crate::rover::Rover;
use crate::winch::Hook;
use bevy::prelude::*;
use farhaul_content::Content;
use farhaul_core::{Avatar, CargoHold, Catalog, Player, Section, SimIds};
use serde::{Deserialize, Serialize};

/// Planet radii from the centre beyond which no rover could have been thrown.
const OUT_OF_REACH: f32 = 3.5;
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
    #[serde(default)]
    haul: Haul,
}

/// What format 1 has none of.
#[derive(Default, Serialize, Deserialize)]
struct Haul {
    pad: usize,
    has_set_out: bool,
    crates: Vec<SavedCrate>,
    stack: Stack,
    winch: Option<Hook>,
    errand: Option<Errand>,
    driver: Driver,
    felled: Vec<Felled>,
    rivals: Vec<SavedRival>,
    #[serde(default)]
    ride: Option<Ride>,
}

impl Section for SavedDrive {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        let is_sound = |moment: &Moment| {
            moment.rover.is_sound()
                && moment.haul.ride.iter().all(Ride::is_sound)
                && moment.steps < MOST_STEPS
                && moment.haul.crates.iter().all(SavedCrate::is_sound)
        };
        if self.0.iter().all(is_sound) { Ok(()) } else { Err("no rover could be in this state".into()) }
    }
}

impl SavedDrive {
    pub fn take(world: &mut World) -> Self {
        let rover = world.query_filtered::<&Rover, With<Avatar>>().single(world).ok().cloned();
        let (rivals, mut bodies) = (SavedRival::all(world), world.query::<Placed>());
        Self(rover.zip(world.get_resource::<Landed>()).map(|(rover, landed)| Moment {
            ground: landed.surface.terrain.radius_at(rover.position),
            rover,
            steps: landed.steps,
            work: landed.work,
            race: landed.race.clone(),
            site: landed.site_in_use().and_then(|index| Some(landed.surface.sites.get(index)?.id.clone())),
            haul: Haul {
                pad: landed.pad,
                has_set_out: landed.has_set_out,
                crates: SavedCrate::all(bodies.iter(world), landed),
                stack: landed.stack.clone(),
                winch: landed.winch,
                errand: landed.errand.clone(),
                driver: landed.driver.clone(),
                felled: landed.felled.clone(),
                rivals,
                ride: landed.ride.clone(),
            },
        }))
    }
}

/// If the ground has moved, or is out of reach, the rover is set down at the same latitude and longitude, or on the
/// nearest firm ground to that.
pub(crate) fn drive_on(
    mut commands: Commands,
    mut drive: If<ResMut<SavedDrive>>,
    landed: Option<ResMut<Landed>>,
    mut rovers: Query<&mut Rover, With<Avatar>>,
    hold: Single<&CargoHold, With<Player>>,
    catalog: Res<Catalog>,
    mut ids: ResMut<SimIds>,
) {
    commands.remove_resource::<SavedDrive>();
    let (Some(mut saved), Some(mut landed), Ok(mut rover)) = (drive.0.0.take(), landed, rovers.single_mut()) else {
        return;
    };
    let (surface, at) = (landed.surface.clone(), saved.rover.position);
    landed.steps = saved.steps;
    let has_escaped = at.length() > OUT_OF_REACH * surface.planet.radius;
    let is_as_it_was = !has_escaped && (surface.terrain.radius_at(at) - saved.ground).abs() <= SAME_GROUND;
    let haul = saved.haul;
    landed.turn_the_sky();
    (landed.pad, landed.has_set_out) = (haul.pad.min(surface.pads().len() - 1), haul.has_set_out);
    SavedCrate::put_back(&haul.crates, is_as_it_was, &mut commands, (&landed, &hold), &catalog, &mut ids);
    let is_unnamed = saved.site.is_none();
    if let Some(id) = saved.site.map(|id| present_id(&landed.place.id, id, &catalog)) {
        let index = surface.sites.iter().position(|site| site.id == id);
        saved.work = saved.work.zip(index).map(|(work, site)| Work { site, ..work });
        saved.race = saved.race.zip(index).map(|(race, site)| Race { site, ..race });
    }
    // Format 1 has only the index, and shaping the story's planets has shifted that.
    let is_shifted = |race: &&mut Race| is_unnamed && surface.sites.get(race.site).is_none_or(|it| it.gates.is_empty());
    if let Some(race) = saved.race.as_mut().filter(is_shifted) {
        race.site = surface.sites.iter().position(|site| !site.gates.is_empty()).unwrap_or(race.site);
    }
    let can_go_on = |race: &Race| surface.sites.get(race.site).is_some_and(|site| race.gate < site.gates.len());
    landed.race = saved.race.filter(can_go_on);
    if !is_as_it_was {
        let is_firm = !surface.is_shaped()
            || surface.can_reach(at) && surface.crossings().iter().all(|it| !it.is_beside(at, 0.0));
        *rover = landed.rover_at(if is_firm { at } else { surface.nearest_firm(at) }, saved.rover.forward());
        return;
    }
    (*rover, landed.work, landed.stack, landed.winch) = (saved.rover, saved.work, haul.stack, haul.winch);
    (landed.errand, landed.driver, landed.felled) = (haul.errand, haul.driver, haul.felled);
    landed.ride = haul.ride;
    landed.felled.retain(|it| it.prop < surface.props.len());
    SavedRival::put_back(haul.rivals, &mut commands, &landed, &mut ids);
}
