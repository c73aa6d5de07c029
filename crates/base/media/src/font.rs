//! TrueType and OpenType fonts, and the letters that they have.

use crate::Unreadable;
use crate::contained::contained;
use fontique::{Collection, CollectionOptions};
use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use ttf_parser::Face;

/// A font file that has been looked over.
#[derive(Clone, PartialEq)]
pub struct Font(Arc<[u8]>);

impl Font {
    /// Reads a TTF or an OTF, or the first font of a collection.
    pub fn decode(bytes: Arc<[u8]>) -> Result<Self, Unreadable> {
        const HELP: &str = "use the TTF or OTF file that its makers give out; a web font (WOFF) will not do";
        let face =
            Face::parse(&bytes, 0).map_err(|error| Unreadable::new(format!("this is no font: {error}"), HELP))?;
        let mut tables = face.raw_face().table_records.into_iter();
        let tables_fit = tables.all(|table| u64::from(table.offset) + u64::from(table.length) <= bytes.len() as u64);
        match () {
            _ if !tables_fit => Err(Unreadable::new("this font is cut short", HELP)),
            _ if face.tables().cmap.is_none() => Err(Unreadable::new("this font has no letters", HELP)),
            _ => Ok(Self(bytes)),
        }
    }

    /// The file.
    pub fn bytes(&self) -> &Arc<[u8]> {
        &self.0
    }

    /// Whether it can draw a letter.
    pub fn has(&self, letter: char) -> bool {
        Face::parse(&self.0, 0).is_ok_and(|face| face.glyph_index(letter).is_some())
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Font({} bytes)", self.0.len())
    }
}

/// The system's fonts, and what has been asked of them.
struct SystemFonts {
    collection: Collection,
    /// Those that have answered lately come first.
    families: Vec<String>,
    answers: HashMap<char, Option<String>>,
}

/// The name of a family among the system's fonts that can draw a letter.
pub fn system_family_with(letter: char) -> Option<String> {
    static SYSTEM: LazyLock<Mutex<SystemFonts>> = LazyLock::new(|| {
        let open = |system_fonts| Collection::new(CollectionOptions { shared: false, system_fonts });
        // It panics if Fontconfig is there with no fonts, as in a bare container.
        let mut collection = contained(|| open(true)).unwrap_or_else(|| open(false));
        let mut families = Vec::from_iter(collection.family_names().map(String::from));
        families.sort();
        Mutex::new(SystemFonts { collection, families, answers: HashMap::new() })
    });
    let SystemFonts { collection, families, answers } = &mut *SYSTEM.lock().unwrap_or_else(PoisonError::into_inner);
    let mut has_letter = |name: &String| {
        let family = collection.family_by_name(name)?;
        let font = family.default_font()?;
        font.charmap_index().charmap(font.load(None)?.as_ref())?.map(letter).filter(|&glyph| glyph != 0)
    };
    let search = || {
        let found = families.iter().position(|name| has_letter(name).is_some())?;
        families[..=found].rotate_right(1);
        Some(families[0].clone())
    };
    answers.entry(letter).or_insert_with(search).clone()
}
