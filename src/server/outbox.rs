//! Messages on their way to stdout. Sending never blocks, however slow the client is.

use std::io::{self, BufWriter, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::{Condvar, Mutex};

use crate::rpc::Framing;

/// Progress reports are dropped while more than this is waiting: they would be stale.
const REPORT_BACKLOG: usize = 64 << 10;

#[derive(Default)]
pub struct Outbox {
    queue: Mutex<Queue>,
    has_news: Condvar,
    framing: OnceLock<Framing>,
    /// What is sent but not yet written.
    messages: AtomicUsize,
    bytes: AtomicUsize,
}

#[derive(Default)]
struct Queue {
    messages: Vec<Vec<u8>>,
    is_closed: bool,
}

impl Outbox {
    pub fn settle_framing(&self, framing: Framing) {
        self.framing.get_or_init(|| framing);
    }

    pub fn send(&self, message: Vec<u8>) {
        let mut queue = self.queue.lock();
        if !queue.is_closed {
            self.messages.fetch_add(1, Relaxed);
            self.bytes.fetch_add(message.len(), Relaxed);
            queue.messages.push(message);
            drop(queue);
            self.has_news.notify_one();
        }
    }

    /// Sends a message that may be dropped.
    pub fn offer(&self, message: impl FnOnce() -> Vec<u8>) {
        if self.bytes() < REPORT_BACKLOG {
            self.send(message());
        }
    }

    /// Takes no more. What was sent is still written.
    pub fn close(&self) {
        self.queue.lock().is_closed = true;
        self.has_news.notify_one();
    }

    pub fn messages(&self) -> usize {
        self.messages.load(Relaxed)
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    /// Writes until it is closed and empty, calling `written` whenever there is more room.
    /// Whatever has gathered goes out together, so a busy daemon makes few system calls.
    pub fn drain_into(&self, output: impl Write, written: impl Fn()) -> io::Result<()> {
        let (mut output, mut taken) = (BufWriter::with_capacity(1 << 16, output), Vec::new());
        loop {
            let mut queue = self.queue.lock();
            self.has_news
                .wait_while(&mut queue, |queue| queue.messages.is_empty() && !queue.is_closed);
            std::mem::swap(&mut queue.messages, &mut taken);
            drop(queue);
            if taken.is_empty() {
                return Ok(());
            }
            let framing = self.framing.get().copied().unwrap_or_default();
            for group in taken.chunks_mut(256) {
                let bytes = group.iter().map(Vec::len).sum();
                group
                    .iter_mut()
                    .try_for_each(|message| framing.write(&std::mem::take(message), &mut output))?;
                self.messages.fetch_sub(group.len(), Relaxed);
                self.bytes.fetch_sub(bytes, Relaxed);
                written();
            }
            taken.clear();
            output.flush()?;
        }
    }
}
