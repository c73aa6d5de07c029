//! The list of mods. Switching or moving one only changes a setting; the reloader does the rest.

use crate::dialogs::{Remark, ask};
use crate::installing::Installing;
use crate::mod_details::{Covers, details, fault_text};
use crate::stack::{Next, Screen, show};
use bevy::prelude::*;
use farhaul_content::{Content, ModInfo, ModState};
use farhaul_core::{EditMod, Options};
use farhaul_draw::{Column, Frame, Ink, Line, Menu, Page, Response, Row};
use farhaul_save::{DataFolder, Reloader};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(crate) struct Mods {
    covers: Covers,
    /// How many times a mod has been moved, and the row and button that the focus follows it to.
    moves: usize,
    focus: (usize, usize),
}

/// What a button does. A mod is known by its row.
#[derive(Clone, Copy)]
enum Deed {
    Switch,
    Edit,
    /// To this row.
    Move(usize),
    Remove,
    Install,
    Create,
}

/// A row, with what each of its buttons does.
struct Entry(Row, Vec<Deed>);

impl Entry {
    fn offering(row: Row, deeds: impl IntoIterator<Item = (&'static str, Deed, bool)>, content: &Content) -> Self {
        deeds.into_iter().fold(Self(row, Vec::new()), |Self(row, mut deeds), (key, deed, is_possible)| {
            deeds.push(deed);
            Self(row.button(content.text(key), is_possible), deeds)
        })
    }
}

/// In the order that the player has chosen, so that a row stays where it is when it is switched.
fn listed<'a>(content: &'a Content, order: &[String]) -> Vec<&'a ModInfo> {
    let mut mods = Vec::from_iter(content.mods());
    mods.sort_by_key(|info| {
        let place = order.iter().position(|id| *id == info.id).unwrap_or(usize::MAX);
        if info.installed { (false, place, Some(&info.folder)) } else { (true, 0, None) }
    });
    mods
}

fn row(info: &ModInfo, cover: Option<Line>, content: &Content) -> Row {
    let (state, ink) = match &info.state {
        ModState::Loaded => ("menu.on", Ink::Gain),
        ModState::Skipped(_) => ("menu.broken", Ink::Danger),
        _ => ("menu.off", Ink::Quiet),
    };
    let row = Row::new(content.shown(&info.name)).cell(&info.version, Ink::Quiet).cell(content.text(state), ink);
    row.details(cover).details(details(info, content))
}

impl Mods {
    fn entries(&mut self, mods: &[&ModInfo], world: &mut World, content: &Content) -> Vec<Entry> {
        let has_editor = world.contains_resource::<Messages<EditMod>>();
        let installed = mods.iter().filter(|info| info.installed).count();
        let focused = world.resource::<Menu>().on_screen().map_or(self.focus.0, |(_, row)| row);
        let mut entries = Vec::new();
        for (index, info) in mods.iter().enumerate() {
            // Only the focused mod's cover is seen, and the focus moves one row at a time.
            let cover =
                (index.abs_diff(focused) <= 1).then(|| self.covers.line(info, &mut world.resource_mut())).flatten();
            let is_off = world.resource::<Options>().mods_off.contains(&info.id);
            let deeds = [
                Some((if is_off { "menu.switch_on" } else { "menu.switch_off" }, Deed::Switch, info.installed)),
                has_editor.then(|| ("menu.edit", Deed::Edit, info.folder.join("mod.ron").is_file())),
                Some(("menu.earlier", Deed::Move(index.saturating_sub(1)), (1..installed).contains(&index))),
                Some(("menu.later", Deed::Move(index + 1), index + 1 < installed)),
                Some(("menu.remove", Deed::Remove, info.installed)),
            ];
            entries.push(Entry::offering(row(info, cover, content), deeds.into_iter().flatten(), content));
        }
        let extra = |name, about, button, deed| {
            let row = Row::new(content.text(name)).details([Line::Text(content.say(about, &[]), Ink::Text)]);
            Entry::offering(row, [(button, deed, true)], content)
        };
        entries.push(extra("menu.install", "menu.about_install", "menu.choose_zip", Deed::Install));
        entries.extend(has_editor.then(|| extra("menu.new_mod", "menu.about_new_mod", "menu.edit", Deed::Create)));
        entries
    }
}

impl Screen for Mods {
    fn run(&mut self, world: &mut World, content: &Content) -> Next {
        let (mut mods, folder) =
            (listed(content, &world.resource::<Options>().mod_order), world.resource::<DataFolder>().mods());
        let (rows, deeds): (Vec<_>, Vec<_>) =
            self.entries(&mods, world, content).into_iter().map(|it| (it.0, it.1)).unzip();
        let mut page = Page::new(format!("mods {}", self.moves), Frame::Sheet, content.text("menu.mods"))
            .saying(content.say("menu.about_mods", &[("folder", &folder.display())]))
            .with_rows(rows);
        page.columns = [None, Some(80.0), Some(110.0)].map(|width| Column(String::new(), width)).into();
        page.opens_on = self.focus;
        let response = show(world, page);
        let Some(Response::Chose(row, button)) = response else { return Next::otherwise(response) };
        match deeds[row][button] {
            Deed::Switch => {
                let (off, id) = (&mut world.resource_mut::<Options>().into_inner().mods_off, &mods[row].id);
                if off.contains(id) { off.retain(|other| other != id) } else { off.push(id.clone()) }
            }
            Deed::Move(to) => {
                mods.swap(row, to);
                let installed = mods.iter().filter(|info| info.installed);
                world.resource_mut::<Options>().mod_order = installed.map(|info| info.id.clone()).collect();
                (self.moves, self.focus) = (self.moves + 1, (to, button));
            }
            Deed::Remove => return ask_to_remove(mods[row], content),
            Deed::Install => world.resource_mut::<Installing>().choose(content.text("menu.install")),
            Deed::Edit | Deed::Create => {
                world.write_message(EditMod(
                    mods.get(row).map_or_else(|| unused_folder(&folder), |it| it.folder.clone()),
                ));
                return Next::Close;
            }
        }
        Next::Stay
    }
}

fn ask_to_remove(info: &ModInfo, content: &Content) -> Next {
    let question = Page::question(content.shown(&info.name), content.text("menu.ask_remove"), "menu.remove", content);
    let folder = info.folder.clone();
    ask(question, move |world, _| match world.get_resource::<Reloader>().map(|it| it.sources().remove(&folder)) {
        Some(Err(faults)) => {
            let causes = Vec::from_iter(faults.0.iter().map(|fault| fault_text(fault, &folder)));
            Next::open(Remark::new("menu.not_removed", causes.join("\n")))
        }
        _ => Next::Stay,
    })
}

fn unused_folder(mods: &Path) -> PathBuf {
    let names = ["my_mod".to_owned()].into_iter().chain((2..).map(|number: u32| format!("my_mod_{number}")));
    names
        .map(|name| mods.join(name))
        .find(|folder| !folder.exists() && !folder.with_extension("zip").exists())
        .unwrap_or_default()
}
