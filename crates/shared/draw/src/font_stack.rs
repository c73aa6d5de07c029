//! Puts the mods' fonts and the system's behind the game's own, for the letters that it lacks.

use crate::{Fonts, Translated, ViewSet};
use bevy::prelude::*;
use bevy::text::FontCx;
use farhaul_content::Typeface;
use fontique::{Blob, Collection, FallbackKey, FamilyId, FontInfoOverride, GenericFamily, Script};
use std::sync::Arc;

/// The generic family that stands for the whole stack. [`STACK`] is Bevy's name for it.
const GENERIC: GenericFamily = GenericFamily::UiRounded;
const STACK: FontSource = FontSource::UiRounded;
/// Chinese characters are drawn differently in each language that has them.
const HAN: Script = Script::from_bytes(*b"Hani");

pub(crate) fn plugin(app: &mut App) {
    let is_due = resource_exists::<FontCx>.and_then(resource_changed::<Translated>);
    app.add_systems(Update, stack.run_if(is_due).in_set(ViewSet::Begin));
}

/// The font files that the text system has been given.
#[derive(Default)]
struct Registered {
    own: Option<FamilyId>,
    of_mods: Vec<(Arc<[u8]>, Option<FamilyId>)>,
}

/// Two files may have one family's name, so each is given a name of its own.
fn register(collection: &mut Collection, blob: Blob<u8>) -> Option<FamilyId> {
    let name = format!("farhaul {}", blob.id());
    let families = collection.register_fonts(blob, Some(FontInfoOverride { family_name: Some(&name), ..default() }));
    families.first().map(|(id, _)| *id)
}

impl Registered {
    fn family_of(&mut self, file: &Arc<[u8]>, collection: &mut Collection) -> Option<FamilyId> {
        if let Some((_, family)) = self.of_mods.iter().find(|(known, _)| known == file) {
            return *family;
        }
        let family = register(collection, Blob::new(Arc::new(file.clone())));
        self.of_mods.push((file.clone(), family));
        family
    }
}

fn stack(
    mut context: ResMut<FontCx>,
    mut fonts: ResMut<Fonts>,
    mut registered: Local<Registered>,
    mut texts: Query<&mut TextFont>,
    content: Res<Translated>,
) {
    let (collection, of_system) = (&mut context.collection, content.system_fonts());
    // Asking the system about its fonts takes time, which a game in English can do without.
    if of_system.is_empty() && content.all::<Typeface>().next().is_none() && fonts.source != STACK {
        return;
    }
    let mut of_mods = |is_first: bool| {
        let files = content.all::<Typeface>().filter(|(_, it)| it.first == is_first).flat_map(|(_, it)| &it.font);
        Vec::from_iter(files.filter_map(|font| registered.family_of(font.bytes(), collection)))
    };
    let (first, later) = (of_mods(true), of_mods(false));
    let locale = content.language().to_string();
    let local = Vec::from_iter(collection.fallback_families(FallbackKey::from((HAN, &*locale))));
    let others = Vec::from_iter(of_system.iter().filter_map(|name| collection.family_id(name)));
    let own = registered.own.or_else(|| register(collection, Blob::new(Arc::new(ttf_inter::REGULAR))));
    registered.own = own;
    collection.set_generic_families(GENERIC, first.into_iter().chain(own).chain(later).chain(local).chain(others));

    let before = std::mem::replace(&mut fonts.source, STACK);
    for mut text in texts.iter_mut().filter(|text| text.font == before) {
        text.font = STACK;
    }
}
