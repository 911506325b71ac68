//! JSON-RPC 2.0 messages and their two framings. It knows no puzzle.

mod error;
mod framing;
mod incoming;
pub mod outgoing;

pub use error::Error;
pub use framing::{Frames, Framing, LONGEST_MESSAGE};
pub use incoming::{Id, Incoming, LONGEST_BATCH, Member, Request, Response, parse};
