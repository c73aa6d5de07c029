//! How a culture's stations look from inside.

use crate::{Model, Rgb};
use farhaul_loader::{Id, record};
use glam::Vec2;

record! {
    /// A culture's walls, floors and light. Its models take the culture's livery, and stand with their backs to the
    /// wall and +y into the room.
    Architecture with defaults {
        /// The light from above.
        sun: Rgb = Rgb::hex(0xffefd6),
        /// The light in the shade.
        shade: Rgb = Rgb::hex(0x8f96c8),
        /// The colour of the hull round the rooms.
        hull: Rgb = Rgb::hex(0x232a52),
        /// The pattern of its floors.
        tiles: Tiles = Tiles::default(),
        /// How uneven the tops of its walls are, as a share of their height.
        ragged: f32 [0, 0.5] = 0.0,
        /// What stands against a tall wall, between two bays; `wall_pillar` if left out.
        pillar: Option<Id<Model>> = None,
        /// What each bay of a tall wall has, stretched from a width of 2 m to fit; `wall_window` if left out.
        bay: Option<Id<Model>> = None,
        /// What stands here and there on top of the lower walls.
        topping: Option<Id<Model>> = None,
        /// What stands here and there on the hull.
        fitting: Option<Id<Model>> = None,
    }
}

record! {
    /// The pattern of a floor: rows of tiles.
    Tiles with defaults {
        /// A tile's length and width, in units.
        size: Vec2 [4, 400] = Vec2::new(32.0, 32.0),
        /// How far each row is shifted from the last, as a share of a tile.
        stagger: f32 [0, 1] = 0.0,
        /// Turns that the rows are turned by.
        turn: f32 [-1, 1] = 0.0,
        /// How much the tiles differ in brightness.
        mottle: f32 [0, 1] = 0.1,
    }
}
