//! Solves Sudoku and sliding puzzles, with fast engines or with exact textbook algorithms.
//!
//! The crate is mainly the `puzzled` daemon and command line. As a library it offers the daemon's
//! jobs in your own process, through [`Solver`]. Params and results are the JSON that
//! `protocol/README.md` describes. Turn off the default feature `cli` to build the library alone.
//!
//! ```
//! let solver = puzzled::Solver::new();
//! let board = r#"{"puzzle": {"kind": "tiles", "board": "1 2 3/4 0 5/7 8 6"}}"#;
//! let result = solver.call("solve", board)?;
//! assert!(result.contains(r#""moves":["LEFT","UP"]"#));
//! # Ok::<(), puzzled::Error>(())
//! ```

// The kinds' text for people has no other caller.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Imports point down this list only.
#[cfg(feature = "cli")]
mod cli;

mod embed;

mod server;

mod lsp;

mod rpc;

mod service;

mod report;

mod read;

mod kinds;

mod search;

mod cache;

mod job;

mod svg;
mod text;

mod json;
mod os;
mod words;

pub use embed::{Cancel, Error, Request, Solver};

/// For this package's own binary, tests, benchmarks and fuzz targets. It may change at any time.
#[doc(hidden)]
pub mod internals {
    #[cfg(feature = "cli")]
    pub mod cli {
        pub use crate::cli::main;
    }
    pub use crate::cache::{Cache, Folder, Store};
    pub use crate::job::{Budget, CancelFlag, Job, Random, Resources};
    pub use crate::kinds::base::Method;
    pub use crate::kinds::sudoku::{Cell, Grid, engine};
    pub use crate::kinds::tiles::{
        Board, Direction, Goal, HeuristicName, Shape, Tables, Textbook, Tiles, auto,
    };
    pub use crate::os::Allocator;
    pub use crate::read::{Hints, Reader};
    pub use crate::rpc::{Frames, Incoming, parse as parse_message};
    pub use crate::search::Strategy;
    pub use crate::server::{Options, serve};
    pub use crate::service::Service;
}
