//! The places that are in the world now.

use crate::digest::DigestApp;
use crate::place::{Place, PlaceKind};
use crate::sim_id::SimId;
use bevy::prelude::*;
use farhaul_content::{Content, Planet, Surface, VillageGround};
use std::sync::{Arc, OnceLock};

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<Landmark>();
}

/// A place that is in the world now: the scene's own, or one that is near the player.
#[derive(Component, Clone, Debug, Deref)]
pub struct Landmark(pub Arc<Place>);

impl Landmark {
    /// Puts a place in the world.
    pub fn spawn<'a>(commands: &'a mut Commands, id: SimId, place: Arc<Place>) -> EntityCommands<'a> {
        let mut landmark = commands.spawn((id, Self(place.clone())));
        if let PlaceKind::Planet(planet) = &place.kind {
            landmark.insert(Ground { planet: planet.clone(), built: default(), camp: default() });
        }
        landmark
    }
}

/// A planet's surface, built when first asked for. A view may ask early on another thread, which
/// saves the landing the wait and cannot change the result.
#[derive(Component, Clone)]
pub struct Ground {
    planet: Arc<Planet>,
    built: Arc<OnceLock<Arc<Surface>>>,
    camp: Arc<OnceLock<Option<VillageGround>>>,
}

impl Ground {
    /// The surface.
    pub fn surface(&self, content: &Content) -> Arc<Surface> {
        self.built.get_or_init(|| Arc::new(Surface::new(&self.planet, content))).clone()
    }

    /// Where its camp would stand, if it has a landscape with room for one.
    pub fn camp(&self, content: &Content) -> Option<&VillageGround> {
        self.camp
            .get_or_init(|| self.planet.landscape.as_ref().and_then(|_| self.surface(content).camp_ground(content)))
            .as_ref()
    }
}
