//! Messages in, and what is wrong with those that cannot be read.
//!
//! `lsp-server`'s own reader ends at the first bad message, and believes any length that it is told.

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};
use std::io::{self, BufRead, Read, Write};

/// Bytes in a message, and in a line of its header.
const LONGEST_MESSAGE: u64 = 64 << 20;
const LONGEST_HEADER: u64 = 4096;

/// A message that cannot be understood.
pub(crate) struct Unreadable {
    id: Value,
    code: ErrorCode,
    cause: String,
}

impl Unreadable {
    fn garbled(cause: impl ToString) -> Self {
        Self { id: Value::Null, code: ErrorCode::ParseError, cause: cause.to_string() }
    }

    /// Its id may be null, which `lsp-server` cannot write.
    pub fn answer(&self, output: &mut impl Write) -> io::Result<()> {
        let body = json!({"jsonrpc": "2.0", "id": self.id, "error": {"code": self.code as i32, "message": self.cause}});
        let body = body.to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        output.flush()
    }
}

/// The next message, or nothing at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> Option<Result<Message, Unreadable>> {
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        input.take(LONGEST_HEADER).read_until(b'\n', &mut line).ok().filter(|&bytes| bytes > 0)?;
        let line = String::from_utf8_lossy(&line).to_lowercase();
        // What is left of a message whose length was wrong comes before the next one's header.
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse::<u64>().ok();
        }
        if line.trim().is_empty() && has_header {
            break;
        }
        has_header |= !line.trim().is_empty();
    }
    let Some(length) = length.filter(|&length| length <= LONGEST_MESSAGE) else {
        return Some(Err(Unreadable::garbled(format!(
            "a message needs a Content-Length of at most {LONGEST_MESSAGE}"
        ))));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok()?;
    Some(serde_json::from_slice(&body).map_err(Unreadable::garbled).and_then(understand))
}

fn understand(value: Value) -> Result<Message, Unreadable> {
    let (id, is_answer) = (value.get("id").cloned(), value.get("result").or(value.get("error")).is_some());
    match serde_json::from_value(value) {
        Ok(message @ Message::Request(_)) => Ok(message),
        Ok(message @ Message::Response(_)) if is_answer => Ok(message),
        Ok(message @ Message::Notification(_)) if id.is_none() => Ok(message),
        _ => Err(Unreadable {
            id: id.filter(|id| id.is_number() || id.is_string()).unwrap_or_default(),
            code: ErrorCode::InvalidRequest,
            cause: "this is not a request, a response or a notification".into(),
        }),
    }
}
