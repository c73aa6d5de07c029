//! Where the open thing is seen from, and the mapping between its points and the window's pixels.

use super::scenery::Scenery;
use crate::boards::{Board, Ground, Handle};
use crate::desk::Desk;
use crate::editor::Editor;
use bevy::math::bounding::{Aabb3d, RayCast3d};
use bevy::math::{Affine3A, DVec3};
use bevy::prelude::*;
use farhaul_authoring::Thing;
use farhaul_content::{BodyPart, Character, Kind, Surface};
use farhaul_draw::{Layer, Palette, Screen, Shot, SolidCamera, SolidMaterial};
use farhaul_terrain::Spherical;
use std::f32::consts::PI;
use std::sync::Arc;

/// Radians from the top of the window to its bottom.
const FIELD_OF_VIEW: f32 = 0.6;
/// The distance from which a thing fills the room between the panels, in its own radii.
const FRAMING: f32 = 4.4;
/// Metres from which a glTF model is first seen, as it has no handles to be framed by.
const BARE_DISTANCE: f32 = 16.0;
/// What a notch of the wheel divides the distance by, and the pixels that it moves a graph.
const NOTCH_ZOOM: f32 = 1.18;
const NOTCH_SCROLL: f32 = 60.0;
const PIXELS_A_RADIAN: f32 = 180.0;
/// Units. A scene's view opens on what is this near to its start.
const NEIGHBOURHOOD: f64 = 12_000.0;
/// Where a portrait's head is, and the metres round it that are shown.
const HEAD: (DVec3, f32) = (DVec3::new(0.0, 0.0, 1.35), 0.8);
/// Toward the light of a globe or a turntable, from the viewer: right, up and backward.
const HEADLIGHT: Vec3 = Vec3::new(-0.45, 0.5, 0.75);

/// Where the open thing is seen from.
#[derive(Default)]
pub(crate) struct Eye {
    /// What is in the middle of the window. For a graph, it is the pixel of that at the top left.
    pub target: DVec3,
    /// Radians round the vertical, and up from looking straight down.
    yaw: f32,
    pitch: f32,
    distance: f32,
    /// What it has been set up for.
    showing: Option<Thing>,
}

/// An [`Eye`] in a window.
pub(crate) struct Lens {
    pub ground: Ground,
    /// The HUD's scale.
    pub scale: f32,
    target: DVec3,
    rotation: Quat,
    distance: f32,
    /// Pixels from the middle of the window to a point that is as far aside as it is ahead.
    focal_length: f32,
    surface: Option<Arc<Surface>>,
}

fn limits(ground: Ground) -> (f32, f32) {
    match ground {
        Ground::Space => (1500.0, 2e6),
        Ground::Floor => (300.0, 1e5),
        Ground::Globe(radius) => (25.0, 8.0 * radius),
        Ground::Deck => (40.0, 6000.0),
        _ => (0.4, 900.0),
    }
}

impl Eye {
    /// Looks at a thing that has just been opened.
    pub fn follow(&mut self, editor: &Editor) {
        let ground = editor.board.ground;
        if self.showing.as_ref() == Some(&editor.subject) || ground == Ground::Nothing {
            return;
        }
        let is_portrait = [BodyPart::FOLDER, Character::FOLDER].contains(&editor.subject.folder);
        (self.yaw, self.pitch) = match ground {
            Ground::Floor => (0.0, 0.5),
            Ground::Deck => (0.0, 0.1),
            Ground::Turntable if is_portrait => (PI - 0.3, 1.45),
            Ground::Turntable => (PI - 0.6, 1.1),
            _ => (0.0, 0.0),
        };
        self.showing = Some(editor.subject.clone());
        self.frame(&editor.board, None);
        if is_portrait {
            (self.target, self.distance) = (HEAD.0, HEAD.1 * FRAMING);
        }
    }

    /// Puts a handle in the middle of the window, or else fits the whole board into it.
    pub fn frame(&mut self, board: &Board, handle: Option<&Handle>) {
        let start = board.handle(&"start".into()).map(|start| start.at);
        let near = board.handles.iter().filter(|it| start.is_none_or(|start| start.distance(it.at) < NEIGHBOURHOOD));
        let corners = |bulk: Affine3A| {
            [Vec3::new(-0.5, -0.5, 0.0), Vec3::new(0.5, 0.5, 1.0)].map(|it| bulk.transform_point3(it).as_dvec3())
        };
        let points =
            near.flat_map(|it| it.outline.iter().copied().chain([it.at]).chain(it.bulk.into_iter().flat_map(corners)));
        let (least, most) = points.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let (middle, radius, (nearest, furthest)) =
            (least.midpoint(most), (most - least).max_element() as f32 / 2.0, limits(board.ground));
        (self.target, self.distance) = match (board.ground, handle) {
            (Ground::Paper, _) => (DVec3::ZERO, 1.0),
            (_, Some(handle)) => (handle.at, self.distance),
            (Ground::Globe(radius), _) => {
                let crowd: DVec3 = board.handles.iter().map(|handle| handle.at).sum();
                (crowd.normalize_or(DVec3::X) * f64::from(radius), radius * (FRAMING - 1.0))
            }
            (Ground::Space | Ground::Floor, _) => (middle, (radius * FRAMING * 1.25).clamp(nearest * 8.0, furthest)),
            (Ground::Turntable, _) if board.handles.is_empty() => (middle, BARE_DISTANCE.clamp(nearest, furthest)),
            _ => (middle, (radius * FRAMING * 1.3).clamp(nearest, furthest)),
        };
    }

    pub fn lens(&self, editor: &Editor, screen: &Screen, scenery: &Scenery) -> Lens {
        let (ground, up) = (editor.board.ground, self.target.as_vec3().normalize_or(Vec3::X));
        let (target, rotation) = match ground {
            Ground::Globe(radius) => (
                (up * radius).as_dvec3(),
                Transform::IDENTITY.looking_to(-up, -Spherical::from_cartesian(up).south()).rotation,
            ),
            _ => (self.target, Quat::from_rotation_z(self.yaw) * Quat::from_rotation_x(self.pitch)),
        };
        let focal_length = screen.size.y / 2.0 / (FIELD_OF_VIEW / 2.0).tan();
        let surface = scenery.of(&editor.subject).and_then(|it| it.surface.clone());
        Lens {
            ground,
            scale: screen.ui_scale(),
            target,
            rotation,
            distance: self.distance.max(limits(ground).0),
            focal_length,
            surface,
        }
    }

    /// Carries the world along with the mouse.
    pub fn pan(&mut self, pixels: Vec2, lens: &Lens) {
        /// Degrees. At a pole there is no north to keep upward.
        const HIGHEST: f32 = 88.0;
        let by = pixels / lens.pixels_a_unit();
        self.target = match lens.ground {
            Ground::Paper => self.target + (pixels * Vec2::new(-1.0, 1.0) / lens.scale).extend(0.0).as_dvec3(),
            Ground::Floor => self.target - (by / Vec2::new(1.0, self.pitch.cos())).extend(0.0).as_dvec3(),
            Ground::Globe(radius) => {
                let at = Spherical::from_cartesian(self.target.as_vec3());
                let turned = by / radius / Vec2::new(at.phi.sin().max(0.3), 1.0);
                let latitude = (at.latitude() - turned.y.to_degrees()).clamp(-HIGHEST, HIGHEST);
                Spherical::from_degrees(latitude, at.longitude() - turned.x.to_degrees()).to_cartesian().as_dvec3()
            }
            _ => self.target - (lens.rotation * by.extend(0.0)).as_dvec3(),
        };
    }

    pub fn orbit(&mut self, pixels: Vec2) {
        self.yaw -= pixels.x / PIXELS_A_RADIAN;
        self.pitch = (self.pitch + pixels.y / PIXELS_A_RADIAN).clamp(0.0, 0.6 * PI);
    }

    /// Closes in on what is under the mouse. A graph scrolls instead.
    pub fn zoom(&mut self, notches: Vec2, toward: Vec2, lens: &Lens) {
        if lens.ground == Ground::Paper {
            return self.pan(notches * Vec2::new(1.0, -1.0) * NOTCH_SCROLL, lens);
        }
        let (nearest, furthest) = limits(lens.ground);
        self.distance = (lens.distance / NOTCH_ZOOM.powf(notches.y)).clamp(nearest, furthest);
        if lens.ground_under(toward).is_some() || lens.ground == Ground::Turntable {
            self.pan(-toward * (1.0 - self.distance / lens.distance), lens);
        }
    }
}

impl Lens {
    /// In the middle of the window.
    pub fn pixels_a_unit(&self) -> f32 {
        self.focal_length / self.distance
    }

    fn eye(&self) -> DVec3 {
        self.target + (self.rotation * Vec3::Z * self.distance).as_dvec3()
    }

    fn ray(&self, pixel: Vec2) -> DVec3 {
        (self.rotation * pixel.extend(-self.focal_length)).as_dvec3().normalize()
    }

    /// Where a point is drawn, if it can be seen. On a planet it is the ground there that is meant.
    pub fn pixel_of(&self, point: DVec3) -> Option<Vec2> {
        /// No line is drawn to further out than this, in windows' heights.
        const REACH: f32 = 400.0;
        let is_globe = matches!(self.ground, Ground::Globe(_));
        let ground = self
            .surface
            .as_ref()
            .filter(|_| is_globe && point != DVec3::ZERO)
            .map(|it| it.terrain.ground_at(point.as_vec3()));
        let from_eye = ground.map_or(point, |it| it.as_dvec3()) - self.eye();
        let seen = self.rotation.inverse() * from_eye.as_vec3();
        let pixel = seen.truncate() * self.focal_length / -seen.z;
        (seen.z < 0.0 && !(is_globe && from_eye.dot(point) > 0.0) && pixel.length() < REACH * self.focal_length)
            .then_some(pixel)
    }

    /// The point of a map, a floor or a planet that is under a pixel.
    pub fn ground_under(&self, pixel: Vec2) -> Option<DVec3> {
        let (eye, ray) = (self.eye(), self.ray(pixel));
        let on_sphere = |radius: f32| {
            let along = -eye.dot(ray);
            let inside = f64::from(radius).powi(2) - (eye + ray * along).length_squared();
            (inside >= 0.0).then(|| eye + ray * (along - inside.sqrt()))
        };
        match self.ground {
            Ground::Space | Ground::Floor | Ground::Deck => self.on_plane(pixel, DVec3::ZERO, DVec3::Z),
            Ground::Globe(radius) => {
                let height =
                    |point: DVec3| self.surface.as_ref().map_or(radius, |it| it.terrain.radius_at(point.as_vec3()));
                let rough = on_sphere(height(self.target))?;
                Some(on_sphere(height(rough)).unwrap_or(rough).normalize() * f64::from(radius))
            }
            _ => None,
        }
    }

    fn on_plane(&self, pixel: Vec2, through: DVec3, normal: DVec3) -> Option<DVec3> {
        let (eye, ray) = (self.eye(), self.ray(pixel));
        Some((through - eye).dot(normal) / ray.dot(normal))
            .filter(|far| far.is_finite() && *far > 0.0)
            .map(|far| eye + ray * far)
    }

    /// Where a point goes when the mouse takes it from one pixel to another. A solid keeps to the plane that most
    /// faces the viewer.
    pub fn carried(&self, point: DVec3, from: Vec2, to: Vec2) -> Option<DVec3> {
        if self.ground != Ground::Turntable {
            return Some(point + self.ground_under(to)? - self.ground_under(from)?);
        }
        let normal = nearest_axis(self.rotation * Vec3::Z);
        Some(point + (self.on_plane(to, point, normal)? - self.on_plane(from, point, normal)?).reject_from(normal))
    }

    /// The axis of the thing that most runs this way across the window.
    pub fn axis_along(&self, way: Vec2) -> DVec3 {
        match self.ground {
            Ground::Turntable => nearest_axis(self.rotation * way.extend(0.0)),
            _ => way.extend(0.0).as_dvec3(),
        }
    }

    /// How far off a solid's box is, if it is under a pixel.
    pub fn distance_to_box(&self, pixel: Vec2, bulk: Affine3A) -> Option<f32> {
        let inward = bulk.inverse();
        let (way, shrinking) = Dir3::new_and_length(inward.transform_vector3(self.ray(pixel).as_vec3())).ok()?;
        let ray = RayCast3d::new(inward.transform_point3(self.eye().as_vec3()), way, f32::MAX);
        Some(ray.aabb_intersection_at(&Aabb3d::new(Vec3::Z / 2.0, Vec3::splat(0.5)))? / shrinking)
    }

    /// Toward the light.
    pub fn sun(&self) -> Vec3 {
        if self.ground == Ground::Floor { SolidMaterial::SUN } else { self.rotation * HEADLIGHT }
    }
}

fn nearest_axis(way: Vec3) -> DVec3 {
    let axis = way.abs().max_position();
    DVec3::AXES[axis] * f64::from(way[axis].signum())
}

pub(crate) fn shoot(
    mut desk: ResMut<Desk>,
    editor: Res<Editor>,
    screen: Res<Screen>,
    scenery: Res<Scenery>,
    palette: Res<Palette>,
    mut camera: ResMut<SolidCamera>,
) {
    desk.eye.follow(&editor);
    let lens = desk.eye.lens(&editor, &screen, &scenery);
    let mut shot = Shot::new(
        Transform::from_translation(lens.eye().as_vec3()).with_rotation(lens.rotation),
        FIELD_OF_VIEW,
        lens.sun(),
    );
    (shot.range, shot.shadows) =
        ((lens.distance * 0.05, lens.distance * 40.0), [0.3, 1.2, 2.5].map(|share| share * lens.distance));
    shot.background = palette
        .space
        .mix(&palette.panel, if matches!(lens.ground, Ground::Turntable | Ground::Deck) { 2.5 } else { 0.2 });
    (shot.layer, shot.is_apart) = (Layer::Overlay, true);
    camera.take(shot);
}
