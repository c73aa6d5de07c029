//! On Auto, trades the 3D picture's pixels for frames when a machine cannot keep up.

/// Seconds. Frames slower than the first make the picture coarser, and those quicker than the second finer. One notch
/// cannot cross that gap, and a display that waits to show 30 frames a second is within it.
const SLOW: f32 = 1.0 / 28.0;
const QUICK: f32 = 1.0 / 42.0;
/// Each notch multiplies the width and the height by this.
const NOTCH: f32 = 0.85;
/// No notch makes the picture fewer pixels high than this.
const FEWEST_ROWS: f32 = 280.0;
/// Each choice is made on the median of at least this many seconds and frames, so a stall moves nothing.
const SAMPLE: (f32, usize) = (1.0, 5);
/// Frames within this factor of each other take the same time.
const SAME: f32 = 1.1;

/// How far the picture has been scaled down from the preset's.
#[derive(Debug, Default)]
pub(super) struct Resolution {
    notches: i32,
    /// Seconds that each frame since the last choice took.
    frames: Vec<f32>,
    /// Seconds that a frame took before the first notch.
    at_full: f32,
    /// The same, if every notch then gained nothing, because pixels are not what is slow.
    in_vain: f32,
}

impl Resolution {
    /// What to multiply the preset's scale by.
    pub fn scale(&self) -> f32 {
        bevy::math::ops::powf(NOTCH, self.notches as f32)
    }

    /// Counts a frame of a picture that the preset makes so many pixels high.
    pub fn note_frame(&mut self, seconds: f32, rows: f32) {
        self.frames.push(seconds);
        if self.frames.iter().sum::<f32>() < SAMPLE.0 || self.frames.len() < SAMPLE.1 {
            return;
        }
        self.frames.sort_by(f32::total_cmp);
        let usual = self.frames[self.frames.len() / 2];
        self.frames.clear();
        let (is_slow, rows) = (usual > SLOW.max(self.in_vain * SAME), rows * self.scale());
        if self.notches == 0 {
            self.at_full = usual;
        }
        if usual < QUICK || rows < FEWEST_ROWS {
            (self.notches, self.in_vain) = ((self.notches - 1).max(0), 0.0);
        } else if is_slow && rows * NOTCH >= FEWEST_ROWS {
            self.notches += 1;
        } else if is_slow && usual * SAME > self.at_full {
            (self.notches, self.in_vain) = (0, usual);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The notches in each frame of half a minute, on a machine where a frame costs so many milliseconds, and so many
    /// more for a whole picture.
    fn play(resolution: &mut Resolution, fixed: f32, pixels: f32) -> Vec<i32> {
        let (mut notches, mut played) = (Vec::new(), 0.0);
        while played < 30.0 {
            let stall = if notches.len() % 50 == 0 { 0.4 } else { 0.0 };
            let seconds = (fixed + pixels * resolution.scale() * resolution.scale()) / 1000.0 + stall;
            resolution.note_frame(seconds, 720.0);
            notches.push(resolution.notches);
            played += seconds;
        }
        notches
    }

    fn settled(notches: &[i32]) -> i32 {
        let late = &notches[notches.len() / 2..];
        assert!(late.iter().all(|it| *it == late[0]), "it hunts: {late:?}");
        late[0]
    }

    #[test]
    fn a_quick_machine_keeps_every_pixel_through_stalls() {
        assert!(play(&mut Resolution::default(), 5.0, 28.0).iter().all(|notches| *notches == 0));
    }

    #[test]
    fn a_slow_machine_gives_up_only_what_it_must_and_takes_it_back() {
        let mut resolution = Resolution::default();
        assert_eq!(settled(&play(&mut resolution, 10.0, 60.0)), 3);
        assert_eq!(settled(&play(&mut resolution, 10.0, 600.0)), 5);
        assert!(resolution.scale() * 720.0 >= FEWEST_ROWS);
        assert_eq!(settled(&play(&mut resolution, 5.0, 10.0)), 0);
    }

    #[test]
    fn the_picture_is_left_sharp_when_pixels_are_not_what_is_slow() {
        assert_eq!(settled(&play(&mut Resolution::default(), 50.0, 2.0)), 0);
    }
}
