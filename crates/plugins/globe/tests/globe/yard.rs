//! One planet with one vehicle on it.

use crate::support::{self, Play};
use bevy::prelude::*;
use farhaul_globe::{Globe, GlobePlugin, LooseBody, Motion, Shape, Vehicle, VehicleControls, VehicleState};

/// Metres along a crate's side.
pub const CRATE: f32 = 0.8;

#[derive(Deref, DerefMut)]
pub struct Yard {
    #[deref]
    pub app: App,
    pub globe: Globe,
    pub planet: Entity,
    pub rover: Entity,
}

/// Hills of up to `slope` metres a metre, on a planet of 60 m.
pub fn hills(slope: f32) -> Globe {
    Globe::new(60.0, |at| slope * 6.0 * ops::sin(10.0 * at.x + 1.0) * ops::cos(10.0 * at.z))
}

pub fn controls(change: impl FnOnce(&mut VehicleControls)) -> VehicleControls {
    let mut controls = VehicleControls::default();
    change(&mut controls);
    controls
}

impl Yard {
    /// The vehicle stands on top of the planet, facing -z.
    pub fn new(hertz: f64, globe: Globe, vehicle: Vehicle) -> Self {
        let mut app = support::app(hertz, GlobePlugin::default());
        let planet = app.spawn(globe.clone());
        let rover = app.spawn((vehicle, vehicle.stand(&globe, Vec3::Y, Vec3::NEG_Z), ChildOf(planet)));
        app.update();
        Self { app, globe, planet, rover }
    }

    pub fn on(globe: Globe) -> Self {
        Self::new(60.0, globe, Vehicle::default())
    }

    pub fn add(&mut self, bundle: impl Bundle) -> Entity {
        self.app.spawn((bundle, ChildOf(self.planet)))
    }

    /// Changes the vehicle's components.
    pub fn set(&mut self, bundle: impl Bundle) {
        self.app.insert(self.rover, bundle);
    }

    pub fn put(&mut self, point: Vec3, forward: Vec3) {
        self.set((self.get::<Vehicle>(self.rover).stand(&self.globe, point, forward), Motion::default()));
    }

    /// Holds a throttle and a lock for some seconds, and returns the speed at the end.
    pub fn drive(&mut self, throttle: f32, steer: f32, seconds: f32) -> f32 {
        self.set(controls(|it| (it.throttle, it.steer) = (throttle, steer)));
        self.play(seconds);
        self.get::<Motion>(self.rover).linear.length()
    }

    /// Stacks crates in the tray, six to a layer.
    pub fn load(&mut self, count: u32) -> Vec<Entity> {
        let (pose, deck) = (self.pose(), self.get::<Vehicle>(self.rover).deck_height);
        let stack = |index: u32| {
            let cell = UVec3::new(index % 2, index / 6, index / 2 % 3).as_vec3() + Vec3::new(-0.5, 0.5, -1.0);
            let place = Transform::from_translation(cell * (CRATE + 0.02) + Vec3::Y * deck);
            self.add((LooseBody::new(Shape::Cuboid(Vec3::splat(CRATE)), 30.0), pose * place))
        };
        (0..count).map(stack).collect()
    }

    pub fn aboard(&self, crates: &[Entity]) -> usize {
        let inside = |body: &&Entity| {
            let at = self.pose().compute_affine().inverse().transform_point3(self.at(**body));
            at.y > 0.0 && at.xz().length() < 2.0
        };
        crates.iter().filter(inside).count()
    }

    pub fn pose(&self) -> Transform {
        *self.get(self.rover)
    }

    pub fn state(&self) -> &VehicleState {
        self.get(self.rover)
    }

    pub fn at(&self, body: Entity) -> Vec3 {
        self.get::<Transform>(body).translation
    }

    /// Metres over the ground.
    pub fn height(&self, body: Entity) -> f32 {
        self.at(body).length() - self.globe.terrain().radius_at(self.at(body))
    }

    /// The cosine of the vehicle's tilt from the zenith.
    pub fn uprightness(&self) -> f32 {
        self.pose().up().dot(self.pose().translation.normalize())
    }
}
