//! A made-up language, in which every text is 40% longer and has no English letter.

use crate::support::program::{Scratch, errors, farhaul};
use crate::support::{CONTENT, Game};
use bevy::prelude::*;
use farhaul_content::{Content, parse_ron};
use farhaul_core::{Banner, Conversation, Counter, Notice, Objective, Prompt, Radio, Receipt, SimSet, Wares};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::LazyLock;

/// From the tags that are kept for private use.
pub const TAG: &str = "qps";
const SMALL: &str = "åƀçđéƒğĥíĵķĺɱñöþǫŕšţûṽŵẋýž";
const CAPITAL: &str = "ÅƁÇĐÉƑĞĤÍĴĶĹṀÑÖÞǪŔŠŢÛṼŴẊÝŽ";
const GROWTH: f32 = 0.4;

/// The words grow, rather than the line being padded, as long words are what a layout finds hardest.
fn lengthened(source: &str) -> String {
    let (mut text, mut owed) = (String::new(), 0.0);
    for (index, piece) in source.split(['{', '}']).enumerate() {
        let (name, words) = match piece.split_once('|') {
            _ if index % 2 == 0 => ("", piece),
            // It has one form for every number.
            Some((name, _)) => (name, &piece[piece.rfind('|').unwrap()..]),
            None => (piece, ""),
        };
        text.extend((index % 2 == 1).then_some('{').into_iter().chain(name.chars()));
        for letter in words.chars() {
            owed += GROWTH;
            let (alphabet, first) = if letter.is_ascii_uppercase() { (CAPITAL, b'A') } else { (SMALL, b'a') };
            let strange = letter.is_ascii_alphabetic().then(|| alphabet.chars().nth(usize::from(letter as u8 - first)));
            text.push(strange.flatten().unwrap_or(letter));
            while let Some(again) = strange.flatten().filter(|_| owed >= 0.5) {
                text.push(again);
                owed -= 1.0;
            }
        }
        text.extend((index % 2 == 1).then_some('}'));
    }
    text
}

/// The files of its mod, made as a translator would: by filling in what `farhaul translate` writes.
pub fn files() -> &'static [(String, String)] {
    #[derive(Deserialize)]
    struct Line {
        source: String,
    }
    static FILES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
        let scratch = Scratch::new();
        let mut translate = farhaul(&format!("translate {TAG}"));
        let output = translate.arg(&scratch.0).arg("--mod").arg(crate::support::probe_mod()).output().unwrap();
        assert!(output.status.success(), "{}", errors(&output));
        let mut sheet = String::new();
        for file in fs::read_dir(scratch.0.join("languages").join(TAG)).unwrap() {
            let lines: BTreeMap<String, Line> =
                parse_ron("", &fs::read_to_string(file.unwrap().path()).unwrap()).unwrap();
            for (key, Line { source }) in lines {
                // The on-screen keyboard's keys are letters, not words.
                let text = if key == "menu.letters" { source.clone() } else { lengthened(&source) };
                sheet += &format!("{key:?}: (source: {source:?}, text: {text:?}),\n");
            }
        }
        vec![("mod.ron".into(), r#"(name: "Ǫþš")"#.into()), (format!("languages/{TAG}.ron"), format!("{{{sheet}}}"))]
    });
    &FILES
}

/// The base game and the probe mod, in the made-up language.
pub static MADE_UP: LazyLock<Content> = LazyLock::new(|| {
    let scratch = Scratch::new();
    files().iter().for_each(|(path, text)| scratch.write(path, text));
    let content = Content::load(&[crate::support::probe_mod(), scratch.0.clone()]).unwrap();
    assert_eq!(content.warnings(), CONTENT.warnings());
    content.in_language(&TAG.parse().unwrap())
});

/// Whether two English letters stand together in it.
pub fn has_english(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
}

/// Every text that the simulation has had for the player.
#[derive(Resource, Default)]
pub struct Overheard(BTreeSet<String>);

impl Overheard {
    pub fn watch(game: &mut Game) {
        game.0.init_resource::<Self>().add_systems(FixedUpdate, overhear.after(SimSet::End));
    }

    /// Those that still have English in them once they are retold in the made-up language.
    pub fn untranslated(&self) -> Vec<String> {
        assert!(self.0.len() > 40, "little was heard: {:?}", self.0);
        self.0.iter().map(|text| MADE_UP.retold(text)).filter(|told| has_english(told)).collect()
    }
}

fn overhear(
    mut heard: ResMut<Overheard>,
    mut notices: MessageReader<Notice>,
    mut banners: MessageReader<Banner>,
    mut radio: MessageReader<Radio>,
    mut receipts: MessageReader<Receipt>,
    prompt: Res<Prompt>,
    conversation: Res<Conversation>,
    counter: Res<Counter>,
    objective: Res<Objective>,
) {
    let mut texts: Vec<&String> = Vec::new();
    texts.extend(notices.read().map(|notice| &notice.1));
    texts.extend(banners.read().flat_map(|banner| [&banner.0, &banner.1]));
    texts.extend(radio.read().flat_map(|line| [&line.name, &line.text]));
    texts.extend(receipts.read().flat_map(|receipt| [&receipt.host, &receipt.remark, &receipt.cargo]));
    texts.extend(prompt.0.iter().map(|offer| &offer.text));
    texts.extend(conversation.0.iter().flat_map(|it| [&it.name, &it.title, &it.text].into_iter().chain(&it.replies)));
    texts.extend(objective.first().into_iter().flat_map(|goal| [&goal.mission.title, &goal.stage().text]));
    if let Some(Wares::Contracts(postings)) = &counter.0 {
        for posting in postings {
            texts.extend(
                [&posting.kind, &posting.mission.title, &posting.mission.about].into_iter().chain(&posting.refusal),
            );
            texts.extend(posting.mission.stages.iter().map(|stage| &stage.text));
        }
    }
    let fresh =
        Vec::from_iter(texts.into_iter().filter(|text| !heard.0.contains(*text) && !text.contains('{')).cloned());
    heard.0.extend(fresh);
}
