//! The `puzzled` command.

fn main() -> std::process::ExitCode {
    puzzled::internals::cli::main()
}
