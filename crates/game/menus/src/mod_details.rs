//! What the list of mods says about the one that has the focus.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use farhaul_content::{Content, Diagnostic, ModInfo, ModState, Overlap};
use farhaul_draw::{Ink, Line};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Pixels that a cover is shrunk to fit.
const COVER: UVec2 = UVec2::new(640, 360);
/// Of the things that two mods both change, and of a mod's warnings.
const MOST_LISTED: usize = 4;

/// A report, with its file named from the mod's top.
pub(crate) fn fault_text(fault: &Diagnostic, folder: &Path) -> String {
    let Diagnostic { path, line, column, message, help, .. } = fault;
    let file = path.strip_prefix(&*folder.to_string_lossy()).unwrap_or(path).trim_start_matches(['/', '\\']);
    let place = if file.is_empty() { String::new() } else { format!("{file}:{line}:{column}: ") };
    format!("{place}{message}{}", help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default())
}

/// The covers that have been decoded, by their mods' folders, with the files that they came from.
#[derive(Default)]
pub(crate) struct Covers(BTreeMap<PathBuf, (Arc<[u8]>, Option<Line>)>);

impl Covers {
    pub fn line(&mut self, info: &ModInfo, images: &mut Assets<Image>) -> Option<Line> {
        let file = info.cover.as_ref()?.bytes();
        if !self.0.get(&info.folder).is_some_and(|(known, _)| Arc::ptr_eq(known, file)) {
            let line = farhaul_media::Image::decode(file).ok().map(|cover| {
                let cover = cover.fitted(COVER);
                let size = Extent3d { width: cover.size().x, height: cover.size().y, depth_or_array_layers: 1 };
                let (pixels, format) = (cover.rgba().to_vec(), TextureFormat::Rgba8UnormSrgb);
                let image = Image::new(size, TextureDimension::D2, pixels, format, RenderAssetUsages::default());
                Line::Cover(images.add(image), size.width as f32 / size.height as f32)
            });
            self.0.insert(info.folder.clone(), (file.clone(), line));
        }
        self.0.get(&info.folder)?.1.clone()
    }
}

pub(crate) fn details(info: &ModInfo, content: &Content) -> Vec<Line> {
    let mut lines = vec![Line::Heading(content.shown(&info.name).into())];
    lines
        .extend((!info.description.is_empty()).then(|| Line::Text(content.shown(&info.description).into(), Ink::Text)));
    if let ModState::Skipped(faults) = &info.state {
        lines.extend(faults.iter().map(|fault| Line::Text(fault_text(fault, &info.folder), Ink::Danger)));
    }
    lines.extend(needs(info, content));
    lines.extend(overlaps(&info.overlaps, content));
    let warnings = info.warnings.iter().take(MOST_LISTED);
    lines.extend(warnings.map(|it| Line::Text(format!("⚠ {}", fault_text(it, &info.folder)), Ink::Quiet)));
    let more = info.warnings.len().saturating_sub(MOST_LISTED);
    lines.extend((more > 0).then(|| Line::Text(content.say("menu.more_warnings", &[("n", &more)]), Ink::Quiet)));
    lines.extend((!info.installed).then(|| Line::Text(content.say("menu.named_mod", &[]), Ink::Quiet)));
    lines
}

fn needs(info: &ModInfo, content: &Content) -> Option<Line> {
    let need = |(id, versions): (&String, &farhaul_content::Versions)| {
        let name = content.mods().iter().find(|it| it.id == *id).map_or(id, |it| &it.name);
        format!("{} {versions}", content.shown(name)).trim_end_matches(" *").replace(char::is_control, " ")
    };
    let list = Vec::from_iter(info.needs.iter().map(need)).join(", ");
    (!list.is_empty()).then(|| Line::Text(content.say("menu.needs", &[("mods", &list)]), Ink::Info))
}

/// A line for each other mod that it overrules, and for each that overrules it.
fn overlaps(overlaps: &[Overlap], content: &Content) -> Vec<Line> {
    let mut by_mod = BTreeMap::<_, Vec<&str>>::new();
    overlaps.iter().for_each(|it| by_mod.entry((&it.other, it.wins)).or_default().push(&it.what));
    let line = |((other, wins), things): ((&String, bool), Vec<&str>)| {
        let more = if things.len() > MOST_LISTED { format!(" +{}", things.len() - MOST_LISTED) } else { String::new() };
        let list = things[..things.len().min(MOST_LISTED)].join(", ") + &more;
        let key = if wins { "menu.overrules" } else { "menu.overruled" };
        Line::Text(content.say(key, &[("name", other), ("list", &list)]), Ink::Info)
    };
    by_mod.into_iter().map(line).collect()
}
