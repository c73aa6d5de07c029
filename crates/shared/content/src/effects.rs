//! Finds effects wherever content holds them.

use crate::{Dialogue, Effect, Fighter, Mission, Scene, Site, StoryEvent};
use farhaul_loader::Catalog;

/// Every effect of every mission, conversation, site, structure, stage of growth, event, fight and scene.
pub(crate) fn every_effect(catalog: &Catalog) -> impl Iterator<Item = &Effect> {
    catalog.all::<Mission>().flat_map(|(_, mission)| mission.effects()).chain(effects_outside_missions(catalog))
}

/// Those of every conversation, site, structure, stage of growth, event, fight and scene.
pub(crate) fn effects_outside_missions(catalog: &Catalog) -> impl Iterator<Item = &Effect> {
    let nodes = catalog.all::<Dialogue>().flat_map(|(_, dialogue)| &dialogue.nodes);
    let spoken = nodes.flat_map(|node| node.replies.iter().flat_map(|reply| &reply.effects).chain(&node.effects));
    spoken
        .chain(catalog.all::<Site>().flat_map(|(_, site)| &site.effects))
        .chain(catalog.all::<crate::Structure>().flat_map(|(_, structure)| &structure.effects))
        .chain(catalog.all::<crate::Growth>().flat_map(|(_, growth)| &growth.effects))
        .chain(catalog.all::<StoryEvent>().flat_map(|(_, event)| &event.effects))
        .chain(catalog.all::<Fighter>().flat_map(|(_, fighter)| &fighter.phases).flat_map(|phase| &phase.effects))
        .chain(catalog.all::<Scene>().flat_map(|(_, scene)| &scene.effects))
}
