//! Keeps the sound playing on the system's present device, as headphones come and go.
//!
//! Bevy opens a device once and never again, so the game opens its own.

use crate::output::{Speaker, Stream};
use bevy::audio::AudioPlugin;
use bevy::prelude::*;
use bevy::winit::WinitPlugin;
use farhaul_core::Catalog;
use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, StreamError};
use rodio::{DeviceSinkBuilder, MixerDeviceSink};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Between one look at the device and the next. One that takes nothing for so long has gone.
const LOOK: Duration = Duration::from_secs(1);
/// The most looks between tries at a device that will not open. ALSA prints a page of complaints for each try.
const LONGEST_WAIT: u32 = 64;
/// How long to rest after an error.
const ERROR_REST: Duration = Duration::from_millis(50);

pub(crate) fn plugin(app: &mut App) {
    let speaker = Speaker::new(app.world().resource::<Catalog>().0.clone());
    app.insert_resource(speaker.mailbox.clone());
    if app.is_plugin_added::<AudioPlugin>() || app.is_plugin_added::<WinitPlugin>() {
        app.insert_resource(keep_playing(speaker));
    }
}

/// The sound stops when this is dropped.
#[derive(Resource)]
struct Playing {
    _alive: mpsc::Sender<()>,
}

/// Opening a device can take a long time, so it has a thread of its own.
fn keep_playing(speaker: Speaker) -> Playing {
    let (_alive, game) = mpsc::channel();
    thread::spawn(move || {
        let mut keeper = Keeper::new(speaker);
        loop {
            let usual = cpal::default_host().default_output_device().and_then(|device| device.id().ok());
            keeper.look(usual.map(|id| id.to_string()), open);
            if game.recv_timeout(LOOK) != Err(RecvTimeoutError::Timeout) {
                break;
            }
        }
    });
    Playing { _alive }
}

fn open(stream: Stream) -> Option<MixerDeviceSink> {
    // ALSA reports a lost device in a tight loop, until it is closed.
    let rest = |error: StreamError| {
        if !matches!(error, StreamError::BufferUnderrun) {
            thread::sleep(ERROR_REST);
        }
    };
    let usual =
        DeviceSinkBuilder::from_default_device().and_then(|it| it.with_error_callback(rest).open_sink_or_fallback());
    let mut sink = usual.or_else(|_| DeviceSinkBuilder::open_default_sink()).ok()?;
    sink.log_on_drop(false);
    sink.mixer().add(stream);
    Some(sink)
}

/// Decides when to open a device. A `D` plays for as long as it is kept.
struct Keeper<D> {
    speaker: Speaker,
    device: Option<D>,
    /// As they were at the last look.
    usual: Option<String>,
    blocks: u64,
    /// Looks since a device was last heard to play.
    silent: u32,
}

impl<D> Keeper<D> {
    fn new(speaker: Speaker) -> Self {
        Self { speaker, device: None, usual: None, blocks: 0, silent: 0 }
    }

    /// `usual` names the system's default device.
    fn look(&mut self, usual: Option<String>, open: impl FnOnce(Stream) -> Option<D>) {
        let has_played = std::mem::replace(&mut self.blocks, self.speaker.blocks_taken()) != self.blocks;
        let has_changed = std::mem::replace(&mut self.usual, usual) != self.usual;
        self.silent = if has_changed {
            1
        } else if has_played {
            0
        } else {
            self.silent + 1
        };
        if self.silent.is_power_of_two() || self.silent > 0 && self.silent.is_multiple_of(LONGEST_WAIT) {
            // Some devices take only one stream at a time.
            self.device = None;
            self.device = open(self.speaker.stream());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::synth::BLOCK;
    use farhaul_content::Content;

    /// The looks at which a device is opened, given its name and whether it works at each.
    fn openings(system: impl Iterator<Item = (&'static str, bool)>) -> Vec<usize> {
        let (mut keeper, mut opened) = (Keeper::new(Speaker::new(Content::load(&[]).unwrap().into())), Vec::new());
        for (look, (name, works)) in system.enumerate() {
            keeper.look(Some(name.into()), |stream| works.then(|| opened.push(look)).map(|()| stream));
            keeper.device = keeper.device.take().filter(|_| works);
            keeper.device.iter_mut().for_each(|stream| _ = stream.nth(2 * BLOCK));
        }
        opened
    }

    #[test]
    fn sound_moves_to_a_new_default_device_and_comes_back_to_one_that_had_gone() {
        let lasting = |name, works, looks| std::iter::repeat_n((name, works), looks);
        assert_eq!(openings(lasting("headphones", true, 5).chain(lasting("speakers", true, 5))), [0, 5]);
        assert_eq!(
            openings(lasting("alsa", true, 5).chain(lasting("alsa", false, 3)).chain(lasting("alsa", true, 9))),
            [0, 9]
        );
        assert_eq!(openings(lasting("alsa", false, 300).chain(lasting("alsa", true, 99))), [319]);
    }
}
