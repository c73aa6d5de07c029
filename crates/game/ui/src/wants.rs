//! What plans and settlements are waiting for, in lines for a page.

use farhaul_content::{Commodity, Condition, Content, Growth, Id};
use farhaul_core::{CargoHold, Holding, Holdings, Settlement, credits_text};
use farhaul_draw::{Ink, Line};

/// Where to get something that a village makes, or that no station sells.
fn source(id: &Id<Commodity>, holdings: &Holdings, content: &Content) -> Option<String> {
    let commodity = content.get(id)?;
    if commodity.settles {
        return Some(content.say("village.from_cantina", &[]));
    }
    let makers = holdings.iter().filter(|(_, it)| it.stages(content).any(|stage| stage.makes.contains(id)));
    let places = Vec::from_iter(makers.map(|(_, it)| content.shown(&it.name)).take(2)).join(", ");
    let (_, stage) = content.all::<Growth>().find(|(_, stage)| stage.makes.contains(id))?;
    if places.is_empty() && commodity.when != Condition::Never {
        return None;
    }
    Some(content.say(
        if places.is_empty() { "village.made_by" } else { "village.made_on" },
        &[("stage", &stage.name), ("places", &places)],
    ))
}

/// Each with the crates that it has had, and the crates that it takes in all.
pub(crate) fn crate_lines<'a>(
    wants: impl Iterator<Item = (&'a Id<Commodity>, u32, u32)>,
    hold: &CargoHold,
    holdings: &Holdings,
    content: &Content,
) -> Vec<Line> {
    let mut lines = Vec::new();
    for (id, commodity, had, of) in wants.filter_map(|(id, had, of)| Some((id, content.get(id)?, had.min(of), of))) {
        let (aboard, is_met) = (hold.count(id), had == of);
        let key = if aboard > 0 && !is_met { "village.crates_aboard" } else { "village.crates" };
        let words = content.say(key, &[("n", &had), ("of", &of), ("aboard", &aboard)]);
        lines.push(Line::Figure(commodity.name.clone(), words, if is_met { Ink::Gain } else { Ink::Player }));
        let is_short = had.saturating_add(aboard) < of;
        lines.extend(source(id, holdings, content).filter(|_| is_short).map(|words| Line::Text(words, Ink::Quiet)));
    }
    lines
}

/// What a settlement makes, if anything.
pub(crate) fn makes_line(settlement: &Settlement, content: &Content) -> Option<Line> {
    let made = settlement.stages(content).flat_map(|stage| &stage.makes).filter_map(|id| content.get(id));
    let names = Vec::from_iter(made.map(|it| content.shown(&it.name))).join(", ");
    (!names.is_empty()).then(|| Line::Text(content.say("village.makes", &[("cargo", &names)]), Ink::Gain))
}

/// All that a stage asks of the player.
pub(crate) fn stage_lines(
    stage: &Growth,
    (holding, settlement): (&Holding, &Settlement),
    hold: &CargoHold,
    holdings: &Holdings,
    content: &Content,
) -> Vec<Line> {
    let mut lines =
        crate_lines(stage.wants.iter().map(|(id, of)| (id, settlement.brought(id), *of)), hold, holdings, content);
    for (id, structure, of) in stage.needs.iter().filter_map(|(id, of)| Some((id, content.get(id)?, *of))) {
        let words = content.say("village.built", &[("n", &holding.count(id).min(of)), ("of", &of)]);
        lines.push(Line::Figure(
            structure.name.clone(),
            words,
            if holding.count(id) >= of { Ink::Gain } else { Ink::Player },
        ));
    }
    lines.extend(
        (stage.price > 0)
            .then(|| Line::Figure(content.say("village.price", &[]), credits_text(content, stage.price), Ink::Player)),
    );
    let pays = content.say("village.pays", &[("n", &(stage.pays * 100.0).round())]);
    lines.extend((stage.pays > 0.0).then_some(Line::Text(pays, Ink::Quiet)));
    lines
}
