//! New things, and a place for them in the mod's scene.

use crate::editor::Editor;
use bevy::math::DVec2;
use farhaul_authoring::{Change, Draft, Names, Node, Slot, Thing, ValuePath, quoted};
use farhaul_content::{Kind, Mission, Placement, Planet, Scene, Start, Station, parse_ron};
use farhaul_math::nose;

/// What a new thing starts as. Any other kind starts with only its required fields.
const TEMPLATES: [(&str, &str); 9] = [
    ("body_parts", include_str!("../templates/body_part.ron")),
    ("characters", include_str!("../templates/character.ron")),
    ("dialogues", include_str!("../templates/dialogue.ron")),
    ("missions", include_str!("../templates/mission.ron")),
    ("models", include_str!("../templates/model.ron")),
    ("planets", include_str!("../templates/planet.ron")),
    ("scenes", include_str!("../templates/scene.ron")),
    ("ships", include_str!("../templates/ship.ron")),
    ("stations", include_str!("../templates/station.ron")),
];

/// Units that a new place keeps from the start and from every other, and the turns from one try to the next.
const ELBOW_ROOM: f64 = 1500.0;
const STRIDE_TURNS: f32 = 0.382;

/// `tea_house` as "Tea house".
fn title_of(id: &str) -> String {
    let mut letters = id.chars().map(|letter| if "_-".contains(letter) { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Editor {
    /// A name that will do in a place that needs one.
    pub(crate) fn any_name(&self, slot: &Slot) -> Option<String> {
        match slot.names(&Node::default(), &self.subject)? {
            (Names::Flags, _) => Some("my_flag".into()),
            (Names::Counters, _) => Some("my_counter".into()),
            (_, true) => Some("new".into()),
            (among, false) => self.draft.index().names(&among).first().map(|name| name.to_string()),
        }
    }

    pub(crate) fn create(&mut self, thing: Thing) -> Result<(), String> {
        let (home, name) = (self.home(), title_of(&thing.id));
        let text = match TEMPLATES.iter().find(|(folder, _)| *folder == thing.folder) {
            Some((_, template)) => template.replace("{name}", &name),
            None => {
                let any_name = |slot: &Slot| self.any_name(slot).or(Some(name.clone()));
                let root =
                    Slot::of_file(&thing, false).ok_or_else(|| format!("there is no folder {}/", thing.folder))?;
                let fields = Node::parse(&root.blank(&any_name)).entries.into_iter();
                let lines = fields.map(|it| format!("    {}: {},\n", it.name().unwrap_or_default(), it.value));
                format!("(\n{})\n", lines.collect::<String>())
            }
        };
        self.step(|draft, _| {
            draft.create(&thing, &text)?;
            match thing.folder {
                // A scene that cannot be read is no reason to make nothing.
                Station::FOLDER | Planet::FOLDER => place_in(draft, &home, &thing).or(Ok(())),
                Mission::FOLDER if draft.owns(&home) => {
                    draft.change(&home, &Change::append(&"missions".into(), quoted(&thing.id))).or(Ok(()))
                }
                _ => Ok(()),
            }
        })?;
        self.show(thing, ValuePath::default());
        Ok(())
    }
}

/// The line that puts a station or a planet in a scene.
pub(crate) fn placement(port: &Thing, at: DVec2) -> String {
    let word = if port.folder == Station::FOLDER { "Station" } else { "Planet" };
    format!("{word}(id: {}, at: ({}, {}))", quoted(&port.id), at.x, at.y)
}

/// Puts a station or a planet in open space near a scene's start.
pub(crate) fn place_in(draft: &mut Draft, scene: &Thing, port: &Thing) -> Result<(), String> {
    let written: Scene = parse_ron(&scene.to_string(), &draft.text_of(scene)?).map_err(|fault| fault.message)?;
    let start = match written.start {
        Start::Space { at, .. } => at,
        _ => written.places.first().map(Placement::at).unwrap_or_default(),
    };
    let spot = |tried: u16| {
        let out = nose(0.25 + f32::from(tried) * STRIDE_TURNS).as_dvec2() * ELBOW_ROOM * (1.0 + f64::from(tried) / 8.0);
        ((start + out) / 100.0).round() * 100.0 + 0.0
    };
    let is_open = |spot: &DVec2| written.places.iter().all(|place| place.at().distance(*spot) > ELBOW_ROOM);
    let at = (0..u16::MAX).map(spot).find(is_open).unwrap_or(start);
    draft.change(scene, &Change::append(&"places".into(), placement(port, at)))
}
