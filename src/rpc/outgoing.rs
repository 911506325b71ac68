//! Replies and notifications as bytes.

use serde::Serialize;
use serde_json::json;

use super::{Error, Id};
use crate::json::append;

/// A reply whose result `write` appends to the buffer, or else its error.
pub fn reply_with(id: &Id, write: impl FnOnce(&mut Vec<u8>) -> Result<(), Error>) -> Vec<u8> {
    let mut message = Vec::with_capacity(512);
    for part in [r#"{"jsonrpc":"2.0","id":"#, id.json()] {
        message.extend_from_slice(part.as_bytes());
    }
    let head = message.len();
    message.extend_from_slice(br#","result":"#);
    if let Err(Error { code, message: text, field }) = write(&mut message) {
        let mut error = json!({ "code": code, "message": text });
        if let Some(field) = field {
            error["data"] = json!({ "field": field });
        }
        message.truncate(head);
        message.extend_from_slice(br#","error":"#);
        append(&mut message, &error);
    }
    message.push(b'}');
    message
}

pub fn reply(id: &Id, result: Result<impl Serialize, Error>) -> Vec<u8> {
    reply_with(id, |message| result.map(|result| append(message, &result)))
}

pub fn error(id: &Id, error: Error) -> Vec<u8> {
    reply_with(id, |_| Err(error))
}

/// `$/progress`, as in LSP.
pub fn progress(token: &Id, value: &impl Serialize) -> Vec<u8> {
    let mut message = format!(
        r#"{{"jsonrpc":"2.0","method":"$/progress","params":{{"token":{},"value":"#,
        token.json()
    )
    .into_bytes();
    append(&mut message, value);
    message.extend_from_slice(b"}}");
    message
}

/// The replies to a batch as one message.
pub fn batch(replies: &[Vec<u8>]) -> Vec<u8> {
    [&b"["[..], &replies.join(&b','), b"]"].concat()
}
