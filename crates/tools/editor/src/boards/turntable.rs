//! Things that are made of parts: models, ships, and what portraits are put together from.

use super::handle::{Grid, Handle, plain};
use super::palette::{Picture, Stamp, always};
use super::{Board, Ground, shapes};
use bevy::math::{Affine3A, DVec2, DVec3, EulerRot, Quat, Vec3};
use farhaul_authoring::{Change, Step, Thing, ValuePath, quoted};
use farhaul_content::{BodyPart, Character, Content, Model, Mood, Ship, Solid};

/// Metres for a model and for a part of a body, and units for a ship.
const MODEL_GRID: (f64, f64) = (0.1, 0.01);
const BODY_GRID: (f64, f64) = (0.01, 0.001);
const SHIP_GRID: (f64, f64) = (2.0, 0.1);
/// In a ship's radii.
const CANOPY: f32 = 0.12;
/// What someone with no look of their own starts from.
const PLAIN_LOOK: &str = r##"(parts: ["body", "features_soft"], skin: "#d39a6a", hair: "#5c4a48")"##;

fn triple(numbers: [String; 3]) -> String {
    format!("({})", numbers.join(", "))
}

fn solid(path: ValuePath, solid: &Solid, grid: Grid) -> Handle {
    let [x, y, z] = solid.tilt.to_array().map(f32::to_radians);
    let bulk =
        Affine3A::from_scale_rotation_translation(solid.size, Quat::from_euler(EulerRot::XYZ, x, y, z), solid.at);
    let (&Solid { at, size, tilt, .. }, [place, lean, extent]) =
        (solid, ["at", "tilt", "size"].map(|name| path.field(name)));
    // What a drag leaves alone is not rounded either.
    let along = move |to: DVec3, axis: usize| match (to[axis] - f64::from(at[axis])).abs() < 1e-5 {
        true => at[axis].to_string(),
        false => grid.number(to[axis]),
    };
    let turned =
        move |turns: f32| plain((f64::from(tilt.z) - grid.turns(turns) * 360.0 + 180.0).rem_euclid(360.0) - 180.0, 1);
    Handle { bulk: Some(bulk), ..Handle::new(path, "", at.as_dvec3()) }
        .moved_by(move |to| vec![Change::Set(place.clone(), triple([0, 1, 2].map(|axis| along(to, axis))))])
        .turned_by(move |turns| {
            vec![Change::Set(lean.clone(), triple([tilt.x.to_string(), tilt.y.to_string(), turned(turns)]))]
        })
        .sized_by(move |factor| {
            vec![Change::Set(extent.clone(), triple(size.to_array().map(|it| grid.fine().scaled(it, factor))))]
        })
}

/// A solid's handle, and a grip on its side, its front and its top to stretch it by.
fn with_grips(path: ValuePath, written: &Solid, grid: Grid) -> Vec<Handle> {
    let whole = solid(path.clone(), written, grid);
    let (bulk, size) = (whole.bulk.unwrap_or_default(), written.size);
    let grip = |(axis, on): (usize, Vec3)| {
        let (field, from) = (path.field("size").item(axis), bulk.transform_point3(on));
        let (outward, sides) =
            (bulk.transform_vector3(Vec3::AXES[axis]).normalize_or_zero(), if axis == 2 { 1.0 } else { 2.0 });
        let stretch = move |to: DVec3| grid.scaled(size[axis] + sides * (to.as_vec3() - from).dot(outward), 1.0);
        Handle::new(path.clone(), "", from.as_dvec3())
            .part_of(&path)
            .moved_by(move |to| vec![Change::Set(field.clone(), stretch(to))])
    };
    let grips = [Vec3::new(0.5, 0.0, 0.5), Vec3::new(0.0, 0.5, 0.5), Vec3::Z].into_iter().enumerate().map(grip);
    [whole].into_iter().chain(grips).collect()
}

fn solids<'a>(lists: impl IntoIterator<Item = (ValuePath, &'a Vec<Solid>)>, grid: Grid) -> Board {
    let each = |(list, solids): (ValuePath, &'a Vec<Solid>)| {
        solids
            .iter()
            .enumerate()
            .take(shapes::MOST_CORNERS)
            .flat_map(move |(index, it)| with_grips(list.item(index), it, grid))
    };
    Board::new(Ground::Turntable, grid, lists.into_iter().flat_map(each).collect())
}

pub(super) fn model(model: &Model, snaps: bool) -> Board {
    solids([("solids".into(), &model.solids)], Grid::new(MODEL_GRID.0, MODEL_GRID.1, snaps))
}

/// The expression that is shown while a value is chosen, by its name.
pub(crate) fn mood_of(chosen: &ValuePath) -> String {
    if let [_, Step::Key(mood), ..] = &**chosen { mood.clone() } else { format!("{:?}", Mood::Calm) }
}

/// The lists of solids that a portrait has in this mood.
pub(crate) fn limbs<'a>(part: &'a BodyPart, mood: &str) -> Vec<(ValuePath, &'a Vec<Solid>)> {
    let face = part.face.iter().find(|(own, _)| format!("{own:?}") == mood).or(part.face.get_key_value(&Mood::Calm));
    let face = face.map(|(mood, solids)| (ValuePath::from("face").then(Step::Key(format!("{mood:?}"))), solids));
    let limbs = [("head", &part.head), ("torso", &part.torso), ("arm", &part.arm), ("leg", &part.leg)];
    limbs.map(|(name, solids)| (name.into(), solids)).into_iter().chain(face).collect()
}

pub(super) fn body_part(part: &BodyPart, chosen: &ValuePath, snaps: bool) -> Board {
    solids(limbs(part, &mood_of(chosen)), Grid::new(BODY_GRID.0, BODY_GRID.1, snaps))
}

pub(super) fn character(character: &Character, content: &Content) -> Board {
    let parts = character.look.iter().flat_map(|look| look.parts.iter().enumerate());
    let handles = parts.filter_map(|(index, id)| {
        let first = limbs(content.get(id)?, "").into_iter().find_map(|(_, solids)| solids.first())?.clone();
        Some(Handle::new(
            ValuePath::from("look.parts").item(index),
            id.as_str(),
            (first.at + Vec3::Z * first.size.z / 2.0).as_dvec3(),
        ))
    });
    Board::new(Ground::Turntable, Grid::every(BODY_GRID.0), handles.collect())
}

pub(super) fn character_stamps(character: &Character, content: &Content) -> Vec<Stamp> {
    let before = Vec::from_iter(character.look.is_none().then(|| Change::Set("look".into(), PLAIN_LOOK.into())));
    let stamp = |id: &str| {
        let thing = Thing::of::<BodyPart>(id);
        let make = always(before.clone(), Change::append(&"look.parts".into(), quoted(id)));
        Stamp {
            label: id.into(),
            is_placed: false,
            ..Stamp::new("parts", &thing.to_string(), content, Picture::Of(thing.clone()), make)
        }
    };
    content.all::<BodyPart>().map(|(id, _)| stamp(id.as_str())).collect()
}

/// A ship with no drawing is drawn from its outline. This spells that out, so that a first part does not replace it.
pub(super) fn plain_hull(ship: &Ship) -> Option<Change> {
    let corners = Vec::from_iter(ship.outline.iter().map(|it| format!("({}, {})", it.x, it.y))).join(", ");
    let canopy = format!("Circle(x: 0, y: 0, r: {})", (ship.radius() * CANOPY).ceil());
    let art = format!("[(shape: Polygon([{corners}])), (shape: {canopy}, color: \"accent\")]");
    (ship.art.is_empty() && ship.model.is_none()).then(|| Change::Set("art".into(), art))
}

pub(super) fn ship(ship: &Ship, snaps: bool) -> Board {
    let grid = Grid::new(SHIP_GRID.0, SHIP_GRID.1, snaps);
    let hull = Handle::new("outline".into(), "", DVec3::ZERO)
        .with_outline(ship.outline.iter().map(|it| it.as_dvec2().extend(0.0)), true);
    let mut handles = shapes::polygon_handles(hull, &"outline".into(), &ship.outline, grid);
    for (index, part) in ship.art.iter().enumerate() {
        handles.extend(shapes::handles(ValuePath::from("art").item(index), "", &part.shape, grid));
    }
    for (index, at) in ship.nozzles.iter().enumerate() {
        let path = ValuePath::from("nozzles").item(index);
        handles.push(Handle::pair(path.clone(), "", path, [DVec2::ZERO, at.as_dvec2()], grid));
    }
    Board::new(Ground::Deck, grid, handles)
}
