//! Sharing a piece of work among idle threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread::{self};

use super::threads::builder;
use super::{Budget, Stop};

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
        if !is_long || count <= 1 || threads.count() == 1 || self.job.trial.is_some() {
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
                    && working.load(Relaxed) < threads.count()
                    && let Some(shift) = threads.try_borrow()
                {
                    working.fetch_add(1, Relaxed);
                    helpers.extend(builder("helper").spawn_scoped(scope, || {
                        let result = take_turns(&mut || !threads.is_overdrawn());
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
