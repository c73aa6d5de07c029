//! The map beside a contract board, with the way that the chosen job goes.

use crate::map::Sheet;
use bevy::prelude::*;
use farhaul_core::{Body, Catalog, Chart, Counter, Landmark, Objective, Place, Player, Setup, Wares};
use farhaul_draw::{Frame, Layer, Markers, Menu};
use farhaul_math::{Bounds, Position};
use std::sync::Arc;

/// The share of the room that a route takes, and the fewest units that the room shows.
const FILL: f32 = 0.62;
const LEAST_VIEW: f32 = 7000.0;
/// The decay rate, a second, with which the view goes from one route to the next.
const EASING: f32 = 9.0;

pub(crate) fn paint(
    menu: Res<Menu>,
    counter: Res<Counter>,
    player: Single<&Body, With<Player>>,
    landmarks: Query<&Landmark>,
    chart: Res<Chart>,
    objective: Res<Objective>,
    setup: Res<Setup>,
    catalog: Res<Catalog>,
    time: Res<Time<Real>>,
    mut markers: Markers,
    // Units from the ship to the middle of the view, and units to a pixel.
    mut view: Local<Option<Vec3>>,
) {
    let focus = menu.on_screen().filter(|(page, _)| page.frame == Frame::Board).map(|(_, row)| row);
    let (Some(Wares::Contracts(postings)), Some(focus), Some(room)) = (&counter.0, focus, menu.picture()) else {
        *view = None;
        return;
    };
    let stages = postings.get(focus).into_iter().flat_map(|posting| &posting.mission.stages);
    let find = |id| landmarks.iter().map(|it| &it.0).find(|place| place.id == id);
    let mut stops: Vec<&Arc<Place>> = stages.filter_map(|stage| find(stage.place.clone()?)).collect();
    stops.dedup_by_key(|place| &place.id);
    let mut way: Vec<Position> = vec![player.position];
    for stop in &stops {
        let from = way[way.len() - 1];
        way.push(from + stop.aim_from(from));
    }
    let bounds = Bounds::around(way.iter().map(|&point| point - player.position));
    let wanted =
        bounds.centre().extend(((bounds.size() / FILL).max(Vec2::splat(LEAST_VIEW)) / room.size()).max_element());
    let view = view.get_or_insert(wanted);
    view.smooth_nudge(&wanted, EASING, time.delta_secs());

    let sheet = Sheet {
        centre: player.position + view.truncate(),
        origin: room.center(),
        scale: view.z.recip(),
        layer: Layer::Menu,
    };
    let uncharted = stops.iter().copied().filter(|stop| chart.find(&stop.id).is_none());
    let (mut entries, palette) = (sheet.entries(chart.places().chain(uncharted), &markers), *markers.palette);
    for entry in &mut entries {
        let (stop, goal) =
            (stops.iter().position(|it| it.id == entry.place.id), objective.iter().find(|it| it.is_at(entry.place)));
        entry.ring = stop.map(|_| palette.player);
        entry.at = stop.filter(|_| !entry.place.is_solid()).map_or(entry.at, |stop| sheet.to_screen(way[stop + 1]));
        // So that jobs that go the same way can be chosen.
        entry.detail = goal.map(|goal| (goal.mission.title.clone(), palette.info));
    }
    entries.sort_by_key(|entry| entry.ring.is_none());
    sheet.paint_ground(&entries, &setup, &catalog, &mut markers);
    sheet.paint_route(&Vec::from_iter(way.iter().map(|&point| sheet.to_screen(point))), &mut markers);
    sheet.paint_places(&entries, (player.position, player.heading), &catalog, &mut markers);
}
