//! Signals, clocks and pipes on Unix.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process_group};
use rustix::time::{ClockId, clock_gettime};
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;

/// Calls `handle` on its own thread at each SIGINT or SIGTERM, with the exit code that suits it.
pub fn on_interrupt(mut handle: impl FnMut(u8) + Send + 'static) -> io::Result<()> {
    // SIGXFSZ is caught only so that a file size limit fails a write and does not kill us.
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    std::thread::Builder::new().name("signals".into()).spawn(move || {
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            handle(128 + signal as u8);
        }
    })?;
    Ok(())
}

/// Blocks until nobody can read stdout. Says `false` if that cannot be known.
pub fn wait_until_stdout_closes() -> bool {
    let stdout = io::stdout();
    // With no events asked for, only an error or a hang-up ends the wait.
    let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
    while poll(&mut watched, None) == Err(Errno::INTR) {}
    watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Gives the pipes on stdin and stdout more room where the system can, which halves the time
/// that a large message takes to cross.
pub fn widen_pipes() {
    #[cfg(target_os = "linux")]
    for pipe in [rustix::stdio::stdin(), rustix::stdio::stdout()] {
        let _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
    }
}

/// Stdout without the standard library's line buffer, which would split each write in two.
pub fn raw_stdout() -> impl Write + Send {
    RawStdout(io::stdout())
}

struct RawStdout(io::Stdout);

impl Write for RawStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            match rustix::io::write(&self.0, bytes) {
                // A parent may have made the shared pipe non-blocking.
                Err(Errno::AGAIN) => _ = poll(&mut [PollFd::new(&self.0, PollFlags::OUT)], None),
                result => return Ok(result?),
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A shell command in a process group of its own.
pub fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).process_group(0);
    shell
}

/// Ends what [`shell`] started. It may have ended already.
pub fn kill_with_descendants(child: &mut Child) {
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.wait();
}

pub fn thread_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}
