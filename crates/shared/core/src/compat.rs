//! What earlier releases had in place of this crate's present items.
//!
//! [`Hold`] and [`Outfit`] mirror the player's [`CargoHold`] and [`Loadout`]. They are brought into line between
//! any two sets from [`SimSet::Begin`] on, after each step and each frame, and whenever a game is begun, hashed or
//! saved.

use crate::body::Body;
use crate::cargo::CargoHold;
use crate::catalog::Catalog;
use crate::drive::Drive;
use crate::intent::Intent;
use crate::loadout::{Loadout, refit};
use crate::scene::starting_fittings;
use crate::schedule::{GameStart, SimSet, SyncCopies};
use crate::setup::Setup;
use crate::ship::Player;
use crate::state::{Section, StateApp};
use bevy::ecs::schedule::ScheduleLabel;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Commodity, Content, Fittings, Flight, Id, SpaceTuning};
use serde::{Deserialize, Serialize};

#[doc(hidden)]
pub use crate::cue::RoverSounds as Hum;
#[doc(hidden)]
pub use crate::effects::ApplyEffects as Happen;
#[doc(hidden)]
pub use crate::goal::DeedDone as Did;

pub(crate) fn plugin(app: &mut App) {
    let fittings = starting_fittings(&app.world().resource::<Setup>().scene, app.world().resource::<Catalog>());
    app.insert_resource(Outfit(fittings))
        .init_resource::<Hold>()
        .init_resource::<LastAgreed>()
        .on_reset(reset)
        .add_observer(|_: On<SyncCopies>, mirror: Mirror| sync(mirror))
        .add_observer(equip_new_player)
        .add_systems(FixedPostUpdate, sync)
        .add_systems(PostUpdate, sync);
    // The gap after `Input` is left to the recorder, whose system there needs the whole world.
    for label in [FixedUpdate.intern(), GameStart.intern()] {
        for [earlier, later] in SimSet::neighbours().filter(|[earlier, _]| *earlier != SimSet::Input) {
            app.add_systems(label, sync.after(earlier).before(later));
        }
    }
}

/// The player's [`CargoHold`]. A change to either reaches the other.
#[doc(hidden)]
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Hold(CargoHold);

impl Section for Hold {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        self.0.fit(content)
    }
}

impl AsRef<CargoHold> for Hold {
    fn as_ref(&self) -> &CargoHold {
        &self.0
    }
}

impl Hold {
    pub const MOST_CRATES: u32 = CargoHold::MOST_CRATES;

    pub fn capacity(&self) -> u32 {
        self.0.capacity()
    }

    pub fn used(&self) -> u32 {
        self.0.used()
    }

    pub fn room(&self) -> u32 {
        self.0.room()
    }

    pub fn count(&self, commodity: &Id<Commodity>) -> u32 {
        self.0.count(commodity)
    }

    pub fn paid(&self, commodity: &Id<Commodity>) -> u32 {
        self.0.paid(commodity)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Id<Commodity>, u32)> {
        self.0.iter()
    }

    pub fn goods(&self, content: &Content) -> Vec<(Id<Commodity>, u32)> {
        self.0.goods(content)
    }

    pub fn add(&mut self, commodity: &Id<Commodity>, crates: u32, cost: u32) {
        self.0.add(commodity, crates, cost);
    }

    pub fn remove(&mut self, commodity: &Id<Commodity>, crates: u32) {
        self.0.remove(commodity, crates);
    }
}

/// The player's [`Loadout`]. [`Refit`] changes it.
#[doc(hidden)]
#[derive(Resource, Debug, Deref)]
pub struct Outfit(Fittings);

/// [`refit`], for the player's ship.
#[doc(hidden)]
pub struct Refit(pub Fittings);

impl Command for Refit {
    type Out = ();

    fn apply(self, world: &mut World) {
        world.trigger(SyncCopies);
        for ship in world.query_filtered::<Entity, With<Player>>().iter(world).collect::<Vec<_>>() {
            refit(self.0.clone()).apply(world.entity_mut(ship));
        }
        world.trigger(SyncCopies);
    }
}

/// The cargo when [`Hold`] and the component were last the same, which shows what has been done to each since.
#[derive(Resource, Default)]
struct LastAgreed(CargoHold);

/// The player's components, and the resources that copy them.
#[derive(SystemParam)]
struct Mirror<'w, 's> {
    ships: Query<'w, 's, (&'static mut CargoHold, &'static Loadout), With<Player>>,
    hold: ResMut<'w, Hold>,
    outfit: ResMut<'w, Outfit>,
    agreed: ResMut<'w, LastAgreed>,
}

fn reset(world: &mut World) {
    world.insert_resource(Hold::default());
    world.insert_resource(LastAgreed::default());
}

fn sync(mirror: Mirror) {
    let Mirror { mut ships, mut hold, mut outfit, mut agreed } = mirror;
    let Ok((mut cargo, loadout)) = ships.single_mut() else { return };
    if hold.0 != agreed.0 {
        repeat_change(&agreed.0, &hold.0, &mut cargo);
    }
    if hold.0 != *cargo {
        hold.0.clone_from(&cargo);
    }
    if agreed.0 != *cargo {
        agreed.0.clone_from(&cargo);
    }
    if outfit.0 != loadout.0 {
        outfit.0.clone_from(&loadout.0);
    }
}

/// Does to `cargo` what turned `before` into `after`, so that neither is lost if both were changed in one set.
fn repeat_change(before: &CargoHold, after: &CargoHold, cargo: &mut CargoHold) {
    if cargo == before {
        return cargo.clone_from(after);
    }
    for (id, crates) in before.iter().filter(|(id, crates)| after.count(id) < *crates) {
        cargo.remove(id, crates - after.count(id));
    }
    for (id, lot) in &after.lots {
        let was = before.lots.get(id).copied().unwrap_or_default();
        cargo.add(id, lot.crates.saturating_sub(was.crates), lot.cost.saturating_sub(was.cost));
    }
}

/// A program that makes another ship the player's expects the cargo and the fittings to go along.
fn equip_new_player(added: On<Add, Player>, mut commands: Commands, agreed: Res<LastAgreed>, outfit: Res<Outfit>) {
    commands.entity(added.entity).try_insert_if_new((agreed.0.clone(), Loadout(outfit.0.clone())));
}

impl Drive {
    /// One step of the flight law, up to but not including the move.
    #[doc(hidden)]
    pub fn apply(&mut self, body: &mut Body, intent: &Intent, flight: &Flight, tuning: &SpaceTuning) {
        let mut state = self.state(body);
        body.velocity = Self::law(flight, tuning).apply(&mut state, body.velocity, self.controls(intent), 1.0);
        (body.heading, self.throttle, self.spool) = (state.heading, state.throttle, state.spool);
    }
}
