//! Stand-ins for systems without Unix signals, clocks and pipes.

use std::io;
use std::process::{Child, Command};
use std::time::{Duration, UNIX_EPOCH};

/// Leaves Ctrl-C to end the process, as it does by default.
pub fn on_interrupt(_handle: impl FnMut(u8) + Send + 'static) -> io::Result<()> {
    Ok(())
}

/// A closed stdout is noticed at the next write instead.
pub fn wait_until_stdout_closes() -> bool {
    false
}

pub fn raw_stdout() -> impl io::Write + Send {
    io::stdout()
}

pub fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    shell.args(["/C", command]);
    shell
}

/// Ends the shell alone. It may have ended already.
pub fn kill_with_descendants(child: &mut Child) {
    let _ = child.kill();
    let _ = child.wait();
}

pub fn thread_time() -> Duration {
    UNIX_EPOCH.elapsed().unwrap_or_default()
}

pub fn widen_pipes() {}
