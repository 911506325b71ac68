//! Signals, clocks and pipes on Unix.

use std::io;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::time::{ClockId, clock_gettime};
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;

/// Calls `handle` on its own thread at each SIGINT or SIGTERM, with the exit code that suits it.
pub fn on_interrupt(mut handle: impl FnMut(u8) + Send + 'static) -> io::Result<()> {
    // SIGXFSZ is caught only so that a file size limit fails a write and does not kill us.
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    std::thread::Builder::new().name("signals".into()).spawn(move || {
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            handle(128 + signal as u8);
        }
    })?;
    Ok(())
}

/// Blocks until nobody can read stdout. Says `false` if that cannot be known.
pub fn wait_until_stdout_closes() -> bool {
    let stdout = io::stdout();
    // With no events asked for, only an error or a hang-up ends the wait.
    let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
    while poll(&mut watched, None) == Err(Errno::INTR) {}
    watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

pub fn thread_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}
