//! Flies a ship to a place: the autopilot of `farhaul_flight`, with Farhaul's rules for docking.

use crate::lookout::keep_out;
use farhaul_content::{Action, Flight, SpaceTuning};
use farhaul_core::{Body, Contour, Drive, Hull, Intent, Passage, Place};
use farhaul_flight::{Autopilot, Berth, Hazard};

/// The ship being flown.
pub(crate) struct Craft<'a> {
    pub body: &'a Body,
    pub drive: &'a Drive,
    /// At the pace that it has now.
    pub flight: Flight,
    pub radius: f32,
    pub tuning: &'a SpaceTuning,
}

impl<'a> Craft<'a> {
    pub fn new(
        hull: &Hull,
        passage: &Passage,
        body: &'a Body,
        drive: &'a Drive,
        contour: &Contour,
        tuning: &'a SpaceTuning,
    ) -> Self {
        Self { body, drive, flight: passage.figures(&hull.flight), radius: contour.radius(), tuning }
    }

    /// Whether it is slow enough and near enough to dock.
    pub fn has_reached(&self, target: &Place) -> bool {
        let slow = self.body.velocity.length() < self.flight.max_velocity * self.tuning.dock_speed;
        let there = self.berth_at(target).gap() <= self.tuning.dock_range;
        slow && (there || !target.is_solid() && target.gap(self.body.position) < 0.0)
    }

    /// The intent for the next step, which docks once it can.
    pub fn steer(&self, autopilot: &mut Autopilot, target: &Place, hazards: &[Hazard]) -> Intent {
        let mut intent = self.steer_to(autopilot, &self.berth_at(target), hazards);
        if target.port().is_some() && self.has_reached(target) {
            intent.press(Action::Interact);
        }
        intent
    }

    pub fn steer_to(&self, autopilot: &mut Autopilot, berth: &Berth, hazards: &[Hazard]) -> Intent {
        let (law, state) = (Drive::law(&self.flight, self.tuning), self.drive.state(self.body));
        let craft =
            farhaul_flight::Craft::new(law, state, self.body.velocity).with_cruise_refused(self.drive.inhibited);
        let controls = autopilot.steer(&craft, berth, hazards);
        let mut intent = Intent::default();
        intent.turn = controls.turn;
        intent.held.set(Action::Thrust, controls.thrust);
        intent.held.set(Action::Brake, controls.brake);
        intent.held.set(Action::Cruise, controls.cruise);
        intent
    }

    pub fn berth_at(&self, target: &Place) -> Berth {
        let at = target.aim_from(self.body.position);
        let mut berth = Berth::new(at, keep_out(target) + self.radius, self.tuning.dock_range);
        berth.cruise_clearance = self.tuning.cruise_clearance;
        berth
    }
}
