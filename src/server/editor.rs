//! Where the daemon meets the language server, whose requests never wait for a worker.

use std::time::Duration;

use super::{Server, control};
use crate::job::{self, CancelFlag};
use crate::lsp::Work;
use crate::os;
use crate::rpc::{Error, Id, outgoing};

/// An editor has a few requests under way, or a screenful of code lenses.
const MOST_AT_ONCE: usize = 200;
const PROCESS_CHECK_SPACING: Duration = Duration::from_millis(250);

/// Answers a request on a thread of its own.
pub fn answer(server: &Server, id: Id, work: Work, batch: Option<u64>) {
    let mut ledger = server.ledger.lock();
    let destination = ledger.replies.destination(batch, false);
    let refusal = if ledger.is_shut_down {
        Some(control::shut_down_error())
    } else {
        let is_full = ledger.guest_count() >= MOST_AT_ONCE;
        is_full.then(|| Error::internal(format_args!("{MOST_AT_ONCE} requests are under way")))
    };
    if let Some(error) = refusal {
        return ledger.replies.send(destination, outgoing::error(&id, error));
    }
    let cancel = CancelFlag::default();
    let ticket = ledger.admit_guest(id.clone(), cancel.clone(), destination);
    drop(ledger);

    let finish = move |server: &Server, reply| {
        let mut ledger = server.ledger.lock();
        ledger.finish_guest(ticket, reply);
        server.notify_if_idle(&ledger);
    };
    let (me, own_id) = (server.me.clone(), id.clone());
    let started = job::spawn("editor", move || {
        let result =
            job::catch_panic(|| work(&cancel)).unwrap_or_else(|it| Err(Error::internal(it)));
        if let Some(server) = me.upgrade() {
            finish(&server, outgoing::reply(&own_id, result));
        }
    });
    if let Err(error) = started {
        finish(server, outgoing::error(&id, Error::internal(error)));
    }
}

/// Ends the daemon when the client's process has gone. One that cannot be seen now is on another
/// machine or in another container, so its number means nothing here.
pub fn watch(server: &Server, process: u32) {
    if !os::is_alive(process) || server.watched.set(process).is_err() {
        return;
    }
    let me = server.me.clone();
    let wait = move || {
        while os::is_alive(process) {
            std::thread::sleep(PROCESS_CHECK_SPACING);
        }
        if let Some(server) = me.upgrade() {
            server.notify(super::Event::Interrupted(1));
        }
    };
    if let Err(error) = std::thread::Builder::new().name("client".to_owned()).spawn(wait) {
        tracing::warn!("cannot watch the client's process: {error}");
    }
}
