//! The `puzzled` command.

use puzzled::internals::{Allocator, cli};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> std::process::ExitCode {
    cli::main()
}
