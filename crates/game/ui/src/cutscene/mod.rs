//! Plays cutscenes. The game waits meanwhile.

mod blocking;
mod card;
mod set;
mod tour;

use crate::reading::frame_seconds;
use bevy::prelude::*;
use blocking::{Cursor, length};
use card::Career;
use farhaul_content::{Action, Actor, Content, Cutscene, Host, Occasion, Role};
use farhaul_core::{Began, Chart, Conversation, Cue, Keymap, Setup, Staged};
use farhaul_draw::{
    Appearance, Frame, Layer, Menu, Page, Painter, Palette, Response, Row, Screen, Studio, Tag, Tags, Translated,
    ViewSet,
};
use std::collections::VecDeque;
use std::sync::Arc;

/// Seconds that it takes to fade out, or in.
const FADE: f32 = 0.4;
/// Any more than these are dropped, if content asks for them faster than they play.
const MOST_WAITING: usize = 4;
/// The button, of those under each beat.
const SKIP: usize = 1;
/// Seconds for which a card ignores keys, so that one meant for the line before does not close it.
const CARD_GRACE: f32 = 1.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Theatre>()
        .add_plugins(set::plugin)
        .add_systems(Update, loop_backdrop.in_set(ViewSet::Screens).after(play))
        .add_systems(Update, (offer_skip, veil).after(ViewSet::Page).before(ViewSet::Show));
}

#[derive(Resource, Default)]
pub(crate) struct Theatre {
    /// The first is the one that is playing, or next to.
    scenes: VecDeque<Arc<Cutscene>>,
    phase: Phase,
    /// The scene's own, which plays behind its menus.
    backdrop: Option<(Arc<Cutscene>, Cursor)>,
    /// How dark the screen is, 0 to 1.
    darkness: f32,
    /// The pixels of the offer to skip, in a beat with no words.
    skip: Rect,
}

#[derive(Clone, Copy, Debug, Default)]
enum Phase {
    #[default]
    Closed,
    /// The world fades out.
    Opening,
    Playing(Cursor),
    /// The set fades out.
    Closing(Cursor),
}

impl Theatre {
    /// Whether a scene has the screen. Other news waits for it.
    pub(crate) fn is_open(&self) -> bool {
        !matches!(self.phase, Phase::Closed)
    }

    fn on_stage(&self) -> Option<(&Arc<Cutscene>, Cursor)> {
        let (Phase::Playing(cursor) | Phase::Closing(cursor)) = self.phase else {
            return self.backdrop.as_ref().map(|(scene, cursor)| (scene, *cursor));
        };
        Some((self.scenes.front()?, cursor))
    }
}

/// An actor's name and looks.
fn cast(actor: &Actor, content: &Content, palette: &Palette) -> (String, Appearance) {
    let host_called = |name| content.all::<Host>().find(|(_, host)| !host.common && host.names.contains(name));
    if let Role::Extra(name, ..) = &actor.role
        && let Some((_, host)) = host_called(name)
    {
        return (name.clone(), Appearance::of_host(name, host, content));
    }
    let named = match &actor.role {
        Role::Character(id) => content.get(id).map(|it| (&it.name, None, it.coat)),
        Role::Extra(name, wardrobe, coat) => Some((name, Some(wardrobe), *coat)),
        _ => None,
    };
    match named {
        Some((name, wardrobe, coat)) => (name.clone(), Appearance::named(name, wardrobe, coat, content)),
        None => (content.say("cutscene.courier", &[]), Appearance::courier(palette.player, content)),
    }
}

pub(crate) fn play(
    mut staged: MessageReader<Staged>,
    mut beginnings: MessageReader<Began>,
    conversation: Res<Conversation>,
    actions: Res<ButtonInput<Action>>,
    buttons: Res<ButtonInput<MouseButton>>,
    career: Career,
    chart: Res<Chart>,
    catalog: Res<Translated>,
    palette: Res<Palette>,
    screen: Res<Screen>,
    time: Res<Time<Real>>,
    mut theatre: ResMut<Theatre>,
    mut studio: Studio,
    mut menu: ResMut<Menu>,
    mut cues: MessageWriter<Cue>,
) {
    if beginnings.read().count() > 0 {
        *theatre = default();
    }
    for scene in staged.read().filter_map(|staged| catalog.get(&staged.0)) {
        match scene.is_tour {
            _ if theatre.scenes.iter().filter(|it| !it.is_tour).count() >= MOST_WAITING => {}
            true if theatre.scenes.iter().any(|it| it.is_tour) => {}
            true => {
                theatre.scenes.extend(tour::scenes(scene, &career.holdings, &chart, &catalog).into_iter().map(Arc::new))
            }
            false => theatre.scenes.push_back(scene.clone()),
        }
    }
    let elapsed = frame_seconds(&time);
    let is_fading_out = matches!(theatre.phase, Phase::Opening | Phase::Closing(_));
    theatre.darkness = (theatre.darkness + if is_fading_out { elapsed } else { -elapsed } / FADE).clamp(0.0, 1.0);
    let Some(scene) = theatre.scenes.front().cloned() else { return };
    let mut begin = |beat: usize| {
        let mut cue = Cue::new(Occasion::Choose);
        cue.sound.clone_from(&scene.beats[beat].sound);
        cues.write_batch(cue.sound.is_some().then_some(cue));
        Phase::Playing(Cursor { beat, seconds: 0.0 })
    };
    theatre.phase = match theatre.phase {
        Phase::Closed if conversation.0.is_some() || !menu.take() => return,
        Phase::Closed => Phase::Opening,
        Phase::Opening if theatre.darkness == 1.0 => begin(0),
        Phase::Closing(_) if theatre.darkness == 1.0 => {
            theatre.scenes.pop_front();
            Phase::Closed
        }
        Phase::Playing(cursor) => {
            let beat = &scene.beats[cursor.beat];
            let has_card = !beat.card.is_empty();
            let speaker = scene.cast.iter().find(|actor| beat.speaker.as_ref() == Some(&actor.id));
            let (name, looks) = speaker.map(|actor| cast(actor, &catalog, &palette)).unzip();
            let choices =
                Row::default().button(catalog.text("cutscene.next"), true).button(catalog.text("cutscene.skip"), true);
            let mut page = Page::new("cutscene", Frame::Speech, name.unwrap_or_default()).saying(&beat.text);
            page.portrait = looks.map(|looks| studio.portrait(&looks, beat.mood, Page::PORTRAIT_SIZES.0));
            let is_clicked = buttons.just_pressed(MouseButton::Left);
            let skips = is_clicked && screen.cursor.is_some_and(|cursor| theatre.skip.contains(cursor));
            page.way_out = Some("cutscene.skip");
            let response = match beat.text.is_empty() {
                _ if has_card => menu.show(career.card(beat, &catalog)).filter(|_| cursor.seconds > CARD_GRACE),
                false => menu.show(page.with_rows([choices])),
                true if skips || actions.just_pressed(Action::Back) => Some(Response::Back),
                true => (is_clicked || actions.just_pressed(Action::Confirm)).then_some(Response::Chose(0, 0)),
            };
            let is_over = response.is_some() || !has_card && cursor.seconds + elapsed >= length(beat);
            match response {
                Some(Response::Back | Response::Chose(_, SKIP)) => {
                    // One skip is for the whole of a tour.
                    theatre.scenes.retain(|it| !scene.is_tour || !it.is_tour || Arc::ptr_eq(it, &scene));
                    Phase::Closing(cursor)
                }
                _ if is_over && cursor.beat + 1 == scene.beats.len() => Phase::Closing(cursor),
                _ if is_over => begin(cursor.beat + 1),
                _ => Phase::Playing(Cursor { seconds: cursor.seconds + elapsed, ..cursor }),
            }
        }
        fading => fading,
    };
    menu.take();
    menu.pause();
    menu.hide_hud();
}

fn loop_backdrop(setup: Res<Setup>, catalog: Res<Translated>, time: Res<Time<Real>>, mut theatre: ResMut<Theatre>) {
    let before = theatre.backdrop.take();
    theatre.backdrop = setup.scene.backdrop.as_ref().and_then(|id| catalog.get(id)).map(|scene| {
        let mut cursor = before.filter(|it| Arc::ptr_eq(&it.0, scene)).map(|it| it.1).unwrap_or_default();
        cursor.seconds += frame_seconds(&time);
        let over = cursor.seconds - length(&scene.beats[cursor.beat]);
        (
            scene.clone(),
            if over < 0.0 { cursor } else { Cursor { beat: (cursor.beat + 1) % scene.beats.len(), seconds: 0.0 } },
        )
    });
}

/// A beat with no words has no page to say so.
fn offer_skip(
    mut theatre: ResMut<Theatre>,
    keymap: Res<Keymap>,
    catalog: Res<Translated>,
    screen: Res<Screen>,
    palette: Res<Palette>,
    mut tags: ResMut<Tags>,
    mut painter: ResMut<Painter>,
) {
    /// Pixels up from the bottom of the window.
    const HEIGHT: f32 = 28.0;
    let (Phase::Playing(cursor), Some(scene)) = (theatre.phase, theatre.scenes.front()) else { return };
    let beat = &scene.beats[cursor.beat];
    if beat.text.is_empty() && beat.card.is_empty() {
        let words = format!("{}   {}", keymap.label(&[Action::Back]), catalog.text("cutscene.skip"));
        let at = Vec2::Y * (HEIGHT * screen.ui_scale() - screen.size.y / 2.0);
        let tag = Tag { layer: Layer::Menu, ..Tag::name(words, at, palette.text) };
        let half = Vec2::new(tag.width() / 2.0 + tag.size, tag.size) * screen.ui_scale();
        painter.on(Layer::Menu).rounded(at, half, half.y / 2.0, palette.panel);
        tags.push(tag);
        theatre.skip = Rect::from_center_half_size(at, half);
    }
}

fn veil(theatre: Res<Theatre>, screen: Res<Screen>, palette: Res<Palette>, mut painter: ResMut<Painter>) {
    if theatre.darkness > 0.0 {
        let color = palette.space.with_alpha(1.0 - (1.0 - theatre.darkness).powi(2));
        painter.on(Layer::Menu).rect(-screen.size / 2.0, screen.size / 2.0, color);
    }
}
