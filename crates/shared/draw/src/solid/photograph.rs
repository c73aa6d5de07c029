//! Draws a sculpt into an image, once, so that the interface can show it like any other.

use super::Sculpt;
use super::pictures::square_image;
use crate::shaded;
use bevy::math::Affine3A;
use bevy::prelude::*;

/// Samples along each side of a pixel.
const SAMPLES: usize = 2;
/// Toward the light, with x to the viewer's right, y up and z toward them.
const LIGHT: Vec3 = Vec3::new(-0.48, 0.56, 0.67);
/// The brightness of a facet in the shade, and what facing the light adds.
const BRIGHTNESS: (f32, f32) = (0.6, 0.48);

/// `view` takes what is in the picture to x and y from -1 to 1, with z toward the viewer. `backdrop` is given such a point.
pub(super) fn photograph(sculpt: &Sculpt, view: Affine3A, pixels: u32, backdrop: impl Fn(Vec2) -> LinearRgba) -> Image {
    let side = pixels as usize * SAMPLES;
    let (flip, half) = (Vec2::new(1.0, -1.0), side as f32 / 2.0);
    let mut samples: Vec<Option<(f32, LinearRgba)>> = vec![None; side * side];
    for (corners, normal, color) in sculpt.triangles() {
        let corners = corners.map(|corner| view.transform_point3(corner));
        let [a, b, c] = corners.map(|corner| (corner.truncate() * flip + 1.0) * half);
        // Turning y over makes what faces the viewer clockwise.
        let area = (c - a).perp_dot(b - a);
        if area <= 0.0 {
            continue;
        }
        let lit = BRIGHTNESS.0 + BRIGHTNESS.1 * view.transform_vector3(normal).normalize_or_zero().dot(LIGHT).max(0.0);
        let color = shaded(color, lit.lerp(1.0, 1.0 - color.alpha)).with_alpha(1.0);
        let [from, to] = [a.min(b).min(c), a.max(b).max(c) + 1.0]
            .map(|at| at.as_usizevec2().min(bevy::math::USizeVec2::splat(side)));
        for (x, y) in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (x, y))) {
            let at = Vec2::new(x as f32, y as f32) + 0.5;
            let weights = Vec3::new((c - at).perp_dot(b - at), (a - at).perp_dot(c - at), (b - at).perp_dot(a - at));
            let (depth, sample) = (weights.dot(corners.map(|it| it.z).into()) / area, &mut samples[y * side + x]);
            if weights.min_element() >= 0.0 && sample.is_none_or(|(nearest, _)| depth > nearest) {
                *sample = Some((depth, color));
            }
        }
    }
    let pixel = |index: usize| {
        let (x, y) = (index % pixels as usize * SAMPLES, index / pixels as usize * SAMPLES);
        let behind = backdrop((Vec2::new(x as f32, y as f32) / half - 1.0) * flip);
        let own = (0..SAMPLES * SAMPLES).map(|it| samples[(y + it / SAMPLES) * side + x + it % SAMPLES]);
        let colors = own.map(|sample| sample.map_or(behind, |(_, color)| color));
        let sum: Vec4 = colors.map(|color| (color.to_vec3() * color.alpha).extend(color.alpha)).sum();
        let color = (sum.truncate() / sum.w.max(f32::EPSILON)).extend(sum.w / (SAMPLES * SAMPLES) as f32);
        Srgba::from(LinearRgba::from_vec4(color)).to_u8_array()
    };
    square_image(pixels, (0..pixels.pow(2) as usize).flat_map(pixel).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shining;

    #[test]
    fn the_nearer_facet_is_seen_and_one_that_faces_away_is_not() {
        let mut sculpt = Sculpt::default();
        let square =
            |from: f32, to: f32, z| [(from, 0.0), (to, 0.0), (to, 9.0), (from, 9.0)].map(|(x, y)| Vec3::new(x, y, z));
        sculpt.face(&square(0.0, 9.0, 1.0), shining(LinearRgba::RED));
        sculpt.face(&square(-9.0, 9.0, 0.0), shining(LinearRgba::BLUE));
        sculpt.face(&square(9.0, -9.0, 2.0), shining(LinearRgba::GREEN));
        let image = photograph(&sculpt, Affine3A::IDENTITY, 2, |_| LinearRgba::NONE);
        assert_eq!(image.data.unwrap(), [[0, 0, 255, 255], [255, 0, 0, 255], [0; 4], [0; 4]].concat());
    }
}
