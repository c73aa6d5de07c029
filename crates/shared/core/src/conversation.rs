//! Speaking with someone.

use crate::goal::Mark;
use crate::state::StateApp;
use bevy::prelude::*;
use farhaul_content::{Dialogue, Id, Mood};
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<Conversation>().init_resource::<Expression>().sim_message::<Talk>();
}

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

/// The face that goes with the [`Conversation`].
#[derive(Resource, Debug, Default)]
pub struct Expression(pub Mood);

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
