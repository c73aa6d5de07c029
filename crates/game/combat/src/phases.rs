//! Large ships: what is left of their parts, their phases, and the hatch at which a courier can knock.

use bevy::prelude::*;
use farhaul_content::Content;
use farhaul_core::{
    ApplyEffects, Armed, Body, Catalog, Contour, Conversation, Facts, Health, Hull, Offer, Parked, Parts, Player,
    Prompt, Section, SimId, StateApp, Talk, fighter_at,
};
use farhaul_math::{Position, turned};
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<Knocking>().save_section("parts", SavedParts::take, SavedParts::put);
}

/// Steps that the player must keep beside a hatch.
const KNOCKING_STEPS: u32 = 240;

/// Steps for which they have.
#[derive(Resource, Debug, Default)]
pub(crate) struct Knocking(u32);

pub(crate) fn advance(
    mut commands: Commands,
    mut fighters: Query<(Entity, &SimId, &Armed, &Hull, &Health, Option<&mut Parts>)>,
    catalog: Res<Catalog>,
    mut effects: MessageWriter<ApplyEffects>,
) {
    for (ship, _, armed, hull, health, parts) in fighters.iter_mut().sort::<&SimId>() {
        let Some(fighter) = catalog.get(&armed.fighter).filter(|it| it.parts.len() + it.phases.len() > 0) else {
            continue;
        };
        let Some(mut parts) = parts else {
            commands.entity(ship).insert(Parts::whole(fighter));
            continue;
        };
        if let Some(next) =
            fighter.phases.get(parts.phase).filter(|next| (f32::EPSILON..next.below * hull.hull).contains(&health.hull))
        {
            parts.phase += 1;
            effects.write(ApplyEffects(next.effects.clone()));
        }
    }
}

pub(crate) fn knock(
    player: Single<(&Body, &Contour), (With<Player>, Without<Parked>)>,
    fighters: Query<(&SimId, &Armed, &Body, &Parts)>,
    facts: Facts,
    catalog: Res<Catalog>,
    conversation: Res<Conversation>,
    mut knocking: ResMut<Knocking>,
    mut prompt: ResMut<Prompt>,
    mut talks: MessageWriter<Talk>,
) {
    let (player, contour) = *player;
    let hatch =
        fighters.iter().sort::<&SimId>().filter(|(_, armed, ..)| armed.wanted.is_some() || armed.hostile).find_map(
            |(_, armed, body, parts)| {
                let fighter = catalog.get(&armed.fighter)?;
                let is_near = |at: Vec2, radius: f32| {
                    (body.position + turned(at, body.heading) - player.position).length() < radius + contour.radius()
                };
                let mut hatches = parts.working(fighter).filter(|(_, part)| part.dialogue.is_some());
                hatches
                    .find(|(_, part)| is_near(part.at, part.radius) && facts.hold(&part.when))
                    .map(|(_, part)| (fighter, part))
            },
        );
    let Some((fighter, part)) = hatch.filter(|_| conversation.0.is_none()) else {
        knocking.0 = knocking.0.saturating_sub(1);
        return;
    };
    knocking.0 += 1;
    let text = catalog.say("prompt.knocking", &[("part", &part.name), ("n", &(100 * knocking.0 / KNOCKING_STEPS))]);
    prompt.0 = Some(Offer { text, ready: false });
    if let Some(dialogue) = part.dialogue.clone().filter(|_| knocking.0 >= KNOCKING_STEPS) {
        knocking.0 = 0;
        let name = part.speaker.as_ref().and_then(|id| catalog.get(id)).map_or(&fighter.name, |speaker| &speaker.name);
        talks.write(Talk { name: name.clone(), title: part.name.clone(), dialogue, marks: Vec::new() });
    }
}

/// Each with where its ship is.
#[derive(Serialize, Deserialize)]
struct SavedParts(Vec<(Position, Parts)>);

impl Section for SavedParts {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        /// More than there can be fighters.
        const MOST: usize = 1000;
        self.0.truncate(MOST);
        Ok(())
    }
}

impl SavedParts {
    fn take(world: &mut World) -> Self {
        let mut ships = world.query::<(&SimId, &Body, &Parts)>();
        Self(ships.iter(world).sort::<&SimId>().map(|(_, body, parts)| (body.position, parts.clone())).collect())
    }

    fn put(world: &mut World, saved: Self) {
        let catalog = world.resource::<Catalog>().clone();
        for (position, mut parts) in saved.0 {
            let Some(ship) = fighter_at(world, position) else { continue };
            let Some(fighter) = world.get::<Armed>(ship).and_then(|armed| catalog.get(&armed.fighter)) else {
                continue;
            };
            parts.damage.resize(fighter.parts.len(), 0.0);
            parts.phase = parts.phase.min(fighter.phases.len());
            world.entity_mut(ship).insert(parts);
        }
    }
}
