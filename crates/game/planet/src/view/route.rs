//! A way from a pad to a goal, as the landing and the compass show it.

use bevy::prelude::*;
use farhaul_content::{Content, Surface};
use farhaul_core::distance_text;
use farhaul_terrain::layout::Way;
use farhaul_terrain::shaping::CrossingKind;

/// Metres from a route within which the rover is taken to be following it, and a crossing to be on it.
const ON_THE_WAY: f32 = 25.0;
const CROSSED: f32 = 2.5;

pub(super) struct Route {
    pub points: Vec<Vec3>,
    pub metres: f32,
    /// The riskiest crossing on it, and its middle.
    pub by: Option<(CrossingKind, Vec3)>,
    /// How many of the points come before that.
    approach: usize,
}

/// The index of the nearest point, and the metres to it.
fn nearest(points: &[Vec3], to: Vec3) -> Option<(usize, f32)> {
    points.iter().map(|point| point.distance(to)).enumerate().min_by(|a, b| a.1.total_cmp(&b.1))
}

impl Route {
    pub fn new(surface: &Surface, way: Way, from: Vec3, to: Vec3) -> Self {
        Self::through(surface.way_by(way, from, to), surface.crossings().iter().map(|it| (it.kind, it.middle)))
    }

    fn through(points: Vec<Vec3>, crossings: impl Iterator<Item = (CrossingKind, Vec3)>) -> Self {
        let taken = crossings.filter_map(|by| Some((by, nearest(&points, by.1).filter(|it| it.1 < CROSSED)?.0)));
        let (by, approach) = taken.min_by_key(|((kind, _), _)| kind.is_safe()).unzip();
        let metres = points.array_windows().map(|[a, b]| a.distance(*b)).sum();
        Self { metres, by, approach: approach.unwrap_or(0), points }
    }

    /// Its crossing, while the rover is near the way and has yet to reach that.
    pub fn crossing_ahead(&self, rover: Vec3) -> Option<(CrossingKind, Vec3)> {
        let (here, astray) = nearest(&self.points, rover)?;
        self.by.filter(|_| here < self.approach && astray < ON_THE_WAY)
    }

    pub fn words(&self, content: &Content) -> String {
        let by = self.by.map_or("way.open".into(), |(kind, _)| format!("way.{kind:?}"));
        content.say("landing.route", &[("distance", &distance_text(content, self.metres)), ("way", &content.text(&by))])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_riskiest_crossing_on_the_way_is_marked_until_it_is_reached_or_left() {
        let ford = (CrossingKind::Ford, Vec3::X * 60.0);
        let crossings = [(CrossingKind::Bridge, Vec3::X * 20.0), (CrossingKind::Ramp, Vec3::Y * 9.0), ford];
        let route =
            Route::through((0..100u8).map(|metres| Vec3::X * f32::from(metres)).collect(), crossings.into_iter());
        let rovers = [Vec3::X * 50.0, Vec3::X * 70.0, Vec3::new(50.0, 30.0, 0.0)];
        assert_eq!(rovers.map(|rover| route.crossing_ahead(rover)), [Some(ford), None, None]);
    }
}
