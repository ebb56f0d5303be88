//! Splits a byte stream into messages, and resynchronizes after a malformed one.

use std::io::{BufRead, Read};

use maplint_formats::MAX_BYTES;
use serde::Serialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Id, Request, Response};

/// The method of the request that replaces a malformed message. Its `params` are the error to respond with.
pub(super) const INVALID_MESSAGE_METHOD: &str = "$/maplint/invalidMessage";

/// Enough for the largest map, even if every byte of it is escaped as `\u0000`.
const MAX_BODY_LENGTH: u64 = 8 * MAX_BYTES as u64;
const MAX_HEADER_LENGTH: u64 = 1 << 20;
const LENGTH_HEADER: &[u8] = b"content-length:";
/// The length of a `\uXXXX` escape.
const ESCAPE_LENGTH: usize = 6;

/// A message from the client that tower-lsp can decode.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Message {
    /// A request or a notification.
    Request(Request),
    /// A response to a request of the server.
    Response(Response),
}

impl Message {
    pub(super) fn create_exit() -> Self {
        Self::Request(Request::build("exit").finish())
    }

    fn from_error(id: Id, error: Error) -> Self {
        Self::Request(build_request(INVALID_MESSAGE_METHOD.into(), Some(id), Some(json!(error))))
    }

    /// Removes the `params` of a request or notification and passes them to `receive`. Absent `params` are null.
    pub(super) fn detach_params(self, receive: impl FnOnce(Value)) -> Self {
        let Self::Request(request) = self else { return self };
        let (method, id, params) = request.into_parts();
        receive(params.unwrap_or_default());
        Self::Request(build_request(method.into_owned(), id, None))
    }

    /// Serializes the message, with its header.
    pub(super) fn encode_frame(self) -> Vec<u8> {
        let mut frame = serde_json::to_vec(&self).expect("a message contains only JSON values");
        let header = format!("Content-Length: {}\r\n\r\n", frame.len());
        frame.splice(..0, header.into_bytes());
        frame
    }
}

/// An iterator over the messages in `input`.
pub(super) struct MessageReader<R> {
    input: R,
}

impl<R: BufRead> MessageReader<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input }
    }

    /// Reads up to the next body and returns its length. Other headers and stray text are skipped.
    fn read_headers(&mut self) -> Option<u64> {
        let mut line = Vec::new();
        let mut body_length = None;
        loop {
            line.clear();
            if self.input.by_ref().take(MAX_HEADER_LENGTH).read_until(b'\n', &mut line).ok()? == 0 {
                return None;
            }
            line.make_ascii_lowercase();
            if let Some(index) = memchr::memmem::rfind(&line, LENGTH_HEADER) {
                body_length = String::from_utf8_lossy(&line[index + LENGTH_HEADER.len()..]).trim().parse().ok();
            } else if body_length.is_some() && line.trim_ascii().is_empty() {
                return body_length;
            }
        }
    }
}

impl<R: BufRead> Iterator for MessageReader<R> {
    type Item = Message;

    fn next(&mut self) -> Option<Message> {
        let body_length = self.read_headers()?;
        if body_length > MAX_BODY_LENGTH {
            // The length may be wrong, so the body is skipped as stray text.
            let message = format!("`Content-Length` exceeds {MAX_BODY_LENGTH} bytes").into();
            return Some(Message::from_error(Id::Null, Error { message, ..Error::parse_error() }));
        }
        let mut body = vec![0; body_length as usize];
        self.input.read_exact(&mut body).ok()?;
        Some(decode_body(body))
    }
}

pub(super) fn build_request(method: String, id: Option<Id>, params: Option<Value>) -> Request {
    let mut builder = Request::build(method);
    if let Some(id) = id {
        builder = builder.id(id);
    }
    if let Some(params) = params {
        builder = builder.params(params);
    }
    builder.finish()
}

fn decode_body(mut body: Vec<u8>) -> Message {
    let parsed = serde_json::from_slice(&body).or_else(|_| {
        replace_lone_surrogates(&mut body);
        serde_json::from_str(&String::from_utf8_lossy(&body))
    });
    let mut members = match parsed {
        Ok(Value::Object(members)) => members,
        Ok(_) => return Message::from_error(Id::Null, Error::invalid_request()),
        Err(_) => return Message::from_error(Id::Null, Error::parse_error()),
    };
    let Ok(id) = members.remove("id").map(serde_json::from_value::<Id>).transpose() else {
        return Message::from_error(Id::Null, Error::invalid_request());
    };
    match (members.remove("method"), id) {
        (Some(Value::String(method)), id) => Message::Request(build_request(method, id, members.remove("params"))),
        (None, Some(id)) if members.contains_key("error") => {
            let error = members.remove("error").and_then(|error| serde_json::from_value(error).ok());
            Message::Response(Response::from_error(id, error.unwrap_or_else(Error::internal_error)))
        }
        // Some clients omit a null `result`.
        (None, Some(id)) => Message::Response(Response::from_ok(id, members.remove("result").unwrap_or_default())),
        (_, id) => Message::from_error(id.unwrap_or(Id::Null), Error::invalid_request()),
    }
}

/// Replaces each escaped unpaired surrogate, which a Rust string cannot hold, with U+FFFD.
/// Both are one UTF-16 code unit, so columns are preserved.
fn replace_lone_surrogates(json: &mut [u8]) {
    let mut offset = 0;
    while let Some(distance) = json.get(offset..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        offset += distance;
        match (parse_escape(json, offset), parse_escape(json, offset + ESCAPE_LENGTH)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => offset += ESCAPE_LENGTH,
            (Some(0xD800..=0xDFFF), _) => json[offset..offset + ESCAPE_LENGTH].copy_from_slice(b"\\ufffd"),
            _ => {}
        }
        // This also skips the second character of an escaped backslash.
        offset += 2;
    }
}

/// Returns the code unit of the `\uXXXX` escape at `offset`, if there is one.
fn parse_escape(json: &[u8], offset: usize) -> Option<u16> {
    let digits = json.get(offset..offset + ESCAPE_LENGTH)?.strip_prefix(b"\\u")?;
    u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_unpaired_surrogates_are_replaced() {
        let mut json = br#""\ud83d \ud83d\ude00 \\ud83d \ude00\ud83d\u0041 \"#.to_vec();
        replace_lone_surrogates(&mut json);
        assert_eq!(json, br#""\ufffd \ud83d\ude00 \\ud83d \ufffd\ufffd\u0041 \"#);
    }
}
