//! The list of mods. Switching one only changes a setting; the reloader does the rest.

use crate::stack::{Next, Screen, show};
use bevy::prelude::*;
use farhaul_content::{Content, Diagnostic, ModInfo, ModState};
use farhaul_core::{EditMod, Options};
use farhaul_draw::{Column, Frame, Ink, Line, Page, Response, Row};
use farhaul_save::DataFolder;
use std::path::{Path, PathBuf};

/// The first button of a mod's row.
const SWITCH: usize = 0;

pub(crate) struct Mods;

fn row(info: &ModInfo, is_off: bool, content: &Content) -> Row {
    let (state, ink, faults) = match &info.state {
        ModState::Loaded => ("menu.on", Ink::Gain, &[][..]),
        ModState::Skipped(faults) => ("menu.broken", Ink::Danger, &faults[..]),
        _ => ("menu.off", Ink::Quiet, &[][..]),
    };
    let fault_line = |fault: &Diagnostic| {
        let file = fault.path.strip_prefix(&*info.folder.to_string_lossy()).unwrap_or(&fault.path);
        Line::Text(
            format!("{}:{}:{}: {}", file.trim_start_matches(['/', '\\']), fault.line, fault.column, fault.message),
            Ink::Danger,
        )
    };
    Row::new(&info.name)
        .cell(&info.version, Ink::Quiet)
        .cell(content.text(state), ink)
        .details([Line::Heading(info.name.clone()), Line::Text(info.description.clone(), Ink::Text)])
        .details(faults.iter().map(fault_line))
        .details((!info.installed).then(|| Line::Text(content.say("menu.named_mod", &[]), Ink::Quiet)))
        .button(content.text(if is_off { "menu.switch_on" } else { "menu.switch_off" }), info.installed)
}

impl Screen for Mods {
    fn run(&mut self, world: &mut World, content: &Content) -> Next {
        let mut mods: Vec<&ModInfo> = content.mods().iter().collect();
        // By folder, so that a row stays where it is when it is switched.
        mods.sort_by_key(|info| &info.folder);
        let (off, folder) = (&world.resource::<Options>().mods_off, world.resource::<DataFolder>().mods());
        let has_editor = world.contains_resource::<Messages<EditMod>>();
        let rows = mods.iter().map(|info| {
            let row = row(info, off.contains(&info.id), content);
            if has_editor { row.button(content.text("menu.edit"), info.folder.join("mod.ron").is_file()) } else { row }
        });
        let new_mod = has_editor.then(|| {
            let about = Line::Text(content.say("menu.about_new_mod", &[]), Ink::Text);
            Row::new(content.text("menu.new_mod")).details([about]).button(content.text("menu.edit"), true)
        });
        let mut page = Page::new("mods", Frame::Sheet, content.text("menu.mods"))
            .saying(content.say("menu.about_mods", &[("folder", &folder.display())]))
            .with_rows(rows.chain(new_mod));
        page.columns = [None, Some(80.0), Some(80.0)].map(|width| Column(String::new(), width)).into();
        let response = show(world, page);
        let Some(Response::Chose(row, button)) = response else { return Next::otherwise(response) };
        match mods.get(row) {
            Some(ModInfo { id, .. }) if button == SWITCH => {
                let off = &mut world.resource_mut::<Options>().into_inner().mods_off;
                if off.contains(id) {
                    off.retain(|other| other != id)
                } else {
                    off.push(id.clone())
                }
                Next::Stay
            }
            chosen => {
                world.write_message(EditMod(chosen.map_or_else(|| unused_folder(&folder), |info| info.folder.clone())));
                Next::Close
            }
        }
    }
}

fn unused_folder(mods: &Path) -> PathBuf {
    let names = ["my_mod".to_owned()].into_iter().chain((2..).map(|number: u32| format!("my_mod_{number}")));
    names.map(|name| mods.join(name)).find(|folder| !folder.exists()).unwrap_or_default()
}
