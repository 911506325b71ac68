//! The account of large allocations: tables and search stores.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::Stop;
use crate::os;

pub const MEGABYTE: u64 = 1 << 20;

/// Claims grow by this much at a time, to keep the shared counter out of hot loops.
const STEP: u64 = 64 << 10;

/// The bytes that all jobs together may hold.
pub struct MemoryPool {
    limit: u64,
    used: AtomicU64,
    freed_since_trim: AtomicU64,
    reclaim: OnceLock<Box<dyn Fn() -> bool + Send + Sync>>,
}

impl MemoryPool {
    pub fn new(limit: u64) -> Self {
        let (used, freed_since_trim) = Default::default();
        Self { limit, used, freed_since_trim, reclaim: OnceLock::new() }
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// Names what frees idle memory when a claim would fail. It says whether it freed any.
    pub fn reclaim_with(&self, reclaim: impl Fn() -> bool + Send + Sync + 'static) {
        self.reclaim.get_or_init(|| Box::new(reclaim));
    }

    /// Hands freed memory back to the operating system, once there is enough to be worth it.
    pub(super) fn return_to_system(&self) {
        if self.freed_since_trim.load(Relaxed) > 16 * MEGABYTE {
            self.freed_since_trim.store(0, Relaxed);
            os::release_free_memory();
        }
    }

    fn take(&self, bytes: u64) -> bool {
        let add = |used: u64| used.checked_add(bytes).filter(|&sum| sum <= self.limit);
        while self.used.fetch_update(Relaxed, Relaxed, add).is_err() {
            if !self.reclaim.get().is_some_and(|reclaim| reclaim()) {
                return false;
            }
        }
        true
    }
}

/// A claim on a [`MemoryPool`], given back on drop.
pub struct Reservation {
    pool: Arc<MemoryPool>,
    limit: u64,
    bytes: u64,
}

impl Reservation {
    pub(super) fn new(pool: Arc<MemoryPool>, limit: u64) -> Self {
        Self { pool, limit, bytes: 0 }
    }

    /// Makes the claim cover `bytes` in all. It never waits for memory.
    #[inline]
    pub fn cover(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes as u64 <= self.bytes { Ok(()) } else { self.grow(bytes as u64) }
    }

    #[cold]
    fn grow(&mut self, bytes: u64) -> Result<(), Stop> {
        let target = bytes.saturating_add(STEP).min(self.limit);
        if bytes > self.limit || !self.pool.take(target - self.bytes) {
            return Err(Stop::Memory);
        }
        self.bytes = target;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if self.bytes > 0 {
            self.pool.used.fetch_sub(self.bytes, Relaxed);
        }
        if self.bytes > MEGABYTE {
            self.pool.freed_since_trim.fetch_add(self.bytes, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn claims_share_the_pool_and_are_given_back() {
        let pool = Arc::new(MemoryPool::new(10 * MEGABYTE));
        let claim = || Reservation::new(pool.clone(), 8 * MEGABYTE);
        let (mut first, mut second) = (claim(), claim());
        assert_eq!(first.cover(9 << 20), Err(Stop::Memory), "over its own limit");
        assert_eq!(first.cover(6 << 20), Ok(()));
        assert_eq!(second.cover(6 << 20), Err(Stop::Memory), "over the pool's limit");
        drop(first);
        assert_eq!(second.cover(6 << 20), Ok(()));
    }
}
