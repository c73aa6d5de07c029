//! Planets.

use crate::{Condition, Host, Landscape, PlanetKind, Site, Trade};
use farhaul_loader::{Id, Kind, record};
use farhaul_math::Rand;
use farhaul_terrain::Spherical;
use glam::Vec3;

record! {
    /// A tiny planet, from planets/. With no `kind` or `relief` it is a bare sphere.
    Planet {
        /// Shown to players.
        name: String,
        /// Metres from the centre to the lowest ground.
        radius: f32 [20, 400],
        /// m/s² at that radius.
        gravity: f32 [0.5, 30],
        /// Metres from the lowest ground to the highest.
        relief: f32 [0, 100] = 0.0,
        /// Its palette, landforms, props and sky.
        kind: Option<Id<PlanetKind>> = None,
        /// Decides the terrain.
        seed: u64 = 0,
        /// Where the ship lands; at 0°, 0° if left out or, with no `landscape`, on the nearest dry ground to that.
        pad: Option<Coordinates> = None,
        /// Things to do, placed by hand.
        sites: Vec<SitePlacement> [0, 100] = Vec::new(),
        /// Whether generated sites are added to those.
        scatter: bool = false,
        /// What its outposts make and need, if not its kind's.
        trade: Option<Trade> = None,
        /// Its rivers, ridges and roads. With one it also has deep water, cliffs, rivals in races and its kind's `country`.
        landscape: Option<Landscape> = None,
    } then check_surface
}

impl Kind for Planet {
    const FOLDER: &'static str = "planets";
    const NOUN: &'static str = "planet";
    const PARTS: Option<fn(&Self) -> Vec<&str>> = Some(|planet| planet.sites.iter().map(|site| &*site.id).collect());
}

record! {
    /// A point on a planet.
    Coordinates {
        /// Degrees north.
        latitude: f32 [-90, 90],
        /// Degrees east.
        longitude: f32 [-360, 360],
    }
}

impl Coordinates {
    /// The unit vector from the planet's centre.
    pub fn direction(&self) -> Vec3 {
        Spherical::from_degrees(self.latitude, self.longitude).to_cartesian()
    }
}

record! {
    /// One site on a planet.
    SitePlacement {
        /// What missions call it.
        id: String,
        /// What it is.
        site: Id<Site>,
        /// Where it is.
        at: Coordinates,
        /// Its name, if not its kind's.
        name: Option<String> = None,
        /// When it is there.
        when: Condition = Condition::Always,
        /// A race's gates in order, in place of generated ones. The site itself is the finish.
        gates: Vec<Coordinates> [0, 24] = Vec::new(),
        /// Who takes deliveries there, if not just anyone.
        host: Option<Id<Host>> = None,
        /// What it looks like, if not like the rest of its kind.
        model: Option<Id<crate::Model>> = None,
    }
}

/// The slowest orbit, in m/s, that leaves a rover a useful speed below it.
pub(crate) const SLOWEST_ORBIT: f32 = 5.0;
/// In space, a planet's radius is this many units, and so many more for each metre of its radius on the ground.
const LEAST_UNITS: f32 = 200.0;
const UNITS_A_METRE: f32 = 2.0;

/// The metres of relief that generated roads can cope with, and the share of its radius that a large planet has all the same.
const HIGHEST_COUNTRY: f32 = 7.0;
const LEAST_RELIEF: f32 = 0.05;

impl Planet {
    /// A generated planet of one kind.
    pub fn generate(id: &Id<PlanetKind>, kind: &PlanetKind, rand: &mut Rand) -> Self {
        let (name, radius) = (kind.names.roll(rand), kind.radius.roll(rand).round());
        let gravity = kind.gravity.roll(rand).max(SLOWEST_ORBIT.powi(2) / radius);
        let (relief, seed) = (radius * kind.relief.roll(rand), rand.next_u64());
        let relief =
            if kind.country.is_some() { relief.min(HIGHEST_COUNTRY.max(radius * LEAST_RELIEF)) } else { relief };
        Self {
            name,
            radius,
            gravity,
            relief,
            seed,
            kind: Some(id.clone()),
            pad: None,
            sites: Vec::new(),
            scatter: true,
            trade: None,
            landscape: kind.country.is_some().then(|| Landscape { generated: true, ..Landscape::default() }),
        }
    }

    /// The speed in m/s above which a rover lifts off.
    pub fn orbital_speed(&self) -> f32 {
        (self.gravity * self.radius).sqrt()
    }

    /// Units from its centre to its edge, in space.
    pub fn radius_in_space(&self) -> f32 {
        LEAST_UNITS + UNITS_A_METRE * self.radius
    }
}
