//! Events that come round with no time passing.

use crate::StoryEvent;
use farhaul_loader::At;
use farhaul_math::STEPS_PER_SECOND;

impl StoryEvent {
    pub(crate) fn check_pace(&self, at: &At) {
        at.field("choose").expect_distinct(self.choose.iter().map(|choice| choice.id.as_str()));
        if self.every < 1.0 / STEPS_PER_SECOND && !self.once {
            let message = "this event can loop with no time passing, so the game tries it only once a step";
            at.field("every").warn(message, "give it some seconds, or write `once: true`");
        }
    }
}
