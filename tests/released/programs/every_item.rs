//! Names every item that was public in 0.1.0, with its methods and constants, and takes apart every struct and enum.
//! A pattern has `..` or `_` only where 0.1.0 asked for one, so it fails if a closed type grows.

mod app {
    use farhaul::{SimulationPlugins, ViewPlugins, headless, run, windowed};

    fn members() {
        let _ = |SimulationPlugins: SimulationPlugins| ();
        let _ = |ViewPlugins: ViewPlugins| ();
    }
}

mod audio {
    use farhaul_audio::{SoundPlugin, write_wavs};

    fn members() {
        let _ = |SoundPlugin: SoundPlugin| ();
    }
}

mod career {
    use farhaul_career::{CareerPlugin};

    fn members() {
        let _ = |CareerPlugin: CareerPlugin| ();
    }
}

mod combat {
    use farhaul_combat::{CombatPlugin, CombatViewPlugin};

    fn members() {
        let _ = |CombatPlugin: CombatPlugin| ();
        let _ = |CombatViewPlugin: CombatViewPlugin| ();
    }
}

mod content {
    use farhaul_content::{
        Action, Activity, Band, Belt, Building, CareerTuning, Character, Commodity, Condition, Content, Contract,
        Coordinates, Culture, DangerTuning, Deed, Defaults, Derelict, Diagnostic, Diagnostics, Dialogue, DialogueNode,
        Difficulty, Effect, FORMAT_VERSION, Fighter, Figure, Fittings, Flight, Form, Furnishing, Graphics, Handling,
        Id, KeyName, Keys, Kind, Land, Layout, Leg, Liquid, Livery, Manifest, MarketTuning, Meeting, Mission, ModInfo,
        ModState, Model, Names, NewMod, Occasion, Pacing, PadButton, Paint, Part, Passband, Person, PlaceId,
        PlacedProp, PlacedSite, Placement, Planet, PlanetKind, Prop, Purpose, Region, Reply, RestingStock, Rgb, Room,
        RoomShape, RoomStyle, Routine, Rover, Rumour, SafeColors, Sale, Scatter, Scene, Sea, Settings, Severity, Shape,
        Ship, Shop, Side, Site, SitePlacement, Sky, Slot, Solid, Sound, SoundFilter, SoundLayer, Sources, SpaceTuning,
        Span, Stage, Start, Stat, Station, Subject, Sun, Surface, Tactic, Theme, Trade, TrafficTuning, Tune, TuneVoice,
        Tuning, Upgrade, Versions, WalkingTuning, Wave, Weapon, Wobble, decode_text, export_base, fill, parse_ron,
        read_text, write_new_mod,
    };

    fn members() {
        let _ = |it: Action| match it {
            Action::Thrust => (), Action::Brake => (), Action::TurnLeft => (), Action::TurnRight => (),
            Action::Cruise => (), Action::Fire => (), Action::Autopilot => (), Action::NextTarget => (),
            Action::Jettison => (), Action::Boost => (), Action::Jump => (), Action::Recall => (),
            Action::Interact => (), Action::Up => (), Action::Down => (), Action::Left => (), Action::Right => (),
            Action::Run => (), Action::Back => (), Action::Map => (), Action::Journal => (), Action::Pause => (),
            Action::QuickSave => (), Action::MenuUp => (), Action::MenuDown => (), Action::MenuLeft => (),
            Action::MenuRight => (), Action::Confirm => (), Action::NextTab => (), Action::Inspect => (),
            Action::Figures => (), Action::ZoomIn => (), Action::ZoomOut => (), Action::OrbitLeft => (),
            Action::OrbitRight => (), _ => (),
        };
        let _ = (Action::NAMED, Action::name, Action::works_menus, Action::clashes_with);
        let _ = |it: Activity| match it {
            Activity::Visit => (), Activity::Collect(_) => (), Activity::Light(_) => (), Activity::Race(_) => (),
            _ => (),
        };
        let _ = |Band { up_to: _, color: _, .. }: Band| ();
        let _ = |Belt {
            name: _, weight: _, density: _, width: _, size: _, drift: _, color: _, ores: _, richness: _, ..
        }: Belt| ();
        let _ = |Building { shape: _, color: _, .. }: Building| ();
        let _ = |CareerTuning {
            offers: _, board_steps: _, most_contracts: _, danger_pay: _, resale: _, repair_price: _,
            standing_discount: _, contract_standing: _, drop_standing: _, victory_standing: _, assault_standing: _,
            outlaw_standing: _, autosave_steps: _, ..
        }: CareerTuning| ();
        let _ = |Character { name: _, title: _, coat: _, .. }: Character| ();
        let _ = |Commodity { name: _, color: _, price: _, sealed: _, .. }: Commodity| ();
        let _ = |it: Condition| match it {
            Condition::Always => (), Condition::Not(_) => (), Condition::All(_) => (), Condition::Any(_) => (),
            Condition::Flag(_) => (), Condition::Credits(_) => (), Condition::Carrying(_, _) => (),
            Condition::Room(_) => (), Condition::HasGoods => (), Condition::Damaged => (),
            Condition::Standing(_, _) => (), Condition::ShipWorth(_) => (), Condition::InSpace => (),
            Condition::At(_) => (), Condition::Stage(_, _) => (), Condition::Done(_) => (),
            Condition::Available(_) => (), Condition::Arrived => (), Condition::Used => (), Condition::Cleared => (),
            Condition::Did(_, _) => (), _ => (),
        };
        let _ = (Condition::parts,);
        let _ = |Content { settings: _, keys: _, theme: _, tuning: _, .. }: Content| ();
        let _ = (
            Content::warnings, Content::mods, Content::digest, Content::text, Content::say, Content::shader,
            Content::load, Content::load_embedded, Content::overlay_settings, Content::overlay_keys,
        );
        let _ = |Contract {
            name: _, title: _, about: _, copies: _, standing: _, cargo: _, crates: _, reach: _, legs: _, pay: _,
            pay_per_km: _, pay_per_crate: _, ..
        }: Contract| ();
        let _ = |Coordinates { latitude: _, longitude: _, .. }: Coordinates| ();
        let _ = (Coordinates::direction,);
        let _ = |Culture {
            name: _, weight: _, livery: _, exterior: _, wall: _, floor: _, room_shape: _, layouts: _, rooms: _,
            coats: _, station_names: _, people_names: _, small_talk: _, trade: _, chatter: _, rumours: _, ..
        }: Culture| ();
        let _ = |DangerTuning {
            home_radius: _, danger_step: _, most_danger: _, encounter_steps: _, sight: _, leash: _, ..
        }: DangerTuning| ();
        let _ = |it: Deed| match it {
            Deed::Hold(_) => (), Deed::Scoop(_) => (), Deed::Buy => (), Deed::Sell => (), Deed::Refit => (),
            Deed::Contract => (), Deed::Victory => (), _ => (),
        };
        let _ = |Defaults {
            culture: _, rover: _, weapon: _, difficulty: _, scene: _, title_scene: _, ..
        }: Defaults| ();
        let _ = |Derelict { names: _, weight: _, radius: _, art: _, livery: _, cargo: _, .. }: Derelict| ();
        let _ = |Diagnostic { severity: _, path: _, line: _, column: _, message: _, help: _, .. }: Diagnostic| ();
        let _ = (Diagnostic::is_error,);
        let _ = |Diagnostics(_): Diagnostics| ();
        let _ = |Dialogue { openings: _, nodes: _, .. }: Dialogue| ();
        let _ = (Dialogue::node,);
        let _ = |DialogueNode { id: _, text: _, when: _, effects: _, replies: _, .. }: DialogueNode| ();
        let _ = |Difficulty { name: _, about: _, damage: _, pirates: _, fee: _, .. }: Difficulty| ();
        let _ = |it: Effect| match it {
            Effect::Set(_) => (), Effect::Clear(_) => (), Effect::Pay(_) => (), Effect::Charge(_) => (),
            Effect::Give(_, _) => (), Effect::Take(_, _) => (), Effect::Repair => (), Effect::Fit(_) => (),
            Effect::Standing(_, _) => (), Effect::Chart(_) => (), Effect::ChartNearby(_) => (), Effect::Start(_) => (),
            Effect::Open(_) => (), Effect::Radio(_, _) => (), Effect::Call(_, _) => (), Effect::Banner(_, _) => (),
            _ => (),
        };
        let _ = |Fighter {
            name: _, side: _, ship: _, weapon: _, livery: _, tactic: _, toughness: _, damage: _, nerve: _, danger: _,
            copies: _, pack: _, bounty: _, loot: _, hails: _, ..
        }: Fighter| ();
        let _ = |it: Figure| match it {
            Figure::Bass => (), Figure::Chord => (), Figure::Arpeggio => (), Figure::Melody => (),
        };
        let _ = |Fittings { ship: _, rover: _, upgrades: _, .. }: Fittings| ();
        let _ = (Fittings::new, Fittings::built_ship, Fittings::built_rover, Fittings::worth);
        let _ = |Flight {
            thrust_step: _, max_thrust: _, max_velocity: _, drag: _, turn_rate: _, brake: _, cruise_factor: _, ..
        }: Flight| ();
        let _ = (Flight::braking,);
        let _ = |it: Form| match it { Form::Box => (), Form::Column(_) => (), Form::Ball => (), Form::Dome => () };
        let _ = |Furnishing { prop: _, at: _, heading: _, .. }: Furnishing| ();
        let _ = (Furnishing::new, Furnishing::footprint);
        let _ = |it: Graphics| match it { Graphics::Auto => (), Graphics::Low => (), Graphics::High => () };
        let _ = |it: Handling| match it {
            Handling::Keep => (), Handling::Load => (), Handling::Gather => (), Handling::Unload => (), _ => (),
        };
        let _ = (Id::<farhaul_content::Ship>::as_str,);
        let _ = (KeyName::all, KeyName::code, KeyName::label);
        let _ = |Keys { format: _, bindings: _, gamepad: _, .. }: Keys| ();
        let _ = (Keys::clashes,);
        let _ = |Land { hill_size: _, roughness: _, ridges: _, dunes: _, craters: _, .. }: Land| ();
        let _ = |it: Layout| match it {
            Layout::Ring => (), Layout::Spine => (), Layout::Cluster => (), Layout::HollowRock => (), _ => (),
        };
        let _ = |Leg { text: _, to: _, keeper: _, site: _, cargo: _, foes: _, .. }: Leg| ();
        let _ = |it: Liquid| match it { Liquid::Water => (), Liquid::Lava => (), Liquid::Ice => (), _ => () };
        let _ = |Livery { main: _, trim: _, accent: _, .. }: Livery| ();
        let _ = |Manifest {
            name: _, id: _, version: _, description: _, format: _, needs: _, after: _, before: _, remove: _, ..
        }: Manifest| ();
        let _ = |MarketTuning {
            made: _, needed: _, planet_premium: _, variety: _, spread: _, slope: _, stock: _, recovery: _,
            trader_load: _, news_range: _, ..
        }: MarketTuning| ();
        let _ = |Meeting { who: _, room: _, dialogue: _, .. }: Meeting| ();
        let _ = |Mission { title: _, about: _, reward: _, stages: _, skip: _, .. }: Mission| ();
        let _ = (Mission::new,);
        let _ = |ModInfo {
            id: _, name: _, version: _, description: _, folder: _, installed: _, state: _, ..
        }: ModInfo| ();
        let _ = |it: ModState| match it {
            ModState::Loaded => (), ModState::SwitchedOff => (), ModState::Skipped(_) => (), _ => (),
        };
        let _ = |Model { solids: _, radius: _, .. }: Model| ();
        let _ = |Names { first: _, last: _, .. }: Names| ();
        let _ = (Names::roll,);
        let _ = |NewMod { scene: _, files: _, .. }: NewMod| ();
        let _ = |it: Occasion| match it {
            Occasion::Impact => (), Occasion::Shot => (), Occasion::ShieldHit => (), Occasion::HullHit => (),
            Occasion::Explosion => (), Occasion::Scoop => (), Occasion::Dock => (), Occasion::Launch => (),
            Occasion::Footstep => (), Occasion::Jump => (), Occasion::Info => (), Occasion::Gain => (),
            Occasion::Danger => (), Occasion::Focus => (), Occasion::Choose => (), Occasion::Refuse => (),
            Occasion::Engine => (), Occasion::Cruise => (), Occasion::Motor => (), Occasion::Tyres => (),
            Occasion::Skid => (), Occasion::Flying => (), Occasion::Walking => (), Occasion::Driving => (), _ => (),
        };
        let _ = (Occasion::lasts, Occasion::is_mode);
        let _ = |it: Pacing| match it { Pacing::Smooth => (), Pacing::Steady => () };
        let _ = |it: PadButton| match it {
            PadButton::South => (), PadButton::East => (), PadButton::West => (), PadButton::North => (),
            PadButton::LeftBumper => (), PadButton::RightBumper => (), PadButton::LeftTrigger => (),
            PadButton::RightTrigger => (), PadButton::Select => (), PadButton::Start => (), PadButton::LeftThumb => (),
            PadButton::RightThumb => (), PadButton::PadUp => (), PadButton::PadDown => (), PadButton::PadLeft => (),
            PadButton::PadRight => (), PadButton::LeftStickUp => (), PadButton::LeftStickDown => (),
            PadButton::LeftStickLeft => (), PadButton::LeftStickRight => (), PadButton::RightStickUp => (),
            PadButton::RightStickDown => (), PadButton::RightStickLeft => (), PadButton::RightStickRight => (),
            _ => (),
        };
        let _ = (PadButton::ALL, PadButton::label);
        let _ = |it: Paint| match it {
            Paint::Main => (), Paint::Trim => (), Paint::Accent => (), Paint::Fixed(_) => (),
        };
        let _ = (Paint::of,);
        let _ = |Part { shape: _, color: _, shade: _, slope: _, glow: _, mirror: _, repeat: _, .. }: Part| ();
        let _ = |it: Passband| match it { Passband::Low => (), Passband::Band => (), Passband::High => () };
        let _ = |Person {
            name: _, at: _, id: _, title: _, routine: _, service: _, dialogue: _, coat: _, ..
        }: Person| ();
        let _ = (Person::new,);
        let _ = |PlacedProp { model: _, position: _, scale: _, heading: _, color: _ }: PlacedProp| ();
        let _ = (PlacedProp::radius,);
        let _ = |PlacedSite { id: _, name: _, site: _, kind: _, model: _, position: _, gates: _ }: PlacedSite| ();
        let _ = |it: Placement| match it {
            Placement::Station { id: _, at: _ } => (), Placement::Planet { id: _, at: _ } => (),
            Placement::Sun { id: _, at: _, name: _, tag: _ } => (),
            Placement::Belt { id: _, at: _, radius: _, width: _, tag: _ } => (),
            Placement::Derelict { id: _, name: _, tag: _, at: _ } => (), _ => (),
        };
        let _ = (Placement::at, Placement::place_id, Placement::port_id);
        let _ = |Planet {
            name: _, radius: _, gravity: _, relief: _, kind: _, seed: _, pad: _, sites: _, scatter: _, trade: _, ..
        }: Planet| ();
        let _ = (Planet::generate, Planet::kind, Planet::orbital_speed, Planet::radius_in_space);
        let _ = |PlanetKind {
            name: _, weight: _, names: _, radius: _, gravity: _, relief: _, land: _, sea: _, bands: _, props: _,
            sky: _, trade: _, grip: _, softness: _, geysers: _, dust: _, ..
        }: PlanetKind| ();
        let _ = |Prop { footprint: _, art: _, .. }: Prop| ();
        let _ = |it: Purpose| match it {
            Purpose::Passage => (), Purpose::Hall => (), Purpose::Dock => (), Purpose::Market => (),
            Purpose::Contracts => (), Purpose::Outfitter => (), Purpose::Cantina => (), _ => (),
        };
        let _ = (Purpose::SERVICES,);
        let _ = |Region {
            name: _, weight: _, cloud: _, wisp: _, cover: _, stars: _, strays: _, cultures: _, ..
        }: Region| ();
        let _ = |Reply { text: _, when: _, effects: _, goto: _, .. }: Reply| ();
        let _ = |RestingStock { made: _, usual: _, needed: _, .. }: RestingStock| ();
        let _ = |Rgb(_): Rgb| ();
        let _ = |Room { shape: _, name: _, purpose: _, label: _, .. }: Room| ();
        let _ = (Room::new,);
        let _ = |it: RoomShape| match it {
            RoomShape::Square => (), RoomShape::Round => (), RoomShape::Hexagon => (), RoomShape::Jagged => (),
            _ => (),
        };
        let _ = |RoomStyle {
            name: _, floor: _, light: _, feature: _, props: _, keeper: _, dialogue: _, ..
        }: RoomStyle| ();
        let _ = |it: Routine| match it {
            Routine::Wander => (), Routine::Stand => (), Routine::Rounds(_) => (), _ => (),
        };
        let _ = |Rover {
            name: _, model: _, livery: _, wheelbase: _, track: _, axles: _, wheel_radius: _, suspension: _, mass: _,
            crate_mass: _, top_speed: _, reverse_speed: _, acceleration: _, braking: _, grip: _, steering: _, boost: _,
            boost_time: _, boost_recharge: _, jump: _, air_control: _, heat_time: _, sale: _, ..
        }: Rover| ();
        let _ = |Rumour { about: _, text: _, .. }: Rumour| ();
        let _ = |SafeColors { player: _, info: _, gain: _, danger: _, .. }: SafeColors| ();
        let _ = |Sale { price: _, about: _, culture: _, standing: _, .. }: Sale| ();
        let _ = |Scatter { model: _, density: _, grove: _, heights: _, scale: _, colors: _, .. }: Scatter| ();
        let _ = |Scene {
            name: _, about: _, ship: _, start: _, places: _, procedural: _, region: _, rover: _, credits: _,
            missions: _, ..
        }: Scene| ();
        let _ = |Sea { liquid: _, cover: _, color: _, .. }: Sea| ();
        let _ = |Settings {
            format: _, window: _, fullscreen: _, frame_limit: _, ui_scale: _, reduced_motion: _, reduced_flashes: _,
            safe_colors: _, dead_zone: _, pause_unfocused: _, mods_off: _, vsync: _, pacing: _, letterbox: _,
            pixel_snap: _, graphics: _, low_scale: _, volume: _, effects_volume: _, music_volume: _, ..
        }: Settings| ();
        let _ = |it: Severity| match it { Severity::Error => (), Severity::Warning => (), _ => () };
        let _ = |it: Shape| match it {
            Shape::Rect { x: _, y: _, w: _, h: _ } => (), Shape::Circle { x: _, y: _, r: _ } => (),
            Shape::Polygon(_) => (), _ => (),
        };
        let _ = (Shape::polygon,);
        let _ = |Ship {
            name: _, outline: _, flight: _, art: _, livery: _, mass: _, hull: _, shield: _, cargo: _, weapon: _,
            traffic: _, scoop: _, sensors: _, sale: _, ..
        }: Ship| ();
        let _ = (Ship::radius, Ship::gun, Ship::exhaust, Ship::length);
        let _ = |it: Shop| match it { Shop::Market => (), Shop::Contracts => (), Shop::Outfitter => (), _ => () };
        let _ = |it: Side| match it { Side::Pirate => (), Side::Patrol => (), _ => () };
        let _ = |Site {
            name: _, verb: _, model: _, livery: _, activity: _, needs: _, refusal: _, effects: _, message: _, count: _,
            ..
        }: Site| ();
        let _ = |SitePlacement { id: _, site: _, at: _, name: _, .. }: SitePlacement| ();
        let _ = |Sky { horizon: _, dusk: _, haze: _, sun: _, moon: _, day: _, .. }: Sky| ();
        let _ = |it: Slot| match it {
            Slot::Engine => (), Slot::Gun => (), Slot::Armour => (), Slot::Hold => (), Slot::Gear => (),
            Slot::Motor => (), Slot::Wheels => (), _ => (),
        };
        let _ = |Solid { form: _, size: _, at: _, taper: _, tilt: _, color: _, glow: _, .. }: Solid| ();
        let _ = |Sound { on: _, layers: _, volume: _, vary: _, echo: _, reach: _, .. }: Sound| ();
        let _ = |SoundFilter { pass: _, cutoff: _, sweep: _, resonance: _, .. }: SoundFilter| ();
        let _ = |SoundLayer {
            wave: _, pitch: _, sweep: _, volume: _, pan: _, delay: _, attack: _, hold: _, release: _, filter: _,
            wobble: _, ..
        }: SoundLayer| ();
        let _ = (
            Sources::with_mods, Sources::with_installed, Sources::without, Sources::with_base, Sources::load,
            Sources::fingerprint,
        );
        let _ = |SpaceTuning {
            dock_range: _, dock_speed: _, spool_steps: _, ease_steps: _, cruise_clearance: _, bounce: _,
            rock_density: _, harmless_impact: _, impact_damage: _, sun_damage: _, shield_delay: _, shield_recovery: _,
            tow_fee: _, rock_strength: _, smallest_split: _, scoop_range: _, sensor_range: _, system_chance: _, ..
        }: SpaceTuning| ();
        let _ = |Span(_, _): Span| ();
        let _ = (Span::roll, Span::count, Span::holds);
        let _ = |Stage {
            id: _, text: _, when: _, begin: _, place: _, spot: _, keeper: _, meet: _, foes: _, keys: _, until: _,
            effects: _, ..
        }: Stage| ();
        let _ = (Stage::new,);
        let _ = |it: Start| match it {
            Start::Space { at: _, heading: _, velocity: _ } => (), Start::Station { id: _ } => (),
            Start::Planet { id: _, latitude: _, longitude: _, heading: _ } => (), _ => (),
        };
        let _ = |it: Stat| match it {
            Stat::Speed => (), Stat::Thrust => (), Stat::Turn => (), Stat::Cruise => (), Stat::Hull => (),
            Stat::Shield => (), Stat::Cargo => (), Stat::Scoop => (), Stat::Sensors => (), Stat::RoverSpeed => (),
            Stat::Pull => (), Stat::Grip => (), Stat::Jump => (), Stat::Boost => (), Stat::Heat => (), _ => (),
        };
        let _ = |Station {
            name: _, entrance: _, generated: _, rooms: _, size: _, buildings: _, props: _, people: _, culture: _,
            berth: _, radius: _, trade: _, ..
        }: Station| ();
        let _ = (Station::new, Station::has_keeper, Station::floor);
        let _ = |it: Subject| match it {
            Subject::Station => (), Subject::Planet => (), Subject::Sun => (), Subject::Belt => (),
            Subject::Derelict => (), _ => (),
        };
        let _ = |Sun {
            name: _, weight: _, color: _, radius: _, stations: _, planets: _, belts: _, derelict: _, names: _, ..
        }: Sun| ();
        let _ = |Surface { planet: _, kind: _, terrain: _, pad: _, props: _, sites: _, geysers: _, .. }: Surface| ();
        let _ = (
            Surface::PAD_RADIUS, Surface::new, Surface::ramp, Surface::sea_at, Surface::sea_on, Surface::color_of,
            Surface::is_molten, Surface::can_reach, Surface::way,
        );
        let _ = |it: Tactic| match it { Tactic::Chase => (), Tactic::Joust => (), Tactic::Snipe => (), _ => () };
        let _ = |Theme {
            format: _, space: _, panel: _, text: _, quiet: _, player: _, info: _, gain: _, danger: _, safe: _, ..
        }: Theme| ();
        let _ = |Trade { makes: _, needs: _, .. }: Trade| ();
        let _ = |TrafficTuning { traders: _, stay: _, .. }: TrafficTuning| ();
        let _ = |Tune { on: _, tempo: _, root: _, scale: _, chords: _, bar: _, voices: _, .. }: Tune| ();
        let _ = |TuneVoice {
            sound: _, plays: _, octave: _, every: _, hold: _, chance: _, rest: _, volume: _, spread: _, ..
        }: TuneVoice| ();
        let _ = |Tuning {
            format: _, defaults: _, space: _, traffic: _, walking: _, market: _, career: _, danger: _, ..
        }: Tuning| ();
        let _ = |Upgrade { name: _, slot: _, sale: _, changes: _, weapon: _, .. }: Upgrade| ();
        let _ = |WalkingTuning {
            walk: _, run: _, errand: _, wander: _, wander_reach: _, wander_pause: _, talk_range: _, chatter_pause: _,
            ..
        }: WalkingTuning| ();
        let _ = |it: Wave| match it {
            Wave::Sine => (), Wave::Triangle => (), Wave::Saw => (), Wave::Square => (), Wave::Noise => (),
        };
        let _ = |Weapon {
            name: _, damage: _, reload: _, speed: _, life: _, shots: _, spread: _, swivel: _, homing: _, pierce: _,
            mining: _, color: _, sound: _, ..
        }: Weapon| ();
        let _ = |Wobble { rate: _, pitch: _, volume: _, .. }: Wobble| ();
    }
}

mod vocabulary {
    use farhaul_core::{
        Actions, Age, Armed, Attention, Avatar, Banner, Began, BeganFrom, Body, Catalog, Chart, Clock, Contour,
        Controls, Conversation, CorePlugin, Counter, Course, Cue, Destroyed, Device, Did, DigestApp, DisplayRate, Dock,
        Drive, Facts, GameStart, Gesture, Goal, Gossip, Ground, Happen, Health, Hold, Hull, Hum, Impact, Intent,
        Jettisoned, JobId, Keymap, LARGEST_VIEW, LOOK_AHEAD, Landmark, Launch, Lead, Listing, Logbook, Mark, Mode,
        Notice, Objective, Offer, Options, Order, Origin, Outfit, Parked, Place, PlaceKind, Player, Posting, Presence,
        PreviousPose, Progress, Prompt, Quote, Radio, Refit, Rock, STEPS_PER_SECOND, Section, Service, Setup, SimId,
        SimIds, SimSet, Snapshot, Speech, Standing, StateApp, StationPlan, Streams, Talk, Tone, Traded, Trader,
        Unplayable, Used, Visit, Wallet, Wanted, Wares, Whereabouts, credits_text, distance_text, grouped, lead,
        shared, ship_bundle, state_hash,
    };

    fn members() {
        let _ = (Actions::has, Actions::set, Actions::axis, Actions::iter);
        let _ = |Armed { fighter: _, side: _, culture: _, hostile: _, provoked: _, wanted: _ }: Armed| ();
        let _ = |Attention { on_menu: _, .. }: Attention| ();
        let _ = |Avatar(_): Avatar| ();
        let _ = |Banner(_, _): Banner| ();
        let _ = |Began: Began| ();
        let _ = |Body { position: _, heading: _, velocity: _, spin: _ }: Body| ();
        let _ = (Body::check,);
        let _ = |Catalog(_): Catalog| ();
        let _ = (Chart::mark, Chart::find, Chart::places);
        let _ = |Clock { limit: _, paused: _, nudge: _, .. }: Clock| ();
        let _ = (Clock::steps, Clock::blend, Clock::seconds, Clock::finished);
        let _ = (Contour::corners, Contour::radius);
        let _ = |Controls { gesture: _, .. }: Controls| ();
        let _ = (Controls::hold, Controls::tap, Controls::lean, Controls::given);
        let _ = |Conversation(_): Conversation| ();
        let _ = (CorePlugin::base_game, CorePlugin::with_seed);
        let _ = |Counter(_): Counter| ();
        let _ = |Course { target: _, autopilot: _ }: Course| ();
        let _ = |Cue { occasion: _, strength: _, at: _, sound: _, .. }: Cue| ();
        let _ = (Cue::new, Cue::at, Cue::with_strength);
        let _ = |Destroyed(_): Destroyed| ();
        let _ = |it: Device| match it { Device::Keyboard => (), Device::Gamepad => (), _ => () };
        let _ = |Did(_, _): Did| ();
        let _ = |DisplayRate(_): DisplayRate| ();
        let _ = |Dock { ship: _, place: _ }: Dock| ();
        let _ = |Drive { throttle: _, spool: _, inhibited: _ }: Drive| ();
        let _ = (Drive::apply,);
        let _ = (Facts::hold, Facts::hold_or, Facts::count);
        let _ = |GameStart: GameStart| ();
        let _ = |Gesture { held: _, pressed: _, sticks: _, .. }: Gesture| ();
        let _ = |Goal { job: _, mission: _, index: _, is_contract: _, count: _, foes_left: _ }: Goal| ();
        let _ = (Goal::stage, Goal::is_at, Goal::mark);
        let _ = (Gossip::rumour,);
        let _ = (Ground::surface,);
        let _ = |Happen(_): Happen| ();
        let _ = |Health { shield: _, hull: _, calm: _ }: Health| ();
        let _ = (Health::full, Health::within);
        let _ = (
            Hold::capacity, Hold::used, Hold::room, Hold::count, Hold::paid, Hold::iter, Hold::goods, Hold::add,
            Hold::remove,
        );
        let _ = |Hull(_): Hull| ();
        let _ = |Hum { motor: _, tyres: _, skid: _, .. }: Hum| ();
        let _ = |Impact { ship: _, at: _, jolt: _ }: Impact| ();
        let _ = |Intent { held: _, turn: _, walk: _, .. }: Intent| ();
        let _ = (Intent::holds, Intent::press, Intent::take);
        let _ = |Jettisoned(_): Jettisoned| ();
        let _ = |JobId(_): JobId| ();
        let _ = |Keymap { keys: _, device: _, printed: _, .. }: Keymap| ();
        let _ = (Keymap::labels, Keymap::label);
        let _ = |Landmark(_): Landmark| ();
        let _ = (Landmark::spawn,);
        let _ = |Launch(_): Launch| ();
        let _ = |Lead { place: _, sell: _, profit: _ }: Lead| ();
        let _ = |Listing { service: _, cost: _, fittings: _, refusal: _ }: Listing| ();
        let _ = |it: Mark| match it {
            Mark::Whole => (), Mark::Named(_) => (), Mark::Keeper(_) => (), Mark::Guest(_) => (), _ => (),
        };
        let _ = (Mark::of,);
        let _ = |it: Mode| match it { Mode::Space => (), Mode::Station => (), Mode::Planet => () };
        let _ = |Notice(_, _): Notice| ();
        let _ = |Objective(_): Objective| ();
        let _ = (Objective::wants, Objective::leads_away_from);
        let _ = |Offer { text: _, ready: _ }: Offer| ();
        let _ = |Options { settings: _, software_renderer: _, .. }: Options| ();
        let _ = (Options::is_high,);
        let _ = |it: Order| match it {
            Order::WalkTo(_) => (), Order::SetCourse(_) => (), Order::FlyTo(_) => (), Order::Reply(_) => (),
            Order::Leave => (), Order::Buy(_, _) => (), Order::Sell(_, _) => (), Order::Sign(_) => (),
            Order::Purchase(_) => (), Order::Track(_) => (), Order::Abandon(_) => (), _ => (),
        };
        let _ = |Origin(_): Origin| ();
        let _ = |Parked(_): Parked| ();
        let _ = |Place { id: _, name: _, position: _, radius: _, kind: _, generated: _ }: Place| ();
        let _ = (Place::culture, Place::subject, Place::port, Place::is_solid, Place::gap, Place::aim_from);
        let _ = |it: PlaceKind| match it {
            PlaceKind::Sun(_) => (), PlaceKind::Station(_, _) => (), PlaceKind::Planet(_) => (),
            PlaceKind::Belt(_, _) => (), PlaceKind::Derelict(_) => (), _ => (),
        };
        let _ = |Player: Player| ();
        let _ = |Posting { kind: _, mission: _, distance: _, is_risky: _, refusal: _ }: Posting| ();
        let _ = |Presence { out: _, berth: _ }: Presence| ();
        let _ = (Presence::HIDDEN, Presence::OUT);
        let _ = (PreviousPose::of, PreviousPose::toward);
        let _ = |Progress { flags: _, stages: _, done: _, .. }: Progress| ();
        let _ = |Prompt(_): Prompt| ();
        let _ = |Quote {
            commodity: _, stock: _, buy: _, sell: _, most: _, cost_of_most: _, worth_of_all: _, best: _,
        }: Quote| ();
        let _ = |Radio { name: _, color: _, text: _ }: Radio| ();
        let _ = |Refit(_): Refit| ();
        let _ = |Rock { color: _, ore: _, damage: _ }: Rock| ();
        let _ = (Rock::bundle,);
        let _ = |it: Service| match it {
            Service::Repair => (), Service::Upgrade(_) => (), Service::Remove(_) => (), Service::Ship(_) => (),
            Service::Rover(_) => (), _ => (),
        };
        let _ = |Setup { scene: _, scene_id: _, seed: _, difficulty: _, .. }: Setup| ();
        let _ = (Setup::home, Setup::danger_at);
        let _ = (SimId::number,);
        let _ = (SimIds::next_id,);
        let _ = |it: SimSet| match it {
            SimSet::Input => (), SimSet::Begin => (), SimSet::Dialogue => (), SimSet::Pilots => (),
            SimSet::Flight => (), SimSet::Combat => (), SimSet::Modes => (), SimSet::Walking => (),
            SimSet::Driving => (), SimSet::Streaming => (), SimSet::Career => (), SimSet::End => (), _ => (),
        };
        let _ = (
            Snapshot::new_game, Snapshot::behind_title, Snapshot::take, Snapshot::section, Snapshot::check,
            Snapshot::restore,
        );
        let _ = |Speech { name: _, title: _, text: _, replies: _ }: Speech| ();
        let _ = (Standing::with, Standing::change, Standing::is_outlawed);
        let _ = |it: StationPlan| match it { StationPlan::Authored(_) => (), StationPlan::Generated(_) => () };
        let _ = (Streams::get, Streams::names);
        let _ = |Talk { name: _, title: _, dialogue: _, marks: _ }: Talk| ();
        let _ = |it: Tone| match it { Tone::Info => (), Tone::Gain => (), Tone::Danger => () };
        let _ = |Traded { trader: _, place: _ }: Traded| ();
        let _ = |Trader { name: _, culture: _, livery: _, visit: _ }: Trader| ();
        let _ = |Unplayable { section: _, cause: _, .. }: Unplayable| ();
        let _ = |Used { place: _, marks: _ }: Used| ();
        let _ = |Visit { ashore: _, traded: _, over: _ }: Visit| ();
        let _ = |Wallet { credits: _ }: Wallet| ();
        let _ = |Wanted { job: _, stage: _, foe: _ }: Wanted| ();
        let _ = |it: Wares| match it {
            Wares::Market(_) => (), Wares::Contracts(_) => (), Wares::Outfitter(_) => (), _ => (),
        };
        let _ = (Whereabouts::mode, Whereabouts::place, Whereabouts::last_port);
    }
}

mod draw {
    use farhaul_draw::{
        Burst, Canvas, Column, DrawPlugin, FlatPaint, Fonts, Frame, Gauge, Hint, HudPanel, Ink, Inspector, LIGHT,
        Layer, Lens, Line, Markers, Menu, Orbit, Page, Painter, Palette, Pose, Readout, Response, Row, Screen,
        SpaceCamera, Sparks, Stage, Tag, Tags, ViewSet, Weight, ZoomInput, key_cap, linear, panel, shaded, showing,
    };

    fn members() {
        let _ = |Burst { at: _, count: _, speed: _, flash: _, color: _ }: Burst| ();
        let _ = (
            Canvas::art, Canvas::silhouette, Canvas::ship, Canvas::pointer, Canvas::gem, Canvas::new, Canvas::is_empty,
            Canvas::take_mesh, Canvas::triangle, Canvas::radial, Canvas::outline,
        );
        let _ = |Column(_, _): Column| ();
        let _ = |DrawPlugin: DrawPlugin| ();
        let _ = (FlatPaint::bundle,);
        let _ = (Fonts::sized, Fonts::text);
        let _ = |it: Frame| match it {
            Frame::Sheet => (), Frame::Dialog => (), Frame::Speech => (), Frame::Title => (), _ => (),
        };
        let _ = |Gauge { name: _, share: _, value: _, color: _ }: Gauge| ();
        let _ = (Gauge::percent, Gauge::cargo);
        let _ = (Hint::bound, Hint::bundle);
        let _ = |HudPanel: HudPanel| ();
        let _ = |it: Ink| match it {
            Ink::Text => (), Ink::Quiet => (), Ink::Player => (), Ink::Gain => (), Ink::Danger => (), _ => (),
        };
        let _ = (Inspector::is_on_in,);
        let _ = |it: Layer| match it {
            Layer::Sky => (), Layer::Stars => (), Layer::Places => (), Layer::Trails => (), Layer::Bodies => (),
            Layer::Effects => (), Layer::Cover => (), Layer::Overlay => (), Layer::Map => (), Layer::Menu => (),
            _ => (),
        };
        let _ = (Layer::z,);
        let _ = |Lens { scale: _, visible: _, .. }: Lens| ();
        let _ = (Lens::to_screen, Lens::to_game, Lens::shows);
        let _ = |it: Line| match it {
            Line::Heading(_) => (), Line::Text(_, _) => (), Line::Figure(_, _, _) => (), Line::Picture => (), _ => (),
        };
        let _ = |Markers { painter: _, tags: _, screen: _, palette: _ }: Markers| ();
        let _ = (Markers::caption, Markers::pin, Markers::edge, Markers::dial);
        let _ = (Menu::is_free, Menu::take, Menu::pause, Menu::on_screen, Menu::picture, Menu::show, Menu::ask);
        let _ = |Orbit: Orbit| ();
        let _ = (Orbit::FIELD_OF_VIEW, Orbit::DISTANCE, Orbit::radius, Orbit::sunward, Orbit::edge_tangent);
        let _ = |Page {
            id: _, frame: _, title: _, subtitle: _, corner: _, intro: _, tabs: _, tab: _, columns: _, rows: _,
            opens_on: _, takes_typing: _, is_deaf: _, ..
        }: Page| ();
        let _ = (Painter::on,);
        let _ = |Palette {
            space: _, panel: _, text: _, quiet: _, player: _, info: _, gain: _, danger: _, ..
        }: Palette| ();
        let _ = (Palette::tone,);
        let _ = |Pose { at: _, scale: _, heading: _ }: Pose| ();
        let _ = (Pose::place,);
        let _ = |Readout { title: _, subtitle: _, speed: _, corner: _, gauges: _, hints: _, muted: _, .. }: Readout| ();
        let _ = |it: Response| match it {
            Response::Chose(_, _) => (), Response::Adjusted(_, _) => (), Response::Tab(_) => (),
            Response::Typed(_) => (), Response::Back => (), _ => (),
        };
        let _ = |Row { cells: _, value: _, buttons: _, details: _, .. }: Row| ();
        let _ = |Screen { size: _, cursor: _, letterbox: _, pixel_snap: _, .. }: Screen| ();
        let _ = (Screen::lens, Screen::widest_zoom, Screen::banner_spot, Screen::ui_scale);
        let _ = |SpaceCamera { centre: _, lens: _, zoom: _, .. }: SpaceCamera| ();
        let _ = (SpaceCamera::to_screen, SpaceCamera::sees);
        let _ = (Sparks::emit,);
        let _ = |Stage { waiting: _, .. }: Stage| ();
        let _ = (Stage::place, Stage::mode, Stage::arrival, Stage::globe, Stage::settled_in);
        let _ = |Tag { text: _, at: _, size: _, weight: _, color: _, layer: _ }: Tag| ();
        let _ = (Tag::width,);
        let _ = (Tags::has_room_for,);
        let _ = |it: ViewSet| match it {
            ViewSet::Begin => (), ViewSet::Camera => (), ViewSet::World => (), ViewSet::Overlay => (),
            ViewSet::Menus => (), ViewSet::Screens => (), ViewSet::Page => (), ViewSet::Show => (), _ => (),
        };
        let _ = |it: Weight| match it { Weight::Plain => (), Weight::Bold => () };
        let _ = (ZoomInput::factor,);
    }
}

mod input {
    use farhaul_input::{ControlsPlugin, Touched};

    fn members() {
        let _ = |ControlsPlugin: ControlsPlugin| ();
        let _ = |it: Touched| match it { Touched::Key(_) => (), Touched::Button(_) => (), _ => () };
    }
}

mod math {
    use farhaul_math::{
        Bag, Bounds, CHUNK_SIZE, Chunk, Position, Rand, RandError, TAU, angle_rad, approach, atan2_t, boxes_overlap,
        clamp, closest_on_segment, cos_t, distance, from_angle_rad, glam, heading_toward, inv_lerp, length, lerp, mid,
        mix, mix_text, normalize, nose, point_in_box, ray_to_circle, remap, sgn, sin_t, smoothstep, turn_between,
        turned, wrap,
    };

    fn members() {
        let _ = (Bag::<f32>::new, Bag::<f32>::draw);
        let _ = |Bounds { min: _, max: _ }: Bounds| ();
        let _ = (Bounds::rect, Bounds::centred, Bounds::of_object, Bounds::centre, Bounds::size);
        let _ = |Chunk { x: _, y: _ }: Chunk| ();
        let _ = (Chunk::new, Chunk::corner, Chunk::within, Chunk::around);
        let _ = |Position { chunk: _, offset: _ }: Position| ();
        let _ = (Position::from_units,);
        let _ = (
            Rand::chacha, Rand::xorshift, Rand::chacha_from_clock, Rand::xorshift_from_clock, Rand::reseed,
            Rand::next_u32, Rand::next_u64, Rand::below, Rand::randint, Rand::random, Rand::between, Rand::in_disc,
            Rand::chance, Rand::weighted,
        );
        let _ = |it: RandError| match it {
            RandError::InvertedRange => (), RandError::Empty => (), RandError::NoWeight => (), _ => (),
        };
    }
}

mod menus {
    use farhaul_menus::{MenusPlugin, ReplayBarPlugin};

    fn members() {
        let _ = (MenusPlugin::announcing,);
        let _ = |ReplayBarPlugin: ReplayBarPlugin| ();
    }
}

mod nav {
    use farhaul_nav::{Area, Cell, Floor, Grid, NavMap, Polygon, Search};

    fn members() {
        let _ = (Area::minus, Area::within, Area::grown, Area::outlines, Area::triangles);
        let _ = (
            Floor::new, Floor::rooms, Floor::footprints, Floor::area, Floor::contains, Floor::is_clear, Floor::sees,
            Floor::step,
        );
        let _ = (Grid::size, Grid::cells, Grid::is_free, Grid::connected, Grid::memory);
        let _ = (
            NavMap::new, NavMap::floor, NavMap::grid, NavMap::cell_size, NavMap::centre_of, NavMap::reachable,
            NavMap::nearest_reachable, NavMap::route,
        );
        let _ = (
            Polygon::new, Polygon::rect, Polygon::circle, Polygon::points, Polygon::bounds, Polygon::edges,
            Polygon::signed_area, Polygon::contains, Polygon::crosses_itself, Polygon::crossings, Polygon::is_convex,
        );
        let _ = (Search::find, Search::path, Search::explored, Search::memory);
    }
}

mod physics {
    use farhaul_physics::{PhysicsPlugin, PhysicsViewPlugin};

    fn members() {
        let _ = |PhysicsPlugin: PhysicsPlugin| ();
        let _ = |PhysicsViewPlugin: PhysicsViewPlugin| ();
    }
}

mod pilot {
    use farhaul_pilot::{PilotPlugin};

    fn members() {
        let _ = |PilotPlugin: PilotPlugin| ();
    }
}

mod planet {
    use farhaul_planet::{GlobeCamera, Landed, PlanetPlugin, PlanetViewPlugin, Reshape, Rover};

    fn members() {
        let _ = (GlobeCamera::to_screen,);
        let _ = |Landed { steps: _, .. }: Landed| ();
        let _ = (Landed::surface, Landed::next_gate);
        let _ = |PlanetPlugin: PlanetPlugin| ();
        let _ = |PlanetViewPlugin: PlanetViewPlugin| ();
        let _ = |Reshape(_): Reshape| ();
        let _ = |Rover { position: _, velocity: _, .. }: Rover| ();
        let _ = (Rover::forward, Rover::up, Rover::grounded);
    }
}

mod save {
    use farhaul_save::{
        AutosavePlugin, Career, DataFolder, LoadError, Mismatch, Playback, Preferences, Recorder, Recording,
        ReloadPlugin, SaveFile, Slot, Summary, Trouble, WriteError, save_to,
    };

    fn members() {
        let _ = |AutosavePlugin(_): AutosavePlugin| ();
        let _ = (Career::begin,);
        let _ = (
            DataFolder::usual, DataFolder::path, DataFolder::mods, DataFolder::logs, DataFolder::file_of,
            DataFolder::saves, DataFolder::prepare,
        );
        let _ = |it: LoadError| match it {
            LoadError::Damaged(_) => (), LoadError::Newer { path: _, format: _ } => (),
            LoadError::MissingMods { path: _, mods: _ } => (), _ => (),
        };
        let _ = |Mismatch { checkpoint: _, step: _, .. }: Mismatch| ();
        let _ = (Playback::install, Playback::progress, Playback::verdict);
        let _ = (Preferences::read, Preferences::over, Preferences::settings, Preferences::complaints);
        let _ = (Recorder::to_file, Recorder::write_copy, Recorder::finish);
        let _ = (Recording::read, Recording::steps, Recording::doubts);
        let _ = (ReloadPlugin::watching,);
        let _ = |SaveFile { career: _, summary: _, game: _, .. }: SaveFile| ();
        let _ = (
            SaveFile::take, SaveFile::write, SaveFile::read, SaveFile::open, SaveFile::check, SaveFile::good_backup,
            SaveFile::resume, SaveFile::delete,
        );
        let _ = |it: Slot| match it { Slot::Named(_) => (), Slot::Auto(_) => (), Slot::Quick(_) => (), _ => () };
        let _ = (Slot::LONGEST_NAME, Slot::of_file);
        let _ = |Summary { written: _, played: _, place: _, job: _, credits: _, .. }: Summary| ();
        let _ = (Summary::age,);
        let _ = |Trouble { reports: _, is_held_back: _, .. }: Trouble| ();
    }
}

mod station {
    use farhaul_station::{Interior, InteriorCamera, Resident, SpawnCrowd, StationPlugin, StationViewPlugin, Walker};

    fn members() {
        let _ = (Interior::map, Interior::station);
        let _ = (InteriorCamera::to_screen, InteriorCamera::to_interior);
        let _ = (Resident::marks,);
        let _ = |SpawnCrowd(_): SpawnCrowd| ();
        let _ = |StationPlugin: StationPlugin| ();
        let _ = |StationViewPlugin: StationViewPlugin| ();
        let _ = |Walker { position: _, .. }: Walker| ();
        let _ = (Walker::route,);
    }
}

mod streaming {
    use farhaul_streaming::{LoadedChunks, StreamingPlugin, StreamingViewPlugin};

    fn members() {
        let _ = (LoadedChunks::load_reach, LoadedChunks::keep_reach, LoadedChunks::iter);
        let _ = |StreamingPlugin: StreamingPlugin| ();
        let _ = |StreamingViewPlugin: StreamingViewPlugin| ();
    }
}

mod terrain {
    use farhaul_terrain::{
        Landform, Spherical, Terrain, arc_between, carry, gravity_at, random_direction, tangent_toward,
    };

    fn members() {
        let _ = |Landform { hill_size: _, roughness: _, ridges: _, dunes: _, craters: _, sea: _ }: Landform| ();
        let _ = |Spherical { r: _, theta: _, phi: _ }: Spherical| ();
        let _ = (
            Spherical::from_degrees, Spherical::from_cartesian, Spherical::to_cartesian, Spherical::latitude,
            Spherical::longitude, Spherical::east, Spherical::south, Spherical::along,
        );
        let _ = (
            Terrain::new, Terrain::radius, Terrain::vertices, Terrain::facets, Terrain::corners, Terrain::height,
            Terrain::neighbours, Terrain::facet_at, Terrain::vertex_at, Terrain::radius_at, Terrain::ground_at,
            Terrain::slope, Terrain::directions, Terrain::level,
        );
    }
}

mod ui {
    use farhaul_ui::{HudPlugin};

    fn members() {
        let _ = |HudPlugin: HudPlugin| ();
    }
}
