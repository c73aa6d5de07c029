//! The families of floor plan. Each gives circles for rooms and lines for corridors, joined by construction.

use bevy::prelude::*;
use farhaul_content::{Layout, Purpose};
use farhaul_math::{Rand, nose, turned};

/// Units.
const DOCK_RADIUS: f32 = 168.0;
const ROOM_RADII: (f32, f32) = (112.0, 132.0);

#[derive(Clone, Copy)]
pub(super) struct Chamber {
    pub centre: Vec2,
    /// The circle that is sure to be floor.
    pub radius: f32,
    pub purpose: Purpose,
    pub is_cavern: bool,
}

#[derive(Default)]
pub(super) struct Plan {
    pub chambers: Vec<Chamber>,
    pub corridors: Vec<(Vec2, Vec2)>,
    /// The radius of a corridor that runs right round the origin.
    pub ring: Option<f32>,
}

impl Plan {
    pub fn new(layout: Layout, rand: &mut Rand) -> Self {
        let mut services = Purpose::SERVICES;
        rand.shuffle(&mut services);
        let mut plan = Self::default();
        match layout {
            Layout::Ring => plan.ring(services, rand),
            Layout::Spine => plan.spine(services, rand),
            Layout::HollowRock => plan.hollow_rock(services, rand),
            _ => plan.cluster(services, rand),
        }
        let quarter_turns = rand.below(4) as f32 / 4.0;
        let turn = |point: &mut Vec2| *point = turned(*point, quarter_turns).round();
        plan.chambers.iter_mut().for_each(|chamber| turn(&mut chamber.centre));
        plan.corridors.iter_mut().flat_map(|(from, to)| [from, to]).for_each(turn);
        plan
    }

    fn hall(&mut self, centre: Vec2, radius: f32, is_cavern: bool) {
        self.chambers.push(Chamber { centre, radius, purpose: Purpose::Hall, is_cavern });
    }

    /// Adds a room at the end of a corridor that runs `length` from `from` to its edge, and returns its centre.
    fn bud(&mut self, from: Vec2, heading: f32, length: f32, purpose: Purpose, rand: &mut Rand) -> Vec2 {
        let radius = if purpose == Purpose::Dock { DOCK_RADIUS } else { rand.between(ROOM_RADII.0, ROOM_RADII.1) };
        let centre = from + nose(heading) * (length + radius);
        self.chambers.push(Chamber { centre, radius, purpose, is_cavern: false });
        self.corridors.push((from, centre));
        centre
    }

    fn ring(&mut self, services: [Purpose; 4], rand: &mut Rand) {
        let radius = rand.between(240.0, 262.0);
        self.ring = Some(radius);
        self.hall(Vec2::ZERO, 110.0, false);
        self.corridors.push((nose(0.0) * radius, nose(0.5) * radius));
        for (hour, purpose) in [0.0, 5.0, 10.0, 14.0, 19.0].into_iter().zip([Purpose::Dock].into_iter().chain(services))
        {
            self.bud(nose(hour / 24.0) * radius, hour / 24.0, 118.0, purpose, rand);
        }
    }

    fn spine(&mut self, services: [Purpose; 4], rand: &mut Rand) {
        let (spacing, stagger) = (rand.between(400.0, 440.0), rand.between(0.0, 110.0));
        self.bud(Vec2::ZERO, 0.75, 215.0, Purpose::Dock, rand);
        for (index, service) in services.into_iter().enumerate() {
            let (pair, side) = ((index / 2) as f32, (index % 2) as f32);
            let door = Vec2::X * (30.0 + pair * spacing + side * stagger);
            self.bud(door, side / 2.0, rand.between(105.0, 135.0), service, rand);
        }
        let end = Vec2::X * (spacing + stagger + 380.0);
        self.corridors.push((Vec2::ZERO, end));
        self.hall(end, 110.0, false);
    }

    fn cluster(&mut self, [first, second, third, fourth]: [Purpose; 4], rand: &mut Rand) {
        self.hall(Vec2::ZERO, 120.0, false);
        self.bud(Vec2::ZERO, 0.0, 200.0, Purpose::Dock, rand);
        for (side, near, far) in [(1.0, first, second), (-1.0, third, fourth)] {
            let heading = side * rand.between(0.28, 0.34);
            let centre = self.bud(Vec2::ZERO, heading, 295.0, near, rand);
            let bend = if rand.chance(0.5) { 0.04 } else { -0.12 };
            self.bud(centre, heading + side * bend, 320.0, far, rand);
        }
    }

    fn hollow_rock(&mut self, services: [Purpose; 4], rand: &mut Rand) {
        let radius = rand.between(230.0, 270.0);
        self.hall(Vec2::ZERO, radius, true);
        for (index, purpose) in [Purpose::Dock].into_iter().chain(services).enumerate() {
            let heading = (index as f32 + rand.between(-0.1, 0.1)) / 5.0;
            self.bud(nose(heading) * radius * 0.8, heading, radius * 0.35 + 85.0, purpose, rand);
        }
    }
}
