//! Reviews a document's puzzles after each edit: first all the quick ones, then the rest.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::diagnostics::{self, MOST_DIAGNOSTICS};
use super::progress::Activity;
use super::revision::Revision;
use super::study::{Pace, Study};
use super::workspace::Workspace;
use crate::job::{self, Budget, Progress, Stop};

/// Any classic grid takes less, and so do most variants.
const QUICK_REVIEW: Duration = Duration::from_millis(5);
/// Merely opening a file should not hold the processor for longer, for each puzzle.
const SLOW_REVIEW: Duration = Duration::from_secs(30);

/// Has a thread only while its document has work.
pub struct Analyst {
    workspace: Arc<Workspace>,
    desk: Arc<Mutex<Desk>>,
}

#[derive(Default)]
struct Desk {
    has_thread: bool,
    /// A revision that has not been begun gives way to a newer one.
    waiting: Option<Arc<Revision>>,
}

impl Analyst {
    pub fn new(workspace: Arc<Workspace>) -> Self {
        Self { workspace, desk: Arc::default() }
    }

    pub fn analyse(&self, mut revision: Arc<Revision>) {
        let mut desk = self.desk.lock();
        if desk.has_thread {
            desk.waiting = Some(revision);
            return;
        }
        let (workspace, shared_desk) = (self.workspace.clone(), self.desk.clone());
        let work = move || {
            loop {
                // A panic has been logged, and costs only this revision's diagnostics.
                let _ = job::catch_panic(|| analyse(&workspace, &revision));
                let mut desk = shared_desk.lock();
                let Some(next) = desk.waiting.take() else { break desk.has_thread = false };
                drop(desk);
                revision = next;
            }
        };
        match job::spawn("analysis", work) {
            Ok(_) => desk.has_thread = true,
            Err(error) => tracing::warn!("cannot analyse a document: {error}"),
        }
    }
}

fn analyse(workspace: &Workspace, revision: &Revision) -> Result<(), Stop> {
    // Even an outdated text is read, since it may hold the givens of the next.
    revision.sheet();
    let slow = workspace
        .quietly(&revision.analysis, |budget| review_quickly(workspace, revision, budget))?;
    diagnostics::publish(workspace, revision);
    if slow.is_empty() {
        return Ok(());
    }
    let activity = Activity {
        title: "Checking puzzles",
        token: None,
        cancel: revision.analysis.clone(),
        is_command: false,
        site: None,
    };
    workspace.visibly(activity, |budget| {
        for (done, study) in slow.iter().enumerate() {
            let count = |progress: &mut Progress| progress.count(done, Some(slow.len()));
            if review_slowly(workspace, study, &budget.annotated(&count))? {
                diagnostics::publish(workspace, revision);
            }
        }
        Ok(())
    })
}

/// Gives the puzzles that need longer. It stops once there is more to show than can be shown.
fn review_quickly<'a>(
    workspace: &Workspace,
    revision: &'a Revision,
    budget: &Budget,
) -> Result<Vec<&'a Study>, Stop> {
    let (mut slow, mut flaws) = (Vec::new(), 0);
    for study in revision.sheet().entries.iter().map(|entry| &*entry.study) {
        if study.review.get().is_none() && *study.pace.lock() == Pace::Quick {
            let stop =
                workspace.within(QUICK_REVIEW, budget, |context| study.reviewed(context).err());
            budget.check()?;
            if stop.is_some() {
                *study.pace.lock() = Pace::Slow;
            }
        }
        match study.review.get() {
            Some(review) => flaws += review.flaws.len(),
            None if *study.pace.lock() == Pace::Slow => slow.push(study),
            None => {}
        }
        if flaws > MOST_DIAGNOSTICS {
            break;
        }
    }
    Ok(slow)
}

/// Says whether there is anything new to show.
fn review_slowly(workspace: &Workspace, study: &Study, budget: &Budget) -> Result<bool, Stop> {
    let review = workspace.within(SLOW_REVIEW, budget, |context| study.reviewed(context).ok());
    budget.check()?;
    if review.is_none() {
        *study.pace.lock() = Pace::TooSlow;
    }
    Ok(review.is_none_or(|review| !review.flaws.is_empty()))
}
