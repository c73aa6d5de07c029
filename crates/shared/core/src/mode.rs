//! Flying, walking and driving.

/// What the player is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Flying.
    #[default]
    Space,
    /// Walking.
    Station,
    /// Driving.
    Planet,
}
