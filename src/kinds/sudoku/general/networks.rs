//! A puzzle's rules as the general engine takes them.

use foldhash::HashSet;

use super::General;
use crate::job::{Budget, Stop};
use crate::kinds::sudoku::Digits;
use crate::kinds::sudoku::network::{Demands, Network};
use crate::kinds::sudoku::rules::Constraint;

impl General {
    pub fn network(&self, budget: &Budget) -> Result<Network, Stop> {
        self.network_of(&self.constraints, true, budget)
    }

    /// One constraint by itself, without even the houses.
    pub fn network_of_one(
        &self,
        constraint: &Constraint,
        budget: &Budget,
    ) -> Result<Network, Stop> {
        self.network_of(std::slice::from_ref(constraint), false, budget)
    }

    fn network_of(
        &self,
        constraints: &[Constraint],
        has_houses: bool,
        budget: &Budget,
    ) -> Result<Network, Stop> {
        let (mut demands, mut memory) = (Demands::new(self.side()), budget.reservation());
        let mut seen = HashSet::default();
        for constraint in constraints.iter().filter(|&constraint| seen.insert(constraint)) {
            budget.check()?;
            constraint.translate(self.scene(), &mut demands);
            memory.cover(demands.bytes())?;
        }
        Network::new(&self.layout, has_houses, demands, memory, budget)
    }

    /// What its givens and its pencil marks allow in each cell.
    pub fn start(&self) -> Vec<Digits> {
        self.layout.cells().map(|cell| self.allowed(cell)).collect()
    }
}
