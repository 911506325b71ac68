//! Derived data that is dear to make: a [`Folder`] keeps it between runs, and a [`Shelf`] shares
//! it between the jobs of one.

mod folder;
mod shelf;

pub use folder::Folder;
pub use shelf::Shelf;
