//! Every RON format: one file for each kind of content, and one for each subject that several kinds share.
//!
//! A format checks its own fields. Checks that look into other things are in `crate::checks`. So two formats
//! that name each other, as a mission and its effects do, share an `Id` and nothing more.

mod action;
mod architecture;
mod art;
mod belt;
mod character;
mod commodity;
mod condition;
mod config;
mod contract;
mod country;
mod culture;
mod cutscene;
mod derelict;
mod dialogue;
mod difficulty;
mod effect;
mod event;
mod fighter;
mod frontier;
mod growth;
mod hauler;
mod holdings;
mod host;
mod keys;
mod landscape;
mod load;
mod location;
mod look;
pub(crate) mod mission;
mod model;
mod names;
mod news;
mod picture;
mod pilot;
pub(crate) mod place;
mod place_choice;
mod placement;
pub(crate) mod planet;
mod planet_kind;
mod prop;
mod purpose;
mod region;
mod rover;
mod sale;
pub(crate) mod scene;
mod ship;
mod site;
mod sound;
mod span;
mod specialty;
mod station;
mod storm;
mod structure;
mod sun;
mod tune;
mod tuning;
mod typeface;
mod upgrade;
mod weapon;

pub use action::Action;
pub use architecture::{Architecture, Tiles};
pub use art::{Livery, Paint, Part, Rgb, Shape};
pub use condition::{Condition, Deed};
pub use config::{Graphics, Pacing, SafeColors, Settings, Theme};
pub use country::{BarrierKind, Country, Weather, WeatherKind};
pub use effect::{Effect, Shop};
pub use frontier::{Beacon, FrontierTuning, Way};
pub use holdings::HoldingsTuning;
pub use keys::{KeyName, Keys, PadButton};
pub use landscape::{
    CrossingPlacement, Fence, Landscape, Mire, MireKind, Pad, PropPlacement, Ridge, River, Road, WayAcross,
};
pub use location::Location;
pub use look::{Look, Mood, Posture};
pub use names::Names;
pub use news::News;
pub use place::{PlaceId, Subject};
pub use place_choice::PlaceChoice;
pub use placement::Placement;
pub use purpose::Purpose;
pub use sale::{Sale, StockLine};
pub use span::Span;
pub use tuning::{
    CareerTuning, DangerTuning, Defaults, HaulTuning, MarketTuning, Rank, RestingStock, SpaceTuning, TrafficTuning,
    Tuning, WalkingTuning,
};

use farhaul_loader::Schema;

/// Exports each line's types, and tells the loader that the first of them is a kind.
macro_rules! kinds {
    ($($file:ident::{$kind:ident $(, $inner:ident)*},)*) => {
        $(pub use $file::{$kind $(, $inner)*};)*

        pub(crate) fn with_kinds(schema: Schema) -> Schema {
            schema$(.with_kind::<$kind>())*
        }
    };
}

// A kind is checked after the kinds that it is built from.
kinds! {
    typeface::{Typeface},
    sound::{Sound, Occasion, Passband, SoundFilter, SoundLayer, Wave, Wobble},
    tune::{Tune, Figure, TuneVoice},
    picture::{Picture},
    model::{Model, Form, Solid},
    look::{BodyPart},
    look::{Wardrobe},
    commodity::{Commodity, Trade, Trait},
    weapon::{Weapon},
    ship::{Ship, Flight},
    belt::{Belt},
    derelict::{Derelict},
    load::{Load},
    storm::{Storm},
    sun::{Sun},
    region::{Region},
    prop::{Prop},
    culture::{Culture, Layout, RoomShape, RoomStyle, Rumour},
    specialty::{Specialty},
    station::{Station, Building, Furnishing, Person, Room, Routine},
    rover::{Rover, Tray},
    host::{Host},
    site::{Site, Activity},
    planet_kind::{PlanetKind, Band, Land, Liquid, Scatter, Sea, Sky},
    planet::{Planet, Coordinates, SitePlacement},
    growth::{Growth, Amenity, Keepsake},
    structure::{Structure, Function},
    upgrade::{Upgrade, Slot, Stat},
    fighter::{Fighter, Phase, ShipPart, Side, Tactic},
    difficulty::{Difficulty},
    character::{Character},
    hauler::{Hauler},
    cutscene::{Cutscene, Actor, Beat, Role, SetPiece, Viewpoint},
    pilot::{Pilot, Duty},
    contract::{Contract, Handling, Leg},
    dialogue::{Dialogue, DialogueNode, Reply},
    mission::{Mission, Delivery, Meeting, Stage},
    event::{StoryEvent},
    scene::{Scene, Start},
}
