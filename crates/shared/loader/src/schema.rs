//! All that the loader is told about one game.

use crate::catalog::{Catalog, Table};
use crate::check::{At, Check, verify};
use crate::id::Id;
use crate::kind::Kind;
use crate::media::{Media, MediaFile};
use crate::syntax::Source;
use crate::value::{Parser, Record, Value};
use crate::wording::Wording;
use farhaul_media::Unreadable;
use include_dir::Dir;
use std::any::Any;
use std::sync::Arc;

static NO_FILES: Dir = Dir::new("", &[]);

/// All that the loader is told about one game: its kinds of content, its other files, and the examples to advise with.
pub struct Schema {
    pub(crate) base_id: &'static str,
    pub(crate) newest_format: u32,
    pub(crate) kinds: Vec<KindFormat>,
    pub(crate) config: Vec<ConfigFormat>,
    pub(crate) plain_folders: Vec<PlainFolder>,
    pub(crate) embedded_assets: &'static Dir<'static>,
    pub(crate) embedded_config: &'static Dir<'static>,
    pub(crate) wording: Wording,
    pub(crate) examples: Examples,
}

/// A [`Kind`], with its type hidden.
pub(crate) struct KindFormat {
    pub folder: &'static str,
    pub noun: &'static str,
    pub parser: Parser,
    pub has_parts: bool,
    pub keeps_former_parts: bool,
    pub always_warns: bool,
    pub parts: fn(&dyn Any) -> Vec<&str>,
    pub placeholders: fn(&str) -> &'static [&'static str],
    pub table: fn(Vec<(&str, Arc<dyn Value>)>) -> Table,
    pub media: Option<MediaFormat>,
    as_check: fn(&dyn Any) -> Option<&dyn Check>,
}

/// A kind's [`Media`](crate::Media), with its type hidden.
#[derive(Clone, Copy)]
pub(crate) struct MediaFormat {
    pub endings: &'static [&'static str],
    pub companions: &'static [&'static str],
    /// A copy of a thing, with the file attached.
    pub attach: fn(&Arc<dyn Value>, &MediaFile) -> Result<Arc<dyn Value>, Unreadable>,
}

fn attach<T: Kind + Record>(thing: &Arc<dyn Value>, file: &MediaFile) -> Result<Arc<dyn Value>, Unreadable> {
    // A record need not be `Clone`, but it can always be written and read again.
    let copy = Source::unwritten(thing.to_ron()).parse::<T>();
    let mut copy = copy.map_err(|fault| Unreadable::new(fault.message, fault.help.unwrap_or_default()))?;
    T::MEDIA.map_or(Ok(()), |media| (media.attach)(&mut copy, file))?;
    Ok(Arc::new(copy))
}

/// One file of config/.
pub(crate) struct ConfigFormat {
    pub id: &'static str,
    pub parser: Parser,
    pub is_moddable: bool,
}

/// A folder of the base game whose files are not RON.
pub(crate) struct PlainFolder {
    pub name: &'static str,
    pub ending: &'static str,
}

/// What advice quotes.
pub(crate) struct Examples {
    pub folder: &'static str,
    pub id: &'static str,
    pub old_id: &'static str,
    pub parts: &'static str,
}

impl Schema {
    /// A game with no kinds yet. Mods call it `base_id`, and may be written in any format from 1 to `newest_format`.
    pub fn new(base_id: &'static str, newest_format: u32) -> Self {
        Self {
            base_id,
            newest_format,
            kinds: Vec::new(),
            config: Vec::new(),
            plain_folders: Vec::new(),
            embedded_assets: &NO_FILES,
            embedded_config: &NO_FILES,
            wording: Wording {
                font_lacks: |_| false,
                other_font_has: |_, _| false,
                font_advice: "",
                name_fields: &[],
                text_check: |_, _, _| false,
            },
            examples: Examples { folder: "folder", id: "id", old_id: "old_id", parts: "a thing that has parts" },
        }
    }

    /// With one more kind. Kinds are checked in this order, so add each after those that its checks build on.
    pub fn with_kind<T: Kind + Record>(mut self) -> Self {
        self.kinds.push(KindFormat {
            folder: T::FOLDER,
            noun: T::NOUN,
            parser: Parser::of::<T>(),
            has_parts: T::PARTS.is_some(),
            keeps_former_parts: T::KEEPS_FORMER_PARTS,
            always_warns: T::ALWAYS_WARNS,
            parts: |thing| T::PARTS.zip(thing.downcast_ref()).map_or(Vec::new(), |(parts, thing)| parts(thing)),
            placeholders: T::placeholders,
            table: |things| {
                let typed = |(id, thing): (&str, Arc<dyn Value>)| {
                    Some((Id::new(id), (thing as Arc<dyn Any + Send + Sync>).downcast().ok()?))
                };
                Table::new::<T>(things.into_iter().filter_map(typed))
            },
            media: T::MEDIA.map(|Media { endings, companions, .. }| MediaFormat {
                endings,
                companions,
                attach: attach::<T>,
            }),
            as_check: |thing| Some(thing.downcast_ref::<T>()?),
        });
        self
    }

    /// With a file of config/, by its name without `.ron`, that mods cannot change.
    pub fn with_config<T: Record>(mut self, id: &'static str) -> Self {
        self.config.push(ConfigFormat { id, parser: Parser::of::<T>(), is_moddable: false });
        self
    }

    /// With a file of config/ that mods may patch.
    pub fn with_moddable_config<T: Record>(mut self, id: &'static str) -> Self {
        self.config.push(ConfigFormat { id, parser: Parser::of::<T>(), is_moddable: true });
        self
    }

    /// With a folder of the base game whose files have this ending, such as `".txt"`, and are kept as text.
    pub fn with_plain_folder(mut self, name: &'static str, ending: &'static str) -> Self {
        self.plain_folders.push(PlainFolder { name, ending });
        self
    }

    /// With a copy of the base game's assets/ and config/ that is inside the program.
    pub fn with_embedded(self, assets: &'static Dir<'static>, config: &'static Dir<'static>) -> Self {
        Self { embedded_assets: assets, embedded_config: config, ..self }
    }

    /// With a warning, and this advice, for text that has a letter which the game's font lacks.
    pub fn with_font(mut self, lacks: fn(char) -> bool, advice: &'static str) -> Self {
        self.wording.font_lacks = lacks;
        self.wording.font_advice = advice;
        self
    }

    /// With a way to tell that some other font, such as a mod's, has a letter which the game's lacks.
    pub fn with_other_fonts(mut self, have: fn(char, &Catalog) -> bool) -> Self {
        self.wording.other_font_has = have;
        self
    }

    /// With the fields whose text is a name for other content to use. It is never shown, warned of or translated.
    pub fn with_name_fields(mut self, fields: &'static [&'static str]) -> Self {
        self.wording.name_fields = fields;
        self
    }

    /// With a check for texts whose placeholders depend on other content. It is given each text that has a brace and
    /// the [placeholders](Kind::placeholders) of its field, and returns false for one that the loader should check.
    pub fn with_text_check(mut self, check: fn(&str, &[&str], &At) -> bool) -> Self {
        self.wording.text_check = check;
        self
    }

    /// With a folder, an id to remove from it and an id to rename in it, for advice to quote.
    pub fn with_examples(self, folder: &'static str, id: &'static str, old_id: &'static str) -> Self {
        Self { examples: Examples { folder, id, old_id, ..self.examples }, ..self }
    }

    /// With the words that end the advice "`#` is for …".
    pub fn with_examples_of_parts(self, parts: &'static str) -> Self {
        Self { examples: Examples { parts, ..self.examples }, ..self }
    }

    /// As [`verify`], for code that knows of its value only that it is of some kind.
    pub fn verify<T: Kind>(&self, catalog: &Catalog, value: &T) -> Result<(), String> {
        let value = self.kinds.iter().find_map(|kind| (kind.as_check)(value));
        verify(catalog, value.ok_or_else(|| format!("this game has no folder {}/", T::FOLDER))?)
    }

    /// The folder of each kind, in order.
    pub(crate) fn folders(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.kinds.iter().map(|kind| kind.folder)
    }

    pub(crate) fn kind_in(&self, folder: &str) -> Option<&KindFormat> {
        self.kinds.iter().find(|kind| kind.folder == folder)
    }

    /// Advice for a picture, sound or the like that is in the wrong folder.
    pub(crate) fn advise_on_home(&self, file: &str) -> Option<String> {
        let ending = file.rsplit_once('.')?.1.to_lowercase();
        let takes = |kind: &&KindFormat| kind.media.is_some_and(|media| media.endings.contains(&&*ending));
        let homes = Vec::from_iter(self.kinds.iter().filter(takes).map(|kind| format!("{}/", kind.folder)));
        (!homes.is_empty()).then(|| format!("move `{file}` to {}", homes.join(" or ")))
    }

    pub(crate) fn plain_folder(&self, name: &str) -> Option<&PlainFolder> {
        self.plain_folders.iter().find(|folder| folder.name == name)
    }
}
