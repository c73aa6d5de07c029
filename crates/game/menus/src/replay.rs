//! The controls of a replay: pause, speed and quit.

use crate::durations::minutes_text;
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Clock, Keymap, STEPS_PER_SECOND};
use farhaul_draw::{Fonts, Palette, Readout, Translated, ViewSet, Weight, panel};
use farhaul_save::Playback;

const SPEEDS: (f32, f32) = (0.25, 16.0);

/// The bar over a `Playback`. It needs `DrawPlugin` and `ControlsPlugin`.
#[derive(Default)]
pub struct ReplayBarPlugin;

impl Plugin for ReplayBarPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Startup, spawn).add_systems(Update, (steer, show).chain().in_set(ViewSet::Menus));
    }
}

#[derive(Component)]
struct Bar;

fn spawn(mut commands: Commands, fonts: Res<Fonts>, palette: Res<Palette>) {
    let room = Node {
        position_type: PositionType::Absolute,
        left: px(296),
        right: px(190),
        bottom: px(6),
        justify_content: JustifyContent::Center,
        ..default()
    };
    let words = (Bar, fonts.text("", 14.0, Weight::Bold, palette.player), TextLayout::justify(Justify::Center));
    let plate = panel(Node { padding: UiRect::axes(px(14), px(6)), ..default() });
    commands.spawn((room, GlobalZIndex(2), children![(plate, children![words])]));
}

fn steer(actions: Res<ButtonInput<Action>>, mut time: ResMut<Time<Virtual>>, mut exits: MessageWriter<AppExit>) {
    if actions.just_pressed(Action::Fire) {
        time.toggle();
    }
    let notch = f32::from(actions.just_pressed(Action::MenuRight)) - f32::from(actions.just_pressed(Action::MenuLeft));
    let speed = (time.relative_speed() * notch.exp2()).clamp(SPEEDS.0, SPEEDS.1);
    time.set_relative_speed(speed);
    exits.write_batch(actions.just_pressed(Action::Pause).then_some(AppExit::Success));
}

fn show(
    mut bar: Single<&mut Text, With<Bar>>,
    playback: Res<Playback>,
    clock: Res<Clock>,
    time: Res<Time<Virtual>>,
    catalog: Res<Translated>,
    keymap: Res<Keymap>,
    mut readout: ResMut<Readout>,
) {
    let minutes = |steps: u64| minutes_text(steps / STEPS_PER_SECOND as u64);
    let state = match playback.verdict() {
        Err(mismatch) => catalog.say("hud.replay_differs", &[("time", &minutes(mismatch.step))]),
        Ok(_) if clock.finished() => catalog.say("hud.replay_over", &[]),
        Ok(_) if time.is_paused() => catalog.say("menu.paused", &[]),
        Ok(_) => String::new(),
    };
    let ((done, whole), speed) = (playback.progress(), time.relative_speed());
    let [pause, pace, quit] =
        [&[Action::Fire][..], &[Action::MenuLeft, Action::MenuRight], &[Action::Pause]].map(|keys| keymap.label(keys));
    let progress = catalog
        .say("hud.replay", &[("time", &minutes(done)), ("of", &minutes(whole)), ("speed", &speed), ("state", &state)]);
    let keys = catalog.say("hud.replay_keys", &[("pause", &pause), ("speed", &pace), ("quit", &quit)]);
    bar.reborrow().map_unchanged(|text| &mut text.0).set_if_neq(format!("{progress}\n{keys}"));
    (readout.hints, readout.muted) = (Vec::new(), true);
}
