//! The journal's list of settlements and plans, with what each is waiting for.

use super::Entries;
use crate::wants::{crate_lines, makes_line, stage_lines};
use farhaul_content::PlaceId;
use farhaul_core::{Built, Holding, Settlement, distance_text};
use farhaul_draw::{Ink, Line, Row};

impl Entries<'_, '_> {
    pub(super) fn has_places(&self) -> bool {
        self.mark.holdings.settlements().any(|it| it.is_known)
            || self.mark.holdings.structures().any(|it| !it.is_finished())
    }

    /// Nearest first, each with its planet.
    pub(super) fn places(&self) -> Vec<(Row, PlaceId)> {
        let mut planets: Vec<_> = self
            .mark
            .holdings
            .iter()
            .map(|(id, it)| (self.chart.find(id).map(|it| it.gap(self.ship.position)), id, it))
            .collect();
        planets.sort_by_key(|(units, ..)| units.map_or(i64::MAX, |units| units as i64));
        let mut rows = Vec::new();
        for (units, id, holding) in planets {
            let plans = holding.structures.iter().filter(|it| !it.is_finished()).filter_map(|it| self.plan(it));
            let known = holding.settlements.iter().filter(|it| it.is_known).map(|it| self.settlement(holding, it));
            let distance = match self.mark.whereabouts.place() {
                Some(place) if place.id == *id => self.catalog.say("village.here", &[]),
                _ => units.map(|units| distance_text(&self.catalog, units.max(0.0))).unwrap_or_default(),
            };
            let whereabouts = format!("{} · {distance}", holding.name);
            let finish = |row: Row| {
                row.cell(&whereabouts, Ink::Quiet).button(self.catalog.text("key.set_course"), units.is_some())
            };
            rows.extend(plans.chain(known).map(|row| (finish(row), id.clone())));
        }
        rows
    }

    fn plan(&self, plan: &Built) -> Option<Row> {
        let (catalog, structure) = (&self.catalog, self.catalog.get(&plan.kind)?);
        let wants = structure.materials.iter().map(|(id, of)| (id, plan.brought.get(id).copied().unwrap_or(0), *of));
        let name = catalog.say("hud.plan", &[("name", &structure.name)]);
        Some(Row::new(&name).details([Line::Heading(name)]).details(crate_lines(
            wants,
            &self.hold,
            &self.mark.holdings,
            catalog,
        )))
    }

    fn settlement(&self, holding: &Holding, settlement: &Settlement) -> Row {
        let catalog = &self.catalog;
        let row = Row::new(format!("{}, {}", settlement.name, settlement.title(catalog).to_lowercase()))
            .details([Line::Heading(settlement.name.clone())])
            .details(makes_line(settlement, catalog));
        match settlement.aim(catalog) {
            Some((_, stage)) => row
                .details([Line::Text(catalog.say("village.become", &[("stage", &stage.name)]), Ink::Text)])
                .details(stage_lines(stage, (holding, settlement), &self.hold, &self.mark.holdings, catalog)),
            None => {
                let key = if settlement.next(catalog).count() > 0 { "village.undecided" } else { "village.finished" };
                row.details([Line::Text(catalog.say(key, &[]), Ink::Text)])
            }
        }
    }
}
