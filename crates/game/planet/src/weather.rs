//! Spells of weather, which come round like a clock and are announced beforehand.

use crate::landed::Landed;
use bevy::prelude::*;
use farhaul_content::{Weather, WeatherKind};
use farhaul_core::{Notice, STEPS_PER_SECOND, Tone, whole_steps};
use farhaul_math::smoothstep;
use farhaul_terrain::Spherical;

/// Seconds over which a spell sets in, and dies away.
const ONSET: f32 = 3.0;
/// Metres that a tide rises.
const TIDE: f32 = 0.75;
/// The m/s² with which wind pushes a stack, and the turns from north that it blows toward.
const WIND: f32 = 8.0;
const DOWNWIND: f32 = 0.3;

impl Landed {
    /// The planet's weather, and the steps until its next spell. That is negative during one.
    pub(crate) fn forecast(&self) -> Option<(&Weather, i64)> {
        let weather = self.surface.country().weather.as_ref().filter(|_| self.surface.is_shaped())?;
        let (cycle, spell) = (whole_steps(weather.every), whole_steps(weather.lasts));
        Some((weather, (cycle - spell) as i64 - (self.steps % cycle) as i64))
    }

    /// How strong this kind of weather is now. It is 0 between spells.
    pub(crate) fn spell(&self, kind: WeatherKind) -> f32 {
        let Some((weather, steps)) = self.forecast().filter(|(weather, _)| weather.kind == kind) else { return 0.0 };
        let since = -steps as f32 / STEPS_PER_SECOND;
        weather.strength * smoothstep(0.0, ONSET, since.min(weather.lasts - since))
    }

    /// Metres over its usual level that the water stands.
    pub(crate) fn tide(&self) -> f32 {
        TIDE * self.spell(WeatherKind::Tide)
    }

    /// What the wind does to a crate at a point, in m/s².
    pub(crate) fn wind_at(&self, point: Vec3) -> Vec3 {
        Spherical::from_cartesian(point).along(DOWNWIND) * WIND * self.spell(WeatherKind::Wind)
    }
}

pub(crate) fn warn(landed: Res<Landed>, mut notices: MessageWriter<Notice>) {
    let due = landed.forecast().filter(|(_, steps)| *steps == whole_steps(Weather::NOTICE) as i64);
    notices.write_batch(due.map(|(weather, _)| Notice(Tone::Danger, weather.warning.clone())));
}
