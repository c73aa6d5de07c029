//! A tiny planet alone, whose kind, radius and gravity change live.

use bevy::prelude::*;
use farhaul_content::PlanetKind;
use farhaul_core::{Catalog, CorePlugin, Launch, SimSet};
use farhaul_draw::{DrawPlugin, Hint, Layer, Painter, Palette, Readout, Tag, Tags, ViewSet};
use farhaul_input::ControlsPlugin;
use farhaul_planet::{GlobeCamera, Landed, PlanetPlugin, PlanetViewPlugin, Reshape, Rover};
use farhaul_terrain::{Spherical, gravity_at};

fn main() -> Result {
    // With no physics there is nowhere to launch to.
    let stay = |mut launches: ResMut<Messages<Launch>>| launches.clear();
    App::new()
        .add_plugins((DefaultPlugins, CorePlugin::base_game("mossfall")?, DrawPlugin, ControlsPlugin))
        .add_plugins((PlanetPlugin, PlanetViewPlugin))
        .add_systems(FixedUpdate, stay.in_set(SimSet::End))
        .add_systems(Update, (change, draw_frame).in_set(ViewSet::Overlay))
        .run();
    Ok(())
}

fn change(
    keys: Res<ButtonInput<KeyCode>>,
    catalog: Res<Catalog>,
    mut landed: ResMut<Landed>,
    mut reshapes: MessageWriter<Reshape>,
    mut readout: ResMut<Readout>,
) {
    use KeyCode::{Digit1, Digit2, Digit3, Digit4, KeyK, KeyN};
    let factor = |less, more| 1.25f32.powi(i32::from(keys.just_pressed(more)) - i32::from(keys.just_pressed(less)));
    let mut planet = landed.surface().planet.clone();
    if keys.just_pressed(KeyK) {
        let mut kinds = catalog.all::<PlanetKind>().map(|(id, _)| id).cycle();
        planet.kind = kinds.find(|&id| Some(id) == planet.kind.as_ref()).and(kinds.next()).cloned();
        // The pad and sites were placed for the old ground, so let the generator place new ones.
        (planet.pad, planet.sites, planet.scatter) = (None, Vec::new(), true);
    }
    let radius = (planet.radius * factor(Digit1, Digit2)).clamp(25.0, 250.0);
    (planet.relief, planet.radius) = (planet.relief * (radius / planet.radius), radius);
    planet.gravity = (planet.gravity * factor(Digit3, Digit4)).clamp(1.0, 25.0);
    if keys.just_pressed(KeyN) {
        landed.steps += (landed.surface().kind.sky.day * 60.0 / 8.0) as u64;
    }
    readout.subtitle += &format!("\nradius {:.0} m\ngravity {:.1} m/s²", planet.radius, planet.gravity);
    let hints = [("K", "Kind"), ("1 2", "Radius"), ("3 4", "Gravity"), ("N", "Later"), ("T", "Tangents")];
    readout.hints.extend(hints.map(|(keys, text)| Hint::new(keys, text)));
    if planet != landed.surface().planet {
        reshapes.write(Reshape(planet));
    }
}

fn draw_frame(
    rover: Single<&Rover>,
    landed: Res<Landed>,
    camera: Res<GlobeCamera>,
    keys: Res<ButtonInput<KeyCode>>,
    palette: Res<Palette>,
    mut painter: ResMut<Painter>,
    mut tags: ResMut<Tags>,
    mut shown: Local<bool>,
) {
    *shown ^= keys.just_pressed(KeyCode::KeyT);
    let (at, planet) = (Spherical::from_cartesian(rover.position), &landed.surface().planet);
    let arrows = [
        ("east", at.east() * 4.0, palette.danger),
        ("south", at.south() * 4.0, palette.gain),
        ("up", rover.position.normalize() * 4.0, palette.info),
        ("gravity", gravity_at(rover.position, planet.radius, planet.gravity) / 2.0, palette.player),
    ];
    for (name, arrow, color) in arrows.into_iter().filter(|_| *shown) {
        let (Some(from), Some(to)) = (camera.to_screen(rover.position), camera.to_screen(rover.position + arrow))
        else {
            continue;
        };
        painter.on(Layer::Overlay).line(from, to, 3.0, color);
        tags.push(Tag::name(name, to + (to - from).normalize_or_zero() * 22.0, color));
    }
}
