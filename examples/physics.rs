//! Flight and collisions alone, with the flight law's constants tuned live.

use bevy::prelude::*;
use farhaul_content::Rgb;
use farhaul_core::{Body, CorePlugin, Hull, Player, Rock, SimIds};
use farhaul_draw::{DrawPlugin, Hint, Readout, ViewSet};
use farhaul_input::ControlsPlugin;
use farhaul_math::{Position, Rand, nose};
use farhaul_physics::{PhysicsPlugin, PhysicsViewPlugin};
use std::sync::Arc;

fn main() -> Result {
    App::new()
        .add_plugins((DefaultPlugins, CorePlugin::base_game("open_space")?, DrawPlugin, ControlsPlugin))
        .add_plugins((PhysicsPlugin, PhysicsViewPlugin))
        .add_systems(Startup, scatter_rocks)
        .add_systems(Update, tune.in_set(ViewSet::Overlay))
        .run();
    Ok(())
}

/// Anything with a `Body` and a `Contour` collides, and `Rock::bundle` gives both.
fn scatter_rocks(mut commands: Commands, mut ids: ResMut<SimIds>) {
    let mut rand = Rand::chacha(1);
    for index in 1..400 {
        let position = Position::default() + nose(index as f32 * 0.382) * (200.0 + 260.0 * (index as f32).sqrt());
        let (rock, radius) = (Rock { color: Rgb([150, 138, 150]), ore: None, damage: 0.0 }, rand.between(20.0, 110.0));
        commands.spawn(rock.bundle(ids.next_id(), Body { position, ..default() }, radius, &mut rand));
    }
}

fn tune(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut hull: Single<&mut Hull, With<Player>>,
    mut readout: ResMut<Readout>,
) {
    use KeyCode::{Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8};
    let factor =
        |less, more| ((f32::from(keys.pressed(more)) - f32::from(keys.pressed(less))) * time.delta_secs()).exp();
    let flight = &mut Arc::make_mut(&mut hull.0).flight;
    flight.max_thrust = (flight.max_thrust * factor(Digit1, Digit2)).clamp(0.01, 3.0);
    flight.max_velocity = (flight.max_velocity * factor(Digit3, Digit4)).clamp(1.0, 40.0);
    flight.drag = (flight.drag * factor(Digit5, Digit6).powf(0.02)).clamp(0.8, 1.0);
    flight.turn_rate = (flight.turn_rate * factor(Digit7, Digit8)).clamp(0.001, 0.05);

    readout.title = "Physics".into();
    readout.subtitle = format!(
        "max_thrust {:.2}\nmax_velocity {:.1}\ndrag {:.3}\nturn_rate {:.4}",
        flight.max_thrust, flight.max_velocity, flight.drag, flight.turn_rate
    );
    let hints = [("1 2", "max_thrust"), ("3 4", "max_velocity"), ("5 6", "drag"), ("7 8", "turn_rate")];
    readout.hints.extend(hints.map(|(keys, text)| Hint::new(keys, text)));
}
