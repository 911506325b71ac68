//! The rules of shunting, as a search [`Problem`].

use super::{Engine, MOST_CARS, MOST_CELLS, Move, Route, Shunting, Side};
use crate::search::{Fault, Heuristic, Problem};

const SIDING: u8 = MOST_CELLS as u8;
const ENGINES: [Engine; 2] = [Engine::A, Engine::B];
const FIRST_HEADINGS: [Side; 2] = [Side::Right, Side::Left];

/// Where everything is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Each vehicle's cell, in their first order from the left. Spare places are `u8::MAX`.
    cells: [u8; MOST_CARS + 2],
    headings: [Side; 2],
    points: Route,
}

impl Position {
    fn occupied(&self) -> u32 {
        self.cells.iter().fold(0, |all, &cell| all | 1_u32.unbounded_shl(cell.into()))
    }
}

impl Shunting {
    fn junction(&self) -> u8 {
        self.cells[0] as u8 - 1
    }

    fn length(&self) -> u8 {
        (self.cells[0] + self.cells[1]) as u8
    }

    fn engine_cell(&self, position: &Position, engine: Engine) -> u8 {
        position.cells[self.cars[0] + engine as usize]
    }

    /// The next cell towards `side`, as the points are set.
    fn beside(&self, cell: u8, side: Side, points: Route) -> Option<u8> {
        let (junction, is_diverted) = (self.junction(), points == Route::Siding);
        match side {
            Side::Left if cell == SIDING => is_diverted.then_some(junction),
            Side::Left if cell == junction + 1 && is_diverted => None,
            Side::Left => cell.checked_sub(1),
            Side::Right if cell == junction && is_diverted => Some(SIDING),
            Side::Right => Some(cell + 1).filter(|&next| next < self.length()),
        }
    }

    /// The cells of an engine and of the vehicles that touch it towards `side`.
    fn rake(
        &self,
        position: &Position,
        engine: Engine,
        side: Side,
    ) -> impl Iterator<Item = u8> + use<> {
        let (puzzle, points, occupied) = (*self, position.points, position.occupied());
        let next = move |&cell: &u8| {
            puzzle.beside(cell, side, points).filter(|next| occupied >> next & 1 == 1)
        };
        std::iter::successors(Some(self.engine_cell(position, engine)), next)
    }

    fn drives(&self, position: &Position, engine: Engine) -> impl Iterator<Item = Move> + use<> {
        let direction = position.headings[engine as usize];
        let other = self.engine_cell(position, ENGINES[1 - engine as usize]);
        let front = self
            .rake(position, engine, direction)
            .try_fold(0, |_, cell| (cell != other).then_some(cell));
        let can_go =
            front.and_then(|front| self.beside(front, direction, position.points)).is_some();
        let behind = self
            .rake(position, engine, direction.other())
            .take_while(|&cell| cell != other)
            .count();
        (0..if can_go { behind as u8 } else { 0 }).map(move |pull| Move::Drive {
            engine,
            direction,
            pull,
        })
    }

    /// The number of reversals, if `moves` solve it. An engine that drives against its heading
    /// is taken to reverse first, and one left facing backwards to reverse at the end.
    pub fn replay(&self, moves: &[Move]) -> Result<usize, Fault> {
        let (mut position, mut reversals) = (self.start(), 0);
        for (index, &step) in moves.iter().enumerate() {
            if let Move::Drive { engine, direction, .. } = step {
                reversals += usize::from(
                    std::mem::replace(&mut position.headings[engine as usize], direction)
                        != direction,
                );
            }
            if !self.actions(&position, None).any(|legal| legal == step) {
                return Err(Fault::at(
                    index,
                    format_args!("\"{step}\" is not possible at {}", self.draw(&position)),
                ));
            }
            reversals += step.cost() as usize;
            position = self.result(&position, step);
        }
        reversals += self.estimate(&position) as usize;
        position.headings = FIRST_HEADINGS;
        if self.is_goal(&position) {
            Ok(reversals)
        } else {
            Err(Fault::short_of_goal(moves.len(), self.draw(&position)))
        }
    }

    /// The line from left to right, with the siding in brackets after the junction. A train's
    /// cars are numbered from its engine.
    pub fn draw(&self, position: &Position) -> String {
        let name = |cell: u8| match position.cells.iter().position(|&other| other == cell) {
            None => ".".to_owned(),
            Some(vehicle) if vehicle < self.cars[0] => format!("a{}", self.cars[0] - vehicle),
            Some(vehicle) if vehicle < self.cars[0] + 2 => {
                format!("{:?}", ENGINES[vehicle - self.cars[0]])
            }
            Some(vehicle) => format!("b{}", vehicle - self.cars[0] - 1),
        };
        let mut names: Vec<_> = (0..self.length()).map(name).collect();
        names.insert(self.cells[0], format!("[{}]", name(SIDING)));
        names.join(" ")
    }

    /// A drawing of the start and of the position after each of these legal moves.
    pub fn drawings(&self, moves: &[Move]) -> Vec<String> {
        let after = moves.iter().scan(self.start(), |position, &step| {
            *position = self.result(position, step);
            Some(*position)
        });
        std::iter::once(self.start()).chain(after).map(|position| self.draw(&position)).collect()
    }
}

impl Problem for Shunting {
    type State = Position;
    type Action = Move;

    const UNIT_COSTS: bool = false;

    fn start(&self) -> Position {
        let right_train = self.length() - self.cars[1] as u8 - 1..self.length();
        let mut cells = (0..=self.cars[0] as u8).chain(right_train);
        let cells = std::array::from_fn(|_| cells.next().unwrap_or(u8::MAX));
        Position { cells, headings: FIRST_HEADINGS, points: Route::Line }
    }

    fn is_goal(&self, position: &Position) -> bool {
        let (a, b) = position.cells[..self.cars[0] + self.cars[1] + 2].split_at(self.cars[0] + 1);
        let is_whole =
            |train: &[u8]| !train.contains(&SIDING) && train.is_sorted_by(|a, b| a + 1 == *b);
        position.headings == FIRST_HEADINGS && b[0] < a[0] && is_whole(a) && is_whole(b)
    }

    fn actions(&self, position: &Position, _last: Option<Move>) -> impl Iterator<Item = Move> {
        let to = if position.points == Route::Line { Route::Siding } else { Route::Line };
        let switch =
            (position.occupied() >> self.junction() & 1 == 0).then_some(Move::Points { to });
        let drives = self.drives(position, Engine::A).chain(self.drives(position, Engine::B));
        drives.chain(switch).chain(ENGINES.map(|engine| Move::Reverse { engine }))
    }

    fn result(&self, position: &Position, step: Move) -> Position {
        let mut next = *position;
        match step {
            Move::Points { to } => next.points = to,
            Move::Reverse { engine } => {
                next.headings[engine as usize] = position.headings[engine as usize].other()
            }
            Move::Drive { engine, direction, pull } => {
                let pulled =
                    self.rake(position, engine, direction.other()).take(usize::from(pull) + 1);
                let moved = self
                    .rake(position, engine, direction)
                    .chain(pulled)
                    .fold(0_u32, |all, cell| all | 1 << cell);
                for cell in next
                    .cells
                    .iter_mut()
                    .filter(|cell| moved.unbounded_shr((**cell).into()) & 1 == 1)
                {
                    *cell = self.beside(*cell, direction, position.points).unwrap_or(*cell);
                }
            }
        }
        next
    }

    fn cost(&self, step: Move) -> u32 {
        step.cost()
    }
}

/// Each engine that faces backwards must reverse once more.
impl Heuristic<Shunting> for Shunting {
    fn estimate(&self, position: &Position) -> u32 {
        position
            .headings
            .iter()
            .zip(FIRST_HEADINGS)
            .map(|(&now, first)| u32::from(now != first))
            .sum()
    }
}
