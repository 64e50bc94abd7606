//! Shows at a terminal that work which has taken over a second goes on.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use super::output;

/// The line is wiped when this is dropped.
pub(super) struct Progress(Option<(Sender<()>, JoinHandle<()>)>);

impl Progress {
    pub(super) fn start(label: &'static str) -> Self {
        Self(io::stderr().is_terminal().then(|| {
            let (stop, stopped) = mpsc::channel();
            let ticker = std::thread::spawn(move || {
                let mut seconds = 0;
                while stopped.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout)
                {
                    seconds += 1;
                    output::note(format!("\r{label}... {seconds} s"));
                }
                if seconds > 0 {
                    output::note("\r\x1b[K");
                }
            });
            (stop, ticker)
        }))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, ticker)) = self.0.take() {
            drop(stop);
            let _ = ticker.join();
        }
    }
}
