//! The screens over the world: the objective card, notices, receipts, radio, radar, map, dialogue, shops, journal and cutscenes.
//!
//! | | |
//! |---|---|
//! | Reads | `Objective`, `Deadlines`, `Consignments`, `Receipt`, `Notice`, `Radio`, `Banner`, `Staged`, `Conversation`, `Expression`, `MarketReports`, `Counter`, `BoardTerms`, `Chart`, `Course`, `Landmark`, `Body`, `Holdings`, `Firm`, `Prospects`, `Record`, and what the player owns |
//! | Writes | `Menu`, which pauses the game for the map, the journal and cutscenes; the `Clock`'s nudge, so that an order from the journal is carried out |
//! | Sends | `Order`s, `AskMarkets`, `AskProspects`, `Notice`, `Cue` |
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_core::CorePlugin;
//! use farhaul_draw::DrawPlugin;
//! use farhaul_ui::HudPlugin;
//!
//! App::new().add_plugins((DefaultPlugins, CorePlugin::base_game("start")?, DrawPlugin, HudPlugin)).run();
//! # Ok::<(), BevyError>(())
//! ```

mod achievements;
mod amounts;
mod banners;
mod cutscene;
mod dialogue;
mod figures;
mod goals;
mod journal;
mod map;
mod navigation;
mod notices;
mod objective;
mod radio;
mod reading;
mod receipt;
mod shops;
mod symbols;
mod wants;

use bevy::prelude::*;
use farhaul_draw::ViewSet;

/// All of the screens. It needs `CorePlugin` and `DrawPlugin`.
#[derive(Default)]
pub struct HudPlugin;

impl Plugin for HudPlugin {
    fn build(&self, app: &mut App) {
        // The first to show a page has the screen.
        let shops = (shops::show_market, shops::show_board, shops::show_outfitter, shops::show_village);
        let screens = (cutscene::play, map::systems(), journal::show, dialogue::show, shops);
        app.init_resource::<shops::Browsing>()
            .add_plugins((objective::plugin, notices::plugin, radio::plugin, navigation::plugin, figures::plugin))
            .add_plugins((receipt::plugin, banners::plugin, cutscene::plugin))
            .add_systems(Update, screens.chain().in_set(ViewSet::Screens))
            .add_systems(Update, shops::paint_route.after(ViewSet::Page).before(ViewSet::Show));
    }
}
