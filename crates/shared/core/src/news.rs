//! What the game says to the player.

use crate::{Mark, Section, SimSet, StateApp};
use bevy::prelude::*;
use farhaul_content::{Dialogue, Id, Rgb};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<Prompt>()
        .sim_resource::<Conversation>()
        .saved_resource::<Logbook>("logbook")
        .sim_message::<Notice>()
        .sim_message::<Radio>()
        .sim_message::<Banner>()
        .sim_message::<Talk>()
        .add_systems(FixedUpdate, (|mut prompt: ResMut<Prompt>| prompt.0 = None).in_set(SimSet::Begin));
}

/// What interacting would do now. Each step starts with none.
#[derive(Resource, Debug, Default)]
pub struct Prompt(pub Option<Offer>);

/// Something to interact with.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// What it would do or, if it is not ready, what is needed first.
    pub text: String,
    /// Whether interacting works now.
    pub ready: bool,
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

/// Something said to the player that needs no answer.
#[derive(Message, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Radio {
    /// The speaker's name.
    pub name: String,
    /// The colour of that name.
    pub color: Rgb,
    /// The words.
    pub text: String,
}

/// The latest that characters have said on the radio, oldest first.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut, Serialize, Deserialize)]
pub struct Logbook(VecDeque<Radio>);

impl Section for Logbook {}

/// A heading and a line under it, to show across the screen.
#[derive(Message, Clone, Debug)]
pub struct Banner(pub String, pub String);

/// Someone has begun to speak with the player.
#[derive(Message, Clone, Debug, Serialize, Deserialize)]
pub struct Talk {
    /// Their name.
    pub name: String,
    /// Their job.
    pub title: String,
    /// What they have to say.
    pub dialogue: Id<Dialogue>,
    /// What a stage might know them as.
    pub marks: Vec<Mark>,
}

/// What is being said, while the player is talking.
#[derive(Resource, Debug, Default)]
pub struct Conversation(pub Option<Speech>);

/// One turn of a conversation.
#[derive(Clone, Debug, PartialEq)]
pub struct Speech {
    /// The speaker's name.
    pub name: String,
    /// The speaker's job.
    pub title: String,
    /// The words.
    pub text: String,
    /// What the player may answer; never empty.
    pub replies: Vec<String>,
}
