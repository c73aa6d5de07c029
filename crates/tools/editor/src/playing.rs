//! Begins a game at whatever the editor is showing.

use crate::creating::place_in;
use crate::editor::Editor;
use bevy::math::DVec3;
use bevy::prelude::*;
use farhaul_authoring::Thing;
use farhaul_content::{
    Character, Content, Diagnostic, Dialogue, Effect, Id, Kind, Mission, Planet, Scene, Start, Station,
};
use farhaul_core::{Avatar, Catalog, Setup, Snapshot, Whereabouts};
use farhaul_save::{Career, DataFolder, Slot, save_to};
use farhaul_station::Walker;
use farhaul_terrain::Spherical;
use std::sync::Arc;

/// The station or planet that the player is at, if it has a file.
pub(crate) fn place_here(world: &World) -> Option<Thing> {
    let (id, content) = (world.resource::<Whereabouts>().place()?.id.as_str(), world.resource::<Catalog>());
    let folder =
        [Station::FOLDER, Planet::FOLDER].into_iter().find(|folder| content.filed_in(folder).contains_key(id))?;
    Some(Thing { folder, id: id.into() })
}

/// Gives the editor a game to be over, in place of the title screen.
pub(crate) fn begin_at_home(world: &mut World) -> Result<(), String> {
    let (editor, setup) = (world.resource::<Editor>(), world.resource::<Setup>());
    let content = editor.content.clone();
    let scene = content.find(&editor.home().id).unwrap_or(content.tuning.defaults.scene.clone());
    Snapshot::new_game(scene, setup.seed, setup.difficulty.clone())
        .restore(world, content)
        .map_err(|it| it.to_string())?;
    world.insert_resource(Career::TRIAL);
    Ok(())
}

/// The scene in which to try the open thing. A station or a planet that is in none is put in the mod's.
fn scene_for(editor: &mut Editor, running: &Id<Scene>) -> Result<Id<Scene>, String> {
    let (subject, home, content) = (editor.subject.clone(), editor.home(), editor.content.clone());
    let suits = |scene: &Scene| match subject.folder {
        Station::FOLDER | Planet::FOLDER => scene.places.iter().any(|place| place.port_id() == Some(&subject.id)),
        Mission::FOLDER => {
            places_of(&subject, &content).all(|id| scene.places.iter().any(|it| it.place_id() == Some(id)))
        }
        _ => true,
    };
    let usual = [running.clone(), Id::new(&home.id), content.tuning.defaults.scene.clone()];
    let mut scenes = subject.id_as().into_iter().chain(usual).chain(content.all::<Scene>().map(|(id, _)| id.clone()));
    match scenes.find(|id| content.get(id).is_some_and(|scene| scene.backdrop.is_none() && suits(scene))) {
        Some(scene) => Ok(scene),
        None if [Station::FOLDER, Planet::FOLDER].contains(&subject.folder) => {
            editor.step(|draft, port| place_in(draft, &home, port))?;
            editor.check();
            Ok(Id::new(&home.id))
        }
        None => Ok(Id::new(&home.id)),
    }
}

/// Those that a mission needs its scene to have.
fn places_of<'a>(mission: &Thing, content: &'a Content) -> impl Iterator<Item = &'a str> {
    let stages = content.get(&Id::<Mission>::new(&mission.id)).into_iter().flat_map(|mission| &mission.stages);
    stages.filter_map(|stage| stage.place.as_ref()).filter(|id| !content.story_makes_place(id)).map(Id::as_str)
}

/// A mission begins at its chosen stage, and a dialogue is said over the radio.
fn opening_effects(editor: &Editor) -> Vec<Effect> {
    if let Some(id) = editor.subject.id_as::<Mission>() {
        let index =
            editor.chosen.prefix(2).index().filter(|&index| index > 0 && editor.chosen.prefix(1) == "stages".into());
        let stage = index.and_then(|index| editor.content.get(&id)?.stages.get(index));
        return [Effect::Start(id.clone())]
            .into_iter()
            .chain(stage.map(|stage| Effect::Goto(id, stage.id.clone())))
            .collect();
    }
    let anyone =
        editor.content.all::<Character>().map(|(id, _)| id.clone()).max_by_key(|id| id.as_str() == editor.subject.id);
    Vec::from_iter(editor.subject.id_as::<Dialogue>().zip(anyone).map(|(dialogue, who)| Effect::Call(who, dialogue)))
}

/// Begins a trial at a point of the open thing, or else where it would begin anyway. A career is saved first.
pub(crate) fn play(world: &mut World, at: Option<DVec3>) -> Result<(), String> {
    let Setup { scene_id, seed, difficulty, .. } = world.resource::<Setup>().clone();
    let mut editor = world.resource_mut::<Editor>();
    if editor.check().iter().any(Diagnostic::is_error) {
        return Err(editor.say("editor.mend_first"));
    }
    let scene = scene_for(&mut editor, &scene_id)?;
    let (subject, content) = (editor.subject.clone(), editor.content.clone());
    let game = Snapshot::new_game(scene, seed, difficulty).with_effects(opening_effects(&editor));
    if let Some(&career) =
        world.get_resource::<Career>().filter(|it| **it != Career::TRIAL && world.contains_resource::<DataFolder>())
    {
        save_to(world, &Slot::Auto(career)).map_err(|cause| cause.to_string())?;
    }
    let start_there = |scene: &mut Arc<Scene>| {
        let (scene, on_globe) = (Arc::make_mut(scene), at.map(|at| Spherical::from_cartesian(at.as_vec3())));
        let (latitude, longitude) = on_globe.map(|it| (it.latitude(), it.longitude())).unzip();
        scene.ship = subject.id_as().unwrap_or(scene.ship.clone());
        scene.rover = subject.id_as().or(scene.rover.take());
        scene.start = match (subject.folder, at) {
            (Station::FOLDER, _) => Start::Station { id: Id::new(&subject.id) },
            (Planet::FOLDER, _) => Start::Planet { id: Id::new(&subject.id), latitude, longitude, heading: 0.0 },
            (Scene::FOLDER, Some(at)) => Start::Space { at: at.truncate(), heading: 0.0, velocity: Vec2::ZERO },
            _ => return,
        };
    };
    game.restore_with_scene(world, content.clone(), start_there).map_err(|cause| cause.to_string())?;
    world.insert_resource(Career::TRIAL);
    if let Some(at) = at.filter(|_| subject.folder == Station::FOLDER) {
        let mut players = world.query_filtered::<&mut Walker, With<Avatar>>();
        players.iter_mut(world).for_each(|mut walker| walker.position = at.truncate().as_vec2());
    }
    // This puts the real scene back, and moves the player off whatever cannot be stood on.
    Snapshot::take(world).restore(world, content).map_err(|cause| cause.to_string())
}
