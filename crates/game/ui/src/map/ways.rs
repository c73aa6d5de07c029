//! The two ways to a place, with what each would take; and the lanes, currents and storms that decide that.

use super::Sheet;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::Way;
use farhaul_core::{
    Age, Chart, Frontier, Hull, Lanes, Place, Player, Routing, STEPS_PER_SECOND, Setup, Trip, credits_text, time_text,
};
use farhaul_draw::{Markers, Palette, Translated, WorldLabel, linear};
use farhaul_math::{Position, closest_on_segment, nose};

/// Pixels before the HUD's scale: the width of a lane, of a route along one, and of a current; and an arrow on that.
const LANE: f32 = 2.0;
const ROUTE: f32 = 3.5;
const CURRENT: f32 = 1.2;
const ARROW: f32 = 4.0;
/// A current has an arrow at every so many of its points.
const ARROW_SPACING: usize = 8;
/// Pixels a unit below which currents are left out, as they would be a tangle.
const CURRENT_SCALE: f32 = 0.0022;
/// The opacity of the way that is not chosen.
const UNCHOSEN: f32 = 0.3;

/// The frontier as the player has charted it.
#[derive(SystemParam)]
pub(crate) struct Ways<'w, 's> {
    lanes: Res<'w, Lanes>,
    routing: Res<'w, Routing>,
    chart: Res<'w, Chart>,
    setup: Res<'w, Setup>,
    catalog: Res<'w, Translated>,
    age: Res<'w, Age>,
    hull: Single<'w, 's, &'static Hull, With<Player>>,
    /// With how many places were on the map, and the game's age, when it was made.
    charted: Local<'s, Option<((usize, u64), Frontier)>>,
}

/// One way to go.
pub(crate) struct Route {
    pub way: Way,
    points: Vec<Position>,
    trip: Trip,
}

impl Ways<'_, '_> {
    /// Call this first in each frame.
    pub fn refresh(&mut self) {
        /// Steps for which it is kept, so that a board does not make it afresh in each frame.
        const KEPT: u64 = 600;
        let stamp = (self.chart.places().count(), **self.age / KEPT);
        if self.charted.as_ref().is_none_or(|(made, _)| *made != stamp) || self.setup.is_changed() {
            *self.charted = Some((stamp, Frontier::new(self.chart.places(), &self.setup, &self.catalog)));
        }
    }

    fn frontier(&self) -> Option<&Frontier> {
        self.charted.as_ref().map(|(_, frontier)| frontier).filter(|frontier| frontier.is_on())
    }

    /// The way that the player has chosen.
    pub fn chosen(&self) -> Way {
        self.routing.way
    }

    /// Straight, and then by the lanes if any helps.
    pub fn routes(&self, from: Position, place: &Place) -> Vec<Route> {
        let (to, speed) = (from + place.aim_from(from), self.hull.flight.cruise_speed() * STEPS_PER_SECOND);
        let route = |way, between: Vec<Position>| {
            let points: Vec<_> = [from].into_iter().chain(between).chain([to]).collect();
            Route {
                way,
                trip: self.frontier().map(|it| it.trip(&points, speed, &self.lanes)).unwrap_or_default(),
                points,
            }
        };
        let by_lane = Some(self.lanes.route(from, to)).filter(|between| !between.is_empty());
        [route(Way::Dark, Vec::new())].into_iter().chain(by_lane.map(|between| route(Way::Lane, between))).collect()
    }

    /// Whether the autopilot would take a route, given the others.
    pub fn is_taken(route: &Route, routes: &[Route], way: Way) -> bool {
        route.way == way || routes.len() == 1
    }

    /// What a route takes, and what is known to be in the way. There are no words for it outside a frontier.
    pub fn describe(&self, route: &Route) -> Option<(String, String)> {
        let (frontier, catalog, trip) = (self.frontier()?, &self.catalog, route.trip);
        let time = time_text((trip.seconds * STEPS_PER_SECOND) as u64);
        let legs = || route.points.windows(2).map(|leg| (leg[0], leg[1] - leg[0]));
        let off_lanes = || legs().filter(|(from, span)| !frontier.is_on_lane(*from + *span / 2.0, &self.lanes));
        let storms = frontier.storms(**self.age).filter(|storm| {
            off_lanes().any(|(from, span)| {
                closest_on_segment(storm.at - from, Vec2::ZERO, span).distance(storm.at - from) < storm.radius
            })
        });
        let mut notes: Vec<_> = storms.filter_map(|storm| Some(catalog.get(&storm.kind)?.name.clone())).collect();
        notes.sort();
        notes.dedup();
        let is_dark = trip.dark > 0.1;
        notes.extend(is_dark.then(|| catalog.say("map.dark_share", &[("n", &(trip.dark * 100.0).round())])));
        notes.extend(
            (trip.toll > 0 && route.way == Way::Lane)
                .then(|| catalog.say("map.toll", &[("credits", &credits_text(catalog, trip.toll))])),
        );
        let key = match route.way {
            Way::Lane => "map.by_lane",
            Way::Dark if is_dark => "map.by_dark",
            Way::Dark => "map.straight",
        };
        Some((catalog.say(key, &[("time", &time)]), notes.join(" · ")))
    }

    /// Currents, lanes and storms.
    pub fn paint_ground(&self, sheet: &Sheet, markers: &mut Markers) {
        let (Some(frontier), ui, half) = (self.frontier(), markers.screen.ui_scale(), markers.screen.size / 2.0) else {
            return;
        };
        let (canvas, is_near) = (markers.painter.on(sheet.layer), |at: Vec2| at.abs().cmplt(half * 1.5).all());
        for current in frontier.currents().filter(|_| sheet.scale > CURRENT_SCALE * ui) {
            let legs = current
                .points()
                .zip(current.points().skip(1))
                .enumerate()
                .filter(|(_, (from, _))| frontier.wildness(*from) > 0.5);
            for (index, [from, to]) in legs
                .map(|(index, leg)| (index, [leg.0, leg.1].map(|at| sheet.to_screen(at))))
                .filter(|(_, leg)| is_near(leg[0]))
            {
                canvas.line(from, to, CURRENT * ui, Palette::CURRENT.with_alpha(0.14));
                if index % ARROW_SPACING == ARROW_SPACING / 2 {
                    canvas.pointer(to, (to - from).normalize_or_zero(), ARROW * ui, Palette::CURRENT.with_alpha(0.45));
                }
            }
        }
        for lane in self.lanes.lanes() {
            let (from, to) = (sheet.to_screen(lane.from), sheet.to_screen(lane.from + lane.span));
            canvas.line(from, to, 4.0 * LANE * ui, Palette::LANE.with_alpha(0.03));
            canvas.line(from, to, LANE * ui, Palette::LANE.with_alpha(0.6));
        }
        self.lanes.iter().for_each(|beacon| canvas.glow(sheet.to_screen(beacon.at), 7.0 * LANE * ui, Palette::LANE));
        for storm in frontier.storms(**self.age).filter(|storm| is_near(sheet.to_screen(storm.at))) {
            let (at, radius) = (sheet.to_screen(storm.at), storm.radius * sheet.scale);
            let color = self.catalog.get(&storm.kind).map_or(LinearRgba::WHITE, |kind| linear(kind.color));
            canvas.disc(at, radius, color.with_alpha(0.025));
            for (share, from) in [(1.0, 0.1), (0.66, 0.45), (0.33, 0.8)] {
                canvas.arc(at, radius * share, ui, from, 0.75, color.with_alpha(0.4));
            }
        }
    }

    /// Call this after the places are named, as they matter more.
    pub fn name_storms(&self, sheet: &Sheet, markers: &mut Markers) {
        let (half, is_close) = (markers.screen.size / 2.0, sheet.is_close(markers));
        for storm in self.frontier().iter().flat_map(|it| it.storms(**self.age)).filter(|_| is_close) {
            let at = sheet.to_screen(storm.at);
            if let Some(kind) = self.catalog.get(&storm.kind).filter(|_| at.abs().cmplt(half).all()) {
                let cloud = Rect::from_center_half_size(at, nose(0.125) * storm.radius * sheet.scale);
                markers.label(WorldLabel::bare(&kind.name, linear(kind.color), sheet.layer), cloud, Dir2::NEG_Y);
            }
        }
    }
}

impl Route {
    /// Solid along the lanes, and dotted off them.
    pub fn paint(&self, sheet: &Sheet, is_taken: bool, markers: &mut Markers) {
        let color = markers.palette.player.with_alpha(if is_taken { 1.0 } else { UNCHOSEN });
        let (ui, last) = (markers.screen.ui_scale(), self.points.len() - 2);
        for (index, leg) in self.points.windows(2).enumerate() {
            let (from, to) = (sheet.to_screen(leg[0]), sheet.to_screen(leg[1]));
            if index == 0 || index == last {
                let reach = from.length() + markers.screen.size.length();
                sheet.paint_route(&[from.move_towards(to, reach), from], color, markers);
            } else {
                markers.painter.on(sheet.layer).line(from, to, ROUTE * ui, color);
            }
        }
    }
}
