//! What a place has, as far as can be told without going there.

use farhaul_content::{Condition, Content, Id, Purpose, Site, SitePlacement, Station};
use farhaul_core::{Place, PlaceKind, StationPlan};

/// A station's own file, if it has one.
pub(crate) fn station_file<'a>(place: &Place, content: &'a Content) -> Option<&'a Station> {
    place.culture().and(content.get(&place.id.cast::<Station>())).map(|station| &**station)
}

/// Whether it is a planet with a landscape to be driven over.
pub(crate) fn has_last_mile(place: &Place) -> bool {
    matches!(&place.kind, PlaceKind::Planet(planet) if planet.landscape.is_some())
}

/// Whether someone keeps this service there, at least at times.
pub(crate) fn has_keeper(place: &Place, service: Purpose, content: &Content) -> bool {
    match &place.kind {
        PlaceKind::Station(_, StationPlan::Authored(id)) => {
            content.get(id).is_some_and(|plan| plan.has_keeper(service))
        }
        PlaceKind::Station(..) => Purpose::SERVICES.contains(&service),
        _ => false,
    }
}

pub(crate) fn always_has_keeper(place: &Place, service: Purpose, content: &Content) -> bool {
    let PlaceKind::Station(_, StationPlan::Authored(id)) = &place.kind else {
        return has_keeper(place, service, content);
    };
    let mut people = content.get(id).into_iter().flat_map(|station| &station.people);
    people.any(|person| person.service == Some(service) && person.when == Condition::Always)
}

/// Whether a planet has a site of this kind, at least at times.
pub(crate) fn has_site(place: &Place, kind: &Id<Site>, content: &Content) -> bool {
    has_such_a_site(place, kind, content, |_| true)
}

pub(crate) fn always_has_site(place: &Place, kind: &Id<Site>, content: &Content) -> bool {
    has_such_a_site(place, kind, content, |placed| placed.when == Condition::Always)
}

fn has_such_a_site(place: &Place, kind: &Id<Site>, content: &Content, counts: fn(&SitePlacement) -> bool) -> bool {
    let PlaceKind::Planet(planet) = &place.kind else { return false };
    let has_spot = planet.landscape.as_ref().is_some_and(|landscape| landscape.spots.contains_key(kind));
    let scattered = has_spot || planet.scatter && content.get(kind).is_some_and(|site| site.count.0 >= 1.0);
    scattered || planet.sites.iter().any(|placed| placed.site == *kind && counts(placed))
}
