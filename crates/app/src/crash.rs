//! Leaves a log when the game panics, and finds it again at the next start.
//!
//! A crash is a set of files whose names match up to the first dot: the log, whatever was attached to
//! it, and an empty marker that stays until the player has been told.

use farhaul_math::mix_text;
use std::any::Any;
use std::backtrace::Backtrace;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, panic, process, thread};

const MOST_CRASHES: usize = 20;
const PREFIX: &str = "crash-";
const MARKER: &str = "unseen";

static FIRST_LOG: OnceLock<Option<PathBuf>> = OnceLock::new();

/// From now on a panic writes a log in this folder, or under the temporary folder if it cannot.
///
/// `attach` is then given the log's path, and may write `log.with_extension(…)`. It runs inside the
/// panic, so it must neither panic nor wait for a lock.
pub(crate) fn install(logs_folder: PathBuf, attach: impl Fn(&Path) + Send + Sync + 'static) {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        usual_hook(panic);
        // One panic often sets off more on other threads. The first is the cause.
        FIRST_LOG.get_or_init(|| {
            let seconds = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
            let saved = save(&logs_folder, seconds, &describe(panic));
            // `eprintln!` would panic again if standard error were closed.
            let _ = match &saved {
                Ok(log) => writeln!(io::stderr(), "Farhaul has crashed. Its log is at {}", log.display()),
                Err(cause) => writeln!(io::stderr(), "Farhaul has crashed, and could not write a log: {cause}"),
            };
            saved.ok().inspect(|log| attach(log))
        });
    }));
}

/// What to tell a player of a panic, which may have come before there was anywhere to log it.
pub(crate) fn apology(panic: &(dyn Any + Send)) -> String {
    let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    let log = FIRST_LOG.get().and_then(Option::as_ref).map(|log| format!("\n\nIts log is at {}", log.display()));
    format!("Farhaul has crashed: {}{}", cause.unwrap_or("no cause was given"), log.unwrap_or_default())
}

/// The newest log that the player has not been told about. Each is given only once.
pub(crate) fn take_last_crash(logs_folder: &Path) -> Option<PathBuf> {
    let files = [logs_folder, &fallback(logs_folder)].map(crash_files).concat();
    let markers = files.iter().filter(|file| file.extension().is_some_and(|extension| extension == MARKER));
    let taken = markers.filter(|marker| fs::remove_file(marker).is_ok());
    taken.map(|marker| marker.with_extension("log")).filter(|log| log.is_file()).max_by_key(|log| crash_name(log))
}

fn describe(panic: &panic::PanicHookInfo) -> String {
    format!(
        "Farhaul {}\nplatform: {} {}\nthread: {}\nmessage: {}\nlocation: {}\n\nbacktrace:\n{}\n",
        env!("CARGO_PKG_VERSION"),
        env::consts::OS,
        env::consts::ARCH,
        thread::current().name().unwrap_or("unnamed"),
        panic.payload_as_str().unwrap_or("none was given"),
        panic.location().map_or("unknown".into(), ToString::to_string),
        Backtrace::force_capture(),
    )
}

fn save(logs_folder: &Path, seconds: u64, text: &str) -> io::Result<PathBuf> {
    // The zeros make names sort by time.
    let name = format!("{PREFIX}{seconds:011}-{}.log", process::id());
    let save_in = |folder: &Path| {
        fs::create_dir_all(folder)?;
        make_room(folder);
        let log = folder.join(&name);
        File::create_new(&log)?.write_all(text.as_bytes())?;
        // A log is worth having even without its marker.
        let _ = File::create_new(log.with_extension(MARKER));
        io::Result::Ok(log)
    };
    save_in(logs_folder).or_else(|_| save_in(&fallback(logs_folder)))
}

/// Each logs folder has its own, so that players who share a machine do not see each other's crashes.
fn fallback(logs_folder: &Path) -> PathBuf {
    env::temp_dir().join(format!("farhaul-logs-{:016x}", mix_text(0, &logs_folder.to_string_lossy())))
}

/// Removes the oldest crashes, until there is room for one more.
fn make_room(folder: &Path) {
    let files = crash_files(folder);
    let crashes: BTreeSet<_> = files.iter().map(|file| crash_name(file)).collect();
    let kept: Vec<_> = crashes.into_iter().rev().take(MOST_CRASHES - 1).collect();
    for file in files.iter().filter(|file| !kept.contains(&crash_name(file))) {
        let _ = fs::remove_file(file);
    }
}

fn crash_files(folder: &Path) -> Vec<PathBuf> {
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    files.filter(|file| crash_name(file).starts_with(PREFIX)).collect()
}

fn crash_name(file: &Path) -> String {
    file.file_prefix().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A logs folder that does not exist yet. It and its fallback are removed when this is dropped.
    struct Logs(PathBuf);

    impl Logs {
        fn new(test: &str) -> Self {
            Self(env::temp_dir().join(format!("farhaul-crash-{}-{test}", process::id())))
        }
    }

    impl Drop for Logs {
        fn drop(&mut self) {
            let _ = (fs::remove_dir_all(&self.0), fs::remove_file(&self.0), fs::remove_dir_all(fallback(&self.0)));
        }
    }

    #[test]
    fn the_newest_crash_is_reported_once() {
        let logs = Logs::new("once");
        assert_eq!(take_last_crash(&logs.0), None);
        save(&logs.0, 9, "older").unwrap();
        save(&logs.0, 10, "newer").unwrap();
        assert_eq!(fs::read_to_string(take_last_crash(&logs.0).unwrap()).unwrap(), "newer");
        assert_eq!(take_last_crash(&logs.0), None);
    }

    #[test]
    fn old_crashes_go_with_their_attachments_and_other_files_stay() {
        let logs = Logs::new("old");
        let first = save(&logs.0, 0, "").unwrap();
        let (replay, notes) = (first.with_extension("replay.ron"), logs.0.join("a note.txt"));
        [&replay, &notes].into_iter().for_each(|file| fs::write(file, "").unwrap());
        let later: Vec<_> = (1..MOST_CRASHES as u64).map(|seconds| save(&logs.0, seconds, "").unwrap()).collect();
        assert!(first.exists() && replay.exists());

        save(&logs.0, 100, "").unwrap();
        assert!(!first.exists() && !replay.exists());
        assert!(notes.exists() && later.iter().all(|log| log.exists()));
    }

    #[test]
    fn a_folder_that_cannot_be_written_falls_back_and_is_still_found() {
        let logs = Logs::new("blocked");
        fs::write(&logs.0, "a file is in the way").unwrap();
        let log = save(&logs.0, 1, "").unwrap();
        assert!(log.starts_with(fallback(&logs.0)));
        assert_eq!(take_last_crash(&logs.0), Some(log));
    }

    /// A hook belongs to the whole process, so this test runs itself again in another to panic there.
    #[test]
    fn a_panic_is_logged_attached_to_and_announced() {
        const FOLDER: &str = "FARHAUL_TEST_LOGS";
        if let Some(folder) = env::var_os(FOLDER) {
            install(folder.into(), |log| _ = fs::write(log.with_extension("replay"), ""));
            let _ = thread::spawn(|| panic!("the cause")).join();
            panic!("a consequence");
        }
        let logs = Logs::new("panic");
        let mut again = process::Command::new(env::current_exe().unwrap());
        let output = again.arg("a_panic_is_logged").env(FOLDER, &logs.0).output().unwrap();

        let log = take_last_crash(&logs.0).unwrap();
        let text = fs::read_to_string(&log).unwrap();
        for part in [env!("CARGO_PKG_VERSION"), env::consts::OS, "message: the cause", "crash.rs:", "backtrace:\n   0"]
        {
            assert!(text.contains(part), "{part:?} is not in {text}");
        }
        assert!(log.with_extension("replay").exists());
        assert!(String::from_utf8_lossy(&output.stderr).contains(&*log.to_string_lossy()));
    }
}
