//! Where the storms are.

use bevy::prelude::*;
use farhaul_content::{Content, Effect, Id, Location, Storm};
use farhaul_core::{Age, Body, Catalog, EffectApp, Frontier, Section, StateApp, StormCloud, Storms, Streams, locate};
use farhaul_math::smoothstep;
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<RaisedStorms>("storms").add_effect_handler(
        |effect| if let Effect::Storm(id, at) = effect { Some((id.clone(), at.clone())) } else { None },
        raise,
    );
}

/// Steps that a raised storm lasts, and that it takes to gather and to blow out.
const LIFE: u64 = 3 * 60 * 60;
const GATHERING: f32 = 120.0;
/// Units a step.
const FASTEST_DRIFT: f32 = 0.5;
const MOST_RAISED: usize = 16;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RaisedStorms(Vec<Raised>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Raised {
    /// Where it was raised, at its full size.
    cloud: StormCloud,
    /// Units a step.
    drift: Vec2,
    /// The game's age then.
    since: u64,
}

impl Section for RaisedStorms {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        self.0.retain(|it| content.get(&it.cloud.kind).is_some_and(|kind| it.cloud.radius <= 2.0 * kind.radius.1));
        self.0.truncate(MOST_RAISED);
        self.0.iter().try_for_each(|it| Body { position: it.cloud.at, velocity: it.drift, ..default() }.check())
    }
}

fn raise(In((kind, at)): In<(Id<Storm>, Location)>, world: &mut World) {
    let Some(radius) = world.resource::<Catalog>().get(&kind).map(|storm| storm.radius) else { return };
    let (at, since, mut streams) =
        (locate(world, &at, 0.0), **world.resource::<Age>(), world.resource_mut::<Streams>());
    let rand = streams.get("storms");
    let cloud = StormCloud::new(kind, at, radius.roll(rand), rand.next_u64());
    let storm = Raised { cloud, drift: rand.in_disc(FASTEST_DRIFT), since };
    let mut raised = world.resource_mut::<RaisedStorms>();
    raised.0.insert(0, storm);
    raised.0.truncate(MOST_RAISED);
}

pub(crate) fn drift(
    frontier: Res<Frontier>,
    age: Res<Age>,
    mut raised: ResMut<RaisedStorms>,
    mut storms: ResMut<Storms>,
) {
    raised.0.retain(|storm| age.saturating_sub(storm.since) < LIFE);
    let now = |Raised { cloud, drift, since }: &Raised| {
        let steps = age.saturating_sub(*since) as f32;
        let size = smoothstep(0.0, GATHERING, steps.min(LIFE as f32 - steps));
        StormCloud::new(cloud.kind.clone(), cloud.at + *drift * steps, (cloud.radius * size).max(1.0), cloud.number)
    };
    storms.clear();
    storms.extend(frontier.storms(**age).chain(raised.0.iter().map(now)));
}
