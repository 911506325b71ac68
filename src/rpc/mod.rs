//! JSON-RPC 2.0 messages and their two framings. It knows no puzzle.

mod framing;
mod incoming;
pub mod outgoing;

pub use framing::{Frames, Framing, LONGEST_MESSAGE};
pub use incoming::{Id, Incoming, LONGEST_BATCH, Request, parse};

/// An error reply's content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub code: i32,
    pub message: String,
    /// The path of the param at fault.
    pub field: Option<String>,
}

impl Error {
    fn new(code: i32, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), field: None }
    }

    pub fn parse(cause: impl std::fmt::Display) -> Self {
        Self::new(-32700, format!("Parse error: {cause}"))
    }

    pub fn invalid_request(cause: impl std::fmt::Display) -> Self {
        Self::new(-32600, format!("Invalid request: {cause}"))
    }

    pub fn method_not_found(cause: impl std::fmt::Display) -> Self {
        Self::new(-32601, format!("Method not found: {cause}"))
    }

    pub fn internal(cause: impl std::fmt::Display) -> Self {
        Self::new(-32603, format!("Internal error: {cause}"))
    }
}

impl From<crate::json::Invalid> for Error {
    fn from(invalid: crate::json::Invalid) -> Self {
        let message = invalid.to_string();
        let field = if invalid.field.is_empty() { "params".to_owned() } else { invalid.field };
        Self { field: Some(field), ..Self::new(-32602, message) }
    }
}
