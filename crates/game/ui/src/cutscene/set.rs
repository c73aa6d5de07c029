//! Sculpts a cutscene's set and its actors, apart from the world.

use super::blocking::Spot;
use super::{Theatre, cast};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Actor, Cutscene, Model, SetPiece};
use farhaul_core::{Catalog, Hull, Options, Player};
use farhaul_draw::{
    Figure, HazePaint, Layer, Palette, Sculpt, Shot, SolidCamera, SolidMaterial, Stance, ViewSet, linear, shaded,
    shining,
};
use farhaul_math::{Rand, TAU, heading_toward, nose, turn_between};
use std::sync::{Arc, Weak};

const FIELD_OF_VIEW: f32 = 40f32.to_radians();
/// Metres: the ship's radius, a pair of steps, and the furthest from the camera that has shadows.
const SHIP_RADIUS: f32 = 4.0;
const STRIDE: f32 = 1.7;
const SHADOW_RANGE: f32 = 70.0;
/// The brightness of a lamp that is out.
const UNLIT: f32 = 0.3;
/// Metres. A larger lamp has no halo, nor has a smaller speck.
const LAMP_SIZES: (f32, f32) = (0.12, 3.0);
/// A halo's radius in metres, what each metre of its lamp adds, and its opacity.
const HALO: Vec3 = Vec3::new(0.3, 1.5, 0.5);
/// The turns that a head can go.
const NECK: f32 = 0.17;
/// Metres to the sky, and the radii of its stars.
const SKY: f32 = 3000.0;
const STAR_RADII: (f32, f32) = (2.0, 6.5);
const STARS: u32 = 3000;
/// An actor's shadow on the low preset: its radius and height in metres, and its colour.
const BLOT: (f32, f32, LinearRgba) = (0.45, 0.03, LinearRgba::new(0.0, 0.0, 0.01, 0.3));

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, show.after(ViewSet::Page).before(ViewSet::Show));
}

/// Its place among this frame's sculpts.
#[derive(Component)]
struct Sculpted(usize);

fn spawn(
    mut commands: Commands,
    haze: Res<HazePaint>,
    meshes: Res<Assets<Mesh>>,
    mut materials: ResMut<Assets<SolidMaterial>>,
) {
    let material = MeshMaterial3d(materials.add(SolidMaterial::default()));
    let solid =
        || (Mesh3d(meshes.reserve_handle()), material.clone(), NoFrustumCulling, Visibility::Hidden, Shot::APART);
    commands.spawn((Sculpted(0), solid()));
    commands.spawn((Sculpted(1), solid(), NotShadowCaster));
    commands.spawn((Sculpted(2), haze.bundle(meshes.reserve_handle()), Shot::APART));
}

fn frame(spot: Spot, scale: f32) -> Affine3A {
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), Quat::from_rotation_z(-spot.heading * TAU), spot.at)
}

fn show(
    mut shown: Query<(&Sculpted, &Mesh3d, &mut Visibility, Option<&MeshMaterial3d<SolidMaterial>>)>,
    ship: Single<&Hull, With<Player>>,
    theatre: Res<Theatre>,
    catalog: Res<Catalog>,
    palette: Res<Palette>,
    options: Res<Options>,
    time: Res<Time<Real>>,
    mut camera: ResMut<SolidCamera>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<SolidMaterial>>,
    mut figures: Local<(Weak<Cutscene>, usize, Vec<Figure>)>,
) -> Result {
    let mut sculpts: [Sculpt; 3] = default();
    if let Some((scene, cursor)) = theatre.on_stage() {
        let ([solid, sky, haze], beat, eye) = (&mut sculpts, &scene.beats[cursor.beat], cursor.camera(scene));
        if !figures.0.ptr_eq(&Arc::downgrade(scene)) || figures.1 != cursor.beat {
            let figure = |actor: &Actor| {
                let looks = cast(actor, &catalog, &palette).1;
                // Whoever has spoken keeps their expression. A scene with no talk is seen from afar.
                let mut said = scene.beats[..=cursor.beat].iter().filter(|it| it.speaker.as_ref() == Some(&actor.id));
                match scene.beats.iter().any(|it| it.speaker.is_some()) {
                    true => Figure::close_up(&looks, said.next_back().map(|it| it.mood).unwrap_or_default()),
                    false => Figure::new(&looks),
                }
            };
            *figures = (Arc::downgrade(scene), cursor.beat, scene.cast.iter().map(figure).collect());
        }
        let spots = Vec::from_iter(scene.cast.iter().map(|it| cursor.spot(scene, &it.id, it.at, it.heading, true)));
        let speaker =
            scene.cast.iter().position(|actor| beat.speaker.as_ref() == Some(&actor.id)).map(|it| spots[it].at);
        for (index, ((actor, spot), figure)) in scene.cast.iter().zip(spots).zip(&figures.2).enumerate() {
            let (mut stance, speaker) = (Stance::default(), speaker.filter(|at| *at != spot.at));
            let toward =
                speaker.map_or(0.0, |at| turn_between(spot.heading, heading_toward((at - spot.at).truncate())));
            (stance.posture, stance.is_waving) = (actor.posture, beat.waves.contains(&actor.id));
            stance.stride = spot.walked.map(|metres| metres / STRIDE / actor.scale);
            stance.gaze = -toward.clamp(-NECK, NECK) * TAU * (cursor.seconds * 3.0).min(1.0);
            stance.seconds = time.elapsed_secs_wrapped() + index as f32 * 0.37;
            solid.figure(figure, stance, frame(spot, actor.scale));
            if !options.is_high() {
                let rim = |corner: u8| spot.at + (nose(f32::from(corner) / 8.0) * BLOT.0).extend(BLOT.1) * actor.scale;
                haze.face(&[0, 1, 2, 3, 4, 5, 6, 7].map(rim), BLOT.2);
            }
        }
        for piece in &scene.set {
            let frame = frame(cursor.spot(scene, &piece.id, piece.at, piece.heading, false), piece.scale);
            let light = if piece.dark { cursor.light(scene, &piece.id) } else { 1.0 };
            match piece.model.as_ref().and_then(|model| catalog.get(model)) {
                Some(model) => sculpt_piece(solid, haze, piece, model, frame, light, eye),
                None => solid.ship(&ship, None, &catalog, frame * Affine3A::from_scale(Vec3::splat(SHIP_RADIUS))),
            }
        }
        sculpt_sky(sky, eye, linear(scene.sky), &palette);
        let mut shot = Shot::new(eye, FIELD_OF_VIEW, SolidMaterial::SUN);
        (shot.shadows, shot.layer, shot.is_apart) = ([0.5, SHADOW_RANGE / 3.0, SHADOW_RANGE], Layer::Map, true);
        shot.background = linear(scene.sky);
        camera.take(shot);
    }
    for (&Sculpted(index), mesh, mut visibility, material) in &mut shown {
        sculpts[index].show_as(mesh, &mut visibility, &mut meshes)?;
        let Some((scene, _)) = theatre.on_stage() else { continue };
        let lit = SolidMaterial::new(scene.sun, scene.shade);
        if let Some(mut material) = material.and_then(|it| materials.get_mut(it)).filter(|it| **it != lit) {
            *material = lit;
        }
    }
    Ok(())
}

fn sculpt_piece(
    solid: &mut Sculpt,
    haze: &mut Sculpt,
    piece: &SetPiece,
    model: &Model,
    frame: Affine3A,
    light: f32,
    eye: Transform,
) {
    solid.model_in(model, frame, |part| match linear(part.color.of(&piece.livery)) {
        color if part.glow => shining(shaded(color, UNLIT.lerp(1.0, light))),
        color => color,
    });
    for lamp in model.lamps().filter(|_| light > 0.0) {
        let (size, at) =
            (lamp.size.max_element() * piece.scale, frame.transform_point3(lamp.at + Vec3::Z * lamp.size.z / 2.0));
        if (LAMP_SIZES.0..=LAMP_SIZES.1).contains(&size) {
            let color = linear(lamp.color.of(&piece.livery)).with_alpha(HALO.z * light);
            haze.glow(at.move_towards(eye.translation, size), eye.rotation, HALO.x + HALO.y * size, color);
        }
    }
}

fn sculpt_sky(sky: &mut Sculpt, eye: Transform, color: LinearRgba, palette: &Palette) {
    let square = |middle: Vec3, radius: f32| {
        [0.0, 0.75, 0.5, 0.25].map(|it| middle + eye.rotation * (nose(it) * radius).extend(0.0))
    };
    let rand = &mut Rand::xorshift(7);
    for _ in 0..STARS {
        let (height, around, brightness) = (rand.between(-1.0, 1.0), nose(rand.random()), rand.random().powi(3));
        let way = (around * (1.0 - height * height).sqrt()).extend(height);
        if way.dot(*eye.forward()) > 0.5 {
            let star = color.mix(&palette.text, 0.2 + 0.8 * brightness);
            sky.face(&square(eye.translation + way * SKY, STAR_RADII.0.lerp(STAR_RADII.1, brightness)), shining(star));
        }
    }
}
