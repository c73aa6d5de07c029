//! Conditions that name what is not there, or are never true.

use super::cargo::never_given;
use super::flags::{might_set, never_remembered, unset_flag, unwritten_counter};
use super::story::{expect_stage, expect_summoned};
use crate::formats::mission::LONGEST;
use crate::formats::scene::FURTHEST;
use crate::{Condition, Deed};
use farhaul_loader::{At, Check};

impl Check for Condition {
    fn check(&self, at: &At) {
        let (first, second) = (at.item(0), at.item(1));
        outside_a_stage(self, at);
        match self {
            Self::Flag(flag) => unset_flag(flag, &first),
            Self::Remembers(name) => never_remembered(name, &first),
            Self::Not(inner) => inner.check(&first),
            Self::All(inner) | Self::Any(inner) => inner.check(&first),
            Self::Carrying(id, _) => {
                id.check(&first);
                never_given(id, &first);
            }
            Self::Did(Deed::Scoop(id), _) => id.check(&first.item(0)),
            Self::Standing(id, _) | Self::AtCulture(id) => id.check(&first),
            Self::At(id) => id.check(&first),
            Self::Done(id) | Self::Available(id) | Self::UnderWay(id) | Self::Failed(id) => id.check(&first),
            Self::Stage(id, stage) => {
                id.check(&first);
                expect_stage(id, stage, &second);
            }
            Self::AtLeast(counter, _) => unwritten_counter(counter, &first),
            Self::Elapsed(seconds) => at.number("seconds", seconds, 0.0, LONGEST),
            Self::Chance(share) | Self::Hull(share) => at.number("share", share, 0.0, 1.0),
            Self::Speed(speed) => at.number("speed", speed, 0.0, 1e6),
            Self::Near(id, units) => {
                id.check(&first);
                second.number("distance", units, 0.0, 1e9);
            }
            Self::NearPoint(point, units) => {
                first.number("point", point, -FURTHEST, FURTHEST);
                second.number("distance", units, 0.0, 1e9);
            }
            Self::Intact(id, share) => {
                id.check(&first);
                second.number("condition", share, 0.0, 1.0);
            }
            Self::InRegion(id) => id.check(&first),
            Self::Fitted(id) => id.check(&first),
            Self::HasShip(id) => id.check(&first),
            Self::HasRover(id) => id.check(&first),
            Self::PilotAt(id, place) => {
                expect_summoned(id, &first);
                place.check(&second);
            }
            Self::PilotNear(id, units) => {
                expect_summoned(id, &first);
                second.number("distance", units, 0.0, 1e9);
            }
            Self::PilotHurt(id, share) => {
                expect_summoned(id, &first);
                second.number("share", share, 0.0, 1.0);
            }
            Self::Towing(id) => id.check(&first),
            Self::Built(id, _) => id.check(&first),
            Self::BuiltOn(planet, id, _) | Self::Planned(planet, id) => {
                planet.check(&first);
                id.check(&second);
            }
            Self::Grown(place, _) | Self::Lit(place) => place.check(&first),
            Self::Reached(id, _) | Self::InVillage(id) => id.check(&first),
            Self::Wanted(id) => id.check(&first),
            Self::Stranded(id) => id.check(&first),
            Self::Did(Deed::Tow(id), _) => id.check(&first.item(0)),
            Self::Strayed(units) => at.number("distance", units, 0.0, 1e9),
            Self::PilotDestroyed(id) | Self::PilotHailed(id) | Self::PilotTowed(id) => expect_summoned(id, &first),
            _ => {}
        }
    }
}

impl Condition {
    /// Whether it is plain from the content alone that it is always `value`.
    pub(super) fn is_always(&self, value: bool, at: &At) -> bool {
        match self {
            Self::Always => value,
            Self::Never => !value,
            Self::Not(inner) => inner.is_always(!value, at),
            Self::All(inner) | Self::Any(inner) => {
                let mut parts = inner.iter().map(|inner| inner.is_always(value, at));
                if matches!(self, Self::All(_)) == value { parts.all(|is| is) } else { parts.any(|is| is) }
            }
            Self::Flag(flag) => !value && !might_set(flag, at),
            _ => false,
        }
    }
}

fn outside_a_stage(condition: &Condition, at: &At) {
    use Condition::{Arrived, Cleared, Delivered, Did, Elapsed, Finished, Used};
    let is_a_stages = matches!(condition, Arrived | Used | Delivered | Cleared | Did(..) | Elapsed(_) | Finished);
    if is_a_stages && !["until", "fail_when"].contains(&at.name()) {
        let message = "this is never true outside a stage's `until` or `fail_when`";
        at.warn(message, "have the stage `Set` a flag, and ask for that here");
    }
}
