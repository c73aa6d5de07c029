//! A mission's stages and a dialogue's nodes, laid out as cards with arrows between them.

use super::palette::{Picture, Stamp, always};
use crate::editor::Editor;
use bevy::math::Rect;
use bevy::math::Vec2;
use farhaul_authoring::{Change, Names, Thing, ValuePath, quoted};
use farhaul_content::{Commodity, Content, Delivery, Dialogue, Effect, Kind, Mission, Planet, Site, Stage, Station};
use std::collections::VecDeque;

/// Pixels, before the HUD's scale.
pub(crate) const CARD_WIDTH: f32 = 230.0;
pub(crate) const LINE_HEIGHT: f32 = 16.0;
const PADDING: f32 = 7.0;
const GAP: Vec2 = Vec2::new(64.0, 30.0);
/// Letters on a line, and the lines that some words may take.
const LINE_LETTERS: usize = 36;
const MOST_LINES: usize = 3;
const CURVE_STEPS: u8 = 16;
/// What a new delivery is of, if the game has it.
const USUAL_CARGO: &str = "crockery";

/// One stage or node, or another thing that one leads to.
#[derive(Clone, Default)]
pub(crate) struct Card {
    /// Its top left corner, with y down.
    pub at: Vec2,
    pub title: String,
    /// Each with the value that it chooses.
    pub lines: Vec<(String, ValuePath)>,
    pub path: ValuePath,
    pub opens: Option<Thing>,
    /// Whether nothing leads to it.
    pub is_stray: bool,
}

impl Card {
    fn new(title: &str, words: &str, path: ValuePath) -> Self {
        let mut lines = vec![String::new()];
        for word in words.split_whitespace() {
            match lines
                .last_mut()
                .filter(|line| line.is_empty() || line.chars().count() + word.chars().count() < LINE_LETTERS)
            {
                Some(line) => *line += &format!("{word} "),
                None => lines.push(format!("{word} ")),
            }
        }
        if lines.len() > MOST_LINES {
            lines.truncate(MOST_LINES);
            lines[MOST_LINES - 1].push('…');
        }
        let lines = lines.into_iter().filter(|line| !line.is_empty()).map(|line| (line, path.clone())).collect();
        Self { title: title.into(), lines, path, ..Self::default() }
    }

    pub fn height(&self) -> f32 {
        2.0 * PADDING + LINE_HEIGHT * (self.lines.len() + 1) as f32
    }

    /// The middle of the left end of a line. The title is line 0.
    fn left_of(&self, line: usize) -> Vec2 {
        self.at + Vec2::Y * (PADDING + LINE_HEIGHT * (line as f32 + 0.5))
    }
}

#[derive(Default)]
pub(crate) struct Graph {
    pub cards: Vec<Card>,
    /// Each ends at its head.
    pub arrows: Vec<Vec<Vec2>>,
}

impl Graph {
    /// Each arrow, and whether it touches the card of a chosen value. Those come last, to be drawn on top.
    pub fn arrows_for(&self, chosen: &ValuePath) -> Vec<(&[Vec2], bool)> {
        let card = self.cards.iter().find(|card| card.opens.is_none() && chosen.starts_with(&card.path));
        let area = card.map(|it| Rect::from_corners(it.at, it.at + Vec2::new(CARD_WIDTH, it.height())).inflate(1.0));
        let touches = |end: Option<&Vec2>| area.zip(end).is_some_and(|(area, end)| area.contains(*end));
        let mut arrows =
            Vec::from_iter(self.arrows.iter().map(|it| (&it[..], touches(it.first()) || touches(it.last()))));
        arrows.sort_by_key(|(_, is_lit)| *is_lit);
        arrows
    }
}

/// From one point to another, leaving and arriving along these.
fn curve(from: Vec2, leaving: Vec2, to: Vec2, arriving: Vec2) -> Vec<Vec2> {
    let point = |step: u8| {
        let (share, [a, b, c, d]) =
            (f32::from(step) / f32::from(CURVE_STEPS), [from, from + leaving, to - arriving, to]);
        let [a, b, c] = [a.lerp(b, share), b.lerp(c, share), c.lerp(d, share)];
        a.lerp(b, share).lerp(b.lerp(c, share), share)
    };
    (0..=CURVE_STEPS).map(point).collect()
}

fn rightward(from: &Card, line: usize, to: &Card) -> Vec<Vec2> {
    let reach = Vec2::X * GAP.x * if to.at.x > from.at.x { 0.6 } else { 1.6 };
    curve(from.left_of(line) + Vec2::X * CARD_WIDTH, reach, to.left_of(0), reach)
}

fn shortened(line: String) -> String {
    let (kept, rest) = line.split_at(line.char_indices().nth(LINE_LETTERS).map_or(line.len(), |(at, _)| at));
    format!("{kept}{}", if rest.is_empty() { "" } else { "…" })
}

/// The missions and dialogues that a stage begins.
fn sequels(stage: &Stage) -> impl Iterator<Item = Thing> {
    let begun = stage.begin.iter().chain(&stage.effects).filter_map(|effect| match effect {
        Effect::Start(id) => Some(Thing::of::<Mission>(id.as_str())),
        Effect::Call(_, id) => Some(Thing::of::<Dialogue>(id.as_str())),
        _ => None,
    });
    stage.meet.iter().map(|meeting| Thing::of::<Dialogue>(meeting.dialogue.as_str())).chain(begun)
}

impl Graph {
    /// Stages run downward. Those that are open together are side by side, and what they begin is to the right.
    pub fn of_mission(mission: &Mission, own: &Thing) -> Self {
        let (mut graph, stages) = (Self::default(), Vec::from_iter(mission.stages.iter().enumerate()));
        let rows = stages.chunk_by(|(_, a), (_, b)| a.any_order && b.any_order || a.is_side_goal());
        let (mut top, mut above, mut others) = (0.0, Vec::<Vec2>::new(), Vec::new());
        for row in rows {
            let (mut bottom, mut below, mut columns) = (top, Vec::new(), Vec::from_iter(row));
            columns.sort_by_key(|(_, stage)| stage.is_side_goal());
            let mut cards = Vec::new();
            for (column, &&(index, stage)) in columns.iter().enumerate() {
                let path = ValuePath::from("stages").item(index);
                let mut card = Card::new(&stage.id, &stage.text, path.clone());
                card.lines.push((shortened(format!("until {:?}", stage.until)), path.field("until")));
                let delivery = |it: &Delivery| {
                    format!("deliver {} {}", it.crates.map_or("the".into(), |count| count.to_string()), it.cargo)
                };
                card.lines.extend(stage.deliver.as_ref().map(|it| (shortened(delivery(it)), path.field("deliver"))));
                let effect = |(index, it)| (shortened(format!("then {it:?}")), path.field("effects").item(index));
                card.lines.extend(stage.effects.iter().enumerate().take(MOST_LINES).map(effect));
                card.lines.extend(stage.bonus.map(|credits| (format!("bonus {credits}"), path.field("bonus"))));
                card.at = Vec2::new(column as f32 * (CARD_WIDTH + GAP.x), top);
                let head = card.at + Vec2::X * CARD_WIDTH / 2.0;
                graph
                    .arrows
                    .extend(above.iter().map(|&from| curve(from, Vec2::Y * GAP.y / 2.0, head, Vec2::Y * GAP.y / 2.0)));
                below.extend((!stage.is_side_goal()).then_some(head + Vec2::Y * card.height()));
                bottom = f32::max(bottom, top + card.height());
                cards.push((index, card));
            }
            let mut next = Vec2::new(row.len() as f32 * (CARD_WIDTH + GAP.x), top);
            for (index, card) in &cards {
                for thing in sequels(&mission.stages[*index]) {
                    let other = Card { at: next, title: thing.to_string(), opens: Some(thing), ..Card::default() };
                    graph.arrows.push(rightward(card, 0, &other));
                    next.y += other.height() + PADDING;
                    others.push(other);
                }
            }
            cards.sort_by_key(|(index, _)| *index);
            graph.cards.extend(cards.into_iter().map(|(_, card)| card));
            (top, above) = (f32::max(bottom, next.y) + GAP.y, below);
        }
        for (index, stage) in stages {
            for effect in stage.begin.iter().chain(&stage.effects) {
                let Effect::Goto(id, to) = effect else { continue };
                let to = mission
                    .stages
                    .iter()
                    .position(|it| it.id == *to && id.as_str() == own.id)
                    .map(|to| &graph.cards[to]);
                let out = Vec2::NEG_X * GAP.x * 0.8;
                graph.arrows.extend(to.map(|to| curve(graph.cards[index].left_of(1), out, to.left_of(0), -out)));
            }
        }
        graph.cards.extend(others);
        graph
    }

    /// Nodes run rightward, each as many columns from an opening as it is replies.
    pub fn of_dialogue(dialogue: &Dialogue) -> Self {
        let find = |id: &String| dialogue.nodes.iter().position(|node| node.id == *id);
        let mut depths = vec![None; dialogue.nodes.len()];
        let (mut queue, mut order) =
            (VecDeque::from_iter(dialogue.openings.iter().filter_map(find).map(|it| (it, 0))), Vec::new());
        while let Some((index, depth)) = queue.pop_front() {
            if depths[index].is_none() {
                depths[index] = Some(depth);
                order.push(index);
                queue.extend(
                    dialogue.nodes[index]
                        .replies
                        .iter()
                        .filter_map(|it| find(it.goto.as_ref()?))
                        .map(|it| (it, depth + 1)),
                );
            }
        }
        let card = |(index, node): (usize, &farhaul_content::DialogueNode)| {
            let path = ValuePath::from("nodes").item(index);
            let mut card = Card { is_stray: depths[index].is_none(), ..Card::new(&node.id, &node.text, path.clone()) };
            let replies = node.replies.iter().enumerate();
            card.lines.extend(
                replies.map(|(index, it)| (shortened(format!("› {}", it.text)), path.field("replies").item(index))),
            );
            card
        };
        let mut graph = Self { cards: dialogue.nodes.iter().enumerate().map(card).collect(), arrows: Vec::new() };
        let mut bottoms = vec![0.0; dialogue.nodes.len()];
        for index in order.into_iter().chain((0..depths.len()).filter(|&index| depths[index].is_none())) {
            let column: usize = depths[index].unwrap_or(0);
            graph.cards[index].at = Vec2::new(column as f32 * (CARD_WIDTH + GAP.x), bottoms[column]);
            bottoms[column] += graph.cards[index].height() + GAP.y / 2.0;
        }
        for (node, from) in dialogue.nodes.iter().zip(&graph.cards) {
            let first = from.lines.len() - node.replies.len() + 1;
            let targets = node
                .replies
                .iter()
                .enumerate()
                .filter_map(|(index, it)| Some((first + index, find(it.goto.as_ref()?)?)));
            graph.arrows.extend(targets.map(|(line, to)| rightward(from, line, &graph.cards[to])));
        }
        let opening = |card: &Card| vec![card.left_of(0) - Vec2::X * GAP.y, card.left_of(0)];
        graph.arrows.extend(dialogue.openings.iter().filter_map(find).map(|index| opening(&graph.cards[index])));
        graph
    }
}

/// Errands to the places of the mod's scene, its own first.
pub(super) fn mission_stamps(editor: &Editor) -> Vec<Stamp> {
    let (content, index) = (&editor.words, editor.draft.index());
    let scene = editor.home().id_as().and_then(|id| content.get::<farhaul_content::Scene>(&id));
    let ports = scene.iter().flat_map(|scene| &scene.places).filter_map(|place| place.port_id());
    let mut ports: Vec<_> =
        ports.filter_map(|id| index.file_of(Station::FOLDER, id).or(index.file_of(Planet::FOLDER, id))).collect();
    ports.sort_by_key(|file| !editor.draft.owns(&file.thing));
    let cargo =
        content.all::<Commodity>().map(|(id, _)| id.as_str()).max_by_key(|id| *id == USUAL_CARGO).unwrap_or_default();
    let (mut stamps, cargo) = (Vec::new(), quoted(cargo));
    for file in ports {
        let (port, place) = (&file.thing, quoted(&file.thing.id));
        let mut errand = |id: String, key: &str, name: &str, picture, fields: String| {
            let label = content.say(key, &[("name", &name)]);
            let value = format!("(id: {}, text: {}, place: {place}, {fields})", quoted(&id), quoted(&label));
            stamps.push(Stamp {
                is_placed: false,
                ..Stamp::listed("stages", id, &label, picture, "stages".into(), value)
            });
        };
        let (station, planet) = (
            port.id_as::<Station>().and_then(|id| content.get(&id)),
            port.id_as::<Planet>().and_then(|id| content.get(&id)),
        );
        let name = station.map(|it| &it.name).or(planet.map(|it| &it.name)).unwrap_or(&port.id);
        errand(format!("to_{}", port.id), "editor.go_to", name, Picture::Of(port.clone()), "until: Arrived".into());
        let spots = file.mentions.iter().filter(|it| it.is_definition && matches!(it.symbol.among, Names::Spots(_)));
        for id in spots.map(|mention| &mention.symbol.name) {
            let spot = quoted(id);
            if let Some(person) = station.and_then(|it| it.people.iter().find(|person| person.id == *id)) {
                let fields = format!("spot: {spot}, until: Used, effects: [Give({cargo}, 3)]");
                errand(
                    format!("from_{id}"),
                    "editor.collect_from",
                    &person.name,
                    Picture::Person(person.name.clone()),
                    fields,
                );
            }
            let site = planet.and_then(|it| it.sites.iter().find(|site| site.id == *id));
            if let Some((site, kind)) =
                site.and_then(|it| Some((it, content.get(&it.site)?))).filter(|(_, kind)| kind.villagers > 0)
            {
                let fields = format!("spot: {spot}, deliver: (cargo: {cargo}, crates: 3), until: Delivered");
                let picture = Picture::Of(Thing::of::<Site>(site.site.as_str()));
                errand(
                    format!("for_{id}"),
                    "editor.deliver_to",
                    site.name.as_ref().unwrap_or(&kind.name),
                    picture,
                    fields,
                );
            }
        }
    }
    stamps
}

/// A reply to the chosen line, with a new line that it leads to.
pub(super) fn dialogue_stamps(dialogue: &Dialogue, chosen: &ValuePath, content: &Content) -> Vec<Stamp> {
    let node = Some(chosen.prefix(2)).filter(|path| path.parent() == "nodes".into()).unwrap_or("nodes.0".into());
    let free = (2..)
        .map(|number: u32| format!("line_{number}"))
        .find(|id| dialogue.node(id).is_none())
        .map(|id| quoted(&id))
        .unwrap_or_default();
    let stamp = |id: &str, picture, before: Option<String>, reply: String| {
        let before = Vec::from_iter(before.map(|line| Change::append(&"nodes".into(), line)));
        let make = always(before, Change::append(&node.field("replies"), reply));
        Stamp { is_placed: false, ..Stamp::new("stages", id, content, picture, make) }
    };
    vec![
        stamp(
            "reply",
            Picture::Trail,
            Some(format!("(id: {free}, text: \"Well?\")")),
            format!("(text: \"Go on.\", goto: {free})"),
        ),
        stamp("farewell", Picture::Gate, None, "(text: \"Goodbye.\")".into()),
    ]
}
