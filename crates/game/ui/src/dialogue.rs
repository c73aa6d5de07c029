//! Conversations.

use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Content, Id, Livery, Model};
use farhaul_core::{Catalog, Conversation, Expression, Landmark, Order, PlaceKind, StationPlan};
use farhaul_draw::{Frame, Menu, Page, Response, Row, Studio};

/// The model of whatever has this name and is no person: a place in space, or a thing in a station.
fn thing_called<'a>(
    name: &str,
    landmarks: &'a Query<&Landmark>,
    content: &'a Content,
) -> Option<(&'a Id<Model>, Livery)> {
    landmarks.iter().find_map(|place| match &place.kind {
        PlaceKind::Station(_, StationPlan::Authored(id)) => {
            let mut people = content.get(id)?.people.iter().filter(|person| person.name == name);
            Some((
                people.find_map(|person| person.thing.as_ref().filter(|_| person.portrait.is_none()))?,
                Livery::default(),
            ))
        }
        _ => {
            let (_, wreck) = place.wreck(content).filter(|_| place.name == name)?;
            Some((wreck.model.as_ref()?, wreck.livery.clone()))
        }
    })
}

pub(crate) fn show(
    conversation: Res<Conversation>,
    expression: Res<Expression>,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
    mut studio: Studio,
    mut menu: ResMut<Menu>,
    mut orders: MessageWriter<Order>,
) {
    let Some(speech) = &conversation.0 else { return };
    // Each line is a page of its own, so the focus starts on the first reply.
    let mut page = Page::new(format!("speech {}", speech.text), Frame::Speech, &speech.name).saying(&speech.text);
    page.subtitle.clone_from(&speech.title);
    let size = Page::PORTRAIT_SIZES.0;
    let thing = thing_called(&speech.name, &landmarks, &catalog).map(|(model, livery)| {
        studio.still(&format!("thing {model}"), size, |sculpt, content| {
            content.get(model).into_iter().for_each(|model| sculpt.model(model, &livery, Affine3A::IDENTITY));
        })
    });
    page.portrait = Some(thing.unwrap_or_else(|| studio.portrait_of(&speech.name, expression.0, size)));
    orders.write_batch(match menu.show(page.with_rows(speech.replies.iter().map(Row::new))) {
        Some(Response::Chose(reply, _)) => Some(Order::Reply(reply)),
        Some(Response::Back) => Some(Order::Leave),
        _ => None,
    });
}
