//! Whether a rover can stay on a planet, and drive to its sites.

use crate::formats::planet::SLOWEST_ORBIT;
use crate::{Activity, Coordinates, Landscape, Model, Planet, PlanetKind, Site};
use farhaul_loader::At;
use farhaul_terrain::Spherical;
use glam::Vec3;

/// The highest relief, as a share of the radius.
const MOST_RELIEF: f32 = 0.3;
/// The share by which arithmetic may carry a number past a limit.
const ROUNDING: f32 = 1e-5;
/// m/s² that make a figure with two decimals round up.
const ROUND_UP: f32 = 0.005;

impl Planet {
    pub(crate) fn check_surface(&self, at: &At) {
        let sites = at.field("sites");
        sites.expect_distinct(self.sites.iter().map(|site| site.id.as_str()));
        // The generator goes right up to both limits, and what it makes is checked when a save is read.
        if self.orbital_speed() < SLOWEST_ORBIT * (1.0 - ROUNDING) {
            let message = format!("this gravity is so weak that a rover lifts off at {:.1} m/s", self.orbital_speed());
            return at
                .field("gravity")
                .fault(message, format!("use at least {:.2}", SLOWEST_ORBIT.powi(2) / self.radius + ROUND_UP));
        }
        if self.relief > MOST_RELIEF * self.radius * (1.0 + ROUNDING) {
            let help = format!("use at most {:.0}, or a larger radius", (MOST_RELIEF * self.radius).floor());
            return at.field("relief").fault("this relief is too high for the radius: the hills would be cliffs", help);
        }
        let sound = at.all_sound::<PlanetKind>() && at.all_sound::<Site>() && at.all_sound::<Model>();
        if !sound
            || self.pad.is_none() && self.sites.is_empty() && self.landscape.as_ref().is_none_or(Landscape::is_plain)
        {
            return;
        }
        if let Some(landscape) = &self.landscape {
            return self.check_landscape(landscape, at);
        }
        let kind = self.kind_in(at.catalog());
        let layout = self.layout_up_to_roads(at.catalog());
        let terrain = &layout.terrain;
        let flooded = |at: At, what: &str, point: Vec3| {
            let Some(sea) = kind.sea_on(terrain, terrain.facet_at(point)) else { return false };
            let dry = Spherical::from_cartesian(kind.lowland().nearest_dry(terrain, point));
            let help =
                format!("there is dry ground at latitude {:.0}, longitude {:.0}", dry.latitude(), dry.longitude());
            at.fault(format!("{what} is under {}", format!("{:?}", sea.liquid).to_lowercase()), help);
            true
        };
        if self.pad.as_ref().is_some_and(|pad| flooded(at.field("pad"), "the pad", pad.direction())) {
            return;
        }
        let reach = |at: At, what: &str, point: Vec3| {
            if !flooded(at, what, point) && !layout.roads.reaches(terrain, point) {
                at.advise(format!("the rover cannot drive to {what}"), "move it, or lower the relief");
            }
        };
        for (index, site) in self.sites.iter().enumerate() {
            let at = sites.item(index);
            reach(at.field("at"), &format!("the site `{}`", site.id), site.at.direction());
            let gates = at.field("gates");
            for (index, gate) in site.gates.iter().enumerate() {
                reach(gates.item(index), &format!("gate {} of `{}`", index + 1, site.id), gate.direction());
            }
            let is_race = at.catalog().get(&site.site).is_some_and(|it| matches!(it.activity, Activity::Race(_)));
            if !is_race && !site.gates.is_empty() {
                gates.warn(
                    format!("these are ignored, as `{}` is not a race", site.site),
                    "use a site whose activity is `Race`",
                );
            }
        }
    }
}

impl Landscape {
    /// Whether nothing in it was placed by hand, so that there is nothing to check.
    fn is_plain(&self) -> bool {
        *self == Self { generated: self.generated, ..Self::default() }
    }
}

impl Planet {
    /// These are warnings, as a mod's site may have been there before the river was.
    fn check_landscape(&self, landscape: &Landscape, at: &At) {
        /// Metres from where a crossing was asked for, beyond which it was probably meant for something else.
        const STRAY: f32 = 25.0;
        let (layout, within) = (self.layout_up_to_roads(at.catalog()), at.field("landscape"));
        let reach = |at: At, what: String, point: &Coordinates| {
            if !layout.roads.reaches(&layout.terrain, point.direction()) {
                at.warn(format!("there is no way from the pad to {what}"), "move it, or add a road or a crossing");
            }
        };
        let (sites, pads, spots) = (at.field("sites"), within.field("pads"), within.field("spots"));
        for (index, site) in self.sites.iter().enumerate() {
            let at = sites.item(index);
            reach(at.field("at"), format!("the site `{}`", site.id), &site.at);
            for (index, gate) in site.gates.iter().enumerate() {
                reach(at.field("gates").item(index), format!("gate {} of `{}`", index + 1, site.id), gate);
            }
        }
        for (index, pad) in landscape.pads.iter().enumerate() {
            reach(pads.item(index).field("at"), format!("the pad `{}`", pad.name), &pad.at);
        }
        landscape.spots.iter().for_each(|(kind, spot)| reach(spots.key(kind), format!("this `{kind}`"), spot));
        for (index, wanted) in landscape.crossings.iter().enumerate() {
            let built = layout.roads.shaped().crossings.get(index);
            if built.is_none_or(|built| built.middle.normalize().distance(wanted.at.direction()) * self.radius > STRAY)
            {
                let help = "put it on a river or a ridge";
                within.field("crossings").item(index).field("at").warn("there is nothing near here to cross", help);
            }
        }
    }
}
