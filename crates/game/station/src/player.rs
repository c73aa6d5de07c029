//! The player on foot: keys, clicks, and what there is to interact with.

use crate::routines::Resident;
use crate::{Interior, Walker};
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::*;
use farhaul_math::Bounds;

/// Units from a person within which a click is on them.
pub(crate) const CLICK_RADIUS: f32 = 20.0;
/// Units from the pad's edge or the entrance within which the player can board.
const BOARDING_RANGE: f32 = 35.0;

pub(crate) fn steer(
    player: Single<(&mut Walker, &mut Intent), With<Avatar>>,
    people: Query<(&SimId, &Walker, &Resident), Without<Avatar>>,
    mut orders: MessageReader<Order>,
    (catalog, conversation, counter): (Res<Catalog>, Res<Conversation>, Res<Counter>),
    (mut interior, objective): (ResMut<Interior>, Res<Objective>),
) {
    let ((mut walker, mut intent), tuning) = (player.into_inner(), &catalog.tuning.walking);
    let speed = if intent.holds(Action::Run) { tuning.run } else { tuning.walk };
    let clicked =
        orders.read().filter_map(|order| if let Order::WalkTo(point) = order { Some(*point) } else { None }).last();
    let follows_marker = intent.take(Action::Autopilot);
    let go_to = |person: Option<(&SimId, &Walker, _)>, otherwise, interior: &mut Interior, walker: &mut Walker| {
        interior.company = person.map(|(id, ..)| *id);
        interior.send(walker, person.map_or(otherwise, |(_, person, _)| person.position), speed);
    };

    walker.set_speed(speed);
    if conversation.0.is_some() || counter.0.is_some() {
        walker.stop();
    } else if intent.walk != Vec2::ZERO {
        // The goal is the very step that the keys make, so the walker has no route left when they are let go.
        let step = interior.map().floor().step(
            walker.position,
            walker.position + intent.walk * 2.0 * speed,
            speed * intent.walk.length(),
        );
        walker.follow(vec![step], 2.0 * speed);
        interior.company = None;
    } else if let Some(point) = clicked.filter(|point| point.is_finite()) {
        let near = people.iter().filter(|(_, person, _)| Bounds::from(person.position).near(point, CLICK_RADIUS));
        let person = near.min_by_key(|(id, person, _)| (person.position.distance(point) as u32, **id));
        go_to(person, point, &mut interior, &mut walker);
    } else if follows_marker {
        let marked = people.iter().filter(|(.., resident)| objective.wants(&interior.layout.place, &resident.marks()));
        go_to(marked.min_by_key(|(id, ..)| **id), interior.station().entrance, &mut interior, &mut walker);
    } else if walker.is_idle() {
        interior.company = None;
    }
}

pub(crate) fn interact(
    player: Single<(&mut Walker, &mut Intent), With<Avatar>>,
    people: Query<(&SimId, &Walker, &Resident), Without<Avatar>>,
    ship: Single<Entity, With<Player>>,
    (catalog, objective): (Res<Catalog>, Res<Objective>),
    (conversation, counter): (Res<Conversation>, Res<Counter>),
    (mut interior, mut prompt): (ResMut<Interior>, ResMut<Prompt>),
    (mut talks, mut launches): (MessageWriter<Talk>, MessageWriter<Launch>),
) {
    let ((mut walker, mut intent), layout) = (player.into_inner(), interior.layout.clone());
    if conversation.0.is_some() || counter.0.is_some() {
        return;
    }
    let at = walker.position;
    let in_earshot = |person: &Walker| {
        Bounds::from(at).near(person.position, catalog.tuning.walking.talk_range)
            && layout.map.floor().sees(at, person.position)
    };
    // Whoever was clicked on comes first, then the objective, the ship, a keeper and a passer-by.
    let rank = |id: SimId, resident: &Resident| match () {
        _ if interior.company == Some(id) => 0,
        _ if objective.wants(&layout.place, &resident.marks()) => 1,
        _ if resident.service.is_some() => 3,
        _ => 4,
    };
    let ranked = people
        .iter()
        .filter(|(_, person, _)| in_earshot(person))
        .map(|(&id, person, resident)| ((rank(id, resident), person.position.distance(at) as u32, id), resident));
    let by_ship = at.distance(layout.berth) < layout.pad_radius + BOARDING_RANGE
        || at.distance(layout.station.entrance) < BOARDING_RANGE;
    match ranked.min_by_key(|(order, _)| *order).filter(|((rank, ..), _)| *rank < 2 || !by_ship) {
        Some(((rank, _, id), resident)) => {
            prompt.0 = Some(Offer { text: catalog.say("prompt.talk", &[("name", &resident.name)]), ready: true });
            if intent.take(Action::Interact) || rank == 0 {
                talks.write(Talk {
                    name: resident.name.clone(),
                    title: resident.title.clone(),
                    dialogue: resident.meeting.as_ref().map_or(&resident.dialogue, |meeting| &meeting.dialogue).clone(),
                    marks: resident.marks(),
                });
                interior.company = Some(id);
                walker.stop();
            }
        }
        None if by_ship => {
            prompt.0 = Some(Offer { text: catalog.say("prompt.launch", &[]), ready: true });
            if intent.take(Action::Interact) {
                launches.write(Launch(*ship));
            }
        }
        None => {}
    }
}
