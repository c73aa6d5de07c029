//! A mod's own fonts.

use farhaul_loader::{At, Kind, Media, record};
use farhaul_media::Font;
use std::sync::Arc;

record! {
    /// A font, from fonts/: a TTF, an OTF or a TTC. It draws the letters that the game's own font lacks, and needs no RON.
    Typeface {
        /// Whether it draws every letter that it has, in place of the game's own font.
        first: bool = false,
    } holding font: Font then check_file
}

impl Kind for Typeface {
    const FOLDER: &'static str = "fonts";
    const NOUN: &'static str = "font";
    const MEDIA: Option<Media<Self>> = Some(Media::new(&["ttf", "otf", "ttc"], |typeface, file| {
        typeface.font = Some(Arc::new(Font::decode(file.bytes().clone())?));
        Ok(())
    }));
}

impl Typeface {
    fn check_file(&self, at: &At) {
        if self.font.is_none() {
            at.advise("this font has no file", "put a TTF or an OTF with the same name beside this");
        }
    }
}
