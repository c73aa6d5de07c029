//! Decides, from the simulation, what the player should hear.

use crate::lasting::Score;
use crate::mixer::Mix;
use crate::output::Mailbox;
use crate::voices::Note;
use bevy::prelude::*;
use farhaul_content::{Occasion, Sound, Tune};
use farhaul_core::{
    Armed, Attention, Body, Catalog, Clock, Cue, Drive, Hull, Intent, Mode, Notice, Options, Passage, Player,
    RoverSounds, Tone, Whereabouts,
};
use farhaul_math::Rand;

/// Units between the ears, in effect: a sound this far to one side is panned half as far as it can be.
const HEAD_WIDTH: f32 = 500.0;
/// A sound in one ear alone is tiring on headphones.
const WIDEST_PAN: f32 = 0.8;
/// The engine's level while the braking jets fire.
const BRAKING: f32 = 0.45;

pub(crate) fn plugin(app: &mut App) {
    // After `Update`, so that a menu is heard in the frame in which it is used.
    app.insert_resource(Variety(Rand::xorshift_from_clock()))
        .add_systems(PostUpdate, (set_mix, hear_pages, play_cues).chain());
}

/// Chooses among sounds that are for the same occasion. The simulation's streams are left alone.
#[derive(Resource)]
struct Variety(Rand);

/// The music that is playing, and the seconds for which another has been wanted.
#[derive(Default)]
struct Mood(Option<Occasion>, f32);

impl Mood {
    /// Seconds that one tune of space waits for another, so that crossing a lane changes nothing. A fight does not wait.
    const PATIENCE: f32 = 2.5;

    fn follow(&mut self, wanted: Occasion, seconds: f32) -> Occasion {
        let is_calm_space = |it: Occasion| matches!(it, Occasion::Flying | Occasion::Lane | Occasion::Dark);
        let playing = self
            .0
            .filter(|it| *it != wanted && is_calm_space(wanted) && (is_calm_space(*it) || *it == Occasion::Battle));
        self.1 = if playing.is_some() { self.1 + seconds } else { 0.0 };
        *self.0.insert(playing.filter(|_| self.1 < Self::PATIENCE).unwrap_or(wanted))
    }
}

fn set_mix(
    mailbox: Res<Mailbox>,
    catalog: Res<Catalog>,
    options: Res<Options>,
    clock: Res<Clock>,
    whereabouts: Res<Whereabouts>,
    hum: Res<RoverSounds>,
    ship: Option<Single<(&Drive, &Hull, &Passage, &Body, &Intent), With<Player>>>,
    fighters: Query<&Armed>,
    time: Res<Time<Real>>,
    mut mood: Local<Mood>,
) {
    let (mode, mut drones) = match whereabouts.mode() {
        Mode::Space => (Occasion::Flying, ship.as_deref().copied().map(engines).unwrap_or_default()),
        Mode::Station => (Occasion::Walking, Vec::new()),
        Mode::Planet => (Occasion::Driving, wheels(&hum)),
    };
    drones.push((mode, 1.0));
    let wanted = match ship.filter(|_| mode == Occasion::Flying).map(|ship| *ship.2) {
        Some(_) if fighters.iter().any(|armed| armed.hostile) => Occasion::Battle,
        Some(passage) if passage.is_on_lane => Occasion::Lane,
        Some(passage) if passage.is_dark() => Occasion::Dark,
        _ => mode,
    };
    let has_tune = catalog.all::<Tune>().any(|(_, tune)| tune.on == wanted);
    let music = mood.follow(if has_tune { wanted } else { mode }, time.delta_secs());
    // Music plays on through a pause, so that its volume can be set by ear.
    if clock.paused {
        drones.clear();
    }
    mailbox.set(Mix {
        content: catalog.0.clone(),
        drones,
        music: Some(music),
        volume: unit(options.volume),
        effects_volume: unit(options.effects_volume),
        music_volume: unit(options.music_volume),
    });
}

fn engines((drive, hull, passage, body, intent): (&Drive, &Hull, &Passage, &Body, &Intent)) -> Vec<(Occasion, f32)> {
    let jets = if intent.fires_brakes(body.velocity) { BRAKING } else { 0.0 };
    vec![
        (Occasion::Engine, unit(drive.throttle / hull.flight.max_thrust).max(jets)),
        (Occasion::Cruise, unit(drive.spool)),
        (Occasion::Current, unit(passage.current.max(passage.sling))),
        (Occasion::Storm, unit(passage.storm)),
    ]
}

fn wheels(hum: &RoverSounds) -> Vec<(Occasion, f32)> {
    vec![(Occasion::Motor, unit(hum.motor)), (Occasion::Tyres, unit(hum.tyres)), (Occasion::Skid, unit(hum.skid))]
}

/// A menu, the map or the journal opens.
fn hear_pages(attention: Res<Attention>, mut was_open: Local<bool>, mut cues: MessageWriter<Cue>) {
    if !std::mem::replace(&mut *was_open, attention.on_menu) && attention.on_menu {
        cues.write(Cue::new(Occasion::Focus));
    }
}

fn play_cues(
    mut cues: MessageReader<Cue>,
    mut notices: MessageReader<Notice>,
    mut variety: ResMut<Variety>,
    mailbox: Res<Mailbox>,
    catalog: Res<Catalog>,
    whereabouts: Res<Whereabouts>,
    ship: Option<Single<&Body, With<Player>>>,
) {
    let ears = ship.filter(|_| whereabouts.mode() == Mode::Space).map(|body| body.position);
    for cue in notices.read().map(chime).chain(cues.read().cloned()) {
        let offset = match (cue.at, ears) {
            (None, _) => Vec2::ZERO,
            (Some(at), Some(ears)) => at - ears,
            (Some(_), None) => continue,
        };
        let named = cue.sound.as_ref().and_then(|id| catalog.get(id));
        let Some(sound) = named.or_else(|| Sound::choose(&catalog, cue.occasion, &mut variety.0)) else { continue };
        let gain = unit(cue.strength) * unit(1.0 - offset.length() / sound.reach).powi(2);
        if gain > 0.0 {
            let pan = WIDEST_PAN * offset.x / (offset.length() + HEAD_WIDTH);
            mailbox.play(Note { gain, pan, ..Note::of(sound) });
        }
    }
}

fn chime(Notice(tone, _): &Notice) -> Cue {
    Cue::new(match tone {
        Tone::Info => Occasion::Info,
        Tone::Gain => Occasion::Gain,
        Tone::Danger => Occasion::Danger,
    })
}

/// From 0 to 1. A NaN becomes 0, as one that reached the reverb would circle there for ever.
fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
