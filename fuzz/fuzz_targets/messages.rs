//! Any bytes as the daemon's input, as far as framing and parsing.
#![no_main]

use puzzled::internals::{Frames, parse_message};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut frames = Frames::new(input);
    while let Some((_, frame)) = frames.read().unwrap() {
        drop(frame.map(parse_message));
    }
});
