//! The mouse in the world: what it is over, and what dragging that does.

use super::Desk;
use crate::boards::{Ground, Handle};
use crate::command::Command;
use crate::editor::Editor;
use crate::view::camera::Lens;
use bevy::math::DVec3;
use bevy::prelude::*;
use farhaul_authoring::ValuePath;
use farhaul_core::Tone;
use farhaul_math::{closest_on_segment, heading_toward, turn_between};
use farhaul_nav::Polygon;

/// Pixels, before the HUD's scale: how near a point or a line must be, and how far a click may stray before it is a drag.
const POINT_REACH: f32 = 13.0;
const LINE_REACH: f32 = 8.0;
const SLOP: f32 = 4.0;
/// Where the knobs that turn and size stand, from the thing.
const KNOBS: [(Grip, Vec2); 2] = [(Grip::Turn, Vec2::new(-38.0, 38.0)), (Grip::Size, Vec2::new(38.0, -38.0))];

/// What a drag does to a handle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grip {
    Move,
    Turn,
    Size,
}

#[derive(Clone, Copy)]
enum Drag {
    Handle {
        grip: Grip,
        at: DVec3,
    },
    /// A click that does not become a drag chooses nothing, if it is the left button's.
    View {
        pans: bool,
        is_left: bool,
    },
}

#[derive(Default)]
pub(crate) struct Pointer {
    /// Pixels from the middle of the window.
    pub at: Vec2,
    /// Whether it is clear of the panels.
    pub is_in_the_world: bool,
    /// With where it began, and where it was last acted on if it has left there.
    drag: Option<(Drag, Vec2, Option<Vec2>)>,
}

impl Pointer {
    pub fn is_idle(&self) -> bool {
        self.drag.is_none()
    }
}

/// The knobs of a handle that is chosen.
pub(crate) fn knobs(handle: &Handle, lens: &Lens) -> Vec<(Grip, Vec2)> {
    let has = |grip: &Grip| if *grip == Grip::Turn { handle.turner.is_some() } else { handle.sizer.is_some() };
    let place = |(grip, offset): (Grip, Vec2)| Some((grip, lens.pixel_of(handle.at)? + offset * lens.scale));
    KNOBS.into_iter().filter(|(grip, _)| has(grip)).filter_map(place).collect()
}

/// What a click would take. Small things come before large ones, and near ones before far ones.
pub(crate) fn pick<'a>(editor: &'a Editor, lens: &Lens, pixel: Vec2) -> Option<(&'a Handle, Grip)> {
    let is_near = |at: &Vec2| at.distance(pixel) < POINT_REACH * lens.scale;
    let knob =
        editor.chosen_handle().and_then(|it| Some((it, knobs(it, lens).into_iter().find(|(_, at)| is_near(at))?.0)));
    let rank = |handle: &Handle| {
        if let Some(bulk) = handle.bulk {
            return Some((1, lens.distance_to_box(pixel, bulk)?));
        }
        let outline = Vec::from_iter(handle.outline.iter().filter_map(|&point| lens.pixel_of(point)));
        let gaps = outline.windows(2).map(|ends| closest_on_segment(pixel, ends[0], ends[1]).distance(pixel));
        let line = gaps.filter(|gap| !handle.is_closed && *gap < LINE_REACH * lens.scale).reduce(f32::min);
        let polygon =
            Some(Polygon::new(outline)).filter(|it| handle.is_closed && it.points().len() > 2 && it.contains(pixel));
        // The middle of a large room is no nearer than the table that stands there.
        let point = lens.pixel_of(handle.at).filter(|at| is_near(at) && polygon.is_none());
        point
            .map(|at| (0, at.distance(pixel)))
            .or(line.map(|gap| (2, gap)))
            .or(polygon.map(|it| (3, it.signed_area().abs())))
    };
    let ranked =
        editor.board.handles.iter().filter(|it| it.is_shown(&editor.chosen)).filter_map(|it| Some((it, rank(it)?)));
    // Of two at one place, the later is a grip.
    knob.or(ranked
        .rev()
        .min_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))
        .map(|(handle, _)| (handle, Grip::Move)))
}

impl Desk {
    pub(super) fn press(&mut self, button: MouseButton, editor: &mut Editor, lens: &Lens) {
        let (pixel, is_left) = (self.pointer.at, button == MouseButton::Left);
        if let Some(stamp) = self.armed.clone().filter(|_| is_left) {
            self.acts.extend(lens.ground_under(pixel).map(|at| Command::Add(stamp, at).into()));
            return;
        }
        if !self.pointer.is_idle() {
            return;
        }
        let drag = match pick(editor, lens, pixel).filter(|_| is_left).map(|(handle, grip)| (handle.clone(), grip)) {
            Some((handle, grip)) => {
                let at = handle.at;
                (editor.news, self.shows_story) = (None, false);
                editor.grasp(handle);
                Drag::Handle { grip, at }
            }
            None => Drag::View {
                pans: button == MouseButton::Middle || !matches!(lens.ground, Ground::Turntable | Ground::Deck),
                is_left,
            },
        };
        self.pointer.drag = Some((drag, pixel, None));
    }

    /// Follows the mouse to where it now is.
    pub(super) fn drag(&mut self, editor: &mut Editor, lens: &Lens) {
        let pixel = self.pointer.at;
        let Some((drag, from, last)) = &mut self.pointer.drag else { return };
        if *last == Some(pixel) || last.is_none() && from.distance(pixel) < SLOP * lens.scale {
            return;
        }
        let before = last.replace(pixel).unwrap_or(*from);
        let command = match *drag {
            Drag::View { pans: true, .. } => return self.eye.pan(pixel - before, lens),
            Drag::View { .. } => return self.eye.orbit(pixel - before),
            Drag::Handle { grip: Grip::Move, at } => lens.carried(at, *from, pixel).map(Command::Move),
            Drag::Handle { grip, at } => lens.pixel_of(at).map(|middle| match grip {
                Grip::Turn => {
                    Command::Turn(turn_between(heading_toward(*from - middle), heading_toward(pixel - middle)))
                }
                _ => Command::Size(pixel.distance(middle) / from.distance(middle).max(1.0)),
            }),
        };
        if let Some(Err(cause)) = command.map(|command| editor.run(command)) {
            editor.news = Some((Tone::Danger, cause));
        }
    }

    pub(super) fn release(&mut self, editor: &mut Editor) {
        match self.pointer.drag.take() {
            Some((Drag::View { is_left: true, .. }, _, None)) => editor.choose(ValuePath::default()),
            Some((Drag::View { .. }, _, None)) => self.armed = None,
            _ => editor.let_go(),
        }
    }
}
