//! Builds the open thing from its text, as the game would.
//!
//! Only what has passed its checks is built. So that a station or a planet still shows while something in it is out of
//! reach, that is left out and marked instead.

use crate::boards::{limbs, typed};
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_authoring::Thing;
use farhaul_content::{
    BodyPart, Character, Content, Id, Livery, Model, Mood, Planet, Rgb, Routine, Ship, Solid, Station, Surface,
    parse_ron,
};
use farhaul_core::Catalog;
use farhaul_draw::{Appearance, Figure, Sculpt, SolidMaterial, Stance};
use farhaul_nav::{NavMap, Search};
use farhaul_planet::sculpt_planet;
use farhaul_station::StationLikeness;
use std::sync::Arc;

/// Rooms in which somewhere to stand is looked for, and the people and sites whose ways are shown.
const MOST_TRIED: usize = 12;
const MOST_WAYS: usize = 24;
/// In its radii, how high a ship's hull stands on its legs.
const LEGS: f32 = 0.12;
/// Metres from the ground to the foot of a head.
const CHIN: f32 = 1.2;
/// What a part of a body is tried on, and its coat, hair and skin.
const MANNEQUIN: &str = "body";
const COLOURS: [Rgb; 3] = [Rgb([95, 143, 212]), Rgb([92, 74, 72]), Rgb([211, 154, 106])];

/// The open thing, built.
#[derive(Default)]
pub(crate) struct Likeness {
    pub meshes: Vec<Mesh>,
    pub material: SolidMaterial,
    pub surface: Option<Arc<Surface>>,
    /// A station's floor, and whether each triangle can be walked to from the entrance.
    pub floor: Vec<([Vec2; 3], bool)>,
    /// People's rounds, or the careful driver's ways and the races' courses.
    pub ways: Vec<Vec<Vec3>>,
    /// Whatever cannot be reached.
    pub lost: Vec<Vec3>,
}

fn checked<T: farhaul_content::Kind>(value: T, content: &Content) -> Option<T> {
    content.verify(&value).is_ok().then_some(value)
}

impl Likeness {
    /// `lamps` is the colour of a pad's.
    pub fn of(thing: &Thing, text: &str, mood: &str, catalog: &Catalog, lamps: LinearRgba) -> Option<Self> {
        let mut sculpt = Sculpt::default();
        if let Some(station) = typed(thing, text) {
            return Self::station(&thing.id_as()?, station, catalog);
        } else if let Some(planet) = typed(thing, text) {
            return Self::planet(planet, catalog, lamps);
        } else if let Some(mut model) = typed::<Model>(thing, text) {
            // A glTF file is no part of the text.
            if let Some(mesh) = catalog.get(&thing.id_as::<Model>()?).and_then(|loaded| loaded.mesh.clone()) {
                (model.solids, model.mesh) = (Vec::new(), Some(mesh));
            }
            sculpt.model(&checked(model, catalog)?, &Livery::default(), Affine3A::IDENTITY);
        } else if let Some(ship) = typed::<Ship>(thing, text) {
            let frame =
                Affine3A::from_scale(Vec3::splat(ship.radius())) * Affine3A::from_translation(Vec3::NEG_Z * LEGS);
            sculpt.ship(&checked(ship, catalog)?, None, catalog, frame);
        } else if let Some(part) = typed::<BodyPart>(thing, text) {
            let wearer = if thing.id == MANNEQUIN { Wearer::Nobody } else { Wearer::Whole };
            sculpt_body_part(&mut sculpt, &checked(part, catalog)?, wearer, mood, catalog);
        } else {
            let Character { name, coat, look, .. } = checked(typed(thing, text)?, catalog)?;
            let looks = look.map_or_else(
                || Appearance::named(&name, None, coat, catalog),
                |it| Appearance::with_look(&it, coat, catalog),
            );
            sculpt.figure(&Figure::close_up(&looks, Mood::Calm), Stance::default(), Affine3A::IDENTITY);
        }
        Some(Self { meshes: Vec::from_iter((!sculpt.is_empty()).then(|| sculpt.take_mesh())), ..default() })
    }

    fn station(id: &Id<Station>, file: Station, catalog: &Catalog) -> Option<Self> {
        let emptied = |entrance| {
            let mut bare = file.clone();
            (bare.people, bare.entrance) = (Vec::new(), entrance);
            checked(bare, catalog)
        };
        let bounds = file.rooms.iter().take(MOST_TRIED).map(|room| room.shape.polygon().bounds());
        let others = bounds.flat_map(|room| [room.centre(), room.centre().midpoint(room.min)]);
        let sound =
            checked(file.clone(), catalog).or_else(|| [file.entrance].into_iter().chain(others).find_map(emptied))?;
        let StationLikeness { station, meshes, material, .. } = StationLikeness::of(id, &sound, catalog)?;

        let written = if file.generated.is_some() { &*station } else { &file };
        let (map, entrance) = (NavMap::new(station.floor(catalog)), written.entrance);
        let reaches = |point: Vec2| point.is_finite() && entrance.is_finite() && map.reachable(entrance, point);
        let triangles = map.floor().area().triangles().into_iter();
        let floor = triangles.map(|corners| (corners, reaches(corners.iter().sum::<Vec2>() / 3.0))).collect();
        let (mut ways, mut lost, mut search) =
            (Vec::new(), Vec::from_iter((!reaches(entrance)).then_some(entrance)), Search::default());
        let middles = file.rooms.iter().map(|room| room.shape.polygon().bounds().centre());
        let is_cut_off = |middle: &Vec2| lost.is_empty() && map.floor().contains(*middle) && !reaches(*middle);
        lost.extend(Vec::from_iter(middles.filter(is_cut_off)));
        for person in &written.people {
            let stops = if let Routine::Rounds(stops) = &person.routine { &stops[..] } else { &[] };
            lost.extend([&person.at].into_iter().chain(stops).filter(|stop| !reaches(**stop)));
            let legs = [&person.at].into_iter().chain(stops).zip(stops.iter().chain(stops.first())).take(MOST_WAYS);
            for (&from, &to) in legs.filter(|(from, to)| reaches(**from) && reaches(**to)) {
                let corners = [from].into_iter().chain(map.route(&mut search, from, to).unwrap_or_default());
                ways.push(corners.map(|corner| corner.extend(0.0)).collect());
            }
        }
        let lost = lost.into_iter().map(|point| point.extend(0.0)).collect();
        Some(Self { meshes: meshes.into(), material, floor, ways, lost, surface: None })
    }

    fn planet(file: Planet, content: &Content, lamps: LinearRgba) -> Option<Self> {
        let mut bare = file.clone();
        (bare.sites, bare.pad) = (Vec::new(), None);
        let surface = Surface::new(&checked(file.clone(), content).or_else(|| checked(bare, content))?, content);
        let mut ways = Vec::new();
        for site in surface.sites.iter().take(surface.planet.sites.len().min(MOST_WAYS)) {
            let stops = Vec::from_iter([&surface.pad, &site.position].into_iter().chain(&site.gates).copied());
            let legs = stops.windows(2).filter(|leg| surface.can_reach(leg[0]) && surface.can_reach(leg[1]));
            ways.extend(legs.map(|leg| [leg[0]].into_iter().chain(surface.way(leg[0], leg[1])).collect()));
        }
        let stops = file.sites.iter().flat_map(|site| site.gates.iter().chain([&site.at])).map(|at| at.direction());
        let grounded =
            stops.filter(|direction| direction.is_finite()).map(|direction| surface.terrain.ground_at(direction));
        let lost = grounded.filter(|point| !surface.can_reach(*point)).collect();
        let meshes = vec![sculpt_planet(&surface, lamps).take_mesh()];
        Some(Self { meshes, ways, lost, surface: Some(Arc::new(surface)), ..default() })
    }
}

/// How much of a plain body a part is shown on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wearer {
    Nobody,
    Head,
    Whole,
}

pub(crate) fn sculpt_body_part(sculpt: &mut Sculpt, part: &BodyPart, wearer: Wearer, mood: &str, content: &Content) {
    let Ok(mut model) = parse_ron::<Model>("", "(solids: [])") else { return };
    let mut livery = Livery::default();
    [livery.main, livery.trim, livery.accent] = COLOURS;
    let body = content.get(&Id::<BodyPart>::new(MANNEQUIN)).filter(|_| wearer != Wearer::Nobody).map(|body| &**body);
    for (path, solids) in body.into_iter().chain([part]).flat_map(|part| limbs(part, mood)) {
        let mirrored = |solid: &Solid| {
            let mut twin = solid.clone();
            (twin.at.x, twin.tilt.y, twin.tilt.z) = (-solid.at.x, -solid.tilt.y, -solid.tilt.z);
            twin
        };
        let is_paired = ["arm", "leg"].iter().any(|limb| path == (*limb).into());
        if wearer == Wearer::Head && (is_paired || path == "torso".into()) {
            continue;
        }
        model.solids.extend(solids.iter().cloned().chain(solids.iter().filter(|_| is_paired).map(mirrored)));
    }
    sculpt.model(
        &model,
        &livery,
        Affine3A::from_translation(Vec3::NEG_Z * if wearer == Wearer::Head { CHIN } else { 0.0 }),
    );
}
