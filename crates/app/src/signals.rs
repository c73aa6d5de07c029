//! Quits in good order, and so autosaves, on Ctrl-C, `kill` and logging out.

use bevy::app::TerminalCtrlCHandlerPlugin;
use std::time::{Duration, Instant};

/// Logging out sends two signals together, and Bevy takes a second one to mean that it must not wait to save.
const GRACE: Duration = Duration::from_secs(3);

/// Call it before Bevy installs its own handler, which gives up if a launcher has left any signal ignored.
pub(crate) fn install() {
    let mut first = None::<Instant>;
    let quit = move || {
        if first.is_none_or(|first| first.elapsed() > GRACE) {
            first.get_or_insert_with(Instant::now);
            TerminalCtrlCHandlerPlugin::gracefully_exit();
        }
    };
    // Without it the game still plays, and saves every few minutes.
    let _ = ctrlc::set_handler(quit);
}
