//! What a walker is to do, and the messages about how it went.

use bevy::prelude::*;
use farhaul_math::Rand;

/// What a walker is to do. Points are in the floor's own x and y.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub enum Goal {
    /// Stay, but for making room.
    #[default]
    Stand,
    /// Walk there by the shortest way, and then become [`Goal::Stand`].
    Point(Vec2),
    /// Keep walking this way, sliding along walls, as keys or a stick would. A length under 1 is slower.
    Direction(Vec2),
    /// After each pause, stroll to a point in sight within this many units.
    Wander(f32, Pause),
    /// Visit these stops in turn for ever, with a pause at each.
    Rounds(Vec<Vec2>, Pause),
}

/// The fewest and the most steps of 1/60 s to wait.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Default)]
pub struct Pause(pub u32, pub u32);

/// A walker has reached its [`Goal::Point`], or a stop on its rounds.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrived {
    /// Who.
    pub walker: Entity,
    /// Where.
    pub at: Vec2,
}

/// A walker cannot reach its point or its next stop, or an obstacle has cut it off. It goes as near as it can.
///
/// If no way has opened by then, a point is given up. Set it again when you open the door.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NoWay {
    /// Who.
    pub walker: Entity,
    /// Where it wanted to go.
    pub to: Vec2,
}

impl Default for Pause {
    fn default() -> Self {
        Self(60, 180)
    }
}

impl Pause {
    pub(crate) fn roll(self, rand: &mut Rand) -> f32 {
        rand.randint(self.0.into(), self.1.into()).unwrap_or_default() as f32
    }
}

impl Goal {
    /// Why it cannot be followed.
    pub(crate) fn fault(&self) -> Option<&'static str> {
        match self {
            Self::Point(point) | Self::Direction(point) if !point.is_finite() => Some("it is not finite"),
            Self::Wander(reach, _) if !reach.is_finite() || *reach <= 0.0 => {
                Some("the reach must be a positive number")
            }
            Self::Rounds(stops, _) if stops.is_empty() => Some("there are no stops"),
            Self::Rounds(stops, _) if !stops.iter().all(|stop| stop.is_finite()) => Some("a stop is not finite"),
            Self::Wander(_, pause) | Self::Rounds(_, pause) if pause.0 > pause.1 => {
                Some("the pause ends before it starts")
            }
            _ => None,
        }
    }
}
