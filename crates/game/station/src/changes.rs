//! People and props that come and go as the story moves, and a change of owner, while the player is in the station.

use crate::interior::Interior;
use crate::layout::Layout;
use crate::routines::{Resident, Task};
use crate::visitors::Visitor;
use crate::walker::Walker;
use bevy::prelude::*;
use farhaul_content::{Condition, Station};
use farhaul_core::{Age, Avatar, Catalog, Facts, Place, SimId, SimIds, Whereabouts};
use farhaul_interior::Goal;
use farhaul_math::{Rand, heading_toward, mix_text};
use std::sync::Arc;

/// Steps between tries at a prop that the player is in the way of. Each try maps the whole floor.
const RETRY_STEPS: u64 = 30;

/// The person with this index in the station's `people`.
#[derive(Component)]
pub(crate) struct Listed(pub usize);

/// On their way out for good.
#[derive(Component)]
pub(crate) struct Departing;

/// A chance is rolled once for each of a station's people and props.
fn is_due(place: &Place, list: &str, index: usize, when: &Condition, facts: &Facts) -> bool {
    *when == Condition::Always || facts.hold_for(&format!("{}/{list}/{index}", place.id), when)
}

pub(crate) fn props_due(place: &Place, whole: &Station, facts: &Facts) -> Vec<bool> {
    whole.props.iter().enumerate().map(|(index, prop)| is_due(place, "props", index, &prop.when, facts)).collect()
}

pub(crate) fn is_person_due(layout: &Layout, index: usize, facts: &Facts) -> bool {
    is_due(&layout.place, "people", index, &layout.station.people[index].when, facts)
}

/// Each of the station's `people`, with the way that they face. They look the same on every visit.
pub(crate) fn listed_people(layout: &Layout) -> impl Iterator<Item = (Resident, f32)> {
    let mut looks = Rand::chacha(mix_text(0, layout.place.id.as_str()));
    layout.station.people.iter().map(move |person| {
        let middle = layout.room_at(person.at).map_or(layout.station.entrance, |(middle, _)| middle);
        let facing = person.facing.map_or(heading_toward(middle - person.at), |turns| turns.rem_euclid(1.0));
        (Resident::new(person, facing, &layout.culture, &mut looks), facing)
    })
}

/// A prop waits to come for as long as it would stand on the player, or shut them off from their ship.
pub(crate) fn refurnish(
    mut commands: Commands,
    player: Single<&Walker, With<Avatar>>,
    facts: Facts,
    whereabouts: Res<Whereabouts>,
    catalog: Res<Catalog>,
    age: Res<Age>,
    mut interior: ResMut<Interior>,
) {
    let (old, Some(place)) = (interior.layout.clone(), whereabouts.place()) else { return };
    let (due, has_new_owner) = (props_due(place, &old.whole, &facts), place.culture() != old.place.culture());
    if !has_new_owner && (due == old.props_shown || **age < interior.next_refurnishing) {
        return;
    }
    let lay_out = |shown| Layout::new(place, old.whole.clone(), shown, &catalog, old.plan.seed);
    let leaves_a_way = |new: &Layout| new.map.reachable(new.station.entrance, player.position);
    let new = lay_out(due.clone()).filter(leaves_a_way).or_else(|| {
        interior.next_refurnishing = **age + RETRY_STEPS;
        let staying: Vec<_> = due.iter().zip(&old.props_shown).map(|(is_due, is_shown)| *is_due && *is_shown).collect();
        (has_new_owner || staying != old.props_shown).then(|| lay_out(staying))?
    });
    if let Some(new) = new {
        commands.entity(interior.floor).insert((new.plan.clone(), new.map.clone()));
        interior.layout = Arc::new(new);
    }
}

/// They walk in from the entrance and out to it, but not out on a conversation.
pub(crate) fn come_and_go(
    mut commands: Commands,
    mut people: Query<
        (Entity, &SimId, &Walker, &mut Resident, &mut Goal, Option<&Listed>, Has<Departing>),
        Without<Visitor>,
    >,
    facts: Facts,
    interior: Res<Interior>,
    mut ids: ResMut<SimIds>,
) {
    let (layout, entrance) = (&interior.layout, interior.station().entrance);
    let comes_and_goes = |index: &usize| layout.station.people[*index].when != Condition::Always;
    let mut absent: Vec<_> = (0..layout.station.people.len()).filter(comes_and_goes).collect();
    if absent.is_empty() {
        return;
    }
    for (entity, &id, _, mut resident, mut goal, listed, is_departing) in people.iter_mut().sort::<&SimId>() {
        absent.retain(|index| listed.is_none_or(|listed| listed.0 != *index));
        if interior.company == Some(id) || resident.meeting.is_some() {
            continue;
        }
        let must_go = listed.is_some_and(|listed| !is_person_due(layout, listed.0, &facts));
        if is_departing && *goal == Goal::Stand || must_go && resident.thing.is_some() {
            commands.entity(entity).despawn();
        } else if must_go {
            (resident.id, resident.service, resident.task) = (String::new(), None, Task::Visit);
            (resident.dialogue, *goal) = (layout.culture.small_talk.clone(), Goal::Point(entrance));
            commands.entity(entity).remove::<Listed>().insert(Departing);
        }
    }
    for index in absent.into_iter().filter(|&index| is_person_due(layout, index, &facts)) {
        let Some((resident, facing)) = listed_people(layout).nth(index) else { continue };
        let post = layout.station.people[index].at;
        // They may be here already, as a mission's guest or on their way out.
        let double = people.iter().find(|(.., other, _, listed, _)| listed.is_none() && other.name == resident.name);
        let from = match double {
            Some((_, &id, ..)) if interior.company == Some(id) => continue,
            Some((entity, _, walker, ..)) => {
                commands.entity(entity).try_despawn();
                walker.position
            }
            None if resident.thing.is_none() && layout.map.reachable(entrance, post) => entrance,
            None => post,
        };
        let newcomer = (resident, Listed(index), Goal::Point(post), ChildOf(interior.floor));
        commands.spawn((ids.next_id(), Walker::at(from, facing), newcomer));
    }
}
