//! The map beside a contract board, with the way that the chosen job goes.

use crate::map::{Sheet, Ways};
use bevy::prelude::*;
use farhaul_core::{Body, Chart, Counter, Landmark, Objective, Place, Player, Setup, Wares};
use farhaul_draw::{Frame, Layer, Markers, Menu, Translated, WorldLabel};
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
    catalog: Res<Translated>,
    time: Res<Time<Real>>,
    mut ways: Ways,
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
    ways.refresh();
    ways.paint_ground(&sheet, &mut markers);
    for (leg, (&from, stop)) in way.iter().zip(&stops).enumerate() {
        let routes = ways.routes(from, stop);
        routes
            .iter()
            .for_each(|route| route.paint(&sheet, Ways::is_taken(route, &routes, ways.chosen()), &mut markers));
        let words: Vec<_> = routes.iter().rev().filter_map(|route| Some(ways.describe(route)?.0)).collect();
        if leg == 0 && !words.is_empty() {
            let foot = Rect::from_center_size(room.center().with_y(room.min.y), Vec2::ZERO);
            markers.tags.cover_with(Layer::Menu);
            markers.label(WorldLabel::bare(words.join("   ·   "), palette.detail(), Layer::Menu), foot, Dir2::Y);
        }
    }
    sheet.paint_places(&entries, (player.position, player.heading), &catalog, &mut markers);
}
