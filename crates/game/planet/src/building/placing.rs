//! Placing a plan from the rover, and the effect `Build`.

use crate::Landed;
use crate::rover::Rover;
use crate::sites::Prompter;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Content, Effect, Id, Lot, Occasion, Structure, Work};
use farhaul_core::{
    Age, Avatar, BuildOrder, Catalog, ContentFault, Cue, EffectApp, Facts, Holdings, Mark, Notice, Order, Tone, Used,
    Wallet, credits_text,
};
use farhaul_terrain::Spherical;

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(
        |effect| {
            let &Effect::Build(ref kind, latitude, longitude, heading) = effect else { return None };
            let at = Spherical::from_degrees(latitude, longitude);
            Some((kind.clone(), at.to_cartesian(), at.along(heading)))
        },
        raise,
    );
}

/// Metres from the rover within which a plan can be placed, or a structure taken down.
pub(crate) const REACH: f32 = 30.0;
/// The m/s below which a preview is tried against every route, and the metres that it may move before it is tried again.
const AT_REST: f32 = 0.3;
const SAME_LOT: f32 = 0.25;
/// The m/s below which a span looks for a better place nearby. It looks again when a point so many metres ahead has moved so far.
const CREEPING: f32 = 2.0;
const SIGHTING: f32 = 10.0;
const SAME_AIM: f32 = 0.2;

/// Where a plan would go, while the player is looking for a place for it.
#[derive(Clone, Debug)]
pub(crate) struct Preview {
    pub kind: Id<Structure>,
    /// Its lot, and why it could not stand there.
    pub fit: Option<(Lot, Option<String>)>,
    /// The last lot that was tried against every route, which takes some milliseconds.
    tried: Option<(Lot, Option<String>)>,
    /// The point ahead of the rover when it was last aimed kindly, and the middle and the heading that that gave.
    aimed: Option<(Vec3, (Vec3, Vec3))>,
}

impl Landed {
    /// What the planet would lose by having these works, in words. Plans may be finished in any order.
    fn harm_of(&self, works: &[Work], rover: Vec3, content: &Content) -> Option<String> {
        let finished: Vec<_> = works.iter().map(Work::finished).collect();
        let outcomes = [works, &finished[..]];
        outcomes[..if finished == works { 1 } else { 2 }].iter().find_map(|works| {
            let after = self.natural.with_works(works, content);
            let cut_off =
                self.ground.cut_off_in(&after, content).map(|name| content.say("misfit.cuts_off", &[("name", &name)]));
            let is_beside = after.structures().iter().any(|it| it.lot.gap(rover) < 0.0);
            let traps = self.ground.has_way_from(rover) && !after.has_way_from(rover) && !is_beside;
            cut_off.or_else(|| traps.then(|| content.say("misfit.traps", &[])))
        })
    }

    fn harm_of_adding(&self, kind: &Id<Structure>, lot: Lot, rover: Vec3, content: &Content) -> Option<String> {
        self.harm_of(
            &[&self.works[..], &[Work::Structure(String::new(), kind.clone(), lot, true)]].concat(),
            rover,
            content,
        )
    }

    /// The lot for a structure with its middle there, or why there is none.
    fn lot_for(
        &self,
        (kind, middle, ahead): &Wish,
        rover: Vec3,
        holdings: &Holdings,
        content: &Content,
    ) -> Result<Lot, String> {
        if let Some(why) = holdings.refusal(&self.place.id, kind, content) {
            return Err(why);
        }
        let (lot, misfit) = self.surface.fit(content.get(kind).ok_or_else(String::new)?, *middle, *ahead, content);
        misfit.or_else(|| self.harm_of_adding(kind, lot, rover, content)).map_or(Ok(lot), Err)
    }
}

/// A structure, its middle and the way that it faces.
type Wish = (Id<Structure>, Vec3, Vec3);

#[derive(SystemParam)]
pub(crate) struct Office<'w> {
    catalog: Res<'w, Catalog>,
    holdings: ResMut<'w, Holdings>,
    wallet: ResMut<'w, Wallet>,
    notices: MessageWriter<'w, Notice>,
    uses: MessageWriter<'w, Used>,
    cues: MessageWriter<'w, Cue>,
}

fn too_dear(structure: &Structure, wallet: &Wallet, content: &Content) -> Option<String> {
    (structure.price > wallet.credits)
        .then(|| content.say("misfit.too_dear", &[("credits", &credits_text(content, structure.price))]))
}

/// Whatever it needs that is on the rover goes straight into it.
fn place(In((wish, rover)): In<(Wish, Vec3)>, mut landed: ResMut<Landed>, mut office: Office) {
    let (catalog, kind) = (office.catalog.clone(), &wish.0);
    let Some(structure) = catalog.get(kind) else { return };
    let lot = too_dear(structure, &office.wallet, &catalog)
        .map_or_else(|| landed.lot_for(&wish, rover, &office.holdings, &catalog), Err);
    match lot {
        Err(why) => _ = office.notices.write(Notice(Tone::Danger, why)),
        Ok(lot) if lot.gap(rover) > REACH => {}
        Ok(lot) => {
            office.wallet.credits -= structure.price;
            let site = office.holdings.plan(&landed.place, kind, lot, structure.price).site.clone();
            office.uses.write(Used { place: landed.place.id.clone(), marks: vec![Mark::Named(site)] });
            office.cues.write(Cue::new(Occasion::Thud));
            landed.preview = None;
        }
    }
}

pub(crate) fn obey(
    mut commands: Commands,
    mut orders: MessageReader<Order>,
    rover: Single<&Rover, With<Avatar>>,
    facts: Facts,
    catalog: Res<Catalog>,
    mut landed: ResMut<Landed>,
) {
    let is_offered = |kind: &Id<Structure>| catalog.get(kind).is_some_and(|it| facts.hold_for(kind.as_str(), &it.when));
    let mut wish = None;
    for order in orders.read() {
        match order {
            Order::Build(BuildOrder::Preview(kind)) => {
                landed.preview =
                    kind.clone().filter(is_offered).map(|kind| Preview { kind, fit: None, tried: None, aimed: None });
            }
            Order::Build(BuildOrder::Place(kind, middle, ahead)) if is_offered(kind) => {
                wish = middle
                    .try_normalize()
                    .zip(ahead.try_normalize())
                    .map(|(middle, ahead)| (kind.clone(), middle, ahead));
            }
            _ => {}
        }
    }
    // One a step, as the next must fit round it.
    wish.into_iter().for_each(|wish| commands.run_system_cached_with(place, (wish, rover.position)));
}

pub(crate) fn preview(
    mut commands: Commands,
    mut prompter: Prompter,
    holdings: Res<Holdings>,
    wallet: Res<Wallet>,
    mut landed: ResMut<Landed>,
) {
    let (rover, catalog) = (prompter.rover.0, prompter.catalog.clone());
    let Some(mut preview) = landed.preview.take().filter(|_| landed.race.is_none()) else { return };
    let Some(structure) = catalog.get(&preview.kind) else { return };
    let (surface, target) = (&landed.surface, rover.position + rover.forward() * SIGHTING);
    preview.aimed.take_if(|(old, _)| old.distance(target) > SAME_AIM);
    if preview.aimed.is_none() && rover.velocity.length() < CREEPING {
        preview.aimed = Some((target, surface.aim_kindly(structure, rover.position, rover.forward(), &catalog)));
    }
    let plain = || surface.aim(structure, rover.position, rover.forward(), &catalog);
    let (middle, ahead) = preview.aimed.map_or_else(plain, |(_, aim)| aim);
    let (lot, mut misfit) = landed.surface.fit(structure, middle, ahead, &catalog);
    let is_same = |old: &Lot| old.ends().iter().zip(lot.ends()).all(|(old, new)| old.distance(new) < SAME_LOT);
    preview.tried.take_if(|(old, _)| !is_same(old));
    if misfit.is_none() && preview.tried.is_none() && rover.velocity.length() < AT_REST {
        preview.tried = Some((lot, landed.harm_of_adding(&preview.kind, lot, rover.position, &catalog)));
    }
    misfit = (holdings
        .refusal(&landed.place.id, &preview.kind, &catalog)
        .or_else(|| too_dear(structure, &wallet, &catalog)))
    .or(misfit)
    .or_else(|| preview.tried.clone()?.1);
    let offer = || {
        catalog.say("prompt.place", &[("name", &structure.name), ("credits", &credits_text(&catalog, structure.price))])
    };
    if prompter.offer(misfit.clone().unwrap_or_else(offer), misfit.is_none()) {
        commands.run_system_cached_with(place, ((preview.kind.clone(), middle, ahead), rover.position));
    }
    landed.preview = Some(Preview { fit: Some((lot, misfit)), ..preview });
}

/// It counts as paid for.
fn raise(In(wish): In<Wish>, world: &mut World) {
    let (catalog, now) = (world.resource::<Catalog>().clone(), **world.resource::<Age>());
    let rover = world.query_filtered::<&Rover, With<Avatar>>().single(world).map(|rover| rover.position);
    let (Some(structure), Some(landed), Ok(rover)) = (catalog.get(&wish.0), world.get_resource::<Landed>(), rover)
    else {
        return ContentFault::report(world, format!("`{}` is not built: the player is not on a planet", wish.0));
    };
    let (planet, lot) = (landed.place.clone(), landed.lot_for(&wish, rover, world.resource(), &catalog));
    match lot {
        Err(why) => {
            ContentFault::report(world, format!("`{}` is not built: {why}", wish.0));
            world.write_message(Notice(Tone::Danger, format!("{}: {why}", structure.name)));
        }
        Ok(lot) => {
            let built = world.resource_mut::<Holdings>().into_inner().plan(&planet, &wish.0, lot, structure.price);
            structure.materials.iter().for_each(|(id, crates)| built.accept(id, *crates, &catalog));
            built.since = Some(now);
            // The next effect must fit round it.
            world.run_system_cached(super::founding::found).ok();
            world.run_system_cached(super::laying::keep_up).ok();
            world.write_message(farhaul_core::ApplyEffects(structure.effects.clone()));
        }
    }
}
