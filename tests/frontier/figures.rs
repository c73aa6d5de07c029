//! The figures in docs/career.md. `FARHAUL_LONG=1 scripts/test frontier::figures --nocapture` prints them.

use super::{flying_at, listening, lit};
use crate::bot::Care;
use crate::support::{Game, short_or_long};
use bevy::prelude::*;
use farhaul_content::Way;
use farhaul_core::{
    Banner, Body, Course, Hull, Landmark, Objective, Order, Parked, Player, Radio, STEPS_PER_SECOND, Storms,
};

/// Units within which something is on the screen at cruise.
const IN_VIEW: f32 = 2200.0;

/// The stretches on autopilot with nothing to see or answer: no place, storm or other ship in view, nobody speaking,
/// and no encounter on the card. A lane's traffic is only a view, so it does not count as something.
#[derive(Resource, Default)]
pub struct Lulls {
    /// Steps.
    present: u32,
    longest: u32,
    all: u32,
    /// What the card said during the longest.
    pub during: String,
}

impl Lulls {
    pub fn watch(game: &mut Game) {
        game.0.init_resource::<Self>().add_systems(FixedLast, watch);
    }

    /// Seconds.
    pub fn longest(&self) -> f32 {
        self.longest as f32 / STEPS_PER_SECOND
    }

    pub fn minutes(&self) -> f32 {
        self.all as f32 / STEPS_PER_SECOND / 60.0
    }
}

fn watch(
    player: Single<(&Body, Has<Parked>), With<Player>>,
    ships: Query<&Body, (With<Hull>, Without<Player>, Without<Parked>)>,
    landmarks: Query<&Landmark>,
    storms: Res<Storms>,
    course: Res<Course>,
    objective: Res<Objective>,
    mut radio: MessageReader<Radio>,
    mut banners: MessageReader<Banner>,
    mut lulls: ResMut<Lulls>,
) {
    let (here, is_spoken_to) = (player.0.position, radio.read().count() + banners.read().count() > 0);
    let is_quiet = course.autopilot
        && !player.1
        && !is_spoken_to
        && objective.iter().all(|goal| !goal.mission.is_encounter)
        && ships.iter().all(|ship| (ship.position - here).length() > IN_VIEW)
        && landmarks.iter().all(|place| place.gap(here) > IN_VIEW)
        && storms.iter().all(|storm| (storm.at - here).length() > storm.radius + IN_VIEW);
    lulls.present = if is_quiet { lulls.present + 1 } else { 0 };
    if lulls.present > lulls.longest {
        lulls.during = objective.first().map(|goal| goal.stage().text.clone()).unwrap_or_default();
    }
    (lulls.longest, lulls.all) = (lulls.longest.max(lulls.present), lulls.all + u32::from(is_quiet));
}

const TRIPS: [(&str, &str); 10] = [
    ("halfpenny", "ninth_vigil"),
    ("counting_house", "dunnage"),
    ("dunnage", "nobody_home"),
    ("ninth_vigil", "halfpenny"),
    ("halfpenny", "counting_house"),
    ("nobody_home", "sorrel_wake"),
    ("halfpenny", "sorrel_wake"),
    ("sorrel_wake", "counting_house"),
    ("nobody_home", "halfpenny"),
    ("harbor_ring", "ninth_vigil"),
];

/// Seconds from port to port with glass and ice, by the lanes or else by hand; and the share of the cargo that was lost.
fn trip(seed: usize, care: Option<Care>) -> (f32, f32) {
    let mut bot = listening(flying_at((0.0, 0.0), 0.0).with_seed(seed as u64).with_scene(lit));
    let (from, to) = (bot.place(TRIPS[seed].0), bot.place(TRIPS[seed].1));
    let outward = (to.position - from.position).normalize();
    bot.put_at(from.position + outward * (from.radius + 200.0), farhaul_math::heading_toward(outward));
    bot.apply(r#"Give("glass", 6), Give("ice", 6)"#);
    let began = bot.minutes();
    bot.order(Order::SetWay(Way::Lane));
    bot.order(Order::FlyTo(to.id.clone()));
    match care {
        Some(care) => assert!(bot.ride_to(&to, care), "{}", bot.lately()),
        // The time spent reading what the autopilot hands over for is not the lane's.
        None => bot.until(20_000, |game| {
            let is_there = game.mode() != farhaul_core::Mode::Space;
            game.world().resource_mut::<Course>().autopilot = !is_there;
            is_there
        }),
    }
    let kept: f32 = ["glass", "ice"].map(|id| bot.crates(id) as f32 * bot.condition(id)).iter().sum();
    assert!(bot.is_at(&to), "{}", bot.lately());
    ((bot.minutes() - began) * 60.0 - if care.is_some() { 2.0 } else { 0.0 }, 1.0 - kept / 12.0)
}

#[test]
fn the_dark_by_hand_is_a_quarter_quicker_than_the_lanes_and_costs_the_careless() {
    let (mut by_lane, mut by_hand, mut losses) = (0.0, 0.0, 0);
    for (seed, (from, to)) in TRIPS.into_iter().enumerate() {
        let (lane, careless) = (trip(seed, None), trip(seed, Some(Care::None)));
        let careful = short_or_long(None, Some(Care::Slows)).map(|care| trip(seed, Some(care))).unwrap_or_default();
        let [lane_row, careless_row, careful_row] =
            [lane, careless, careful].map(|it| format!("{:.0} s, {:.0}%", it.0, 100.0 * it.1));
        println!("| {from} to {to} | {lane_row} | {careless_row} | {careful_row} |");
        (by_lane, by_hand, losses) = (by_lane + lane.0, by_hand + careless.0, losses + usize::from(careless.1 > 0.05));
    }
    println!("{:.0}% quicker, with losses on {losses}", 100.0 * (1.0 - by_hand / by_lane));
    assert!(by_hand < 0.75 * by_lane && losses >= TRIPS.len() / 2);
}
