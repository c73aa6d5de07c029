//! Limits that hold for every file and mod, far above real use. docs/modding.md lists them.

pub(crate) const MEGABYTE: u64 = 1 << 20;

/// Bytes in one content file.
pub const FILE_BYTES: u64 = 8 * MEGABYTE;
/// Bytes in one picture, sound, model or font.
pub(crate) const MEDIA_BYTES: u64 = 32 * MEGABYTE;
/// Bytes in a mod's cover, which is kept even while the mod is switched off.
pub(crate) const COVER_BYTES: u64 = 4 * MEGABYTE;
/// Bytes in a zip's list of its files.
pub(crate) const ZIP_LIST_BYTES: u64 = 24 * MEGABYTE;
/// Bytes in all of one mod's files.
pub(crate) const MOD_BYTES: u64 = 256 * MEGABYTE;
/// Files in one mod.
pub(crate) const MOD_FILES: usize = 100_000;
/// Folders inside folders, within a kind's own.
pub(crate) const SUBFOLDERS: usize = 8;
/// Entries in the folder of installed mods.
pub(crate) const INSTALLED_MODS: usize = 1000;
/// Brackets inside brackets.
pub const NESTING: usize = 64;
/// Entries between one pair of brackets in a content file.
pub(crate) const ENTRIES: usize = 20_000;
/// Entries in a whole content file.
pub(crate) const FILE_ENTRIES: usize = 500_000;
/// Bytes in one quoted text in a content file.
pub(crate) const TEXT_BYTES: usize = 10_000;
/// Changes in one patch. Each may have to search a list.
pub(crate) const PATCH_CHANGES: usize = 2000;
/// Reports about one file. One mistake in a long list can fault every entry, and nobody reads past this many.
pub(crate) const REPORTS_PER_FILE: usize = 50;
