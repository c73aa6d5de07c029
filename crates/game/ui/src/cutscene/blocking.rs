//! Where everything in a cutscene is at one moment. It depends only on the beat and the time in it, so skipping a beat
//! leaves all as it would have been.

use crate::reading::seconds_to_read;
use bevy::prelude::*;
use farhaul_content::{Beat, Cutscene, Viewpoint};
use farhaul_math::{heading_toward, smoothstep, turn_between};

/// Seconds that it takes to notice a line.
const NOTICING: f32 = 1.5;
/// Seconds that a walker takes to turn, and a lamp to light.
const TURNING: f32 = 0.35;
const KINDLING: f32 = 1.0;

/// A moment.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    pub beat: usize,
    /// Since that began.
    pub seconds: f32,
}

/// An actor or a piece of the set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub at: Vec3,
    /// Turns.
    pub heading: f32,
    /// Metres gone in this beat, if it is on its way.
    pub walked: Option<f32>,
}

/// Seconds, with the time to read.
pub(super) fn length(beat: &Beat) -> f32 {
    let reading = f32::from(!beat.text.is_empty()) * (NOTICING + seconds_to_read(&beat.text));
    beat.seconds.max(reading)
}

impl Cursor {
    /// Each beat so far, with the seconds of it that have passed.
    fn past(self, scene: &Cutscene) -> impl Iterator<Item = (&Beat, f32)> {
        let seconds = move |index, beat| if index == self.beat { self.seconds } else { length(beat).max(KINDLING) };
        scene.beats.iter().enumerate().take(self.beat + 1).map(move |(index, beat)| (beat, seconds(index, beat)))
    }

    pub fn camera(self, scene: &Cutscene) -> Transform {
        let ends = |view: &Viewpoint| [view.from, view.at];
        let mut now: Option<[Vec3; 2]> = None;
        for (beat, seconds) in self.past(scene) {
            let (start, end) = (beat.cut.as_ref().map(ends).or(now), beat.camera.as_ref().map(ends));
            let share = smoothstep(0.0, length(beat), seconds);
            now = start.zip(end).map(|(start, end)| [0, 1].map(|it| start[it].lerp(end[it], share))).or(start).or(end);
        }
        let [from, at] = now.unwrap_or_default();
        Transform::from_translation(from).looking_at(at, Vec3::Z)
    }

    /// What began at a point and a heading. One who `walks` turns to the way that they go.
    pub fn spot(self, scene: &Cutscene, id: &str, at: Vec3, heading: f32, walks: bool) -> Spot {
        let mut spot = Spot { at, heading, walked: None };
        for (beat, seconds) in self.past(scene) {
            let share = (seconds / beat.seconds).min(1.0);
            let turn = |spot: &mut Spot, to: f32, share: f32| spot.heading += turn_between(spot.heading, to) * share;
            if let Some(way) = beat.moves.get(id).map(|to| to - spot.at).filter(|way| *way != Vec3::ZERO) {
                spot.at += way * if walks { share } else { smoothstep(0.0, 1.0, share) };
                spot.walked = (share < 1.0).then_some(way.length() * share);
                turn(
                    &mut spot,
                    heading_toward(way.truncate()),
                    f32::from(walks) * smoothstep(0.0, TURNING.min(beat.seconds), seconds),
                );
            }
            if let Some(&heading) = beat.turns.get(id) {
                // Someone who walks as well turns when they are nearly there.
                let from = if walks && beat.moves.contains_key(id) { 0.85 } else { 0.0 };
                turn(&mut spot, heading, smoothstep(from, 1.0, share));
            }
        }
        spot
    }

    /// How far a dark piece's lamps have come on, 0 to 1.
    pub fn light(self, scene: &Cutscene, id: &str) -> f32 {
        let lighting = self.past(scene).find(|(beat, _)| beat.lights.iter().any(|lit| lit == id));
        lighting.map_or(0.0, |(_, seconds)| smoothstep(0.0, KINDLING, seconds))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scene() -> Cutscene {
        let text = r#"(
            beats: [
                (seconds: 4, camera: (from: (0, -9, 0), at: (0, 0, 0)), moves: {"ada": (8, 0, 0)}),
                (seconds: 2, camera: (from: (0, -5, 0), at: (0, 0, 0)), lights: ["lamp"], turns: {"ada": 0.5}),
                (seconds: 1, text: "Forty-five letters take three seconds to say."),
            ],
        )"#;
        farhaul_content::parse_ron("scene", text).unwrap()
    }

    #[test]
    fn people_walk_and_turn_the_camera_moves_and_lights_come_on_and_stay_on() {
        let (scene, at) = (scene(), |beat, seconds| Cursor { beat, seconds });
        let ada = |cursor: Cursor| cursor.spot(&scene, "ada", Vec3::ZERO, 0.0, true);
        assert_eq!(ada(at(0, 1.0)), Spot { at: Vec3::X * 2.0, heading: 0.25, walked: Some(2.0) });
        assert_eq!(ada(at(2, 0.0)), Spot { at: Vec3::X * 8.0, heading: 0.5, walked: None });
        assert_eq!([at(0, 2.0), at(1, 1.0), at(2, 0.5)].map(|it| it.camera(&scene).translation.y), [-9.0, -7.0, -5.0]);
        assert_eq!([at(0, 3.0), at(1, 0.5), at(2, 0.0)].map(|it| it.light(&scene, "lamp")), [0.0, 0.5, 1.0]);
        assert_eq!(length(&scene.beats[2]), 4.5);
    }
}
