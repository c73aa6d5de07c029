//! How dark it is round each ship, and so how fast it can cruise.

use bevy::prelude::*;
use farhaul_content::Content;
use farhaul_core::{Body, Catalog, Frontier, Hull, Lamp, Lanes, Passage, Player, Section, StateApp, Storms, TowLine};
use farhaul_math::{approach, lerp};
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.save_section("passage", SavedPassage::take, SavedPassage::put);
}

/// The most that the player's pace rises in a step, and falls.
const QUICKENING: f32 = 0.03;
const SLOWING: f32 = 0.012;
/// Beyond any that tuning allows.
const HIGHEST_PACE: f32 = 20.0;

pub(crate) fn survey(
    mut ships: Query<(&Body, &mut Passage, Has<Player>)>,
    frontier: Res<Frontier>,
    lanes: Res<Lanes>,
    storms: Res<Storms>,
) {
    for (body, mut passage, is_player) in &mut ships {
        passage.darkness = frontier.darkness(body.position, &lanes);
        passage.is_on_lane = frontier.is_on_lane(body.position, &lanes);
        let storm = storms.over(body.position).filter(|_| !passage.is_on_lane);
        passage.storm = storm.map_or(0.0, |storm| storm.depth(body.position));
        if !is_player {
            passage.pace = frontier.pace_in(passage.darkness);
        }
    }
}

pub(crate) fn set_the_players(
    ship: Single<(&Hull, &mut Passage, Has<TowLine>), With<Player>>,
    frontier: Res<Frontier>,
    catalog: Res<Catalog>,
) {
    let ((hull, mut passage, is_towing), tuning) = (ship.into_inner(), &catalog.tuning.frontier);
    let plain = frontier.pace_in(passage.darkness);
    let riding = lerp(plain, 1.0 + (tuning.current_pace - 1.0) * hull.sail, passage.current);
    let wanted = riding.max(plain + tuning.sling_pace * passage.sling);
    let wanted = if is_towing { wanted.min(tuning.tow_pace) } else { wanted };
    passage.pace = approach(passage.pace, wanted, if wanted > passage.pace { QUICKENING } else { SLOWING });
}

#[derive(Serialize, Deserialize)]
struct SavedPassage(Passage, Lamp);

impl Section for SavedPassage {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        (self.0.pace, self.0.sling) = (self.0.pace.clamp(0.0, HIGHEST_PACE), self.0.sling.clamp(0.0, 1.0));
        Ok(())
    }
}

impl SavedPassage {
    fn take(world: &mut World) -> Self {
        let mut ships = world.query_filtered::<(&Passage, &Lamp), With<Player>>();
        ships.single(world).map_or(Self(default(), default()), |(passage, lamp)| Self(*passage, *lamp))
    }

    fn put(world: &mut World, saved: Self) {
        for (mut passage, mut lamp) in world.query_filtered::<(&mut Passage, &mut Lamp), With<Player>>().iter_mut(world)
        {
            (*passage, *lamp) = (saved.0, saved.1);
        }
    }
}
