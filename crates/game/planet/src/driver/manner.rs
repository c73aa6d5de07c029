//! How fast the driver dares to go.

use crate::haul::tray;
use crate::landed::Landed;
use farhaul_content::Content;
use farhaul_core::CargoHold;

/// The m/s² under which the figures below were chosen. Under less, bumps throw a rover sooner.
const USUAL_GRAVITY: f32 = 9.0;
const LEAST_SHARE: f32 = 0.8;
/// In m/s.
const SURE_PACE: f32 = 6.0;

/// Metres and seconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Manner {
    /// On a road, and off one.
    pub pace: f32,
    pub wild_pace: f32,
    /// Along its way, and across it.
    pub acceleration: f32,
    pub cornering: f32,
}

impl Manner {
    const EMPTY: Self = Self { pace: 11.0, wild_pace: 8.0, acceleration: 5.0, cornering: 8.0 };
    const LOADED: Self = Self { pace: 4.6, wild_pace: 4.0, acceleration: 3.0, cornering: 4.0 };
    const STACKED: Self = Self { pace: 3.9, wild_pace: 3.2, acceleration: 2.0, cornering: 2.8 };
    const RACING: Self = Self { pace: 15.0, wild_pace: 14.0, acceleration: 11.0, cornering: 17.0 };

    /// With care for what is on the rover.
    pub fn careful(hold: &CargoHold, landed: &Landed, content: &Content) -> Self {
        let crates = hold.on_rover().count();
        let is_delicate =
            hold.on_rover().filter_map(|it| content.get(&it.commodity)).any(|it| it.fragile + it.volatile > 0.0);
        let manner = match crates.checked_sub(1).map(|top| tray::exposure(&landed.spec, top)) {
            None => Self::EMPTY,
            Some(0) if !is_delicate => Self::LOADED,
            Some(_) => Self::STACKED,
        };
        manner.scaled((landed.globe.gravity / USUAL_GRAVITY).sqrt().clamp(LEAST_SHARE, 1.0))
    }

    /// With the assist, whose straps hold, a road is no reason to crawl.
    pub fn with_sure_straps(self) -> Self {
        Self { pace: self.pace.max(SURE_PACE), ..self }
    }

    /// As fast as it can, or at some share of that.
    pub fn racing(share: f32) -> Self {
        Self::RACING.scaled(share)
    }

    fn scaled(self, share: f32) -> Self {
        Self { pace: self.pace * share, wild_pace: self.wild_pace * share, ..self }
    }

    /// The same where the tyres have this share of their grip.
    pub(super) fn on(self, grip: f32) -> Self {
        let most = Self::RACING.cornering * grip;
        Self { cornering: self.cornering.min(most), acceleration: self.acceleration.min(most), ..self }
    }
}
