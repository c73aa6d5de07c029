//! The player on foot: keys, clicks, and what there is to interact with.

use crate::interior::Interior;
use crate::routines::Resident;
use crate::walker::Walker;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{
    Avatar, Catalog, Conversation, Counter, Intent, Launch, Objective, Offer, Order, Player, Prompt, SimId, Talk,
};
use farhaul_interior::{Goal, Walker as Gait};
use farhaul_math::Bounds;

/// Units from a person within which a click is on them.
pub(crate) const CLICK_RADIUS: f32 = 20.0;
/// Units from the pad's edge or the entrance within which the player can board.
const BOARDING_RANGE: f32 = 35.0;
/// Steps without a press, after docking or doing business, before the next can launch the ship. So somebody who is
/// pressing their way through a conversation stays ashore.
pub(crate) const LAUNCH_DELAY: u32 = 36;

/// Whatever keeps the player standing at a person.
#[derive(SystemParam)]
pub(crate) struct Business<'w> {
    conversation: Res<'w, Conversation>,
    counter: Res<'w, Counter>,
}

impl Business<'_> {
    fn is_under_way(&self) -> bool {
        self.conversation.0.is_some() || self.counter.0.is_some()
    }
}

/// What the player would rather use, when several things are in reach. The first wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    Clicked,
    Objective,
    Ship,
    Keeper,
    Fixture,
    PasserBy,
}

pub(crate) fn steer(
    player: Single<(&mut Gait, &mut Goal, &mut Intent), With<Avatar>>,
    people: Query<(&SimId, &Walker, &Resident), Without<Avatar>>,
    mut orders: MessageReader<Order>,
    catalog: Res<Catalog>,
    business: Business,
    objective: Res<Objective>,
    mut interior: ResMut<Interior>,
) {
    let ((mut gait, mut goal, mut intent), tuning) = (player.into_inner(), &catalog.tuning.walking);
    gait.speed = if intent.holds(Action::Run) { tuning.run } else { tuning.walk };
    // Nobody is solid and the player is never pushed, so no door can be blocked.
    gait.gives_way = false;
    let clicked =
        orders.read().filter_map(|order| if let Order::WalkTo(point) = order { Some(*point) } else { None }).last();
    let follows_marker = intent.take(Action::Autopilot);
    let go_to = |person: Option<(&SimId, &Walker, _)>, otherwise| match person {
        Some((&id, person, _)) => (Goal::Point(person.position), Some(id)),
        None => (Goal::Point(otherwise), None),
    };

    (*goal, interior.company) = if business.is_under_way() {
        (Goal::Stand, interior.company)
    } else if intent.walk != Vec2::ZERO {
        (Goal::Direction(intent.walk), None)
    } else if let Some(point) = clicked.filter(|point| point.is_finite()) {
        let near = people.iter().filter(|(_, person, _)| Bounds::from(person.position).near(point, CLICK_RADIUS));
        go_to(near.min_by_key(|(id, person, _)| (person.position.distance(point) as u32, **id)), point)
    } else if follows_marker {
        let marked = people.iter().filter(|(.., resident)| objective.wants(&interior.layout.place, &resident.marks()));
        go_to(marked.min_by_key(|(id, ..)| **id), interior.station().entrance)
    } else if matches!(*goal, Goal::Point(_)) {
        return;
    } else {
        (Goal::Stand, None)
    };
}

/// No press led to a game that begins in a station.
pub(crate) fn allow_launch(mut interior: If<ResMut<Interior>>) {
    interior.launch_delay = 0;
}

pub(crate) fn interact(
    player: Single<(&Walker, &mut Goal, &mut Intent), With<Avatar>>,
    people: Query<(&SimId, &Walker, &Resident), Without<Avatar>>,
    ship: Single<Entity, With<Player>>,
    catalog: Res<Catalog>,
    objective: Res<Objective>,
    business: Business,
    mut interior: ResMut<Interior>,
    mut prompt: ResMut<Prompt>,
    mut talks: MessageWriter<Talk>,
    mut launches: MessageWriter<Launch>,
) {
    let ((walker, mut goal, mut intent), layout) = (player.into_inner(), interior.layout.clone());
    if business.is_under_way() {
        interior.launch_delay = LAUNCH_DELAY;
        return;
    }
    interior.launch_delay = interior.launch_delay.saturating_sub(1);
    let at = walker.position;
    let in_earshot = |person: &Walker| {
        Bounds::from(at).near(person.position, catalog.tuning.walking.talk_range)
            && layout.map.floor().sees(at, person.position)
    };
    let rank = |id: SimId, resident: &Resident| match () {
        _ if interior.company == Some(id) => Priority::Clicked,
        _ if objective.wants(&layout.place, &resident.marks()) => Priority::Objective,
        _ if resident.service.is_some() => Priority::Keeper,
        _ if resident.is_signposted() => Priority::Fixture,
        _ => Priority::PasserBy,
    };
    let ranked = people
        .iter()
        .filter(|(_, person, _)| in_earshot(person))
        .map(|(&id, person, resident)| ((rank(id, resident), person.position.distance(at) as u32, id), resident));
    let by_ship = at.distance(layout.berth) < layout.pad_radius + BOARDING_RANGE
        || at.distance(layout.station.entrance) < BOARDING_RANGE;
    match ranked.min_by_key(|(order, _)| *order).filter(|((rank, ..), _)| *rank < Priority::Ship || !by_ship) {
        Some(((rank, _, id), resident)) => {
            let key = if resident.thing.is_some() { "prompt.look" } else { "prompt.talk" };
            prompt.0 = Some(Offer { text: catalog.say(key, &[("name", &resident.name)]), ready: true });
            if intent.take(Action::Interact) || rank == Priority::Clicked {
                talks.write(Talk {
                    name: resident.name.clone(),
                    title: resident.title.clone(),
                    dialogue: resident.present_dialogue().clone(),
                    marks: resident.marks(),
                });
                interior.company = Some(id);
                *goal = Goal::Stand;
            }
        }
        None if interior.launch_delay > 0 && intent.take(Action::Interact) => interior.launch_delay = LAUNCH_DELAY,
        None if by_ship && interior.launch_delay == 0 => {
            prompt.0 = Some(Offer { text: catalog.say("prompt.launch", &[]), ready: true });
            if intent.take(Action::Interact) {
                launches.write(Launch(*ship));
            }
        }
        None => {}
    }
}
