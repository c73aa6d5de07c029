//! Fights that effects begin and end, and buying one's way out of one.

use crate::spawner::{armed_ship, recruit};
use crate::tactics::Tactics;
use bevy::prelude::*;
use farhaul_content::{Action, Effect, Fighter, Id, Location, Side};
use farhaul_core::{
    Armed, Body, Catalog, Conversation, Destroyed, EffectApp, Intent, Landmark, Notice, Offer, Parked, Player,
    Presence, Prompt, SimId, SimIds, Summoned, Tone, Wallet, credits_text, locate, ship_bundle,
};
use farhaul_math::heading_toward;

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(
        |effect| if let Effect::Ambush(id, n, at) = effect { Some((id.clone(), *n, at.clone())) } else { None },
        ambush,
    )
    .add_effect_handler(|effect| (*effect == Effect::StandDown).then_some(()), stand_down)
    .add_effect_handler(|effect| (*effect == Effect::Surrender).then_some(()), surrender);
}

/// No effect brings more when there are this many fighters in space.
const MOST_FIGHTERS: usize = 64;
/// Units within which a pirate can be made an offer.
const PARLEY_RANGE: f32 = 1800.0;
/// Units from a place within which the key is for that instead.
const AT_HAND: f32 = 700.0;

fn ambush(In((id, count, at)): In<(Id<Fighter>, u32, Location)>, world: &mut World) {
    let catalog = world.resource::<Catalog>().clone();
    let Some((armed, ship)) =
        recruit(&id, &catalog).and_then(|armed| Some((armed.clone(), armed_ship(&armed, &catalog)?)))
    else {
        return;
    };
    let player =
        world.query_filtered::<&Body, With<Player>>().single(world).map(|body| body.position).unwrap_or_default();
    let room = MOST_FIGHTERS.saturating_sub(world.query::<&Armed>().iter(world).count());
    for _ in 0..room.min(count as usize) {
        let (position, number) = (locate(world, &at, ship.radius()), world.resource_mut::<SimIds>().next_id());
        let body = Body { position, heading: heading_toward(player - position), ..default() };
        let mut tactics = Tactics::new(position);
        tactics.is_sent = true;
        world.spawn((ship_bundle(number, ship.clone(), body), armed.clone(), tactics)).insert(Presence::HIDDEN);
    }
}

fn is_roaming_pirate(armed: &Armed) -> bool {
    armed.side == Side::Pirate && armed.wanted.is_none()
}

fn stand_down(_: In<()>, mut fighters: Query<(&mut Armed, &mut Tactics), Without<Summoned>>) {
    for (mut armed, mut tactics) in fighters.iter_mut().filter(|(armed, _)| is_roaming_pirate(armed)) {
        (armed.hostile, tactics.leaving) = (false, true);
    }
}

fn surrender(_: In<()>, mut fighters: Query<(&SimId, &mut Armed, &mut Tactics)>, mut kills: MessageWriter<Destroyed>) {
    for (_, mut armed, mut tactics) in fighters.iter_mut().sort::<&SimId>() {
        if let Some(wanted) = armed.wanted.take() {
            (armed.hostile, tactics.leaving) = (false, true);
            kills.write(Destroyed(wanted));
        }
    }
}

/// The price is that of every roaming pirate who is attacking, if they all have one.
pub(crate) fn bribe(
    mut commands: Commands,
    player: Single<(&Body, &mut Intent), (With<Player>, Without<Parked>)>,
    fighters: Query<(&Armed, &Body), Without<Summoned>>,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
    conversation: Res<Conversation>,
    mut wallet: ResMut<Wallet>,
    mut prompt: ResMut<Prompt>,
    mut notices: MessageWriter<Notice>,
) {
    let (player, mut intent) = player.into_inner();
    let pack = || fighters.iter().filter(|(armed, _)| armed.hostile && is_roaming_pirate(armed));
    let is_near = pack().any(|(_, body)| (body.position - player.position).length() < PARLEY_RANGE);
    let prices =
        pack().map(|(armed, _)| catalog.get(&armed.fighter).map(|fighter| fighter.bribe).filter(|bribe| *bribe > 0));
    let is_busy = || {
        prompt.0.is_some()
            || conversation.0.is_some()
            || landmarks.iter().any(|it| it.is_solid() && it.gap(player.position) < AT_HAND)
    };
    let Some(price) = prices.sum::<Option<u32>>().filter(|price| is_near && *price <= wallet.credits && !is_busy())
    else {
        return;
    };
    let credits = credits_text(&catalog, price);
    prompt.0 = Some(Offer { text: catalog.say("prompt.bribe", &[("credits", &credits)]), ready: true });
    if intent.take(Action::Interact) {
        wallet.credits -= price;
        notices.write(Notice(Tone::Info, catalog.say("notice.bribed", &[("credits", &credits)])));
        commands.run_system_cached_with(stand_down, ());
    }
}
