//! The life round a village: its fields, its animals, and people who come out to meet the rover.
//!
//! None of it is solid, so everything that can move keeps out of the rover's way.

use super::materials::Sculptor;
use super::rising::Rising;
use super::{GlobeCamera, Sight};
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Content, Id, Livery, PlacedSite, Posture, Surface};
use farhaul_core::{Catalog, Holdings};
use farhaul_draw::{Appearance, Figure, Markers, Sculpt, Stance, WorldLabel, frame};
use farhaul_math::{Rand, mix_text, sin_t};
use farhaul_terrain::shaping::Cover;
use farhaul_terrain::{Spherical, tangent_toward};
use std::sync::{Arc, Weak};

/// Metres from a site's edge between which its people live, and its fields lie.
const YARD: (f32, f32) = (2.5, 8.0);
const FARMLAND: (f32, f32) = (5.0, 19.0);
/// Spots that are tried for anything.
const TRIES: usize = 60;
const FIELDS: usize = 3;
const ANIMALS: usize = 4;
/// A field's rows, the metres between them, and the metres round its middle that it needs.
const ROWS: u8 = 4;
const ROW_SPACING: f32 = 1.15;
const FIELD_RADIUS: f32 = 2.7;
/// Metres that the ground may rise or fall across a field, or between a home and where its owner goes.
const ROUGHEST: f32 = 0.9;
/// Metres from the rover: within which people come out, at which they stop, and that everything keeps.
const WELCOME: f32 = 26.0;
const GREETING: f32 = 5.5;
const ELBOW_ROOM: f32 = 3.6;
/// Metres from home that they will come, and that they potter.
const FURTHEST: f32 = 7.0;
const POTTERING: f32 = 2.2;
/// m/s.
const STROLL: f32 = 0.9;
const HURRY: f32 = 2.6;
/// Metres in a pair of steps, and seconds from one errand to the next.
const STRIDE: f32 = 1.6;
const ERRAND_SECONDS: f64 = 9.0;
/// The most of a settlement's people who are out at once; and how many are named, within so many metres of the rover.
const MOST_OUT: usize = 14;
const NAMED: (usize, f32) = (3, 9.0);
/// The sizes of the grown, and of every third villager.
const SIZES: (f32, f32) = (1.12, 0.74);

#[derive(Resource, Default)]
pub(super) struct Villages {
    on: Weak<Surface>,
    settlers: usize,
    /// When they last moved, in seconds since landing.
    seconds: f64,
    villages: Vec<Village>,
}

struct Village {
    middle: Vec3,
    /// Each with its middle.
    fields: Vec<(Vec3, Sculpt)>,
    /// The buildings and trees near it, each with its radius.
    obstacles: Vec<(Vec3, f32)>,
    dwellers: Vec<Dweller>,
}

struct Dweller {
    /// An animal has none.
    figure: Option<Figure>,
    /// Only those of a settlement that the player can grow have one.
    name: Option<String>,
    size: f32,
    home: Vec3,
    at: Vec3,
    facing: Vec3,
    /// Metres since last standing still.
    walked: f32,
}

fn is_open(surface: &Surface, obstacles: &[(Vec3, f32)], point: Vec3, room: f32) -> bool {
    surface.sea_at(point).is_none() && obstacles.iter().all(|(at, radius)| at.distance(point) > radius + room)
}

impl Village {
    /// `people` are the names of those who live there, if it is a settlement that the player can grow.
    fn round(site: &PlacedSite, people: &[String], surface: &Surface, content: &Content) -> Self {
        let grown = surface.villages().iter().find(|village| village.site == site.id);
        let (rand, country) = (&mut Rand::chacha(mix_text(surface.planet.seed, &site.id)), surface.country());
        let props = surface.props.iter().chain(surface.village_buildings()).map(|prop| (prop.position, prop.radius()));
        let buildings = surface.sites.iter().map(|site| (site.position, site.model.radius));
        let is_near = |&(at, radius): &(Vec3, f32)| radius > 0.0 && at.distance(site.position) < 2.0 * FARMLAND.1;
        let obstacles: Vec<_> = props.chain(buildings).filter(is_near).collect();
        let (mut fields, mut taken) = (Vec::new(), obstacles.clone());
        taken.extend(grown.iter().flat_map(|it| &it.fields).map(|middle| (*middle, FIELD_RADIUS)));
        let mut claim = |(nearest, furthest): (f32, f32), room: f32, rand: &mut Rand| {
            let around = Spherical::from_cartesian(site.position);
            let mut spots =
                (0..TRIES).map(|_| around.along(rand.random()) * (site.model.radius + rand.between(nearest, furthest)));
            let suits = |spot: &Vec3| {
                let edges = (0..6).map(|way| spot + Spherical::from_cartesian(*spot).along(way as f32 / 6.0) * room);
                is_open(surface, &taken, *spot, room)
                    && edges.chain([*spot]).all(|edge| {
                        (surface.terrain.radius_at(edge) - spot.length()).abs() < ROUGHEST
                            && surface.sea_at(edge).is_none()
                            && (surface.cover_at(edge) != Cover::Track || grown.is_some() && room < 1.0)
                    })
            };
            let spot = spots.by_ref().map(|offset| surface.terrain.ground_at(site.position + offset)).find(suits)?;
            taken.push((spot, room));
            Some(spot)
        };
        let crop = country.crop.as_ref().and_then(|id| content.get(id));
        let plots = match grown {
            Some(village) => village.fields.clone(),
            None => (0..FIELDS).filter_map(|_| crop.and_then(|_| claim(FARMLAND, FIELD_RADIUS, rand))).collect(),
        };
        for (crop, middle) in plots.into_iter().filter_map(|middle| Some((crop?, middle))) {
            let (ahead, field) =
                (tangent_toward(middle, site.position), &mut fields.push_mut((middle, Sculpt::default())).1);
            for row in 0..ROWS {
                let along = middle + ahead * (f32::from(row) - f32::from(ROWS - 1) / 2.0) * ROW_SPACING;
                let [left, right] =
                    [-2.0, 2.0].map(|side| surface.terrain.ground_at(along + ahead.cross(middle.normalize()) * side));
                field.model(crop, &Livery::default(), frame(left.midpoint(right), ahead, (right - left).cross(ahead)));
            }
        }
        let dweller = |figure, name, size, home: Vec3| Dweller {
            name,
            figure,
            size,
            home,
            at: home,
            facing: tangent_toward(home, site.position),
            walked: 0.0,
        };
        let (mut dwellers, children) = (Vec::new(), Id::new("child"));
        for index in 0..people.len().min(MOST_OUT).max(site.site.villagers as usize) {
            let (name, coat) =
                (format!("{} {}", rand.next_u32(), site.id), *rand.choice(&country.roofs).unwrap_or(&country.cliff));
            let name = people.get(index).cloned().unwrap_or(name);
            let (size, wardrobe) =
                if index % 3 == 2 { (SIZES.1, Some(&children)) } else { (SIZES.0, country.wardrobe.as_ref()) };
            let figure = Figure::new(&Appearance::named(&name, wardrobe, coat, content));
            dwellers.extend(
                claim(YARD, 0.7, rand).map(|home| dweller(Some(figure), people.get(index).cloned(), size, home)),
            );
        }
        let pasture = (0..grown.map_or(ANIMALS, |it| it.animals as usize).min(MOST_OUT))
            .filter(|_| country.livestock.is_some())
            .filter_map(|_| claim(FARMLAND, 1.2, rand));
        dwellers.extend(pasture.map(|home| dweller(None, None, 1.0, home)));
        Self { middle: site.position, fields, obstacles, dwellers }
    }
}

impl Dweller {
    fn is_greeting(&self, rover: Vec3) -> bool {
        self.figure.is_some() && self.home.distance(rover) < WELCOME
    }

    fn step(&mut self, surface: &Surface, obstacles: &[(Vec3, f32)], rover: Vec3, seconds: f64, elapsed: f32) {
        let (goal, speed) = if self.is_greeting(rover) {
            (self.home.move_towards(rover, (self.home.distance(rover) - GREETING).clamp(0.0, FURTHEST)), HURRY)
        } else {
            let errand = (seconds / ERRAND_SECONDS + f64::from(self.home.x)).floor() as f32;
            (self.home + Spherical::from_cartesian(self.home).along(errand * 0.382) * POTTERING, STROLL)
        };
        let (from, goal) = (self.at, surface.terrain.ground_at(goal));
        let next = surface.terrain.ground_at(from.move_towards(goal, speed * elapsed));
        if is_open(surface, obstacles, next, 0.5) && (next.length() - self.home.length()).abs() < 2.0 * ROUGHEST {
            self.at = next;
        }
        if self.at.distance(rover) < ELBOW_ROOM {
            self.at = surface
                .terrain
                .ground_at(self.at - tangent_toward(self.at, rover) * (ELBOW_ROOM - self.at.distance(rover)));
        }
        let moved = from.distance(self.at);
        let is_walking = moved > STROLL * elapsed / 4.0;
        self.walked = if is_walking { self.walked + moved } else { 0.0 };
        let wanted = match () {
            _ if is_walking => self.at - from,
            _ if self.is_greeting(rover) => rover - self.at,
            _ => self.facing,
        };
        self.facing = self.facing.lerp(wanted.normalize_or_zero(), (8.0 * elapsed).min(1.0)).normalize_or(self.facing);
    }
}

pub(super) fn paint(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    catalog: Res<Catalog>,
    mut sculptor: ResMut<Sculptor>,
    holdings: Res<Holdings>,
    rising: Res<Rising>,
    mut villages: ResMut<Villages>,
) {
    let (surface, rover, solid) = (&sight.surface, sight.pose[0], &mut sculptor.solid);
    let settlements = holdings.on(&sight.place.id).into_iter().flat_map(|it| &it.settlements);
    let settlers = settlements.clone().map(|it| it.settlers.len()).sum();
    if !villages.on.ptr_eq(&Arc::downgrade(surface)) || villages.settlers != settlers {
        let village = |site: &PlacedSite| {
            let people = settlements.clone().find(|it| it.site == site.id).map(|it| it.people(&catalog));
            let is_lived_in = people.is_some() || site.site.villagers > 0 && surface.is_shaped();
            is_lived_in.then(|| Village::round(site, &people.unwrap_or_default(), surface, &catalog))
        };
        let built = surface.sites.iter().filter_map(village).collect();
        *villages = Villages { on: Arc::downgrade(surface), settlers, seconds: sight.seconds, villages: built };
    }
    let elapsed = (sight.seconds - std::mem::replace(&mut villages.seconds, sight.seconds)).clamp(0.0, 0.25) as f32;
    let animal = surface.country().livestock.as_ref().and_then(|id| catalog.get(id));
    for village in villages
        .villages
        .iter_mut()
        .filter(|it| camera.might_see(surface, it.middle, 2.0, 1.5 * FARMLAND.1 / surface.planet.radius))
    {
        for (middle, field) in &village.fields {
            let sunk = middle.normalize() * (rising.share(*middle, sight.seconds) - 1.0);
            solid.append(field, Affine3A::from_translation(sunk));
        }
        for (index, dweller) in village.dwellers.iter_mut().enumerate() {
            if elapsed > 0.0 {
                dweller.step(surface, &village.obstacles, rover, sight.seconds, elapsed);
            }
            let frame = frame(dweller.at, dweller.facing, dweller.at) * Affine3A::from_scale(Vec3::splat(dweller.size));
            let (mut stance, is_greeting) = (Stance::default(), dweller.is_greeting(rover));
            stance.stride = (dweller.walked > 0.0).then_some(dweller.walked / STRIDE / dweller.size);
            stance.seconds = (sight.seconds % 3600.0) as f32 + index as f32 * 0.37;
            stance.is_waving = is_greeting && sin_t(stance.seconds / 5.0 + index as f32 * 0.3) > 0.0;
            stance.posture = if is_greeting { Posture::Idle } else { Posture::Working };
            match (&dweller.figure, animal) {
                (Some(figure), _) => solid.figure(figure, stance, frame),
                (None, Some(animal)) => {
                    let hop = Vec3::Z * 0.08 * stance.stride.map_or(0.0, sin_t).abs();
                    solid.model(animal, &Livery::default(), frame * Affine3A::from_translation(hop));
                }
                _ => {}
            }
        }
    }
}

/// The few who are nearest say who they are.
pub(super) fn name_people(sight: Res<Sight>, camera: Res<GlobeCamera>, villages: Res<Villages>, mut markers: Markers) {
    let dwellers = villages.villages.iter().flat_map(|village| &village.dwellers);
    let mut near: Vec<_> =
        dwellers.filter_map(|it| Some((it.at.distance(sight.pose[0]), it.name.as_ref()?, it))).collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, name, dweller) in near.into_iter().take(NAMED.0).filter(|it| it.0 < NAMED.1) {
        if let Some(head) = camera.to_screen(dweller.at + dweller.at.normalize() * 2.0 * dweller.size) {
            markers.label(
                WorldLabel::new(name, markers.palette.text),
                Rect::from_center_size(head, Vec2::ONE),
                Dir2::Y,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use farhaul_content::Planet;

    #[test]
    fn villagers_come_out_to_the_rover_and_everything_keeps_out_of_its_way() {
        let content = Content::load(&[]).unwrap();
        let surface = Surface::new(content.get(&Id::<Planet>::new("mossfall")).unwrap(), &content);
        let Village { middle, fields, obstacles, mut dwellers } =
            Village::round(&surface.sites[0], &[], &surface, &content);
        assert!(!fields.is_empty() && dwellers.iter().any(|it| it.figure.is_none()));
        let people =
            |dwellers: &[Dweller]| Vec::from_iter(dwellers.iter().filter(|it| it.figure.is_some()).map(|it| it.at));
        let (homes, start) =
            (people(&dwellers), surface.terrain.ground_at(middle + tangent_toward(middle, surface.pad) * 17.0));
        assert_eq!(homes.len(), 5);
        let wait = |dwellers: &mut [Dweller], rover| {
            dwellers.iter_mut().for_each(|it| it.step(&surface, &obstacles, rover, 0.0, 0.02))
        };
        (0..300).for_each(|_| wait(&mut dwellers, start));
        let gaps = |spots: &[Vec3]| spots.iter().map(|at| at.distance(start)).sum::<f32>();
        assert!(gaps(&people(&dwellers)) < gaps(&homes) - 10.0);
        for target in Vec::from_iter(dwellers.iter().map(|it| it.at)) {
            for rover in (0..=100).map(|step| surface.terrain.ground_at(start.lerp(target, step as f32 / 100.0))) {
                wait(&mut dwellers, rover);
                assert!(dwellers.iter().all(|it| it.at.distance(rover) > 0.8 * ELBOW_ROOM));
            }
        }
    }
}
