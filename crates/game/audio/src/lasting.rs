//! What goes on for as long as it is wanted: engines, wind and music.
//!
//! Each fades in when its occasion's level rises, and is dropped once it has faded out. So a change of
//! mode, or of a file, is a crossfade.

use crate::composer::Composer;
use crate::synth::{Bus, Strand, glide};
use crate::voices::Voices;
use farhaul_content::{Content, Kind, Occasion, Sound, Tune};
use farhaul_math::Rand;
use std::sync::Arc;

/// Room for every lasting occasion, and for as many again that a reload is fading out.
const MOST_PLAYING: usize = 20;
/// Seconds that an engine or a tyre lags its level.
const MACHINE_SECONDS: f32 = 0.2;
/// Seconds that a mode's background takes to come or go.
const BACKGROUND_SECONDS: f32 = 0.8;
const MUSIC_SECONDS: f32 = 3.0;

/// Content that says what it is for.
pub(crate) trait Score: Kind + PartialEq {
    fn occasion(&self) -> Option<Occasion>;

    /// One of those that are for this occasion.
    fn choose<'a>(content: &'a Content, occasion: Occasion, rand: &mut Rand) -> Option<&'a Arc<Self>> {
        let mut suited = content.all::<Self>().map(|(_, score)| score).filter(|it| it.occasion() == Some(occasion));
        suited.nth(rand.below(suited.clone().count() as i64) as usize)
    }
}

impl Score for Sound {
    fn occasion(&self) -> Option<Occasion> {
        self.on
    }
}

impl Score for Tune {
    fn occasion(&self) -> Option<Occasion> {
        Some(self.on)
    }
}

/// Plays a score without end.
pub(crate) trait Performer {
    type Score: Score;

    fn start(score: &Arc<Self::Score>, rand: &mut Rand) -> Self;
    /// Seconds that it takes to reach a new level.
    fn lag(occasion: Occasion) -> f32;
    fn add_to(&mut self, bus: &mut Bus, level: f32, content: &Content, rand: &mut Rand);
}

/// A sound whose loudness and sweeps follow a level.
pub(crate) struct Drone(Vec<Strand>);

impl Performer for Drone {
    type Score = Sound;

    fn start(sound: &Arc<Sound>, rand: &mut Rand) -> Self {
        Self(Strand::all(sound, 0.0, 0.0, rand))
    }

    fn lag(occasion: Occasion) -> f32 {
        if occasion.is_mode() { BACKGROUND_SECONDS } else { MACHINE_SECONDS }
    }

    fn add_to(&mut self, bus: &mut Bus, level: f32, _: &Content, _: &mut Rand) {
        // The curve rises quickly, so that a light touch on the throttle is heard.
        self.0.iter_mut().for_each(|strand| strand.add_to(bus, level, level * (2.0 - level)));
    }
}

/// A tune being played.
pub(crate) struct Band(Composer, Voices);

impl Performer for Band {
    type Score = Tune;

    fn start(tune: &Arc<Tune>, _: &mut Rand) -> Self {
        Self(Composer::new(tune.clone()), Voices::default())
    }

    fn lag(_: Occasion) -> f32 {
        MUSIC_SECONDS
    }

    fn add_to(&mut self, bus: &mut Bus, level: f32, content: &Content, rand: &mut Rand) {
        let Self(composer, voices) = self;
        composer.advance(content, rand).into_iter().for_each(|note| voices.play(note, rand));
        voices.add_to(bus, level);
    }
}

struct Playing<P: Performer> {
    performer: P,
    score: Arc<P::Score>,
    occasion: Occasion,
    level: f32,
    /// Whether a reload has changed or removed its score.
    stale: bool,
}

/// Keeps one performer going for each occasion that has a level.
pub(crate) struct Crossfader<P: Performer>(Vec<Playing<P>>);

impl<P: Performer> Crossfader<P> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Plays this score for the occasion, instead of choosing one.
    pub fn start(&mut self, score: &Arc<P::Score>, occasion: Occasion, rand: &mut Rand) {
        self.0.push(Playing {
            performer: P::start(score, rand),
            score: score.clone(),
            occasion,
            level: 0.0,
            stale: false,
        });
    }

    /// Fades out whatever is not in the new content. The rest play on undisturbed.
    pub fn reload(&mut self, content: &Content) {
        for playing in &mut self.0 {
            playing.stale |= content.all::<P::Score>().all(|(_, score)| *score != playing.score);
        }
    }

    /// Adds a block to the bus. An occasion that is not among the `levels` is silent.
    pub fn add_to(&mut self, bus: &mut Bus, levels: &[(Occasion, f32)], content: &Content, rand: &mut Rand) {
        for &(occasion, level) in levels {
            let is_playing = self.0.iter().any(|playing| playing.occasion == occasion && !playing.stale);
            if level > 0.0
                && !is_playing
                && self.0.len() < MOST_PLAYING
                && let Some(score) = P::Score::choose(content, occasion, rand)
            {
                self.start(score, occasion, rand);
            }
        }
        self.0.retain_mut(|playing| {
            let wanted = levels.iter().find(|(occasion, _)| *occasion == playing.occasion && !playing.stale);
            let wanted = wanted.map_or(0.0, |&(_, level)| level);
            playing.level = glide(playing.level, wanted, P::lag(playing.occasion));
            playing.performer.add_to(bus, playing.level, content, rand);
            playing.level > 0.0
        });
    }
}
