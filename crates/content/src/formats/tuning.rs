//! config/tuning.ron: the numbers that belong to no one ship, station or planet.

use crate::record::record;
use crate::{Culture, Id, Rover, Span, Weapon};

record! {
    /// The rules' numbers, by mode.
    Tuning {
        /// The version of this file's format.
        format: u32 [1, 1] = 1,
        /// What content gets when it names none.
        defaults: Defaults,
        /// Flying.
        space: SpaceTuning,
        /// Other ships.
        traffic: TrafficTuning,
        /// Walking.
        walking: WalkingTuning,
    }
}

record! {
    /// What content gets when it names none.
    Defaults {
        /// For a station.
        culture: Id<Culture>,
        /// For a scene.
        rover: Id<Rover>,
        /// For a ship.
        weapon: Id<Weapon>,
    }
}

record! {
    /// Speeds are units a step.
    SpaceTuning {
        /// Units between a hull and a place's edge within which it can dock or land.
        dock_range: f32 [60, 1000],
        /// The share of `max_velocity` below which it can.
        dock_speed: f32 [0.1, 1],
        /// Steps for the cruise drive to spool up.
        spool_steps: u32 [1, 6000],
        /// Steps for it to ease back.
        ease_steps: u32 [1, 120],
        /// Units from a place's edge within which it drops out.
        cruise_clearance: f32 [0, 5000],
        /// The share of their closing speed that bodies bounce apart with.
        bounce: f32 [0, 1],
        /// Tonnes in 1,000 square units of rock.
        rock_density: f32 [0.01, 1000],
        /// The change of speed in a collision that does no damage.
        harmless_impact: f32 [0, 100],
        /// Damage for each unit a step beyond that.
        impact_damage: f32 [0, 1000],
        /// Damage a step at a sun's edge, fading to none half its radius away.
        sun_damage: f32 [0, 100],
        /// Steps after a hit until shields recover.
        shield_delay: u32 [0, 36000],
        /// The share of a shield that recovers each step.
        shield_recovery: f32 [0, 1],
        /// The share of your credits that a tow costs after a wreck.
        tow_fee: f32 [0, 1],
        /// Damage that breaks a rock, for each unit of its radius.
        rock_strength: f32 [0.001, 1000],
        /// The radius in units below which a rock crumbles instead of splitting.
        smallest_split: f32 [8, 1000],
        /// Units from which loose cargo is drawn in.
        scoop_range: f32 [0, 2000],
        /// Units from which a place is put on the map.
        sensor_range: f32 [0, 36000],
        /// The share of sectors that have a star system.
        system_chance: f32 [0, 1],
    }
}

record! {
    /// Traders near the player.
    TrafficTuning {
        /// How many there are at once.
        traders: u32 [0, 64],
        /// Steps that one stays docked.
        stay: Span [1, 100000],
    }
}

record! {
    /// Speeds are units a step.
    WalkingTuning {
        /// The player's speed.
        walk: f32 [0.1, 20],
        /// The player's speed when running.
        run: f32 [0.1, 20],
        /// The speed of workers and visiting pilots.
        errand: f32 [0.1, 20],
        /// The speed of wanderers.
        wander: f32 [0.1, 20],
        /// Units within which a wanderer picks a target.
        wander_reach: f32 [1, 1000],
        /// Steps between one target and the next.
        wander_pause: Span [1, 36000],
        /// Units within which people can talk.
        talk_range: f32 [20, 500],
        /// Steps between overheard remarks.
        chatter_pause: Span [60, 100000],
    }
}
