//! The game's icon: the starting ship on the colour of space, painted as the game paints it.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::NonSendMarker;
use bevy::mesh::VertexAttributeValues::{Float32x3, Float32x4};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use farhaul_content::{Content, Id, Scene};
use farhaul_core::Catalog;
use farhaul_draw::{Canvas, Pose, linear};
use farhaul_math::{Bounds, turned};
use winit::window::Icon;

/// Pixels across the window's icon.
const WINDOW_ICON: u32 = 128;
/// Turns. The ship heads for the upper right corner.
const HEADING: f32 = 0.125;
/// Shares of the icon's width: its plate, the plate's corners, the ship, and the radius of its engine's glow.
const PLATE: f32 = 0.96;
const CORNER: f32 = 0.2;
const SHIP: f32 = 0.7;
const GLOW: f32 = 0.26;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, set_window_icon.run_if(on_message::<WindowCreated>));
}

/// Bevy has no setting for this, so it goes to winit, whose windows belong to the main thread.
fn set_window_icon(catalog: Res<Catalog>, _main_thread: NonSendMarker) {
    let pixels = icon_image(&catalog, WINDOW_ICON).data.unwrap_or_default();
    let icon = Icon::from_rgba(pixels, WINDOW_ICON, WINDOW_ICON).ok();
    WINIT_WINDOWS.with_borrow(|all| all.windows.values().for_each(|window| window.set_window_icon(icon.clone())));
}

/// The icon, `size` pixels square, in 8-bit sRGB with clear corners. It needs no window or graphics card.
pub(crate) fn icon_image(content: &Content, size: u32) -> Image {
    let mut picture = Picture::new(size);
    picture.paint(&drawing(content, size as f32).take_mesh());
    let extent = Extent3d { width: size, height: size, ..default() };
    Image::new(extent, TextureDimension::D2, picture.bytes(), TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::all())
}

fn drawing(content: &Content, size: f32) -> Canvas {
    let (mut canvas, middle) = (Canvas::default(), Vec2::splat(size / 2.0));
    canvas.rounded(middle, middle * PLATE, size * CORNER, linear(content.theme.space));
    if let Some(ship) = content.get(&Id::<Scene>::new("start")).and_then(|scene| content.get(&scene.ship)) {
        let bounds = Bounds::around(ship.outline.iter().map(|&corner| turned(corner, HEADING)));
        let scale = SHIP * size / bounds.size().max_element();
        let pose = Pose { at: middle - bounds.centre() * scale, scale, heading: HEADING };
        canvas.glow(pose.place(ship.exhaust()), size * GLOW, linear(content.theme.player).with_alpha(0.8));
        canvas.ship(ship, &ship.livery, pose);
    }
    canvas
}

/// A square of linear colours, multiplied by their alphas, with the top row first.
struct Picture {
    size: u32,
    pixels: Vec<Vec4>,
}

impl Picture {
    fn new(size: u32) -> Self {
        Self { size, pixels: vec![Vec4::ZERO; (size as usize).pow(2)] }
    }

    /// A canvas's mesh has its soft edges built in, so one sample a pixel is enough.
    fn paint(&mut self, mesh: &Mesh) {
        let (Some(Float32x3(points)), Some(Float32x4(colors)), Some(indices)) =
            (mesh.attribute(Mesh::ATTRIBUTE_POSITION), mesh.attribute(Mesh::ATTRIBUTE_COLOR), mesh.indices())
        else {
            return;
        };
        let top = self.size as f32;
        let corner = |index: usize| (Vec2::new(points[index][0], top - points[index][1]), Vec4::from(colors[index]));
        for &triangle in indices.iter().map(corner).collect::<Vec<_>>().as_chunks().0 {
            self.fill(triangle);
        }
    }

    fn fill(&mut self, [(a, color_a), (b, color_b), (c, color_c)]: [(Vec2, Vec4); 3]) {
        /// A little off the middle of a pixel, where the edges of a symmetrical drawing would pass.
        const SAMPLE: Vec2 = Vec2::new(0.503, 0.489);
        let area = (b - a).perp_dot(c - a);
        let (first, last) =
            (a.min(b).min(c).as_uvec2(), a.max(b).max(c).ceil().as_uvec2().min(UVec2::splat(self.size)));
        for pixel in (first.y..last.y).flat_map(|y| (first.x..last.x).map(move |x| UVec2::new(x, y))) {
            let [a, b, c] = [a, b, c].map(|corner| corner - pixel.as_vec2() - SAMPLE);
            let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
            if weights.is_finite() && weights.min_element() >= 0.0 {
                let color = color_a * weights.x + color_b * weights.y + color_c * weights.z;
                let under = &mut self.pixels[(pixel.y * self.size + pixel.x) as usize];
                *under = under.lerp(color.with_w(1.0), color.w);
            }
        }
    }

    fn bytes(&self) -> Vec<u8> {
        let straight = |pixel: &Vec4| (pixel / pixel.w.max(f32::EPSILON)).with_w(pixel.w);
        self.pixels.iter().flat_map(|pixel| Srgba::from(LinearRgba::from_vec4(straight(pixel))).to_u8_array()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_a_bright_ship_on_space_with_clear_corners() {
        let content = Content::load(&[]).unwrap();
        let [red, green, blue] = content.theme.space.0;
        for size in [32, 256] {
            let image = icon_image(&content, size);
            let pixels = image.data.as_ref().unwrap().as_chunks::<4>().0;
            let at = |x: u32, y: u32| pixels[(y * size + x) as usize];
            assert_eq!(at(0, 0)[3], 0);
            assert_eq!(at(size / 2, size / 12), [red, green, blue, 255]);
            let bright = pixels.iter().filter(|pixel| pixel[2] > 120).count() as f32 / pixels.len() as f32;
            assert!((0.1..0.5).contains(&bright), "{bright} of it is ship");
        }
    }
}
