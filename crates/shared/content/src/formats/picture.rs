//! A mod's own pictures.

use farhaul_loader::{At, Kind, Media, MediaFile, record};
use farhaul_media::{Image, Unreadable};
use glam::UVec2;
use std::sync::Arc;

/// Pixels along a side. Nothing shows a picture larger, so no more are kept.
const LARGEST_KEPT: u32 = 640;

record! {
    /// A portrait, an icon or a sign: a PNG or a JPEG in pictures/. It needs no RON file.
    Picture {
    } holding image: Image then check_has_image
}

impl Kind for Picture {
    const FOLDER: &'static str = "pictures";
    const NOUN: &'static str = "picture";
    const MEDIA: Option<Media<Self>> = Some(Media::new(&["png", "jpg", "jpeg"], Self::attach));
}

impl Picture {
    fn attach(&mut self, file: &MediaFile) -> Result<(), Unreadable> {
        self.image = Some(Arc::new(Image::decode(file.bytes())?.fitted(UVec2::splat(LARGEST_KEPT))));
        Ok(())
    }

    fn check_has_image(&self, at: &At) {
        if self.image.is_none() {
            at.advise("this picture has no image", "put a .png or a .jpg of the same name beside this file");
        }
    }
}
