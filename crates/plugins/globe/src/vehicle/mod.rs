//! A vehicle on sprung wheels.
//!
//! Rapier moves its body and whatever that touches. The wheels are not bodies: they measure the ground, and
//! push on the body by formulas that make a [`Vehicle`]'s figures come true.

mod attitude;
pub(crate) mod chassis;
mod controls;
pub(crate) mod driving;
mod figures;
pub(crate) mod posts;
mod springs;
mod state;
mod tyres;

pub use controls::{Conditions, VehicleControls};
pub(crate) use driving::{Driven, DrivenItem};
pub use figures::Vehicle;
pub use state::{VehicleState, Wheel};
