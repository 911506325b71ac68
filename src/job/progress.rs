//! Progress reports, and their pacing.

use std::time::{Duration, Instant};

use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::words;

/// What a job is busy with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// Building or loading lookup tables.
    Tables,
    /// Searching.
    #[default]
    Search,
}

/// How far a job has come.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub phase: Phase,
    /// Milliseconds since the job started.
    pub elapsed_ms: f64,
    /// Nodes expanded so far.
    pub expanded: u64,
    /// From 0 to 100: of the table being built, or else of the list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub percentage: Option<u8>,
    /// No solution is shorter than this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u32>,
    /// The length of the best solution so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_length: Option<u32>,
    /// The Sudoku as the search has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<String>,
    /// The board that the search is expanding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Vec<Vec<u16>>>,
    /// Puzzles, runs or states finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub done: Option<u64>,
    /// Puzzles, runs or states in all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<u64>,
    /// A benchmark's cells so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<Box<RawValue>>,
}

impl Progress {
    pub fn counting(done: usize, total: usize) -> Self {
        let mut progress = Self::default();
        progress.count(done, total);
        progress
    }

    /// Records that `done` of `total` items are finished.
    pub fn count(&mut self, done: usize, total: usize) {
        let (done, total) = (done as u64, total as u64);
        (self.done, self.total) = (Some(done), Some(total));
        self.percentage.get_or_insert((done.min(total) * 100 / total.max(1)) as u8);
    }

    /// The report in a few words.
    pub fn message(&self) -> String {
        let mut parts = vec![match self.phase {
            Phase::Tables => format!("preparing tables, {}%", self.percentage.unwrap_or(0)),
            Phase::Search => format!("{} nodes expanded", words::grouped(self.expanded)),
        }];
        parts.extend(self.done.zip(self.total).map(|(done, all)| format!("{done} of {all} done")));
        parts.extend(self.lower_bound.map(|bound| format!("at least {bound} moves")));
        parts.extend(self.best_length.map(|length| format!("best so far {length}")));
        parts.join(", ")
    }
}

/// Passes reports on, at most one an interval.
pub struct Reporter {
    interval: Duration,
    last: Mutex<Instant>,
    sink: Box<dyn Fn(Progress) + Send + Sync>,
}

impl Reporter {
    pub fn new(interval: Duration, sink: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { interval, last: Mutex::new(Instant::now()), sink: Box::new(sink) }
    }

    pub(super) fn send_if_due(&self, describe: impl FnOnce() -> Progress) {
        // The lock is held while sending, so that reports from several threads stay in order.
        if let Some(mut last) = self.last.try_lock()
            && last.elapsed() >= self.interval
        {
            (self.sink)(describe());
            *last = Instant::now();
        }
    }
}

/// A time as users see it: fractional milliseconds.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}
