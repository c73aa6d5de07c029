//! Ships, what they shoot and what they carry.

use crate::check::At;
use crate::record::record;
use crate::{Content, Id, Livery, Part, Rgb};
use glam::Vec2;
use std::sync::Arc;

record! {
    /// A hull, from ships/.
    Ship {
        /// Shown to players.
        name: String,
        /// The polygon that collides, in units, with its nose toward +y.
        outline: Vec<Vec2>,
        /// How it flies.
        flight: Flight = Flight::default(),
        /// Its drawing. With none, the outline is drawn.
        art: Vec<Part> [0, 256] = Vec::new(),
        /// Its colours.
        livery: Livery = Livery::default(),
        /// Tonnes. It matters only in collisions.
        mass: f32 [0.1, 100000] = 20.0,
        /// Damage that the hull can take.
        hull: f32 [1, 100000] = 100.0,
        /// Damage that the shield takes first.
        shield: f32 [0, 100000] = 60.0,
        /// Crates that the hold takes.
        cargo: u32 [0, 10000] = 12,
        /// Its gun, if not the default one.
        weapon: Option<Id<Weapon>> = None,
        /// How often traders fly it, against other hulls; 0 for never.
        traffic: f32 [0, 1000] = 0.0,
        /// Multiplies the range from which it draws in loose cargo.
        scoop: f32 [0, 10] = 1.0,
        /// Multiplies the range from which it puts places on the map.
        sensors: f32 [0.1, 5] = 1.0,
        /// How it is sold; it is not if left out.
        sale: Option<crate::Sale> = None,
    } then check_outline
}

impl Ship {
    /// Units from its centre to its furthest corner.
    pub fn radius(&self) -> f32 {
        self.outline.iter().map(|corner| corner.length()).fold(0.0, f32::max)
    }

    /// Its own gun, or the default one.
    pub fn gun<'a>(&self, content: &'a Content) -> Option<&'a Arc<Weapon>> {
        content.get(self.weapon.as_ref().unwrap_or(&content.tuning.defaults.weapon))
    }

    /// The middle of its back edge, where the flame leaves.
    pub fn exhaust(&self) -> Vec2 {
        let hull = farhaul_nav::Polygon::new(self.outline.clone());
        let bounds = hull.bounds();
        let behind = Vec2::new(bounds.centre().x, bounds.min.y - 1.0);
        let ahead = Vec2::new(behind.x, bounds.max.y + 1.0);
        behind.lerp(ahead, hull.crossings(behind, ahead).fold(1.0, f64::min) as f32)
    }

    /// Units from tail to nose.
    pub fn length(&self) -> f32 {
        farhaul_math::Bounds::around(self.outline.iter().copied()).size().y
    }

    fn check_outline(&self, at: &At) {
        super::art::check_outline(&self.outline, &at.field("outline"));
        if !(2.0..=600.0).contains(&self.radius()) {
            let message = format!("this outline reaches {} units from (0, 0)", self.radius());
            at.field("outline").advise(message, "keep its furthest corner from 2 to 600 units away");
        }
    }
}

record! {
    /// The constants of the flight law. All are for one step of 1/60 s.
    Flight with defaults {
        /// How much the throttle rises or falls.
        thrust_step: f32 [0.000001, 100] = 0.02,
        /// The highest throttle, in units a step added to the velocity.
        max_thrust: f32 [0.000001, 100] = 0.3,
        /// The cap on speed, in units a step.
        max_velocity: f32 [0.001, 200] = 8.0,
        /// Multiplies the velocity; 1 means no drag.
        drag: f32 [0.01, 1] = 0.98,
        /// Turns.
        turn_rate: f32 [0.0001, 0.25] = 0.01,
        /// What braking takes off the speed; half of `max_thrust` if left out.
        brake: Option<f32> [0.000001, 100] = None,
        /// Multiplies `max_thrust` and `max_velocity` at full cruise.
        cruise_factor: f32 [1, 20] = 6.0,
    }
}

impl Flight {
    /// What braking takes off the speed each step.
    pub fn braking(&self) -> f32 {
        self.brake.unwrap_or(self.max_thrust / 2.0)
    }
}

record! {
    /// A gun, from weapons/.
    Weapon {
        /// Shown to players.
        name: String,
        /// Damage from one shot.
        damage: f32 [0, 100000],
        /// Steps between shots.
        reload: u32 [1, 3600],
        /// Units a step, added to the ship's own velocity.
        speed: f32 [1, 500],
        /// Steps that a shot lasts.
        life: u32 [1, 600],
        /// Shots in one volley.
        shots: u32 [1, 16] = 1,
        /// Turns between the outermost shots of a volley.
        spread: f32 [0, 0.5] = 0.0,
        /// Turns off the nose within which the player's gun aims itself at a foe.
        swivel: f32 [0, 0.5] = 0.03,
        /// Turns a step by which a shot steers after the foe that it was aimed at.
        homing: f32 [0, 0.1] = 0.0,
        /// The share of damage that passes through a shield.
        pierce: f32 [0, 1] = 0.0,
        /// Multiplies damage to rocks.
        mining: f32 [0, 100] = 1.0,
        /// The shot's colour.
        color: Rgb,
        /// What it sounds like, if not the usual sound for a shot.
        sound: Option<Id<crate::Sound>> = None,
    }
}
