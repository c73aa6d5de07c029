//! The card at the end of a story, with the courier's record.

use crate::achievements;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Beat, Content};
use farhaul_core::{Age, Holdings, Lanes, Progress, Record, grouped, time_text};
use farhaul_draw::{Column, Frame, Ink, Page, Row};

/// Pixels.
const FIGURE_WIDTH: f32 = 90.0;

#[derive(SystemParam)]
pub(crate) struct Career<'w> {
    pub(super) holdings: Res<'w, Holdings>,
    record: Res<'w, Record>,
    progress: Res<'w, Progress>,
    lanes: Res<'w, Lanes>,
    age: Res<'w, Age>,
}

impl Career<'_> {
    pub(super) fn card(&self, beat: &Beat, content: &Content) -> Page {
        let grown = achievements::grown(&self.holdings).count();
        let built = achievements::built(&self.holdings, &self.lanes, content).count();
        let figures = [
            ("menu.played", time_text(**self.age)),
            ("record.deliveries", grouped(self.record.deliveries)),
            ("record.clean", grouped(self.progress.clean)),
            ("record.crates", grouped(self.record.crates)),
            ("record.grown", grouped(grown as u32)),
            ("record.built", grouped(built as u32)),
        ];
        let rows = figures.map(|(key, figure)| Row::new(content.text(key)).cell(figure, Ink::Gain));
        let onward = Row::default().button(content.text("cutscene.go_on"), true);
        let mut page = Page::new("card", Frame::Title, &beat.card).saying(&beat.text);
        page.columns = vec![Column(String::new(), None), Column(String::new(), Some(FIGURE_WIDTH))];
        (page.opens_on, page.way_out) = ((rows.len(), 0), Some("cutscene.go_on"));
        page.with_rows(rows.into_iter().chain([onward]))
    }
}
