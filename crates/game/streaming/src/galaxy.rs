//! Generates star systems. A sector's contents depend only on the seed, the scene and which sector it is.

use bevy::math::{DVec2, I64Vec2};
use bevy::prelude::*;
use farhaul_content::{
    Belt, Content, Culture, Derelict, Id, PlaceId, Placement, Planet, PlanetKind, Region, Subject, Sun,
};
use farhaul_core::{Catalog, Place, PlaceKind, Setup, StationPlan};
use farhaul_math::{CHUNK_SIZE, Chunk, Position, Rand, mix, mix_text, nose};
use std::sync::Arc;

/// A square of chunks with one region and at most one star system. Sector (0, 0) is centred on the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sector(pub i64, pub i64);

impl Sector {
    const CHUNKS: i64 = 30;
    pub const SIZE: f32 = Self::CHUNKS as f32 * CHUNK_SIZE;

    pub fn of(position: Position) -> Self {
        let along = |chunk: i64| (chunk + Self::CHUNKS / 2).div_euclid(Self::CHUNKS);
        Self(along(position.chunk.x), along(position.chunk.y))
    }

    pub fn middle(self) -> Position {
        Chunk::new(self.0 * Self::CHUNKS, self.1 * Self::CHUNKS).corner()
    }

    pub fn within(self, other: Sector, reach: u64) -> bool {
        self.0.abs_diff(other.0) <= reach && self.1.abs_diff(other.1) <= reach
    }

    pub fn and_neighbours(self) -> impl Iterator<Item = Sector> {
        self.and_those_within(1)
    }

    pub fn and_those_within(self, reach: i64) -> impl Iterator<Item = Sector> {
        Chunk::new(self.0, self.1).around(I64Vec2::splat(reach)).map(|Chunk { x, y }| Self(x, y))
    }
}

/// Units that a sun may stray from its sector's middle.
const SUN_WANDER: f32 = 2000.0;
/// Units from a sun's edge to its first orbit, and from one orbit to the next.
const FIRST_ORBIT: f32 = 1800.0;
const ORBIT_SPACING: f32 = 650.0;
/// Turns from one place to the next. The golden angle never lines two up.
const BEARING_STEP: f32 = 0.382;
/// A generated system keeps this many units clear of the scene's own places.
const SCENE_CLEARANCE: f32 = 5000.0;
/// Sectors within which no two suns have one name.
const NAMESAKE_RANGE: i64 = 7;
const STATION_RADII: (f32, f32) = (220.0, 300.0);

#[derive(Resource)]
pub(crate) struct Galaxy {
    content: Arc<Content>,
    scene: Arc<farhaul_content::Scene>,
    seed: u64,
    start: Position,
}

impl FromWorld for Galaxy {
    fn from_world(world: &mut World) -> Self {
        let setup = world.resource::<Setup>();
        Self {
            content: world.resource::<Catalog>().0.clone(),
            scene: setup.scene.clone(),
            seed: setup.seed,
            start: setup.home(),
        }
    }
}

impl Galaxy {
    pub fn is_procedural(&self) -> bool {
        self.scene.procedural
    }

    pub fn region(&self, sector: Sector) -> Option<&Arc<Region>> {
        self.content.get(self.region_id(sector)?)
    }

    pub fn region_id(&self, sector: Sector) -> Option<&Id<Region>> {
        let home = self.scene.region.as_ref().filter(|_| sector == Sector::of(self.start));
        home.or_else(|| Some(self.content.pick(&mut self.rand("region", sector), |region: &Region| region.weight)?.0))
    }

    /// The sector's generated places, sun first.
    pub fn system(&self, sector: Sector) -> Vec<Place> {
        let places = self.is_procedural().then(|| self.generate(sector)).flatten().unwrap_or_default();
        let Some(sun) = places.first() else { return places };
        let reach =
            places.iter().map(|place| (place.position - sun.position).length() + place.radius).fold(0.0, f32::max);
        let crowds = |at: DVec2| (Position::from_units(at) - sun.position).length() < reach + SCENE_CLEARANCE;
        let smothers_start = places.iter().any(|place| place.is_solid() && place.gap(self.start) < FIRST_ORBIT);
        // A place that is met by chance out in the dark needs only room to stand.
        let is_in_the_way = |placed: &Placement| match self.lone_radius(placed) {
            Some(radius) => places
                .iter()
                .any(|it| it.is_solid() && it.gap(Position::from_units(placed.at())) < radius + FIRST_ORBIT),
            None => crowds(placed.at()),
        };
        if smothers_start || self.scene.places.iter().any(is_in_the_way) { Vec::new() } else { places }
    }

    /// The radius of a scene's place that has no marker, or is a wreck to board.
    fn lone_radius(&self, placed: &Placement) -> Option<f32> {
        match placed.bare() {
            Placement::Derelict { id, .. } => self.content.get(id).filter(|it| it.gleam.is_some()).map(|it| it.radius),
            Placement::Station { id, .. } => self.content.get(id).filter(|it| it.wreck.is_some()).map(|it| it.radius),
            _ => None,
        }
    }

    fn rand(&self, purpose: &str, sector: Sector) -> Rand {
        Rand::chacha(mix([mix_text(self.seed, purpose), sector.0 as u64, sector.1 as u64]))
    }

    /// A sector's sun, and the stream that the rest of its system comes from.
    fn sun(&self, sector: Sector) -> Option<(Place, &Arc<Sun>, Rand)> {
        let mut rand = self.rand("system", sector);
        rand.chance(self.content.tuning.space.system_chance).then_some(())?;
        let (kind, sun) = self.content.pick(&mut rand, |sun: &Sun| sun.weight)?;
        let (position, radius) = (sector.middle() + rand.in_disc(SUN_WANDER), sun.radius.roll(&mut rand));
        let (id, name) = (PlaceId::new(format!("{}:{}:0", sector.0, sector.1)), sun.names.roll(&mut rand));
        Some((Place { id, name, position, radius, kind: PlaceKind::Sun(kind.clone()), generated: true }, sun, rand))
    }

    /// Of two suns with one name within [`NAMESAKE_RANGE`], the further from home has a number that no other there has.
    fn distinct_name(&self, sector: Sector, name: &str) -> String {
        let (home, width) = (Sector::of(self.start), 2 * NAMESAKE_RANGE + 1);
        let rank =
            |it: Sector| ((it.0.abs_diff(home.0) as u128).pow(2) + (it.1.abs_diff(home.1) as u128).pow(2), it.0, it.1);
        let mut nearer = sector.and_those_within(NAMESAKE_RANGE).filter(|&it| rank(it) < rank(sector));
        match nearer.any(|other| self.sun(other).is_some_and(|(sun, ..)| sun.name == name)) {
            true => format!("{name} {}", 2 + sector.0.rem_euclid(width) * width + sector.1.rem_euclid(width)),
            false => name.into(),
        }
    }

    fn generate(&self, sector: Sector) -> Option<Vec<Place>> {
        let (place, sun, mut rand) = self.sun(sector)?;
        let (rand, centre, radius) = (&mut rand, place.position, place.radius);
        let id = |index: usize| PlaceId::new(format!("{}:{}:{index}", sector.0, sector.1));
        let mut places = vec![Place { name: self.distinct_name(sector, &place.name), ..place }];

        let counts = [
            (Subject::Station, sun.stations.count(rand)),
            (Subject::Planet, sun.planets.count(rand)),
            (Subject::Belt, sun.belts.count(rand)),
            (Subject::Derelict, rand.chance(sun.derelict).into()),
        ];
        let mut orbits: Vec<Subject> =
            counts.iter().flat_map(|&(subject, count)| (0..count).map(move |_| subject)).collect();
        rand.shuffle(&mut orbits);
        let (mut orbit, mut bearing) = (radius + FIRST_ORBIT, rand.random());
        for subject in orbits {
            // A few tries are nearly always enough for a name that the system does not have yet.
            let mut tries = (0..6).map_while(|_| self.roll(subject, sector, rand));
            let Some((name, radius, kind)) =
                tries.find(|(name, ..)| places.iter().all(|place| !place.name.ends_with(name)))
            else {
                continue;
            };
            let mut place = Place {
                id: id(places.len()),
                name,
                position: centre + nose(bearing) * orbit,
                radius,
                kind,
                generated: true,
            };
            if let PlaceKind::Belt(_, width) = place.kind {
                (place.position, place.radius) = (centre, orbit + width / 2.0 + ORBIT_SPACING / 2.0);
                orbit += width + ORBIT_SPACING;
                // Many systems have a belt of each kind, so a rumour must say whose it is.
                place.name = format!("{} {}", places[0].name.split(' ').next().unwrap_or_default(), place.name);
            }
            (orbit, bearing) = (orbit + ORBIT_SPACING, bearing + BEARING_STEP);
            places.push(place);
        }
        Some(places)
    }

    /// A place's name, radius and kind.
    fn roll(&self, subject: Subject, sector: Sector, rand: &mut Rand) -> Option<(String, f32, PlaceKind)> {
        let content = &self.content;
        Some(match subject {
            Subject::Station => {
                let local = self.region(sector).and_then(|region| rand.choice(&region.cultures).ok());
                let id = local.or_else(|| Some(content.pick(rand, |culture: &Culture| culture.weight)?.0))?;
                let kind = PlaceKind::Station(id.clone(), StationPlan::Generated(rand.next_u64()));
                (content.get(id)?.station_names.roll(rand), rand.between(STATION_RADII.0, STATION_RADII.1), kind)
            }
            Subject::Planet => {
                let (id, kind) = content.pick(rand, |kind: &PlanetKind| kind.weight)?;
                let planet = Planet::generate(id, kind, rand);
                (planet.name.clone(), planet.radius_in_space(), PlaceKind::Planet(Arc::new(planet)))
            }
            Subject::Belt => {
                let (id, belt) = content.pick(rand, |belt: &Belt| belt.weight)?;
                (belt.name.clone(), 0.0, PlaceKind::Belt(id.clone(), belt.width.roll(rand)))
            }
            _ => {
                let (id, derelict) = content.pick(rand, |derelict: &Derelict| derelict.weight)?;
                (derelict.names.roll(rand), derelict.radius, PlaceKind::Derelict(id.clone()))
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn galaxy(seed: u64) -> Galaxy {
        let content = Arc::new(Content::load(&[]).unwrap());
        Galaxy {
            scene: content.get(&content.find::<farhaul_content::Scene>("start").unwrap()).unwrap().clone(),
            content,
            seed,
            start: Position::default(),
        }
    }

    #[test]
    fn systems_are_the_same_in_any_order_and_differ_by_seed() {
        let (first, second, other) = (galaxy(1), galaxy(1), galaxy(2));
        let sectors: Vec<_> = (-12..12).flat_map(|x| [Sector(x, 1), Sector(x, -33_333_333_333)]).collect();
        let mut backward: Vec<_> = sectors.iter().rev().map(|&sector| second.system(sector)).collect();
        backward.reverse();
        assert_eq!(sectors.iter().map(|&sector| first.system(sector)).collect::<Vec<_>>(), backward);
        assert_ne!(sectors.iter().map(|&sector| other.system(sector)).collect::<Vec<_>>(), backward);
        for subject in [Subject::Sun, Subject::Station, Subject::Planet, Subject::Belt, Subject::Derelict] {
            assert!(backward.iter().flatten().any(|place| place.subject() == subject), "no {subject:?}");
        }
    }

    #[test]
    fn no_two_suns_within_seven_sectors_share_a_name() {
        for (seed, middle) in [(7, Sector(0, 0)), (1, Sector(-40, 9_000_000_000))] {
            let galaxy = galaxy(seed);
            let suns: Vec<_> = middle
                .and_those_within(8)
                .filter_map(|it| Some((it, galaxy.system(it).first()?.name.clone())))
                .collect();
            for (index, (sector, name)) in suns.iter().enumerate() {
                assert!(suns[..index].iter().all(|other| other.1 != *name || !other.0.within(*sector, 7)), "{name}");
            }
        }
    }

    #[test]
    fn places_keep_apart_and_to_their_sector_and_leave_home_to_the_scene() {
        for seed in 0..20 {
            let galaxy = galaxy(seed);
            assert_eq!(galaxy.system(Sector(0, 0)), []);
            for sector in Sector(5, 5).and_neighbours() {
                let solids: Vec<_> = galaxy.system(sector).into_iter().filter(Place::is_solid).collect();
                for (index, place) in solids.iter().enumerate() {
                    assert_eq!(Sector::of(place.position), sector);
                    assert!(solids[..index].iter().all(|other| other.gap(place.position) > place.radius + 600.0));
                }
            }
        }
    }
}
