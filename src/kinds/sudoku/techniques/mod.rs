//! Solving as a person does, one explained step at a time.
//!
//! There is one library of techniques, and [`ladders`] has two orderings of it: one for the four
//! difficulties, and one for the scale of Sudoku Explainer 1.2.1. Where that program's definition of
//! a technique is narrower than the logic allows, ours is too, since it defines the scale.

mod aligned;
mod catalogue;
mod chains;
mod colouring;
mod finding;
mod fish;
mod graves;
mod intersections;
mod ladders;
mod locked;
mod loops;
mod marks;
mod pencil;
mod singles;
mod subsets;
mod walks;
mod wings;

pub use catalogue::{Difficulty, Rating, Technique};
pub use finding::{Effect, Finding, Link};
pub use locked::locked_sets;
pub use walks::{difficulty, hint, is_rated, needed, rate};
