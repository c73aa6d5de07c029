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
    /// Ship: engage or release the autopilot. On foot: walk to whoever has the marker, or else to the ship.
    Autopilot = "autopilot",
    /// Ship: target the next known place.
    NextTarget = "next-target",
    /// Ship: drop half of the goods, which pirates settle for.
    Jettison = "jettison",
    /// Rover: boost.
    Boost = "boost",
    /// Rover: jump.
    Jump = "jump",
    /// Rover: return to the ship's pad.
    Recall = "recall",
    /// Do what the prompt offers.
    Interact = "interact",
    /// On foot: up.
    Up = "up",
    /// On foot: down.
    Down = "down",
    /// On foot: left.
    Left = "left",
    /// On foot: right.
    Right = "right",
    /// On foot: run.
    Run = "run",
    /// Leave a menu, a conversation or the map.
    Back = "back",
    /// Open or close the map.
    Map = "map",
    /// Open or close the journal.
    Journal = "journal",
    /// Open the pause menu.
    Pause = "pause",
    /// Save into the quick slot.
    QuickSave = "quick-save",
    /// In menus: up.
    MenuUp = "menu-up",
    /// In menus: down.
    MenuDown = "menu-down",
    /// In menus: left.
    MenuLeft = "menu-left",
    /// In menus: right.
    MenuRight = "menu-right",
    /// In menus: choose.
    Confirm = "confirm",
    /// In menus: the next tab.
    NextTab = "next-tab",
    /// Show ids, source files, coordinates and colliders.
    Inspect = "inspect",
    /// Show frame time, step time and counts.
    Figures = "figures",
    /// Camera: closer.
    ZoomIn = "zoom-in",
    /// Camera: further.
    ZoomOut = "zoom-out",
    /// Rover camera: swing left.
    OrbitLeft = "orbit-left",
    /// Rover camera: swing right.
    OrbitRight = "orbit-right",
}

impl Action {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].1
    }

    /// Whether menus cannot be worked without it.
    pub fn works_menus(self) -> bool {
        use Action::*;
        matches!(self, MenuUp | MenuDown | MenuLeft | MenuRight | Confirm | Back | NextTab)
    }

    /// Whether both are ever listened for at once, so that they should not share a key.
    pub fn clashes_with(self, other: Self) -> bool {
        self != other && self.occasions() & other.occasions() != 0
    }

    fn occasions(self) -> u8 {
        use Action::*;
        let [flying, walking, driving, menus, map] = [1, 2, 4, 8, 16];
        match self {
            Thrust | Brake | TurnLeft | TurnRight => flying | driving,
            Cruise | Fire | NextTarget | Jettison => flying,
            Autopilot => flying | walking,
            Boost | Jump | Recall | OrbitLeft | OrbitRight => driving,
            Up | Down | Left | Right | Run => walking,
            Interact | Journal | Pause | QuickSave => flying | walking | driving,
            Map => flying | walking | driving | map,
            MenuUp | MenuDown | MenuLeft | MenuRight | Confirm | Back | NextTab => menus | map,
            ZoomIn | ZoomOut | Inspect | Figures => flying | walking | driving | menus | map,
        }
    }
}

impl Check for Action {}
