//! What can be added to the open thing.

use super::{graph, planet, space, station, turntable, typed};
use crate::editor::Editor;
use bevy::math::DVec3;
use farhaul_authoring::{Change, Node, Step, Thing, ValuePath, quoted};
use farhaul_content::{Content, Mission, Station};
use std::sync::{Arc, LazyLock};

static PALETTE: LazyLock<Node> = LazyLock::new(|| Node::parse(include_str!("../../palette.ron")));

/// What stands for something in the palette.
#[derive(Clone, Debug)]
pub(crate) enum Picture {
    Of(Thing),
    /// A list of solids, as RON.
    Solids(String),
    /// Whoever has this name.
    Person(String),
    Lane,
    Gate,
    Trail,
}

/// The changes that add something. The last is the one that makes it.
pub(crate) struct Addition {
    pub before: Vec<Change>,
    pub change: Change,
}

/// For a stamp that makes the same changes wherever the click is.
pub(super) fn always(before: Vec<Change>, change: Change) -> impl Fn(DVec3) -> Result<Addition, &'static str> {
    move |_| Ok(Addition { before: before.clone(), change: change.clone() })
}

/// One entry of the palette.
pub(crate) struct Stamp {
    pub id: String,
    /// Its tab, whose name is the text `editor.group.GROUP`.
    pub group: String,
    pub label: String,
    pub picture: Picture,
    /// Whether it waits for a click in the world.
    pub is_placed: bool,
    /// The id of what the next click adds.
    pub then: Option<String>,
    /// It is given that click. The error is a key of text/.
    pub make: Arc<dyn Fn(DVec3) -> Result<Addition, &'static str> + Send + Sync>,
}

impl Stamp {
    /// One whose name is the text `editor.add.ID`.
    pub fn new(
        group: &str,
        id: &str,
        content: &Content,
        picture: Picture,
        make: impl Fn(DVec3) -> Result<Addition, &'static str> + Send + Sync + 'static,
    ) -> Self {
        let label = content.text(&format!("editor.add.{id}")).into();
        Self { id: id.into(), group: group.into(), label, picture, is_placed: true, then: None, make: Arc::new(make) }
    }

    /// One that puts a value at the end of a list.
    pub fn listed(group: &str, id: String, label: &str, picture: Picture, list: ValuePath, value: String) -> Self {
        let make = Arc::new(always(Vec::new(), Change::append(&list, value)));
        Self { id, group: group.into(), label: label.into(), picture, is_placed: true, then: None, make }
    }

    /// The same, for one click after another.
    pub fn again(self) -> Self {
        Self { then: Some(self.id.clone()), ..self }
    }

    /// The same, but if it adds to the value that a change sets, that change is made first.
    fn after(self, first: Change) -> Self {
        let make = self.make.clone();
        let make = Arc::new(move |at| {
            let mut addition = make(at)?;
            addition.before.extend(addition.change.path().starts_with(first.path()).then(|| first.clone()));
            Ok(addition)
        });
        Self { make, ..self }
    }

    /// One of palette.ron's.
    fn written(node: &Node, content: &Content) -> Option<Self> {
        let word = |name: &str| node.get(name).map(|value| value.unquoted().into_owned());
        let (id, value) = (word("id")?, node.get("value")?.to_string());
        let change = match word("list") {
            Some(list) => Change::append(&list.as_str().into(), value),
            None => Change::Set(word("field")?.as_str().into(), value),
        };
        let picture =
            node.get("picture").map_or(Picture::Person(id.clone()), |solids| Picture::Solids(solids.to_string()));
        Some(Self {
            is_placed: word("placed").is_none(),
            then: word("then"),
            ..Self::new(&word("group")?, &id, content, picture, always(Vec::new(), change))
        })
    }
}

pub(crate) fn stamps(editor: &Editor) -> Vec<Stamp> {
    let Editor { subject, text, chosen, words: content, draft, .. } = editor;
    let written = PALETTE.at(&[Step::Key(quoted(subject.folder))]).into_iter().flat_map(|list| &list.entries);
    let mut written: Vec<_> = written.filter_map(|entry| Stamp::written(&entry.value, content)).collect();
    let own = None
        .or_else(|| editor.board.scene.as_ref().map(|scene| space::stamps(scene, draft, content)))
        .or_else(|| typed(subject, text).map(|it| planet::stamps(&it, chosen, content)))
        .or_else(|| typed(subject, text).map(|it| turntable::character_stamps(&it, content)))
        .or_else(|| subject.id_as::<Mission>().map(|_| graph::mission_stamps(editor)))
        .or_else(|| typed(subject, text).map(|it| graph::dialogue_stamps(&it, chosen, content)))
        .or_else(|| {
            let it: Station = typed(subject, text)?;
            written.retain(|stamp| it.generated.is_none() || stamp.group != "rooms");
            Some(station::stamps(&it, chosen, content))
        });
    if let Some(hull) = typed(subject, text).and_then(|ship| turntable::plain_hull(&ship)) {
        written = written.into_iter().map(|stamp| stamp.after(hull.clone())).collect();
    }
    let mut own = own.unwrap_or_default();
    // A planet's sites, and a mission's errands, are what is wanted first.
    let first = own.iter().take_while(|stamp| ["sites", "stages"].contains(&stamp.group.as_str())).count();
    own.splice(first..first, written);
    if editor.unreadable.is_some() { Vec::new() } else { own }
}
