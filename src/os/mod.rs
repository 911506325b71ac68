//! Everything that depends on the operating system or the processor. All of the crate's `unsafe`
//! is here.

mod allocator;
mod hints;
mod memory;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::time::Duration;

pub use allocator::Allocator;
pub use hints::{prefetch, release_free_memory, tune_allocator, zeroed_pages};
pub use memory::total_memory;
pub use platform::{
    address_space_limit, is_alive, kill_with_descendants, on_interrupt, raw_stdin, raw_stdout,
    shell, wait_until_stdout_closes, widen_pipes,
};

/// Measures the processor time of the thread that started it, or wall time where that is unknown.
pub struct ThreadClock(Duration);

impl ThreadClock {
    pub fn start() -> Self {
        Self(platform::thread_time())
    }

    pub fn elapsed(&self) -> Duration {
        platform::thread_time().saturating_sub(self.0)
    }
}
