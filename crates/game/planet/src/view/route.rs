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
    /// Every crossing on it, in order, after how many of the points.
    crossings: Vec<(usize, (CrossingKind, Vec3))>,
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
        let taken = crossings.filter_map(|by| Some((nearest(&points, by.1).filter(|it| it.1 < CROSSED)?.0, by)));
        let mut crossings = Vec::from_iter(taken);
        crossings.sort_by_key(|(approach, _)| *approach);
        let by = crossings.iter().map(|(_, by)| *by).min_by_key(|(kind, _)| kind.is_safe());
        let metres = points.array_windows().map(|[a, b]| a.distance(*b)).sum();
        Self { metres, by, crossings, points }
    }

    /// The next crossing on each way that the rover is following. One that has left them all gets that of the nearest.
    pub fn crossings_ahead(ways: &[Self], rover: Vec3) -> Vec<(CrossingKind, Vec3)> {
        let located = Vec::from_iter(ways.iter().filter_map(|way| Some((way, nearest(&way.points, rover)?))));
        let reach = located.iter().map(|(_, (_, astray))| *astray).fold(f32::INFINITY, f32::min).max(ON_THE_WAY);
        let followed = located.into_iter().filter(|(_, (_, astray))| *astray <= reach);
        let next = followed.filter_map(|(way, (here, _))| way.crossings.iter().find(|(approach, _)| here < *approach));
        let mut ahead = Vec::from_iter(next.map(|(_, crossing)| *crossing));
        ahead.dedup();
        ahead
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
    fn the_next_crossing_is_marked_on_each_way_that_is_near_or_else_on_the_nearest() {
        let (bridge, ford) = ((CrossingKind::Bridge, Vec3::X * 20.0), (CrossingKind::Ford, Vec3::X * 60.0));
        let ramp = (CrossingKind::Ramp, Vec3::Y * 70.0);
        let ways = [Vec3::X, Vec3::Y].map(|along| {
            let points = (0..100u8).map(|metres| along * f32::from(metres));
            Route::through(points.collect(), [ramp, ford, bridge].into_iter())
        });
        assert_eq!(ways[0].by, Some(ford));
        let ahead = |x, y| Route::crossings_ahead(&ways, Vec3::new(x, y, 0.0));
        assert_eq!(ahead(5.0, 5.0), [bridge, ramp]);
        assert_eq!(ahead(50.0, 0.0), [ford]);
        assert_eq!(ahead(50.0, 40.0), [ford]);
        assert_eq!(ahead(70.0, 0.0), []);
    }
}
