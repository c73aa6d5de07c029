//! The effect that changes what a culture thinks of the player.

use crate::announcer::Announcer;
use bevy::prelude::*;
use farhaul_content::{Culture, Effect, Id};
use farhaul_core::{Catalog, EffectApp, Standing, Tone};

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(
        |effect| if let Effect::Standing(id, by) = effect { Some((id.clone(), *by)) } else { None },
        change,
    );
}

fn change(
    In((id, by)): In<(Id<Culture>, i32)>,
    catalog: Res<Catalog>,
    mut standing: ResMut<Standing>,
    mut announcer: Announcer,
) {
    let Some(culture) = catalog.get(&id).filter(|_| by != 0) else { return };
    standing.change(&id, by as f32);
    let key = if standing.is_outlawed(&id, &catalog) { "notice.outlawed" } else { "notice.standing" };
    let tone = if by > 0 { Tone::Gain } else { Tone::Danger };
    announcer.announce(tone, key, &[("culture", &culture.name), ("n", &format_args!("{by:+}"))]);
}
