//! Names and health over ships, and markers on the ships, crates and rocks that matter.

use crate::loose::Loose;
use bevy::prelude::*;
use farhaul_content::{Action, Commodity, Condition, Deed, Id, Side};
use farhaul_core::{
    Armed, Body, CargoHold, Chart, Clock, Contour, Health, Hull, Mode, Objective, Parked, Parts, Player, PreviousPose,
    Rock, Sight, Summoned, distance_text,
};
use farhaul_draw::{Hint, Layer, Markers, Readout, SpaceCamera, Stage, Translated, ViewSet, WorldLabel};
use std::collections::BTreeSet;

pub(crate) fn plugin(app: &mut App) {
    let markers = (mark_ships, mark_placed_cargo, mark_wanted_ore, hint_at_ways_out).chain();
    app.add_systems(Update, markers.run_if(|stage: Res<Stage>| stage.settled_in(Mode::Space)).in_set(ViewSet::Overlay));
}

/// Pixels at the usual scale: a health bar's size, the first one's height over its ship, and from one to the next.
const BAR_SIZE: Vec2 = Vec2::new(44.0, 3.0);
const BAR_LIFT: f32 = 12.0;
const BAR_SPACING: f32 = 5.0;
const EMPTY_BAR_ALPHA: f32 = 0.15;
/// Units within which a pilot or a crate that no goal wants has an arrow.
const NOTICED_WITHIN: f32 = 8000.0;
/// Units round a crate that its label keeps clear of.
const CRATE_ROOM: f32 = 30.0;
/// Units within which a rock whose ore is wanted has a marker.
const PROSPECTING: f32 = 2500.0;

pub(crate) fn mark_ships(
    ships: Query<(&Hull, &Health, &Body, &PreviousPose, AnyOf<(&Armed, &Summoned)>, Has<Parts>), Without<Parked>>,
    sight: Sight,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    catalog: Res<Translated>,
    objective: Res<Objective>,
    mut markers: Markers,
) {
    let (palette, scale) = (*markers.palette, markers.screen.ui_scale());
    let outline = |hull: &Hull, at| Rect::from_center_half_size(at, Vec2::splat(hull.radius() * camera.lens.scale));
    for (hull, _, body, previous, (armed, _), is_large) in &ships {
        let at = camera.sees(previous.toward(body, clock.blend()).0, 0.0);
        if let Some(at) = at.filter(|_| armed.is_some_and(Armed::is_foe) && !is_large) {
            markers.tags.keep_clear(outline(hull, at));
        }
    }
    // Of a pack of one kind, only one says how to deal with it.
    let mut explained = BTreeSet::new();
    for (hull, health, body, previous, (armed, pilot), is_large) in &ships {
        let own_name = pilot.and_then(|pilot| Some(&catalog.get(&pilot.0)?.name));
        let name = own_name.or_else(|| Some(&catalog.get(&armed?.fighter)?.name)).map_or("", String::as_str);
        let position = previous.toward(body, clock.blend()).0;
        let (is_foe, is_goal) = (armed.is_some_and(Armed::is_foe), pilot.is_some_and(|it| objective.marks_pilot(it)));
        let color = match () {
            _ if is_foe => palette.danger,
            _ if is_goal => palette.player,
            _ if pilot.is_some() => palette.text,
            _ => palette.quiet,
        };
        let Some(at) = camera.sees(position, 0.0).filter(|at| !(is_foe || is_goal) || !markers.tags.is_covered(*at))
        else {
            let distance = (position - camera.centre).length();
            let is_found = armed.is_some_and(|armed| armed.side == Side::Pirate)
                && sight.darkness(position) > 0.0
                && sight.shows(position);
            if is_foe || is_goal || (pilot.is_some() || is_found) && distance < NOTICED_WITHIN {
                markers.edge(camera.to_screen(position), name, &distance_text(&catalog, distance), color);
            }
            continue;
        };
        // A large ship has the bar at the top of the screen.
        if is_large && is_foe || !is_foe && pilot.is_none() && !sight.shows(position) {
            continue;
        }
        let top = at + Vec2::Y * (hull.radius() * camera.lens.scale + BAR_LIFT * scale);
        let bars = [(health.hull / hull.hull, color), (health.shield / hull.shield.max(1.0), palette.info)];
        let is_hurt = health.hull < hull.hull || pilot.is_some() && health.shield < hull.shield;
        for (row, (share, color)) in bars.into_iter().enumerate().filter(|_| is_foe || is_hurt) {
            let left = top + Vec2::new(-BAR_SIZE.x / 2.0, BAR_SPACING * row as f32) * scale;
            let size = BAR_SIZE * scale;
            markers.painter.on(Layer::Overlay).rect(left, left + size, palette.quiet.with_alpha(EMPTY_BAR_ALPHA));
            markers.painter.on(Layer::Overlay).rect(left, left + size * Vec2::new(share, 1.0), color);
        }
        let over_bars = top + BAR_SIZE.with_x(0.0) * scale + Vec2::Y * BAR_SPACING * scale;
        let first_of_its_kind = armed.filter(|armed| is_foe && explained.insert(&armed.fighter));
        let hint = first_of_its_kind.and_then(|armed| catalog.get(&armed.fighter)).map_or("", |fighter| &fighter.hint);
        markers.label(
            WorldLabel::bare(name, color, Layer::Overlay).with_detail(hint, palette.detail()),
            outline(hull, at).union_point(over_bars),
            Dir2::Y,
        );
    }
}

/// Whether a goal is still waiting for crates of this.
fn is_wanted(cargo: &Id<Commodity>, objective: &Objective) -> bool {
    let names_it = |part: &&Condition| matches!(part, Condition::Carrying(id, _) | Condition::Did(Deed::Scoop(id), _) if id == cargo);
    objective.iter().any(|goal| goal.stage().until.parts().iter().any(names_it))
}

/// Only the nearest, so that a spill is one marker.
fn mark_placed_cargo(
    crates: Query<&Loose>,
    camera: Res<SpaceCamera>,
    catalog: Res<Translated>,
    objective: Res<Objective>,
    mut markers: Markers,
) {
    let placed = crates.iter().filter(|loose| loose.is_placed);
    let placed =
        placed.map(|loose| (is_wanted(&loose.commodity, &objective), (loose.at - camera.centre).length(), loose));
    let nearest = placed.min_by_key(|&(is_goal, distance, _)| (!is_goal, distance as i64));
    let Some((is_goal, distance, loose)) = nearest.filter(|it| it.0 || it.1 < NOTICED_WITHIN) else { return };
    let name = catalog.get(&loose.commodity).map_or("", |commodity| &commodity.name);
    let color = if is_goal { markers.palette.player } else { markers.palette.info };
    match camera.sees(loose.at, 0.0) {
        Some(at) => {
            let thing = Rect::from_center_half_size(at, Vec2::splat(CRATE_ROOM * camera.lens.scale));
            markers.label(WorldLabel::bare(name, color, Layer::Overlay), thing, Dir2::Y);
        }
        None => markers.edge(camera.to_screen(loose.at), name, &distance_text(&catalog, distance), color),
    }
}

/// Units outside a belt that still count as in it.
const OVERSHOOT: f32 = 1200.0;

/// In a belt that a goal is at: the nearest ore that has been shot loose, or else the nearest rock that has some.
fn mark_wanted_ore(
    player: Single<&Body, With<Player>>,
    rocks: Query<(&Rock, &Body, &Contour)>,
    crates: Query<&Loose>,
    chart: Res<Chart>,
    camera: Res<SpaceCamera>,
    catalog: Res<Translated>,
    objective: Res<Objective>,
    mut markers: Markers,
) {
    let mut places = objective.iter().filter_map(|goal| chart.find(goal.stage().place.as_ref()?));
    if !places.any(|place| !place.is_solid() && place.gap(player.position) <= OVERSHOOT) {
        return;
    }
    let shed = crates.iter().filter(|it| !it.is_placed).map(|it| ("hud.scoop_ore", &it.commodity, it.at, CRATE_ROOM));
    let locked = rocks.iter().filter_map(|(rock, body, contour)| {
        Some(("hud.shoot_ore", rock.ore.as_ref()?, body.position, contour.radius()))
    });
    let distance = |at| Vec2::length(at - player.position);
    let wanted = shed.chain(locked).filter(|&(_, ore, at, _)| distance(at) < PROSPECTING && is_wanted(ore, &objective));
    let nearest = wanted.min_by_key(|&(key, _, at, _)| (key == "hud.shoot_ore", distance(at) as u32));
    let Some((key, ore, at, radius)) = nearest else { return };
    let (name, color) = (catalog.get(ore).map_or("", |ore| &ore.name), markers.palette.player);
    let over = camera.to_screen(at) + Vec2::Y * radius * camera.lens.scale;
    markers.pin(over, name, catalog.text(key), color);
}

fn hint_at_ways_out(
    fighters: Query<&Armed, Without<Summoned>>,
    catalog: Res<Translated>,
    hold: Single<&CargoHold, With<Player>>,
    decoy: Res<crate::decoys::DecoyWait>,
    mut readout: ResMut<Readout>,
) {
    if decoy.0 == 0 && fighters.iter().any(|armed| armed.hostile) {
        readout.hints.push(Hint::bound(&catalog, &[Action::Decoy], "key.decoy"));
    }
    let would_settle = fighters.iter().any(|armed| armed.hostile && armed.wanted.is_none() && armed.culture.is_none());
    if (would_settle || hold.room() == 0) && !hold.goods(&catalog).is_empty() {
        readout.hints.push(Hint::bound(&catalog, &[Action::Jettison], "key.jettison"));
    }
}
