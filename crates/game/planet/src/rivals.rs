//! The other rovers in a race, and the run against the clock from which its medals are set.

use crate::driver::{Bearing, Driver, Manner};
use crate::landed::Landed;
use crate::race::is_through;
use crate::rover::{Rover, STEP};
use bevy::ecs::query::QueryData;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use farhaul_core::{Avatar, SimId, SimIds};
use farhaul_globe::{Conditions, GlobePlugin, Motion, VehicleControls, VehicleState};
use farhaul_terrain::layout::Way;
use farhaul_terrain::tangent_toward;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// Each rival's share of the best pace, and the metres to the right of the player that it starts.
const RIVALS: [(f32, f32); 2] = [(0.86, -3.6), (0.68, 3.6)];
/// Metres within which, and the m/s below which, one is jammed against another.
const JOSTLING: (f32, f32) = (3.3, 4.0);
/// The m/s at which one that is stuck winches itself on.
const WINCH_SPEED: f32 = 3.5;
/// Steps after which a trial is given up.
const LONGEST_TRIAL: u32 = 4 * 60 * 60;

/// A rover that races by itself.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rival {
    /// Which of them it is.
    pub number: usize,
    /// Gates passed.
    pub gate: usize,
    pace: f32,
    driver: Driver,
    /// Its pose a step ago, for drawing.
    #[serde(skip)]
    pub previous: Transform,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Racer {
    rival: &'static mut Rival,
    pose: &'static Transform,
    state: &'static VehicleState,
    motion: &'static mut Motion,
    controls: &'static mut VehicleControls,
    conditions: &'static mut Conditions,
}

impl Rival {
    fn new(number: usize, pace: f32, previous: Transform) -> Self {
        Self { number, gate: 0, pace, driver: Driver::by(Way::Short), previous }
    }
}

impl RacerItem<'_, '_> {
    /// Two that want the same line would lean on each other for ever, so this one backs off.
    fn give_way(&mut self, mut others: impl Iterator<Item = Vec3>) {
        let is_in_the_way = |other: Vec3| {
            let toward = other - self.pose.translation;
            toward.length() < JOSTLING.0 && toward.dot(*self.pose.forward()) > -JOSTLING.0 / 2.0
        };
        if self.motion.linear.length() < JOSTLING.1 && others.any(is_in_the_way) {
            (self.controls.throttle, self.controls.steer, self.controls.brake) = (-1.0, 0.0, false);
        }
    }

    fn drive(&mut self, gates: &[Vec3], landed: &Landed) {
        let position = self.pose.translation - self.pose.up() * landed.vehicle.wheel_radius;
        self.rival.previous = *self.pose;
        self.rival.gate += usize::from(gates.get(self.rival.gate).is_some_and(|&gate| is_through(gate, position)));
        *self.conditions = landed.conditions(landed.going(position), &landed.spec);
        let Some(&gate) = gates.get(self.rival.gate) else {
            *self.controls = default();
            return;
        };
        let (forward, velocity, is_grounded) = (*self.pose.forward(), self.motion.linear, self.state.is_grounded());
        let (now, manner) = (Bearing { position, forward, velocity, is_grounded }, Manner::racing(self.rival.pace));
        let decision = self.rival.driver.drive(gate, None, now, &manner, landed, &self.conditions);
        *self.controls = decision.controls;
        if let Some(peg) = decision.winch {
            self.motion.linear = landed.reeling(position, velocity, peg, WINCH_SPEED, 0.0);
        }
    }
}

/// The pose of a vehicle on the grid, so many metres to the right of a point.
fn on_grid(landed: &Landed, start: Vec3, gate: Vec3, right: f32) -> Transform {
    let ahead = tangent_toward(start, gate);
    landed.vehicle.stand(&landed.globe, start + ahead.cross(start.normalize()) * right, ahead)
}

pub(crate) fn line_up(commands: &mut Commands, landed: &Landed, start: Vec3, ids: &mut SimIds) {
    let Some(gate) = landed.next_gate() else { return };
    for (number, (pace, right)) in RIVALS.into_iter().enumerate() {
        let pose = on_grid(landed, start, gate, right);
        commands.spawn((ids.next_id(), Rival::new(number, pace, pose), landed.vehicle, pose, ChildOf(landed.entity)));
    }
}

/// They leave when the race is over.
pub(crate) fn race(
    mut commands: Commands,
    mut rivals: Query<(Entity, Racer)>,
    player: Single<&Rover, With<Avatar>>,
    landed: Res<Landed>,
) {
    let field: Vec<_> = rivals.iter().map(|(_, it)| (it.rival.number, it.pose.translation)).collect();
    for (entity, mut rival) in &mut rivals {
        match &landed.race {
            None => commands.entity(entity).despawn(),
            Some(_) if landed.is_counting_down() => {}
            Some(race) => {
                rival.drive(&landed.surface.sites[race.site].gates, &landed);
                let number = rival.rival.number;
                let betters = field.iter().filter(|(other, _)| *other < number).map(|(_, at)| *at);
                rival.give_way(betters.chain([player.position]));
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedRival(Rival, Vec3, Quat, Vec3);

impl SavedRival {
    pub fn all(world: &mut World) -> Vec<Self> {
        let mut rivals = world.query::<(&SimId, &Rival, &Transform, &Motion)>();
        let rivals = rivals.iter(world).sort::<&SimId>();
        rivals
            .map(|(_, rival, pose, motion)| Self(rival.clone(), pose.translation, pose.rotation, motion.linear))
            .collect()
    }

    pub fn put_back(saved: Vec<Self>, commands: &mut Commands, landed: &Landed, ids: &mut SimIds) {
        for Self(rival, at, turn, velocity) in saved.into_iter().filter(|it| it.2.is_normalized()).take(RIVALS.len()) {
            let (pose, motion) =
                (Transform::from_translation(at).with_rotation(turn), Motion::new(velocity, Vec3::ZERO));
            let rival = Rival { previous: pose, ..rival };
            commands.spawn((ids.next_id(), rival, landed.vehicle, pose, motion, ChildOf(landed.entity)));
        }
    }
}

/// The driver's own run of a course in the first rover, on a copy of the planet. It is run a little at a time during
/// the countdown, so that it stalls no frame.
pub(crate) struct Trial {
    world: World,
    landed: Box<Landed>,
    gates: Vec<Vec3>,
    steps: u32,
    is_over: bool,
}

impl Trial {
    pub fn new(
        of: &Landed,
        site: usize,
        spec: std::sync::Arc<farhaul_content::Rover>,
        content: &farhaul_content::Content,
    ) -> Self {
        let mut app = App::new();
        app.add_plugins(GlobePlugin::default())
            .edit_schedule(FixedUpdate, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()))
            .init_resource::<Time>();
        let (mut world, site) = (std::mem::take(app.world_mut()), &of.surface.sites[site]);
        world.resource_mut::<Time>().advance_by(Duration::from_secs_f32(STEP));
        let ground = (of.natural.clone(), of.works.clone());
        let landed = Landed::spawn(&mut world.commands(), of.place.clone(), ground, spec, content);
        let start = site.position + tangent_toward(site.position, site.gates[0]) * (site.model.radius + 2.0);
        let pose = on_grid(&landed, start, site.gates[0], 0.0);
        world.flush();
        world.spawn((Rival::new(0, 1.0, pose), landed.vehicle, pose, ChildOf(landed.entity)));
        Self { world, landed: Box::new(landed), gates: site.gates.clone(), steps: 0, is_over: false }
    }

    /// Runs up to this many more steps, and returns how many it has taken in all.
    pub fn run(&mut self, steps: u32) -> u32 {
        let mut racers = self.world.query::<Racer>();
        for _ in 0..steps {
            let Some(mut racer) = racers.single_mut(&mut self.world).ok().filter(|_| !self.is_over) else { break };
            racer.drive(&self.gates, &self.landed);
            self.steps += 1;
            self.is_over = racer.rival.gate == self.gates.len() || self.steps == LONGEST_TRIAL;
            self.world.run_schedule(FixedUpdate);
        }
        self.steps
    }
}
