//! What the ground and the water look like, from the rover and from orbit.

use super::Surface;
use crate::{Liquid, Rgb};
use farhaul_math::{lerp, mix, smoothstep};
use farhaul_terrain::shaping::Cover;

/// How many different speckles a facet can have.
const SPECKLES: u64 = 1000;
/// The span of the share by which speckles move a facet's height, which roughens the edges of the bands.
const HEIGHT_SPECKLE: f32 = 0.08;
/// The same for its brightness, and for a cliff's.
const BRIGHTNESS_SPECKLE: f32 = 0.07;
const CLIFF_SPECKLE: f32 = 0.2;
/// The cosine of the tilt beyond which shaped ground is bare rock.
const CLIFF: f32 = 0.8;
const ICE: Rgb = Rgb::hex(0x9fdcf5);
/// The metres of water between which it darkens, and its brightness when shallow and when deep.
const DARKENING: (f32, f32) = (0.4, 1.6);
const WATER_BRIGHTNESS: (f32, f32) = (1.2, 0.8);

fn speckle(facet: [u32; 3]) -> f32 {
    (mix(facet.map(u64::from)) % SPECKLES) as f32 / SPECKLES as f32 - 0.5
}

impl Surface {
    /// A facet's colour from above, and a small multiplier for its brightness that sets it off from its neighbours.
    pub fn color_of(&self, facet: [u32; 3]) -> (Rgb, f32) {
        match self.sea_on(facet) {
            Some(_) if self.has_depths() => self.water_color_of(facet),
            Some(sea) => (sea.color, 1.0 + speckle(facet) * BRIGHTNESS_SPECKLE),
            None => self.ground_color_of(facet),
        }
    }

    /// The same for the water over a facet, which is darker where it is deeper.
    pub fn water_color_of(&self, facet: [u32; 3]) -> (Rgb, f32) {
        let depth = -self.mean_height(facet) * self.terrain.relief();
        let brightness = lerp(WATER_BRIGHTNESS.0, WATER_BRIGHTNESS.1, smoothstep(DARKENING.0, DARKENING.1, depth));
        (self.waters.as_ref().map_or(ICE, |sea| sea.color), brightness + speckle(facet) * BRIGHTNESS_SPECKLE)
    }

    /// The same for most of the ground itself, whatever water is over it.
    pub fn ground_color_of(&self, facet: [u32; 3]) -> (Rgb, f32) {
        self.color_under(self.roads.shaped().cover_of(facet), facet)
    }

    /// Where the edge of a road or a mire crosses a facet: the colours inside and outside it, and the metres that each
    /// corner is inside.
    pub fn edge_on(&self, facet: [u32; 3]) -> Option<([(Rgb, f32); 2], [f32; 3])> {
        let shaped = self.roads.shaped();
        let (inner, insets) = shaped.edge_on(facet)?;
        let outer = facet.map(|vertex| shaped.cover(vertex)).into_iter().min().filter(|outer| *outer != inner)?;
        Some(([inner, outer].map(|cover| self.color_under(cover, facet)), insets))
    }

    fn color_under(&self, cover: Cover, facet: [u32; 3]) -> (Rgb, f32) {
        let (speckle, bands, country) = (speckle(facet), &self.kind.bands, self.country());
        let height = self.mean_height(facet) * (1.0 + speckle * HEIGHT_SPECKLE);
        let band = bands.iter().find(|band| height <= band.up_to).unwrap_or(&bands[bands.len() - 1]);
        let [a, b, c] = self.terrain.corners(facet);
        if self.is_shaped() && (b - a).cross(c - a).normalize().dot(a.normalize()) < CLIFF {
            return (country.cliff, 1.0 + speckle * CLIFF_SPECKLE);
        }
        let color = match cover {
            Cover::Track => country.track,
            Cover::Mud => country.mud,
            Cover::Ice => ICE,
            _ => band.color,
        };
        (color, 1.0 + speckle * BRIGHTNESS_SPECKLE)
    }

    /// Whether a facet shines by itself.
    pub fn is_molten(&self, facet: [u32; 3]) -> bool {
        self.sea_on(facet).is_some_and(|sea| sea.liquid == Liquid::Lava)
    }

    fn mean_height(&self, facet: [u32; 3]) -> f32 {
        facet.iter().map(|&vertex| self.terrain.height(vertex)).sum::<f32>() / 3.0
    }
}
