//! Which screen has the keys, its page, and where the focus is.

use super::gestures::Gestures;
use super::parts::Focus;
use super::{Frame, Page, Response};
use crate::{HudPanel, Layer, Painter, Readout, Tags};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use farhaul_content::Occasion;
use farhaul_core::{Attention, Clock, Cue};

/// The page on screen.
#[derive(Resource, Default)]
pub struct Menu {
    pub(super) gestures: Gestures,
    /// This frame's, and the last one's.
    pub(super) page: Option<Page>,
    pub(super) shown: Option<Page>,
    /// By page and tab, kept for as long as any page is up.
    foci: HashMap<(String, usize), Focus>,
    is_taken: bool,
    pub(super) was_taken: bool,
    pauses: bool,
    pub(super) hides_hud: bool,
    sound: Option<Occasion>,
    pub(super) picture: Option<Rect>,
}

impl Menu {
    /// Whether no screen has the keys, nor had them a frame ago, so that a key may open one.
    pub fn is_free(&self) -> bool {
        !self.is_taken && !self.was_taken
    }

    /// Takes the keys for this frame, for a screen that has no page. False if another has them.
    pub fn take(&mut self) -> bool {
        !std::mem::replace(&mut self.is_taken, true)
    }

    /// Pauses the game for this frame.
    pub fn pause(&mut self) {
        self.pauses = true;
    }

    /// Hides the HUD for this frame, as any page but a speech does.
    pub fn hide_hud(&mut self) {
        self.hides_hud = true;
    }

    /// The page that was last drawn, and the row that has its focus.
    pub fn on_screen(&self) -> Option<(&Page, usize)> {
        self.shown.as_ref().map(|page| (page, self.focus_on(page).row))
    }

    /// Where a [`Line::Picture`](super::Line::Picture) or a board's drawing is, in pixels, to be painted on [`Layer::Menu`] after
    /// [`ViewSet::Page`](crate::ViewSet::Page).
    pub fn picture(&self) -> Option<Rect> {
        self.picture
    }

    /// Shows a page for this frame, unless another screen came first.
    pub fn show(&mut self, mut page: Page) -> Option<Response> {
        if !self.take() {
            return None;
        }
        // The press that opened a page is not for the page.
        let is_new = self.shown.as_ref().is_none_or(|shown| shown.id != page.id);
        let (before, gestures) =
            (self.focus_on(&page), if is_new { Gestures::default() } else { self.gestures.clone() });
        let mut focus = before;
        let response = if page.is_deaf { None } else { gestures.work(&page, &mut focus) };
        let is_refused = matches!(response, Some(Response::Chose(row, button)) if !page.rows[row].allows(button));
        self.sound = match &response {
            Some(Response::Back) => Some(Occasion::Refuse),
            Some(_) => Some(if is_refused { Occasion::Refuse } else { Occasion::Choose }),
            None => (focus != before).then_some(Occasion::Focus),
        };
        self.foci.insert((page.id.clone(), page.tab), focus);
        if page.takes_typing {
            page.intro += &gestures.composing;
        }
        self.page = Some(page);
        response.filter(|_| !is_refused)
    }

    /// Shows a [`Page::question`], and returns the answer once there is one.
    pub fn ask(&mut self, question: Page) -> Option<bool> {
        let key = (question.id.clone(), question.tab);
        let response = self.show(question)?;
        // The next question starts on its refusal too, so that none is agreed to by habit.
        self.foci.remove(&key);
        Some(response == Response::Chose(0, 1))
    }

    pub(super) fn focus_on(&self, page: &Page) -> Focus {
        let (row, button) = page.opens_on;
        let focus = self.foci.get(&(page.id.clone(), page.tab)).copied().unwrap_or(Focus { row, button });
        let row = focus.row.min(page.rows.len().saturating_sub(1));
        Focus { row, button: focus.button.min(page.rows.get(row).map_or(0, |row| row.buttons.len().saturating_sub(1))) }
    }
}

pub(super) fn conclude(
    mut menu: ResMut<Menu>,
    mut panels: Query<&mut Visibility, With<HudPanel>>,
    mut painter: ResMut<Painter>,
    mut tags: ResMut<Tags>,
    mut readout: ResMut<Readout>,
    mut clock: ResMut<Clock>,
    mut attention: ResMut<Attention>,
    mut cues: MessageWriter<Cue>,
) {
    let menu = &mut *menu;
    menu.shown = menu.page.take();
    let covers =
        std::mem::take(&mut menu.hides_hud) || menu.shown.as_ref().is_some_and(|page| page.frame != Frame::Speech);
    for mut visibility in &mut panels {
        visibility.set_if_neq(if covers { Visibility::Hidden } else { Visibility::Inherited });
    }
    if covers {
        *painter.on(Layer::Overlay) = default();
        tags.retain(|tag| tag.layer != Layer::Overlay);
    }
    if menu.shown.is_some() {
        (readout.hints, readout.muted) = (Vec::new(), true);
    } else {
        menu.foci.clear();
    }
    // Only a pause of the menus' own making is theirs to end.
    if std::mem::take(&mut menu.pauses) {
        clock.paused = true;
    } else if menu.is_taken || menu.was_taken {
        clock.paused = false;
    }
    menu.was_taken = std::mem::take(&mut menu.is_taken);
    attention.on_menu = menu.was_taken;
    cues.write_batch(menu.sound.take().map(Cue::new));
}
