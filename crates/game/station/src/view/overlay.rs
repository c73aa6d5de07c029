//! The route and the HUD on foot.

use super::InteriorCamera;
use crate::Walker;
use crate::routines::Resident;
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Avatar, CargoHold, Clock, Mode, Objective, Player, Wallet, credits_text};
use farhaul_draw::{Gauge, Hint, Layer, Painter, Palette, Readout, Translated, ViewSet, showing};

/// Units: the spacing and radius of the route's dots, and the radius of the ring at its end.
const ROUTE_DOTS: (f32, f32) = (10.0, 1.4);
const GOAL_RING: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (paint_route, fill_readout).run_if(showing(Mode::Station)).in_set(ViewSet::World));
}

fn paint_route(
    player: Single<&Walker, With<Avatar>>,
    camera: Res<InteriorCamera>,
    clock: Res<Clock>,
    palette: Res<Palette>,
    mut painter: ResMut<Painter>,
) {
    let corners = player.route().map(|corner| camera.to_screen(corner));
    let points: Vec<Vec2> = [camera.to_screen(player.drawn(&clock))].into_iter().chain(corners).collect();
    if let [_, .., goal] = points[..] {
        let (canvas, scale) = (painter.on(Layer::Trails), camera.lens.scale);
        canvas.dotted(&points, ROUTE_DOTS.0 * scale, ROUTE_DOTS.1 * scale, palette.player);
        canvas.ring(goal, GOAL_RING * scale, 2.0, palette.player);
    }
}

fn fill_readout(
    player: Option<Single<&Walker, With<Avatar>>>,
    camera: Res<InteriorCamera>,
    catalog: Res<Translated>,
    palette: Res<Palette>,
    wallet: Res<Wallet>,
    hold: Single<&CargoHold, With<Player>>,
    objective: Res<Objective>,
    residents: Query<&Resident>,
    mut readout: ResMut<Readout>,
) {
    let Some(layout) = &camera.layout else { return };
    let room = player.and_then(|player| layout.room_at(player.position));
    readout.title = layout.place.name.clone();
    readout.subtitle = catalog.shown(room.map_or(&layout.culture.name, |(_, room)| &room.name)).into();
    readout.corner = credits_text(&catalog, wallet.credits);
    readout.gauges = vec![Gauge::crates(&catalog, &hold, &palette)];
    let is_marked = residents.iter().any(|resident| objective.wants(&layout.place, &resident.marks()));
    readout.hints.extend([
        Hint::bound(&catalog, &[Action::Up, Action::Left, Action::Down, Action::Right], "key.walk"),
        Hint::bound(&catalog, &[Action::Run], "key.run"),
        Hint::new(catalog.text("key.click"), catalog.text("key.go_there")),
        Hint::bound(&catalog, &[Action::Autopilot], if is_marked { "key.to_marker" } else { "key.to_ship" }),
        Hint::bound(&catalog, &[Action::Interact], "key.talk"),
    ]);
}
