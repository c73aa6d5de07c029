//! The two sides of any shop's counter.

use crate::goals::GoalWords;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_core::{CargoHold, Counter, Objective, Order, Player, Wallet, Wares, Whereabouts, credits_text};
use farhaul_draw::{Frame, Menu, Page, Response, Studio, Translated};

/// What every shop's page needs.
#[derive(SystemParam)]
pub(crate) struct Shopfront<'w, 's> {
    counter: Res<'w, Counter>,
    pub catalog: Res<'w, Translated>,
    wallet: Res<'w, Wallet>,
    pub hold: Single<'w, 's, &'static CargoHold, With<Player>>,
    pub objective: Res<'w, Objective>,
    pub whereabouts: Res<'w, Whereabouts>,
    pub holdings: Res<'w, farhaul_core::Holdings>,
    words: GoalWords<'w, 's>,
}

impl Shopfront<'_, '_> {
    pub fn wares(&self) -> Option<&Wares> {
        self.counter.0.as_ref()
    }

    /// A sheet with the place's name, and the player's money and room.
    pub fn page(&self, title_key: &str) -> Page {
        let mut page = Page::new(title_key, Frame::Sheet, self.catalog.text(title_key));
        if let Some(place) = self.whereabouts.place() {
            // The sheet covers the objective card.
            let goals = self.objective.by_job().next().unwrap_or_default();
            let errand = goals.iter().zip(self.words.tasks(goals)).find(|(goal, _)| goal.is_at(place));
            let errand = errand.map(|(_, (task, _))| task);
            page.subtitle = errand.map_or_else(|| place.name.clone(), |errand| format!("{}  ·  {errand}", place.name));
        }
        let (used, capacity, credits) = (self.hold.used(), self.hold.capacity(), self.credits(self.wallet.credits));
        page.corner = self.catalog.say("shop.purse", &[("n", &used), ("of", &capacity), ("credits", &credits)]);
        page
    }

    pub fn credits(&self, credits: impl Into<i64>) -> String {
        credits_text(&self.catalog, credits)
    }
}

/// The player's side of the counter.
#[derive(SystemParam)]
pub(crate) struct Customer<'w> {
    pub menu: ResMut<'w, Menu>,
    pub orders: MessageWriter<'w, Order>,
    pub studio: Studio<'w>,
}

impl Customer<'_> {
    /// Shows a shop's page. Backing out leaves the shop.
    pub fn browse(&mut self, mut page: Page) -> Option<Response> {
        page.portrait = self.studio.portrait_of_company(Page::PORTRAIT_SIZES.1);
        let response = self.menu.show(page);
        if response == Some(Response::Back) {
            self.orders.write(Order::Leave);
        }
        response
    }
}
