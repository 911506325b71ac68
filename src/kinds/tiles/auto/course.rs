//! Choosing the end to search from. One is often several times cheaper than the other, and on the
//! hardest boards both at once are cheaper still. So each is tried on bounds that have been ruled out.

use super::race::{LENGTH_STEP, Race, optional};
use crate::job::{Budget, Stop};
use crate::kinds::tiles::optimal::{self, Course, Pass, Rear, Searcher};
use crate::kinds::tiles::pdb::{Supply, TableSet};

/// The choice is made for an iteration of this many nodes. Beside that, tables towards the start
/// cost less than they save on average.
const WORTH_CHOOSING: u64 = 100_000_000;
/// The bounds of a trial, in steps down from the next. The last shows how a course does.
const TRIAL_STEPS: [u32; 4] = [6, 5, 4, 3];
/// From there to the next bound, the nodes grow by about this from one end, and from both.
const GROWTH_FROM_ONE_END: u64 = 500;
const GROWTH_FROM_BOTH_ENDS: u64 = 250;
/// A node from both ends costs as much as this many from one, with the last iteration counted in:
/// that cannot end until one side is complete.
const COST_FROM_BOTH_ENDS: u64 = 3;

struct Choice<'a> {
    searcher: Box<dyn Searcher + 'a>,
    /// About what its next iteration costs, in nodes from one end.
    cost: u64,
}

impl<'a> Race<'a> {
    /// The cheapest way through an iteration of about so many `nodes`, if they are worth a choice.
    pub fn choose_course<'s>(
        &self,
        set: &'s TableSet,
        supply: &Supply,
        nodes: u64,
        budget: &Budget,
    ) -> Result<Option<Box<dyn Searcher + 's>>, Stop>
    where
        'a: 's,
    {
        if nodes < WORTH_CHOOSING {
            return Ok(None);
        }
        let Some(rear_set) = supply.for_rear(nodes, budget)? else { return Ok(None) };
        let rear = Rear { set: &rear_set, goal: &supply.frame.goal };
        let both_ends = Course::BothEnds(rear, nodes / GROWTH_FROM_BOTH_ENDS.pow(2));
        let courses = [
            (Course::Forwards, GROWTH_FROM_ONE_END),
            (Course::Backwards(rear), GROWTH_FROM_ONE_END),
            (both_ends, GROWTH_FROM_BOTH_ENDS * COST_FROM_BOTH_ENDS),
        ];
        let mut choices = Vec::new();
        for (course, growth) in courses {
            let searcher = optimal::searcher(&supply.frame.start, set, course, self.generated);
            if let Some(spent) = optional(self.try_out(&*searcher, budget).map(Some))? {
                choices.push(Choice { searcher, cost: spent.saturating_mul(growth) });
            }
        }
        let costs: Vec<_> = choices.iter().map(|choice| choice.cost).collect();
        tracing::debug!("from the start, the goal and both ends, the costs are about {costs:?}");
        Ok(choices.into_iter().min_by_key(|choice| choice.cost).map(|choice| choice.searcher))
    }

    /// The nodes that the last bound of a trial takes.
    fn try_out(&self, searcher: &dyn Searcher, budget: &Budget) -> Result<u64, Stop> {
        let mut spent = 0;
        for steps in TRIAL_STEPS {
            let (bound, before) =
                (self.lower().saturating_sub(steps * LENGTH_STEP), budget.expanded());
            if bound >= searcher.estimate() {
                searcher.iterate(Pass::whole(bound, true), budget)?;
            }
            spent = budget.expanded() - before;
        }
        Ok(spent)
    }
}
