//! What a piece of work may spend, and how it says how far it has come.
//!
//! A [`Job`] is one request's cancel flag and progress sink. A [`Budget`] is a set of limits
//! within a job. A [`Meter`] is one thread's cheap view of a budget. Stopping is an ordinary
//! return value, a [`Stop`].

mod budget;
mod items;
mod memory;
mod meter;
mod progress;
mod random;
mod stop;
mod threads;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

pub use budget::{Budget, Limits};
pub use items::{Items, Sink};
pub use memory::{Charge, MEGABYTE, MemoryPool, Reservation};
pub use meter::Meter;
pub use progress::{Progress, Reporter, milliseconds};
pub use random::Random;
pub use stop::Stop;
pub use threads::{Threads, catch_panic, spawn};

use crate::os::{self, ThreadClock};

/// Stacks count against `ulimit -v` though they are never touched: a worker's, and its helper's.
const ADDRESS_SPACE_PER_WORKER: u64 = 2 * threads::STACK_BYTES as u64;
/// The program, its buffers, and the stacks of the threads that are not workers.
const FIXED_ADDRESS_SPACE: u64 = 96 * MEGABYTE;
const LEAST_USABLE_MEMORY: u64 = 8 * MEGABYTE;

/// The memory and threads that all jobs of a process share.
#[derive(Clone)]
pub struct Resources {
    pub memory: Arc<MemoryPool>,
    pub threads: Arc<Threads>,
}

impl Resources {
    pub fn new(threads: usize, memory_bytes: u64) -> Self {
        Self {
            memory: Arc::new(MemoryPool::new(memory_bytes)),
            threads: Arc::new(Threads::new(threads)),
        }
    }

    /// Every core and half of the memory that this process may use, unless others are given.
    pub fn of_machine(threads: Option<usize>, memory_bytes: Option<u64>) -> Self {
        let address_space = os::address_space_limit().unwrap_or(u64::MAX);
        let threads = threads.unwrap_or_else(|| {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            let affordable = address_space / 4 / ADDRESS_SPACE_PER_WORKER;
            affordable.clamp(1, cores as u64) as usize
        });
        let memory_bytes = memory_bytes.unwrap_or_else(|| {
            let taken = FIXED_ADDRESS_SPACE + threads as u64 * ADDRESS_SPACE_PER_WORKER;
            let free = address_space.saturating_sub(taken).max(LEAST_USABLE_MEMORY);
            os::total_memory().min(free) / 2
        });
        Self::new(threads, memory_bytes)
    }
}

/// Asks a job to stop. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct CancelFlag(Arc<AtomicBool>);

impl CancelFlag {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A short, single-threaded try at a job that has no worker yet.
struct Trial {
    /// Processor time, so that a trial is not failed by the busy workers it competes with.
    clock: ThreadClock,
    started: Instant,
    allowance: Duration,
    failed: AtomicBool,
}

impl Trial {
    fn is_over(&self) -> bool {
        // The processor's clock takes a system call, and cannot be ahead of the wall's.
        self.started.elapsed() > self.allowance && self.clock.elapsed() > self.allowance
    }
}

/// One run of one request.
pub struct Job<'a> {
    resources: Resources,
    cancel: CancelFlag,
    reporter: Option<Reporter<'a>>,
    trial: Option<Trial>,
    leftovers: Mutex<Vec<Box<dyn Send>>>,
}

impl<'a> Job<'a> {
    pub fn new(resources: Resources, cancel: CancelFlag) -> Self {
        Self { resources, cancel, reporter: None, trial: None, leftovers: Mutex::default() }
    }

    pub fn reporting_to(mut self, reporter: Option<Reporter<'a>>) -> Self {
        self.reporter = reporter;
        self
    }

    /// Makes this run a trial on the calling thread: it gives up after `allowance`, and rather
    /// than wait for anything.
    pub fn on_trial(mut self, allowance: Duration) -> Self {
        let (clock, started) = (ThreadClock::start(), Instant::now());
        self.trial = Some(Trial { clock, started, allowance, failed: AtomicBool::new(false) });
        self
    }

    /// Whether this was a trial that gave up, so that its result is not the job's answer.
    pub fn failed_trial(&self) -> bool {
        self.trial.as_ref().is_some_and(|trial| trial.failed.load(Ordering::Relaxed))
    }

    /// A budget with no limits, whose clock starts now.
    pub fn budget(&self) -> Budget<'_> {
        Budget::root(self)
    }

    fn check(&self) -> Result<(), Stop> {
        if self.cancel.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        match &self.trial {
            Some(trial) if self.failed_trial() || trial.is_over() => self.refuse_on_trial(),
            _ => Ok(()),
        }
    }

    fn refuse_on_trial(&self) -> Result<(), Stop> {
        let Some(trial) = &self.trial else { return Ok(()) };
        trial.failed.store(true, Ordering::Relaxed);
        Err(Stop::Cancelled)
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.leftovers.get_mut().clear();
        self.resources.memory.return_to_system();
    }
}

#[cfg(test)]
impl Job<'_> {
    /// A job with two threads and a gigabyte.
    pub fn for_test() -> Self {
        Self::new(Resources::new(2, 1 << 30), CancelFlag::default())
    }
}
