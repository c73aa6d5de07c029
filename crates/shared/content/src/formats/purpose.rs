//! What rooms are for.

use farhaul_loader::Check;
use serde::{Deserialize, Serialize};

/// What a room is for. The culture colours and furnishes it to suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Purpose {
    /// A corridor, or any plain room.
    Passage,
    /// A meeting place.
    Hall,
    /// Where ships stand.
    Dock,
    /// Where cargo is traded.
    Market,
    /// Where the contract board is.
    Contracts,
    /// Where ships are mended.
    Outfitter,
    /// Where rumours are told.
    Cantina,
}

impl Purpose {
    /// The services that every generated station has, each with a keeper.
    pub const SERVICES: [Self; 4] = [Self::Market, Self::Contracts, Self::Outfitter, Self::Cantina];
}

impl Check for Purpose {}
