//! Puts the driver at the player's wheel: on an order, or while the assist is on and they hold thrust.

use super::{Driver, Manner};
use crate::landed::Landed;
use crate::memory::{Memory, marks};
use crate::rover::Rover;
use crate::winch::Hook;
use bevy::prelude::*;
use farhaul_content::{Action, Condition};
use farhaul_core::{Avatar, CargoHold, Catalog, Consignments, Intent, Mark, Objective, Order, Player, Progress};
use farhaul_globe::{Conditions, VehicleControls};
use farhaul_terrain::layout::Way;
use serde::{Deserialize, Serialize};

/// Metres from a site's edge, and from the middle of the pad, at which it stops.
const DOORSTEP: f32 = 4.0;
const SHIPSIDE: f32 = 5.5;
/// The m/s below which it has stopped.
const STOPPED: f32 = 0.3;

/// An order to drive to a site and use it, or to drive the race that is on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Errand {
    site: String,
    /// It ends with the race, which was on when it was given.
    is_race: bool,
}

pub(crate) fn obey(mut orders: MessageReader<Order>, rover: Single<&Rover, With<Avatar>>, mut landed: ResMut<Landed>) {
    for order in orders.read() {
        let (Order::DriveTo(wanted) | Order::DriveShort(wanted)) = order else { continue };
        let sites = landed.surface.sites.iter().filter(|site| marks(site).contains(&Mark::Named(wanted.clone())));
        let site = sites.min_by_key(|site| (site.id != *wanted, site.position.distance(rover.position) as u32));
        landed.errand = site.map(|site| Errand { site: site.id.clone(), is_race: landed.race.is_some() });
        landed.driver = Driver::by(if matches!(order, Order::DriveShort(_)) { Way::Short } else { Way::Safe });
    }
}

/// Where the assist goes, and how far short of it it stops: to whatever is marked, or to the ship for what is owed there.
fn marker(
    landed: &Landed,
    hold: &CargoHold,
    objective: &Objective,
    consignments: &Consignments,
    memory: &Memory,
) -> Option<(Vec3, f32)> {
    let ship = (landed.pad(), SHIPSIDE);
    if landed.needs_loading(hold, consignments) {
        return Some(ship);
    }
    if let Some(crossing) = landed.crossing_to_improve(objective) {
        // Its near end. With a plan in hand, the player is lining it up.
        let ends = [-1.0, 1.0].map(|end| crossing.middle + crossing.ahead * end * (crossing.half_span + DOORSTEP));
        let near = ends.into_iter().min_by_key(|end| end.distance(landed.pad()) as u32);
        return near.filter(|_| landed.preview.is_none()).map(|end| (landed.surface.terrain.ground_at(end), DOORSTEP));
    }
    let is_marked = |site: &&farhaul_content::PlacedSite| {
        (objective.wants(&landed.place, &marks(site)) || landed.is_expected_at(&site.id, hold))
            && memory.is_open(&landed.place, site, objective)
    };
    let door = landed.surface.sites.iter().find(is_marked).map(|site| (site.position, site.model.radius + DOORSTEP));
    // A job somewhere else is no reason to leave: the player has landed here for something of their own.
    let leaving = || objective.awaited(|it| (*it == Condition::InSpace).then_some(ship));
    // That is most likely the village, but once they have taken the wheel it is not pressed on them again.
    let village = || {
        let site = landed.surface.sites.iter().find(|site| landed.is_settlement(site))?;
        (!landed.has_set_out || landed.driver.is_bound_for(site.position))
            .then_some((site.position, site.model.radius + DOORSTEP))
    };
    door.or_else(leaving).or_else(village)
}

pub(crate) fn take_the_wheel(
    rover: Single<(&Rover, &mut Intent, &mut VehicleControls, &Conditions), With<Avatar>>,
    hold: Single<&CargoHold, With<Player>>,
    catalog: Res<Catalog>,
    progress: Res<Progress>,
    objective: Res<Objective>,
    consignments: Res<Consignments>,
    memory: Res<Memory>,
    mut landed: ResMut<Landed>,
) {
    let (rover, mut intent, mut controls, conditions) = rover.into_inner();
    let is_overruled =
        intent.turn != 0.0 || [Action::Brake, Action::Boost, Action::Recall].iter().any(|&it| intent.holds(it));
    let is_racing = landed.race.is_some();
    landed.driven_to.take_if(|_| rover.velocity.length() > 2.0 * STOPPED);
    landed.errand.take_if(|errand| is_overruled || errand.is_race && !is_racing);
    let is_assisting = progress.is_assisted && intent.holds(Action::Thrust) && !is_overruled;
    let site =
        landed.errand.as_ref().and_then(|errand| landed.surface.sites.iter().find(|site| site.id == errand.site));
    let goal = match landed.next_gate() {
        Some(gate) if site.is_some() || is_assisting => Some((gate, None)),
        _ => (site.map(|site| (site.position, site.model.radius + DOORSTEP)))
            .or_else(|| marker(&landed, &hold, &objective, &consignments, &memory).filter(|_| is_assisting))
            .map(|(goal, short)| (goal, Some(short))),
    };
    landed.is_assisted = is_assisting && goal.is_some();
    let Some((goal, stop_short)) = goal.filter(|_| !landed.is_counting_down()) else {
        if landed.errand.is_none() {
            landed.driver = default();
        }
        return;
    };
    // The driver is not asked, as it would take standing here for being stuck, and winch on into the door.
    if stop_short.is_some_and(|short| rover.position.distance(goal) < short + 1.0) {
        *controls = default();
        if let Some(errand) = landed.errand.take_if(|_| rover.velocity.length() < STOPPED) {
            landed.driven_to = Some(errand.site);
            intent.press(Action::Interact);
        }
        return;
    }
    // A way that was planned from over a gap might lead back across it.
    if is_assisting && !rover.bearing().is_grounded && !landed.driver.has_a_way() {
        return;
    }
    let manner = match () {
        _ if is_racing => Manner::racing(1.0),
        _ if is_assisting => Manner::careful(&hold, &landed, &catalog).with_sure_straps(),
        _ => Manner::careful(&hold, &landed, &catalog),
    };
    let mut driver = std::mem::take(&mut landed.driver);
    let decision = driver.drive(goal, stop_short, rover.bearing(), &manner, &landed, conditions);
    (*controls, landed.driver) = (decision.controls, driver);
    if let Some(peg) = decision.winch {
        intent.held.set(Action::Winch, true);
        landed.winch = Some(Hook::Peg(peg));
    }
}
