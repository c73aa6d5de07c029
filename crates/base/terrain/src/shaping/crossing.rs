//! The ways across a river or a ridge.

use super::{BarrierForm, Shaping};
use crate::Terrain;
use glam::{Mat3, Quat, Vec2, Vec3};

/// Metres of straight, level ground before each end, and before a ramp.
const APPROACH: f32 = 8.0;
const RUN_UP: f32 = 22.0;
/// The same for one that is built later, on ground that was not shaped for it.
const SHORT_APPROACH: f32 = 5.0;
const SHORT_RUN_UP: f32 = 18.0;
/// Metres: the length of a piece of deck, its thickness, and how far it stands proud of the ground.
const PIECE: f32 = 3.5;
const THICKNESS: f32 = 0.3;
const PROUD: f32 = 0.03;
/// Metres: a rail's thickness and height.
const RAIL: Vec2 = Vec2::new(0.25, 1.1);
/// A ramp's pieces, each with its length in metres and its rise in metres a metre. The first eases the way up.
const RAMP: [(f32, f32); 3] = [(2.0, 0.1), (2.0, 0.2), (2.5, 0.3)];

/// How a barrier is crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CrossingKind {
    /// Wide, with rails.
    Bridge,
    /// A bridge that is little wider than a rover, with none.
    Plank,
    /// Down the banks and through the shallows.
    Ford,
    /// A jump, from one side only.
    Ramp,
    /// A level gap.
    Pass,
    /// A narrow shelf that climbs and leans.
    Ledge,
    /// A platform on a cable, between two towers. Nothing of it is solid.
    Lift,
}

impl CrossingKind {
    /// Whether a load is as safe on it as on a road.
    pub fn is_safe(self) -> bool {
        matches!(self, Self::Bridge | Self::Pass | Self::Lift)
    }

    /// Metres across.
    pub fn width(self) -> f32 {
        match self {
            Self::Plank => 3.2,
            Self::Ledge | Self::Ramp | Self::Lift => 4.5,
            Self::Bridge => 5.6,
            Self::Ford | Self::Pass => 7.0,
        }
    }
}

/// One way across a barrier.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Crossing {
    /// How it crosses.
    pub kind: CrossingKind,
    /// Its middle, at the height of its ends.
    pub middle: Vec3,
    /// The level unit vector along it. A ramp is jumped this way.
    pub ahead: Vec3,
    /// Metres from the middle to firm ground at each end.
    pub half_span: f32,
    /// Metres from the middle to the brink.
    pub(super) half_gap: f32,
    pub(super) is_over_ridge: bool,
    /// Metres that it rises for each metre along.
    grade: f32,
    /// Metres of straight way before each end.
    approach: f32,
}

/// A box that is part of a crossing. Its y is up, and its z lies along the way.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Slab {
    /// Its middle.
    pub centre: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// Its sides, in metres.
    pub size: Vec3,
    /// Whether it is a rail, and not driven on.
    pub is_rail: bool,
}

impl Crossing {
    /// Metres along a ramp's deck.
    pub const RAMP_LENGTH: f32 = RAMP[0].0 + RAMP[1].0 + RAMP[2].0;

    /// One on ground that was not shaped for it, which rises `grade` metres a metre. A ramp's lip is `half_span`
    /// metres before its middle.
    pub fn built(kind: CrossingKind, middle: Vec3, ahead: Vec3, half_span: f32, grade: f32) -> Self {
        /// Metres beyond a ramp's gap at which the ground is firm.
        const BRINK: f32 = 2.4;
        let (brink, approach) = if kind == CrossingKind::Ramp { (BRINK, SHORT_RUN_UP) } else { (0.0, SHORT_APPROACH) };
        let (half_gap, half_span) = (half_span, half_span + brink);
        Self { kind, middle, ahead, half_span, half_gap, is_over_ridge: false, grade, approach }
    }

    /// It faces from `near` toward the barrier.
    pub(super) fn over(shaping: &Shaping, near: Vec3, kind: CrossingKind, terrain: &Terrain) -> Option<Self> {
        let near = near.normalize_or_zero() * terrain.radius();
        let feet = shaping.barriers.iter().filter_map(|barrier| Some((barrier, barrier.line.nearest(near)?)));
        let (barrier, (middle, along)) = feet.min_by(|a, b| a.1.0.distance(near).total_cmp(&b.1.0.distance(near)))?;
        let across = middle.cross(along).try_normalize()?;
        let half_gap = barrier.half_width(terrain) + terrain.facet_size();
        Some(Self {
            kind,
            middle,
            ahead: if across.dot(middle - near) < 0.0 { -across } else { across },
            half_span: half_gap + terrain.facet_size(),
            half_gap,
            is_over_ridge: barrier.form == BarrierForm::Ridge,
            grade: 0.0,
            approach: if kind == CrossingKind::Ramp { RUN_UP } else { APPROACH },
        })
    }

    /// Metres from its middle line to each side.
    pub(crate) fn half_width(&self) -> f32 {
        self.kind.width() / 2.0
    }

    /// Metres from the middle to where the way to it and from it is straight.
    pub fn reach(&self) -> f32 {
        self.half_span + self.approach
    }

    /// Metres to the right of its middle (x), and along it (y).
    pub fn locate(&self, point: Vec3) -> Vec2 {
        let (up, radius) = self.middle.normalize_and_length();
        let point = point.normalize_or(up);
        Vec2::new(point.dot(self.ahead.cross(up)), libm::atan2f(point.dot(self.ahead), point.dot(up))) * radius
    }

    /// The point so many metres along its middle line, at the height of its ends.
    pub fn along(&self, metres: f32) -> Vec3 {
        let (radius, angle) = (self.middle.length(), metres / self.middle.length());
        let level = self.middle * libm::cosf(angle) + self.ahead * radius * libm::sinf(angle);
        level * (1.0 + self.grade * metres.clamp(-self.half_span, self.half_span) / radius)
    }

    /// Whether a point is within some metres of it, or of the straight way to it.
    pub fn is_beside(&self, point: Vec3, metres: f32) -> bool {
        let bounds = Vec2::new(self.half_width(), self.reach()) + metres;
        point.dot(self.middle) > 0.0 && self.locate(point).abs().cmple(bounds).all()
    }

    /// Its deck's distance from the planet's centre, if it has one over or under a point.
    pub fn deck_at(&self, point: Vec3) -> Option<f32> {
        let at = self.locate(point);
        if at.x.abs() > self.half_width() || at.y.abs() > self.reach() {
            return None;
        }
        let mut pieces = self.profile().into_iter().filter(|[from, to]| (from.x..=to.x).contains(&at.y));
        let line = self.middle.length() + self.grade * at.y;
        pieces.next().map(|[from, to]| line + from.lerp(to, (at.y - from.x) / (to.x - from.x)).y)
    }

    /// Where each piece of deck begins and ends: metres along (x) and up (y).
    fn profile(&self) -> Vec<[Vec2; 2]> {
        match self.kind {
            CrossingKind::Bridge | CrossingKind::Plank => {
                let pieces = (2.0 * self.half_span / PIECE).ceil();
                let end = |piece: u32| Vec2::new((2.0 * piece as f32 / pieces - 1.0) * self.half_span, PROUD);
                (0..pieces as u32).map(|piece| [end(piece), end(piece + 1)]).collect()
            }
            CrossingKind::Ramp => {
                let mut end = Vec2::new(-self.half_gap - Self::RAMP_LENGTH, 0.0);
                let mut lay = |(run, rise): (f32, f32)| {
                    let from = end;
                    end += Vec2::new(run, run * rise);
                    [from, end]
                };
                RAMP.map(&mut lay).into()
            }
            _ => Vec::new(),
        }
    }

    /// What is built there, if anything.
    pub fn slabs(&self) -> Vec<Slab> {
        let mut slabs = Vec::new();
        for ends in self.profile() {
            let [from, to] = ends.map(|end| self.along(end.x) * (1.0 + end.y / self.middle.length()));
            let (top, (back, length)) = (from.midpoint(to), (from - to).normalize_and_length());
            let right = top.cross(back).normalize();
            let up = back.cross(right);
            let rotation = Quat::from_mat3(&Mat3::from_cols(right, up, back));
            let size = Vec3::new(self.kind.width(), THICKNESS, length);
            slabs.push(Slab { centre: top - up * THICKNESS / 2.0, rotation, size, is_rail: false });
            for side in [-1.0, 1.0].into_iter().filter(|_| self.kind == CrossingKind::Bridge) {
                let centre = top + right * side * self.half_width() + up * RAIL.y / 2.0;
                slabs.push(Slab { centre, rotation, size: RAIL.extend(length), is_rail: true });
            }
        }
        slabs
    }
}
