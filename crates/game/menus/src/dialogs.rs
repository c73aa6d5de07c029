//! Small boxes: something to read, and something to agree to.

use crate::stack::{Next, Screen, show};
use bevy::prelude::*;
use farhaul_content::Content;
use farhaul_draw::{Frame, Menu, Page, Row};

pub(crate) struct Remark {
    title_key: &'static str,
    words: String,
}

impl Remark {
    pub fn new(title_key: &'static str, words: impl ToString) -> Self {
        Self { title_key, words: words.to_string() }
    }
}

impl Screen for Remark {
    fn run(&mut self, world: &mut World, content: &Content) -> Next {
        let page = Page::new(format!("remark {}", self.words), Frame::Dialog, content.text(self.title_key));
        let page =
            page.saying(content.retold(&self.words)).with_rows([Row::default().button(content.text("menu.ok"), true)]);
        show(world, page).map_or(Next::Stay, |_| Next::back())
    }
}

/// Asks before doing something that cannot be undone.
pub(crate) fn ask(mut question: Page, agreed: impl Fn(&mut World, &Content) -> Next + Send + Sync + 'static) -> Next {
    question.is_verbatim = true;
    Next::open(Question(question, agreed))
}

struct Question<F>(Page, F);

impl<F: Fn(&mut World, &Content) -> Next + Send + Sync + 'static> Screen for Question<F> {
    fn run(&mut self, world: &mut World, content: &Content) -> Next {
        match world.resource_mut::<Menu>().ask(self.0.clone()) {
            Some(true) => Next::Back(Box::new(self.1(world, content))),
            Some(false) => Next::back(),
            None => Next::Stay,
        }
    }
}
