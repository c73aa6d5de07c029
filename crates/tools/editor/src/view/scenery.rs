//! Keeps the open thing's likeness up to date, on another thread so that a drag is never held up.

use super::likeness::Likeness;
use crate::boards::mood_of;
use crate::desk::Desk;
use crate::editor::Editor;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use farhaul_authoring::Thing;
use farhaul_core::Catalog;
use farhaul_draw::{Palette, Screen, Shot, SolidMaterial};

/// What a likeness is made from: the thing, its text, a portrait's mood, and the content.
type Recipe = (Thing, String, String, Catalog);

#[derive(Resource, Default)]
pub(crate) struct Scenery {
    /// The latest that could be built. Its meshes are entities.
    shown: Option<(Thing, Likeness)>,
    latest: Option<Recipe>,
    building: Option<Task<(Thing, Option<Likeness>)>>,
    material: Option<Handle<SolidMaterial>>,
}

impl Scenery {
    pub fn of(&self, thing: &Thing) -> Option<&Likeness> {
        self.shown.as_ref().filter(|(shown, _)| shown == thing).map(|(_, likeness)| likeness)
    }
}

#[derive(Component)]
pub(crate) struct Piece;

pub(crate) fn rebuild(
    mut commands: Commands,
    mut scenery: ResMut<Scenery>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<SolidMaterial>>,
    pieces: Query<Entity, With<Piece>>,
    editor: Res<Editor>,
    desk: Res<Desk>,
    screen: Res<Screen>,
    palette: Res<Palette>,
) {
    let paint = scenery.material.get_or_insert_with(|| materials.add(SolidMaterial::default())).clone();
    if let Some((thing, built)) = scenery.building.as_mut().and_then(check_ready) {
        scenery.building = None;
        if let Some(mut likeness) = built {
            pieces.iter().for_each(|piece| commands.entity(piece).despawn());
            for mesh in likeness.meshes.drain(..) {
                commands.spawn((
                    Piece,
                    Mesh3d(meshes.add(mesh)),
                    MeshMaterial3d(paint.clone()),
                    NoFrustumCulling,
                    Shot::APART,
                ));
            }
            scenery.shown = Some((thing, likeness));
        }
    }
    let mood = mood_of(&editor.chosen);
    let is_current = |(thing, text, own, content): &Recipe| {
        (thing, text, own) == (&editor.subject, &editor.text, &mood)
            && std::sync::Arc::ptr_eq(&content.0, &editor.content)
    };
    if scenery.building.is_none() && !scenery.latest.as_ref().is_some_and(is_current) {
        let recipe = (editor.subject.clone(), editor.text.clone(), mood, Catalog(editor.content.clone()));
        let ((thing, text, mood, catalog), lamps) = (recipe.clone(), palette.player);
        let build = async move { (thing.clone(), Likeness::of(&thing, &text, &mood, &catalog, lamps)) };
        (scenery.latest, scenery.building) = (Some(recipe), Some(AsyncComputeTaskPool::get().spawn(build)));
    }
    let sun = desk.eye.lens(&editor, &screen, &scenery).sun();
    let wanted = scenery.of(&editor.subject).map(|likeness| likeness.material.clone().with_sun(sun));
    if let Some((mut material, wanted)) = materials.get_mut(&paint).zip(wanted).filter(|(now, wanted)| **now != *wanted)
    {
        *material = wanted;
    }
}

/// The game's cutscenes are seen through the same camera, so the pieces go while it is played.
pub(crate) fn show(
    mut pieces: Query<&mut Visibility, With<Piece>>,
    scenery: Res<Scenery>,
    editor: Res<Editor>,
    desk: Res<Desk>,
) {
    let wanted = if desk.is_playing || scenery.of(&editor.subject).is_none() {
        Visibility::Hidden
    } else {
        Visibility::Inherited
    };
    pieces.iter_mut().for_each(|mut visibility| _ = visibility.set_if_neq(wanted));
}
