//! Saves where the player stands. Everyone else starts their day again.

use crate::interior::Interior;
use crate::walker::Walker;
use bevy::prelude::*;
use farhaul_core::{Avatar, Section};
use serde::{Deserialize, Serialize};

/// A position and a facing, if the player is on foot.
#[derive(Resource, Serialize, Deserialize)]
pub(crate) struct Footing(Option<(Vec2, f32)>);

impl Section for Footing {}

impl Footing {
    pub fn take(world: &mut World) -> Self {
        let walker = world.query_filtered::<&Walker, With<Avatar>>().single(world).ok();
        Self(walker.map(|walker| (walker.position, walker.facing)))
    }
}

/// If an edit has taken the floor away, the player moves to the nearest that there is.
pub(crate) fn stand(
    mut commands: Commands,
    footing: If<Res<Footing>>,
    interior: Option<Res<Interior>>,
    players: Query<Entity, (With<Walker>, With<Avatar>)>,
) {
    commands.remove_resource::<Footing>();
    let (Some((at, facing)), Some(interior), Ok(player)) = (footing.0.0, interior, players.single()) else {
        return;
    };
    let (map, entrance) = (interior.map(), interior.station().entrance);
    let is_sound = map.reachable(entrance, at);
    commands.entity(player).insert(Walker::at(if is_sound { at } else { map.nearest_reachable(entrance, at) }, facing));
}
