//! The left panel: the mod's things, and the palette.

use super::Context;
use super::chooser::Question;
use super::pictures::picture_of;
use super::widget::{PLAIN, SMALL, Tint, Widget, button, column, heading, picture, plate, row, scroller, spacer, text};
use crate::boards::Stamp;
use crate::command::Command;
use crate::desk::{Act, Target};
use bevy::prelude::*;
use farhaul_authoring::Thing;
use farhaul_draw::Studio;

/// Pixels: a picture, the tile that it is on, and a line of the list of things, and the most that the list takes.
const PICTURE: f32 = 52.0;
const TILE: f32 = 71.0;
const THING_HEIGHT: f32 = 24.0;
const THINGS_HEIGHT: f32 = 180.0;
/// The rest are found by looking for them.
const MOST_TILES: usize = 90;
const MOST_THINGS: usize = 200;

pub(super) fn panel(context: Context, studio: &mut Studio) -> Vec<Widget> {
    let (editor, ask) = (context.editor, |question| Act::Ask(question, String::new()));
    let unsaved = editor.draft.unsaved();
    let things = editor.draft.files().take(MOST_THINGS).map(|(path, file)| {
        let notes = [file.is_patch.then(|| context.say("editor.patch")), unsaved.contains(path).then_some("•")];
        let notes = notes.into_iter().flatten().map(|note| text(note, SMALL, Tint::Chosen));
        let name = text(file.thing.to_string(), PLAIN, Tint::Text);
        plate([name, spacer()].into_iter().chain(notes))
            .acts(Command::Open(file.thing.clone()))
            .lit(file.thing == editor.subject)
    });
    let manifest = editor.draft.files().find(|(_, file)| file.thing == Thing::manifest());
    let name = manifest
        .and_then(|(_, file)| Some(farhaul_authoring::Node::parse(&file.text).get("name")?.unquoted().into_owned()));
    let open = editor.draft.files().position(|(_, file)| file.thing == editor.subject).unwrap_or_default();
    let overhang = ((open + 1) as f32 * THING_HEIGHT - THINGS_HEIGHT).max(0.0);
    let mut widgets = vec![
        heading(name.unwrap_or_default(), PLAIN, Tint::Text),
        row([
            button(context.say("editor.new"), ask(Question::NewKind)),
            button(context.say("editor.open"), ask(Question::Open)),
        ]),
        scroller(format!("things {overhang}"), things)
            .scrolled(overhang)
            .with(|it| (it.max_height, it.row_gap, it.flex_shrink) = (px(THINGS_HEIGHT), px(2), 0.0)),
    ];
    if !editor.stamps.is_empty() {
        widgets.extend(palette(context, studio));
    }
    widgets
}

fn palette(context: Context, studio: &mut Studio) -> [Widget; 3] {
    let Context { editor, desk, .. } = context;
    let mut groups: Vec<&str> = Vec::new();
    editor.stamps.iter().for_each(|stamp| groups.extend((!groups.contains(&&*stamp.group)).then_some(&*stamp.group)));
    let open = groups.iter().copied().find(|group| *group == desk.group).unwrap_or(groups[0]);
    let tab = |group: &&str| {
        button(editor.words.text(&format!("editor.group.{group}")), Act::Group((*group).into()))
            .lit(*group == open && desk.filter.is_empty())
    };
    let wanted = desk.filter.to_lowercase();
    let is_shown = |stamp: &&Stamp| {
        if wanted.is_empty() {
            stamp.group == open
        } else {
            stamp.label.to_lowercase().replace('_', " ").contains(&wanted)
        }
    };
    let shown = Vec::from_iter(editor.stamps.iter().filter(is_shown));
    let tile = |stamp: &&Stamp| {
        let image = picture(picture_of(&stamp.picture, PICTURE, studio, &editor.content), PICTURE);
        let tile = plate([image, text(stamp.label.replace('_', " "), SMALL - 1.0, Tint::Text)]).with(|it| {
            (it.flex_direction, it.width, it.padding, it.row_gap) =
                (FlexDirection::Column, px(TILE), px(2).into(), px(0));
        });
        tile.acts(Act::Arm(stamp.id.clone())).lit(desk.armed.as_ref() == Some(&stamp.id))
    };
    let tiles = row(shown.iter().take(MOST_TILES).map(tile)).with(|it| it.align_items = AlignItems::Stretch);
    let (words, tint) =
        if desk.filter.is_empty() { (context.say("editor.find"), Tint::Quiet) } else { (&*desk.filter, Tint::Text) };
    let find = context.input(Target::Filter, words, tint).with(|it| it.width = px(140));
    [
        row([heading(context.say("editor.palette"), PLAIN, Tint::Text), spacer(), find])
            .with(|it| it.margin = UiRect::top(px(6))),
        row(groups.iter().map(tab)),
        scroller(format!("{} {open} {wanted}", editor.subject), [tiles, column(context.more(shown.len(), MOST_TILES))]),
    ]
}
