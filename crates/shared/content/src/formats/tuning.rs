//! config/tuning.ron: the numbers that belong to no one ship, station or planet.

use crate::{Culture, Difficulty, FrontierTuning, Load, Rover, Scene, Span, Weapon};
use farhaul_loader::{Id, record};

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
        /// Prices.
        market: MarketTuning,
        /// Contracts, shops and standing.
        career: CareerTuning,
        /// Pirates and patrols.
        danger: DangerTuning,
        /// Crates, and deliveries by hand.
        haul: HaulTuning = HaulTuning::default(),
        /// Lanes and the dark.
        frontier: FrontierTuning = FrontierTuning::default(),
        /// Building, villages and the company.
        holdings: crate::HoldingsTuning = crate::HoldingsTuning::default(),
    }
}

record! {
    /// A crate's condition runs from 1 for whole to 0 for ruined. Each loss is multiplied by the commodity's trait.
    HaulTuning with defaults {
        /// The m/s of a knock on a planet that does no harm.
        harmless_knock: f32 [0, 20] = 2.0,
        /// Condition lost for each m/s beyond that.
        knock_loss: f32 [0, 1] = 0.04,
        /// The m/s of a knock that sets off the most volatile crate. Others take more.
        setting_off: f32 [1, 50] = 5.5,
        /// Condition lost in a minute of daylight.
        melt_loss: f32 [0, 10] = 0.055,
        /// Condition lost in a second in water.
        soak_loss: f32 [0, 10] = 0.06,
        /// Condition that what is live loses in a second in the air.
        fright_loss: f32 [0, 10] = 0.09,
        /// Condition that anything loses in a second in lava.
        burn_loss: f32 [0, 10] = 0.2,
        /// The share of its condition that a sealed crate loses by being left behind, and sent after the ship.
        left_behind_loss: f32 [0, 1] = 0.5,
        /// Condition lost in space for each point of damage from a collision, and from a hit that gets past the shield.
        damage_loss: f32 [0, 1] = 0.006,
        /// Points of such damage at once that set off one volatile crate.
        detonation: f32 [1, 1000] = 14.0,
        /// Condition lost in a second at a sun's edge, fading to none two of its radii away.
        sun_loss: f32 [0, 10] = 0.05,
        /// The condition that is paid for as whole.
        fair_wear: f32 [0.5, 1] = 0.95,
        /// The share of the price that a market on a planet with a `landscape` keeps for fetching a crate from the ship.
        cartage: f32 [0, 1] = 0.12,
        /// The share that each of a cargo's traits adds to a contract's pay.
        trait_pay: f32 [0, 2] = 0.12,
        /// The share that a last mile by rover adds, and that each crate above the first rover's sides adds.
        last_mile_pay: f32 [0, 2] = 0.2,
        /// See `last_mile_pay`.
        stack_pay: f32 [0, 1] = 0.03,
        /// The share of the pay that a kept promise adds, and that a broken one takes.
        promise_pay: f32 [0, 5] = 0.6,
        /// See `promise_pay`.
        broken_promise: f32 [0, 1] = 0.1,
        /// Seconds that a promise allows: for each 1,000 units, for each call at a station, and for each last mile.
        promise_per_km: f32 [0, 100] = 0.5,
        /// See `promise_per_km`.
        promise_per_call: f32 [0, 1000] = 50.0,
        /// See `promise_per_km`.
        promise_per_drive: f32 [0, 1000] = 90.0,
        /// A courier's ranks, from the first.
        ranks: Vec<Rank> [1, 20] = vec![Rank { name: "Courier".into(), clean: 0, pay: 1.0 }],
    }
}

record! {
    /// A courier's rank.
    Rank {
        /// Shown to players.
        name: String,
        /// Deliveries that must have arrived whole, and no later than was promised.
        clean: u32,
        /// Multiplies the pay of contracts that are `by_hand`.
        pay: f32 [0.1, 20] = 1.0,
    }
}

impl HaulTuning {
    /// The index of the rank that so many clean deliveries have earned.
    pub fn rank_for(&self, clean: u32) -> usize {
        self.ranks.iter().rposition(|rank| rank.clean <= clean).unwrap_or(0)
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
        /// For a new game.
        difficulty: Id<Difficulty>,
        /// The scene that a new game starts in.
        scene: Id<Scene>,
        /// The scene that lives behind the title screen.
        title_scene: Id<Scene>,
        /// What crates are towed in.
        pod: Id<Load> = Id::new("pod"),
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
        /// The most credits that it costs, before the difficulty's `fee`.
        dearest_tow: u32 [0, 1000000000] = 4000,
        /// Damage that breaks a rock, for each unit of its radius.
        rock_strength: f32 [0.001, 1000],
        /// The radius in units below which a rock crumbles instead of splitting.
        smallest_split: f32 [8, 1000],
        /// Units from which loose cargo is drawn in.
        scoop_range: f32 [0, 2000],
        /// Units within which a pilot can be hailed.
        hail_range: f32 [50, 5000] = 500.0,
        /// Units from a hull within which a tow line can be hooked on.
        hook_range: f32 [50, 2000] = 300.0,
        /// The jerk that snaps a tow line at once. Lesser ones strain it.
        line_strength: f32 [1, 1000] = 9.0,
        /// The share of a gun's heat that it loses in a second.
        gun_cooling: f32 [0.01, 10] = 0.3,
        /// Steps until there is another decoy to drop.
        decoy_steps: u32 [60, 36000] = 1500,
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

record! {
    /// A crate's price is its commodity's, times these.
    MarketTuning {
        /// Where it is made.
        made: f32 [0.1, 1],
        /// Where it is needed.
        needed: f32 [1, 10],
        /// Again, where a planet needs it.
        planet_premium: f32 [1, 10],
        /// The share by which each place's prices stray from that.
        variety: f32 [0, 0.5],
        /// The share above the price that a market sells for, and below it that it buys for.
        spread: f32 [0.005, 0.4],
        /// The share by which each crate bought raises the price, and each sold lowers it.
        slope: f32 [0, 0.1],
        /// Crates in stock when nobody has traded.
        stock: RestingStock,
        /// Steps for stock to come half of the way back to that.
        recovery: u32 [1, 10000000],
        /// Crates that a visiting trader sells, and buys.
        trader_load: Span [0, 100],
        /// Units within which the prices of markets on the map are known.
        news_range: f32 [0, 200000],
    }
}

record! {
    /// Crates of a commodity in stock when nobody has traded.
    RestingStock {
        /// Where it is made.
        made: u32 [0, 1000],
        /// Where it is neither made nor needed.
        usual: u32 [0, 1000],
        /// Where it is needed.
        needed: u32 [0, 1000],
    }
}

record! {
    /// Standing runs from -100 to 100, and starts at 0.
    CareerTuning {
        /// Contracts on a board.
        offers: u32 [0, 20],
        /// Steps until a board has new ones.
        board_steps: u32 [60, 10000000],
        /// How many the player may have at once.
        most_contracts: u32 [1, 20],
        /// The share that each degree of danger adds to a contract's pay, and to the price of what is needed.
        danger_pay: f32 [0, 2],
        /// The share of its price that a part or hull is traded in for.
        resale: f32 [0, 0.8],
        /// Credits to mend one point of hull.
        repair_price: f32 [0, 1000],
        /// The share that a standing of 100 takes off an outfitter's prices. It halves a market's spread too.
        standing_discount: f32 [0, 0.2],
        /// Standing for finishing a contract.
        contract_standing: f32 [0, 100],
        /// Standing for dropping one.
        drop_standing: f32 [-100, 0],
        /// Standing with the nearest station's culture for destroying a pirate.
        victory_standing: f32 [0, 100],
        /// Standing for each shot that hits a trader or a patrol.
        assault_standing: f32 [-100, 0],
        /// At this standing or less, markets and outfitters refuse the player and patrols attack.
        outlaw_standing: f32 [-100, -1],
        /// Steps between autosaves.
        autosave_steps: u32 [600, 10000000],
    }
}

record! {
    /// Home is where the scene starts.
    DangerTuning {
        /// Units from home within which nobody attacks the player.
        home_radius: f32 [0, 1000000],
        /// Units beyond that for each degree of danger.
        danger_step: f32 [1000, 1000000],
        /// The highest degree.
        most_danger: f32 [0, 100],
        /// Steps of flight beyond home between encounters.
        encounter_steps: Span [60, 1000000],
        /// Units within which a fighter notices a foe.
        sight: f32 [100, 20000],
        /// Units beyond which it gives up.
        leash: f32 [4500, 40000],
    }
}
