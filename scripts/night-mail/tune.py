"""Synthesises tunes/night_mail.ogg: sixteen bars in F, over the brushes of a slow train.

Whatever rings past the end is added to the start, echoes too, so the loop has no seam.
"""

import subprocess
from pathlib import Path

import numpy as np

RATE = 44100
BEAT_SECONDS = 60 / 96
BARS = 16
FRAMES = round(BARS * 4 * BEAT_SECONDS * RATE)
# The RMS of the whole, in dBFS. It is about that of the game's own tunes.
LEVEL = -30
# How late an off-beat falls, in beats.
SWING = 0.08

# Each chord's bass and upper notes, as MIDI numbers.
CHORDS = {
    "F": (41, [57, 60, 64]),
    "Am": (45, [55, 60, 64]),
    "Bb": (46, [57, 62, 65]),
    "C": (48, [55, 62, 64]),
    "Dm": (50, [57, 60, 65]),
    "Gm": (43, [58, 62, 65]),
}
# Each bar's chord, and its melody as the beat and the note.
SCORE = [
    ("F", [(0, 69), (1, 72), (1.5, 74), (2, 72)]),
    ("Am", [(0, 76), (1.5, 72), (2, 69)]),
    ("Bb", [(0, 74), (1, 77), (1.5, 74), (2, 72), (3, 70)]),
    ("C", [(0, 67), (3, 67)]),
    ("F", [(0, 69), (1, 72), (1.5, 74), (2, 72)]),
    ("Dm", [(0, 77), (1.5, 76), (2, 74), (3, 69)]),
    ("Gm", [(0, 70), (1, 74), (2, 72), (3, 70)]),
    ("C", [(0, 72), (3, 74), (3.5, 76)]),
    ("Bb", [(0, 77), (1.5, 81), (2, 77), (3, 74)]),
    ("Am", [(0, 76), (1.5, 79), (2, 76), (3, 72)]),
    ("Gm", [(0, 74), (1, 77), (1.5, 74), (2, 70)]),
    ("Dm", [(0, 69), (2.5, 72), (3, 74)]),
    ("Bb", [(0, 77), (1, 74), (2, 72), (3, 70)]),
    ("C", [(0, 67), (1.5, 69), (2, 72), (3, 67)]),
    ("F", [(0, 65)]),
    ("C", [(2, 64), (3, 67)]),
]

random = np.random.default_rng(7)
mix = np.zeros((2, FRAMES))


def envelope(seconds, attack, decay):
    """The time of each frame, and a gain that starts and ends at 0."""
    time = np.arange(round(seconds * RATE)) / RATE
    ease = lambda share: np.sin(np.clip(share, 0, 1) * np.pi / 2) ** 2
    return time, ease(time / attack) * np.exp(-time / decay) * ease((seconds - time) / (seconds * 0.3))


def tone(note, seconds, attack, decay, partials):
    """Each partial is a multiple of the pitch, and a height. The higher ones die sooner."""
    time, gain = envelope(seconds, attack, decay)
    phase = 2 * np.pi * 440 * 2 ** ((note - 69) / 12) * time
    return gain * sum(high * np.sin(phase * times) * np.exp(-time * (times - 1) / decay / 2) for times, high in partials)


def noise(frames, lowest, highest):
    hertz = np.fft.rfftfreq(frames, 1 / RATE)
    band = hertz**2 / (hertz**2 + lowest**2) / (1 + (hertz / highest) ** 4)
    return np.fft.irfft(np.fft.rfft(random.standard_normal(frames)) * band, frames)


def play(wave, beat, volume, pan=0.0):
    start = round((beat + SWING * (beat % 1 == 0.5)) * BEAT_SECONDS * RATE)
    mix[:, (start + np.arange(len(wave))) % FRAMES] += np.outer(np.sqrt([1 - pan, 1 + pan]), wave * volume)


for bar, (chord, melody) in enumerate(SCORE):
    start, (root, notes) = bar * 4, CHORDS[chord]
    for beat, note in melody:
        bell = tone(note, 2.6, 0.006, 0.75, [(1, 1), (2, 0.22), (4, 0.1)])
        play(bell, start + beat, random.uniform(0.27, 0.32), 0.15)
    for beat, note in [(0, root), (2, root + 7)]:
        play(tone(note, 1.3, 0.015, 0.8, [(1, 1), (2, 0.45), (3, 0.16)]), start + beat, 0.26)
    for note in notes:
        for detune, pan in [(-0.05, -0.7), (0.05, 0.7)]:
            play(tone(note + detune, 3.6, 0.9, 9, [(1, 1), (2, 0.25), (3, 0.08)]), start - 0.4, 0.04, pan)
        for beat, volume in [(1, 0.085), (2.5, 0.065)]:
            keys = tone(note, 1.0, 0.008, 0.4, [(1, 1), (2, 0.4), (3, 0.14)])
            play(keys, start + beat, volume, -0.35)
    for eighth, volume in enumerate([0.05, 0.03, 0.09, 0.04] * 2):
        time, gain = envelope(0.22, 0.014, 0.055)
        play(noise(len(time), 900, 3200) * gain, start + eighth / 2, volume, 0.3)

time, gain = envelope(2.8, 0.04, 0.45)
for side in mix:
    hall = noise(len(time), 200, 2600) * gain
    side += 0.16 * np.fft.irfft(np.fft.rfft(side) * np.fft.rfft(hall / np.linalg.norm(hall), FRAMES), FRAMES)

mix *= 10 ** (LEVEL / 20) / np.sqrt(np.mean(mix**2))
tune = Path(__file__).resolve().parents[2] / "examples/mods/night_mail/tunes/night_mail.ogg"
command = ["oggenc", "--quiet", "--raw", "--raw-rate", str(RATE), "--quality", "3", "--serial", "1", "-o", tune, "-"]
subprocess.run(command, input=np.round(mix.T * 32767).astype("<i2").tobytes(), check=True)
