//! The story's part of a step.
//!
//! Events and jobs take their turns one at a time, and each one's effects have happened before the next one's
//! condition is read, so one load cannot pay two jobs. Nothing is left waiting at the end, where a save could lose it.

use crate::turn::{SensesState, Turn};
use bevy::prelude::*;
use farhaul_content::Deed;
use farhaul_core::{BeganFrom, Controls, Order, Progress, Setup};

pub(crate) fn begin_game(world: &mut World, senses: &mut SensesState) {
    let mut turn = Turn::new(world, senses);
    turn.catch_up();
    if turn.is_new_game() {
        turn.cause(turn.world.resource::<Setup>().scene.effects.clone());
    }
    turn.enter_stages();
    turn.cause(turn.world.resource::<BeganFrom>().effects().to_vec());
    turn.enter_stages();
    turn.tell_of_failures();
}

pub(crate) fn step(world: &mut World, senses: &mut SensesState) {
    let mut turn = Turn::new(world, senses);
    for action in turn.world.resource::<Controls>().given().iter() {
        turn.tally(&Deed::Hold(action), 1);
    }
    turn.settle();
    for order in turn.read(|inbox| &mut inbox.orders) {
        match order {
            Order::Track(job) => turn.jobs().follow(job),
            Order::Abandon(job) => turn.abandon(job),
            Order::Retry(mission) => turn.retry(mission),
            Order::Assist(is_on) => turn.world.resource_mut::<Progress>().is_assisted = is_on,
            Order::Apply(effect) => turn.cause(vec![effect]),
            _ => {}
        }
    }
    turn.try_events();
    turn.meet_encounters();
    let uses = turn.read(|inbox| &mut inbox.uses);
    turn.hand_over(&uses);
    turn.finish_stages(&uses);
    turn.enter_stages();
    turn.tell_of_failures();
}
