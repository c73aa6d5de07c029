//! The fixed things in space: suns, stations, planets, belts and derelicts.

use crate::body::check_position;
use crate::mode::Mode;
use crate::mover::Mover;
use crate::state::shared;
use bevy::prelude::*;
use farhaul_content::{
    Belt, Content, Culture, Derelict, Id, PlaceId, Placement, Planet, Scene, Specialty, Station, Subject, Sun,
};
use farhaul_math::{Position, Rand, mix_text, nose};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The largest radii, in units, that a stored place may have.
const LARGEST_SOLID: f32 = 2000.0;
const LARGEST_BELT: f32 = 1e5;

/// A place, as plain data.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The same on every visit.
    pub id: PlaceId,
    /// Shown to players.
    pub name: String,
    /// Its centre.
    pub position: Position,
    /// Units to its edge; for a belt, to the middle of the ring.
    pub radius: f32,
    /// What it is.
    pub kind: PlaceKind,
    /// Whether a generator made it, rather than the scene.
    #[serde(skip)]
    pub generated: bool,
}

/// A place never changes, so its id stands for the rest.
impl std::fmt::Debug for Place {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} at {:?}", self.id, self.position)
    }
}

/// What a place is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PlaceKind {
    /// A sun, which burns.
    Sun(Id<Sun>),
    /// A station, and who owns it.
    Station(Id<Culture>, StationPlan),
    /// A planet.
    Planet(#[serde(with = "shared")] Arc<Planet>),
    /// A belt, and its width in units.
    Belt(Id<Belt>, f32),
    /// A wreck.
    Derelict(Id<Derelict>),
    /// A load or a ship. It is only ever the target of a course, and is not on the chart.
    Moving(Mover),
}

/// Where a station's interior comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StationPlan {
    /// A file.
    Authored(Id<Station>),
    /// The generator, with this seed.
    Generated(u64),
}

pub(crate) fn authored_places(scene: &Scene, content: &Content) -> impl Iterator<Item = Place> {
    scene.places.iter().enumerate().filter_map(|(index, placed)| Place::authored(placed, index, content))
}

/// The wanted point or else one near it, where a ship of this radius neither touches a place nor burns.
pub fn safe_spot<'a>(wanted: Position, radius: f32, places: impl Iterator<Item = &'a Place>) -> Position {
    let solids = places.filter(|place| place.is_solid()).map(|place| (place.position, place.unsafe_radius()));
    spot_clear_of(wanted, radius, &Vec::from_iter(solids))
}

/// The same, among circles.
pub(crate) fn spot_clear_of(wanted: Position, radius: f32, circles: &[(Position, f32)]) -> Position {
    /// From one try to the next. The search spirals outward, so it always ends.
    const STRIDE_TURNS: f32 = 0.382;
    const STRIDE_UNITS: f32 = 60.0;
    let mut spots = (0..).map(|tried: u32| wanted + nose(tried as f32 * STRIDE_TURNS) * tried as f32 * STRIDE_UNITS);
    let is_safe = |spot: &Position| circles.iter().all(|&(at, size)| (at - *spot).length() > size + radius);
    spots.find(is_safe).unwrap_or(wanted)
}

impl Place {
    /// Units across a gap in a ring.
    pub const GAP_WIDTH: f32 = 800.0;

    /// The place that a scene's `index`th placement makes.
    pub(crate) fn authored(placed: &Placement, index: usize, content: &Content) -> Option<Self> {
        let numbered =
            |name: &str| placed.place_id().map_or_else(|| PlaceId::new(format!("{name}#{index}")), PlaceId::new);
        let (id, name, radius, kind) = match placed.bare() {
            Placement::Station { id, .. } => {
                let station = content.get(id)?;
                let culture = station.culture.as_ref().unwrap_or(&content.tuning.defaults.culture).clone();
                let plan = station.generated.map_or(StationPlan::Authored(id.clone()), StationPlan::Generated);
                let kind = PlaceKind::Station(culture, plan);
                (id.cast(), station.name.clone(), station.radius, kind)
            }
            Placement::Planet { id, .. } => {
                let planet = content.get(id)?;
                (id.cast(), planet.name.clone(), planet.radius_in_space(), PlaceKind::Planet(planet.clone()))
            }
            Placement::Sun { id, name, .. } => {
                let radius = content.get(id)?.radius;
                (numbered(id.as_str()), name.clone(), radius.0.midpoint(radius.1), PlaceKind::Sun(id.clone()))
            }
            Placement::Belt { id, radius, width, .. } => {
                (numbered(id.as_str()), content.get(id)?.name.clone(), *radius, PlaceKind::Belt(id.clone(), *width))
            }
            Placement::Derelict { id, name, .. } => {
                let derelict = content.get(id)?;
                let rolled = || derelict.names.roll(&mut Rand::chacha(mix_text(index as u64, id.as_str())));
                let name = name.clone().unwrap_or_else(rolled);
                (numbered(id.as_str()), name, derelict.radius, PlaceKind::Derelict(id.clone()))
            }
            _ => return None,
        };
        Some(Self { id, name, position: Position::from_units(placed.at()), radius, kind, generated: false })
    }

    /// What it follows, if it moves.
    pub fn mover(&self) -> Option<&Mover> {
        if let PlaceKind::Moving(mover) = &self.kind { Some(mover) } else { None }
    }

    /// Whether the content still has what a stored place is made of.
    pub(crate) fn is_made_of(&self, content: &Content) -> bool {
        match &self.kind {
            PlaceKind::Sun(id) => content.get(id).is_some(),
            PlaceKind::Station(id, plan) => content.get(id).is_some() && matches!(plan, StationPlan::Generated(_)),
            PlaceKind::Planet(planet) => planet.kind.as_ref().is_none_or(|id| content.get(id).is_some()),
            PlaceKind::Belt(id, _) => content.get(id).is_some(),
            PlaceKind::Derelict(id) => content.get(id).is_some(),
            PlaceKind::Moving(_) => false,
        }
    }

    /// Whether a stored place could be simulated.
    pub(crate) fn check(&self, content: &Content) -> Result<(), String> {
        check_position(self.position)?;
        match &self.kind {
            _ if !(1.0..=if self.is_solid() { LARGEST_SOLID } else { LARGEST_BELT }).contains(&self.radius) => {
                Err(format!("no place has a radius of {}", self.radius))
            }
            PlaceKind::Planet(planet) => content.verify(&**planet),
            _ => Ok(()),
        }
    }

    /// Who owns it, if it is a station.
    pub fn culture(&self) -> Option<&Id<Culture>> {
        if let PlaceKind::Station(culture, _) = &self.kind { Some(culture) } else { None }
    }

    /// What it is for, if it is a generated station. One with a file has what that says; the seed picks for any other.
    pub fn specialty<'a>(&self, content: &'a Content) -> Option<&'a Specialty> {
        let PlaceKind::Station(culture, StationPlan::Generated(seed)) = &self.kind else { return None };
        // Each is weighed by itself, so a mod that adds one changes few stations.
        let suited = content.all::<Specialty>().filter(|(_, it)| it.cultures.contains(culture));
        match content.get(&self.id.cast::<Station>()) {
            Some(file) => content.get(file.specialty.as_ref()?),
            None => suited.max_by_key(|(id, _)| mix_text(*seed, id.as_str())).map(|(_, it)| it),
        }
        .map(Arc::as_ref)
    }

    /// The wreck that it looks like from space, if it is one or is a station that is one.
    pub fn wreck<'a>(&'a self, content: &'a Content) -> Option<(&'a Id<Derelict>, &'a Derelict)> {
        let id = match &self.kind {
            PlaceKind::Derelict(id) => id,
            PlaceKind::Station(_, StationPlan::Authored(id)) => content.get(id)?.wreck.as_ref()?,
            _ => return None,
        };
        Some((id, content.get(id)?))
    }

    /// Whether other ships call there: it is a port, and no wreck.
    pub fn has_traffic(&self, content: &Content) -> bool {
        self.port().is_some() && self.wreck(content).is_none()
    }

    /// Whether it has no marker until it has been reached.
    pub fn is_secret(&self, content: &Content) -> bool {
        self.wreck(content).is_some_and(|(_, wreck)| wreck.gleam.is_some())
    }

    /// The headings from a ring's centre at which it has gaps, on a frontier.
    pub fn gaps(&self, content: &Content) -> impl Iterator<Item = f32> + use<> {
        let count = match &self.kind {
            PlaceKind::Belt(id, width) if self.radius > *width => content.get(id).map_or(0, |belt| belt.gaps),
            _ => 0,
        };
        let first = Rand::xorshift(mix_text(0, self.id.as_str()) as u32).random();
        (0..count).map(move |gap| first + gap as f32 / count as f32)
    }

    /// What kind of place it is, without the details.
    pub fn subject(&self) -> Subject {
        match self.kind {
            PlaceKind::Sun(_) => Subject::Sun,
            PlaceKind::Station(..) => Subject::Station,
            PlaceKind::Planet(_) => Subject::Planet,
            PlaceKind::Belt(..) => Subject::Belt,
            PlaceKind::Derelict(_) | PlaceKind::Moving(_) => Subject::Derelict,
        }
    }

    /// The mode that docking or landing here leads to, if a ship can.
    pub fn port(&self) -> Option<Mode> {
        match self.kind {
            PlaceKind::Station(..) => Some(Mode::Station),
            PlaceKind::Planet(_) => Some(Mode::Planet),
            _ => None,
        }
    }

    /// Whether ships bounce off it.
    pub fn is_solid(&self) -> bool {
        !matches!(self.kind, PlaceKind::Belt(..))
    }

    /// Units from its centre within which a ship hits it or burns.
    pub(crate) fn unsafe_radius(&self) -> f32 {
        self.radius * if self.subject() == Subject::Sun { Sun::HEAT_REACH } else { 1.0 }
    }

    /// Units from a point to its edge; negative inside.
    pub fn gap(&self, from: Position) -> f32 {
        let beyond = (self.position - from).length() - self.radius;
        if let PlaceKind::Belt(_, width) = self.kind { beyond.abs() - width / 2.0 } else { beyond }
    }

    /// Whether a ship at this point has arrived, if there is no dock to arrive at.
    pub fn is_reached_from(&self, ship: Position) -> bool {
        /// Units from the edge, or from a sun's heat.
        const ARRIVAL_RANGE: f32 = 450.0;
        self.port().is_none() && self.gap(ship) < ARRIVAL_RANGE + self.unsafe_radius() - self.radius
    }

    /// From a point to where a pilot should aim: the centre, or the nearest part of a belt.
    pub fn aim_from(&self, from: Position) -> Vec2 {
        let centre = self.position - from;
        if self.is_solid() { centre } else { centre - centre.normalize_or(Vec2::Y) * self.radius }
    }
}
