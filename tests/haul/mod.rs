//! Crates on the rover, the ground that they are carried over, and the door at the end.

mod arrival;
mod crates;
mod deliveries;
mod figures;
mod ground;
mod terms;

use crate::support::Game;
use crate::support::modded::content_of;
use bevy::prelude::*;
use farhaul_core::{CargoHold, Whereabouts};

/// A bare sphere of 60 m with a hut a quarter of the way round, and whatever else these fields give it.
fn ball(fields: &str) -> String {
    format!(
        r#"(name: "Ball", radius: 60, gravity: 9, pad: (latitude: 0, longitude: 0),
        sites: [(id: "hut", site: "cache", at: (latitude: 0, longitude: 90))], {fields})"#
    )
}

/// A game that starts on the planet `ball`, facing east along the equator.
fn on(planet: &str, scene: &str, files: &[(&str, &str)]) -> Game {
    let scene = format!(
        r#"(ship: "courier", procedural: false, places: [Planet(id: "ball", at: (0, 0))],
        start: Planet(id: "ball", latitude: 0, longitude: 5, heading: 0.25), {scene})"#
    );
    let own = [
        ("planets/ball.ron", planet),
        ("scenes/s.ron", &scene),
        ("commodities/box.ron", r##"(name: "Box", color: "#ffffff", price: 100)"##),
    ];
    Game::of(&content_of(&[&own, files].concat()), "s")
}

impl Game {
    /// Crates on the rover, and dropped on this planet.
    fn load(&mut self) -> (usize, usize) {
        let (hold, place) = (self.ship::<CargoHold>().clone(), self.get::<Whereabouts>().place().unwrap().id.clone());
        (hold.on_rover().count(), hold.dropped_on(&place).count())
    }

    pub fn condition(&mut self, commodity: &str) -> f32 {
        self.ship::<CargoHold>().condition(&farhaul_content::Id::new(commodity))
    }

    /// Where each crate's body is, in the order that they were spawned.
    fn crate_positions(&mut self) -> Vec<Vec3> {
        let mut bodies = self.all::<(&farhaul_core::SimId, &Transform), With<farhaul_globe::LooseBody>>();
        bodies.sort_by_key(|(id, _)| **id);
        bodies.into_iter().map(|(_, pose)| pose.translation).collect()
    }

    /// Swerves at full speed until the straps have gone, and a crate has.
    #[track_caller]
    fn spill(&mut self) {
        use farhaul_content::Action::{Thrust, TurnLeft};
        self.hold(&[Thrust], 200);
        assert!((0..600).any(|_| {
            self.hold(&[Thrust, TurnLeft], 1);
            self.load().1 > 0
        }));
    }
}
