//! Bytes to lines: any line ending, UTF-8, UTF-16 or Windows-1252, in bounded memory.

use std::borrow::Cow;

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The longest line, or JSON or XML document.
pub const LONGEST: usize = 16 << 20;
/// The encoding is told from this many bytes.
const SNIFFED: usize = 4;

#[derive(Default)]
pub struct Lines {
    stage: Stage,
    /// The start of a line whose end has not come, or the bytes held to tell the encoding.
    partial: Vec<u8>,
    /// Carriage returns just before: the line feed after them ends no further line.
    after_return: bool,
}

#[derive(Default)]
enum Stage {
    #[default]
    Start,
    Bytes,
    Wide(Box<Decoder>),
    Failed,
}

impl Lines {
    pub fn has_failed(&self) -> bool {
        matches!(self.stage, Stage::Failed)
    }

    /// Calls `each` for every line that `bytes` completes. After an error it ignores all input.
    pub fn feed(
        &mut self,
        bytes: &[u8],
        is_last: bool,
        mut each: impl FnMut(&[u8]),
    ) -> Result<(), String> {
        let result = match &mut self.stage {
            Stage::Failed => return Ok(()),
            Stage::Start => {
                self.partial.extend_from_slice(bytes);
                if self.partial.len() < SNIFFED && !is_last {
                    return Ok(());
                }
                let first = std::mem::take(&mut self.partial);
                let (encoding, mark) = sniff(&first);
                let decoder = || Stage::Wide(Box::new(encoding.new_decoder_without_bom_handling()));
                self.stage = if encoding == UTF_8 { Stage::Bytes } else { decoder() };
                return self.feed(&first[mark..], is_last, each);
            }
            Stage::Bytes => self.split(bytes, &mut each),
            Stage::Wide(decoder) => {
                let mut text = String::with_capacity(2 * bytes.len() + 16);
                let _ = decoder.decode_to_string(bytes, &mut text, is_last); // There is room for all.
                self.split(text.as_bytes(), &mut each)
            }
        };
        match result {
            Err(_) => *self = Self { stage: Stage::Failed, ..Self::default() },
            Ok(()) if is_last && !self.partial.is_empty() => {
                each(&std::mem::take(&mut self.partial))
            }
            Ok(()) => {}
        }
        result
    }

    fn split(&mut self, bytes: &[u8], each: &mut impl FnMut(&[u8])) -> Result<(), String> {
        let mut start = 0;
        for end in memchr::memchr3_iter(b'\n', b'\r', 0, bytes) {
            let rest = &bytes[std::mem::replace(&mut start, end + 1)..end];
            let is_empty = rest.is_empty() && self.partial.is_empty();
            match bytes[end] {
                0 => {
                    return Err("this is a binary file, not text; save a spreadsheet as CSV".into());
                }
                b'\n' if is_empty && self.after_return => {}
                _ if self.partial.is_empty() => each(rest),
                _ => {
                    self.hold(rest)?;
                    each(&self.partial);
                    self.partial.clear();
                }
            }
            self.after_return = bytes[end] == b'\r';
        }
        self.hold(&bytes[start..])
    }

    fn hold(&mut self, bytes: &[u8]) -> Result<(), String> {
        if self.partial.len() + bytes.len() > LONGEST {
            return Err(format!("this line is longer than the limit of {} MiB", LONGEST >> 20));
        }
        self.partial.extend_from_slice(bytes);
        Ok(())
    }
}

/// The encoding, and the length of its byte order mark.
fn sniff(first: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(first).unwrap_or(match first {
        [1..=127, 0, 1..=127, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, 0, 1..=127, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// A line as text. One that is not UTF-8 most likely came from an older Windows program.
pub fn decode(line: &[u8]) -> Cow<'_, str> {
    str::from_utf8(line)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::Borrowed)
}

/// A whole file as text, in whichever of the encodings it has.
pub fn decode_all(bytes: &[u8]) -> Cow<'_, str> {
    match sniff(bytes) {
        (encoding, mark) if encoding == UTF_8 => decode(&bytes[mark..]),
        (encoding, mark) => encoding.decode_without_bom_handling(&bytes[mark..]).0,
    }
}
