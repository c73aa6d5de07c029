//! Saves every load, and who is towing it.

use crate::loads::{MOST_LOADS, spawn};
use crate::pods::Contents;
use crate::train::{link, player, train_of};
use bevy::prelude::*;
use farhaul_content::{Commodity, Content, Id, Load, Pilot, Rgb};
use farhaul_core::{
    Armed, Body, Catalog, Contour, Freight, Parked, PreviousPose, Rock, Section, SimId, SimIds, StateApp, Summoned,
    TowLine, Towed, fighter_at,
};
use farhaul_math::Position;
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.save_section("loads", SavedLoads::take, SavedLoads::put);
}

/// The limits of a rock that could have been hooked: its corners, their units from its centre, and its tonnes.
const ROCK_CORNERS: std::ops::RangeInclusive<usize> = 3..=32;
const ROCK_REACH: std::ops::RangeInclusive<f32> = 1.0..=300.0;
const ROCK_MASS: std::ops::RangeInclusive<f32> = 0.001..=1e6;

/// Those in a train are in its order.
#[derive(Serialize, Deserialize)]
struct SavedLoads(Vec<SavedLoad>);

#[derive(Serialize, Deserialize)]
struct SavedLoad {
    thing: Thing,
    body: Body,
    holder: Option<Holder>,
    /// The length of the line ahead of it, and its strain.
    line: (f32, f32),
}

#[derive(Serialize, Deserialize)]
enum Thing {
    Load(Id<Load>, Contents),
    Rock {
        corners: Vec<Vec2>,
        mass: f32,
        color: Rgb,
        ore: Option<Id<Commodity>>,
    },
    /// Its own section has the rest.
    Ship(Id<Pilot>),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Holder {
    Player,
    Thief(Position),
}

impl Section for SavedLoads {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        self.0.truncate(MOST_LOADS);
        for load in &mut self.0 {
            load.body.check()?;
            match &mut load.thing {
                Thing::Load(_, contents) => {
                    contents.adrift.fit(content)?;
                    let unknown = contents.adrift.iter().filter(|(id, _)| content.get(id).is_none());
                    Vec::from_iter(unknown.map(|(id, _)| id.clone()))
                        .iter()
                        .for_each(|id| contents.adrift.remove(id, u32::MAX));
                }
                Thing::Rock { corners, mass, .. } => {
                    let is_sound = corners.iter().all(|corner| ROCK_REACH.contains(&corner.length()));
                    if !is_sound || !ROCK_CORNERS.contains(&corners.len()) || !ROCK_MASS.contains(mass) {
                        return Err("no line could be hooked to such a rock".into());
                    }
                }
                Thing::Ship(_) => {}
            }
        }
        Ok(())
    }
}

impl Thing {
    fn of(load: EntityRef) -> Option<Self> {
        let Some(freight) = load.get::<Freight>() else { return Some(Self::Ship(load.get::<Summoned>()?.0.clone())) };
        Some(match (&freight.kind, load.get::<Rock>()) {
            (Some(kind), _) => Self::Load(kind.clone(), load.get::<Contents>()?.clone()),
            (None, rock) => {
                let (corners, Rock { color, ore, .. }) = (load.get::<Contour>()?.corners().into(), rock?.clone());
                Self::Rock { corners, mass: freight.mass, color, ore }
            }
        })
    }

    fn put(self, world: &mut World, body: Body) -> Option<Entity> {
        let catalog = world.resource::<Catalog>().clone();
        match self {
            Self::Load(kind, contents) if catalog.get(&kind).is_some() => spawn(world, &kind, body, contents),
            // A mod has taken its kind away, but not what was in it.
            Self::Load(_, contents) if contents.crates() > 0 => {
                spawn(world, &catalog.tuning.defaults.pod, body, contents)
            }
            Self::Load(..) => None,
            Self::Rock { corners, mass, color, ore } => {
                let rock = Rock { color, ore: ore.filter(|ore| catalog.get(ore).is_some()), damage: 0.0 };
                let id = world.resource_mut::<SimIds>().next_id();
                Some(
                    world
                        .spawn((
                            id,
                            rock,
                            body,
                            PreviousPose::of(&body),
                            Contour::new(corners),
                            Freight::new(None, mass),
                        ))
                        .id(),
                )
            }
            Self::Ship(pilot) => {
                let mut ships = world.query_filtered::<(Entity, &Summoned), Without<Towed>>();
                ships.iter(world).find(|(_, it)| it.0 == pilot).map(|(ship, _)| ship)
            }
        }
    }
}

impl SavedLoads {
    fn take(world: &mut World) -> Self {
        let mut thieves =
            world.query_filtered::<(Entity, &SimId, &Body), (With<Armed>, With<TowLine>, Without<Towed>)>();
        let mut holders = vec![(player(world), Holder::Player)];
        holders.extend(thieves.iter(world).sort::<&SimId>().map(|(it, _, body)| (it, Holder::Thief(body.position))));
        let mut loads = Vec::new();
        for (ship, holder) in holders {
            let train = train_of(world, ship);
            let lines = [ship].into_iter().chain(train.clone()).filter_map(|ahead| world.get::<TowLine>(ahead));
            loads.extend(
                train.into_iter().zip(lines).map(|(load, line)| (load, Some(holder), (line.length, line.strain))),
            );
        }
        let mut adrift = world.query_filtered::<(Entity, &SimId), (With<Contents>, Without<Towed>)>();
        loads.extend(adrift.iter(world).sort::<&SimId>().map(|(load, _)| (load, None, default())));
        let saved = |(load, holder, line)| {
            Some(SavedLoad { thing: Thing::of(world.entity(load))?, body: *world.get(load)?, holder, line })
        };
        Self(loads.into_iter().filter_map(saved).collect())
    }

    fn put(world: &mut World, saved: Self) {
        for SavedLoad { thing, body, holder, line: (length, strain) } in saved.0 {
            let Some(load) = thing.put(world, body) else { continue };
            let ship = holder.and_then(|holder| match holder {
                Holder::Player => Some(player(world)),
                Holder::Thief(position) => fighter_at(world, position),
            });
            let Some(ship) = ship.filter(|ship| *ship != load) else { continue };
            let ahead = train_of(world, ship).pop().unwrap_or(ship);
            link(world, ship, load);
            if let Some(port) = world.get::<Parked>(ship).map(|port| port.0.clone()) {
                world.entity_mut(load).insert(Parked(port));
            }
            for mut line in world.get_mut::<TowLine>(ahead).into_iter() {
                (line.length, line.strain) = (length.clamp(1.0, line.length), strain.clamp(0.0, 1.0));
            }
        }
    }
}
