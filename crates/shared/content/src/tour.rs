//! Dresses a cutscene's set with what the player has made of one planet.

use crate::{Actor, Cutscene, Livery, Model, Posture, Rgb, Role, SetPiece, fill};
use farhaul_loader::Id;
use farhaul_math::nose;
use glam::Vec3;

/// For each ring of buildings: its metres from the origin, how many it has, and the turns that it spans.
const RINGS: [(f32, usize, f32); 2] = [(9.5, 5, 0.5), (15.5, 8, 0.5)];
/// The most people who come out, and the metres between them.
const CROWD: (usize, f32) = (7, 1.5);
const ROOFS: [Rgb; 4] = [Rgb::hex(0xe0584f), Rgb::hex(0x3f7fe0), Rgb::hex(0xe0a03f), Rgb::hex(0x8f86c9)];

/// One planet on a tour.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TourStop {
    /// Its name.
    pub place: String,
    /// What the player made there, in words.
    pub things: String,
    /// What stands there, from the middle out.
    pub models: Vec<Id<Model>>,
    /// The names of those who live there.
    pub people: Vec<String>,
}

impl Cutscene {
    /// This scene at one stop of a tour. Buildings stand behind the origin, facing -y, and people before it.
    pub fn at(&self, stop: &TourStop) -> Self {
        let ring = |(metres, count, span): (f32, usize, f32)| {
            let side = |index: usize| if index.is_multiple_of(2) { 1.0 } else { -1.0 };
            (0..count).map(move |index| (metres, side(index) * index.div_ceil(2) as f32 * span / count as f32))
        };
        let spots = [(0.0, 0.0)].into_iter().chain(RINGS.into_iter().flat_map(ring));
        let pieces =
            stop.models.iter().zip(spots).zip(ROOFS.iter().cycle()).map(|((model, (metres, heading)), roof)| {
                SetPiece {
                    id: String::new(),
                    model: Some(model.clone()),
                    at: (nose(heading) * metres).extend(0.0),
                    heading,
                    scale: 1.0,
                    livery: Livery { main: *roof, ..Livery::default() },
                    dark: false,
                }
            });
        let people = &stop.people[..stop.people.len().min(CROWD.0)];
        let actors = people.iter().zip(ROOFS.iter().cycle()).enumerate().map(|(index, (name, coat))| Actor {
            id: format!("villager {index}"),
            role: Role::Extra(name.clone(), Id::new("common"), *coat),
            at: Vec3::new((index as f32 - people.len() as f32 / 2.0) * CROWD.1, -6.0 - (index % 2) as f32, 0.0),
            heading: 0.5,
            posture: Posture::Idle,
            scale: 1.0,
        });
        let (mut scene, actors) = (self.clone(), Vec::from_iter(actors));
        for beat in &mut scene.beats {
            beat.text = fill(&beat.text, &[("place", &stop.place), ("things", &stop.things)]);
            beat.waves.extend(actors.iter().step_by(2).map(|actor| actor.id.clone()));
        }
        scene.set.extend(pieces);
        scene.cast.extend(actors);
        scene
    }
}
