//! Guns.

use crate::{Rgb, Sound};
use farhaul_loader::{Id, Kind, record};

record! {
    /// A gun, from weapons/.
    Weapon {
        /// Shown to players.
        name: String,
        /// Damage from one shot.
        damage: f32 [0, 100000],
        /// Steps between shots.
        reload: u32 [1, 3600],
        /// Units a step, added to the ship's own velocity.
        speed: f32 [1, 500],
        /// Steps that a shot lasts.
        life: u32 [1, 3600],
        /// Shots in one volley.
        shots: u32 [1, 16] = 1,
        /// Turns between the outermost shots of a volley.
        spread: f32 [0, 0.5] = 0.0,
        /// Turns off the nose within which the player's gun aims itself at a foe.
        swivel: f32 [0, 0.5] = 0.03,
        /// Turns a step by which a shot steers after the foe that it was aimed at.
        homing: f32 [0, 0.1] = 0.0,
        /// The share of damage that passes through a shield.
        pierce: f32 [0, 1] = 0.0,
        /// Multiplies damage to rocks.
        mining: f32 [0, 100] = 1.0,
        /// The heat of one volley. At 1 the gun locks until it has cooled.
        heat: f32 [0, 1] = 0.0,
        /// Steps for which a fighter shows where a volley will go, before it fires. The player's is ready at once.
        windup: u32 [0, 600] = 0,
        /// Units. With any, a shot is a mine: it is left astern, and harms every ship this near when a foe comes close.
        blast: f32 [0, 1000] = 0.0,
        /// The shot's colour.
        color: Rgb,
        /// What it sounds like, if not the usual sound for a shot.
        sound: Option<Id<Sound>> = None,
    }
}

impl Kind for Weapon {
    const FOLDER: &'static str = "weapons";
    const NOUN: &'static str = "weapon";
}
