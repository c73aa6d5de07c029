//! Conversations.

use bevy::prelude::*;
use farhaul_core::{Conversation, Expression, Order};
use farhaul_draw::{Frame, Menu, Page, Response, Row, Studio};

pub(crate) fn show(
    conversation: Res<Conversation>,
    expression: Res<Expression>,
    mut studio: Studio,
    mut menu: ResMut<Menu>,
    mut orders: MessageWriter<Order>,
) {
    let Some(speech) = &conversation.0 else { return };
    // Each line is a page of its own, so the focus starts on the first reply.
    let mut page = Page::new(format!("speech {}", speech.text), Frame::Speech, &speech.name).saying(&speech.text);
    page.subtitle.clone_from(&speech.title);
    page.portrait = Some(studio.portrait_of(&speech.name, expression.0, Page::PORTRAIT_SIZES.0));
    orders.write_batch(match menu.show(page.with_rows(speech.replies.iter().map(Row::new))) {
        Some(Response::Chose(reply, _)) => Some(Order::Reply(reply)),
        Some(Response::Back) => Some(Order::Leave),
        _ => None,
    });
}
