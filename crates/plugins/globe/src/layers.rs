//! What collides with what.

use rapier3d::geometry::{Group, InteractionGroups, InteractionTestMode};

/// What a collider is, which decides what it meets.
#[derive(Clone, Copy)]
pub(crate) enum Layer {
    Ground,
    Solid,
    Post,
    Loose,
    /// A loose body that is tied down.
    Lashed,
    /// A vehicle's slippery underside and roof.
    Skid,
    /// The parts of a vehicle that hold a load, and that other vehicles hit.
    Deck,
    /// A wheel's ray. It measures the ground itself, so it looks only for solids.
    Wheel,
}

impl Layer {
    pub fn groups(self) -> InteractionGroups {
        let meets: &[Self] = match self {
            Self::Ground => &[Self::Loose, Self::Skid],
            Self::Solid => &[Self::Loose, Self::Skid, Self::Wheel],
            Self::Post | Self::Lashed => &[Self::Loose],
            Self::Deck => &[Self::Loose, Self::Deck],
            Self::Loose => &[Self::Ground, Self::Solid, Self::Post, Self::Loose, Self::Lashed, Self::Deck],
            Self::Skid => &[Self::Ground, Self::Solid],
            Self::Wheel => &[Self::Solid],
        };
        let bit = |layer: &Self| Group::from_bits_retain(1 << *layer as u32);
        InteractionGroups::new(bit(&self), meets.iter().map(bit).collect(), InteractionTestMode::And)
    }
}
