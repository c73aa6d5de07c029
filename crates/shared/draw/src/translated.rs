//! The content in the player's language, which is what views ask for words.

use crate::text::Given;
use crate::{Fonts, Palette, Tags, ViewSet};
use bevy::prelude::*;
use farhaul_content::{Content, KeyName, Language, PadButton};
use farhaul_core::{Attention, Catalog, Keymap, Options};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    let content = app.world().resource::<Catalog>().0.clone();
    app.insert_resource(Translated { content, made_from: None }).add_systems(Update, follow.before(ViewSet::Begin));
}

/// The [`Catalog`] with its text in the player's language. The simulation never reads it.
///
/// Text that the simulation made, and names, need nothing more: [`Fonts`] and labels translate what they are given.
#[derive(Resource, Clone, Deref)]
pub struct Translated {
    #[deref]
    content: Arc<Content>,
    made_from: Option<Wish>,
}

/// All that decides what is translated.
#[derive(Clone)]
struct Wish {
    catalog: Catalog,
    setting: Option<String>,
    system: Vec<Language>,
    /// The editor shows names and lines as the files have them.
    is_editing: bool,
}

impl Wish {
    fn stands(&self, catalog: &Catalog, options: &Options, is_editing: bool) -> bool {
        Arc::ptr_eq(&self.catalog, catalog)
            && (&self.setting, &self.system, self.is_editing)
                == (&options.language, &options.system_languages, is_editing)
    }
}

fn follow(
    mut translated: ResMut<Translated>,
    mut fonts: ResMut<Fonts>,
    mut tags: ResMut<Tags>,
    mut keymap: ResMut<Keymap>,
    mut palette: ResMut<Palette>,
    mut texts: Query<(&Given, &mut Text)>,
    catalog: Res<Catalog>,
    options: Res<Options>,
    attention: Res<Attention>,
) {
    let is_editing = attention.on_editor;
    if translated.made_from.as_ref().is_some_and(|wish| wish.stands(&catalog, &options, is_editing)) {
        return;
    }
    let (setting, system) = (options.language.clone(), options.system_languages.clone());
    let wish = Wish { catalog: catalog.clone(), setting, system, is_editing };
    let before = translated.bypass_change_detection().made_from.replace(wish);
    let language = options.chosen_language().unwrap_or_else(|| catalog.language_for(&options.system_languages));
    let language = Some(language).filter(|it| catalog.is_translated_for(it));
    let content = language.map_or_else(|| catalog.0.clone(), |language| Arc::new(catalog.in_language(&language)));
    if before.is_some() && Arc::ptr_eq(&content, &translated.content) {
        return;
    }
    let labels = KeyName::all().map(|key| key.label().to_owned());
    let labels = labels.chain(PadButton::ALL.iter().flat_map(|button| {
        let label = button.label();
        [label, label.split(' ').next().unwrap_or(label)].map(String::from)
    }));
    let in_words = |label: String| {
        let key = format!("keycap.{label}");
        Some(content.say(&key, &[])).filter(|words| *words != key).map(|words| (label, words))
    };
    keymap.translated = labels.filter_map(in_words).collect();
    let reteller = (!is_editing).then(|| content.clone());
    for (Given(words), mut text) in texts.iter_mut().filter(|(given, _)| !given.0.is_empty()) {
        text.0 = reteller.as_ref().map_or_else(|| words.clone(), |content| content.retold(words));
    }
    (fonts.content, tags.content, translated.content) = (reteller.clone(), reteller, content);
    // Whatever is built once is built again when the colours change.
    palette.set_changed();
}
