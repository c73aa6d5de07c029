//! Planets, and the things to do on them.

use crate::check::{At, Check};
use crate::record::record;
use crate::{Condition, Content, Effect, Id, Livery, Model, PlanetKind, Span, Surface};
use farhaul_math::Rand;
use farhaul_terrain::Spherical;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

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
        /// Where the ship lands; on the nearest dry ground to 0°, 0° if left out.
        pad: Option<Coordinates> = None,
        /// Things to do, placed by hand.
        sites: Vec<SitePlacement> [0, 100] = Vec::new(),
        /// Whether generated sites are added to those.
        scatter: bool = false,
        /// What its outposts make and need, if not its kind's.
        trade: Option<crate::Trade> = None,
    } then check_surface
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
    }
}

record! {
    /// A kind of thing to do on a planet, from sites/.
    Site {
        /// Shown on its marker.
        name: String,
        /// What the prompt offers, such as "Dig".
        verb: String,
        /// What stands there.
        model: Id<Model>,
        /// Its colours. The accent is its marker's too.
        livery: Livery = Livery::default(),
        /// How it is used.
        activity: Activity,
        /// When it can be used.
        needs: Condition = Condition::Always,
        /// What the prompt says when it cannot.
        refusal: String = String::new(),
        /// What happens when it is used, or when its race is first won.
        effects: Vec<Effect> = Vec::new(),
        /// What is announced then.
        message: String = String::new(),
        /// How many a generated planet has.
        count: Span [0, 10] = Span(0.0, 0.0),
    }
}

/// How a site is used.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Activity {
    /// At once, and as often as you like.
    Visit,
    /// Once, by staying this many steps. It is gone afterwards.
    Collect(u32),
    /// Once, by staying this many steps. It stands and shines afterwards.
    Light(u32),
    /// By driving through this many gates round the planet, and back.
    Race(u32),
}

impl Check for Activity {
    fn check(&self, at: &At) {
        match self {
            Self::Visit => {}
            Self::Collect(steps) | Self::Light(steps) => at.bound(steps, 1.0, 3600.0),
            Self::Race(gates) => at.bound(gates, 2.0, 24.0),
        }
    }
}

/// The slowest orbit, in m/s, that leaves a rover a useful speed below it.
const SLOWEST_ORBIT: f32 = 5.0;
/// The highest relief, as a share of the radius.
const MOST_RELIEF: f32 = 0.3;
/// The share by which arithmetic may carry a number past a limit.
const ROUNDING: f32 = 1e-5;

impl Planet {
    /// A generated planet of one kind.
    pub fn generate(id: &Id<PlanetKind>, kind: &PlanetKind, rand: &mut Rand) -> Self {
        let (name, radius) = (kind.names.roll(rand), kind.radius.roll(rand).round());
        let gravity = kind.gravity.roll(rand).max(SLOWEST_ORBIT.powi(2) / radius);
        let (relief, seed) = (radius * kind.relief.roll(rand), rand.next_u64());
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
        }
    }

    /// Its kind, or that of a bare sphere.
    pub fn kind(&self, content: &Content) -> Arc<PlanetKind> {
        self.kind.as_ref().and_then(|id| content.get(id)).cloned().unwrap_or_default()
    }

    /// The speed in m/s above which a rover lifts off.
    pub fn orbital_speed(&self) -> f32 {
        (self.gravity * self.radius).sqrt()
    }

    /// Units from its centre to its edge, in space.
    pub fn radius_in_space(&self) -> f32 {
        200.0 + 2.0 * self.radius
    }

    fn check_surface(&self, at: &At) {
        let sites = at.field("sites");
        sites.expect_distinct(self.sites.iter().map(|site| site.id.as_str()));
        // The generator goes right up to both limits, and what it makes is checked when a save is read.
        if self.orbital_speed() < SLOWEST_ORBIT * (1.0 - ROUNDING) {
            let message = format!("this gravity is so weak that a rover lifts off at {:.1} m/s", self.orbital_speed());
            return at
                .field("gravity")
                .fault(message, format!("use at least {:.2}", SLOWEST_ORBIT.powi(2) / self.radius + 0.005));
        }
        if self.relief > MOST_RELIEF * self.radius * (1.0 + ROUNDING) {
            let help = format!("use at most {:.0}, or a larger radius", (MOST_RELIEF * self.radius).floor());
            return at.field("relief").fault("this relief is too high for the radius: the hills would be cliffs", help);
        }
        let sound = at.all_sound::<PlanetKind>() && at.all_sound::<Site>() && at.all_sound::<Model>();
        if !sound || self.pad.is_none() && self.sites.is_empty() {
            return;
        }
        let surface = Surface::with_roads(self, at.content());
        let flooded = |at: At, what: &str, point: Vec3| {
            let Some(sea) = surface.sea_at(point) else { return false };
            let dry = Spherical::from_cartesian(surface.nearest_dry(point));
            let help =
                format!("there is dry ground at latitude {:.0}, longitude {:.0}", dry.latitude(), dry.longitude());
            at.fault(format!("{what} is under {}", format!("{:?}", sea.liquid).to_lowercase()), help);
            true
        };
        if self.pad.as_ref().is_some_and(|pad| flooded(at.field("pad"), "the pad", pad.direction())) {
            return;
        }
        for (index, site) in self.sites.iter().enumerate() {
            let (what, point, site) = (format!("the site `{}`", site.id), site.at.direction(), sites.item(index));
            if !flooded(site.field("at"), &what, point) && !surface.can_reach(point) {
                site.field("at").advise(format!("the rover cannot drive to {what}"), "move it, or lower the relief");
            }
        }
    }
}
