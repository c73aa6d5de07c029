//! What the loader is told about Farhaul.

use crate::checks::check_story_text;
use crate::formats::with_kinds;
use crate::letters::{other_font_has, own_font_lacks};
use crate::{Keys, Settings, Theme, Tuning};
use farhaul_loader::Schema;
use include_dir::{Dir, include_dir};
use std::sync::LazyLock;

/// The newest version of the content format that this build reads.
pub const FORMAT_VERSION: u32 = 1;

pub(crate) const SHADERS: &str = "shaders";

pub(crate) static ASSETS: Dir = include_dir!("$OUT_DIR/assets");
pub(crate) static CONFIG: Dir = include_dir!("$OUT_DIR/config");

pub(crate) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    with_kinds(Schema::new("farhaul", FORMAT_VERSION))
        .with_config::<Settings>("settings")
        .with_config::<Keys>("keys")
        .with_moddable_config::<Theme>("theme")
        .with_moddable_config::<Tuning>("tuning")
        .with_plain_folder(SHADERS, ".wgsl")
        .with_embedded(&ASSETS, &CONFIG)
        .with_font(own_font_lacks, "put a font that has it in fonts/; the game's own has Latin, Greek and Cyrillic")
        .with_other_fonts(other_font_has)
        .with_name_fields(&["id", "openings", "goto", "spot", "flags", "counters", "speaker", "waves", "lights"])
        .with_text_check(check_story_text)
        .with_examples("ships", "skiff", "moth")
        .with_examples_of_parts("a mission's stage, a dialogue's node, a planet's site or a scene's tag")
});
