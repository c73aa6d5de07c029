//! The pause menu, and the ways out of a game.

use crate::dialogs::ask;
use crate::saves::Saves;
use crate::settings::Settings;
use crate::stack::{Next, Screen, Stack, show};
use bevy::prelude::*;
use bevy::window::WindowFocused;
use farhaul_content::{Action, Content};
use farhaul_core::{Attention, Catalog, Options, Setup, Snapshot};
use farhaul_draw::{Frame, Menu, Page, Response, Row};
use farhaul_save::{Career, Slot, save_to};

/// Seconds. Some desktops say that a new window is not focused just before they focus it.
const FOCUS_GRACE: f32 = 1.0;

struct Paused {
    /// The content when the window lost the focus, if that is why it paused.
    left_with: Option<Catalog>,
}

pub(crate) fn open(
    mut commands: Commands,
    mut focus_changes: MessageReader<WindowFocused>,
    actions: Res<ButtonInput<Action>>,
    menu: Res<Menu>,
    attention: Res<Attention>,
    options: Res<Options>,
    stack: Res<Stack>,
    career: Option<Res<Career>>,
    catalog: Res<Catalog>,
    time: Res<Time<Real>>,
) {
    let lost_focus = focus_changes.read().filter(|now| !now.focused).count() > 0 && time.elapsed_secs() > FOCUS_GRACE;
    let is_asked = actions.just_pressed(Action::Pause) && menu.is_free();
    if career.is_some()
        && stack.is_empty()
        && (is_asked || lost_focus && options.pause_unfocused && !attention.on_editor)
    {
        commands.queue(Stack::lead(Next::open(Paused { left_with: (!is_asked).then(|| catalog.clone()) })));
    }
}

impl Screen for Paused {
    fn run(&mut self, world: &mut World, content: &Content) -> Next {
        // Whoever left for their editor and saved a file wants to see what it did.
        if self.left_with.as_ref().is_some_and(|before| !std::ptr::eq(&*before.0, &*world.resource::<Catalog>().0)) {
            return Next::Close;
        }
        let choices: [(&str, fn(&mut World, &Content) -> Next); 6] = [
            ("menu.resume", |_, _| Next::Close),
            ("menu.save", |_, _| Next::open(Saves::to_save())),
            ("menu.load", |_, _| Next::open(Saves::to_load())),
            ("menu.settings", |_, _| Next::open(Settings::default())),
            ("menu.to_title", |world, content| leave(world, content, to_title)),
            ("menu.to_desktop", |world, content| leave(world, content, exit)),
        ];
        let mut page = Page::new("paused", Frame::Dialog, content.text("menu.paused"));
        page.subtitle = format!("{} {}", content.text("menu.seed"), world.resource::<Setup>().seed);
        match show(world, page.with_rows(choices.map(|(key, _)| Row::new(content.text(key))))) {
            Some(Response::Chose(row, _)) => choices[row].1(world, content),
            other => Next::otherwise(other),
        }
    }
}

/// Autosaves and goes. Only if that fails is there anything to lose, and so to ask about.
fn leave(world: &mut World, content: &Content, go: fn(&mut World) -> Next) -> Next {
    let end = move |world: &mut World| {
        world.remove_resource::<Career>();
        go(world)
    };
    match world.get_resource().copied().map(|career| save_to(world, &Slot::Auto(career))) {
        Some(Err(cause)) => {
            let question =
                Page::question(content.text("menu.not_saved"), cause.to_string(), "menu.quit_anyway", content);
            ask(question, move |world, _| end(world))
        }
        _ => end(world),
    }
}

fn to_title(world: &mut World) -> Next {
    let content = world.resource::<Catalog>().0.clone();
    Snapshot::behind_title(&content)
        .restore(world, content)
        .expect("checked content has its title scene and its difficulty");
    Next::Close
}

pub(crate) fn exit(world: &mut World) -> Next {
    world.write_message(AppExit::Success);
    Next::Stay
}
