//! Faceted terrain for tiny planets, its [`shaping`], the [`layout`] of what stands on it, and spherical coordinates.
//! No Bevy app is needed.
//!
//! Lengths are metres, and +z runs through the north pole. [`Terrain::radius_at`] measures the very
//! triangles that [`Terrain::facets`] gives for drawing.
//!
//! ```
//! use farhaul_terrain::{Landform, Spherical, Terrain};
//!
//! let hills = Landform { hill_size: 40.0, ..Landform::default() };
//! let terrain = Terrain::new(7, 60.0, 6.0, &hills);
//! let ground = terrain.radius_at(Spherical::from_degrees(41.0, 12.0).to_cartesian());
//! assert!((59.9..=66.0).contains(&ground));
//! ```

mod landform;
mod lattice;
pub mod layout;
pub mod shaping;
mod spherical;
mod terrain;

pub use landform::Landform;
pub use spherical::{Spherical, arc_between, carry, gravity_at, random_direction, tangent_toward};
pub use terrain::Terrain;
