//! Any bytes as the daemon's input. Jobs run already cancelled, which still reads their params.
#![no_main]

use puzzled::internals::{
    CancelFlag, Folder, Frames, Incoming, Job, METHODS, Resources, Tables, parse_message,
};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (resources, cancel) = (Resources::new(1, 64 << 20), CancelFlag::default());
    let tables = Tables::new(Folder::new(None, 0), &resources.memory);
    cancel.cancel();
    let job = Job::new(resources, cancel);

    let mut frames = Frames::new(input);
    while let Some((_, frame)) = frames.read().unwrap() {
        if let Ok(Incoming::Single(Ok(request))) = frame.map(parse_message)
            && let Some(method) = METHODS.iter().find(|method| method.name == request.method)
        {
            let _ = (method.run)(request.params, &job.budget(), &tables, &mut Vec::new());
        }
    }
});
