//! Who fights whom.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use farhaul_content::Side;
use farhaul_core::{Armed, Player, Summoned};

/// Who a ship is, as far as shots care.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Party {
    Player,
    Trader,
    /// An unarmed pilot with a name.
    Protected,
    Pirate,
    /// And whether it is after the player.
    Patrol(bool),
}

/// What tells one unarmed ship from another.
#[derive(QueryData)]
pub(crate) struct Crew {
    pub is_player: Has<Player>,
    is_named: Has<Summoned>,
}

impl Party {
    pub fn of(crew: &CrewItem, armed: Option<&Armed>) -> Self {
        match armed {
            Some(armed) if armed.side == Side::Pirate => Self::Pirate,
            Some(armed) => Self::Patrol(armed.hostile),
            None if crew.is_player => Self::Player,
            None if crew.is_named => Self::Protected,
            None => Self::Trader,
        }
    }

    pub fn fights(self, other: Self) -> bool {
        let one_way = |pair| {
            matches!(
                pair,
                (Self::Player, Self::Pirate | Self::Patrol(true)) | (Self::Pirate, Self::Patrol(_) | Self::Protected)
            )
        };
        one_way((self, other)) || one_way((other, self))
    }
}
