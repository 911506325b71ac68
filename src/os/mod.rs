//! Everything that depends on the operating system or the processor, each with a portable
//! fallback. All of the crate's `unsafe` is in [`allocator`] and [`hints`].

mod allocator;
mod hints;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod platform;

use std::time::Duration;

pub use allocator::Allocator;
pub use hints::{keep_some_free_memory, prefetch, release_free_memory, zeroed_pages};
pub use platform::{
    kill_with_descendants, on_interrupt, raw_stdout, shell, wait_until_stdout_closes, widen_pipes,
};

/// The memory of the machine, or of this process's control group if that is less.
pub fn total_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0).unwrap_or(2 << 30);
    system.cgroup_limits().map_or(machine, |group| group.total_memory.min(machine))
}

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
