//! Where space is dark, and what lies between its suns. It all follows from the suns, the seed and the time.

use crate::catalog::Catalog;
use crate::crossing::{Crossing, Current};
use crate::landmark::Landmark;
use crate::lanes::Lanes;
use crate::place::{Place, PlaceKind};
use crate::setup::Setup;
use crate::state::StateApp;
use crate::storms::StormCloud;
use bevy::prelude::*;
use farhaul_content::{Content, FrontierTuning, Subject, Sun};
use farhaul_math::{Position, smoothstep};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Frontier>().on_reset(|world| world.insert_resource(Frontier::default()));
}

/// Units over which the light fades: beyond home, and beside a lane.
const HOME_DUSK: f32 = 3000.0;
const LANE_DUSK: f32 = 900.0;
/// Units from a beacon at which its light begins to fail, and is gone.
const BEACON_LIGHT: (f32, f32) = (2000.0, 4000.0);
/// Units between the points at which a trip's pace is measured, and the most points on one leg.
const TRIP_SAMPLE: f32 = 1500.0;
const MOST_SAMPLES: f32 = 200.0;
/// Seconds that any trip takes to spool up, slow down and dock.
const TRIP_OVERHEAD: f32 = 6.0;

/// The suns round the player, or any others, and the dark between them. In a scene that is no frontier it is empty.
#[derive(Resource, Default)]
pub struct Frontier {
    /// Its middle and radius; none unless the scene is a frontier.
    home: Option<(Position, f32)>,
    tuning: FrontierTuning,
    /// In the order of their ids.
    pub(crate) suns: Vec<(Arc<Place>, Arc<Sun>)>,
    crossings: Vec<Crossing>,
}

/// What a trip would take.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Trip {
    /// By autopilot.
    pub seconds: f32,
    /// The share of its length that is dark.
    pub dark: f32,
    /// Credits.
    pub toll: u32,
}

impl Frontier {
    /// The frontier among the suns of these places.
    pub fn new<'a>(places: impl Iterator<Item = &'a Arc<Place>>, setup: &Setup, content: &Content) -> Self {
        if !setup.is_frontier() {
            return Self::default();
        }
        let sun = |place: &Arc<Place>| match &place.kind {
            PlaceKind::Sun(kind) => Some((place.clone(), content.get(kind)?.clone())),
            _ => None,
        };
        let mut suns: Vec<_> = places.filter_map(sun).collect();
        suns.sort_by(|a, b| a.0.id.cmp(&b.0.id));
        let pairs = suns.iter().enumerate().flat_map(|(index, a)| suns[index + 1..].iter().map(move |b| (&a.0, &b.0)));
        let crossings = pairs.filter_map(|(a, b)| Crossing::between(a, b, setup, content)).collect();
        let home = Some((setup.home(), content.tuning.danger.home_radius));
        Self { home, tuning: content.tuning.frontier.clone(), suns, crossings }
    }

    /// Whether the scene is a frontier.
    pub fn is_on(&self) -> bool {
        self.home.is_some()
    }

    /// 0 at home, and 1 once it is well behind.
    pub fn wildness(&self, at: Position) -> f32 {
        self.home.map_or(0.0, |(home, radius)| smoothstep(radius, radius + HOME_DUSK, (at - home).length()))
    }

    /// 0 in full light, and 1 where there is none.
    pub fn darkness(&self, at: Position, lanes: &Lanes) -> f32 {
        let wildness = self.wildness(at);
        if wildness == 0.0 {
            return 0.0;
        }
        let (sunlight, verge) = (self.tuning.sunlight, self.tuning.lane_width / 2.0);
        let suns = self
            .suns
            .iter()
            .map(|(place, sun)| smoothstep(sunlight.0, sunlight.1, (place.position - at).length() / sun.light));
        let beacons = lanes
            .iter()
            .map(|beacon| smoothstep(BEACON_LIGHT.0, BEACON_LIGHT.1, (beacon.at - at).length() - beacon.shine));
        suns.chain(beacons).fold(wildness.min(smoothstep(verge, verge + LANE_DUSK, lanes.gap(at))), f32::min)
    }

    /// What multiplies a ship's cruise in so much darkness.
    pub fn pace_in(&self, darkness: f32) -> f32 {
        1.0 - (1.0 - self.tuning.dark_pace) * darkness
    }

    /// Whether a point is on a lane.
    pub fn is_on_lane(&self, at: Position, lanes: &Lanes) -> bool {
        self.is_on() && lanes.gap(at) < self.tuning.lane_width / 2.0
    }

    /// Every current.
    pub fn currents(&self) -> impl Iterator<Item = &Current> {
        self.crossings.iter().flat_map(|crossing| &crossing.currents)
    }

    /// The storms between the suns, as they are so many steps into the game.
    pub fn storms(&self, age: u64) -> impl Iterator<Item = StormCloud> + '_ {
        self.crossings.iter().filter_map(move |crossing| crossing.storm_at(age))
    }

    /// Whether no rock of this radius lies at a point, as a lane or a current sweeps it.
    pub fn is_swept(&self, at: Position, radius: f32, lanes: &Lanes) -> bool {
        let in_current = |current: &Current| current.nearest(at, self.tuning.current_width / 2.0 + radius).is_some();
        self.is_on() && lanes.gap(at) < self.tuning.lane_width / 2.0 + radius
            || self.wildness(at) > 0.0 && self.currents().any(in_current)
    }

    /// A trip through these points, by a ship that cruises at so many units a second in the light.
    pub fn trip(&self, points: &[Position], speed: f32, lanes: &Lanes) -> Trip {
        let (mut seconds, mut length, mut dark, mut tolled) = (TRIP_OVERHEAD, 0.0, 0.0, 0.0);
        for leg in points.windows(2) {
            let span = leg[1] - leg[0];
            let samples = (span.length() / TRIP_SAMPLE).ceil().min(MOST_SAMPLES);
            for at in (0..samples as u32).map(|sample| leg[0] + span * (sample as f32 + 0.5) / samples) {
                let (units, darkness) = (span.length() / samples, self.darkness(at, lanes));
                (seconds, length, dark) =
                    (seconds + units / speed / self.pace_in(darkness), length + units, dark + units * darkness);
                tolled += units * self.wildness(at) * f32::from(self.is_on_lane(at, lanes));
            }
        }
        Trip { seconds, dark: dark / f32::max(length, 1.0), toll: self.toll_for(tolled) }
    }

    /// Credits for so many units of lane.
    pub fn toll_for(&self, units: f32) -> u32 {
        (units / 1000.0 * self.tuning.toll) as u32
    }
}

/// Keeps it to the suns that are in the world.
pub(crate) fn follow_the_suns(
    landmarks: Query<Ref<Landmark>>,
    setup: Res<Setup>,
    catalog: Res<Catalog>,
    mut frontier: ResMut<Frontier>,
) {
    let suns = || landmarks.iter().filter(|place| place.subject() == Subject::Sun);
    let is_stale = || !frontier.is_on() || suns().count() != frontier.suns.len() || suns().any(|sun| sun.is_changed());
    if setup.is_frontier() && is_stale() {
        *frontier = Frontier::new(suns().map(|sun| &sun.into_inner().0), &setup, &catalog);
    }
}
