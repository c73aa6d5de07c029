//! Shows an error in a box, for a player who started the game from an icon and would otherwise see nothing.

use std::io::{IsTerminal, stderr};

/// Does nothing if a person or a program is reading standard error, as a box would hold a script up for ever.
pub(crate) fn show(words: &str) {
    /// Characters that leave the box's button on the screen.
    const LONGEST: usize = 1200;
    if stderr().is_terminal() || is_captured() {
        return;
    }
    let words: String = words.chars().take(LONGEST).collect();
    rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Farhaul").set_description(words).show();
}

/// A window program has standard error only if something has redirected it.
#[cfg(windows)]
fn is_captured() -> bool {
    !std::os::windows::io::AsRawHandle::as_raw_handle(&stderr()).is_null()
}

/// Desktops give a program the system's log, a file or nothing. Scripts give it a pipe, or are run from a terminal.
#[cfg(unix)]
fn is_captured() -> bool {
    use std::os::unix::fs::FileTypeExt;
    let is_piped = std::fs::metadata("/dev/fd/2").is_ok_and(|found| found.file_type().is_fifo());
    is_piped || std::io::stdin().is_terminal() || std::io::stdout().is_terminal()
}
