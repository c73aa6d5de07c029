//! Effects that tell the story: the radio, banners and cutscenes.

use bevy::prelude::*;
use farhaul_content::{Character, Effect, Id};
use farhaul_core::{Banner, Catalog, EffectApp, Facts, Logbook, Radio, Staged};

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(
        |effect| if let Effect::Radio(id, text) = effect { Some((id.clone(), text.clone())) } else { None },
        broadcast,
    )
    .add_effect_handler(
        |effect| {
            if let Effect::Banner(heading, line) = effect { Some(Banner(heading.clone(), line.clone())) } else { None }
        },
        show_banner,
    )
    .add_effect_handler(
        |effect| if let Effect::Play(id) = effect { Some(Staged(id.clone())) } else { None },
        |In(staged): In<Staged>, mut scenes: MessageWriter<Staged>| _ = scenes.write(staged),
    );
}

/// Lines of radio that the journal keeps.
const LOGBOOK_LINES: usize = 60;

fn broadcast(
    In((speaker, text)): In<(Id<Character>, String)>,
    catalog: Res<Catalog>,
    facts: Facts,
    mut logbook: ResMut<Logbook>,
    mut radio: MessageWriter<Radio>,
) {
    let Some(speaker) = catalog.get(&speaker) else { return };
    let line = Radio { name: speaker.name.clone(), color: speaker.coat, text: facts.fill(&text) };
    logbook.push_back(line.clone());
    if logbook.len() > LOGBOOK_LINES {
        logbook.pop_front();
    }
    radio.write(line);
}

fn show_banner(In(Banner(heading, line)): In<Banner>, facts: Facts, mut banners: MessageWriter<Banner>) {
    banners.write(Banner(facts.fill(&heading), facts.fill(&line)));
}
