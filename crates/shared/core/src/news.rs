//! What people say of the story.

use crate::conditions::Facts;
use crate::place::Place;
use farhaul_content::Station;
use farhaul_math::Rand;

/// The share of remarks that are news, while there is any.
const NEWS_SHARE: f32 = 0.4;

impl Facts<'_, '_> {
    /// A piece of a station's news or its culture's, if there is some and it is time for it.
    pub fn news(&self, here: &Place, rand: &mut Rand) -> Option<String> {
        let own = self.catalog.get(&here.id.cast::<Station>()).into_iter().flat_map(|station| &station.news);
        let all = own.chain(&self.catalog.get(here.culture()?)?.news);
        let current: Vec<_> = all.filter(|news| self.hold_for(&news.text, &news.when)).collect();
        let is_time = !current.is_empty() && rand.chance(NEWS_SHARE);
        Some(self.fill(&is_time.then(|| rand.choice(&current))?.ok()?.text))
    }
}
