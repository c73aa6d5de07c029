//! What goes on for as long as it is wanted: engines, wind and music.
//!
//! Each fades in when its occasion's level rises, and is dropped once it has faded out. So a change of
//! mode, or of a file, is a crossfade.

use crate::composer::Composer;
use crate::synth::{Bus, Strand, Tape, glide, semitones};
use crate::voices::{Source, Voices};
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

    /// Whether it gives way to any for its occasion that does not.
    fn is_fallback(&self) -> bool {
        false
    }

    /// Those that may be heard on this occasion.
    fn suited(content: &Content, occasion: Occasion) -> impl Iterator<Item = &Arc<Self>> + Clone {
        let all = content.all::<Self>().map(|(_, score)| score).filter(move |it| it.occasion() == Some(occasion));
        let has_only_fallbacks = all.clone().all(|it| it.is_fallback());
        all.filter(move |it| has_only_fallbacks || !it.is_fallback())
    }

    /// One of them.
    fn choose<'a>(content: &'a Content, occasion: Occasion, rand: &mut Rand) -> Option<&'a Arc<Self>> {
        let mut suited = Self::suited(content, occasion);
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

    fn is_fallback(&self) -> bool {
        self.recording.is_none()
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
pub(crate) struct Drone(Arc<Sound>, Source);

impl Performer for Drone {
    type Score = Sound;

    fn start(sound: &Arc<Sound>, rand: &mut Rand) -> Self {
        let source = match &sound.recording {
            Some(recording) => Source::Recorded(
                Box::new(Tape::looping(recording, sound.echo)),
                semitones(rand.between(-sound.vary, sound.vary)),
            ),
            None => Source::Layers(Strand::all(sound, 0.0, 0.0, rand)),
        };
        Self(sound.clone(), source)
    }

    fn lag(occasion: Occasion) -> f32 {
        if occasion.is_mode() { BACKGROUND_SECONDS } else { MACHINE_SECONDS }
    }

    fn add_to(&mut self, bus: &mut Bus, level: f32, _: &Content, _: &mut Rand) {
        // The curve rises quickly, so that a light touch on the throttle is heard.
        let (Self(sound, source), gain) = (self, level * (2.0 - level));
        match source {
            Source::Layers(strands) => strands.iter_mut().for_each(|strand| strand.add_to(bus, level, gain)),
            Source::Recorded(tape, speed) => tape.add_to(bus, *speed * sound.sweep.powf(level), sound.volume * gain),
        }
    }
}

/// A tune being played.
pub(crate) enum Band {
    Generated(Composer, Voices),
    /// With its volume.
    Recorded(Box<Tape>, f32),
}

impl Performer for Band {
    type Score = Tune;

    fn start(tune: &Arc<Tune>, _: &mut Rand) -> Self {
        match &tune.recording {
            // Whoever recorded it has chosen its reverb.
            Some(recording) => Self::Recorded(Box::new(Tape::looping(recording, 0.0)), tune.volume),
            None => Self::Generated(Composer::new(tune.clone()), Voices::default()),
        }
    }

    fn lag(_: Occasion) -> f32 {
        MUSIC_SECONDS
    }

    fn add_to(&mut self, bus: &mut Bus, level: f32, content: &Content, rand: &mut Rand) {
        match self {
            Self::Generated(composer, voices) => {
                composer.advance(content, rand).into_iter().for_each(|note| voices.play(note, rand));
                voices.add_to(bus, level);
            }
            Self::Recorded(tape, volume) => tape.add_to(bus, 1.0, *volume * level),
        }
    }
}

struct Playing<P: Performer> {
    performer: P,
    score: Arc<P::Score>,
    occasion: Occasion,
    level: f32,
    /// Whether a reload has changed or removed its score, or brought one that it gives way to.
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

    /// Fades out whatever the new content would not play. The rest play on undisturbed.
    pub fn reload(&mut self, content: &Content) {
        for playing in &mut self.0 {
            playing.stale |= P::Score::suited(content, playing.occasion).all(|score| *score != playing.score);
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
