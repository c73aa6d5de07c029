//! The list of plans, and of what can be taken down.

use super::Sight;
use crate::Landed;
use crate::building::placing::REACH;
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Action, Condition, Content, Id, Structure};
use farhaul_core::{
    BuildOrder, CargoHold, Conversation, Counter, Facts, Holdings, Mode, Objective, Order, Player, Wallet,
    credits_text, distance_text,
};
use farhaul_draw::{Column, Frame, Hint, Ink, Line, Menu, Page, Readout, Response, Row, Stage, Studio, Translated};
use std::sync::Arc;

const TABS: [&str; 2] = ["build.plans", "build.take_down"];

/// The open list: its tab, and the site and the question of something that is about to be taken down.
#[derive(Default)]
pub(super) struct Browsing {
    tab: usize,
    asking: Option<(String, Page)>,
}

/// Cheapest first.
fn offered<'a>(facts: &Facts, content: &'a Content) -> Vec<(&'a Id<Structure>, &'a Arc<Structure>)> {
    let mut plans: Vec<_> =
        content.all::<Structure>().filter(|(id, it)| facts.hold_for(id.as_str(), &it.when)).collect();
    plans.sort_by_key(|(_, it)| it.price);
    plans
}

fn picture(id: &Id<Structure>, structure: &Structure, size: f32, studio: &mut Studio) -> Option<Handle<Image>> {
    let model = structure.model.as_ref()?;
    Some(studio.still(&format!("structure {id}"), size, |sculpt, content| {
        let facing_front = Affine3A::from_rotation_z(std::f32::consts::PI);
        content.get(model).into_iter().for_each(|model| sculpt.model(model, &structure.livery, facing_front));
    }))
}

pub(super) fn hint(
    landed: Res<Landed>,
    stage: Res<Stage>,
    facts: Facts,
    catalog: Res<Translated>,
    mut readout: ResMut<Readout>,
) {
    if stage.mode() != Mode::Planet {
    } else if landed.preview.is_some() {
        readout.hints.truncate(1);
        readout.hints.push(Hint::bound(&catalog, &[Action::Build], "key.put_away"));
    } else if catalog.all::<Structure>().any(|(id, it)| facts.hold_for(id.as_str(), &it.when)) {
        readout.hints.push(Hint::bound(&catalog, &[Action::Build], "key.build"));
    }
}

pub(super) fn show(
    sight: Res<Sight>,
    landed: Res<Landed>,
    stage: Res<Stage>,
    facts: Facts,
    holdings: Res<Holdings>,
    objective: Res<Objective>,
    wallet: Res<Wallet>,
    hold: Single<&CargoHold, With<Player>>,
    catalog: Res<Translated>,
    actions: Res<ButtonInput<Action>>,
    counter: Res<Counter>,
    conversation: Res<Conversation>,
    mut studio: Studio,
    mut menu: ResMut<Menu>,
    mut orders: MessageWriter<Order>,
    mut open: Local<Option<Browsing>>,
) {
    let is_free = menu.is_free() && stage.settled_in(Mode::Planet) && counter.0.is_none() && conversation.0.is_none();
    if actions.just_pressed(Action::Build) && is_free {
        match landed.preview {
            Some(_) => _ = orders.write(Order::Build(BuildOrder::Preview(None))),
            None => *open = (!offered(&facts, &catalog).is_empty()).then(default),
        }
    }
    let Some(browsing) = open.as_mut() else { return };
    menu.pause();
    if let Some((site, question)) = browsing.asking.clone() {
        match menu.ask(question) {
            Some(true) => (*open, _) = (None, orders.write(Order::Build(BuildOrder::TakeDown(site)))),
            Some(false) => browsing.asking = None,
            None => {}
        }
        return;
    }
    let (plans, holding) = (offered(&facts, &catalog), holdings.on(&sight.place.id));
    let mut near: Vec<_> =
        holding.iter().flat_map(|it| &it.structures).map(|it| (it.lot.gap(sight.pose[0]).max(0.0), it)).collect();
    near.retain(|(metres, _)| *metres <= REACH);
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    let returns = |is_finished: bool| match is_finished {
        true => catalog.say("build.returns", &[("n", &(catalog.tuning.holdings.salvage * 100.0).round())]),
        false => catalog.say("build.returns_all", &[]),
    };
    let name_of = |built: &farhaul_core::Built| {
        let (own, kind) =
            (holding.and_then(|it| it.settlement(&built.site)), catalog.get(&built.kind).map_or("", |it| &it.name));
        own.map_or_else(
            || if built.is_finished() { kind.into() } else { catalog.say("hud.plan", &[("name", &kind)]) },
            |it| it.name.clone(),
        )
    };
    let mut page = Page::new("plans", Frame::Sheet, catalog.text("build.title"));
    (page.tabs, page.tab) = (TABS.map(|key| catalog.say(key, &[])).into(), browsing.tab);
    (page.subtitle, page.corner) = (sight.place.name.clone(), credits_text(&catalog, wallet.credits));
    page.columns = vec![Column(String::new(), None), Column(String::new(), Some(110.0))];
    if browsing.tab == 0 {
        let wanted = objective.awaited(|condition| match condition {
            Condition::Built(kind, _) | Condition::BuiltOn(_, kind, _) | Condition::Planned(_, kind) => {
                plans.iter().position(|(id, _)| *id == kind)
            }
            _ => None,
        });
        page.opens_on = (wanted.unwrap_or(0), 0);
        page.rows.extend(plans.iter().map(|&(id, structure)| {
            let too_dear = (structure.price > wallet.credits).then(|| catalog.say("shop.too_dear", &[]));
            let refusal = holdings.refusal(&sight.place.id, id, &catalog).or(too_dear);
            let materials = structure.materials.iter().filter_map(|(id, crates)| {
                let words = catalog.say("build.aboard", &[("n", crates), ("has", &hold.count(id))]);
                Some(Line::Figure(
                    catalog.get(id)?.name.clone(),
                    words,
                    if hold.count(id) >= *crates { Ink::Gain } else { Ink::Text },
                ))
            });
            Row::new(&structure.name)
                .icon(picture(id, structure, Row::ICON_SIZES.1, &mut studio))
                .cell(credits_text(&catalog, structure.price), if refusal.is_some() { Ink::Quiet } else { Ink::Text })
                .details([Line::Heading(structure.name.clone())])
                .details(picture(id, structure, Line::IMAGE_SIZE, &mut studio).map(Line::Image))
                .details([Line::Text(structure.about.clone(), Ink::Text)])
                .details(materials)
                .details([Line::Text(refusal.clone().unwrap_or_else(|| catalog.say("build.how", &[])), Ink::Quiet)])
                .button(catalog.text("build.choose"), refusal.is_none())
        }));
    } else {
        page.rows.extend(near.iter().map(|(metres, built)| {
            let row = Row::new(name_of(built)).cell(distance_text(&catalog, *metres), Ink::Quiet);
            let row = row.details([Line::Heading(name_of(built)), Line::Text(returns(built.is_finished()), Ink::Text)]);
            row.button(catalog.text("build.take_down"), true)
        }));
        page.intro = if near.is_empty() { catalog.say("build.nothing_near", &[("n", &REACH)]) } else { String::new() };
    }
    match menu.show(page) {
        Some(Response::Back) => *open = None,
        Some(Response::Tab(tab)) => browsing.tab = tab,
        Some(Response::Chose(row, _)) if browsing.tab == 0 => {
            orders.write(Order::Build(BuildOrder::Preview(Some(plans[row].0.clone()))));
            *open = None;
        }
        Some(Response::Chose(row, _)) => {
            let built = near[row].1;
            let question = Page::question(name_of(built), returns(built.is_finished()), "build.take_down", &catalog);
            browsing.asking = Some((built.site.clone(), question));
        }
        _ => {}
    }
}
