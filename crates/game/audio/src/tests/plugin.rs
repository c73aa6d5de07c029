//! From the simulation to the mailbox and the stream.

use super::measure::{assert_clean, rms};
use super::support::{BASE, modded, sound};
use crate::SoundPlugin;
use crate::mixer::Mix;
use crate::output::{MOST_WAITING, Mailbox, Speaker};
use crate::synth::RATE;
use crate::voices::Note;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use farhaul_content::{Action, Id, Occasion, Sound};
use farhaul_core::{
    Body, Catalog, Clock, CorePlugin, Cue, Drive, Hull, Intent, Notice, Options, Player, RoverSounds, Tone,
};
use std::sync::Arc;
use std::time::Duration;

/// No time passes in it, so no step changes what a test sets.
struct Game(App);

impl Game {
    fn new(scene: &str) -> Self {
        Self::with(scene, |_| {})
    }

    fn with(scene: &str, prepare: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, CorePlugin::new(BASE.clone(), scene).unwrap()));
        prepare(&mut app);
        app.add_plugins(SoundPlugin).insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO)).update();
        Self(app)
    }

    fn player<C: Component + Clone>(&mut self) -> (Entity, C) {
        let world = self.0.world_mut();
        let (entity, component) = world.query_filtered::<(Entity, &C), With<Player>>().single(world).unwrap();
        (entity, component.clone())
    }

    fn mix(&mut self) -> Mix {
        self.0.update();
        self.0.world().resource::<Mailbox>().collect().mix.unwrap()
    }

    fn hear(&mut self, message: impl Message) -> Option<Note> {
        self.0.world_mut().write_message(message);
        self.0.update();
        self.0.world().resource::<Mailbox>().collect().notes.pop()
    }

    fn cue_at(&mut self, x: f32, y: f32) -> Cue {
        Cue::new(Occasion::Shot).at(self.player::<Body>().1.position + Vec2::new(x, y))
    }
}

#[test]
fn the_engines_follow_the_drive_and_a_pause_hushes_all_but_music_and_menus() {
    let mut game = Game::new("open_space");
    let (ship, hull) = game.player::<Hull>();
    let drive = Drive { throttle: hull.flight.max_thrust / 2.0, spool: 0.25, ..default() };
    game.0.world_mut().entity_mut(ship).insert(drive);
    let heard: Vec<_> = game.mix().drones.into_iter().filter(|(_, level)| *level > 0.0).collect();
    assert_eq!(heard, [(Occasion::Engine, 0.5), (Occasion::Cruise, 0.25), (Occasion::Flying, 1.0)]);

    game.0.world_mut().resource_mut::<Clock>().paused = true;
    let mix = game.mix();
    assert_eq!((mix.drones, mix.music), (Vec::new(), Some(Occasion::Flying)));
    assert!(game.hear(Cue::new(Occasion::Choose)).is_some());
}

#[test]
fn braking_is_heard_until_the_ship_has_stopped() {
    let mut game = Game::new("open_space");
    let ((ship, mut intent), (_, body)) = (game.player::<Intent>(), game.player::<Body>());
    intent.held.set(Action::Brake, true);
    let levels = [Vec2::X, Vec2::ZERO].map(|velocity| {
        game.0.world_mut().entity_mut(ship).insert((intent.clone(), Body { velocity, ..body }));
        game.mix().drones[0]
    });
    assert_eq!(levels, [(Occasion::Engine, 0.45), (Occasion::Engine, 0.0)]);
}

#[test]
fn a_page_is_heard_once_as_it_opens() {
    let mut game = Game::new("open_space");
    let heard = [true, true, false].map(|is_open| {
        game.0.world_mut().resource_mut::<farhaul_core::Attention>().on_menu = is_open;
        game.0.update();
        game.0.world().resource::<Mailbox>().collect().notes.len()
    });
    assert_eq!(heard, [1, 0, 0]);
}

#[test]
fn a_planet_has_the_rovers_hum_and_wild_numbers_are_tamed() {
    use Occasion::{Driving, Motor, Skid, Tyres};
    let mut game = Game::new("mossfall");
    let mut hum = game.0.world_mut().resource_mut::<RoverSounds>();
    (hum.motor, hum.tyres, hum.skid) = (0.5, f32::INFINITY, f32::NAN);
    let mix = game.mix();
    assert_eq!(mix.drones, [(Motor, 0.5), (Tyres, 1.0), (Skid, 0.0), (Driving, 1.0)]);
    assert_eq!(mix.music, Some(Driving));
    assert!(game.hear(Cue::new(Occasion::Impact).with_strength(f32::NAN)).is_none());
}

#[test]
fn cues_fade_with_distance_and_come_from_their_side() {
    let mut game = Game::new("open_space");
    let [near, far, beyond] = [(-300.0, 0.0), (1200.0, 600.0), (0.0, 1e6)].map(|(x, y)| {
        let cue = game.cue_at(x, y);
        game.hear(cue)
    });
    let (near, far) = (near.unwrap(), far.unwrap());
    assert!(near.pan < -0.2 && far.pan > 0.2);
    assert!(far.gain < near.gain && near.gain < 1.0);
    assert!(beyond.is_none());
}

#[test]
fn space_is_not_heard_from_a_station_or_a_planet() {
    for scene in ["harbor_ring", "mossfall"] {
        let mut game = Game::new(scene);
        let cue = game.cue_at(0.0, 0.0);
        assert!(game.hear(cue).is_none());
        assert_eq!(game.hear(Cue::new(Occasion::Footstep).with_strength(0.5)).unwrap().gain, 0.5);
    }
}

#[test]
fn a_notice_chimes_and_a_cue_may_name_its_sound() {
    let mut game = Game::new("open_space");
    for (tone, occasion) in
        [(Tone::Info, Occasion::Info), (Tone::Gain, Occasion::Gain), (Tone::Danger, Occasion::Danger)]
    {
        assert_eq!(game.hear(Notice(tone, String::new())).unwrap().sound.on, Some(occasion));
    }
    for (named, heard) in [("lance", "lance"), ("gone", "shot")] {
        let mut cue = Cue::new(Occasion::Shot);
        cue.sound = Some(Id::new(named));
        assert_eq!(&game.hear(cue).unwrap().sound, sound(&BASE, heard));
    }
}

#[test]
fn new_options_and_content_apply_in_the_next_frame() {
    let mut game = Game::new("open_space");
    let files = [("sounds/shot.ron", "(layers: [()])"), ("sounds/zap.ron", "(on: Shot, layers: [()])")];
    let content = modded(&files).unwrap();
    game.0.insert_resource(Catalog(content.clone()));
    let mut options = game.0.world_mut().resource_mut::<Options>();
    (options.volume, options.effects_volume, options.music_volume) = (0.1, 0.2, 0.3);
    let mix = game.mix();
    assert_eq!((mix.volume, mix.effects_volume, mix.music_volume), (0.1, 0.2, 0.3));
    assert!(Arc::ptr_eq(&mix.content, &content));
    assert_eq!(&game.hear(Cue::new(Occasion::Shot)).unwrap().sound, sound(&content, "zap"));
}

#[test]
fn with_no_device_nothing_piles_up() {
    // With no window nothing collects the mail, just as when there is no device.
    let content = modded(&[]).unwrap();
    let mut game = Game::new("open_space");
    game.0.insert_resource(Catalog(content.clone()));
    let mut flood = |frames| {
        for _ in 0..frames {
            game.0.world_mut().write_message_batch(vec![Cue::new(Occasion::Explosion); 10]);
            game.0.update();
        }
        // Whatever is kept for a cue or a frame holds its sound or the content, so their owners count it all.
        let notes = content.all::<Sound>().map(|(_, sound)| Arc::strong_count(sound)).sum::<usize>();
        (notes, Arc::strong_count(&content), game.0.world().entities().len())
    };
    let (before, early) = (flood(0), flood(20));
    assert_eq!(early.0 - before.0, MOST_WAITING);
    assert_eq!(flood(2000), early);
}

#[test]
fn the_stream_carries_a_cue_on_the_right_side() {
    let mut game = Game::with("open_space", |_| {});
    let speaker = Speaker::new(BASE.clone());
    game.0.insert_resource(speaker.mailbox.clone());
    game.0.world_mut().resource_mut::<Options>().music_volume = 0.0;
    let (mut stream, cue) = (speaker.stream(), game.cue_at(400.0, 0.0));
    let mut listen = |frames| -> Vec<Vec2> {
        (0..frames).map(|_| Vec2::new(stream.next().unwrap(), stream.next().unwrap())).collect()
    };
    game.0.update();
    let before = listen(RATE / 10);
    game.0.world_mut().write_message(cue);
    game.0.update();
    let shot = listen(RATE / 20);
    let side = |ear: Vec2| rms(&shot.iter().map(|frame| frame * ear).collect::<Vec<_>>());
    assert!(side(Vec2::Y) > 1.2 * side(Vec2::X));

    game.0.world_mut().resource_mut::<Options>().volume = 0.0;
    game.0.update();
    assert_clean("stream", &[before, shot, listen(RATE * 4)].concat());
}
