//! A whole station at once, apart from any game.

use super::floor::Paving;
use super::people::appearance;
use super::scenery::Set;
use super::{BODY_RADIUS, furniture, outside, placed, walls};
use crate::changes::listed_people;
use crate::layout::Layout;
use bevy::prelude::*;
use farhaul_content::{Content, Id, Station};
use farhaul_core::{Catalog, Place, PlaceKind, StationPlan};
use farhaul_draw::{Figure, SolidMaterial, Stance};
use farhaul_nav::Area;
use std::sync::Arc;

/// Past so many, people are pegs.
const MOST_FIGURES: usize = 100;

/// What a station looks like with every prop and person that it can have.
#[non_exhaustive]
pub struct StationLikeness {
    /// With its rooms, if they are generated.
    pub station: Arc<Station>,
    /// Its floors, and all that stands on them.
    pub meshes: [Mesh; 2],
    /// The light that they are seen in.
    pub material: SolidMaterial,
}

impl StationLikeness {
    /// The station that a file makes: itself, unless it is generated. The file must have passed its checks.
    pub fn lay_out(file: &Station, content: &Content) -> Option<Station> {
        let Some(seed) = file.generated else { return Some(file.clone()) };
        let specialty = file.specialty.as_ref().and_then(|id| content.get(id)).map(Arc::as_ref);
        let culture = file.culture.as_ref().unwrap_or(&content.tuning.defaults.culture);
        Layout::generated(file.clone(), specialty, culture, seed, content)
    }

    /// Sculpts the station with this id from a file that has passed its checks.
    pub fn of(id: &Id<Station>, file: &Station, catalog: &Catalog) -> Option<Self> {
        let culture = file.culture.as_ref().unwrap_or(&catalog.tuning.defaults.culture).clone();
        let kind = PlaceKind::Station(culture, StationPlan::Authored(id.clone()));
        let (name, radius) = (file.name.clone(), file.radius);
        let place = Place { id: id.cast(), name, position: default(), radius, kind, generated: false };
        let station = Arc::new(Self::lay_out(file, catalog)?);
        let layout = &Layout::new(&Arc::new(place), station.clone(), Vec::new(), catalog, 0)?;

        let walkable = Area::union(layout.map.floor().rooms());
        let deck = walkable.grown(BODY_RADIUS);
        let (mut paving, mut set) = (Paving::of(layout, &deck), Set::for_layout(layout));
        furniture::build(&mut set, layout, catalog);
        walls::build(&mut set, layout, &walkable, &deck, catalog);
        outside::build_hull(&mut set, &mut paving, layout, &deck, catalog);
        for (index, ((resident, facing), person)) in listed_people(layout).zip(&station.people).enumerate() {
            let frame = placed(person.at.extend(0.0), facing);
            match person.thing.as_ref().and_then(|model| catalog.get(model)) {
                Some(model) => set.place_plain(model, frame),
                None if index >= MOST_FIGURES => set.solid.peg(farhaul_draw::linear(resident.coat), frame),
                None => {
                    set.solid.figure(&Figure::new(&appearance(&resident, layout, catalog)), Stance::default(), frame)
                }
            }
        }
        let style = &layout.culture.architecture;
        let material = SolidMaterial::new(style.sun, style.shade).with_tiles(&style.tiles);
        Some(Self { meshes: [paving.into_mesh(), set.solid.take_mesh()], station, material })
    }
}
