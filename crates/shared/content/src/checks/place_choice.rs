//! Choices that no place could fit.

use super::place::expect_unused_id;
use crate::{PlaceChoice, Subject};
use farhaul_loader::At;

impl PlaceChoice {
    pub(crate) fn check_fit(&self, at: &At) {
        expect_unused_id(&self.id, &at.field("id"));
        for (field, is_given, needed) in [
            ("culture", self.culture.is_some(), Subject::Station),
            ("keeper", self.keeper.is_some(), Subject::Station),
            ("planet", self.planet.is_some(), Subject::Planet),
            ("site", self.site.is_some(), Subject::Planet),
        ] {
            if is_given && self.kind != needed {
                at.field(field)
                    .fault(format!("no {:?} has a `{field}`", self.kind), format!("write `kind: {needed:?}`"));
            }
        }
    }
}
