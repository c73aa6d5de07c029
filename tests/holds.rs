//! Holds and loadouts on any entity, and the released resources that mirror the player's.

use crate::support::Game;
use crate::support::modded::content_with;
use bevy::prelude::*;
use farhaul_content::{Action, Commodity, Effect, Fittings, Id, Ship, Slot};
use farhaul_core::{
    Body, CargoHold, Catalog, GameStart, Health, Hold, Hull, Intent, Loadout, Order, Outfit, Player, Refit, SimIds,
    SimSet, refit, ship_bundle,
};
use farhaul_math::Position;

fn iron() -> Id<Commodity> {
    Id::new("iron")
}

fn fittings(ship: &str) -> Fittings {
    Fittings::new(Id::new(ship), Id::new("mule"))
}

/// A courier, which takes 12 crates, at the origin of empty space.
fn open_space() -> Game {
    Game::of(&content_with(&[]), "open_space")
}

/// A courier with no hold or loadout, this many units east of the origin.
fn spawn_ship(game: &mut Game, east: f32) -> Entity {
    let ship = game.get::<Catalog>().get::<Ship>(&Id::new("courier")).unwrap().clone();
    let body = Body { position: Position::default() + Vec2::X * east, ..default() };
    let id = game.world().resource_mut::<SimIds>().next_id();
    game.world().spawn(ship_bundle(id, ship, body)).id()
}

fn hold_of(game: &mut Game, entity: Entity) -> Mut<'_, CargoHold> {
    game.world().get_mut(entity).unwrap()
}

#[test]
fn two_ships_have_their_own_holds_and_loadouts() {
    let mut game = open_space();
    let (barge, skiff) = (spawn_ship(&mut game, 2000.0), spawn_ship(&mut game, -2000.0));
    game.world().get_mut::<Health>(barge).unwrap().hull /= 2.0;
    let mut netted = fittings("skiff");
    netted.upgrades.insert(Slot::Hold, Id::new("cargo_nets"));
    game.world().commands().entity(barge).queue(refit(fittings("barge")));
    game.world().commands().entity(skiff).queue(refit(netted.clone()));
    game.world().flush();
    hold_of(&mut game, barge).add(&iron(), 30, 0);
    hold_of(&mut game, skiff).add(&iron(), 2, 0);
    game.cause([Effect::Give(iron(), 5)]);

    let state = |game: &mut Game, ship: Entity| {
        let (hold, loadout) = game.0.world().entity(ship).components::<(&CargoHold, &Loadout)>();
        (hold.count(&iron()), hold.capacity(), Fittings::clone(loadout))
    };
    let player = game.all::<Entity, With<Player>>()[0];
    assert_eq!(state(&mut game, barge), (30, 42, fittings("barge")));
    assert_eq!(state(&mut game, skiff), (2, 9, netted));
    assert_eq!(state(&mut game, player), (5, 12, fittings("courier")));
    assert_eq!(game.world().get::<Health>(barge).unwrap().hull, 140.0);
    assert_eq!((game.get::<Hold>().used(), &**game.get::<Outfit>()), (5, &fittings("courier")));

    let before = game.hash();
    hold_of(&mut game, skiff).remove(&iron(), 1);
    assert_ne!(game.hash(), before);
    assert_eq!(game.saved_and_loaded().crates("iron"), 5);
}

#[test]
fn a_rover_is_refitted_and_keeps_its_own_hold() {
    let mut game = Game::of(&content_with(&[]), "mossfall");
    let rover = game.all::<Entity, With<farhaul_planet::Rover>>()[0];
    game.world().entity_mut(rover).insert(CargoHold::with_capacity(3));
    refit(fittings("barge")).apply(game.world().entity_mut(rover));
    hold_of(&mut game, rover).add(&iron(), 2, 0);
    game.hold(&[], 2);
    assert_eq!(**game.world().get::<Loadout>(rover).unwrap(), fittings("barge"));
    assert_eq!((hold_of(&mut game, rover).room(), game.crates("iron")), (1, 0));
    assert!(game.world().get::<Hull>(rover).is_none());
}

#[test]
fn a_refit_to_a_hull_that_does_not_exist_changes_nothing() {
    let mut game = open_space();
    let (player, before) = (game.all::<Entity, With<Player>>()[0], game.hash());
    refit(fittings("no_such_ship")).apply(game.world().entity_mut(player));
    assert_eq!(game.hash(), before);
}

#[test]
fn another_ship_drops_its_cargo_and_scoops_it_up_again() {
    let mut game = open_space();
    let barge = spawn_ship(&mut game, 3000.0);
    refit(fittings("barge")).apply(game.world().entity_mut(barge));
    hold_of(&mut game, barge).add(&iron(), 8, 0);
    game.world().get_mut::<Intent>(barge).unwrap().press(Action::Jettison);
    game.hold(&[], 2);
    assert_eq!((hold_of(&mut game, barge).used(), game.adrift()), (4, 4));
    game.until(1000, |game| hold_of(game, barge).used() == 8);
    assert_eq!(game.crates("iron"), 0);
    assert!(!game.was_told(""), "the player was told of another ship's cargo");
}

#[test]
fn a_change_to_the_resource_reaches_the_ship() {
    let mut game = open_space();
    game.world().resource_mut::<Hold>().add(&iron(), 10, 50);
    assert_eq!(game.saved_and_loaded().ship::<CargoHold>().paid(&iron()), 5);

    // The effect in the same step finds the room that is left.
    game.world().resource_mut::<Hold>().remove(&iron(), 1);
    game.order(Order::Apply(Effect::Give(Id::new("tea"), 9)));
    assert_eq!((game.ship::<CargoHold>().count(&iron()), game.crates("tea")), (9, 3));

    game.0.add_systems(Update, |mut hold: ResMut<Hold>| hold.remove(&iron(), 2));
    game.0.update();
    assert_eq!(game.ship::<CargoHold>().count(&iron()), 7);
}

#[test]
fn a_change_to_the_ship_reaches_the_resources_before_the_next_set() {
    #[derive(Resource, Default)]
    struct Seen(Vec<u32>);
    let mut game = open_space();
    let load = |mut hold: Single<&mut CargoHold, With<Player>>| hold.add(&iron(), 1, 0);
    let look = |hold: Res<Hold>, mut seen: ResMut<Seen>| seen.0.push(hold.used());
    game.0.init_resource::<Seen>().add_systems(FixedLast, look).add_systems(
        FixedUpdate,
        (
            load.in_set(SimSet::Modes),
            look.in_set(SimSet::Walking),
            load.in_set(SimSet::Career),
            load.in_set(SimSet::End),
        ),
    );
    game.hold(&[], 2);
    assert_eq!(game.get::<Seen>().0, [1, 3, 4, 6]);

    let player = game.all::<Entity, With<Player>>()[0];
    refit(fittings("barge")).apply(game.world().entity_mut(player));
    game.hold(&[], 1);
    assert_eq!((game.get::<Hold>().capacity(), &**game.get::<Outfit>()), (42, &fittings("barge")));
}

#[test]
fn changes_to_both_at_once_are_both_kept() {
    let mut game = open_space();
    game.cause([Effect::Give(Id::new("tea"), 4)]);
    game.ship::<CargoHold>().add(&iron(), 1, 10);
    game.world().resource_mut::<Hold>().add(&iron(), 1, 30);
    game.world().resource_mut::<Hold>().remove(&Id::new("tea"), 3);
    game.hold(&[], 1);
    assert_eq!((game.crates("iron"), game.get::<Hold>().paid(&iron()), game.crates("tea")), (2, 20, 1));
    assert_eq!(game.ship::<CargoHold>().used(), 3);
}

#[test]
fn the_released_refit_is_seen_at_once_on_both_sides() {
    let mut game = open_space();
    game.world().resource_mut::<Hold>().add(&iron(), 2, 0);
    Refit(fittings("barge")).apply(game.world());
    assert_eq!((game.get::<Hold>().room(), game.ship::<CargoHold>().room()), (40, 40));
    assert_eq!(**game.get::<Outfit>(), fittings("barge"));
    assert_eq!(**game.ship::<Loadout>(), fittings("barge"));
}

#[test]
fn the_resources_are_right_as_a_game_begins_and_can_be_written_then() {
    let mut game = open_space();
    Refit(fittings("barge")).apply(game.world());
    game.cause([Effect::Give(iron(), 20)]);
    let (save, content) = (game.snapshot(), game.get::<Catalog>().0.clone());

    let mut other = open_space();
    other.world().resource_mut::<Hold>().add(&Id::new("tea"), 3, 0);
    let fill = |mut hold: ResMut<Hold>, outfit: Res<Outfit>| {
        assert_eq!((hold.room(), &**outfit), (22, &fittings("barge")));
        hold.add(&iron(), 22, 0);
    };
    other.0.add_systems(GameStart, fill.in_set(SimSet::Walking));
    save.restore(other.world(), content).unwrap();
    assert_eq!((other.ship::<CargoHold>().count(&iron()), other.get::<Hold>().used()), (42, 42));
}

#[test]
fn the_resources_are_only_marked_as_changed_when_they_are() {
    #[derive(Resource, Default)]
    struct Changed(u32);
    let mut game = open_space();
    let count = |hold: Res<Hold>, outfit: Res<Outfit>, mut changed: ResMut<Changed>| {
        changed.0 += u32::from(hold.is_changed() || outfit.is_changed());
    };
    game.0.init_resource::<Changed>().add_systems(FixedLast, count);
    game.hold(&[], 10);
    game.cause([Effect::Give(iron(), 1)]);
    game.hold(&[], 10);
    // A system sees everything as changed on its first run.
    assert_eq!(game.get::<Changed>().0, 2);
}

#[test]
fn cargo_goes_along_when_a_program_makes_another_ship_the_players() {
    let mut game = open_space();
    game.cause([Effect::Give(iron(), 4)]);
    let (old, new) = (game.all::<Entity, With<Player>>()[0], spawn_ship(&mut game, 500.0));
    game.world().despawn(old);
    game.world().entity_mut(new).insert(Player);
    game.cause([Effect::Give(iron(), 1)]);
    assert_eq!((hold_of(&mut game, new).used(), game.crates("iron")), (5, 5));
}
