//! Conditions that name what is not there, or are never true.

use super::cargo::never_given;
use super::flags::{might_set, unset_flag};
use crate::{Condition, Deed};
use farhaul_loader::{At, Check};

impl Check for Condition {
    fn check(&self, at: &At) {
        let (first, second) = (at.item(0), at.item(1));
        outside_a_stage(self, at);
        match self {
            Self::Flag(flag) => unset_flag(flag, &first),
            Self::Not(inner) => inner.check(&first),
            Self::All(inner) | Self::Any(inner) => inner.check(&first),
            Self::Carrying(id, _) => {
                id.check(&first);
                never_given(id, &first);
            }
            Self::Did(Deed::Scoop(id), _) => id.check(&first.item(0)),
            Self::Standing(id, _) => id.check(&first),
            Self::At(id) => id.check(&first),
            Self::Done(id) | Self::Available(id) => id.check(&first),
            Self::Stage(id, stage) => {
                id.check(&first);
                if let Some(mission) = at.catalog().get(id) {
                    second.expect_known("stage", stage, mission.stages.iter().map(|stage| stage.id.as_str()));
                }
            }
            _ => {}
        }
    }
}

impl Condition {
    /// Whether it is plain from the content alone that it is always `value`.
    pub(super) fn is_always(&self, value: bool, at: &At) -> bool {
        match self {
            Self::Always => value,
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
    let is_a_stages =
        matches!(condition, Condition::Arrived | Condition::Used | Condition::Cleared | Condition::Did(..));
    if is_a_stages && at.name() != "until" {
        at.warn("this is never true outside a stage's `until`", "have the stage `Set` a flag, and ask for that here");
    }
}
