//! Any bytes as the daemon's input. Jobs run already cancelled, which still reads their params.
#![no_main]

use puzzled::internals::{
    CancelFlag, Folder, Frames, Incoming, Job, Resources, Service, parse_message,
};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (resources, cancel) = (Resources::new(1, 64 << 20), CancelFlag::default());
    let service = Service::new(resources.clone(), Folder::new(None, 0));
    cancel.cancel();
    let job = Job::new(resources, cancel);

    let mut frames = Frames::new(input);
    while frames.advance().unwrap().is_some() {
        if let Ok(Incoming::Single(Ok(request))) = frames.frame().map(parse_message)
            && let Some(method) = service.method(&request.method)
        {
            // Not `call`, which would catch a panic.
            let _ = service.enter(method, request.params, &job.budget(), method.run);
        }
    }
});
