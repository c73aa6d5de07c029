//! Builds a page's nodes, whenever it or its focus has changed.

use super::parts::{Focus, MARGIN};
use super::widgets::{Builder, widest_words};
use super::{Frame, Menu, Page};
use crate::panel::{RADAR_ROOM, STATUS_ROOM};
use crate::{Fonts, Palette, Translated};
use bevy::prelude::*;
use farhaul_core::Keymap;

/// The root node, with what it was built from.
#[derive(Component)]
pub(super) struct Shown {
    page: Page,
    focus: Focus,
    /// Pixels that the list has scrolled.
    pub scrolled: f32,
    /// Whether the focus has moved, and may be out of view.
    pub must_reveal: bool,
}

pub(super) fn rebuild(
    mut commands: Commands,
    shown: Option<Single<(Entity, &Shown)>>,
    menu: Res<Menu>,
    fonts: Res<Fonts>,
    palette: Res<Palette>,
    keymap: Res<Keymap>,
    catalog: Res<Translated>,
) {
    let (old, wanted) =
        (shown.as_ref().map(|shown| shown.1), menu.page.as_ref().map(|page| (page, menu.focus_on(page))));
    if old.map(|old| (&old.page, old.focus)) == wanted && !palette.is_changed() && !keymap.is_changed() {
        return;
    }
    shown.iter().for_each(|shown| commands.entity(shown.0).despawn());
    let Some((page, focus)) = wanted else { return };
    let old = old.filter(|old| (&old.page.id, old.page.tab) == (&page.id, page.tab));
    let (scrolled, must_reveal) =
        old.map_or((0.0, true), |old| (old.scrolled, old.must_reveal || old.focus.row != focus.row));
    let builder = Builder {
        page,
        focus,
        scrolled,
        fonts: &fonts,
        palette: &palette,
        keymap: &keymap,
        content: &catalog,
        widest_words: widest_words(page, &catalog),
    };

    let (justify_content, align_items) = match page.frame {
        Frame::Speech => (JustifyContent::Center, AlignItems::End),
        Frame::Title => (JustifyContent::Start, AlignItems::Center),
        _ => (JustifyContent::Center, AlignItems::Center),
    };
    // A conversation sits between the status panel and the radar.
    let padding = match page.frame {
        Frame::Speech if menu.hides_hud => UiRect::new(px(MARGIN), px(MARGIN), px(130), px(20)),
        Frame::Speech => UiRect::new(px(STATUS_ROOM), px(RADAR_ROOM), px(130), px(20)),
        _ => px(MARGIN).into(),
    };
    let root = Node { width: percent(100), height: percent(100), justify_content, align_items, padding, ..default() };
    let shown = Shown { page: page.clone(), focus, scrolled, must_reveal };
    commands.spawn((shown, root, GlobalZIndex(1))).with_children(|root| builder.frame(root));
}
