//! Stand-ins for systems without Unix signals, clocks and pipes.

use std::io;
use std::time::{Duration, UNIX_EPOCH};

/// Leaves Ctrl-C to end the process, as it does by default.
pub fn on_interrupt(_handle: impl FnMut(u8) + Send + 'static) -> io::Result<()> {
    Ok(())
}

/// A closed stdout is noticed at the next write instead.
pub fn wait_until_stdout_closes() -> bool {
    false
}

pub fn thread_time() -> Duration {
    UNIX_EPOCH.elapsed().unwrap_or_default()
}
