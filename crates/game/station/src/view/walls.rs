//! Walls. Each is as tall as it can be without hiding anyone on the floor behind it.

use super::camera::PITCH;
use super::outside::STEP_DOWN;
use super::scenery::Set;
use super::{BODY_RADIUS, METRE, placed};
use crate::layout::Layout;
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Content, Id};
use farhaul_draw::{linear, shaded, shining};
use farhaul_math::{Rand, heading_toward};
use farhaul_nav::{Area, Floor, Polygon};

/// Units.
pub(super) const THICKNESS: f32 = 12.0;
const TALL: f32 = 72.0;
const MIDDLING: f32 = 30.0;
const LOW: f32 = 12.0;
/// Units of someone's legs that a wall may hide.
const ANKLES: f32 = 8.0;
/// Units between the points behind a wall at which floor is looked for.
const PROBE: f32 = 4.0;
/// A wall is tall if the room is further toward the viewer than the first of these, as the y of a unit vector, and
/// low if it is further away than the second.
const FACING: (f32, f32) = (-0.4, 0.3);
/// Units along a bay, about, and the fewest that have anything in them.
const BAY: f32 = 64.0;
const NARROWEST_BAY: f32 = 40.0;
/// Radians: the most that a curved wall turns in one bay, and the least turn that is a corner.
const BAY_TURN: f32 = 0.4;
const CORNER: f32 = 0.35;
/// The heights between which a strip of the room's light runs along a wall.
const STRIP: (f32, f32) = (5.0, 7.5);
/// The brightness of a wall's inside, its top, its outside and that strip.
const BRIGHTNESS: [f32; 4] = [0.84, 1.06, 0.56, 0.72];
/// Units: how far inside the rooms a gap must be to count as a partition, the thinnest that does, and what is added
/// to each side of it.
const PARTITION_DEPTH: f32 = 3.0;
const THINNEST_PARTITION: f32 = 0.01;
const PARTITION_GROWTH: f32 = 2.0;

/// One straight piece of wall. The room is on its left.
#[derive(Clone, Copy, Debug)]
struct Span {
    inner: [Vec2; 2],
    outer: [Vec2; 2],
    height: f32,
}

impl Span {
    fn inward(&self) -> Vec2 {
        (self.inner[1] - self.inner[0]).normalize_or_zero().perp()
    }

    fn length(&self) -> f32 {
        self.inner[0].distance(self.inner[1])
    }

    fn tallest(&self, floor: &Floor) -> f32 {
        let wanted = match self.inward().y {
            y if y < FACING.0 => TALL,
            y if y < FACING.1 => MIDDLING,
            _ => LOW,
        };
        let feet = (0..=8).flat_map(|at| [self.inner, self.outer].map(|[a, b]| a.lerp(b, at as f32 / 8.0)));
        let hides = |height: f32| {
            let behind = (1..=((height - ANKLES) / PITCH.tan() / PROBE).ceil() as u32).map(|it| it as f32 * PROBE);
            let mut hidden = feet.clone().flat_map(|foot| behind.clone().map(move |far| foot + Vec2::Y * far));
            hidden.any(|point| floor.rooms().iter().any(|room| room.contains(point)))
        };
        [TALL, MIDDLING].into_iter().find(|&height| height <= wanted && !hides(height)).unwrap_or(LOW)
    }
}

/// The ends of an outline's bays, in order.
fn posts(outline: &Polygon) -> Vec<Vec2> {
    let (points, count) = (outline.points(), outline.points().len());
    let at = |index: usize| points[index % count];
    let turn = |index: usize| (at(index + count) - at(index + count - 1)).angle_to(at(index + 1) - at(index)).abs();
    let mut corners: Vec<usize> = (0..count).filter(|&index| turn(index) > CORNER).collect();
    corners.extend(corners.is_empty().then_some(0));
    corners.push(corners[0] + count);
    let mut posts = Vec::new();
    for &[from, to] in corners.array_windows() {
        let length: f32 = (from..to).map(|index| at(index).distance(at(index + 1))).sum();
        let turning: f32 = (from + 1..to).map(turn).sum();
        let bays = (length / BAY).round().max((turning / BAY_TURN).ceil()).max(1.0);
        let (mut index, mut passed) = (from, 0.0);
        for along in (0..bays as u32).map(|bay| bay as f32 * length / bays) {
            while index + 1 < to && passed + at(index).distance(at(index + 1)) < along {
                (index, passed) = (index + 1, passed + at(index).distance(at(index + 1)));
            }
            posts.push(at(index).move_towards(at(index + 1), along - passed));
        }
    }
    posts
}

/// The spans round one outline of the deck.
fn spans(outline: &Polygon, floor: &Floor) -> Vec<Span> {
    /// The least squared cosine of half a corner's turn that a mitre follows, so that a sharp corner has no spike.
    const MITRE_LIMIT: f32 = 0.4;
    let posts = posts(outline);
    let at = |index: usize| posts[index % posts.len()];
    let outside = |index: usize| {
        let [before, here, after] = [index + posts.len() - 1, index, index + 1].map(at);
        let outward = -((here - before).normalize_or_zero() + (after - here).normalize_or_zero()).perp() / 2.0;
        here + outward / outward.length_squared().max(MITRE_LIMIT) * THICKNESS
    };
    let span = |index| {
        let span = Span { inner: [at(index), at(index + 1)], outer: [outside(index), outside(index + 1)], height: 0.0 };
        Span { height: span.tallest(floor), ..span }
    };
    (0..posts.len()).map(span).collect()
}

/// Walls follow the union of the rooms, so a doorway has no wall across it.
pub(super) fn build(set: &mut Set, layout: &Layout, walkable: &Area, deck: &Area, content: &Content) {
    let (style, rand) = (&layout.culture.architecture, &mut Rand::xorshift(1));
    let model = |own: Option<&Id<_>>, usual| content.get(own.unwrap_or(&Id::new(usual))).cloned();
    let (pillar, window) = (model(style.pillar.as_ref(), "wall_pillar"), model(style.bay.as_ref(), "wall_window"));
    let topping = style.topping.as_ref().and_then(|id| content.get(id));
    for outline in deck.outlines() {
        let spans = spans(&outline, layout.map.floor());
        let rises: Vec<f32> = spans.iter().map(|_| 1.0 - style.ragged * rand.random()).collect();
        for (index, span) in spans.iter().enumerate() {
            let ([a, b], inward) = (span.inner, span.inward());
            let room = layout.style_at(a.midpoint(b) + inward * 2.0 * BODY_RADIUS);
            // A tall wall must stay above its bays, so only the lower ones are uneven.
            let ends = [index, index + 1].map(|post| if span.height == TALL { 1.0 } else { rises[post % rises.len()] });
            let light = linear(room.map_or(layout.culture.livery.trim, |room| room.light));
            let shade = 1.0 - style.ragged * rand.random() / 2.0;
            raise(set, span, ends.map(|rise| rise * span.height), shaded(linear(layout.culture.wall), shade), light);

            let (heading, before) = (heading_toward(inward), &spans[(index + spans.len() - 1) % spans.len()]);
            if span.height == TALL && span.length() > NARROWEST_BAY {
                let own = room.and_then(|room| content.get(room.bay.as_ref()?)).filter(|_| index % 2 == 1);
                let stretch = Affine3A::from_scale(Vec3::new(span.length().min(1.25 * BAY) / 2.0 / METRE, 1.0, 1.0));
                let frame = placed(a.midpoint(b).extend(0.0), heading) * stretch;
                own.or(window.as_ref()).into_iter().for_each(|bay| set.place_plain(bay, frame));
            }
            if let Some(pillar) = pillar.as_ref().filter(|_| span.height == TALL && before.height == TALL) {
                set.place(pillar, placed(a.extend(0.0), heading_toward(inward + before.inward())));
            }
            if let Some(topping) =
                topping.filter(|_| span.height < TALL && span.length() > NARROWEST_BAY && index % 2 == 0)
            {
                let top = (a.midpoint(b) - inward * THICKNESS / 2.0).extend(span.height * ends[0].midpoint(ends[1]));
                set.place_plain(topping, placed(top, heading));
            }
        }
    }
    // Widening the floor closes thin gaps between rooms, which are walls all the same.
    let partitions =
        deck.grown(-BODY_RADIUS - PARTITION_DEPTH).minus(walkable).grown(-THINNEST_PARTITION).grown(PARTITION_GROWTH);
    set.extrude(&partitions, (0.0, LOW), linear(layout.culture.wall));
}

fn raise(set: &mut Set, span: &Span, [first, last]: [f32; 2], color: LinearRgba, light: LinearRgba) {
    let ([a, b], [c, d], [inside, top, outside, strip]) = (span.inner, span.outer, BRIGHTNESS);
    let mut side = |from: Vec2, to: Vec2, heights: [f32; 2], color| {
        let foot = -STEP_DOWN;
        set.solid.face(&[from.extend(foot), to.extend(foot), to.extend(heights[1]), from.extend(heights[0])], color);
    };
    side(b, a, [last, first], shaded(color, inside));
    side(c, d, [first, last], shaded(color, outside));
    side(a, c, [first, first], shaded(color, inside));
    side(d, b, [last, last], shaded(color, inside));
    set.solid.face(&[a.extend(first), c.extend(first), d.extend(last), b.extend(last)], shaded(color, top));
    let [a, b] = span.inner.map(|end| end + span.inward() * 0.3);
    let corners = [b.extend(STRIP.0), a.extend(STRIP.0), a.extend(STRIP.1), b.extend(STRIP.1)];
    set.solid.face(&corners, shining(shaded(light, strip)));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::generate;
    use farhaul_content::{Culture, Station};

    #[test]
    fn no_wall_hides_anyone_above_the_knee_and_every_station_has_tall_ones() {
        const KNEE: f32 = 14.0;
        let (content, rand) = (Content::load(&[]).unwrap(), &mut Rand::chacha(1));
        let cultures = (0..24).zip(content.all::<Culture>().cycle());
        let generated = cultures.map(|(seed, (id, _))| generate(&content, id, None, seed).unwrap());
        let authored = content.all::<Station>().filter(|(_, it)| it.generated.is_none()).map(|(_, it)| (**it).clone());
        for station in generated.chain(authored) {
            let floor = station.floor(&content);
            let deck = Area::union(floor.rooms()).grown(BODY_RADIUS);
            let walls: Vec<Span> = deck.outlines().flat_map(|outline| spans(&outline, &floor)).collect();
            assert!(walls.iter().filter(|wall| wall.height == TALL).count() > 8);
            for wall in walls {
                for _ in 0..20 {
                    let (along, across) = (rand.random(), rand.random());
                    let [inner, outer] = [wall.inner, wall.outer].map(|[a, b]| a.lerp(b, along));
                    let behind = (wall.height - KNEE).max(0.0) / PITCH.tan() * rand.random();
                    let hidden = inner.lerp(outer, across) + Vec2::Y * behind;
                    assert!(!floor.contains(hidden), "{wall:?} hides {hidden}");
                }
            }
        }
    }
}
