//! How a rover moves.
//!
//! It keeps a position and a heading vector, never angles, so the poles are like anywhere else. The heading
//! lies in the plane across gravity and is carried along by the smallest rotation, so bumps cannot steer
//! it and the rover cannot end up on its roof.

use bevy::prelude::*;
use farhaul_content::{Action, Liquid, Rover as Spec, Surface};
use farhaul_core::{Intent, STEPS_PER_SECOND};
use farhaul_math::{TAU, approach, lerp};
use farhaul_terrain::{carry, gravity_at, tangent_toward};

/// Seconds in a step.
const STEP: f32 = 1.0 / STEPS_PER_SECOND;
/// Shares of orbital speed: the plain top speed, the most that anything gives, and the most straight up.
/// Escape takes 1.41.
const PLAIN_LIMIT: f32 = 0.8;
const SPEED_LIMIT: f32 = 1.3;
const CLIMB_LIMIT: f32 = 0.65;
/// The furthest from the centre that anything throws it, in planet radii. Further out, a boost would be an escape.
pub(crate) const CEILING: f32 = 2.5;
/// The least m/s over the ground with which a geyser throws the rover.
const GEYSER_SHOVE: f32 = 3.0;
/// Metres that the ground between the wheels may rise above them.
pub(crate) const BELLY_CLEARANCE: f32 = 0.25;
/// m/s² of rolling resistance with no throttle.
const COASTING: f32 = 4.0;
/// The share of top speed left in water or lava.
const WADING: f32 = 0.45;
/// Multiplies grip on a frozen sea, and while braking into a turn.
const ICE_GRIP: f32 = 0.3;
const DRIFT_GRIP: f32 = 0.4;
/// The m/s² that engines are rated for. They work harder on a heavier world, so hills can still be climbed.
const RATED_GRAVITY: f32 = 9.0;

/// The player's rover.
#[derive(Component, Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Rover {
    /// From the planet's centre to the ground between its wheels, when they are down.
    pub position: Vec3,
    /// m/s.
    pub velocity: Vec3,
    /// Level, whatever the ground does.
    heading: Vec3,
    up: Vec3,
    /// Seconds since the wheels last touched.
    air_time: f32,
    /// The position, forward and up of one step ago, for drawing.
    pub(crate) previous: [Vec3; 3],
    /// From -1 at full left lock to 1 at full right.
    pub(crate) steer: f32,
    /// Metres that the wheels have rolled, wrapped to stay precise.
    pub(crate) rolled: f32,
    /// Metres that the body has sunk on its springs, and how fast it is sinking.
    pub(crate) squat: Vec2,
    /// m/s sideways.
    pub(crate) slip: f32,
    /// 0 to 1.
    pub(crate) charge: f32,
    pub(crate) boosting: bool,
    /// At 1 it must be recalled.
    pub(crate) heat: f32,
}

/// Everything else that a step depends on.
pub(crate) struct Surroundings<'a> {
    pub surface: &'a Surface,
    pub spec: &'a Spec,
    pub crates: u32,
    /// Spheres to hit besides the surface's props.
    pub buildings: &'a [(Vec3, f32)],
    pub on_geyser: bool,
}

/// The ground under the wheels.
struct Footing {
    radius: f32,
    normal: Vec3,
}

/// m/s on the flat, without boost.
pub(crate) fn top_speed(surface: &Surface, spec: &Spec) -> f32 {
    spec.top_speed.min(PLAIN_LIMIT * surface.planet.orbital_speed())
}

impl Rover {
    /// At rest on the ground under `point`.
    pub(crate) fn placed(surface: &Surface, spec: &Spec, point: Vec3, forward: Vec3) -> Self {
        let (position, heading) = (surface.terrain.ground_at(point), tangent_toward(point, forward));
        let (velocity, up, air_time, previous, steer, rolled, squat, slip, boosting, heat) = Default::default();
        let mut rover = Self {
            position,
            heading,
            velocity,
            up,
            air_time,
            previous,
            steer,
            rolled,
            squat,
            slip,
            charge: 1.0,
            boosting,
            heat,
        };
        let footing = rover.footing(surface, spec);
        (rover.position, rover.up) = (position.normalize() * footing.radius, footing.normal);
        rover.previous = rover.pose();
        rover
    }

    /// The unit vector along its body.
    pub fn forward(&self) -> Vec3 {
        self.along(self.up)
    }

    /// The unit vector through its roof: square to the ground on land, and against gravity in the air.
    pub fn up(&self) -> Vec3 {
        self.up
    }

    /// Whether its wheels touch the ground.
    pub fn grounded(&self) -> bool {
        self.air_time == 0.0
    }

    /// Whether one that was read from a file could be driven.
    pub(crate) fn is_sound(&self) -> bool {
        let is_level = self.heading.dot(self.position.normalize_or_zero()).abs() < 0.1;
        self.position.length() >= 10.0 && self.heading.is_normalized() && self.up.is_normalized() && is_level
    }

    pub(crate) fn pose(&self) -> [Vec3; 3] {
        [self.position, self.forward(), self.up]
    }

    /// The heading, pitched to lie in the plane with this normal.
    fn along(&self, normal: Vec3) -> Vec3 {
        let zenith = self.position.normalize();
        (self.heading * zenith.dot(normal) - zenith * self.heading.dot(normal)).normalize_or(self.heading)
    }

    fn footing(&self, surface: &Surface, spec: &Spec) -> Footing {
        let (zenith, middle) = (self.position.normalize(), surface.terrain.radius_at(self.position));
        let (ahead, right) = (self.heading * spec.wheelbase / 2.0, self.heading.cross(zenith) * spec.track / 2.0);
        let wheels = [ahead + right, ahead - right, -ahead - right, right - ahead];
        let wheels = wheels.map(|wheel| surface.terrain.ground_at(zenith * middle + wheel));
        let level = wheels.iter().map(|wheel| wheel.length()).sum::<f32>() / 4.0;
        let normal = (wheels[0] - wheels[2]).cross(wheels[1] - wheels[3]).normalize_or(zenith);
        Footing { radius: level.max(middle - BELLY_CLEARANCE), normal }
    }

    pub(crate) fn step(&mut self, intent: &mut Intent, around: &Surroundings) {
        let Surroundings { surface, spec, .. } = *around;
        self.previous = self.pose();
        let (zenith, footing) = (self.position.normalize(), self.footing(surface, spec));
        let height = self.position.length() - footing.radius;
        let gravity = gravity_at(self.position, surface.planet.radius, surface.planet.gravity);
        self.air_time = if height < spec.suspension { 0.0 } else { self.air_time + STEP };
        self.steer = approach(self.steer, intent.turn.clamp(-1.0, 1.0), 6.0 * STEP);
        self.use_boost(intent, spec);

        let liquid = surface.sea_at(self.position).map(|sea| sea.liquid).filter(|_| self.grounded());
        self.heat =
            (self.heat + if liquid == Some(Liquid::Lava) { STEP } else { -STEP / 2.0 } / spec.heat_time).max(0.0);
        self.velocity += gravity * STEP;
        let lean = if self.grounded() {
            if self.roll(intent, around, footing.normal, gravity, liquid) && height < 0.02 {
                // Held by the brakes, it does not move at all, so it can neither creep nor shake.
                self.velocity = Vec3::ZERO;
            }
            footing.normal
        } else {
            self.fly(intent, spec, zenith, height / surface.planet.radius)
        };
        let orbital = surface.planet.orbital_speed();
        let kick = match () {
            _ if around.on_geyser => orbital.min(22.0) * CLIMB_LIMIT,
            _ if self.grounded() && intent.take(Action::Jump) => self.velocity.dot(zenith).max(0.0) + spec.jump,
            _ => f32::MIN,
        };
        // Thrown straight up, it could come down on the next eruption for ever.
        if around.on_geyser && self.velocity.reject_from_normalized(zenith).length() < GEYSER_SHOVE {
            self.velocity = self.velocity.project_onto_normalized(zenith) + self.heading * GEYSER_SHOVE;
        }
        let climb = self.velocity.dot(zenith);
        let to_ceiling = (2.0 * (surface.planet.radius / self.position.length() - 1.0 / CEILING)).max(0.0).sqrt();
        self.velocity += zenith * (climb.max(kick).min(CLIMB_LIMIT.min(to_ceiling) * orbital) - climb);
        self.velocity = self.velocity.clamp_length_max(SPEED_LIMIT * orbital);
        self.up = self.up.lerp(lean, if self.grounded() { 0.25 } else { 0.06 }).normalize();
        if self.velocity != Vec3::ZERO {
            self.travel(around);
        }
        self.squat.y += (-140.0 * self.squat.x - 11.0 * self.squat.y) * STEP;
        self.squat.x = (self.squat.x + self.squat.y * STEP).clamp(-spec.suspension / 2.0, spec.suspension / 2.0);
    }

    fn use_boost(&mut self, intent: &Intent, spec: &Spec) {
        let asked = intent.holds(Action::Boost);
        self.boosting = asked && self.charge > 0.0;
        let recharge = f32::from(!asked && self.grounded()) / spec.boost_recharge;
        self.charge =
            (self.charge + STEP * if self.boosting { -1.0 / spec.boost_time } else { recharge }).clamp(0.0, 1.0);
    }

    fn turn(&mut self, turns_a_second: f32) {
        if self.steer != 0.0 {
            self.heading = Quat::from_axis_angle(self.position.normalize(), -self.steer * turns_a_second * TAU * STEP)
                * self.heading;
        }
    }

    /// Engine, brakes and tyres. True if they hold the rover still.
    fn roll(
        &mut self,
        intent: &Intent,
        around: &Surroundings,
        normal: Vec3,
        gravity: Vec3,
        liquid: Option<Liquid>,
    ) -> bool {
        let Surroundings { surface, spec, crates, .. } = *around;
        let (top, speed) = (top_speed(surface, spec), self.velocity.dot(self.along(normal)));
        // It can pivot slowly on the spot, and steers less sharply at speed.
        let lock = lerp(0.4, 1.0, (speed.abs() / 4.0).min(1.0)) * lerp(1.0, 0.72, (speed.abs() / top).min(1.0));
        self.turn(spec.steering * lock * if speed < -0.5 { -1.0 } else { 1.0 });

        let forward = self.along(normal);
        let right = forward.cross(normal);
        let (mut speed, downhill) = (self.velocity.dot(forward), gravity.dot(forward));
        let grip = surface.kind.grip * if liquid == Some(Liquid::Ice) { ICE_GRIP } else { 1.0 };
        let load = spec.mass / (spec.mass + crates as f32 * spec.crate_mass);
        let boost = if self.boosting { spec.boost } else { 1.0 };
        let power =
            spec.acceleration * load * boost * grip.clamp(0.7, 1.0) * (surface.planet.gravity / RATED_GRAVITY).max(1.0);
        let wading = if matches!(liquid, Some(Liquid::Water | Liquid::Lava)) { WADING } else { 1.0 };
        let bogged =
            1.0 - surface.kind.softness * (0.35 * self.steer.abs() + (-downhill / gravity.length()).max(0.0)).min(0.6);
        let pull =
            |speed: f32, limit: f32| power * (1.0 - (speed.max(0.0) / (limit * wading * bogged)).powi(2)).max(-1.5);

        let (braking, driving) = (intent.holds(Action::Brake), intent.holds(Action::Thrust) || self.boosting);
        let slowing = |rate: f32| (rate * load * grip.min(1.0) + (downhill * speed.signum()).max(0.0)) * STEP;
        speed = match (driving, braking) {
            (true, false) if speed > -0.5 => speed + pull(speed, top * boost) * STEP,
            (false, true) if speed < 0.5 => speed - pull(-speed, spec.reverse_speed.min(top)) * STEP,
            (false, false) => approach(speed, 0.0, slowing(COASTING)),
            _ => approach(speed, 0.0, slowing(spec.braking)),
        };
        let drift = if braking && self.steer != 0.0 { DRIFT_GRIP } else { 1.0 };
        self.slip = approach(
            self.velocity.dot(right),
            0.0,
            (spec.grip * grip * drift * load + gravity.dot(right).abs()) * STEP,
        );
        self.velocity = forward * speed + right * self.slip + normal * self.velocity.dot(normal);
        self.rolled = (self.rolled + speed * STEP) % (TAU * spec.wheel_radius);
        speed == 0.0 && self.slip == 0.0 && self.velocity.dot(normal) <= 0.0 && self.velocity.length() < 1.0
    }

    /// Air control and drag. `altitude` is in planet radii. Returns the up that the body leans toward.
    fn fly(&mut self, intent: &Intent, spec: &Spec, zenith: Vec3, altitude: f32) -> Vec3 {
        self.turn(spec.steering * spec.air_control);
        self.slip = 0.0;
        self.velocity += self.heading * f32::from(self.boosting) * spec.acceleration * spec.air_control * STEP;
        // Drag across gravity grows with time and height, so no orbit lasts; a straight fall feels none.
        let drag = (0.04 * self.air_time + 3.0 * (altitude - 0.15).max(0.0)).min(2.0);
        self.velocity -= self.velocity.reject_from_normalized(zenith) * drag * STEP;
        zenith + self.heading * intent.held.axis(Action::Brake, Action::Thrust) * 0.3 * spec.air_control
    }

    /// Moves by the velocity, then out of any prop, then out of the ground.
    fn travel(&mut self, around: &Surroundings) {
        const BOUNCE: f32 = 0.25;
        /// m/s at which it slips round a prop that it is driving into, where the tyres' grip would pin it.
        const SIDESTEP: f32 = 3.0;
        let Surroundings { surface, spec, buildings, .. } = *around;
        let before = self.position.normalize();
        self.position += self.velocity * STEP;
        let props = surface.props.iter().map(|prop| (prop.position, prop.radius(), SIDESTEP));
        for (centre, radius, sidestep) in props.chain(buildings.iter().map(|&(centre, radius)| (centre, radius, 0.0))) {
            let (away, reach) = (self.position - centre, radius + spec.track * 0.55);
            if away.length_squared() < reach * reach && radius > 0.0 {
                // Pushing level rather than up keeps the rover from climbing trees.
                let outward = away.reject_from_normalized(before).normalize_or(-self.heading);
                let right = self.heading.cross(before);
                let blocking = outward.dot(self.heading).abs() * f32::from(self.velocity.dot(outward) < 0.0);
                self.position += outward * (reach - away.length())
                    + right * right.dot(outward).signum() * sidestep * blocking * STEP;
                self.velocity -= outward * self.velocity.dot(outward).min(0.0) * (1.0 + BOUNCE);
            }
        }
        let zenith = self.position.normalize();
        self.heading = carry(self.heading, before, zenith).reject_from_normalized(zenith).normalize();
        self.up = carry(self.up, before, zenith);
        let footing = self.footing(surface, spec);
        if self.position.length() < footing.radius {
            let sinking = self.velocity.dot(footing.normal).min(0.0);
            self.position = zenith * footing.radius;
            self.velocity -= footing.normal * sinking;
            self.squat.y -= (sinking + 0.2).min(0.0) * 0.6;
        }
    }
}
