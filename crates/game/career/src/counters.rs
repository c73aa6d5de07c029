//! Effects that change the story's counters.

use crate::money::charge;
use bevy::prelude::*;
use farhaul_content::Effect;
use farhaul_core::{EffectApp, Progress, Wallet};

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(
        |effect| if let Effect::Count(name, by) = effect { Some((name.clone(), *by)) } else { None },
        count,
    )
    .add_effect_handler(|effect| if let Effect::Reset(name) = effect { Some(name.clone()) } else { None }, reset)
    .add_effect_handler(|effect| if let Effect::Repay(name) = effect { Some(name.clone()) } else { None }, repay);
}

fn count(In((name, by)): In<(String, i64)>, mut progress: ResMut<Progress>) {
    let counter = progress.counters.entry(name).or_default();
    *counter = counter.saturating_add(by);
}

fn reset(In(name): In<String>, mut progress: ResMut<Progress>) {
    progress.counters.entry(name).and_modify(|counter| *counter = 0);
}

fn repay(In(name): In<String>, mut commands: Commands, wallet: Res<Wallet>, mut progress: ResMut<Progress>) {
    let Some(debt) = progress.counters.get_mut(&name) else { return };
    let paid = (*debt).clamp(0, wallet.credits.into());
    *debt -= paid;
    commands.run_system_cached_with(charge, paid as u32);
}
