//! The stops of a tour: the planets that the player has changed most.

use farhaul_content::{Content, Function, TourStop};
use farhaul_core::{Holding, Holdings};
use std::collections::BTreeMap;

const MOST_STOPS: usize = 5;

fn stop(holding: &Holding, content: &Content) -> TourStop {
    let (mut stop, mut counts) = (TourStop::default(), BTreeMap::<&str, u32>::new());
    let is_changed = |it: &&farhaul_core::Settlement| it.reached().len() > 1 || holding.structure(&it.site).is_some();
    let mut things = Vec::new();
    for settlement in holding.settlements.iter().filter(is_changed) {
        let stages: Vec<_> = settlement.stages(content).collect();
        let kept = &stages[stages.iter().rposition(|stage| stage.clears).unwrap_or(0)..];
        stop.models.extend(stages.iter().rev().find_map(|stage| stage.centre.clone()));
        stop.models.extend(kept.iter().rev().flat_map(|stage| &stage.buildings).cloned());
        stop.people.extend(settlement.people(content));
        things.push(content.say(
            "tour.settlement",
            &[("name", &settlement.name), ("stage", &settlement.title(content).to_lowercase())],
        ));
    }
    let built = holding.structures.iter().filter(|it| it.is_finished()).filter_map(|it| content.get(&it.kind));
    for structure in built.filter(|it| !matches!(it.function, Function::Settlement(_))) {
        let count = counts.entry(&structure.name).or_default();
        *count += 1;
        if let Some(model) = structure.model.clone().filter(|_| *count == 1) {
            stop.models.insert(stop.models.len().min(1), model);
        }
    }
    let words = |(name, count): (&str, u32)| {
        content.say(
            if count > 1 { "tour.structures" } else { "tour.structure" },
            &[("name", &name.to_lowercase()), ("n", &count)],
        )
    };
    things.extend(counts.into_iter().map(words));
    (stop.place, stop.things) = (holding.name.clone(), things.join(content.text("tour.and")));
    stop
}

/// The one with most on it comes last.
pub(super) fn stops(holdings: &Holdings, content: &Content) -> Vec<TourStop> {
    let mut stops: Vec<_> =
        holdings.iter().map(|(_, holding)| stop(holding, content)).filter(|it| !it.models.is_empty()).collect();
    stops.sort_by_key(|it| it.models.len());
    stops.split_off(stops.len().saturating_sub(MOST_STOPS))
}
