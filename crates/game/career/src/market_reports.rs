//! Answers the views' questions about markets.

use crate::counter::Customer;
use crate::market::takings;
use crate::on_offer::commodities_at;
use crate::prices::{Market, Markets, Stocks, Supply};
use bevy::prelude::*;
use farhaul_content::Commodity;
use farhaul_core::{Age, AskMarkets, CargoHold, Catalog, Facts, MarketReport, MarketReports, Player, Ware};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Last, answer.run_if(on_message::<AskMarkets>));
}

fn answer(
    mut questions: MessageReader<AskMarkets>,
    hold: Single<&CargoHold, With<Player>>,
    customer: Customer,
    facts: Facts,
    catalog: Res<Catalog>,
    markets: Markets,
    age: Res<Age>,
    stocks: Res<Stocks>,
    mut reports: ResMut<MarketReports>,
) {
    for place in questions.read().flat_map(|question| &question.0) {
        let Some(market) = Market::of(place, customer.standing_at(place), markets.economy()) else {
            reports.remove(&place.id);
            continue;
        };
        let (mut report, (sold, unheard_of)) = (MarketReport::default(), commodities_at(place, &facts, &catalog));
        for (id, _) in catalog.all::<Commodity>() {
            let Some(shelf) = market.shelf(id, &stocks, **age) else { continue };
            report.offer = takings(&shelf, id, &hold, place, &catalog).fold(report.offer, u32::saturating_add);
            if sold.contains(id) || !unheard_of.contains(id) {
                let mut ware = Ware::new(id.clone(), shelf.stock * u32::from(sold.contains(id)));
                (ware.is_made, ware.is_needed) = (shelf.supply == Supply::Made, shelf.supply == Supply::Needed);
                report.wares.push(ware);
            }
        }
        reports.insert(place.id.clone(), report);
    }
}
