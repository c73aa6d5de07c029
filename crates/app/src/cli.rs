//! The command line.

use crate::script::ScriptArgs;
use clap::{Args, Parser, Subcommand, ValueEnum};
use farhaul_content::{Content, Graphics, Language, Pacing, Settings, Sources};
use farhaul_core::CorePlugin;
use farhaul_save::DataFolder;
use std::path::PathBuf;
use std::sync::Arc;

/// Fly a drifting ship through endless space, walk its stations, and drive on its tiny planets.
///
/// With no command, it opens a window and plays.
#[derive(Parser)]
#[command(name = "farhaul", version, args_conflicts_with_subcommands = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Validate the base game, with these mods on top
    Check {
        /// A mod's folder or zip; the later wins
        #[arg(value_name = "DIR")]
        mods: Vec<PathBuf>,
    },
    /// Run the real simulation without a window, and print its state as JSON lines
    Simulate(Box<Simulate>),
    /// Write a small working mod to start from
    NewMod {
        /// Where; nothing in it is overwritten
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Play with the editor open, writing to a mod
    Edit {
        /// The mod's folder; a small mod is made there if it is empty or new
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The graphics preset
        #[arg(long)]
        graphics: Option<GraphicsArg>,
        #[command(flatten)]
        world: WorldArgs,
    },
    /// Run a language server for mods, on standard input and output
    Lsp {
        /// The folder for installed mods, and for a copy of the base game that definitions lead into
        #[arg(long, value_name = "DIR")]
        data_dir: Option<PathBuf>,
        /// Some editors always pass this
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Check a mod, and zip it for sharing
    Pack {
        /// The mod's folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The zip to write
        #[arg(value_name = "FILE.zip", value_parser = parse_zip)]
        zip: PathBuf,
        /// A mod that it needs, to check it with; repeatable
        #[arg(long = "mod", value_name = "DIR")]
        mods: Vec<PathBuf>,
    },
    /// Write a mod with every text to translate, or bring one up to date
    Translate {
        /// The language's tag, such as de or pt-BR
        #[arg(value_name = "LANG")]
        language: Language,
        /// The translation's folder; what is translated there is kept
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Take in a mod's texts too; repeatable
        #[arg(long = "mod", value_name = "DIR")]
        mods: Vec<PathBuf>,
        /// Leave out the base game's own texts
        #[arg(long, requires = "mods")]
        mods_only: bool,
    },
    /// Play a recording
    Replay(Replay),
    /// Measure frame rates in a window, and print them as JSON lines
    Bench(Bench),
    /// Write out the base game's content and the modding manual, to read
    Export {
        /// Where; nothing in it is overwritten
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Render every sound and tune to WAV files
    Sounds {
        /// Where
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Load a mod; repeatable, and the later wins
        #[arg(long = "mod", value_name = "DIR")]
        mods: Vec<PathBuf>,
    },
    /// Write the game's icon as a PNG, for packaging
    #[command(hide = true)]
    Icon {
        file: PathBuf,
        #[arg(long, default_value_t = 256, value_parser = clap::value_parser!(u32).range(16..=1024))]
        size: u32,
    },
}

#[derive(Args)]
#[command(next_help_heading = "World")]
pub(crate) struct WorldArgs {
    /// Decides everything that is generated [default: random to play, 0 with --steps and to simulate]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Load a mod's folder or zip; repeatable, and the later wins
    #[arg(long = "mod", value_name = "DIR")]
    pub mods: Vec<PathBuf>,
    /// The scene to start in, without the menus [default: start]
    #[arg(long, value_name = "ID")]
    pub scene: Option<String>,
    /// Carry on from a save, without the menus
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scene", "seed"])]
    pub load: Option<PathBuf>,
    /// Record the game, for `farhaul replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// The folder for saves, settings, installed mods and logs. Simulating only loads its mods
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// The language of the text, such as de or ja [default: as in the settings; English with --steps]
    #[arg(long, value_name = "LANG")]
    pub language: Option<Language>,
}

impl WorldArgs {
    /// A scripted run is the same for everyone, so it has installed mods only from a folder that it names.
    pub fn scripted_sources(&self) -> Sources {
        let installed = self.data_dir.iter().map(|folder| DataFolder::at(folder).mods());
        installed.fold(Sources::default().with_mods(self.mods.clone()), Sources::with_installed)
    }

    pub fn core(&self, content: Arc<Content>, default_seed: u64) -> Result<CorePlugin, String> {
        let scene = self.scene.clone().unwrap_or_else(|| content.tuning.defaults.scene.to_string());
        Ok(CorePlugin::new(content, &scene)?.with_seed(self.seed.unwrap_or(default_seed)))
    }
}

#[derive(Args)]
pub(crate) struct Replay {
    /// What --record or a crash wrote
    pub file: PathBuf,
    /// Check it without a window, and name the first checkpoint that differs
    #[arg(long)]
    pub verify: bool,
    /// The folder whose settings and keys the window uses
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Load a mod; repeatable, and the later wins
    #[arg(long = "mod", value_name = "DIR")]
    pub mods: Vec<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Bench {
    /// What to measure [default: space, battle, station, planet and village]
    #[arg(value_name = "CASE")]
    pub cases: Vec<Case>,
    /// The graphics preset
    #[arg(long, value_enum, default_value_t = GraphicsArg::Auto)]
    pub graphics: GraphicsArg,
    /// How long to measure each case for
    #[arg(long, value_name = "S", default_value_t = 5.0, value_parser = parse_seconds)]
    pub seconds: f32,
    /// Draw into an image instead of a window, so that no display is needed
    #[arg(long)]
    pub offscreen: bool,
    /// Measure the one case in this process, which can open only one window
    #[arg(long, hide = true)]
    pub here: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Case {
    /// Flying at home
    Space,
    /// Among eight pirates
    Battle,
    /// Walking through Harbor Ring, with 40 people in it
    Station,
    /// Driving on Mossfall
    Planet,
    /// At its village
    Village,
    /// The first seconds after touching down
    Landing,
    /// The first seconds after docking
    Docking,
    /// At the village, saving every second
    Autosave,
    #[value(hide = true)]
    Empty,
}

#[derive(Args)]
pub(crate) struct Simulate {
    /// How many steps of 1/60 s to run
    #[arg(long, value_name = "N", default_value_t = 600)]
    pub steps: u64,
    /// Print after every Kth step as well as the last
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    pub every: Option<u64>,
    /// Feed the game frames of 1/F s
    #[arg(long, value_name = "F", default_value_t = 60.0, value_parser = parse_rate)]
    pub fps: f64,
    /// Write a save after the last step
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub world: WorldArgs,
    #[command(flatten)]
    pub script: ScriptArgs,
}

#[derive(Args)]
pub(crate) struct Play {
    /// How steps are fitted to frames
    #[arg(long)]
    pacing: Option<PacingArg>,
    /// The graphics preset
    #[arg(long)]
    graphics: Option<GraphicsArg>,
    /// Show bars rather than more world in spare room
    #[arg(long)]
    letterbox: bool,
    /// Round drawing to whole pixels
    #[arg(long)]
    pixel_snap: bool,
    /// Quit after N steps, printing the state as `simulate` does. The keyboard is ignored
    #[arg(long, value_name = "N")]
    pub steps: Option<u64>,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE", requires = "steps")]
    pub screenshot: Option<PathBuf>,
    /// Draw into an image instead of a window, so that no display is needed
    #[arg(long, requires = "steps")]
    pub offscreen: bool,
    #[command(flatten)]
    pub world: WorldArgs,
    #[command(flatten)]
    pub script: ScriptArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum PacingArg {
    Smooth,
    Steady,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum GraphicsArg {
    Auto,
    Low,
    High,
}

impl From<GraphicsArg> for Graphics {
    fn from(preset: GraphicsArg) -> Self {
        match preset {
            GraphicsArg::Auto => Self::Auto,
            GraphicsArg::Low => Self::Low,
            GraphicsArg::High => Self::High,
        }
    }
}

impl Play {
    /// As with no flags but these.
    pub fn in_world(world: WorldArgs, graphics: Option<GraphicsArg>) -> Self {
        let (pacing, letterbox, pixel_snap, steps, screenshot, offscreen, script) = Default::default();
        Self { pacing, graphics, letterbox, pixel_snap, steps, screenshot, offscreen, world, script }
    }

    /// Lays the flags over config/settings.ron.
    pub fn adjust(&self, settings: &mut Settings) {
        settings.language = self.world.language.as_ref().map(Language::to_string).or(settings.language.take());
        settings.letterbox |= self.letterbox;
        settings.pixel_snap |= self.pixel_snap;
        settings.pacing = match self.pacing {
            Some(PacingArg::Smooth) => Pacing::Smooth,
            Some(PacingArg::Steady) => Pacing::Steady,
            None => settings.pacing,
        };
        settings.graphics = self.graphics.map_or(settings.graphics, Graphics::from);
    }
}

fn parse_zip(text: &str) -> Result<PathBuf, &'static str> {
    text.to_lowercase().ends_with(".zip").then(|| text.into()).ok_or("end its name in .zip")
}

fn parse_rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|rate| (0.01..=10_000.0).contains(rate)).ok_or("write a number from 0.01 to 10000")
}

fn parse_seconds(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|seconds| (0.1..=600.0).contains(seconds)).ok_or("write a number from 0.1 to 600")
}
