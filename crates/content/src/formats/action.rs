//! What a player can ask for, whatever the device.

use crate::check::Check;
use serde::{Deserialize, Serialize};

macro_rules! actions {
    ($($(#[$doc:meta])* $action:ident = $name:literal,)*) => {
        /// Something that a key does. Each mode reads its own, so one key can serve several.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
        #[non_exhaustive]
        pub enum Action {
            $($(#[$doc])* $action,)*
        }

        impl Action {
            /// Every action, with its name on the command line.
            pub const NAMED: &[(Action, &str)] = &[$((Self::$action, $name),)*];
        }
    };
}

actions! {
    /// Ship and rover: go.
    Thrust = "thrust",
    /// Ship and rover: slow down. A rover then reverses.
    Brake = "brake",
    /// Ship and rover: turn anticlockwise.
    TurnLeft = "turn-left",
    /// Ship and rover: turn clockwise.
    TurnRight = "turn-right",
    /// Ship: run the cruise drive.
    Cruise = "cruise",
    /// Ship: shoot.
    Fire = "fire",
    /// Ship: engage or release the autopilot.
    Autopilot = "autopilot",
    /// Ship: target the next known place.
    NextTarget = "next-target",
    /// Rover: boost.
    Boost = "boost",
    /// Rover: jump.
    Jump = "jump",
    /// Rover: return to the ship's pad.
    Recall = "recall",
    /// Do what the prompt offers.
    Interact = "interact",
    /// On foot and in lists: up.
    Up = "up",
    /// On foot and in lists: down.
    Down = "down",
    /// On foot: left.
    Left = "left",
    /// On foot: right.
    Right = "right",
    /// On foot: run.
    Run = "run",
    /// Leave a conversation or the map.
    Back = "back",
    /// Open or close the map.
    Map = "map",
    /// Camera: closer.
    ZoomIn = "zoom-in",
    /// Camera: further.
    ZoomOut = "zoom-out",
    /// Rover camera: swing left.
    OrbitLeft = "orbit-left",
    /// Rover camera: swing right.
    OrbitRight = "orbit-right",
}

impl Check for Action {}
