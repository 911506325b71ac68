//! Lending idle threads to a job.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use super::{Budget, Stop};

/// Room for the deepest recursive search; pages that are never touched cost nothing.
pub(super) const STACK_BYTES: usize = 16 << 20;

/// Starts a named thread with a stack that any search fits in.
pub fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> std::io::Result<JoinHandle<T>> {
    builder(name).spawn(work)
}

/// What `work` returns, or the message of its panic.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| match panic.downcast::<String>() {
        Ok(message) => *message,
        Err(other) => other.downcast_ref::<&str>().copied().unwrap_or("a panic").to_owned(),
    })
}

fn builder(name: &str) -> thread::Builder {
    thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES)
}

/// Counts the threads that are computing, so that all jobs together keep near `--workers`.
pub struct Threads {
    count: usize,
    /// Negative when a job started while threads were lent; helpers then leave.
    idle: AtomicIsize,
}

/// A change to the count of idle threads, undone on drop.
pub struct Shift<'a> {
    threads: &'a Threads,
    change: isize,
}

impl Drop for Shift<'_> {
    fn drop(&mut self) {
        self.threads.idle.fetch_sub(self.change, Relaxed);
    }
}

impl Threads {
    pub fn new(count: usize) -> Self {
        Self { count, idle: AtomicIsize::new(count as isize) }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Counts the calling thread as busy.
    pub fn occupy(&self) -> Shift<'_> {
        self.shift(-1)
    }

    /// Counts the calling thread, which was busy, as idle while it waits.
    pub fn rest(&self) -> Shift<'_> {
        self.shift(1)
    }

    fn shift(&self, change: isize) -> Shift<'_> {
        self.idle.fetch_add(change, Relaxed);
        Shift { threads: self, change }
    }

    fn try_borrow(&self) -> Option<Shift<'_>> {
        let taken = self.idle.fetch_update(Relaxed, Relaxed, |idle| (idle > 0).then(|| idle - 1));
        taken.ok().map(|_| Shift { threads: self, change: -1 })
    }
}

impl Budget<'_> {
    /// Calls `work` for each index in `0..count`, in rising order, on this thread and on any that
    /// are idle or become so. Each thread has its own `scratch`. The first error ends it.
    pub fn share<S, E: Send>(
        &self,
        count: usize,
        scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, usize) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        self.share_if(true, count, scratch, work)
    }

    /// Like [`Self::share`], but on this thread alone unless the work `is_long`.
    pub fn share_if<S, E: Send>(
        &self,
        is_long: bool,
        count: usize,
        scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, usize) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let threads = &*self.job.resources.threads;
        if !is_long || count <= 1 || threads.count == 1 || self.job.trial.is_some() {
            let mut scratch = scratch();
            return (0..count).try_for_each(|index| work(&mut scratch, index));
        }
        let (next, failed, working) =
            (AtomicUsize::new(0), AtomicBool::new(false), AtomicUsize::new(1));
        // `before_each` says whether this thread goes on.
        let take_turns = |before_each: &mut dyn FnMut() -> bool| {
            let mut scratch = scratch();
            while !failed.load(Relaxed) && before_each() {
                let index = next.fetch_add(1, Relaxed);
                if index >= count {
                    break;
                }
                work(&mut scratch, index).inspect_err(|_| failed.store(true, Relaxed))?;
            }
            Ok(())
        };
        thread::scope(|scope| {
            let mut helpers = Vec::new();
            let own = take_turns(&mut || {
                while next.load(Relaxed) + working.load(Relaxed) < count
                    && working.load(Relaxed) < threads.count
                    && let Some(shift) = threads.try_borrow()
                {
                    working.fetch_add(1, Relaxed);
                    helpers.extend(builder("helper").spawn_scoped(scope, || {
                        let result = take_turns(&mut || threads.idle.load(Relaxed) >= 0);
                        working.fetch_sub(1, Relaxed);
                        drop(shift);
                        result
                    }));
                }
                true
            });
            let _waiting = threads.rest();
            let joined = helpers.into_iter().map(|helper| helper.join());
            joined.fold(own, |first, next| {
                first.and(next.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }

    /// Maps each index in `0..count` through `work`, sharing them out like [`Budget::share`].
    pub fn share_map<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize) -> Result<T, Stop> + Sync,
    ) -> (Vec<T>, Option<Stop>) {
        let finished = parking_lot::Mutex::new(Vec::new());
        let outcome = self.share(
            count,
            || (),
            |(), index| work(index).map(|value| finished.lock().push((index, value))),
        );
        let mut finished = finished.into_inner();
        finished.sort_unstable_by_key(|&(index, _)| index);
        (finished.into_iter().map(|(_, value)| value).collect(), outcome.err())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use crate::job::Job;

    #[test]
    fn shared_work_runs_on_two_threads_and_keeps_its_order() {
        let job = Job::for_test();
        let budget = job.budget();
        let _busy = budget.resources().threads.occupy();
        let both = Barrier::new(2);
        let (squares, stop) = budget.share_map(50, |index| {
            if index < 2 {
                both.wait();
            }
            Ok(index * index)
        });
        assert_eq!(squares, (0..50).map(|n| n * n).collect::<Vec<_>>());
        assert_eq!(stop, None);
    }
}
