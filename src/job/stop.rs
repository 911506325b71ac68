//! Stopping, as an ordinary return value.

/// Why work ended before it was finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Cancelled,
    Time,
    Nodes,
    Memory,
}
