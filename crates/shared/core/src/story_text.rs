//! Fills in the story's text.

use crate::conditions::Facts;
use crate::number_text::{credits_text, signed_text, time_text};
use farhaul_content::{PlaceId, Placeholder};
use std::fmt::Display;

impl Facts<'_, '_> {
    /// The text with its counters, sums, times and names as they are now.
    pub fn fill(&self, text: &str) -> String {
        self.fill_with(text, &[])
    }

    /// The same, with these values for names of the caller's own.
    pub fn fill_with(&self, text: &str, values: &[(&str, &dyn Display)]) -> String {
        Placeholder::fill(text, |placeholder| {
            Some(match placeholder {
                Placeholder::Credits => credits_text(&self.catalog, self.wallet.credits),
                Placeholder::Ship => self.ship.single().ok()?.1.name.clone(),
                Placeholder::Count(counter) => signed_text(self.progress.counter(counter)),
                Placeholder::Money(counter) => credits_text(&self.catalog, self.progress.counter(counter)),
                Placeholder::Plural(counter, one, other) => {
                    let count = self.progress.counter(counter);
                    if count.unsigned_abs() == 1 { one } else { other }.replace('#', &signed_text(count))
                }
                Placeholder::Time(mission) => {
                    let left =
                        self.deadlines.of_mission(mission?).map_or(0, |it| it.steps_left(self.surroundings.now()));
                    time_text(left)
                }
                Placeholder::Name(name) => match values.iter().find(|value| value.0 == name) {
                    Some((_, value)) => value.to_string(),
                    None => self.name_of(name)?,
                },
                _ => return None,
            })
        })
    }

    fn name_of(&self, id: &str) -> Option<String> {
        let chosen = self.progress.places.get(id).map(|place| place.name.clone());
        let id = PlaceId::new(id);
        chosen.or_else(|| Some(self.landmark(&id).or_else(|| self.changing.find(&id))?.name.clone()))
    }
}
