//! When the bot first had each thing that changes play.

use super::Bot;
use crate::support::Game;
use bevy::prelude::*;
use farhaul_content::{Id, Slot, Upgrade};
use farhaul_core::{Age, Catalog, Firm, Holdings, Outfit, Service};

/// Minutes with nothing new after which it looks round an outfitter's.
const BOREDOM: f32 = 15.0;

/// Each hull, upgrade, kind of structure, stage of growth and pilot, with its minute.
#[derive(Resource, Clone, Debug, Default, Deref)]
pub struct Novelties(Vec<(String, u32)>);

impl Novelties {
    pub fn watch(game: &mut Game) {
        let note =
            |age: Res<Age>, holdings: Res<Holdings>, firm: Res<Firm>, outfit: Res<Outfit>, mut seen: ResMut<Self>| {
                let built = holdings.structures().filter(|it| it.is_finished()).map(|it| format!("built {}", it.kind));
                let grown = holdings.settlements().flat_map(|it| it.reached()).map(|id| format!("grew {id}"));
                let hired = firm.hands.iter().map(|hand| format!("hired {}", hand.who));
                let fitted = outfit.upgrades.values().map(|id| format!("fitted {id}"));
                for name in built.chain(grown).chain(hired).chain(fitted).chain([format!("flew {}", outfit.ship)]) {
                    if !seen.has(&name) {
                        seen.0.push((name, (**age / 3600) as u32));
                    }
                }
            };
        game.0.init_resource::<Self>().add_systems(Last, note.run_if(|age: Res<Age>| age.is_multiple_of(60)));
    }

    pub fn without_parts(&self) -> Self {
        Self(self.iter().filter(|it| !it.0.starts_with("fitted")).cloned().collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.iter().any(|it| it.0 == name)
    }

    /// Minutes.
    pub fn longest_wait(&self, until: f32) -> f32 {
        let times = Vec::from_iter(self.iter().map(|it| it.1 as f32).filter(|minute| *minute < until).chain([until]));
        times.array_windows().map(|[from, to]| to - from).fold(0.0, f32::max)
    }
}

impl Bot {
    /// Whether it is some time since it had anything new.
    pub fn is_bored(&self) -> bool {
        let latest = self.0.world().get_resource::<Novelties>().and_then(|seen| seen.last());
        latest.is_some_and(|it| self.minutes() - it.1 as f32 > BOREDOM)
    }

    /// Then it buys a part that it has never had. It keeps the hold and the gun that its work depends on.
    pub(super) fn treat_itself(&mut self) {
        if self.is_bored() {
            let (seen, catalog) = (self.get::<Novelties>().clone(), self.get::<Catalog>().clone());
            let is_new = |id: &Id<Upgrade>| {
                !seen.has(&format!("fitted {id}")) && ![Slot::Hold, Slot::Gun].contains(&catalog.get(id).unwrap().slot)
            };
            self.purchase(|service| matches!(service, Service::Upgrade(id) if is_new(id)));
        }
    }
}
