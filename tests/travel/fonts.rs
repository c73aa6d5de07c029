//! Letters that the game's own font lacks.

use crate::support::program::Scratch;
use crate::support::screens::{app_with_views, lay_out};
use crate::support::{Game, root};
use bevy::prelude::*;
use bevy::text::{ComputedTextBlock, TextLayoutInfo};
use farhaul_content::Content;
use farhaul_core::CorePlugin;
use farhaul_draw::{Fonts, Weight};
use std::fs;
use std::sync::Arc;

/// It is for private use, and only the test's font has it.
const RUNE: &str = "\u{f8f00}";
/// Pixels.
const COLUMN: f32 = 120.0;

/// How a text is laid out in a narrow column, with this mod: its lines, and whether any letter is a box.
fn set(text: &str, with: &Scratch) -> (Vec<String>, bool) {
    let content = Arc::new(Content::load(std::slice::from_ref(&with.0)).unwrap());
    let mut app = app_with_views(CorePlugin::new(content, "open_space").unwrap(), 60.0);
    lay_out(&mut app);
    let mut game = Game::start(app);
    game.frames(2);
    let words = game.get::<Fonts>().text(text, 16.0, Weight::Plain, LinearRgba::WHITE);
    let column = game.world().spawn((Node { width: px(COLUMN), ..default() }, children![words])).id();
    game.frames(3);
    let world = game.world();
    let words = world.entity(world.get::<Children>(column).unwrap()[0]);
    assert!(words.get::<TextLayoutInfo>().unwrap().size.x <= COLUMN);
    let lines = || words.get::<ComputedTextBlock>().unwrap().buffer().lines();
    let has_box = lines().any(|line| line.runs().any(|run| run.clusters().any(|it| it.glyphs().any(|it| it.id == 0))));
    (lines().map(|line| text[line.text_range()].to_owned()).collect(), has_box)
}

fn saying(text: &str) -> Scratch {
    Scratch::with_mod(&[("text/en.ron", &format!(r#"{{"menu.tagline": "{text}"}}"#))])
}

#[test]
fn a_mods_font_draws_what_no_other_can() {
    let (runes, warnings) =
        (saying(RUNE), |it: &Scratch| format!("{:?}", Content::load(std::slice::from_ref(&it.0)).unwrap().warnings()));
    assert!(set(RUNE, &runes).1 && warnings(&runes).contains("no font has"));
    for ending in ["ttf", "otf"] {
        let (runes, font) = (saying(RUNE), fs::read(root().join(format!("tests/travel/files/rune.{ending}"))).unwrap());
        runes.write(&format!("fonts/rune.{ending}"), &font);
        assert!(!set(RUNE, &runes).1 && warnings(&runes) == "[]", "{}", warnings(&runes));
        runes.write(&format!("fonts/rune.{ending}"), &font[..font.len() / 2]);
        assert!(warnings(&runes).contains(&format!("rune.{ending}")), "{}", warnings(&runes));
    }
}

/// It needs a system font for them, which scripts/test installs on Debian.
#[test]
fn chinese_japanese_and_korean_are_drawn_and_wrapped() {
    for text in [
        "每一次递送，都要当面完成。请把箱子送到营地。",
        "配達は、いつも手渡しで終わる。箱をキャンプへ運ぼう。",
        "모든 배달은 직접 만나서 끝납니다. 상자를 옮기세요.",
    ] {
        let (lines, has_box) = set(text, &saying(text));
        assert!(!has_box && lines.len() >= 3, "{lines:?}");
        assert!(lines.iter().all(|line| !line.starts_with(['。', '、', '，', '.'])), "{lines:?}");
    }
}
