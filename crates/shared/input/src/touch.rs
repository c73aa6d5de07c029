//! Presses, before they mean anything.

use bevy::prelude::*;
use farhaul_content::{KeyName, PadButton};

/// A key or button has gone down, whatever it is bound to. Rebinding listens for this.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Touched {
    /// On the keyboard.
    Key(KeyName),
    /// On a gamepad.
    Button(PadButton),
}
