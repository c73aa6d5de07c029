//! Keeps labels off each other, the player and the HUD.
//!
//! There is one rule. A label offers the spots that would suit it, best first, and gets the first that is in the
//! window and clear of everything so far this frame. With none it is left out, so what matters most asks first.

use crate::{Layer, Screen, Tag, Tags};
use bevy::prelude::*;

/// Pixels, before the HUD's scale: from a name's middle down to its detail's, from a label to its thing, and from a
/// label to the window's edge.
const LINE_SPACING: f32 = 17.0;
const GAP: f32 = 3.0;
const WINDOW_MARGIN: f32 = 2.0;
/// Pixels round the words, on a plate and without one.
const PLATE_PADDING: Vec2 = Vec2::new(7.0, 2.5);
const BARE_PADDING: Vec2 = Vec2::new(2.0, 1.0);
const BARE_NAME_SIZE: f32 = 13.0;

/// A name, and perhaps a detail under it, for [`Markers::label`](crate::Markers::label) to find room for.
#[derive(Clone, Debug)]
pub struct WorldLabel {
    name: Tag,
    detail: Option<Tag>,
    pub(crate) has_plate: bool,
}

impl WorldLabel {
    /// A name on a plate, which keeps it readable over snow, a bright sky or a lit floor.
    pub fn new(name: impl Into<String>, color: LinearRgba) -> Self {
        Self { name: Tag::name(name, Vec2::ZERO, color), detail: None, has_plate: true }
    }

    /// A smaller name with no plate, for a layer with a dark background.
    pub fn bare(name: impl Into<String>, color: LinearRgba, layer: Layer) -> Self {
        let name = Tag { size: BARE_NAME_SIZE, layer, ..Tag::name(name, Vec2::ZERO, color) };
        Self { name, detail: None, has_plate: false }
    }

    /// The same, with a second line unless that is empty.
    pub fn with_detail(self, text: impl Into<String>, color: LinearRgba) -> Self {
        let detail = Tag { layer: self.name.layer, ..Tag::detail(text, Vec2::ZERO, color) };
        Self { detail: (!detail.text.is_empty()).then_some(detail), ..self }
    }

    /// The room that it would take with its name at a point.
    pub(crate) fn area_at(&self, at: Vec2, scale: f32) -> Rect {
        let padding = if self.has_plate { PLATE_PADDING } else { BARE_PADDING };
        let lines = self.clone().lines(at, scale).map(|line| line.area(scale));
        let words = lines.fold(Rect::EMPTY, |all, line| all.union(line));
        Rect::from_center_half_size(words.center(), words.half_size() + padding * scale)
    }

    /// The room that it would take on one side of a thing.
    pub(crate) fn area_beside(&self, thing: Rect, side: Dir2, scale: f32) -> Rect {
        let half = self.area_at(Vec2::ZERO, scale).half_size();
        Rect::from_center_half_size(thing.center() + *side * (thing.half_size() + half + GAP * scale), half)
    }

    /// Its words, set in the room that it was given.
    pub(crate) fn lines_in(self, area: Rect, scale: f32) -> impl Iterator<Item = Tag> {
        let at = area.center() - self.area_at(Vec2::ZERO, scale).center();
        self.lines(at, scale)
    }

    fn lines(self, at: Vec2, scale: f32) -> impl Iterator<Item = Tag> {
        let detail = self.detail.map(|detail| Tag { at: at - Vec2::Y * LINE_SPACING * scale, ..detail });
        [Tag { at, ..self.name }].into_iter().chain(detail)
    }
}

pub(crate) fn overlap(a: Rect, b: Rect) -> bool {
    !a.intersect(b).is_empty()
}

impl Tags {
    /// A label in the player's language, which is what must be found room for.
    pub(crate) fn translated(&self, mut label: WorldLabel) -> WorldLabel {
        for (tag, content) in [&mut label.name].into_iter().chain(&mut label.detail).zip(self.content.iter().cycle()) {
            tag.text = content.retold(&tag.text);
        }
        label
    }

    /// Keeps this frame's labels off an area, in pixels. Ask before [`ViewSet::Overlay`](crate::ViewSet::Overlay) to be
    /// ahead of them all.
    pub fn keep_clear(&mut self, area: Rect) {
        self.taken.push(area);
    }

    /// Starts afresh for a layer that hides all those under it, as the map does. Only the HUD is still in the way.
    pub fn cover_with(&mut self, layer: Layer) {
        self.retain(|tag| tag.layer.z() >= layer.z());
        self.taken.clear();
    }

    /// Takes the first of these spots that is free, and returns it. One that hangs over the side of the window by
    /// less than half is moved in.
    pub fn claim(&mut self, spots: impl IntoIterator<Item = Rect>, screen: &Screen) -> Option<Rect> {
        spots.into_iter().find_map(|spot| self.fit(spot, screen)).inspect(|&area| self.keep_clear(area))
    }

    /// Takes room for a label beside a thing: on one side, or else the opposite one, or else the other two.
    pub(crate) fn claim_beside(
        &mut self,
        label: &WorldLabel,
        thing: Rect,
        side: Dir2,
        screen: &Screen,
    ) -> Option<Rect> {
        let across = Dir2::new_unchecked(side.perp());
        let spots = [side, -side, across, -across].map(|side| label.area_beside(thing, side, screen.ui_scale()));
        // Moving a spot in from the window's side can put it on the thing.
        self.claim(spots.into_iter().filter(|&spot| !overlap(moved_in(spot, screen), thing)), screen)
    }

    /// What [`Self::claim`] would give for one spot.
    pub(crate) fn fit(&self, spot: Rect, screen: &Screen) -> Option<Rect> {
        let (area, half) = (moved_in(spot, screen), screen.size / 2.0);
        let is_in_window = spot.center().x.abs() <= half.x && -half.y <= area.min.y && area.max.y <= half.y;
        let words = self.iter().map(|tag| tag.area(screen.ui_scale()));
        let mut in_the_way = self.panels.iter().chain(&self.taken).copied().chain(words);
        (is_in_window && !in_the_way.any(|other| overlap(area, other))).then_some(area)
    }
}

fn moved_in(spot: Rect, screen: &Screen) -> Rect {
    let reach = (screen.size.x / 2.0 - spot.width() / 2.0 - WINDOW_MARGIN * screen.ui_scale()).max(0.0);
    Rect::from_center_size(spot.center().with_x(spot.center().x.clamp(-reach, reach)), spot.size())
}

#[cfg(test)]
mod tests {
    use super::*;
    use farhaul_math::Rand;

    fn square(at: Vec2, half: f32) -> Rect {
        Rect::from_center_half_size(at, Vec2::splat(half))
    }

    fn label(name: &str) -> WorldLabel {
        WorldLabel::new(name, LinearRgba::WHITE).with_detail("120 m", LinearRgba::WHITE)
    }

    #[test]
    fn labels_go_round_their_thing_until_there_is_no_side_left() {
        let (mut tags, screen, thing) = (Tags::default(), Screen::default(), square(Vec2::ZERO, 40.0));
        let mut next = || tags.claim_beside(&label("Ada"), thing, Dir2::Y, &screen);
        let sides = [(); 5].map(|()| next().map(|area| area.center().normalize().round()));
        assert_eq!(sides, [Some(Vec2::Y), Some(Vec2::NEG_Y), Some(Vec2::NEG_X), Some(Vec2::X), None]);
    }

    #[test]
    fn in_a_crowd_no_label_covers_another_a_sign_the_player_or_the_hud_or_leaves_the_window() {
        let mut rand = Rand::chacha(1);
        for size in [Vec2::new(800.0, 600.0), Vec2::new(1280.0, 720.0), Vec2::new(3840.0, 2160.0)] {
            let (mut tags, mut screen) = (Tags::default(), Screen::default());
            screen.size = size;
            let (scale, window) = (screen.ui_scale(), Rect::from_center_size(Vec2::ZERO, size));
            let (player, panel) = (square(Vec2::ZERO, 30.0), Rect::from_corners(window.min, window.min / 2.0));
            let sign = Tag::name("DOCK", size / 4.0, LinearRgba::WHITE);
            let mut shown = vec![player, panel, sign.area(scale)];
            tags.keep_clear(player);
            tags.panels.push(panel);
            tags.push(sign);
            for index in 0..300 {
                let (label, thing) = (label(&"m".repeat(1 + index % 20)), square(rand.in_disc(0.6) * size, 10.0));
                let Some(area) = tags.claim_beside(&label, thing, Dir2::Y, &screen) else { continue };
                assert!(!shown.iter().chain([&thing]).any(|&other| overlap(area, other)), "{area:?}");
                assert_eq!(window.union(area), window);
                assert!(label.lines_in(area, scale).all(|line| area.union(line.area(scale)) == area));
                shown.push(area);
            }
            assert!(shown.len() > 30, "only {} were shown", shown.len());
        }
    }

    #[test]
    fn a_spot_is_moved_in_from_the_side_only_while_its_middle_is_in_the_window() {
        let (tags, screen) = (Tags::default(), Screen::default());
        let right_edge = |x| tags.fit(square(Vec2::X * x, 50.0), &screen).map(|area| area.max.x);
        assert_eq!([100.0, 630.0, 650.0].map(right_edge), [Some(150.0), Some(640.0 - WINDOW_MARGIN), None]);
    }

    #[test]
    fn the_map_has_the_room_of_what_it_hides_but_not_of_the_hud() {
        let (mut tags, screen) = (Tags::default(), Screen::default());
        let [ship, name, panel] = [-200.0, 0.0, 200.0].map(|x| square(Vec2::X * x, 20.0));
        tags.keep_clear(ship);
        tags.push(Tag::name("Harbor", name.center(), LinearRgba::WHITE));
        tags.panels.push(panel);
        assert_eq!(tags.claim([ship, name, panel], &screen), None);
        tags.cover_with(Layer::Map);
        assert_eq!([ship, name, panel].map(|spot| tags.fit(spot, &screen).is_some()), [true, true, false]);
    }
}
