//! Carries sound from the game's thread to the device's.

use crate::mixer::{Mix, Mixer};
use crate::synth::{BLOCK, Block, RATE, SILENCE};
use crate::voices::Note;
use bevy::prelude::*;
use farhaul_content::Content;
use farhaul_math::Rand;
use rodio::{ChannelCount, SampleRate, Source};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Notes beyond this many are dropped. With no device, nothing ever collects them.
pub(crate) const MOST_WAITING: usize = 64;
const STEREO: ChannelCount = ChannelCount::new(2).unwrap();
const SAMPLE_RATE: SampleRate = SampleRate::new(RATE).unwrap();

/// What the mixer has yet to collect.
#[derive(Default)]
pub(crate) struct Mail {
    /// Only the newest matters.
    pub mix: Option<Mix>,
    pub notes: Vec<Note>,
}

/// The one thing that the two threads share.
#[derive(Resource, Clone, Default)]
pub(crate) struct Mailbox(Arc<Mutex<Mail>>);

impl Mailbox {
    pub fn set(&self, mix: Mix) {
        self.open().mix = Some(mix);
    }

    pub fn play(&self, note: Note) {
        let mut mail = self.open();
        if mail.notes.len() < MOST_WAITING {
            mail.notes.push(note);
        }
    }

    /// Empties it. The device must never wait, so this finds nothing while the game is writing.
    pub fn collect(&self) -> Mail {
        self.0.try_lock().map(|mut mail| std::mem::take(&mut *mail)).unwrap_or_default()
    }

    fn open(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Makes a stream for each device that is opened.
pub(crate) struct Speaker {
    pub mailbox: Mailbox,
    content: Arc<Content>,
    blocks: Arc<AtomicU64>,
}

impl Speaker {
    pub fn new(content: Arc<Content>) -> Self {
        Self { mailbox: Mailbox::default(), content, blocks: default() }
    }

    pub fn stream(&self) -> Stream {
        // Whatever waited through a silence is too old to play.
        self.mailbox.open().notes.clear();
        // It starts muted, so that nothing is heard before the player's own volume has arrived.
        let mixer = Mixer::new(Mix { volume: 0.0, ..Mix::new(self.content.clone()) }, Rand::xorshift_from_clock());
        Stream { mailbox: self.mailbox.clone(), mixer, block: SILENCE, sent: 0, blocks: self.blocks.clone() }
    }

    /// How many blocks devices have taken.
    pub fn blocks_taken(&self) -> u64 {
        self.blocks.load(Ordering::Relaxed)
    }
}

/// The mixer's samples, left and right in turn.
pub(crate) struct Stream {
    mailbox: Mailbox,
    mixer: Mixer,
    block: Block,
    /// Samples of the block that have gone.
    sent: usize,
    blocks: Arc<AtomicU64>,
}

impl Stream {
    fn refill(&mut self) {
        let Mail { mix, notes } = self.mailbox.collect();
        if let Some(mix) = mix {
            self.mixer.set(mix);
        }
        notes.into_iter().for_each(|note| self.mixer.play(note));
        (self.block, self.sent) = (self.mixer.next_block(), 0);
        self.blocks.fetch_add(1, Ordering::Relaxed);
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.sent == BLOCK * 2 {
            self.refill();
        }
        let sample = self.block[self.sent / 2][self.sent % 2];
        self.sent += 1;
        Some(sample)
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        SAMPLE_RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
