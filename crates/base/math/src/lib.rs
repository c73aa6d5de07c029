//! Scalars, angles in turns, bounds, endless positions and seeded randomness. No Bevy app is needed.
//!
//! ```
//! use farhaul_math::{Rand, approach, heading_toward, glam::Vec2};
//!
//! assert_eq!(approach(0.0, 1.0, 0.25), 0.25);
//! assert_eq!(heading_toward(Vec2::X), 0.25);
//! assert!(Rand::chacha(7).below(6) < 6);
//! ```

mod angle;
mod bag;
mod bounds;
mod position;
mod rand;
mod scalar;
mod step;
mod vector;

pub use angle::{TAU, atan2_t, cos_t, heading_toward, nose, sin_t, turn_between, turned};
pub use bag::Bag;
pub use bounds::{Bounds, boxes_overlap, point_in_box};
pub use glam;
pub use position::{CHUNK_SIZE, Chunk, Position};
pub use rand::{Rand, RandError, mix, mix_text};
pub use scalar::{approach, clamp, inv_lerp, lerp, mid, remap, sgn, smoothstep, wrap};
pub use step::{STEPS_PER_SECOND, steps_in};
pub use vector::{angle_rad, closest_on_segment, distance, from_angle_rad, length, normalize, ray_to_circle};
