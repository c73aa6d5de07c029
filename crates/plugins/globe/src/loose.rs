//! Things that fall, stack and roll.

use crate::layers::Layer;
use crate::motion::Motion;
use crate::shape::{Shape, not_negative, positive};
use crate::space::note_removal;
use bevy::prelude::*;
use rapier3d::geometry::ColliderBuilder;

/// A rigid body that gravity and contacts alone move: a crate, a barrel, a boulder.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform, Motion)]
#[component(on_remove = note_removal)]
#[non_exhaustive]
pub struct LooseBody {
    /// Its shape.
    pub shape: Shape,
    /// Kilograms.
    pub mass: f32,
    /// 0 for ice, about 1 for rubber.
    pub friction: f32,
    /// The share of its speed that it keeps in a bounce.
    pub bounce: f32,
}

impl Default for LooseBody {
    fn default() -> Self {
        Self::new(Shape::default(), 30.0)
    }
}

impl LooseBody {
    /// A body of this shape, weighing `mass` kilograms.
    pub fn new(shape: Shape, mass: f32) -> Self {
        Self { shape, mass, friction: 0.8, bounce: 0.0 }
    }

    /// The same with some settings changed: `LooseBody::default().with(|body| body.bounce = 0.5)`.
    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        self.shape.check()?;
        positive([("mass", self.mass)])?;
        not_negative([("friction", self.friction), ("bounce", self.bounce)])
    }

    pub(crate) fn collider(&self) -> ColliderBuilder {
        let collider = self.shape.collider().mass(self.mass).friction(self.friction).restitution(self.bounce);
        collider.collision_groups(Layer::Loose.groups())
    }
}
