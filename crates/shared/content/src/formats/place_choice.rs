//! Places that the story picks while it is played.

use crate::{Culture, PlaceId, PlanetKind, Purpose, Site, Span, Subject};
use farhaul_loader::{Id, record};

record! {
    /// A place to pick, from the generated ones and the scene's own. It is put on the map.
    PlaceChoice {
        /// What stages, conditions and effects call it. In their text, `{id}` becomes its name.
        id: String,
        /// What kind of place it is.
        kind: Subject,
        /// Units to its edge. A mission that finds nothing in this range takes the nearest to it.
        distance: Span [0, 200000] = Span(0.0, 60000.0),
        /// Where that is measured from, if not from the player. It may be a place that was chosen before this one.
        from: Option<PlaceId> = None,
        /// Whether the scene's own places are left out.
        generated: bool = false,
        /// Whether it must be off the lanes, and near enough to a lit beacon for a new lane to reach it.
        unlit: bool = false,
        /// Who owns it, if it is a station.
        culture: Option<Id<Culture>> = None,
        /// A service that it has, if it is a station.
        keeper: Option<Purpose> = None,
        /// Its kind, if it is a planet.
        planet: Option<Id<PlanetKind>> = None,
        /// A kind of site that it has, if it is a planet.
        site: Option<Id<Site>> = None,
    } then check_fit
}
