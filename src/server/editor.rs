//! Where the daemon meets the language server, whose requests never wait for a worker.

use super::control;
use super::state::Server;
use crate::job::{self, CancelFlag};
use crate::lsp::Work;
use crate::rpc::{Error, Id, outgoing};

/// An editor has a few requests under way, or a screenful of code lenses.
const MOST_AT_ONCE: usize = 200;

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
