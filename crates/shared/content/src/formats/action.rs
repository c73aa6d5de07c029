//! What a player can ask for, whatever the device.

use farhaul_loader::Check;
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
    /// Rover: while it is held, reel in the nearest dropped crate, or else pull the rover ahead.
    Winch = "winch",
    /// Rover: at the ship, choose the load.
    Load = "load",
    /// Ship: hook the tow line to the nearest load, or else cast off.
    Tow = "tow",
    /// Ship: switch the lamp off or on.
    Lamp = "lamp",
    /// Ship: show what is out in the dark, and be heard.
    Ping = "ping",
    /// Ship: drop a decoy for foes to go after.
    Decoy = "decoy",
    /// Rover: choose a plan to place, or put it away.
    Build = "build",
    /// Open the editor on a mod, or play from where it points.
    Edit = "edit",
}

impl Action {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].1
    }

    /// Whether menus cannot be worked without it.
    pub fn works_menus(self) -> bool {
        matches!(
            self,
            Self::MenuUp
                | Self::MenuDown
                | Self::MenuLeft
                | Self::MenuRight
                | Self::Confirm
                | Self::Back
                | Self::NextTab
        )
    }

    /// Whether both are ever listened for at once, so that they should not share a key.
    pub fn clashes_with(self, other: Self) -> bool {
        self != other && self.occasions() & other.occasions() != 0
    }

    /// A bit for each situation in which it is listened for.
    fn occasions(self) -> u8 {
        let [flying, walking, driving, menus, map] = [1, 2, 4, 8, 16];
        match self {
            Self::Thrust | Self::Brake | Self::TurnLeft | Self::TurnRight => flying | driving,
            Self::Cruise | Self::Fire | Self::NextTarget | Self::Jettison => flying,
            Self::Tow | Self::Lamp | Self::Ping | Self::Decoy => flying,
            Self::Autopilot => flying | walking,
            Self::Boost | Self::Jump | Self::Recall | Self::OrbitLeft | Self::OrbitRight => driving,
            Self::Winch | Self::Load | Self::Build => driving,
            Self::Up | Self::Down | Self::Left | Self::Right | Self::Run => walking,
            Self::Interact | Self::Journal | Self::Pause | Self::QuickSave | Self::Edit => flying | walking | driving,
            Self::Map => flying | walking | driving | map,
            Self::MenuUp
            | Self::MenuDown
            | Self::MenuLeft
            | Self::MenuRight
            | Self::Confirm
            | Self::Back
            | Self::NextTab => menus | map,
            Self::ZoomIn | Self::ZoomOut | Self::Inspect | Self::Figures => flying | walking | driving | menus | map,
        }
    }
}

impl Check for Action {}
