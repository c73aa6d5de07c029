//! Conversations.

use bevy::prelude::*;
use farhaul_core::{Conversation, Order};
use farhaul_draw::{Frame, Menu, Page, Response, Row};

pub(crate) fn show(conversation: Res<Conversation>, mut menu: ResMut<Menu>, mut orders: MessageWriter<Order>) {
    let Some(speech) = &conversation.0 else { return };
    // Each line is a page of its own, so the focus starts on the first reply.
    let mut page = Page::new(format!("speech {}", speech.text), Frame::Speech, &speech.name).saying(&speech.text);
    page.subtitle.clone_from(&speech.title);
    orders.write_batch(match menu.show(page.with_rows(speech.replies.iter().map(Row::new))) {
        Some(Response::Chose(reply, _)) => Some(Order::Reply(reply)),
        Some(Response::Back) => Some(Order::Leave),
        _ => None,
    });
}
