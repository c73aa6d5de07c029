//! The open menus, one over another. The top one has the screen.

use bevy::prelude::*;
use farhaul_content::Content;
use farhaul_draw::{Menu, Page, Response, Translated};
use farhaul_save::Career;

/// One menu.
pub(crate) trait Screen: Send + Sync + 'static {
    /// Shows its page for this frame, and acts on what the player did.
    fn run(&mut self, world: &mut World, content: &Content) -> Next;

    /// It has come to the top, for the first time or again.
    fn enter(&mut self, _world: &World) {}
}

/// Where a screen leads.
pub(crate) enum Next {
    Stay,
    Open(Box<dyn Screen>),
    /// Closes this screen, and then goes on from the one under it.
    Back(Box<Next>),
    /// Closes them all, which leaves the game or else the title screen.
    Close,
}

impl Next {
    pub fn open(screen: impl Screen) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn back() -> Self {
        Self::Back(Box::new(Self::Stay))
    }

    /// For whatever a screen has no answer of its own to.
    pub fn otherwise(response: Option<Response>) -> Self {
        if response == Some(Response::Back) { Self::back() } else { Self::Stay }
    }
}

#[derive(Resource, Default)]
pub(crate) struct Stack(Vec<Box<dyn Screen>>);

impl Stack {
    /// With these screens open, the first on top.
    pub fn of(screens: impl DoubleEndedIterator<Item = impl Screen>) -> Self {
        Self(screens.rev().map(|screen| Box::new(screen) as _).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A command that goes on from the top screen, for a system that is not one.
    pub fn lead(next: Next) -> impl FnOnce(&mut World) {
        |world| world.resource_scope(|world, mut stack: Mut<Self>| stack.follow(next, world))
    }

    fn follow(&mut self, next: Next, world: &World) {
        match next {
            Next::Stay => return,
            Next::Open(screen) => self.0.push(screen),
            Next::Back(then) => {
                self.0.pop();
                self.follow(*then, world);
            }
            Next::Close => self.0.clear(),
        }
        if let Some(top) = self.0.last_mut() {
            top.enter(world);
        }
    }
}

/// These pages have the names of saves, files and mods on them, so each translates its own words.
pub(crate) fn show(world: &mut World, mut page: Page) -> Option<Response> {
    page.is_verbatim = true;
    world.resource_mut::<Menu>().show(page)
}

pub(crate) fn run(world: &mut World) {
    world.resource_scope(|world, mut stack: Mut<Stack>| {
        let content = world.resource::<Translated>().clone();
        let Some(next) = stack.0.last_mut().map(|screen| screen.run(world, &content)) else { return };
        stack.follow(next, world);
        if world.contains_resource::<Career>() {
            world.resource_mut::<Menu>().pause();
        }
    });
}
