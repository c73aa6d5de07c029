//! The list of mods. Switching one only changes a setting; the reloader does the rest.

use crate::stack::{Next, Screen, show};
use bevy::prelude::*;
use farhaul_content::{Content, Diagnostic, ModInfo, ModState};
use farhaul_core::Options;
use farhaul_draw::{Column, Frame, Ink, Line, Page, Response, Row};
use farhaul_save::DataFolder;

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
        let mut page = Page::new("mods", Frame::Sheet, content.text("menu.mods"))
            .saying(content.say("menu.about_mods", &[("folder", &folder.display())]))
            .with_rows(mods.iter().map(|info| row(info, off.contains(&info.id), content)));
        page.columns = [None, Some(80.0), Some(80.0)].map(|width| Column(String::new(), width)).into();
        let response = show(world, page);
        if let Some(Response::Chose(row, _)) = response {
            let (off, id) = (&mut world.resource_mut::<Options>().into_inner().mods_off, &mods[row].id);
            if off.contains(id) { off.retain(|other| other != id) } else { off.push(id.clone()) }
        }
        Next::otherwise(response)
    }
}
