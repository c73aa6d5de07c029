//! Writes saves on another thread, one after another, so that a slow disk never holds up a frame.
//!
//! Whatever reads or replaces a save waits here first, so it always sees what was saved before it.

use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};

/// The last write that was begun. Each waits for the one before it.
static LATEST: Mutex<Option<JoinHandle<()>>> = Mutex::new(None);

/// `write` must not call [`wait`].
pub(crate) fn run(write: impl FnOnce() + Send + 'static) {
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    let earlier = latest.take();
    *latest = Some(thread::spawn(move || {
        let _ = earlier.map(JoinHandle::join);
        write();
    }));
}

pub(crate) fn wait() {
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    let _ = latest.take().map(JoinHandle::join);
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::mpsc::channel;

    #[test]
    fn writes_hold_up_nobody_and_end_in_order() {
        let ((release, gate), (report, done)) = (channel(), channel());
        let first = report.clone();
        run(move || first.send(gate.recv().unwrap()).unwrap());
        run(move || report.send(2).unwrap());
        assert!(done.try_recv().is_err());
        release.send(1).unwrap();
        wait();
        assert_eq!(done.try_iter().collect::<Vec<_>>(), [1, 2]);
    }
}
