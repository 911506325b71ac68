//! Running one job, from its `begin` to its reply.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crossbeam_channel::Receiver;
use schemars::JsonSchema;
use serde::Serialize;

use super::ledger::{MOST_WAITING_BYTES, Task, Ticket};
use super::{Event, Server};
use crate::job::{Job, Progress, Reporter};
use crate::rpc::{Error, outgoing};

/// The `value` of a `$/progress` notification.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum ProgressValue {
    Begin {
        title: &'static str,
        cancellable: bool,
    },
    Report {
        message: String,
        #[serde(flatten)]
        progress: Progress,
    },
    End,
}

pub(super) fn work(server: &Server, queued: &Receiver<()>) {
    for () in queued {
        let mut ledger = server.ledger.lock();
        // Small requests can have large replies, so a client that does not read holds up the work.
        server.room.wait_while(&mut ledger, |_| server.outbox.bytes() > MOST_WAITING_BYTES);
        if let Some((ticket, task)) = ledger.start_next() {
            drop(ledger);
            run(server, ticket, &task);
        }
    }
}

/// Runs a started job to its reply.
pub(super) fn run(server: &Server, ticket: Ticket, task: &Task) {
    let busy = server.resources.threads.occupy();
    let reporter = task.progress.clone().map(|(token, interval)| {
        let outbox = server.outbox.clone();
        Reporter::new(interval, move |progress| {
            outbox.offer(|| {
                outgoing::progress(
                    &token,
                    &ProgressValue::Report { message: progress.message(), progress },
                )
            });
        })
    });
    let job = Job::new(server.resources.clone(), task.cancel.clone()).reporting_to(reporter);
    begin(server, task);
    let reply = reply(server, task, &job);
    drop(busy);
    finish(server, ticket, task, reply);
    // Dropping the job frees what it left for after the reply.
}

/// The handler's result or error. A panic costs only this request.
pub(super) fn reply(server: &Server, task: &Task, job: &Job) -> Vec<u8> {
    outgoing::reply_with(&task.id, |json| {
        let handle =
            || (task.method.run)(task.params.as_deref(), &job.budget(), &server.tables, json);
        let panic = match catch_unwind(AssertUnwindSafe(handle)) {
            Ok(result) => return Ok(result?),
            Err(panic) => panic,
        };
        let cause = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Err(Error::internal(format_args!(
            "{} failed: {}",
            task.method.name,
            cause.unwrap_or("a panic")
        )))
    })
}

pub(super) fn begin(server: &Server, task: &Task) {
    if let Some((token, _)) = &task.progress {
        server.outbox.send(outgoing::progress(
            token,
            &ProgressValue::Begin { title: task.method.name, cancellable: true },
        ));
    }
}

pub(super) fn finish(server: &Server, ticket: Ticket, task: &Task, reply: Vec<u8>) {
    let end =
        task.progress.as_ref().map(|(token, _)| outgoing::progress(token, &ProgressValue::End));
    let mut ledger = server.ledger.lock();
    // Under the lock, so that the token is free by the time the client sees its end.
    if let Some(end) = end {
        server.outbox.send(end);
    }
    ledger.finish(ticket, reply);
    if ledger.is_closing && ledger.is_idle() {
        server.notify(Event::Idle);
    }
}
