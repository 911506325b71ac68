//! Counting expansions in a hot loop.

use std::time::{Duration, Instant};

use super::{Budget, Progress, Stop};

/// Polls aim for this spacing whatever a node costs, be it 5 ns or 50 µs.
const POLL_SPACING: Duration = Duration::from_micros(200);
const FIRST_STRIDE: u64 = 16;
const LONGEST_STRIDE: u64 = 1 << 16;

/// Counts one thread's expansions. It draws nodes from its [`Budget`] a stride at a time, so an
/// expansion costs one decrement and a node limit is still exact.
pub struct Meter<'a> {
    budget: &'a Budget<'a>,
    /// Nodes drawn at the last poll, of which `left` are unused.
    drawn: u64,
    left: u64,
    stride: u64,
    last_poll: Option<Instant>,
}

impl Budget<'_> {
    pub fn meter(&self) -> Meter<'_> {
        Meter::new(self)
    }
}

impl<'a> Meter<'a> {
    fn new(budget: &'a Budget<'a>) -> Self {
        Self { budget, drawn: 0, left: 0, stride: FIRST_STRIDE, last_poll: None }
    }

    /// Counts one expansion, or says why it must not be made.
    #[inline(always)]
    pub fn expand(&mut self, describe: impl FnOnce() -> Progress) -> Result<(), Stop> {
        if self.left == 0 {
            self.poll(describe)?;
        }
        self.left -= 1;
        Ok(())
    }

    /// Counts up to `wanted` expansions, and says how many may be made: at least one.
    #[inline(always)]
    pub fn expand_up_to(&mut self, wanted: usize) -> Result<usize, Stop> {
        if self.left < wanted as u64 {
            self.stride = self.stride.max(wanted as u64);
            self.poll(Progress::default)?;
        }
        let granted = self.left.min(wanted as u64);
        self.left -= granted;
        Ok(granted as usize)
    }

    #[cold]
    #[inline(never)]
    fn poll(&mut self, describe: impl FnOnce() -> Progress) -> Result<(), Stop> {
        self.settle();
        self.budget.check()?;
        self.budget.report(describe);
        self.drawn = self.budget.grant(self.stride);
        self.left = self.drawn;
        self.adapt_stride();
        if self.left == 0 { Err(Stop::Nodes) } else { Ok(()) }
    }

    fn adapt_stride(&mut self) {
        let now = Instant::now();
        let Some(last) = self.last_poll.replace(now) else { return };
        if now - last < POLL_SPACING / 2 {
            self.stride = (self.stride * 2).min(LONGEST_STRIDE);
        } else if now - last > POLL_SPACING * 2 {
            self.stride = (self.stride / 2).max(1);
        }
    }

    fn settle(&mut self) {
        self.budget.record(self.drawn - self.left);
        self.budget.refund(self.left);
        (self.drawn, self.left) = (0, 0);
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.settle();
    }
}
