//! What is known of the place that is picked on the map, or else of the target.

use super::Map;
use bevy::prelude::*;
use farhaul_content::Content;
use farhaul_core::{
    Body, Course, MarketReport, MarketReports, Objective, Place, PlaceKind, Player, Setup, Ware, credits_text,
    distance_text,
};
use farhaul_draw::{Fonts, Palette, Studio, Translated, Weight, panel};
use std::sync::Arc;

/// Pixels.
const ICON: f32 = 26.0;
/// The most wares that are listed as made, and as needed.
const MOST_WARES: usize = 6;

/// With what it was built from.
#[derive(Component)]
pub(super) struct Card(Arc<Place>, Vec<(bool, String, String)>);

fn nature(place: &Place, content: &Content) -> String {
    let name = match &place.kind {
        _ if place.wreck(content).is_some() => {
            Some(content.say(if place.is_secret(content) { "map.landmark" } else { "map.wreck" }, &[]))
        }
        PlaceKind::Station(culture, _) => content.get(culture).map(|it| {
            let kind = place.specialty(content).map_or(content.text("map.station"), |it| &it.name);
            format!("{kind} · {}", it.name)
        }),
        PlaceKind::Planet(planet) => Some(planet.kind(content).name.clone()),
        PlaceKind::Sun(id) => content.get(id).map(|it| it.name.clone()),
        PlaceKind::Belt(id, _) => content.get(id).map(|it| it.name.clone()),
        PlaceKind::Moving(farhaul_core::Mover::Load(_)) => Some(content.say("map.adrift", &[])),
        _ => None,
    };
    name.unwrap_or_default()
}

pub(super) fn show(
    mut commands: Commands,
    card: Option<Single<(Entity, &Card)>>,
    map: Option<Res<Map>>,
    player: Single<&Body, With<Player>>,
    course: Res<Course>,
    reports: Res<MarketReports>,
    objective: Res<Objective>,
    holdings: Res<farhaul_core::Holdings>,
    setup: Res<Setup>,
    catalog: Res<Translated>,
    fonts: Res<Fonts>,
    palette: Res<Palette>,
    mut studio: Studio,
) {
    let picked = map.as_ref().and_then(|map| Some((map.picked.as_ref().or(course.target.as_ref())?, &map.routes)));
    if card.as_ref().map(|card| (&card.1.0.id, &card.1.1)) == picked.map(|(place, routes)| (&place.id, routes))
        && !reports.is_changed()
    {
        return;
    }
    card.iter().for_each(|card| commands.entity(card.0).despawn());
    let Some((place, routes)) = picked else { return };
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(20),
        top: px(92),
        width: px(256),
        padding: UiRect::axes(px(16), px(12)),
        flex_direction: FlexDirection::Column,
        row_gap: px(5),
        ..default()
    };
    let plain = |words: &str, color| fonts.text(words, 13.0, Weight::Plain, color);
    let about = [nature(place, &catalog), distance_text(&catalog, place.gap(player.position))];
    let about = Vec::from_iter(about.into_iter().filter(|part| !part.is_empty())).join(" · ");
    let danger = setup.danger_at(place.position, &catalog).map(|danger| "▲".repeat(1 + (danger as usize).min(4)));
    commands.spawn((Card(place.clone(), routes.clone()), panel(node))).with_children(|card| {
        card.spawn(fonts.text(&place.name, 17.0, Weight::Bold, palette.text));
        card.spawn(plain(&about, palette.detail()));
        card.spawn(match danger {
            Some(marks) => plain(&catalog.say("map.danger", &[("marks", &marks)]), palette.danger),
            None => plain(catalog.text("map.safe"), palette.detail()),
        });
        for goal in objective.iter().filter(|goal| goal.is_at(place)) {
            card.spawn(plain(&goal.mission.title, palette.player));
        }
        let wants = holdings.on(&place.id).into_iter().flat_map(|it| it.wants(&catalog)).take(MOST_WARES);
        let list = catalog.crates_text(wants.map(|(_, cargo, crates)| (cargo, crates)));
        if !list.is_empty() {
            card.spawn(plain(&catalog.say("map.wants", &[("list", &list)]), palette.player));
        }
        for (is_taken, title, notes) in routes {
            let (mark, color) = if *is_taken { ("●", palette.player) } else { ("○", palette.text) };
            card.spawn((
                fonts.text(&format!("{mark} {title}"), 13.0, Weight::Bold, color),
                Node { margin: UiRect::top(px(5)), ..default() },
            ));
            if !notes.is_empty() {
                card.spawn(plain(notes, palette.detail()));
            }
        }
        let Some(MarketReport { wares, offer, .. }) = reports.get(&place.id) else { return };
        if *offer > 0 {
            card.spawn(plain(&catalog.say("map.offer", &[("credits", &credits_text(&catalog, *offer))]), palette.gain));
        }
        let lists: [(&str, fn(&&Ware) -> bool); 2] = [("map.makes", |it| it.is_made), ("map.needs", |it| it.is_needed)];
        for (key, is_listed) in lists.into_iter().filter(|(_, is_listed)| wares.iter().any(|it| is_listed(&it))) {
            let heading = fonts.text(&catalog.text(key).to_uppercase(), 11.0, Weight::Bold, palette.quiet);
            card.spawn((heading, Node { margin: UiRect::top(px(6)), ..default() }));
            for commodity in wares.iter().filter(is_listed).take(MOST_WARES).filter_map(|it| catalog.get(&it.commodity))
            {
                let icon = (
                    ImageNode::new(studio.goods(commodity, ICON)),
                    Node { width: px(ICON), height: px(ICON), ..default() },
                );
                let row = Node { align_items: AlignItems::Center, column_gap: px(8), ..default() };
                card.spawn((row, children![icon, plain(&commodity.name, palette.text)]));
            }
        }
    });
}
