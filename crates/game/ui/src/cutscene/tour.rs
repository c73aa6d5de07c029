//! The stops of a tour: the planets that the player has changed most.

use farhaul_content::{Content, Cutscene, Function, Rgb, TourStop};
use farhaul_core::{Chart, Holding, Holdings, Place, PlaceKind};
use std::collections::BTreeMap;

const MOST_STOPS: usize = 5;
/// The id of the pieces that take the colour of the planet.
const GROUND: &str = "ground";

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
    let last = things.pop();
    let parts = [things.join(content.text("tour.comma"))].into_iter().filter(|list| !list.is_empty()).chain(last);
    (stop.place, stop.things) = (holding.name.clone(), Vec::from_iter(parts).join(content.text("tour.and")));
    stop
}

/// That of its ground halfway up.
fn colour_of(place: &Place, content: &Content) -> Option<Rgb> {
    let PlaceKind::Planet(planet) = &place.kind else { return None };
    content.get(planet.kind.as_ref()?)?.bands.iter().find(|band| band.up_to >= 0.5).map(|band| band.color)
}

/// The scene at each stop. The one with most on it comes last.
pub(super) fn scenes(tour: &Cutscene, holdings: &Holdings, chart: &Chart, content: &Content) -> Vec<Cutscene> {
    let stops = holdings.iter().map(|(planet, holding)| (planet, stop(holding, content)));
    let mut stops = Vec::from_iter(stops.filter(|(_, stop)| !stop.models.is_empty()));
    stops.sort_by_key(|(_, stop)| stop.models.len());
    let staged = stops[stops.len().saturating_sub(MOST_STOPS)..].iter().map(|(planet, stop)| {
        let mut scene = tour.at(stop);
        if let Some(colour) = chart.find(planet).and_then(|place| colour_of(place, content)) {
            scene.set.iter_mut().filter(|piece| piece.id == GROUND).for_each(|piece| piece.livery.main = colour);
        }
        scene
    });
    staged.collect()
}
