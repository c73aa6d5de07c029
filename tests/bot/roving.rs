//! Using sites, and racing.

use super::Bot;
use bevy::math::Vec3;
use farhaul_content::Action;
use farhaul_core::Mark;
use farhaul_planet::Landed;

impl Bot {
    /// Drives to the nearest site that has this mark, and uses it.
    pub fn use_site(&mut self, mark: &Mark) -> bool {
        self.finish_business();
        let (here, is_it) = (self.rover().position, |name: &str| *mark == Mark::Named(name.into()));
        let sites =
            self.get::<Landed>().surface().sites.iter().filter(|site| is_it(&site.id) || is_it(site.kind.as_str()));
        let nearest = sites.min_by_key(|site| site.position.distance(here) as u32);
        let Some((goal, reach)) = nearest.map(|site| (site.position, site.model.radius + 4.0)) else { return false };
        // It eases off after a mishap, and takes ice gently.
        let pace = 15.0 * self.get::<Landed>().surface().kind.grip.min(1.0) / (1.0 + 0.3 * (self.mishaps % 4) as f32);
        self.mishaps += 1;
        let credits = self.credits();
        // A saved game may be in the middle of a race.
        if self.get::<Landed>().next_gate().is_none() && !self.begin_at(goal, reach, pace) {
            return false;
        }
        let is_race = self.get::<Landed>().next_gate().is_some();
        while let Some(gate) = self.get::<Landed>().next_gate() {
            self.drive_toward(gate, pace, 20 * 60, |game| game.get::<Landed>().next_gate() != Some(gate));
        }
        self.wait(5, |game| game.offer().is_none_or(|(text, _)| !text.ends_with('%')));
        self.think(1.0);
        self.converse();
        if !is_race || self.credits() > credits {
            self.mishaps = 0;
        }
        true
    }

    fn begin_at(&mut self, goal: Vec3, reach: f32, pace: f32) -> bool {
        for (reach, pace) in [(reach + 8.0, pace.min(11.0)), (reach, 3.0)] {
            if !self.drive_toward(goal, pace, 2 * 60 * 60, |game| game.rover().position.distance(goal) < reach) {
                self.tap(Action::Recall);
                return false;
            }
        }
        self.hold(&[Action::Thrust, Action::Brake], 40);
        if self.offer().is_none_or(|(_, is_ready)| !is_ready) {
            return false;
        }
        self.tap(Action::Interact);
        true
    }
}
