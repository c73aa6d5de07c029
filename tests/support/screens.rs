//! The game with its views and menus, but no window or graphics card.

use super::Game;
use bevy::camera::RenderTargetInfo;
use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use farhaul_content::Sources;
use farhaul_core::CorePlugin;
use farhaul_draw::{Menu, Page};
use farhaul_menus::MenusPlugin;
use farhaul_save::{AutosavePlugin, DataFolder, Preferences, ReloadPlugin};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub fn app_with_views(core: CorePlugin, fps: f64) -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        AssetPlugin::default(),
        WindowPlugin::default(),
        bevy::input::InputPlugin,
    ))
    .init_asset::<Mesh>()
    .init_asset::<Image>()
    .init_asset::<Font>()
    .init_asset::<Shader>()
    .init_resource::<UiScale>()
    .add_plugins((core, farhaul::SimulationPlugins, farhaul::ViewPlugins, farhaul_input::ControlsPlugin))
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / fps)));
    app
}

pub fn with_views(core: CorePlugin, fps: f64) -> Game {
    Game::start(app_with_views(core, fps))
}

/// The game as a player starts it, with this data folder.
pub fn at_title(folder: &Path) -> Game {
    let mut game = Game::start(app_at_title(folder));
    game.frames(2);
    game
}

pub fn app_at_title(folder: &Path) -> App {
    let folder = DataFolder::at(folder);
    let sources = Sources::default().with_installed(folder.mods());
    let (reloader, content) = (ReloadPlugin::watching(sources.clone()), Arc::new(sources.load().unwrap()));
    let preferences = Preferences::read(&folder, content.clone());
    let mut app = app_with_views(CorePlugin::new(content, "title").unwrap(), 60.0);
    let menus = MenusPlugin::announcing(preferences.complaints().into());
    app.add_plugins((preferences, reloader, AutosavePlugin(folder), menus, farhaul_editor::EditorPlugin));
    app
}

/// Has Bevy shape the text and lay out the interface, as it would for the window.
pub fn lay_out(app: &mut App) {
    let size_cameras = |mut cameras: Query<&mut Camera>, window: Single<&Window>| {
        let target = RenderTargetInfo { physical_size: window.physical_size(), scale_factor: 1.0 };
        cameras.iter_mut().for_each(|mut camera| camera.computed.target_info = Some(target.clone()));
    };
    // The text plugin starts the fonts' store afresh, without the game's own.
    let fonts = app.world_mut().remove_resource::<Assets<Font>>().unwrap();
    app.init_asset::<TextureAtlasLayout>().add_plugins((bevy::text::TextPlugin, bevy::ui::UiPlugin));
    app.insert_resource(fonts).add_systems(Update, size_cameras);
}

/// The four directions and the two buttons that work a menu, on some device.
pub trait Hands {
    fn down(&self, game: &mut Game);
    fn right(&self, game: &mut Game);
    fn confirm(&self, game: &mut Game);

    /// Moves to the row that starts with these words, and chooses it or one of its buttons.
    #[track_caller]
    fn choose(&self, game: &mut Game, words: &str, button: usize) {
        self.focus(game, words);
        (0..button).for_each(|_| self.right(game));
        self.confirm(game);
    }

    #[track_caller]
    fn focus(&self, game: &mut Game, words: &str) {
        let page = game.page().unwrap_or_else(|| panic!("there is no page to choose {words} on"));
        let first_words = |row: &farhaul_draw::Row| {
            row.cells.first().map(|cell| cell.0.clone()).or(row.buttons.first().map(|it| it.0.clone()))
        };
        let row = page.rows.iter().position(|row| first_words(row).is_some_and(|first| first.starts_with(words)));
        let row = row.unwrap_or_else(|| panic!("there is no {words} on {page:#?}"));
        for _ in 0..(row + page.rows.len() - game.get::<Menu>().on_screen().unwrap().1) % page.rows.len() {
            self.down(game);
        }
    }
}

pub struct Keyboard;

impl Hands for Keyboard {
    fn down(&self, game: &mut Game) {
        game.press(KeyCode::ArrowDown);
    }

    fn right(&self, game: &mut Game) {
        game.press(KeyCode::ArrowRight);
    }

    fn confirm(&self, game: &mut Game) {
        game.press(KeyCode::Enter);
    }
}

impl Game {
    pub fn frames(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.0.update());
    }

    pub fn key(&mut self, key_code: KeyCode, state: ButtonState) {
        let (logical_key, window) = (Key::Dead(None), Entity::PLACEHOLDER);
        self.world().write_message(KeyboardInput { key_code, state, logical_key, text: None, repeat: false, window });
    }

    pub fn press(&mut self, key: KeyCode) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.key(key, state);
            self.frames(2);
        }
    }

    /// The page on screen, which must have words rather than keys from text/.
    pub fn page(&self) -> Option<Page> {
        let page = self.get::<Menu>().on_screen()?.0.clone();
        let words = format!("{:?}", (&page.title, &page.intro, &page.corner, &page.tabs, &page.columns, &page.rows));
        for group in ["menu", "shop", "journal", "stat", "slot", "setting", "choice", "action"] {
            assert!(!words.contains(&format!("\"{group}.")), "{words}");
        }
        Some(page)
    }

    pub fn page_title(&self) -> String {
        self.page().map(|page| page.title).unwrap_or_default()
    }

    /// Runs frames until another thread has done something. The limit is only there to end a failure.
    #[track_caller]
    pub fn wait_for(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let is_done = (0..30_000).any(|_| {
            std::thread::sleep(Duration::from_millis(2));
            self.frames(1);
            is_done(self)
        });
        assert!(is_done, "it never happened");
    }
}
