//! The courier's record: deliveries, places grown, things found and best times.

use super::Entries;
use crate::achievements;
use farhaul_content::PlaceId;
use farhaul_core::{credits_text, grouped, time_text};
use farhaul_draw::{Ink, Line, Row};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Lines under one heading.
const MOST_LINES: usize = 14;

impl Entries<'_, '_> {
    pub(super) fn record(&self) -> Vec<Row> {
        let (catalog, mark, record) = (&self.catalog, &self.mark, &self.mark.record);
        let name = |id: &PlaceId| self.chart.find(id).map(|place| place.name.clone());
        let row = |key: &str, total: usize, figures: Vec<(String, String)>| {
            let lines =
                figures.into_iter().take(MOST_LINES).map(|(what, figure)| Line::Figure(what, figure, Ink::Text));
            Row::new(catalog.text(key))
                .cell(grouped(total as u32), Ink::Player)
                .details([Line::Heading(catalog.say(key, &[]))])
                .details(lines)
        };
        let counts = [
            ("record.clean", self.progress.clean),
            ("record.crates", record.crates),
            ("record.hauls", mark.firm.hauls),
        ];
        let mut deliveries = Vec::from(counts.map(|(key, count)| (catalog.say(key, &[]), grouped(count))));
        deliveries.push((catalog.say("record.earned", &[]), credits_text(catalog, mark.firm.earned)));
        let mut grown: Vec<_> = achievements::grown(&mark.holdings).collect();
        grown.sort_by_key(|it| Reverse(it.reached().len()));
        let mut built = BTreeMap::<String, u32>::new();
        for name in achievements::built(&mark.holdings, &mark.lanes, catalog) {
            *built.entry(name.into()).or_default() += 1;
        }
        let landmarks: Vec<_> = self
            .chart
            .places()
            .filter(|it| it.is_secret(catalog))
            .map(|it| (it.name.clone(), catalog.say("map.landmark", &[])))
            .collect();
        let tally = |counts: &BTreeMap<String, u32>| {
            Vec::from_iter(counts.iter().map(|(name, count)| (name.clone(), format!("× {count}"))))
        };
        let total = |counts: &BTreeMap<String, u32>| counts.values().map(|count| *count as usize).sum::<usize>();
        let races = record.races.iter().filter_map(|(planet, steps)| Some((name(planet)?, time_text((*steps).into()))));
        let mut flights: Vec<_> = record.flights.iter().collect();
        flights.sort_by_key(|(_, (_, times))| Reverse(*times));
        let flown = flights.iter().filter_map(|((from, to), (best, _))| {
            Some((format!("{} → {}", name(from)?, name(to)?), time_text((*best).into())))
        });
        vec![
            row("record.deliveries", record.deliveries as usize, deliveries),
            row(
                "record.grown",
                grown.len(),
                grown.iter().map(|it| (it.name.clone(), it.title(catalog).into())).collect(),
            ),
            row("record.built", total(&built), tally(&built)),
            row("record.found", landmarks.len() + total(&record.finds), [landmarks, tally(&record.finds)].concat()),
            row("record.races", record.races.len(), races.collect()),
            row("record.flights", flights.len(), flown.collect()),
        ]
    }
}
