//! Announcements to the player.

use crate::state::StateApp;
use bevy::prelude::*;
use farhaul_content::{Cutscene, Id};

pub(crate) fn plugin(app: &mut App) {
    app.sim_message::<Notice>().sim_message::<Banner>().sim_message::<Staged>().sim_message::<ContentFault>();
}

/// A short announcement.
#[derive(Message, Clone, Debug)]
pub struct Notice(pub Tone, pub String);

/// What kind of news a notice is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Neither good nor bad.
    Info,
    /// Good.
    Gain,
    /// Bad.
    Danger,
}

/// A heading and a line under it, to show across the screen.
#[derive(Message, Clone, Debug)]
pub struct Banner(pub String, pub String);

/// A cutscene is to be played. The simulation does not wait for it; the view that plays it pauses the game.
#[derive(Message, Clone, Debug)]
pub struct Staged(pub Id<Cutscene>);

/// Something wrong with the content that showed only in play, with its file if that is known. It is for the modder.
#[derive(Message, Clone, Debug)]
pub struct ContentFault(pub String);

impl ContentFault {
    /// Sends one, and logs it.
    pub fn report(world: &mut World, fault: String) {
        warn!("{fault}");
        world.write_message(Self(fault));
    }
}
