//! What the player did this frame, whatever the device, and what that does to a page.

use super::parts::{Focus, Target};
use super::{Page, Response};
use bevy::prelude::*;

#[derive(Clone, Default)]
pub(super) struct Gestures {
    /// Right and down.
    pub step: IVec2,
    pub confirm: bool,
    pub back: bool,
    pub next_tab: bool,
    pub typed: String,
    /// What an input method has been given so far, and has yet to turn into text.
    pub composing: String,
    /// Whether a key that types is down, so that its repeats are not taken for a direction.
    pub is_typing: bool,
    pub hovered: Option<Target>,
    pub clicked: Option<Target>,
}

impl Gestures {
    pub(super) fn work(&self, page: &Page, focus: &mut Focus) -> Option<Response> {
        if page.takes_typing && self.is_typing {
            return (!self.typed.is_empty()).then(|| Response::Typed(self.typed.clone()));
        }
        match self.clicked {
            _ if self.back => return Some(Response::Back),
            _ if self.next_tab && !page.tabs.is_empty() => {
                return Some(Response::Tab((page.tab + 1) % page.tabs.len()));
            }
            Some(Target::Back) => return Some(Response::Back),
            Some(Target::Tab(tab)) => return (tab < page.tabs.len()).then_some(Response::Tab(tab)),
            _ => {}
        }
        // A row with buttons beside the list takes a click to focus, or crossing others to reach them would lose it.
        let has_buttons = |row: usize| page.rows.get(row).is_some_and(|row| !row.buttons.is_empty());
        let follows_mouse = |target: &Target| !matches!(*target, Target::Row(row) if has_buttons(row));
        match self.clicked.or(self.hovered.filter(follows_mouse)) {
            Some(Target::Row(row) | Target::Arrow(row, _)) if row < page.rows.len() => focus.row = row,
            Some(Target::Button(row, button)) if row < page.rows.len() => *focus = Focus { row, button },
            _ => {}
        }
        let count = std::num::NonZero::new(page.rows.len())?.get();
        focus.row = (focus.row + count).saturating_add_signed(self.step.y as isize) % count;
        let (row, sideways) = (&page.rows[focus.row], if self.step.y == 0 { self.step.x as isize } else { 0 });
        focus.button = focus.button.saturating_add_signed(sideways).min(row.buttons.len().saturating_sub(1));
        match self.clicked {
            Some(Target::Arrow(_, notch)) => Some(Response::Adjusted(focus.row, notch)),
            Some(Target::Row(_)) if !row.buttons.is_empty() => None,
            Some(_) => Some(Response::Chose(focus.row, focus.button)),
            None if self.confirm => Some(Response::Chose(focus.row, focus.button)),
            None => (row.value.is_some() && sideways != 0).then_some(Response::Adjusted(focus.row, sideways)),
        }
    }
}
