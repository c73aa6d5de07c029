//! The one way in. Devices and scripts write [`Controls`]; pilots write [`Intent`]s; nothing else steers.

use crate::{DigestApp, Mode, Place, SimSet, Whereabouts};
use bevy::prelude::*;
use farhaul_content::Action;
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .add_message::<Order>()
        .digest_component::<Intent>()
        .add_systems(FixedUpdate, (hand_out.in_set(SimSet::Begin), collect.in_set(SimSet::End)));
}

/// A set of actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Actions(u64);

impl Actions {
    /// Whether the action is in the set.
    pub fn has(self, action: Action) -> bool {
        self.0 >> action as u32 & 1 == 1
    }

    /// Puts the action in the set, or takes it out.
    pub fn set(&mut self, action: Action, on: bool) {
        self.0 = self.0 & !(1 << action as u32) | u64::from(on) << action as u32;
    }

    /// 1, -1, or 0 for both or neither.
    pub fn axis(self, negative: Action, positive: Action) -> f32 {
        f32::from(self.has(positive)) - f32::from(self.has(negative))
    }
}

impl FromIterator<Action> for Actions {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Self(actions.into_iter().fold(0, |bits, action| bits | 1 << action as u32))
    }
}

/// What the player is asking for. A press is kept until a step has seen it, so none is lost or
/// doubled however steps fall among frames.
#[derive(Resource, Debug, Default)]
pub struct Controls {
    held: Actions,
    /// Pressed since the last step.
    pressed: Actions,
    /// Pressed earlier, still held, and not yet taken.
    waiting: Actions,
}

impl Controls {
    /// Sets what is held from now on.
    pub fn hold(&mut self, actions: Actions) {
        self.pressed.0 |= actions.0 & !self.held.0;
        self.held = actions;
    }

    /// Presses an action for one step, whether or not it is held.
    pub fn tap(&mut self, action: Action) {
        self.pressed.set(action, true);
    }
}

/// What a ship, walker or rover is trying to do this step.
#[derive(Component, Clone, Debug, Default)]
pub struct Intent {
    /// The actions that are on.
    pub held: Actions,
    /// Steering, from -1 for full left to 1 for full right.
    pub turn: f32,
    fresh: Actions,
}

impl Intent {
    /// Whether the action is on.
    pub fn holds(&self, action: Action) -> bool {
        self.held.has(action)
    }

    /// Presses an action, for [`Self::take`].
    pub fn press(&mut self, action: Action) {
        self.held.set(action, true);
        self.fresh.set(action, true);
    }

    /// True once for each press. A press that is not taken waits while it is held, so a player can
    /// hold a key until its moment comes.
    pub fn take(&mut self, action: Action) -> bool {
        let pressed = self.fresh.has(action);
        self.fresh.set(action, false);
        pressed
    }
}

/// The player's body in one mode. It gets the player's intent while the game is in that mode.
#[derive(Component, Clone, Copy, Debug)]
#[require(Intent)]
pub struct Avatar(pub Mode);

/// A choice that is made by pointing rather than by an action.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub enum Order {
    /// On foot, go to this point of the interior, or talk to whoever is there.
    WalkTo(Vec2),
    /// Make this place the target.
    SetCourse(Arc<Place>),
    /// Give this reply, counted from 0.
    Reply(usize),
}

fn hand_out(mut controls: ResMut<Controls>, whereabouts: Res<Whereabouts>, mut avatars: Query<(&Avatar, &mut Intent)>) {
    let pressed = std::mem::take(&mut controls.pressed);
    let (held, fresh) =
        (Actions(controls.held.0 | pressed.0), Actions(controls.waiting.0 & controls.held.0 | pressed.0));
    for (avatar, mut intent) in &mut avatars {
        let active = Intent { held, fresh, turn: held.axis(Action::TurnLeft, Action::TurnRight) };
        *intent = if avatar.0 == whereabouts.mode() { active } else { Intent::default() };
    }
}

fn collect(mut controls: ResMut<Controls>, avatars: Query<&Intent, With<Avatar>>) {
    controls.waiting = Actions(avatars.iter().fold(0, |bits, intent| bits | intent.fresh.0));
}
