//! A station alone, with the grid, the search and the path to the mouse shown over it.

use bevy::prelude::*;
use farhaul_core::{Avatar, CorePlugin, Launch, SimSet};
use farhaul_draw::{DrawPlugin, Hint, Layer, Painter, Palette, Readout, Screen, ViewSet};
use farhaul_input::ControlsPlugin;
use farhaul_nav::Search;
use farhaul_station::{Interior, InteriorCamera, SpawnCrowd, StationPlugin, StationViewPlugin, Walker};

fn main() -> Result {
    // With no physics there is nowhere to launch to.
    let stay = |mut launches: ResMut<Messages<Launch>>| launches.clear();
    App::new()
        .add_plugins((DefaultPlugins, CorePlugin::base_game("harbor_ring")?, DrawPlugin, ControlsPlugin))
        .add_plugins((StationPlugin, StationViewPlugin))
        .add_systems(FixedUpdate, stay.in_set(SimSet::End))
        .add_systems(Update, (keys, draw_grid, draw_search).chain().in_set(ViewSet::Overlay))
        .run();
    Ok(())
}

fn keys(
    keys: Res<ButtonInput<KeyCode>>,
    walkers: Query<(), With<Walker>>,
    mut crowds: MessageWriter<SpawnCrowd>,
    mut readout: ResMut<Readout>,
) {
    if keys.just_pressed(KeyCode::KeyC) {
        crowds.write(SpawnCrowd(100));
    }
    readout.subtitle += &format!("\n{} people", walkers.count());
    readout.hints.extend([Hint::new("Mouse", "Search"), Hint::new("G", "Grid"), Hint::new("C", "Crowd")]);
}

fn draw_grid(
    interior: Res<Interior>,
    camera: Res<InteriorCamera>,
    keys: Res<ButtonInput<KeyCode>>,
    palette: Res<Palette>,
    mut painter: ResMut<Painter>,
    mut hidden: Local<bool>,
) {
    *hidden ^= keys.just_pressed(KeyCode::KeyG);
    let (map, canvas) = (interior.map(), painter.on(Layer::Places));
    for cell in map.grid().cells().filter(|&cell| !*hidden && map.grid().is_free(cell)) {
        let at = camera.to_screen(map.centre_of(cell));
        canvas.rect(at - 0.7, at + 0.7, palette.text.with_alpha(0.2));
    }
}

/// Blue lines join the jump points that A* reached, white is its path, and green the same straightened.
fn draw_search(
    interior: Res<Interior>,
    camera: Res<InteriorCamera>,
    screen: Res<Screen>,
    palette: Res<Palette>,
    player: Single<&Walker, With<Avatar>>,
    mut painter: ResMut<Painter>,
) {
    let Some(cursor) = screen.cursor else { return };
    let (map, canvas, mut search) = (interior.map(), painter.on(Layer::Trails), Search::default());
    let goal = map.nearest_reachable(player.position, camera.to_interior(cursor));
    let route = [vec![player.position], map.route(&mut search, player.position, goal).unwrap_or_default()].concat();
    let drawn = |cell| camera.to_screen(map.centre_of(cell));
    for (point, parent) in search.explored() {
        canvas.line(drawn(point), drawn(parent), 1.0, palette.info.with_alpha(0.3));
        canvas.disc(drawn(point), 2.5, palette.info);
    }
    search.path().windows(2).for_each(|leg| canvas.line(drawn(leg[0]), drawn(leg[1]), 1.5, palette.text));
    route.windows(2).for_each(|leg| canvas.line(camera.to_screen(leg[0]), camera.to_screen(leg[1]), 3.0, palette.gain));
}
