//! Hulls, and how they fly.

use crate::{Livery, Model, Part, Picture, Sale, Weapon};
use farhaul_loader::{At, Id, Kind, record};
use farhaul_math::Bounds;
use farhaul_nav::Polygon;
use glam::{Vec2, Vec3};

/// The limits, in units, on how far an outline reaches from its centre.
const SMALLEST_RADIUS: f32 = 2.0;
const LARGEST_RADIUS: f32 = 600.0;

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
        /// Solid pieces that stand on the drawing, at 10 units to the metre.
        model: Option<Id<Model>> = None,
        /// Shown in an outfitter's list instead of its model.
        icon: Option<Id<Picture>> = None,
        /// Where further flames leave, besides the one from the middle of its back edge.
        nozzles: Vec<Vec2> [0, 8] = Vec::new(),
        /// Whether it is a creature, which swims and has no flame.
        is_alive: bool = false,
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
        /// Multiplies the reach of its lamp.
        lamp: f32 [0.1, 5] = 1.0,
        /// Multiplies the strength of its tow line.
        line: f32 [0.1, 10] = 1.0,
        /// Multiplies what a current adds to its pace.
        sail: f32 [0.1, 3] = 1.0,
        /// Multiplies how long a swing through a well lasts.
        keel: f32 [0.1, 10] = 1.0,
        /// Multiplies how fast its gun cools.
        cooling: f32 [0.1, 10] = 1.0,
        /// Divides what storms and flares do to it.
        lining: f32 [0.1, 10] = 1.0,
        /// Divides the range from which it is seen with its lamp off.
        stealth: f32 [0.1, 10] = 1.0,
        /// Multiplies how often it can drop a decoy.
        decoys: f32 [0.1, 10] = 1.0,
        /// How it is sold; it is not if left out.
        sale: Option<Sale> = None,
    } then check_outline
}

impl Kind for Ship {
    const FOLDER: &'static str = "ships";
    const NOUN: &'static str = "ship";
}

impl Ship {
    /// Units from its centre to its furthest corner.
    pub fn radius(&self) -> f32 {
        self.outline.iter().map(|corner| corner.length()).fold(0.0, f32::max)
    }

    /// The middle of its back edge, where the flame leaves.
    pub fn exhaust(&self) -> Vec2 {
        let hull = Polygon::new(self.outline.clone());
        let bounds = hull.bounds();
        let behind = Vec2::new(bounds.centre().x, bounds.min.y - 1.0);
        let ahead = Vec2::new(behind.x, bounds.max.y + 1.0);
        behind.lerp(ahead, hull.crossings(behind, ahead).fold(1.0, f64::min) as f32)
    }

    /// Units from tail to nose.
    pub fn length(&self) -> f32 {
        Bounds::around(self.outline.iter().copied()).size().y
    }

    fn check_outline(&self, at: &At) {
        super::art::check_outline(&self.outline, &at.field("outline"));
        let reach = f64::from(LARGEST_RADIUS);
        self.nozzles.iter().for_each(|nozzle| at.field("nozzles").bound(nozzle, -reach, reach));
        if !(SMALLEST_RADIUS..=LARGEST_RADIUS).contains(&self.radius()) {
            let message = format!("this outline reaches {} units from (0, 0)", self.radius());
            let help = format!("keep its furthest corner from {SMALLEST_RADIUS} to {LARGEST_RADIUS} units away");
            at.field("outline").fault(message, help);
        } else if let Some(model) = self.model.as_ref().and_then(|id| at.catalog().get(id)) {
            self.doubt_mesh(model, &at.field("model"));
        }
    }

    /// Other programs have other units and axes.
    fn doubt_mesh(&self, model: &Model, at: &At) {
        /// How many times larger than its outline a model may be, how many times smaller, and how much taller than wide.
        const LARGEST: f32 = 3.0;
        const SMALLEST: f32 = 8.0;
        const TALLEST: f32 = 1.1;
        let corners = || model.triangles().flat_map(|(corners, _)| corners);
        let (Some(least), Some(greatest)) = (corners().reduce(Vec3::min), corners().reduce(Vec3::max)) else { return };
        let (size, wanted) = (greatest - least, 2.0 * self.radius() / Model::UNITS_IN_SPACE);
        if !(wanted / SMALLEST..wanted * LARGEST).contains(&size.max_element()) {
            let message = format!(
                "this model is {:.2} m across, and the ship's outline is about {wanted:.1}",
                size.max_element()
            );
            at.warn(message, "scale it; a metre of the model is 10 units of the outline");
        } else if size.z > TALLEST * size.truncate().max_element() {
            at.warn(
                "this model is taller than it is long, so it may be standing on end",
                "in Blender, point its nose along +Y, and export with +Y Up on",
            );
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

    /// Units a step under full thrust. Drag may hold a ship below its cap.
    pub fn top_speed(&self) -> f32 {
        (self.max_thrust / (1.0 - self.drag)).min(self.max_velocity) * self.drag
    }

    /// The same at full cruise.
    pub fn cruise_speed(&self) -> f32 {
        self.top_speed() * self.cruise_factor
    }
}
