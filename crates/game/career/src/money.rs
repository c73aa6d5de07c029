//! Effects that pay and charge the player.

use crate::announcer::Announcer;
use bevy::prelude::*;
use farhaul_content::Effect;
use farhaul_core::{EffectApp, Tone, Wallet, grouped};

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(|effect| if let Effect::Pay(credits) = effect { Some(*credits) } else { None }, pay)
        .add_effect_handler(|effect| if let Effect::Charge(credits) = effect { Some(*credits) } else { None }, charge);
}

pub(crate) fn pay(In(credits): In<u32>, mut wallet: ResMut<Wallet>, mut announcer: Announcer) {
    let paid = credits.min(u32::MAX - wallet.credits);
    wallet.credits += paid;
    if paid > 0 {
        announcer.announce(Tone::Gain, "notice.paid", &[("n", &grouped(paid))]);
    }
    if paid < credits {
        let (most, lost) = (grouped(u32::MAX), grouped(credits - paid));
        announcer.announce(Tone::Danger, "notice.purse_full", &[("most", &most), ("n", &lost)]);
    }
}

pub(crate) fn charge(In(credits): In<u32>, mut wallet: ResMut<Wallet>, mut announcer: Announcer) {
    let charged = credits.min(wallet.credits);
    wallet.credits -= charged;
    if charged > 0 {
        announcer.announce(Tone::Info, "notice.charged", &[("n", &grouped(charged))]);
    }
}
