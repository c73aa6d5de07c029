//! Who is at a door.

use crate::{Content, Host, PlaceId, Planet};
use farhaul_math::mix_text;
use std::sync::Arc;

impl Content {
    /// The name and the nature of whoever takes deliveries at a door: a site's id on a planet, or a service in a station.
    /// It is the same on every visit.
    pub fn host_at(&self, place: &PlaceId, planet: Option<&Planet>, door: &str) -> Option<(&str, &Arc<Host>)> {
        let placed = planet.and_then(|planet| planet.sites.iter().find(|site| site.id == door));
        let roll = mix_text(mix_text(0, place.as_str()), door);
        // Each host is weighed by itself, so a mod that adds one changes few doors.
        let common = self.all::<Host>().filter(|(_, host)| host.common);
        let by_chance = || common.max_by_key(|(id, _)| mix_text(roll, id.as_str())).map(|(_, host)| host);
        let host = placed.and_then(|site| self.get(site.host.as_ref()?)).or_else(by_chance)?;
        Some((&host.names[(roll % host.names.len() as u64) as usize], host))
    }
}
