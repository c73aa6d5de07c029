//! Starts a scene.

use crate::*;
use bevy::prelude::*;
use farhaul_content::{Content, Id, Scene, Settings, Start};
use farhaul_math::{Position, wrap};
use std::sync::Arc;

/// The base that every other Farhaul plugin needs. Add it first.
pub struct CorePlugin {
    content: Arc<Content>,
    scene: Arc<Scene>,
    seed: u64,
}

impl CorePlugin {
    /// Starts the named scene, with seed 0. The error says that there is no such scene, and suggests one.
    pub fn new(content: impl Into<Arc<Content>>, scene: &str) -> Result<Self, String> {
        let content = content.into();
        let id: Id<Scene> = content.find(scene)?;
        Ok(Self { scene: content.get(&id).ok_or(scene)?.clone(), content, seed: 0 })
    }

    /// Loads the base game with no mods, and starts the named scene.
    pub fn base_game(scene: &str) -> Result<Self> {
        Ok(Self::new(Content::load(&[])?, scene)?)
    }

    /// Sets the seed from which the world is generated.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Changes the scene before it starts.
    pub fn with_scene(mut self, change: impl FnOnce(&mut Scene)) -> Self {
        change(Arc::make_mut(&mut self.scene));
        self
    }

    /// Changes the settings from those in config/.
    pub fn with_settings(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut Arc::make_mut(&mut self.content).settings);
        self
    }
}

impl Plugin for CorePlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Catalog(self.content.clone()))
            .insert_resource(Options(self.content.settings.clone()))
            .insert_resource(Setup { scene: self.scene.clone(), seed: self.seed })
            .insert_resource(Streams::new(self.seed))
            .init_resource::<SimIds>()
            .add_plugins((sets::plugin, clock::plugin, intent::plugin, mode::plugin, body::plugin))
            .add_plugins((ship::plugin, cargo::plugin, chart::plugin, story::plugin, cue::plugin))
            .digest_resource::<Streams>()
            .digest_resource::<SimIds>()
            .digest_component::<Landmark>()
            .add_systems(PreStartup, start_scene);
    }
}

fn start_scene(
    mut commands: Commands,
    catalog: Res<Catalog>,
    setup: Res<Setup>,
    mut ids: ResMut<SimIds>,
    mut chart: ResMut<Chart>,
) -> Result {
    let scene = &setup.scene;
    let ship = catalog.get(&scene.ship).ok_or("the scene's ship does not exist")?;
    let placed = scene.places.iter().enumerate();
    let places: Vec<_> =
        placed.filter_map(|(index, placed)| Place::authored(placed, index, &catalog)).map(Arc::new).collect();
    let place_called = |name: &str| places.iter().find(|place| place.id.as_str() == name).cloned();
    let (mut body, place) = match &scene.start {
        Start::Station { id } => (Body::default(), place_called(id.as_str())),
        Start::Planet { id, .. } => (Body::default(), place_called(id.as_str())),
        &Start::Space { at, heading, velocity } => {
            (Body { position: Position::from_units(at), heading: wrap(heading, 0.0, 1.0), velocity, spin: 0.0 }, None)
        }
        _ => (Body::default(), None),
    };
    if let Some(place) = &place {
        body.position = place.position + Vec2::NEG_Y * (place.radius + ship.radius());
    }
    let mut player = commands.spawn((ship_bundle(ids.next_id(), ship.clone(), body), Player, Avatar(Mode::Space)));
    if let Some(place) = &place {
        player.insert((Parked(place.clone()), Presence::HIDDEN));
    }
    for place in places {
        if place.port().is_some() {
            chart.mark(&place);
        }
        Landmark::spawn(&mut commands, ids.next_id(), place);
    }
    commands.insert_resource(Whereabouts::at(place));
    commands.insert_resource(Origin(body.position.chunk));
    commands.insert_resource(Wallet { credits: scene.credits });
    commands.insert_resource(Hold::new(ship.cargo));
    Ok(())
}
