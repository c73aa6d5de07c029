//! Walkable floors, the one movement primitive, and fast grid A*. No Bevy app is needed.
//!
//! A [`Floor`] is the oracle for where a person may stand. A [`NavMap`] samples it into a [`Grid`]
//! and plans routes that [`Floor::step`] can follow.
//!
//! ```
//! use farhaul_math::glam::vec2;
//! use farhaul_nav::{Floor, NavMap, Polygon, Search};
//!
//! let room = Polygon::rect(0.0, 0.0, 400.0, 300.0);
//! let pillar = Polygon::rect(180.0, 100.0, 40.0, 100.0);
//! let map = NavMap::new(Floor::new(vec![room], vec![pillar]));
//!
//! let (mut at, goal) = (vec2(60.0, 150.0), vec2(340.0, 150.0));
//! for corner in map.route(&mut Search::default(), at, goal).unwrap() {
//!     while at != corner {
//!         at = map.floor().step(at, corner, 2.5);
//!     }
//! }
//! assert_eq!(at, goal);
//! ```

mod area;
mod floor;
mod grid;
mod jumps;
mod polygon;
mod regions;
mod route;
mod search;
#[cfg(test)]
mod tests;
mod triangles;

pub use area::Area;
pub use floor::Floor;
pub use grid::{Cell, Grid};
pub use polygon::Polygon;
pub use route::NavMap;
pub use search::Search;
