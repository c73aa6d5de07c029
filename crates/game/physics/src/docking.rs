//! The offer to dock or land.

use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Body, Catalog, Contour, Dock, Hull, Intent, Landmark, Mode, Offer, Parked, Player, Prompt, SimId};

pub(crate) fn offer_berth(
    mut ships: Query<(Entity, &SimId, &Hull, &Body, &Contour, &mut Intent, Has<Player>), Without<Parked>>,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
    mut prompt: ResMut<Prompt>,
    mut docks: MessageWriter<Dock>,
) {
    let tuning = &catalog.tuning.space;
    for (ship, _, hull, body, contour, mut intent, is_player) in ships.iter_mut().sort::<&SimId>() {
        let gap = |place: &Landmark| place.gap(body.position) - contour.radius();
        let in_range = landmarks.iter().filter(|place| place.port().is_some() && gap(place) <= tuning.dock_range);
        let Some(place) = in_range.min_by(|a, b| gap(a).total_cmp(&gap(b))) else { continue };
        let ready = body.velocity.length() < hull.flight.max_velocity * tuning.dock_speed;
        if is_player {
            let key = match (place.port(), ready) {
                (Some(Mode::Planet), true) => "prompt.land",
                (Some(Mode::Planet), false) => "prompt.slow_to_land",
                (_, true) if place.wreck(&catalog).is_some() => "prompt.board",
                (_, true) => "prompt.dock",
                (_, false) => "prompt.slow_to_dock",
            };
            prompt.0 = Some(Offer { text: catalog.say(key, &[("place", &place.name)]), ready });
        }
        if ready && intent.take(Action::Interact) {
            docks.write(Dock { ship, place: place.0.clone() });
        }
    }
}
