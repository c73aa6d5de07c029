//! Who fights whom.

use farhaul_content::Side;
use farhaul_core::Armed;

/// Who a ship is, as far as shots care.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Party {
    Player,
    Trader,
    Pirate,
    /// And whether it is after the player.
    Patrol(bool),
}

impl Party {
    pub fn of(is_player: bool, armed: Option<&Armed>) -> Self {
        match armed {
            Some(armed) if armed.side == Side::Pirate => Self::Pirate,
            Some(armed) => Self::Patrol(armed.hostile),
            None if is_player => Self::Player,
            None => Self::Trader,
        }
    }

    pub fn fights(self, other: Self) -> bool {
        let one_way =
            |pair| matches!(pair, (Self::Player, Self::Pirate | Self::Patrol(true)) | (Self::Pirate, Self::Patrol(_)));
        one_way((self, other)) || one_way((other, self))
    }
}
