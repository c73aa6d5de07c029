//! The one way in. Devices and scripts write [`Controls`]; pilots write [`Intent`]s; nothing else steers.

use crate::digest::DigestApp;
use crate::mode::Mode;
use crate::schedule::SimSet;
use crate::state::StateApp;
use crate::whereabouts::Whereabouts;
use bevy::prelude::*;
use farhaul_content::Action;
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .on_reset(|world| world.insert_resource(Controls::default()))
        .digest_component::<Intent>()
        .add_systems(FixedUpdate, (hand_out.in_set(SimSet::Begin), collect.in_set(SimSet::End)));
}

/// A stick that is pushed all the way, as a gesture counts it.
const FULL_LEAN: f32 = 100.0;

/// A set of actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Action>", into = "Vec<Action>")]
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

    /// Every action in the set.
    pub fn iter(self) -> impl Iterator<Item = Action> {
        Action::NAMED.iter().map(|(action, _)| *action).filter(move |&action| self.has(action))
    }
}

impl FromIterator<Action> for Actions {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Self(actions.into_iter().fold(0, |bits, action| bits | 1 << action as u32))
    }
}

impl From<Vec<Action>> for Actions {
    fn from(actions: Vec<Action>) -> Self {
        actions.into_iter().collect()
    }
}

impl From<Actions> for Vec<Action> {
    fn from(actions: Actions) -> Self {
        actions.iter().collect()
    }
}

/// Everything that the player's hands give to one step. A replay is a list of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Gesture {
    /// What is held.
    pub held: Actions,
    /// What was pressed since the last step.
    pub pressed: Actions,
    /// How far a stick is pushed, in hundredths: to steer, and then right and up to walk.
    pub sticks: (i8, i8, i8),
}

/// What the player is asking for. A press is kept until a step has seen it, so none is lost or
/// doubled however steps fall among frames.
#[derive(Resource, Debug, Default)]
pub struct Controls {
    /// What the next step will be given.
    pub gesture: Gesture,
    /// Pressed earlier, still held, and not yet taken.
    waiting: Actions,
    given: Actions,
}

impl Controls {
    /// Sets what is held from now on.
    pub fn hold(&mut self, actions: Actions) {
        self.gesture.pressed.0 |= actions.0 & !self.gesture.held.0;
        self.gesture.held = actions;
    }

    /// Presses an action for one step, whether or not it is held.
    pub fn tap(&mut self, action: Action) {
        self.gesture.pressed.set(action, true);
    }

    /// Sets how far sticks are pushed, each way from -1 to 1. At 0, held actions steer and walk.
    pub fn lean(&mut self, turn: f32, walk: Vec2) {
        self.gesture.sticks = [turn, walk.x, walk.y].map(|lean| (lean * FULL_LEAN).round() as i8).into();
    }

    /// What the player had on in this step, whoever then took it.
    pub fn given(&self) -> Actions {
        self.given
    }
}

/// What a ship, walker or rover is trying to do this step.
#[derive(Component, Clone, Debug, Default)]
pub struct Intent {
    /// The actions that are on.
    pub held: Actions,
    /// Steering, from -1 for full left to 1 for full right.
    pub turn: f32,
    /// The way to walk, with a length of 1 for full speed.
    pub walk: Vec2,
    fresh: Actions,
}

impl Intent {
    /// Whether a ship's braking jets fire, at this velocity.
    pub fn fires_brakes(&self, velocity: Vec2) -> bool {
        /// Units a step.
        const STOPPED: f32 = 0.1;
        self.holds(Action::Brake) && velocity.length() > STOPPED
    }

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

fn hand_out(mut controls: ResMut<Controls>, whereabouts: Res<Whereabouts>, mut avatars: Query<(&Avatar, &mut Intent)>) {
    let Gesture { held, pressed, sticks } = controls.gesture;
    let (fresh, held) = (Actions(controls.waiting.0 & held.0 | pressed.0), Actions(held.0 | pressed.0));
    (controls.gesture.pressed, controls.given) = (Actions::default(), held);
    let [turn, right, up] = <[i8; 3]>::from(sticks).map(|lean| (f32::from(lean) / FULL_LEAN).clamp(-1.0, 1.0));
    let turn = if turn == 0.0 { held.axis(Action::TurnLeft, Action::TurnRight) } else { turn };
    let keys = Vec2::new(held.axis(Action::Left, Action::Right), held.axis(Action::Down, Action::Up));
    let walk = if (right, up) == (0.0, 0.0) { keys } else { Vec2::new(right, up) }.clamp_length_max(1.0);
    for (avatar, mut intent) in &mut avatars {
        *intent = if avatar.0 == whereabouts.mode() { Intent { held, fresh, turn, walk } } else { Intent::default() };
    }
}

fn collect(mut controls: ResMut<Controls>, avatars: Query<&Intent, With<Avatar>>) {
    controls.waiting = Actions(avatars.iter().fold(0, |bits, intent| bits | intent.fresh.0));
}
