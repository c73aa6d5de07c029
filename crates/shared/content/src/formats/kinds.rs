//! Every kind of content, with its folder and what one is called.

/// Hands the list of kinds to another macro. A kind is checked after the kinds that it is built from.
macro_rules! every_kind {
    ($then:ident) => {
        $then! {
            sounds: Sound, "sound";
            tunes: Tune, "tune";
            commodities: Commodity, "commodity";
            weapons: Weapon, "weapon";
            ships: Ship, "ship";
            belts: Belt, "belt";
            derelicts: Derelict, "derelict";
            suns: Sun, "sun";
            regions: Region, "region";
            props: Prop, "prop";
            cultures: Culture, "culture";
            stations: Station, "station";
            models: Model, "model";
            rovers: Rover, "rover";
            sites: Site, "site";
            planet_kinds: PlanetKind, "planet kind";
            planets: Planet, "planet";
            upgrades: Upgrade, "upgrade";
            fighters: Fighter, "fighter";
            difficulties: Difficulty, "difficulty";
            characters: Character, "character";
            contracts: Contract, "contract";
            dialogues: Dialogue, "dialogue";
            missions: Mission, "mission";
            scenes: Scene, "scene";
        }
    };
}

pub(crate) use every_kind;
