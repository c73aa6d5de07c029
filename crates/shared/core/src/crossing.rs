//! What lies between two neighbouring suns: a current each way, and perhaps a storm.

use crate::place::Place;
use crate::setup::Setup;
use crate::storms::StormCloud;
use bevy::prelude::*;
use farhaul_content::{Content, Storm};
use farhaul_math::{Position, Rand, closest_on_segment, lerp, mix_text, sin_t};
use std::ops::Range;

/// Units between suns that are neighbours.
const NEIGHBOURS: Range<f32> = 18_000.0..46_000.0;
/// A current's ends are this many units short of each sun, and this many to its right, in line with the sun's well.
const MOUTH: Vec2 = Vec2::new(5000.0, 2400.0);
/// Units that its middle bows out further.
const BOW: (f32, f32) = (300.0, 1500.0);
/// Units that it winds to either side, and from one bend to the next but one.
const WINDING: f32 = 420.0;
const WAVELENGTH: f32 = 11_000.0;
const POINTS: usize = 32;
/// Shares of the way between the suns at which a storm may lie.
const STORM_ALONG: (f32, f32) = (0.38, 0.62);
/// Units that it drifts to either side, and the steps that it takes to come back.
const STORM_SWING: f32 = 4200.0;
const STORM_STEPS: (f32, f32) = (8000.0, 13_000.0);

pub(crate) struct Crossing {
    pub currents: [Current; 2],
    /// At the middle of its swing, with the way that it swings and the steps that takes.
    storm: Option<(StormCloud, Vec2, u64)>,
}

/// A stream that runs from one sun to another.
pub struct Current {
    from: Position,
    /// To the other sun.
    span: Vec2,
    /// Along its middle, from the first sun.
    points: [Vec2; POINTS],
}

impl Crossing {
    pub fn between(a: &Place, b: &Place, setup: &Setup, content: &Content) -> Option<Self> {
        let span = Some(b.position - a.position).filter(|span| NEIGHBOURS.contains(&span.length()))?;
        let number = mix_text(mix_text(setup.seed, a.id.as_str()), b.id.as_str());
        let rand = &mut Rand::chacha(number);
        let currents = [Current::new(a.position, span, rand), Current::new(b.position, -span, rand)];
        let is_stormy = rand.chance(content.tuning.frontier.storm_chance);
        let at = a.position + span * rand.between(STORM_ALONG.0, STORM_ALONG.1);
        let (swing, steps) = (span.perp().normalize() * STORM_SWING, rand.between(STORM_STEPS.0, STORM_STEPS.1) as u64);
        let kind = content.pick(rand, |storm: &Storm| storm.weight).filter(|_| is_stormy);
        let storm = kind.map(|(id, kind)| StormCloud { kind: id.clone(), at, radius: kind.radius.roll(rand), number });
        let is_clear_of_home =
            |storm: &StormCloud| (at - setup.home()).length() > content.tuning.danger.home_radius + storm.radius;
        Some(Self { currents, storm: storm.filter(is_clear_of_home).map(|storm| (storm, swing, steps)) })
    }

    pub fn storm_at(&self, age: u64) -> Option<StormCloud> {
        let (storm, swing, steps) = self.storm.as_ref()?;
        let turns = ((storm.number % steps + age % steps) % steps) as f32 / *steps as f32;
        Some(StormCloud { at: storm.at + *swing * sin_t(turns), ..storm.clone() })
    }
}

impl Current {
    fn new(from: Position, span: Vec2, rand: &mut Rand) -> Self {
        let ((along, length), bow, phase) = (span.normalize_and_length(), rand.between(BOW.0, BOW.1), rand.random());
        let points = std::array::from_fn(|index| {
            let share = index as f32 / (POINTS - 1) as f32;
            let ahead = lerp(MOUTH.x, length - MOUTH.x, share);
            let right = MOUTH.y + sin_t(share / 2.0) * (bow + WINDING * sin_t(phase + ahead / WAVELENGTH));
            along * ahead - along.perp() * right
        });
        Self { from, span, points }
    }

    /// The suns that it runs from and to.
    pub fn suns(&self) -> [Position; 2] {
        [self.from, self.from + self.span]
    }

    /// Points along its middle, from its start.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Position> + '_ {
        self.points.iter().map(|&point| self.from + point)
    }

    /// From a point to its middle, and the way that it runs there; if that is within some units.
    pub fn nearest(&self, to: Position, within: f32) -> Option<(Vec2, Vec2)> {
        let at = to - self.from;
        if closest_on_segment(at, Vec2::ZERO, self.span).distance(at) > MOUTH.y + BOW.1 + WINDING + within {
            return None;
        }
        let legs = self.points.windows(2).map(|leg| (closest_on_segment(at, leg[0], leg[1]) - at, leg[1] - leg[0]));
        let (inward, along) = legs.min_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()))?;
        (inward.length() < within).then(|| (inward, along.normalize()))
    }
}
